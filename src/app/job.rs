//! Work done off the main thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};

use crate::solve::Budget;

/// A search behind the window gets less than one from the command line.
const MAX_STATES: u64 = 20_000_000;
const MAX_BYTES: usize = 1 << 30;

/// Dropping it calls the work off.
pub(super) struct Job<T> {
    results: Receiver<T>,
    wanted: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    /// `work` may send any number of results, and should stop once `is_wanted` says no.
    pub fn start(work: impl FnOnce(&Sender<T>, &dyn Fn() -> bool) + Send + 'static) -> Self {
        let ((sender, results), wanted) = (channel(), Arc::new(AtomicBool::new(true)));
        let flag = wanted.clone();
        std::thread::spawn(move || work(&sender, &|| flag.load(Ordering::Relaxed)));
        Self { results, wanted }
    }

    pub fn search(work: impl FnOnce(&Sender<T>, &mut Budget<'_>) + Send + 'static) -> Self {
        Self::start(|sender, is_wanted| {
            work(sender, &mut Budget::new(MAX_STATES, MAX_BYTES).watched(&|_, _| is_wanted()));
        })
    }

    pub fn poll(&self) -> Option<T> {
        self.results.try_recv().ok()
    }

    pub fn wait(&self) -> Option<T> {
        self.results.recv().ok()
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.wanted.store(false, Ordering::Relaxed);
    }
}
