//! Keeping wins, and the attempt under way, in the player's progress.

use super::{Play, Source};
use crate::app::screens::prelude::*;
use crate::save::LevelKey;

/// Seconds of quiet before the attempt is saved, and the most that busy play can put it off.
const SAVE_AFTER: f32 = 0.5;
const SAVE_AT_LEAST_EVERY: f32 = 5.0;
/// A longer attempt would make the level slow to open.
const LONGEST_SAVED_ATTEMPT: usize = 100_000;

impl Play {
    fn keeps_progress(&self) -> bool {
        matches!(self.source, Source::Level(_) | Source::Endless(_))
    }

    pub(super) fn save_attempt(&mut self, shared: &mut Shared) {
        self.unsaved_for = None;
        if !self.keeps_progress()
            || self.session.is_solved()
            || self.session.move_count() > LONGEST_SAVED_ATTEMPT
        {
            return;
        }
        let (key, moves) = (LevelKey::of(&self.puzzle), self.session.moves());
        if shared.progress.attempt(&key) != moves {
            shared.progress.change(move |progress| progress.set_attempt(&key, &moves));
        }
    }

    /// A win counts at once, though the picture is still catching up.
    pub(super) fn note_progress(&mut self, shared: &mut Shared) {
        let count = self.session.move_count();
        if std::mem::replace(&mut self.seen_moves, count) != count {
            self.unsaved_for = Some((0.0, self.unsaved_for.map_or(0.0, |(_, first)| first)));
        }
        let is_new_win = self.session.is_solved() && self.won_for.is_none();
        self.won_for = self.won_for.or(Some(0.0)).filter(|_| self.session.is_solved());
        if !is_new_win || !self.keeps_progress() {
            return;
        }
        let (key, mode, moves, source) =
            (LevelKey::of(&self.puzzle), self.puzzle.mode, self.session.moves(), self.source);
        shared.results.push(format!("solved in {count} moves: {moves}"));
        shared.progress.change(move |progress| {
            progress.add_win(&key, mode, &moves);
            if let Source::Endless(seed) = source {
                progress.endless = progress.endless.max(seed);
            }
        });
    }

    pub(super) fn save_when_due(&mut self, seconds: f32, shared: &mut Shared) {
        self.unsaved_for = self.unsaved_for.map(|(last, first)| (last + seconds, first + seconds));
        if self
            .unsaved_for
            .is_some_and(|(last, first)| last > SAVE_AFTER || first > SAVE_AT_LEAST_EVERY)
        {
            self.save_attempt(shared);
        }
    }
}
