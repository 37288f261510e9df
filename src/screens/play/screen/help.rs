//! Giving hints and the solution, and asking first when they would cost the star.

use super::Play;
use crate::level::Mode;
use crate::screens::play::session::{Counsel, Depth};
use crate::screens::play::source::Source;
use crate::screens::prelude::*;
use crate::screens::screen::Question;

impl Play {
    /// Gives the next hint. One that has a price is given only if the player `has_agreed` to it.
    pub(super) fn hint(&mut self, has_agreed: bool, app: &mut AppState) -> Transition {
        let counsel = self.session.counsel();
        let is_free = self.recorder.price_of_help(&self.puzzle, app).is_none();
        app.sounds.push(Sound::Choose);
        if self.hints.offer_practice(&self.puzzle) {
            return self.list_hints(app);
        } else if let (Some(Counsel::Lost { undo, .. }), false) = (&counsel, has_agreed) {
            (0..*undo).for_each(|_| self.session.nudge(false));
        } else if self.hints.read_next(&self.puzzle) {
            self.recorder.keep_hints(self.hints.seen, app);
            if self.has_solver() {
                self.session.consult(Depth::Check, app);
            }
        } else if self.has_solver() && (has_agreed || is_free || counsel.is_none()) {
            self.hints.shows_author = false;
            self.session
                .consult(if has_agreed || is_free { Depth::Lead } else { Depth::Check }, app);
        } else {
            return self.list_hints(app);
        }
        Transition::Stay
    }

    /// Takes the author's hint from under the board. It stays on the list.
    pub(in crate::screens::play) fn put_hint_away(&mut self) {
        self.hints.shows_author = false;
    }

    /// The house is too large to search.
    pub(super) fn has_solver(&self) -> bool {
        self.puzzle.mode == Mode::Wire && self.source != Source::House
    }

    pub(super) fn list_hints(&self, app: &AppState) -> Transition {
        let price = self.recorder.price_of_help(&self.puzzle, app);
        Transition::Open(Route::Hints(self.hints.list(
            &self.puzzle,
            self.session.is_turned(),
            self.has_solver(),
            price,
        )))
    }

    pub(super) fn show_solution(&mut self, has_agreed: bool, app: &mut AppState) -> Transition {
        // Watching a rope level's solution is free, since the player must still get the timing
        // right.
        if self.has_solver() {
            if let Some(price) =
                self.recorder.price_of_help(&self.puzzle, app).filter(|_| !has_agreed)
            {
                return Transition::Open(Route::Ask(Question {
                    heading: "Show the solution?",
                    detail: price.into(),
                    choices: &[Choice::Cancel, Choice::ShowSolution],
                }));
            }
            self.recorder.note_help(app);
        }
        Transition::Open(Route::Replay(Box::new(self.puzzle.clone()), None))
    }
}
