//! Endless mode's supply of puzzles, made one ahead so that there is seldom a wait.

use super::{Answer, Job, Jobs, Task};
use crate::campaign::PuzzleRequest;
use crate::level::Puzzle;

pub(crate) enum Supply {
    Coming,
    /// The puzzle's number in its series, and the puzzle.
    Ready(u32, Box<Puzzle>),
    Failed,
}

#[derive(Default)]
pub(crate) struct EndlessSupply {
    requested: Option<(PuzzleRequest, Job)>,
    made: Option<Answer>,
}

impl EndlessSupply {
    /// Starts making the puzzle if that has not begun, and returns whether the wait for it is over.
    pub fn prepare(&mut self, request: &PuzzleRequest, jobs: &mut Jobs) -> bool {
        match &self.requested {
            Some((requested, job)) if requested == request => {
                self.made = self.made.take().or(job.poll())
            }
            _ => {
                let job = jobs.start(Task::Endless(request.clone()));
                *self = Self { requested: Some((request.clone(), job)), made: None }
            }
        }
        self.made.is_some()
    }

    pub fn take(&mut self, request: PuzzleRequest, jobs: &mut Jobs) -> Supply {
        self.prepare(&request, jobs);
        let Some(answer) = self.made.take() else { return Supply::Coming };
        self.requested = None;
        let Answer::Endless(Some(puzzle)) = answer else { return Supply::Failed };
        let number = request.number;
        self.prepare(&PuzzleRequest { number: number.saturating_add(1), ..request }, jobs);
        Supply::Ready(number, puzzle.0)
    }
}
