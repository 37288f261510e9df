//! What a named or dropped file stands for: itself, the puzzle in a code, or the files in a zip.

use std::path::{Path, PathBuf};

use super::problem::excerpt;
use super::{Puzzle, PuzzleError, code, decode, pack};

/// A puzzle or chapter file, not yet read as one.
pub(crate) struct Entry {
    /// For messages, titles and chapters. Only a plain file can be opened by it.
    pub path: PathBuf,
    pub bytes: Result<Vec<u8>, PuzzleError>,
}

impl Entry {
    pub fn puzzle(self) -> Result<Puzzle, PuzzleError> {
        Puzzle::from_file(&self.path, &self.bytes?)
    }
}

pub(crate) enum Opened {
    /// A file, a code, or anything that could not be opened.
    One(Entry),
    /// Its paths go on from the zip's, as in `pack.zip/1-basics/a.toml`.
    Pack { entries: Vec<Entry>, misnamed: Vec<PathBuf> },
}

impl Opened {
    /// `read` is what came of reading `path`. If that failed, `path` may itself be a code or a link.
    pub fn new(path: &Path, read: Result<Vec<u8>, PuzzleError>) -> Self {
        let argument = path.to_string_lossy();
        match read {
            Err(_) if code::is_meant(&argument) => {
                let code = argument.rsplit('#').next().filter(|code| !code.is_empty());
                Self::of_code(excerpt(code.unwrap_or(&argument)).as_ref(), &argument)
            }
            Ok(bytes) if pack::is_zip(path, &bytes) => Self::of_zip(path, &bytes),
            Ok(bytes) if let Some(text) = decode(&bytes).ok().filter(|text| code::is_in(text)) => {
                Self::of_code(path, &text)
            }
            bytes => Self::one(path, bytes),
        }
    }

    pub fn into_entries(self) -> Vec<Entry> {
        match self {
            Self::One(entry) => vec![entry],
            Self::Pack { entries, .. } => entries,
        }
    }

    fn one(path: &Path, bytes: Result<Vec<u8>, PuzzleError>) -> Self {
        Self::One(Entry { path: path.into(), bytes: bytes.map_err(|error| error.in_file(path)) })
    }

    fn of_code(path: &Path, text: &str) -> Self {
        Self::one(path, code::puzzle_text(text).map(String::into_bytes))
    }

    fn of_zip(path: &Path, bytes: &[u8]) -> Self {
        let entry = |(inner, bytes)| Entry { path: path.join(inner), bytes: Ok(bytes) };
        match pack::read(bytes) {
            Ok(pack) => Self::Pack {
                entries: pack.files.into_iter().map(entry).collect(),
                misnamed: pack.misnamed.iter().map(|inner| path.join(inner)).collect(),
            },
            Err(error) => Self::one(path, Err(error)),
        }
    }
}
