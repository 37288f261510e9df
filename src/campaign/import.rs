//! Keeping what is pasted or dropped on the window, so that it is still there next time.

use std::path::{Path, PathBuf};

use super::chapters::Shelf;
use super::library::Library;
use super::shelving::{file_name_for, files_in, is_in_data};
use crate::level::opened::{Entry, Opened};
use crate::level::{Puzzle, PuzzleError, code, decode, pack};
use crate::save::{PathKind, Storage, Stored, numbered};

/// The path of an import in the player's data, and how long it will last there.
type Kept = Result<(PathBuf, Stored), PuzzleError>;

#[derive(Debug)]
pub(crate) enum Import {
    /// A code, a link, or the text of a puzzle file.
    Text(String),
    /// A file, a folder or a zip.
    Dropped(PathBuf),
}

impl Import {
    /// Copies it into the player's data, unless it is there already, and tells where it is.
    pub fn keep(&self, storage: &dyn Storage) -> Kept {
        match self {
            Self::Text(text) => keep_text(text, storage),
            Self::Dropped(path) => keep_dropped(&storage.real_path(path), storage),
        }
    }
}

/// Whether `text` could be meant as a puzzle, so that the reader's messages would be of use.
fn may_be_a_puzzle(text: &str) -> bool {
    code::is_in(text) || text.to_lowercase().contains("map")
}

fn keep_text(text: &str, storage: &dyn Storage) -> Kept {
    let pasted = Path::new("pasted");
    let text = match Opened::new(pasted, Ok(text.into())) {
        Opened::Pack { entries, .. } => return keep_pack(pasted, entries, storage),
        _ if code::is_in(text) || code::is_meant(text) => &code::puzzle_text(text)?,
        _ if may_be_a_puzzle(text) => text,
        _ => {
            let help = "copy a code, which starts with `tautline`, or a puzzle file's text";
            return Err(PuzzleError::whole("the clipboard holds no puzzle", help));
        }
    };
    let name = file_name_for(text.parse::<Puzzle>()?.title()) + ".toml";
    keep_as(name.as_ref(), &[(PathBuf::new(), text.into())], storage)
}

fn keep_dropped(path: &Path, storage: &dyn Storage) -> Kept {
    if is_in_data(path, storage) {
        return Library::open(path, storage).map(|_| (path.to_owned(), Stored::Lasting));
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
        PathKind::File | PathKind::Missing => match Opened::new(path, storage.read_puzzle(path)) {
            Opened::Pack { entries, .. } => {
                Library::open(path, storage)?;
                keep_pack(path, entries, storage)
            }
            Opened::One(entry) => {
                let bytes = entry.bytes?;
                if !may_be_a_puzzle(&decode(&bytes).map_err(|error| error.in_file(path))?) {
                    let cause = "this is neither a puzzle nor exported progress";
                    let help =
                        "choose a puzzle's .toml file, a .zip of them, or tautline-progress.toml";
                    return Err(PuzzleError::whole(cause, help).in_file(&name));
                }
                Library::open(path, storage)?;
                keep_as(&name.with_extension("toml"), &[(PathBuf::new(), bytes)], storage)
            }
        },
    }
}

/// Packs the puzzles again, since whatever else the zip at `path` held would only fill the storage.
fn keep_pack(path: &Path, entries: Vec<Entry>, storage: &dyn Storage) -> Kept {
    let file = |entry: Entry| {
        let inner = entry.path.strip_prefix(path).unwrap_or(&entry.path);
        Ok((inner.with_extension("toml"), entry.bytes?))
    };
    let zip =
        pack::write(&entries.into_iter().map(file).collect::<Result<Vec<_>, PuzzleError>>()?)?;
    let name = Path::new(path.file_name().unwrap_or_default()).with_extension("zip");
    keep_as(&name, &[(PathBuf::new(), zip)], storage)
}

/// `files` have paths within `name`; a lone file has an empty one. Nothing is ever overwritten.
fn keep_as(name: &Path, files: &[(PathBuf, Vec<u8>)], storage: &dyn Storage) -> Kept {
    let within = |top: &Path, inner: &Path| top.iter().chain(inner).collect::<PathBuf>();
    let holds_it = |top: &Path| {
        files
            .iter()
            .all(|(inner, bytes)| storage.read(&within(top, inner)).is_ok_and(|old| old == *bytes))
    };
    let wanted = Shelf::Received.root(storage).join(name);
    let top = numbered(&wanted).find(|top| !storage.exists(top) || holds_it(top));
    let (top, mut stored) = (top.unwrap_or_default(), Stored::Lasting);
    if !storage.exists(&top) {
        for (inner, bytes) in files {
            stored = stored.max(storage.write_puzzle(&within(&top, inner), bytes)?);
        }
    }
    Ok((top, stored))
}
