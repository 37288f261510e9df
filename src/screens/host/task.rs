//! Background work: what is asked, what is answered, and the work itself.

use serde::{Deserialize, Serialize};

use super::forms::SentPuzzle;
use super::study::{Finding, Study};
use crate::campaign::PuzzleRequest;
use crate::grid::Step;
use crate::rules::Position;
use crate::solve::{self, Advice, Budget, GaveUp};

/// A background search may visit fewer states than a search from the command line.
const MAX_STATES: u64 = 20_000_000;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Task {
    /// Advice for the position that these moves lead to.
    Hint(SentPuzzle, Vec<Step>),
    Solve(SentPuzzle),
    Study(Study, SentPuzzle),
    Endless(PuzzleRequest),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Answer {
    Advice(Result<Advice, GaveUp>),
    Shortest(Result<Option<Vec<Step>>, GaveUp>),
    Finding(Finding),
    Endless(Option<SentPuzzle>),
    /// From the host: the work crashed or could not start, and nothing more will come.
    Failed,
}

impl Task {
    /// The memory that a search may use, unless the host has less to spare.
    pub const USUAL_BYTES: usize = 1 << 30;

    /// Does the work here and now, stopping soon after `is_wanted` says no.
    pub fn run(
        self,
        max_bytes: usize,
        is_wanted: &(dyn Fn() -> bool + Sync),
        send: &dyn Fn(Answer),
    ) {
        let watcher = |_, _| is_wanted();
        let budget = &mut Budget::new(MAX_STATES, max_bytes).watched(&watcher);
        match self {
            Self::Hint(puzzle, played) => {
                send(Answer::Advice(solve::advise(&puzzle.0, &played, budget)))
            }
            Self::Solve(puzzle) => {
                send(Answer::Shortest(solve::shortest(&Position::new(&puzzle.0), budget)))
            }
            Self::Study(study, puzzle) => {
                study.run(&puzzle.0, budget, is_wanted, &|finding| send(Answer::Finding(finding)))
            }
            Self::Endless(request) => {
                send(Answer::Endless(request.make(is_wanted).map(Into::into)))
            }
        }
    }
}
