//! Opening a command's FILE or PATH.

use std::path::Path;

use super::output::message;
use crate::level::collection::is_chapter_file;
use crate::level::input::Input;
use crate::level::opened::Entry;
use crate::level::{Puzzle, PuzzleError, printable};

/// Prints a note on each file that is skipped, but may have been meant as a puzzle.
pub(super) fn open(path: &Path) -> Input {
    Input::open(path, |file| {
        let name = printable(&file.to_string_lossy());
        message(format_args!("note: {name} is skipped; if it is a puzzle, end its name in .toml"));
    })
}

/// For a command that takes one puzzle.
pub(super) fn puzzle(path: &Path) -> Result<Puzzle, PuzzleError> {
    entry(path)?.puzzle()
}

pub(super) fn entry(path: &Path) -> Result<Entry, PuzzleError> {
    match open(path) {
        Input::One(entry) => Ok(entry),
        Input::Collection(mut entries) => {
            let what = if path.is_dir() { "this is a folder" } else { "this is a zip of puzzles" };
            let first = entries.find(|entry| !is_chapter_file(&entry.path));
            let example = first.map(|entry| format!(", such as {}", entry.path.display()));
            let mend = format!("name a file in it{}", example.unwrap_or_default());
            Err(PuzzleError::whole(what, &mend).in_file(path))
        }
    }
}
