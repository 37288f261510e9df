//! Storage with no file system.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::level::collection::{is_toml, is_zip_name, natural_order};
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

    fn puzzle_files(&self, path: &Path) -> Vec<PathBuf> {
        if self.kind(path) != PathKind::Folder {
            return vec![path.to_owned()];
        }
        let files = self.files.borrow();
        let under = files.keys().filter(|file| file.starts_with(path));
        let wanted = under.filter(|file| is_toml(file) || is_zip_name(file)).cloned();
        wanted.sorted_by(|a, b| natural_order(a, b)).collect()
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.files.borrow().get(path).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.borrow_mut().insert(path.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.write(to, &self.read(from)?).map(|()| self.remove(from))
    }

    fn remove(&self, path: &Path) {
        self.files.borrow_mut().remove(path);
    }

    fn try_lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Ok(Some(Box::new(())))
    }
}
