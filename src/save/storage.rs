//! The storage that a host provides. A path is only a name: a host need not have a file system.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

use crate::level::PuzzleError;

/// Where the game keeps its own files.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub config: PathBuf,
    pub data: PathBuf,
}

impl Home {
    pub fn puzzles(&self) -> PathBuf {
        self.data.join("puzzles")
    }

    pub fn received(&self) -> PathBuf {
        self.data.join("received")
    }

    pub fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    /// The folder of deleted puzzles. Each keeps the path that it had within the data folder.
    pub fn deleted(&self) -> PathBuf {
        self.data.join("deleted")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PathKind {
    Missing,
    File,
    Folder,
    /// A pipe or a device, which cannot be read twice.
    Stream,
}

/// How long a file that has just been written will last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stored {
    Lasting,
    /// The host could keep it only in memory.
    UntilExit,
}

/// Where a file that was made for the player has gone.
#[derive(Debug)]
pub(crate) enum Sent {
    File(PathBuf),
    /// The browser has taken it, under this name.
    Download(String),
}

/// Held until it is dropped.
pub(crate) type FileLock = Box<dyn Any>;

pub(crate) trait Storage {
    fn home(&self) -> &Home;
    fn kind(&self, path: &Path) -> PathKind;
    /// The canonical path, which is the same for every name of one file.
    fn real_path(&self, path: &Path) -> PathBuf;
    /// Every `.toml` and `.zip` file under `path`, in a collection's order. A file stands for itself.
    fn puzzle_files(&self, path: &Path) -> Vec<PathBuf>;
    /// Reads at most one byte past the size limit, so that the caller can tell a file is too large.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// Replaces the file whole or not at all, making its folder if need be.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<Stored>;
    /// Moves a file or a folder, making the folder that it goes in if need be.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    /// A file that is already gone is no error.
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// Keeps other copies of the game from changing `path`. It never waits: `None` says that one
    /// of them has the lock.
    fn try_lock(&self, path: &Path) -> io::Result<Option<FileLock>>;

    /// Puts a file among the player's downloads, or at `name` if that is a whole path. It never
    /// replaces another.
    fn send_out(&self, name: &Path, bytes: &[u8]) -> io::Result<Sent>;

    fn exists(&self, path: &Path) -> bool {
        self.kind(path) != PathKind::Missing
    }

    /// As [`Self::read`], with the error in an author's terms.
    fn read_puzzle(&self, path: &Path) -> Result<Vec<u8>, PuzzleError> {
        self.read(path).map_err(|error| PuzzleError::unreadable(path, &error))
    }

    fn write_puzzle(&self, path: &Path, bytes: &[u8]) -> Result<Stored, PuzzleError> {
        self.write(path, bytes).map_err(|error| {
            let help = "make room, or check that the folder may be written to";
            PuzzleError::whole(&format!("it cannot be saved ({error})"), help).in_file(path)
        })
    }

    /// The first of [`numbered`]'s names that is not taken.
    fn unused(&self, path: &Path) -> PathBuf {
        numbered(path).find(|path| !self.exists(path)).unwrap_or_default()
    }
}

/// `a.toml`, then `a-2.toml`, `a-3.toml` and so on.
pub(crate) fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let stem = path.file_stem().unwrap_or_default().display();
    let extension = path.extension().map(|extension| format!(".{}", extension.display()));
    let extension = extension.unwrap_or_default();
    let others =
        (2..).map(move |number| path.with_file_name(format!("{stem}-{number}{extension}")));
    [path.to_owned()].into_iter().chain(others)
}
