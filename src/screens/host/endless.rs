//! Endless mode's supply of puzzles, made one ahead so that there is seldom a wait.

use super::{Answer, Job, Jobs, Task};
use crate::campaign::PuzzleRequest;
use crate::level::Puzzle;

pub(crate) enum Supply {
    Coming,
    /// With its number.
    Ready(u32, Box<Puzzle>),
    Failed,
}

#[derive(Default)]
pub(crate) struct EndlessSupply {
    ordered: Option<(PuzzleRequest, Job)>,
    made: Option<Answer>,
}

impl EndlessSupply {
    /// Orders a puzzle, and tells whether the wait for it is over.
    pub fn prepare(&mut self, order: &PuzzleRequest, jobs: &mut Jobs) -> bool {
        match &self.ordered {
            Some((ordered, job)) if ordered == order => self.made = self.made.take().or(job.poll()),
            _ => {
                let job = jobs.start(Task::Endless(order.clone()));
                *self = Self { ordered: Some((order.clone(), job)), made: None }
            }
        }
        self.made.is_some()
    }

    pub fn take(&mut self, order: PuzzleRequest, jobs: &mut Jobs) -> Supply {
        self.prepare(&order, jobs);
        let Some(answer) = self.made.take() else { return Supply::Coming };
        self.ordered = None;
        let Answer::Endless(Some(puzzle)) = answer else { return Supply::Failed };
        let number = order.number;
        self.prepare(&PuzzleRequest { number: number.saturating_add(1), ..order }, jobs);
        Supply::Ready(number, puzzle.0)
    }
}
