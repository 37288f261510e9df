//! Keeping wins, and the attempt under way with its bookmarks, in the player's progress.

use std::collections::BTreeSet;

use crate::campaign::check_win;
use crate::level::Puzzle;
use crate::save::{Finder, Generated, LevelKey};
use crate::screens::host::Request;
use crate::screens::play::session::Session;
use crate::screens::play::source::Source;
use crate::screens::prelude::*;

/// Seconds of quiet before the attempt is saved, and the most that busy play can put it off.
const SAVE_AFTER: f32 = 0.5;
const SAVE_AT_LEAST_EVERY: f32 = 5.0;
/// A longer attempt would make the level slow to open.
const LONGEST_SAVED_ATTEMPT: usize = 100_000;
const TOO_LONG: &str = "This attempt is now too long to save. If you leave, it will resume from \
    an earlier point. A win will still be saved.";

pub(in crate::screens::play) struct Recorder {
    source: Source,
    key: LevelKey,
    /// Once this is the solver it stays so, because undo can bring back any win of this session.
    pub finder: Finder,
    /// The board of a generated puzzle, which is stored with the attempt.
    pub generated: Option<Generated>,
    /// The session's moves when they were last loaded or saved. Only a change from these is
    /// written, so a copy of the game that stands idle never replaces another's attempt.
    saved_moves: String,
    /// The stored attempt as it was then.
    stored_moves: String,
    /// The attempt's length when last seen.
    seen_count: usize,
    /// Seconds since the attempt first changed, while it is not saved, and since it last did.
    unsaved_for: Option<f32>,
    quiet_for: f32,
    has_said_too_long: bool,
    /// The bookmarks of a playtest, which has no progress to keep them in.
    unsaved_bookmarks: BTreeSet<String>,
}

impl Recorder {
    /// `session` has been started from `stored_moves`.
    pub fn new(source: Source, puzzle: &Puzzle, stored_moves: &str, session: &dyn Session) -> Self {
        Self {
            source,
            key: source.key(puzzle),
            finder: Finder::Player,
            generated: None,
            saved_moves: session.moves(),
            stored_moves: stored_moves.into(),
            seen_count: session.move_count(),
            unsaved_for: None,
            quiet_for: 0.0,
            has_said_too_long: false,
            unsaved_bookmarks: BTreeSet::new(),
        }
    }

    /// Switches to `puzzle`, after the level's file has changed during play.
    pub fn follow(&mut self, puzzle: &Puzzle, app: &AppState) {
        self.key = LevelKey::of(puzzle);
        self.stored_moves = app.progress.attempt(&self.key).into();
        if self.stored_moves.is_empty() {
            self.saved_moves.clear();
        }
    }

    /// Whether another copy of the game, or an import, has stored an attempt that this session
    /// should take up, having no unsaved move of its own.
    pub fn is_behind(&self, session: &dyn Session, app: &AppState) -> bool {
        let stored = app.progress.attempt(&self.key);
        self.source.keeps_progress()
            && !stored.is_empty()
            && stored != self.stored_moves
            && session.moves() == self.saved_moves
    }

    pub fn update(&mut self, seconds: f32, session: &dyn Session, app: &mut AppState) {
        if std::mem::replace(&mut self.seen_count, session.move_count()) != self.seen_count {
            self.unsaved_for.get_or_insert(0.0);
            self.quiet_for = 0.0;
        }
        let Some(unsaved_for) = &mut self.unsaved_for else { return };
        *unsaved_for += seconds;
        self.quiet_for += seconds;
        if self.quiet_for > SAVE_AFTER || *unsaved_for > SAVE_AT_LEAST_EVERY {
            self.save_attempt(session, app);
        }
    }

    /// The solver has shown the way. It is saved at once, so that quitting does not undo it.
    pub fn note_help(&mut self, app: &mut AppState) {
        self.finder = Finder::Solver;
        if self.source.keeps_progress() {
            let key = self.key.clone();
            app.progress.change(move |progress| progress.mark_helped(&key));
        }
    }

