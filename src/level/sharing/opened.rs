//! Unpacks a named or dropped file into entries: the file itself, the puzzles in its codes, or the
//! files in its zip.

use std::path::{Path, PathBuf};

use super::{code, pack};
use crate::level::format::problem::excerpt;
use crate::level::format::source::plain_text;
use crate::level::{Puzzle, PuzzleError};

/// The bytes of a puzzle or chapter file, not yet parsed.
pub(crate) struct Entry {
    /// Used for messages, titles and chapters. For an entry of a zip or a code, it does not exist
    /// on disk.
    pub path: PathBuf,
    pub bytes: Result<Vec<u8>, PuzzleError>,
}

impl Entry {
    fn new(path: &Path, bytes: Result<Vec<u8>, PuzzleError>) -> Self {
        Self { path: path.into(), bytes: bytes.map_err(|error| error.in_file(path)) }
    }

    pub fn puzzle(self) -> Result<Puzzle, PuzzleError> {
        Puzzle::from_file(&self.path, &self.bytes?)
    }
}

pub(crate) enum Opened {
    /// A file, a code, or anything that could not be opened.
    One(Entry),
    /// A zip, or a text with several codes. Entries' paths start with the file's own path, as in
    /// `pack.zip/1-basics/a.toml`. Codes are numbered in order, as in `mail.txt/2.toml`.
    Pack { entries: Vec<Entry>, misnamed: Vec<PathBuf> },
}

impl Opened {
    /// `read` is the result of reading `path`. If that failed, `path` itself may be a code or a
    /// link.
    pub fn new(path: &Path, read: Result<Vec<u8>, PuzzleError>) -> Self {
        let argument = path.to_string_lossy();
        match read {
            Err(_) if code::is_meant(&argument) => {
                let code = argument.rsplit('#').next().filter(|code| !code.is_empty());
                Self::of_codes(excerpt(code.unwrap_or(&argument)).as_ref(), &argument)
            }
            Ok(bytes) if pack::is_zip(path, &bytes) => Self::of_zip(path, &bytes),
            Ok(bytes)
                if let Some(text) = plain_text(&bytes).ok().filter(|text| code::is_in(text)) =>
            {
                Self::of_codes(path, &text)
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
        Self::One(Entry::new(path, bytes))
    }

    fn of_codes(path: &Path, text: &str) -> Self {
        let entry = |(number, text): (usize, Result<String, PuzzleError>)| {
            Entry::new(&path.join(format!("{number}.toml")), text.map(String::into_bytes))
        };
        match code::puzzle_texts(text) {
            Ok(mut texts) if texts.len() == 1 => {
                Self::one(path, texts.remove(0).map(String::into_bytes))
            }
            Ok(texts) => {
                Self::Pack { entries: (1..).zip(texts).map(entry).collect(), misnamed: Vec::new() }
            }
            Err(error) => Self::one(path, Err(error)),
        }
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
