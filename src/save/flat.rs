//! Storage with no file system, such as a browser's: names and their bytes. A folder is whatever
//! names start with it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::storage::{FileLock, Home, PathKind, Sent, Storage, Stored};
use crate::level::collection::{is_toml, is_zip_name, natural_order};

pub(crate) trait Backend {
    fn names(&self) -> Vec<PathBuf>;
    fn get(&self, name: &Path) -> Option<Vec<u8>>;
    /// A backend that may store nothing at all fails with [`io::ErrorKind::Unsupported`].
    fn set(&self, name: &Path, bytes: &[u8]) -> io::Result<()>;
    fn unset(&self, name: &Path) -> io::Result<()>;
    /// Hands a file to the player, outside the storage.
    fn download(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
}

pub(crate) struct Flat<B> {
    pub backend: B,
    /// The files that the backend does not have. They last until the game closes.
    in_memory: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
    home: Home,
}

impl<B: Backend> Flat<B> {
    pub fn new(backend: B, home: &str) -> Self {
        let home = Home { config: home.into(), data: home.into() };
        Self { backend, in_memory: RefCell::default(), home }
    }

    /// Gives a path to a file from outside, without storing it.
    pub fn borrow_file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = Path::new("opened").join(name);
        self.in_memory.borrow_mut().insert(path.clone(), bytes.into());
        path
    }

    fn rename_file(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut in_memory = self.in_memory.borrow_mut();
        if let Some(bytes) = in_memory.remove(from) {
            in_memory.insert(to.into(), bytes);
            return Ok(());
        }
        let bytes = self.backend.get(from).ok_or(io::ErrorKind::NotFound)?;
        // The old name goes first, because there may be no room for two copies.
        self.backend.unset(from)?;
        self.backend.set(to, &bytes).or_else(|error| self.backend.set(from, &bytes).and(Err(error)))
    }

    fn names(&self) -> impl Iterator<Item = PathBuf> {
        let in_memory = self.in_memory.borrow().keys().cloned().collect_vec();
        self.backend.names().into_iter().chain(in_memory)
    }
}

impl<B: Backend> Storage for Flat<B> {
    fn home(&self) -> &Home {
        &self.home
    }

    fn kind(&self, path: &Path) -> PathKind {
        match self.names().filter(|file| file.starts_with(path)).min() {
            Some(file) if file == path => PathKind::File,
            Some(_) => PathKind::Folder,
            None => PathKind::Missing,
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        path.components().collect()
    }

    fn puzzle_files(&self, path: &Path) -> Vec<PathBuf> {
        if self.kind(path) != PathKind::Folder {
            return vec![path.to_owned()];
        }
        let under = self.names().filter(|file| file.starts_with(path));
        let wanted = under.filter(|file| is_toml(file) || is_zip_name(file));
        wanted.sorted_by(|a, b| natural_order(a, b)).dedup().collect()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let in_memory = self.in_memory.borrow().get(path).cloned();
        in_memory.or_else(|| self.backend.get(path)).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<Stored> {
        let Err(error) = self.backend.set(path, bytes) else {
            self.in_memory.borrow_mut().remove(path);
            return Ok(Stored::Lasting);
        };
        // A puzzle from a friend can be played even when there is no room to keep it.
        let is_arriving =
            path.starts_with(self.home.received()) && self.backend.get(path).is_none();
        if error.kind() != io::ErrorKind::Unsupported && !is_arriving {
            return Err(error);
        }
        self.in_memory.borrow_mut().insert(path.into(), bytes.into());
        Ok(Stored::UntilExit)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let moved_to =
            |file: &Path| to.iter().chain(file.strip_prefix(from).unwrap_or(file)).collect();
        let files = self.names().filter(|file| file.starts_with(from));
        let moves: Vec<(PathBuf, PathBuf)> = files.map(|file| (moved_to(&file), file)).collect();
        for (done, (new, old)) in moves.iter().enumerate() {
            // A folder moves whole or not at all.
            if let Err(error) = self.rename_file(old, new) {
                moves[..done].iter().try_for_each(|(new, old)| self.rename_file(new, old))?;
                return Err(error);
            }
        }
        if moves.is_empty() { Err(io::ErrorKind::NotFound.into()) } else { Ok(()) }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.in_memory.borrow_mut().remove(path);
        self.backend.unset(path)
    }

    fn try_lock(&self, _: &Path) -> io::Result<Option<FileLock>> {
        Ok(Some(Box::new(())))
    }

    /// A download has no folder, so only the last part of `name` is used.
    fn send_out(&self, name: &Path, bytes: &[u8]) -> io::Result<Sent> {
        let name = name.file_name().ok_or(io::ErrorKind::InvalidFilename)?.to_string_lossy();
        self.backend.download(&name, bytes).map(|()| Sent::Download(name.into()))
    }
}
