//! Endless mode's supply of puzzles, made one ahead so that there is seldom a wait.

use super::{Answer, Job, Jobs, Task};
use crate::level::Puzzle;

pub(crate) enum Supply {
    Coming,
    /// With its seed.
    Ready(u32, Box<Puzzle>),
    Failed,
}

#[derive(Default)]
pub(crate) struct EndlessSupply {
    /// The seed that was asked for, and the work on it.
    ordered: Option<(u32, Job)>,
    made: Option<Answer>,
}

impl EndlessSupply {
    /// Orders the puzzle that follows the first `done`, and tells whether the wait for it is over.
    pub fn prepare(&mut self, done: u32, jobs: &mut Jobs) -> bool {
        let seed = done.saturating_add(1);
        match &self.ordered {
            Some((ordered, job)) if *ordered == seed => self.made = self.made.take().or(job.poll()),
            _ => {
                *self = Self { ordered: Some((seed, jobs.start(Task::Endless(seed)))), made: None }
            }
        }
        self.made.is_some()
    }

    pub fn take(&mut self, done: u32, jobs: &mut Jobs) -> Supply {
        self.prepare(done, jobs);
        match self.made.take() {
            None => Supply::Coming,
            Some(Answer::Endless(Some((seed, puzzle)))) => {
                self.prepare(seed, jobs);
                Supply::Ready(seed, puzzle)
            }
            Some(_) => {
                self.ordered = None;
                Supply::Failed
            }
        }
    }
}
