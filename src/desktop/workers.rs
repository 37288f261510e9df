//! Background work, a thread for each job.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::screens::{Answer, JobId};

pub(super) struct Workers {
    /// A job is wanted for as long as its token is here.
    tokens: BTreeMap<JobId, Arc<()>>,
    sender: Sender<(JobId, Answer)>,
    answers: Receiver<(JobId, Answer)>,
}

impl Workers {
    pub fn new() -> Self {
        let (sender, answers) = channel();
        Self { tokens: BTreeMap::new(), sender, answers }
    }

    pub fn start(
        &mut self,
        job: JobId,
        work: impl FnOnce(&(dyn Fn() -> bool + Sync), &dyn Fn(Answer)) + Send + 'static,
    ) {
        let (token, sender) =
            (Arc::downgrade(self.tokens.entry(job).or_default()), self.sender.clone());
        let started = std::thread::Builder::new().spawn(move || {
            let send = |answer| drop(sender.send((job, answer)));
            if catch_unwind(AssertUnwindSafe(|| work(&|| token.strong_count() > 0, &send))).is_err()
            {
                send(Answer::Failed);
            }
        });
        if started.is_err() {
            let _ = self.sender.send((job, Answer::Failed));
        }
    }

    pub fn cancel(&mut self, job: JobId) {
        self.tokens.remove(&job);
    }

    pub fn next_answer(&self) -> Option<(JobId, Answer)> {
        self.answers.try_recv().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_stops_when_it_is_called_off_and_a_panic_becomes_an_answer() {
        let mut workers = Workers::new();
        workers.start(JobId::default(), |is_wanted, _| {
            while is_wanted() {
                std::thread::yield_now();
            }
            panic!("on purpose");
        });
        assert!(workers.next_answer().is_none());
        workers.cancel(JobId::default());
        assert!(matches!(workers.answers.recv(), Ok((_, Answer::Failed))));
    }
}
