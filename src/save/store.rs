//! One saved file.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Storage, Stored};
use crate::level::{MAX_BYTES, decode};

/// Seconds for which another copy of the game may hold the file before the player is told.
const WARN_AFTER: f32 = 2.0;

/// Each message follows the name of the file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    #[error("is from a newer Tautline")]
    Newer,
    #[error("cannot be read ({0})")]
    Unreadable(String),
    #[error("cannot be saved ({0})")]
    Unwritable(#[from] io::Error),
    #[error("is held by another copy of the game")]
    Held,
}

impl SaveError {
    /// What it means for a file that the game is playing from.
    fn consequence(&self) -> &'static str {
        match self {
            Self::Newer => "It is left as it is. Upgrade to use it",
            Self::Unreadable(_) => "It is left as it is, and no change is saved",
            Self::Unwritable(_) => "Play goes on, but changes last only until you quit",
            Self::Held => "It will be saved once that lets go",
        }
    }
}

/// What a saved file holds.
pub(crate) trait Saved: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    /// The format that is written. Every earlier one can be read.
    const FORMAT: i64;

    /// Brings what was read from a file of `format` up to date.
    fn migrate(&mut self, _format: i64) {}

    fn to_file(&self) -> io::Result<String> {
        let table = toml::to_string(self).map_err(io::Error::other)?;
        Ok(format!("format = {}\n{table}", Self::FORMAT))
    }
}

type Edit<T> = Box<dyn Fn(&mut T)>;

/// Changes are kept as edits and replayed on what is on disk, so two copies of the game merge.
pub(crate) struct Store<T> {
    storage: Rc<dyn Storage>,
    path: PathBuf,
    value: T,
    unsaved: Vec<Edit<T>>,
    error: Option<SaveError>,
    has_warned: bool,
    /// Seconds of [`SaveError::Held`].
    held_for: f32,
    /// The file as [`Self::catch_up`] last found it.
    seen: Vec<u8>,
}

impl<T: Saved + 'static> Store<T> {
    pub fn open(storage: Rc<dyn Storage>, path: PathBuf) -> Self {
        let (value, error) = match read(&*storage, &path) {
            Ok(value) => (value.unwrap_or_default(), None),
            Err(error) => (T::default(), Some(error)),
        };
        let (unsaved, seen) = (Vec::new(), Vec::new());
        Self { storage, path, value, unsaved, error, has_warned: false, held_for: 0.0, seen }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes a change and saves it. After a failure, the next change tries again with both.
    pub fn change(&mut self, edit: impl Fn(&mut T) + 'static) {
        edit(&mut self.value);
        self.unsaved.push(Box::new(edit));
        self.flush();
    }

    /// Makes a change only if it can be saved. A large one that was left waiting could keep every
    /// later change from being saved.
    pub fn try_change(&mut self, edit: impl Fn(&mut T)) -> Result<Stored, SaveError> {
        let (mine, unsaved) = (&self.value, &self.unsaved);
        let (value, stored) = update(&*self.storage, &self.path, |saved| {
            let mut value = match saved {
                Some(mut value) => {
                    unsaved.iter().for_each(|edit| edit(&mut value));
                    value
                }
                // If a damaged file has been moved away, this is the only good copy.
                None => mine.clone(),
            };
            edit(&mut value);
            value
        })?;
        self.unsaved.clear();
        (self.value, self.error, self.has_warned, self.held_for) = (value, None, false, 0.0);
        Ok(stored)
    }

    /// Tries again to save any changes that could not be.
    pub fn flush(&mut self) {
        if !self.unsaved.is_empty() {
            self.error = self.try_change(|_| {}).err();
        }
    }

    /// Takes in what another copy of the game has saved, and tells whether anything is new.
    ///
    /// A browser has no lock, so one tab may write over another. `restore` is given the saved value
    /// and this copy's, and puts back into the first whatever must never be lost.
    pub fn catch_up(&mut self, restore: fn(&mut T, &T)) -> bool {
        let bytes = self.storage.read(&self.path).ok().filter(|bytes| *bytes != self.seen);
        let Some(bytes) = bytes else { return false };
        self.seen = bytes;
        let Ok(mut saved) = parse::<T>(&self.seen) else { return false };
        self.unsaved.iter().for_each(|edit| edit(&mut saved));
        let mut restored = saved.clone();
        restore(&mut restored, &self.value);
        let (is_new, needs_restoring) = (restored != self.value, restored != saved);
        let mine = std::mem::replace(&mut self.value, saved);
        if needs_restoring {
            self.change(move |value| restore(value, &mine));
        } else if self.unsaved.is_empty() {
            self.error = None;
        }
        is_new
    }

    /// Lets time pass, and tries again if only another copy of the game was in the way.
    pub fn update(&mut self, seconds: f32) {
        if let Some(SaveError::Held) = self.error {
            self.held_for += seconds;
            self.flush();
        }
    }

    /// Whether a save is waiting its turn, and will very likely get it.
    pub fn is_queued(&self) -> bool {
        matches!(self.error, Some(SaveError::Held)) && self.held_for < WARN_AFTER
    }

    pub fn is_damaged(&self) -> bool {
        matches!(self.error, Some(SaveError::Unreadable(_)))
    }

    /// What to tell the player, once for each run of failures.
    pub fn take_notice(&mut self) -> Option<String> {
        let error = self.error.as_ref().filter(|_| !self.has_warned && !self.is_queued())?;
        self.has_warned = true;
        Some(format!("{} {error}. {}.", self.path.display(), error.consequence()))
    }

    /// Renames a damaged file, so that saving can go on, and returns its new path. There is none if
    /// another copy of the game has dealt with the file already.
    pub fn set_aside(&mut self) -> io::Result<Option<PathBuf>> {
        let mut aside = None;
        if let Err(SaveError::Unreadable(_)) = read::<T>(&*self.storage, &self.path) {
            let path = self.storage.unused(&self.path.with_extension("damaged.toml"));
            self.storage.rename(&self.path, &path)?;
            aside = Some(path);
        }
        self.has_warned = false;
        self.change(|_| {});
        Ok(aside)
    }
}

