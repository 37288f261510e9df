//! Storage on the file system.

use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Once;

use super::terminal;
use crate::atomic::{remove_leftovers, write_atomically};
use crate::level::{collection, read_up_to_limit};
use crate::save::{FileLock, Home, PathKind, Sent, Storage, Stored};

pub(super) struct Disk(pub Home);

impl Disk {
    pub fn find() -> Self {
        let chosen = std::env::var_os("TAUTLINE_HOME").filter(|path| !path.is_empty());
        Self(match (chosen, directories::ProjectDirs::from("", "", "tautline")) {
            (None, Some(usual)) => {
                Home { config: usual.config_dir().into(), data: usual.data_dir().into() }
            }
            (chosen, _) => {
                let folder = PathBuf::from(chosen.unwrap_or(".tautline".into()));
                Home { config: folder.clone(), data: folder }
            }
        })
    }
}

impl Storage for Disk {
    fn home(&self) -> &Home {
        &self.0
    }

    fn kind(&self, path: &Path) -> PathKind {
        match path.metadata() {
            Err(_) => PathKind::Missing,
            Ok(found) if found.is_file() => PathKind::File,
            Ok(found) if found.is_dir() => PathKind::Folder,
            Ok(_) => PathKind::Stream,
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        let path = std::path::absolute(path).unwrap_or(path.to_owned());
        // A path that does not exist yet is resolved through its nearest existing ancestor.
        let by_folder = || Some(self.real_path(path.parent()?).join(path.file_name()?));
        path.canonicalize().ok().or_else(by_folder).unwrap_or(path)
    }

    fn puzzle_files(&self, path: &Path) -> Vec<PathBuf> {
        collection::puzzle_files(path)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        read_up_to_limit(path)
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<Stored> {
        make_folder_of(path)?;
        write_atomically(path, bytes).map(|()| Stored::Lasting)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        make_folder_of(to)?;
        std::fs::rename(from, to)
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        match std::fs::remove_file(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            result => result,
        }
    }

    fn send_out(&self, name: &Path, bytes: &[u8]) -> io::Result<Sent> {
        let user = directories::UserDirs::new();
        let folder = user.as_ref().map(|user| user.download_dir().unwrap_or(user.home_dir()));
        let path = self.unused(&folder.unwrap_or(&self.0.data).join(name));
        self.write(&path, bytes).map(|_| Sent::File(path))
    }

    /// The system lets go of the lock when its holder dies.
    fn try_lock(&self, path: &Path) -> io::Result<Option<FileLock>> {
        static WARNING: Once = Once::new();
        make_folder_of(path)?;
        // Windows cannot lock a file that is open only for appending.
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(path.with_extension("lock"))?;
        match file.try_lock() {
            // With the lock held, no other copy can be part of the way through a save.
            Ok(()) => remove_leftovers(path),
            Err(TryLockError::WouldBlock) => return Ok(None),
            // Some network drives have no locks; saving without one beats not saving.
            Err(TryLockError::Error(error)) => WARNING.call_once(|| {
                let risk = "two copies of the game that run at once may lose a win";
                terminal::log(&format!("cannot lock {} ({error}), so {risk}", path.display()));
            }),
        }
        Ok(Some(Box::new(file)))
    }
}

fn make_folder_of(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)
}
