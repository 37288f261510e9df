//! A browser's storage for the tests, which can be filled up or blocked.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use super::Backend;

#[derive(Default)]
pub(crate) struct Memory {
    files: RefCell<BTreeMap<PathBuf, Vec<u8>>>,
    pub downloads: RefCell<BTreeMap<String, Vec<u8>>>,
    /// The most bytes that names and contents may take together.
    pub quota: Cell<Option<usize>>,
    /// Every change, and every download, fails in this way.
    pub fault: Cell<Option<io::ErrorKind>>,
}

fn size_of(name: &Path, bytes: &[u8]) -> usize {
    name.as_os_str().len() + bytes.len()
}

impl Memory {
    pub fn used(&self) -> usize {
        self.files.borrow().iter().map(|(name, bytes)| size_of(name, bytes)).sum()
    }

    fn check(&self) -> io::Result<()> {
        self.fault.get().map_or(Ok(()), |kind| Err(kind.into()))
    }
}

impl Backend for Memory {
    fn names(&self) -> Vec<PathBuf> {
        self.files.borrow().keys().cloned().collect()
    }

    fn get(&self, name: &Path) -> Option<Vec<u8>> {
        self.files.borrow().get(name).cloned()
    }

    fn set(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        self.check()?;
        let freed = self.get(name).map_or(0, |old| size_of(name, &old));
        if self.quota.get().is_some_and(|quota| self.used() - freed + size_of(name, bytes) > quota)
        {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.files.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }

    fn unset(&self, name: &Path) -> io::Result<()> {
        if self.get(name).is_some() {
            self.check()?;
            self.files.borrow_mut().remove(name);
        }
        Ok(())
    }

    fn download(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.check()?;
        self.downloads.borrow_mut().insert(name.into(), bytes.into());
        Ok(())
    }
}
