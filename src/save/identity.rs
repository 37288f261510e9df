//! An identity for each puzzle file, which stays with it when the game moves it.
//!
//! Tidying the list renames files, so a path may hold one puzzle now and another in a moment.
//! Drafts, open editors and other copies of the game therefore know a file by its id.
//!
//! A file's id is the fingerprint of its path, unless `identities.toml` says otherwise. A move
//! records two exceptions there: the new path takes the file's id, and the old path gets a new id
//! for whichever file comes next. So nothing is written into a puzzle, and listing or creating
//! files writes no record.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::store::{self, SaveError, Saved};
use super::{Storage, fingerprint};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct FileId(pub String);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Identities {
    /// The last id that was made. Each new id is the fingerprint of the one before.
    newest: String,
    /// By the fingerprint of the path, since TOML cannot hold every path.
    ids: BTreeMap<String, FileId>,
}

impl Saved for Identities {
    const FORMAT: i64 = 1;
}

fn key_of(path: &Path) -> String {
    fingerprint(path.as_os_str().as_encoded_bytes())
}

impl Identities {
    pub fn read(storage: &dyn Storage) -> Self {
        store::read(storage, &Self::path(storage)).ok().flatten().unwrap_or_default()
    }

    pub fn id_of(&self, path: &Path) -> FileId {
        let key = key_of(path);
        self.ids.get(&key).cloned().unwrap_or(FileId(key))
    }

    pub fn track(&self, path: &Path) -> TrackedFile {
        TrackedFile { id: self.id_of(path), path: path.into() }
    }

    /// Moves a file or a folder, and the id of each file with it.
    pub fn rename(from: &Path, to: &Path, storage: &dyn Storage) -> io::Result<()> {
        let moved_to =
            |file: &Path| to.iter().chain(file.strip_prefix(from).unwrap_or(file)).collect();
        let moves: Vec<[PathBuf; 2]> =
            storage.puzzle_files(from).into_iter().map(|file| [moved_to(&file), file]).collect();
        // Both paths have the id while a file moves, so it is found even after a crash. The second
        // write is then no larger than this one, and cannot run out of room.
        Self::update(storage, |all| {
            for paths @ [_, old] in &moves {
                let id = all.id_of(old);
                all.ids.extend(paths.iter().map(|path| (key_of(path), id.clone())));
            }
            all.newest = fingerprint(all.newest.as_bytes());
        })?;
        let moved = storage.rename(from, to);
        let left_empty = moves.into_iter().map(|[new, old]| if moved.is_ok() { old } else { new });
        let renewed = Self::renew(&left_empty.collect::<Vec<_>>(), storage);
        moved.and(renewed)
    }

    /// Removes a file, so that the next one at its path is not taken for it.
    pub fn remove(path: &Path, storage: &dyn Storage) -> io::Result<()> {
        storage.remove(path)?;
        // The file is gone whether or not this can be recorded.
        let _ = Self::renew(&[path.into()], storage);
        Ok(())
    }

    fn renew(paths: &[PathBuf], storage: &dyn Storage) -> io::Result<()> {
        Self::update(storage, |all| {
            for path in paths {
                all.newest = fingerprint(all.newest.as_bytes());
                all.ids.insert(key_of(path), FileId(all.newest.clone()));
            }
        })
    }

    fn update(storage: &dyn Storage, edit: impl Fn(&mut Self)) -> io::Result<()> {
        let path = Self::path(storage);
        // The player can do nothing with a damaged record, and it must not stop them for good.
        if let Err(SaveError::Unreadable(_)) = store::read::<Self>(storage, &path) {
            storage.remove(&path)?;
        }
        let saved = store::update(storage, &path, |old: Option<Self>| {
            let mut all = old.unwrap_or_default();
            edit(&mut all);
            all
        });
        saved.map(drop).map_err(|error| match error {
            SaveError::Unwritable(error) => error,
            other => io::Error::other(format!("{} {other}", path.display())),
        })
    }

    fn path(storage: &dyn Storage) -> PathBuf {
        storage.home().data.join("identities.toml")
    }
}

/// A file as the player saw it, which can be found again after it has moved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct TrackedFile {
    pub id: FileId,
    /// Where it was last seen.
    pub path: PathBuf,
}

impl TrackedFile {
    pub fn at(path: &Path, storage: &dyn Storage) -> Self {
        Identities::read(storage).track(&storage.real_path(path))
    }

    /// Where it is now. `None` if the game has deleted it for good.
    pub fn locate(&self, storage: &dyn Storage) -> Option<PathBuf> {
        let (identities, home) = (Identities::read(storage), storage.home());
        let is_it = |path: &PathBuf| identities.id_of(path) == self.id;
        let shelves = [home.puzzles(), home.received(), home.deleted()];
        let shelved =
            shelves.iter().flat_map(|root| storage.puzzle_files(&storage.real_path(root)));
        let unmoved = Some(self.path.clone()).filter(is_it);
        let present = unmoved.clone().filter(|path| storage.exists(path));
        present.or_else(|| shelved.into_iter().find(is_it)).or(unmoved)
    }
}
