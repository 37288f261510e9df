//! Opens the FILE or PATH argument of a command, and guards it against being overwritten.

use std::path::{Path, PathBuf};

use same_file::is_same_file;

use super::output::{Failure, message, plural};
use crate::level::collection::is_chapter_file;
use crate::level::input::PathContents;
use crate::level::opened::Entry;
use crate::level::{Puzzle, PuzzleError, printable};

/// Opens `path`, and prints a note for each skipped file that may have been meant as a puzzle.
pub(super) fn open(path: &Path) -> PathContents {
    PathContents::open(path, |file| {
        let name = printable(&file.to_string_lossy());
        message(format_args!("note: {name} is skipped; if it is a puzzle, end its name in .toml"));
    })
}

/// Reads the one puzzle at `path`. A folder or other collection is an error.
pub(super) fn puzzle(path: &Path) -> Result<Puzzle, PuzzleError> {
    entry(path)?.puzzle()
}

pub(super) fn entry(path: &Path) -> Result<Entry, PuzzleError> {
    match open(path) {
        PathContents::One(entry) => Ok(entry),
        PathContents::Collection(entries) => {
            let mut files = entries.map(|entry| entry.path).filter(|file| !is_chapter_file(file));
            let example = files.next().unwrap_or_default();
            let what = if path.is_dir() {
                "this is a folder".to_owned()
            } else {
                format!("this is a collection of {}", plural(1 + files.count() as u64, "puzzle"))
            };
            let help = if PathContents::files(path).is_empty() {
                "give one code at a time".to_owned()
            } else {
                format!("name a file in it, such as {}", example.display())
            };
            Err(PuzzleError::whole(&what, &help).in_file(path))
        }
    }
}

/// Returns an error if `output` is one of the files that `source` is read from, even under another
/// name or through a link.
pub(super) fn protect(source: &Path, output: &Path) -> Result<(), Failure> {
    // `is_same_file` opens both files, which could block for ever on a pipe, so check `is_file`
    // first.
    let is_output =
        |file: &&PathBuf| output.is_file() && is_same_file(file, output).unwrap_or(false);
    let files = PathContents::files(source);
    let Some(file) = files.iter().find(is_output) else { return Ok(()) };
    let [output, file] = [output, file].map(|path| printable(&path.to_string_lossy()));
    Err(Failure::Other(format!(
        "writing `{output}` would replace the input `{file}`; give --output another name"
    )))
}