impl<T> std::ops::Deref for Store<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// Replaces the file with what `change` makes of it, while no other copy of the game can write.
pub(super) fn update<T: Saved>(
    storage: &dyn Storage,
    path: &Path,
    change: impl FnOnce(Option<T>) -> T,
) -> Result<(T, Stored), SaveError> {
    let _lock = storage.try_lock(path)?.ok_or(SaveError::Held)?;
    let value = change(read(storage, path)?);
    let text = value.to_file()?;
    // Anything larger could not be read back.
    if text.len() > MAX_BYTES {
        return Err(io::Error::from(io::ErrorKind::FileTooLarge).into());
    }
    Ok((value, storage.write(path, text.as_bytes())?))
}

pub(super) fn read<T: Saved>(storage: &dyn Storage, path: &Path) -> Result<Option<T>, SaveError> {
    match storage.read(path) {
        Ok(bytes) => parse(&bytes).map(Some),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        Err(error) => Err(SaveError::Unreadable(error.to_string())),
    }
}

pub(crate) fn parse<T: Saved>(bytes: &[u8]) -> Result<T, SaveError> {
    let text =
        decode(bytes).map_err(|error| SaveError::Unreadable(error.problems()[0].cause.clone()))?;
    let unreadable = |error: toml::de::Error| {
        let line = error.span().map(|span| crate::level::Place::of(&text, span.start).line);
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        SaveError::Unreadable(
            place + error.message().split(", expected").next().unwrap_or_default(),
        )
    };
    let mut table = toml::de::DeTable::parse(&text).map_err(unreadable)?;
    let format = table.get_mut().remove("format").map(toml::de::ValueDeserializer::from);
    match format.map(i64::deserialize) {
        Some(Ok(format)) if format > T::FORMAT => Err(SaveError::Newer),
        Some(Ok(format @ 1..)) => {
            let mut value =
                T::deserialize(toml::de::Deserializer::from(table)).map_err(unreadable)?;
            value.migrate(format);
            Ok(value)
        }
        _ => Err(SaveError::Unreadable("it has no format number".into())),
    }
}
