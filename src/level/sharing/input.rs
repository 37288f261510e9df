//! Opens a path given by the user, which may be a file, a code, a link, a folder, a zip, or a path
//! inside a zip.

use std::path::{Path, PathBuf};

use super::collection::{is_chapter_file, misnamed_files, toml_files};
use super::opened::{Entry, Opened};
use crate::level::{PuzzleError, read_limited};

pub(crate) enum PathContents {
    One(Entry),
    /// Puzzle and chapter files in playing order. Files in a folder are read lazily.
    Collection(Box<dyn Iterator<Item = Entry>>),
}

impl PathContents {
    /// Opens `path`. `note` is called for each skipped file that may have been meant as a puzzle.
    pub fn open(path: &Path, note: impl FnMut(PathBuf)) -> Self {
        if path.read_dir().is_ok() {
            misnamed_files(path).into_iter().for_each(note);
            return Self::of_folder(path);
        }
        let outer = outer_file(path);
        let file = outer.unwrap_or(path);
        match Opened::new(file, read_limited(file)) {
            Opened::One(entry) if outer.is_none() || entry.bytes.is_err() => Self::One(entry),
            Opened::One(_) => Self::missing(path),
            Opened::Pack { mut entries, misnamed } => {
                let is_named = |file: &Path| outer.is_none() || file.starts_with(path);
                misnamed.into_iter().filter(|file| is_named(file)).for_each(note);
                entries.retain(|entry| is_named(&entry.path));
                match &entries[..] {
                    [] => Self::missing(path),
                    [only] if only.path == path => Self::One(entries.remove(0)),
                    _ => Self::Collection(Box::new(entries.into_iter())),
                }
            }
        }
    }

    /// The files on disk that opening `path` reads. A code given as an argument has none.
    pub fn files(path: &Path) -> Vec<PathBuf> {
        let files = toml_files(outer_file(path).unwrap_or(path));
        files.into_iter().filter(|file| file.is_file()).collect()
    }

    pub fn entries(self) -> Box<dyn Iterator<Item = Entry>> {
        match self {
            Self::One(entry) => Box::new([entry].into_iter()),
            Self::Collection(entries) => entries,
        }
    }

    fn of_folder(folder: &Path) -> Self {
        let files = toml_files(folder);
        if files.iter().all(|file| is_chapter_file(file)) {
            let error =
                PuzzleError::whole("this folder has no puzzle", "name one with .toml files");
            return Self::refused(folder, error);
        }
        let read = |path: PathBuf| Entry { bytes: read_limited(&path), path };
        Self::Collection(Box::new(files.into_iter().map(read)))
    }

    fn missing(path: &Path) -> Self {
        Self::refused(path, PuzzleError::unreadable(path, &std::io::ErrorKind::NotFound.into()))
    }

    fn refused(path: &Path, error: PuzzleError) -> Self {
        Self::One(Entry { path: path.into(), bytes: Err(error.in_file(path)) })
    }
}

/// The real file that contains `path`, such as `pack.zip` for `pack.zip/a.toml`. `check` prints
/// such paths, so every command accepts them.
fn outer_file(path: &Path) -> Option<&Path> {
    path.ancestors().skip(1).find(|outer| outer.is_file())
}
