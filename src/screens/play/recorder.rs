//! Keeping wins, and the attempt under way, in the player's progress.

use super::session::Session;
use super::source::Source;
use crate::campaign::Track;
use crate::level::{Mode, Puzzle};
use crate::save::{Finder, LevelKey};
use crate::screens::host::Request;
use crate::screens::prelude::*;

/// Seconds of quiet before the attempt is saved, and the most that busy play can put it off.
const SAVE_AFTER: f32 = 0.5;
const SAVE_AT_LEAST_EVERY: f32 = 5.0;
/// A longer attempt would make the level slow to open.
const LONGEST_SAVED_ATTEMPT: usize = 100_000;

pub(super) struct Recorder {
    source: Source,
    key: LevelKey,
    mode: Mode,
    /// Once the solver, it stays so: undo can bring back any win of this session.
    pub finder: Finder,
    /// The attempt's length when last seen.
    seen_moves: usize,
    /// Seconds since the attempt first changed, while it is not saved, and since it last did.
    unsaved_for: Option<f32>,
    quiet_for: f32,
}

impl Recorder {
    pub fn new(source: Source, puzzle: &Puzzle, session: &dyn Session) -> Self {
        let (key, seen_moves) = (LevelKey::of(puzzle), session.move_count());
        Self {
            source,
            key,
            mode: puzzle.mode,
            finder: Finder::Player,
            seen_moves,
            unsaved_for: None,
            quiet_for: 0.0,
        }
    }

    /// The level has changed under the player.
    pub fn follow(&mut self, puzzle: &Puzzle) {
        self.key = LevelKey::of(puzzle);
        self.mode = puzzle.mode;
    }

    pub fn update(&mut self, seconds: f32, session: &dyn Session, shared: &mut Shared) {
        if std::mem::replace(&mut self.seen_moves, session.move_count()) != self.seen_moves {
            self.unsaved_for.get_or_insert(0.0);
            self.quiet_for = 0.0;
        }
        let Some(unsaved_for) = &mut self.unsaved_for else { return };
        *unsaved_for += seconds;
        self.quiet_for += seconds;
        if self.quiet_for > SAVE_AFTER || *unsaved_for > SAVE_AT_LEAST_EVERY {
            self.save_attempt(session, shared);
        }
    }

    /// The solver has shown the way. It is saved at once, so that quitting does not undo it.
    pub fn note_help(&mut self, session: &dyn Session, shared: &mut Shared) {
        self.finder = Finder::Solver;
        self.save_attempt(session, shared);
    }

    pub fn save_attempt(&mut self, session: &dyn Session, shared: &mut Shared) {
        self.unsaved_for = None;
        if !self.source.keeps_progress()
            || session.is_solved()
            || session.move_count() > LONGEST_SAVED_ATTEMPT
        {
            return;
        }
        let (key, moves, finder) = (self.key.clone(), session.moves(), self.finder);
        if shared.progress.attempt(&key) != moves || shared.progress.finder(&key) != finder {
            shared.progress.change(move |progress| progress.set_attempt(&key, &moves, finder));
        }
    }

    pub fn save_win(&self, session: &dyn Session, shared: &mut Shared) {
        if !self.source.keeps_progress() {
            return;
        }
        let (key, mode, source, moves) =
            (self.key.clone(), self.mode, self.source, session.moves());
        shared
            .requests
            .push(Request::Print(format!("solved in {} moves: {moves}", session.move_count())));
        let (finder, were_open) = (self.finder, open_hard_levels(shared));
        shared.progress.change(move |progress| {
            progress.add_win(&key, mode, &moves, finder);
            if let Source::Endless(series, number) = source {
                progress.pass(series, number);
            }
        });
        let opened = open_hard_levels(shared).into_iter().find(|name| !were_open.contains(name));
        shared.notices.extend(opened.map(|name| format!("A hard level is open: {name}.")));
    }
}

fn open_hard_levels(shared: &Shared) -> Vec<String> {
    let hard = shared.journey().playable().filter(|(_, level)| level.track == Track::Hard);
    hard.map(|(_, level)| level.name.clone()).collect()
}
