//! Storage as a host lends it. A path is only a name here; a host need not have a file system.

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

    /// It holds each file under the path that it had in the data folder.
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

/// Held until it is dropped.
pub(crate) type Lock = Box<dyn Any>;

pub(crate) trait Storage {
    fn home(&self) -> &Home;
    fn kind(&self, path: &Path) -> PathKind;
    /// The one name that all of a file's names come to.
    fn real_path(&self, path: &Path) -> PathBuf;
    /// Every `.toml` and `.zip` file under `path`, in a collection's order. A file stands for itself.
    fn puzzle_files(&self, path: &Path) -> Vec<PathBuf>;
    /// Stops a byte past the size limit.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
    /// Replaces the file whole or not at all, making its folder if need be.
    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;
    /// Makes the new folder if need be.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path);
    /// Keeps other copies of the game from changing `path`. It never waits: `None` says that one
    /// of them has the lock.
    fn try_lock(&self, path: &Path) -> io::Result<Option<Lock>>;

    /// Where a file that is made to be sent would be looked for. A browser downloads what is written there.
    fn outbox(&self) -> PathBuf;

    fn exists(&self, path: &Path) -> bool {
        self.kind(path) != PathKind::Missing
    }

    /// As [`Self::read`], with the error in an author's terms.
    fn read_puzzle(&self, path: &Path) -> Result<Vec<u8>, PuzzleError> {
        self.read(path).map_err(|error| PuzzleError::unreadable(path, &error))
    }

    fn write_puzzle(&self, path: &Path, bytes: &[u8]) -> Result<(), PuzzleError> {
        self.write(path, bytes).map_err(|error| {
            let mend = "check that the disk has room, and that the folder may be written to";
            PuzzleError::whole(&format!("it cannot be saved ({error})"), mend).in_file(path)
        })
    }

    /// The first of `name(1)`, `name(2)` and so on that is not taken.
    fn unused_path(&self, name: &dyn Fn(u32) -> PathBuf) -> PathBuf {
        (1..).map(name).find(|path| !self.exists(path)).unwrap_or_default()
    }
}
