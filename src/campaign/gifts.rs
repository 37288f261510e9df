//! Keeping what is pasted or dropped on the window, so that it is still there next time.

use std::path::{Path, PathBuf};

use super::chapters::Shelf;
use super::library::Library;
use super::shelving::{file_name_for, files_in, numbered};
use crate::level::opened::Opened;
use crate::level::{Puzzle, PuzzleError, code};
use crate::save::{PathKind, Storage};

#[derive(Debug)]
pub(crate) enum Gift {
    /// A code, a link, or the text of a puzzle file.
    Text(String),
    /// A file, a folder or a zip.
    Dropped(PathBuf),
}

impl Gift {
    /// Copies it into the player's data, unless it is there already, and tells where it is.
    pub fn keep(&self, storage: &dyn Storage) -> Result<PathBuf, PuzzleError> {
        match self {
            Self::Text(text) => keep_text(text, storage),
            Self::Dropped(path) => keep_dropped(&storage.real_path(path), storage),
        }
    }
}

fn keep_text(text: &str, storage: &dyn Storage) -> Result<PathBuf, PuzzleError> {
    let text = match text {
        _ if code::is_in(text) || code::is_meant(text) => &code::puzzle_text(text)?,
        _ if text.to_lowercase().contains("map") => text,
        _ => {
            let mend = "copy a code, which starts with `tautline`, or a puzzle file's text";
            return Err(PuzzleError::whole("the clipboard holds no puzzle", mend));
        }
    };
    let name = file_name_for(text.parse::<Puzzle>()?.title()) + ".toml";
    keep_as(name.as_ref(), &[(PathBuf::new(), text.into())], storage)
}

fn keep_dropped(path: &Path, storage: &dyn Storage) -> Result<PathBuf, PuzzleError> {
    if [Shelf::Own, Shelf::Received].iter().any(|shelf| path.starts_with(shelf.root(storage))) {
        return Library::open(path, storage).map(|_| path.to_owned());
    }
    let name = PathBuf::from(path.file_name().unwrap_or("puzzles".as_ref()));
    match storage.kind(path) {
        PathKind::Stream => {
            Err(PuzzleError::whole("this is a pipe or a device", "drop a file").in_file(path))
        }
        PathKind::Folder => {
            let files = files_in(path, storage)?;
            Library::open(path, storage)?;
            keep_as(&name, &files, storage)
        }
        PathKind::File | PathKind::Missing => {
            Library::open(path, storage)?;
            let (extension, bytes) = match Opened::new(path, storage.read_puzzle(path)) {
                Opened::One(entry) => ("toml", entry.bytes?),
                Opened::Pack { .. } => ("zip", storage.read_puzzle(path)?),
            };
            keep_as(&name.with_extension(extension), &[(PathBuf::new(), bytes)], storage)
        }
    }
}

/// `files` have paths within `name`; a lone file has an empty one. Nothing is ever overwritten.
fn keep_as(
    name: &Path,
    files: &[(PathBuf, Vec<u8>)],
    storage: &dyn Storage,
) -> Result<PathBuf, PuzzleError> {
    let within = |top: &Path, inner: &Path| top.iter().chain(inner).collect::<PathBuf>();
    let holds_it = |top: &Path| {
        files
            .iter()
            .all(|(inner, bytes)| storage.read(&within(top, inner)).is_ok_and(|old| old == *bytes))
    };
    let wanted = Shelf::Received.root(storage).join(name);
    let mut places = (1..).map(|number| numbered(&wanted, number));
    let top = places.find(|top| !storage.exists(top) || holds_it(top)).unwrap_or_default();
    if !storage.exists(&top) {
        files
            .iter()
            .try_for_each(|(inner, bytes)| storage.write_puzzle(&within(&top, inner), bytes))?;
    }
    Ok(top)
}
