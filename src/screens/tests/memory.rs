//! Storage with no file system.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use crate::level::collection::is_toml;
use crate::save::{Home, Lock, PathKind, Storage};

pub(super) struct Memory {
    home: Home,
    files: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
}

impl Memory {
    pub fn new() -> Self {
        Self {
            home: Home { config: "home".into(), data: "home".into() },
            files: RefCell::default(),
        }
    }
}

impl Storage for Memory {
    fn home(&self) -> &Home {
        &self.home
    }

    fn kind(&self, path: &Path) -> PathKind {
        match self.files.borrow().keys().find(|file| file.starts_with(path)) {
            Some(file) if file == path => PathKind::File,
            Some(_) => PathKind::Folder,
            None => PathKind::Missing,
        }
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn toml_files(&self, path: &Path) -> Vec<PathBuf> {
        self.files
            .borrow()
            .keys()
            .filter(|file| file.starts_with(path) && is_toml(file))
            .cloned()
            .collect()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.borrow().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(path.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, path: &Path) {
        self.files.borrow_mut().remove(path);
    }

    fn try_lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Ok(Some(Box::new(())))
    }
}
