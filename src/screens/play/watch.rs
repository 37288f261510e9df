//! Noticing that a file has been saved. Reading it again is cheap, and unlike a system's
//! notifications it works on every drive and every host.

use std::path::PathBuf;

use crate::level::{Puzzle, PuzzleError};
use crate::save::Storage;

/// Seconds between looks, and the bytes of file that add one more.
const INTERVAL: f32 = 0.2;
const BYTES_A_SECOND: f32 = 8e6;
/// Seconds to let an editor finish writing.
const SETTLE: f32 = 0.06;

type Contents = Result<Vec<u8>, PuzzleError>;

pub(super) struct Watch {
    path: PathBuf,
    look_in: f32,
    last_read: Option<Contents>,
    is_reported: bool,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        Self { path, look_in: 0.0, last_read: None, is_reported: false }
    }

    /// The file as it now is, once it has changed and then stayed the same for a moment.
    pub fn changed(
        &mut self,
        seconds: f32,
        storage: &dyn Storage,
    ) -> Option<Result<Puzzle, PuzzleError>> {
        self.look_in -= seconds;
        if self.look_in > 0.0 {
            return None;
        }
        let read = storage.read_puzzle(&self.path);
        if self.last_read.as_ref() != Some(&read) {
            self.last_read = Some(read);
            self.is_reported = false;
            self.look_in = SETTLE;
            return None;
        }
        self.look_in = INTERVAL + read.as_ref().map_or(0, Vec::len) as f32 / BYTES_A_SECOND;
        let is_news = !std::mem::replace(&mut self.is_reported, true);
        is_news.then(|| Puzzle::from_file(&self.path, &read?))
    }
}
