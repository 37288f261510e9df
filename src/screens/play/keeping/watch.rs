//! Noticing that a file has been saved. Reading it again is cheap, and unlike a system's
//! notifications it works on every drive and every host.

use crate::level::{Puzzle, PuzzleError};
use crate::save::{Storage, TrackedFile};

/// The seconds between reads. A large file adds a second for each `BYTES_A_SECOND` of its size.
const INTERVAL: f32 = 0.2;
const BYTES_A_SECOND: f32 = 8e6;
/// Seconds to let an editor finish writing.
const SETTLE: f32 = 0.06;

type Contents = Result<Vec<u8>, PuzzleError>;

pub(in crate::screens::play) struct Watch {
    pub file: TrackedFile,
    look_in: f32,
    last_read: Option<Contents>,
    is_reported: bool,
}

impl Watch {
    pub fn new(file: TrackedFile) -> Self {
        Self { file, look_in: 0.0, last_read: None, is_reported: false }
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
        self.look_in = INTERVAL;
        let mut read = storage.read_puzzle(&self.file.path);
        if self.last_read.as_ref() != Some(&read) {
            // Another window may have moved the file, and put a different puzzle at its old path.
            self.file.path = self.file.locate(storage)?;
            read = storage.read_puzzle(&self.file.path);
            self.last_read = Some(read);
            self.is_reported = false;
            self.look_in = SETTLE;
            return None;
        }
        self.look_in += read.as_ref().map_or(0, Vec::len) as f32 / BYTES_A_SECOND;
        let is_news = !std::mem::replace(&mut self.is_reported, true);
        is_news.then(|| Puzzle::from_file(&self.file.path, &read?))
    }
}
