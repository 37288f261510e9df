//! Tasks under way, and their answers on the way back to whoever asked.

use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::rc::{Rc, Weak};

use super::{Answer, Finding, Task};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct JobId(u64);

type Inbox = RefCell<VecDeque<Answer>>;

/// A handle to a running task. Dropping it cancels the task.
pub(crate) struct Job(Rc<Inbox>);

impl Job {
    pub fn poll(&self) -> Option<Answer> {
        self.0.borrow_mut().pop_front()
    }

    /// All that a study has found since it was last asked. Once it has ended, `job` is `None`.
    pub fn findings(job: &mut Option<Self>) -> Vec<Finding> {
        let answers = std::iter::from_fn(|| job.as_ref()?.poll());
        let finding =
            |answer| if let Answer::Finding(finding) = answer { finding } else { Finding::End };
        let findings: Vec<_> = answers.map(finding).collect();
        job.take_if(|_| matches!(findings.last(), Some(Finding::End)));
        findings
    }
}

#[derive(Default)]
pub(crate) struct Jobs {
    count: u64,
    unsent: Vec<(JobId, Task)>,
    inboxes: BTreeMap<JobId, Weak<Inbox>>,
}

impl Jobs {
    pub fn start(&mut self, task: Task) -> Job {
        let (id, job) = (JobId(self.count), Job(Rc::default()));
        self.count += 1;
        self.unsent.push((id, task));
        self.inboxes.insert(id, Rc::downgrade(&job.0));
        job
    }

    pub fn deliver(&self, id: JobId, answer: Answer) {
        if let Some(inbox) = self.inboxes.get(&id).and_then(Weak::upgrade) {
            inbox.borrow_mut().push_back(answer);
        }
    }

    /// The jobs that nobody waits for any more.
    pub fn take_dropped(&mut self) -> Vec<JobId> {
        self.inboxes
            .extract_if(.., |_, inbox| inbox.strong_count() == 0)
            .map(|(id, _)| id)
            .collect()
    }

    /// The tasks that have not been sent to the host, except those that are already cancelled.
    pub fn take_started(&mut self) -> impl Iterator<Item = (JobId, Task)> {
        self.unsent.drain(..).filter(|(id, _)| self.inboxes.contains_key(id))
    }
}
