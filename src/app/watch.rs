//! Noticing that a file has been saved.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::level::{Puzzle, PuzzleError, read_limited};

/// Seconds to let an editor finish writing.
const SETTLE: f32 = 0.06;
/// Seconds between looks regardless: some drives send no events, and a watch dies with its folder.
const POLL: f32 = 1.0;

pub(super) struct Watch {
    path: PathBuf,
    watcher: Option<(RecommendedWatcher, Receiver<notify::Result<notify::Event>>)>,
    look_in: f32,
    last_read: Option<Result<Vec<u8>, PuzzleError>>,
}

impl Watch {
    pub fn new(path: &Path) -> Self {
        let (sender, events) = channel();
        // Editors replace a file rather than write to it, so it is the folder that is watched.
        let watcher = path.canonicalize().ok().and_then(|real| {
            let mut watcher = notify::recommended_watcher(sender).ok()?;
            watcher.watch(real.parent()?, RecursiveMode::NonRecursive).ok()?;
            Some((watcher, events))
        });
        Self { path: path.to_owned(), watcher, look_in: 0.0, last_read: None }
    }

    /// The file as it now is, if that differs from the last time.
    pub fn changed(&mut self, seconds: f32) -> Option<Result<Puzzle, PuzzleError>> {
        // Reading the file is an event too.
        let is_read = |event: &notify::Result<notify::Event>| {
            event.as_ref().is_ok_and(|event| matches!(event.kind, EventKind::Access(_)))
        };
        let events = self.watcher.iter().flat_map(|(_, events)| events.try_iter());
        self.look_in -= seconds;
        if events.filter(|event| !is_read(event)).count() > 0 {
            self.look_in = self.look_in.min(SETTLE);
        }
        if self.look_in > 0.0 {
            return None;
        }
        self.look_in = POLL;
        let read = read_limited(&self.path);
        if self.last_read.replace(read.clone()).as_ref() == Some(&read) {
            return None;
        }
        Some(read.and_then(|bytes| Puzzle::from_file(&self.path, &bytes)))
    }
}
