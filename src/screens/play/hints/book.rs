//! Which hint comes next, and what has been said so far. The author's always come first.

use crate::level::Puzzle;
use crate::screens::play::session::{Counsel, Session};
use crate::screens::play::turn::with_reminder;
use crate::screens::prelude::*;
use crate::screens::screen::{HintEntry, HintList};

/// The list keeps this many of the solver's latest hints.
const MOST_KEPT: usize = 12;

#[derive(Default)]
pub(in crate::screens::play) struct HintBook {
    /// How many of the author's hints have been read.
    pub seen: usize,
    /// The last of those is under the board. It is about the level, so it stays during play.
    pub shows_author: bool,
    has_offered_practice: bool,
    /// The solver's hints, each with the move count then and whether the board was turned.
    told: Vec<(String, usize, bool)>,
}

impl HintBook {
    /// Tells whether it is time to offer the practice board, which is the first hint of all.
    pub fn offer_practice(&mut self, puzzle: &Puzzle) -> bool {
        puzzle.practice.is_some()
            && self.seen == 0
            && !std::mem::replace(&mut self.has_offered_practice, true)
    }

    /// Shows the author's next hint, and tells whether there was one.
    pub fn read_next(&mut self, puzzle: &Puzzle) -> bool {
        let has_next = self.seen < puzzle.hints.len();
        self.seen += usize::from(has_next);
        self.shows_author |= has_next;
        has_next
    }

    /// Writes down what the solver is saying, and tells whether it is showing the way.
    pub fn note(&mut self, session: &dyn Session) -> bool {
        let Some(Counsel::Lead { words, .. }) = session.counsel() else { return false };
        let hint = (words, session.move_count(), session.is_turned());
        if !self.told.contains(&hint) {
            self.told.push(hint);
            self.told.drain(..self.told.len().saturating_sub(MOST_KEPT));
        }
        true
    }

    /// What to say under the board.
    pub fn line(&self, puzzle: &Puzzle, session: &dyn Session, app: &AppState) -> Option<String> {
        let key = app.key_for(Command::Do(Action::Hint));
        let more = |words: &str| format!("{words}  ({key} for more)");
        let author = self.seen.checked_sub(1).and_then(|last| puzzle.hints.get(last));
        let author = author.filter(|_| self.shows_author && !session.is_solved());
        let author = author.map(|hint| with_reminder(hint, session.is_turned()));
        Some(match (author, session.counsel()) {
            (author, Some(Counsel::Lost { undo, is_sure })) => {
                let moves = if undo == 1 { "1 move".into() } else { format!("{undo} moves") };
                let result = if is_sure { ", back to where it can" } else { "; it may take more" };
                let author = author.map_or(String::new(), |hint| hint + " ");
                format!(
                    "{author}This can no longer be won. Press {key} again to undo {moves}{result}."
                )
            }
            (Some(hint), _) if self.seen < puzzle.hints.len() => more(&hint),
            (Some(hint), _) => hint,
            (None, None) => return None,
            (None, Some(Counsel::Thinking)) => "Thinking…".into(),
            (None, Some(Counsel::CanWin)) => more("This can still be won from here."),
            (None, Some(Counsel::Lead { words, has_more: true })) => more(&words),
            (None, Some(Counsel::Lead { words, .. })) => words,
            (None, Some(Counsel::Stumped(why))) => why.into(),
        })
    }

    /// `price` is what the solver's help would cost, if anything.
    pub fn list(
        &self,
        puzzle: &Puzzle,
        is_turned: bool,
        has_solver: bool,
        price: Option<&'static str>,
    ) -> HintList {
        let authors = puzzle.hints.iter().take(self.seen);
        let authors = authors.map(|hint| HintEntry::Author(with_reminder(hint, is_turned)));
        let solvers = self.told.iter().map(|(words, count, was_turned)| {
            let since =
                if *was_turned == is_turned { "" } else { " (The board has turned since.)" };
            HintEntry::Solver(*count, format!("{words}{since}"))
        });
        let (next, footnote) = match (has_solver, &puzzle.solution) {
            _ if self.seen < puzzle.hints.len() => {
                (Some("Next hint"), "The author's hints are free.")
            }
            (true, _) => {
                (Some("Ask the solver"), price.unwrap_or("The solver can show the way from here."))
            }
            (false, Some(_)) => (None, "The menu can show you a whole solution."),
            (false, None) => (None, "There are no more hints."),
        };
        HintList {
            has_practice: puzzle.practice.is_some(),
            entries: authors.chain(solvers).collect(),
            next,
            footnote,
        }
    }
}
