//! Storage with no file system: names and their bytes. A folder is whatever names start with it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::storage::{Home, Lock, PathKind, Storage};
use crate::level::collection::{is_toml, is_zip_name, natural_order};

/// The folder of [`Storage::outbox`].
pub(crate) const OUTBOX: &str = "Downloads";

pub(crate) trait Files {
    fn names(&self) -> Vec<PathBuf>;
    fn get(&self, name: &Path) -> Option<Vec<u8>>;
    fn set(&self, name: &Path, bytes: &[u8]) -> io::Result<()>;
    fn unset(&self, name: &Path);
}

pub(crate) type Memory = RefCell<BTreeMap<PathBuf, Vec<u8>>>;

impl Files for Memory {
    fn names(&self) -> Vec<PathBuf> {
        self.borrow().keys().cloned().collect()
    }

    fn get(&self, name: &Path) -> Option<Vec<u8>> {
        self.borrow().get(name).cloned()
    }

    fn set(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn unset(&self, name: &Path) {
        self.borrow_mut().remove(name);
    }
}

pub(crate) struct Flat<F> {
    pub files: F,
    home: Home,
}

impl<F> Flat<F> {
    pub fn new(files: F, home: &str) -> Self {
        Self { files, home: Home { config: home.into(), data: home.into() } }
    }
}

impl<F: Files> Storage for Flat<F> {
    fn home(&self) -> &Home {
        &self.home
    }

    fn kind(&self, path: &Path) -> PathKind {
        match self.files.names().into_iter().filter(|file| file.starts_with(path)).min() {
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
        let under = self.files.names().into_iter().filter(|file| file.starts_with(path));
        let wanted = under.filter(|file| is_toml(file) || is_zip_name(file));
        wanted.sorted_by(|a, b| natural_order(a, b)).dedup().collect()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.get(path).ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.set(path, bytes)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from)?).map(|()| self.remove(from))
    }

    fn remove(&self, path: &Path) {
        self.files.unset(path);
    }

    fn try_lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Ok(Some(Box::new(())))
    }

    fn outbox(&self) -> PathBuf {
        OUTBOX.into()
    }
}