    /// What the solver's help would cost the player now, if anything.
    pub fn price_of_help(&self, puzzle: &Puzzle, app: &AppState) -> Option<&'static str> {
        let is_free = self.finder == Finder::Solver || !self.source.keeps_progress();
        (!is_free).then(|| match app.progress.best_by(Finder::Player, &self.key, puzzle.mode) {
            None => "With the solver's help, your next win here earns no star.",
            Some(_) => {
                "You keep your star, but with the solver's help your next win cannot count for par."
            }
        })
    }

    /// The player has read `count` of the author's hints.
    pub fn keep_hints(&self, count: usize, app: &mut AppState) {
        if self.source.keeps_progress() {
            let key = self.key.clone();
            app.progress.change(move |progress| progress.see_hints(&key, count));
        }
    }

    pub fn bookmarks<'a>(&'a self, app: &'a AppState) -> impl Iterator<Item = &'a String> {
        let stored = app.progress.bookmarks(&self.key).filter(|_| self.source.keeps_progress());
        stored.chain(&self.unsaved_bookmarks)
    }

    pub fn set_bookmark(&mut self, moves: String, is_set: bool, app: &mut AppState) {
        if self.source.keeps_progress() {
            let key = self.key.clone();
            app.progress.change(move |progress| progress.set_bookmark(&key, &moves, is_set));
        } else if is_set {
            self.unsaved_bookmarks.insert(moves);
        } else {
            self.unsaved_bookmarks.remove(&moves);
        }
    }

    pub fn save_attempt(&mut self, session: &dyn Session, app: &mut AppState) {
        self.unsaved_for = None;
        if !self.source.keeps_progress() || session.is_solved() {
            return;
        }
        if session.move_count() > LONGEST_SAVED_ATTEMPT {
            if !std::mem::replace(&mut self.has_said_too_long, true) {
                app.notify(TOO_LONG.into());
            }
            return;
        }
        let moves = session.moves();
        if moves == self.saved_moves {
            return;
        }
        (self.saved_moves, self.stored_moves) = (moves.clone(), moves.clone());
        let (key, finder, generated) = (self.key.clone(), self.finder, self.generated.clone());
        app.progress.change(move |progress| {
            progress.set_attempt(&key, &moves);
            if finder == Finder::Solver {
                progress.mark_helped(&key);
            }
            if let Some(generated) = generated.as_ref().filter(|_| !moves.is_empty()) {
                progress.begin(&key, generated);
            }
        });
    }

    pub fn save_win(&mut self, puzzle: &Puzzle, session: &dyn Session, app: &mut AppState) {
        if !self.source.keeps_progress() {
            return;
        }
        let (key, puzzle, source) = (self.key.clone(), puzzle.clone(), self.source);
        let moves = session.moves();
        app.requests
            .push(Request::Print(format!("solved in {} moves: {moves}", session.move_count())));
        (self.saved_moves, self.stored_moves) = (moves.clone(), String::new());
        // Help that was given in another window counts too.
        if app.progress.finder(&key) == Finder::Solver {
            self.finder = Finder::Solver;
        }
        let finder = self.finder;
        app.progress.change(move |progress| {
            progress.drop_false_wins(&key, |best| check_win(&puzzle, best));
            progress.add_win(&key, puzzle.mode, &moves, finder);
            if let Source::Endless(series, number) = source {
                progress.pass(series, number);
            }
        });
    }

    /// The player has moved on from a generated puzzle, whether or not they won it.
    pub fn pass(&self, app: &mut AppState) {
        let (Source::Endless(series, number), key) = (self.source, self.key.clone()) else {
            return;
        };
        app.progress.change(move |progress| {
            progress.end_attempt(&key);
            progress.pass(series, number);
        });
    }
}
