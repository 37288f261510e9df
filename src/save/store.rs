//! One saved file.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Storage;
use crate::level::{MAX_BYTES, decode};

/// Seconds for which another copy of the game may hold the file before the player is told.
const PATIENCE: f32 = 2.0;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error("is from a newer Tautline, so it is left as it is. Upgrade to use it")]
    Newer,
    #[error("cannot be read ({0}), so it is left as it is. Mend it or move it away to save again")]
    Unreadable(String),
    #[error("cannot be saved ({0}). Play goes on, but changes last only until you quit")]
    Unwritable(#[from] io::Error),
    #[error("is held by another copy of the game. It will be saved once that lets go")]
    Held,
}

impl Trouble {
    /// Without what follows from it for the game's own file.
    pub fn cause(&self) -> String {
        match self {
            Self::Newer => "is from a newer Tautline. Upgrade to use it".into(),
            Self::Unreadable(cause) => format!("cannot be read ({cause}). Export it again"),
            Self::Unwritable(_) | Self::Held => self.to_string(),
        }
    }
}

/// What a saved file holds.
pub(crate) trait Saved: Clone + Default + Serialize + DeserializeOwned {
    /// The one that is written. Every earlier one can be read.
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
    trouble: Option<Trouble>,
    has_warned: bool,
    /// Seconds of [`Trouble::Held`].
    held_for: f32,
}

impl<T: Saved> Store<T> {
    pub fn open(storage: Rc<dyn Storage>, path: PathBuf) -> Self {
        let (value, trouble) = match read(&*storage, &path) {
            Ok(value) => (value.unwrap_or_default(), None),
            Err(trouble) => (T::default(), Some(trouble)),
        };
        Self {
            storage,
            path,
            value,
            unsaved: Vec::new(),
            trouble,
            has_warned: false,
            held_for: 0.0,
        }
    }

    /// Makes a change and saves it. After a failure, the next change tries again with both.
    pub fn change(&mut self, edit: impl Fn(&mut T) + 'static) {
        edit(&mut self.value);
        self.unsaved.push(Box::new(edit));
        self.flush();
    }

    /// Tries again to save any changes that could not be.
    pub fn flush(&mut self) {
        if !self.unsaved.is_empty() {
            self.trouble = self.save().err();
            self.has_warned &= self.trouble.is_some();
        }
    }

    /// Takes in what another copy of the game has saved. `keep` is given that, and the value so far.
    pub fn catch_up(&mut self, keep: fn(&mut T, &T))
    where
        T: PartialEq + 'static,
    {
        let Ok(Some(saved)) = read::<T>(&*self.storage, &self.path) else { return };
        let (mine, mut both) = (self.value.clone(), saved.clone());
        keep(&mut both, &mine);
        if both == saved && self.unsaved.is_empty() {
            self.value = saved;
        } else {
            self.change(move |value| keep(value, &mine));
        }
    }

    /// Lets time pass, and tries again if only another copy of the game was in the way.
    pub fn update(&mut self, seconds: f32) {
        if let Some(Trouble::Held) = self.trouble {
            self.held_for += seconds;
            self.flush();
        }
    }

    /// Whether a save is waiting its turn, and will very likely get it.
    pub fn is_queued(&self) -> bool {
        matches!(self.trouble, Some(Trouble::Held)) && self.held_for < PATIENCE
    }

    /// What to tell the player, once for each spell of trouble.
    pub fn take_notice(&mut self) -> Option<String> {
        let trouble = self.trouble.as_ref().filter(|_| !self.has_warned && !self.is_queued())?;
        self.has_warned = true;
        Some(format!("{} {trouble}.", self.path.display()))
    }

    fn save(&mut self) -> Result<(), Trouble> {
        let _lock = self.storage.try_lock(&self.path)?.ok_or(Trouble::Held)?;
        self.held_for = 0.0;
        let value = match read(&*self.storage, &self.path)? {
            Some(mut value) => {
                self.unsaved.iter().for_each(|edit| edit(&mut value));
                value
            }
            // If a damaged file has been moved away, this is the only good copy.
            None => self.value.clone(),
        };
        let text = value.to_file()?;
        // Anything larger could not be read back.
        if text.len() > MAX_BYTES {
            return Err(io::Error::from(io::ErrorKind::FileTooLarge).into());
        }
        self.storage.write(&self.path, text.as_bytes())?;
        self.unsaved.clear();
        self.value = value;
        Ok(())
    }
}

impl<T> std::ops::Deref for Store<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

fn read<T: Saved>(storage: &dyn Storage, path: &Path) -> Result<Option<T>, Trouble> {
    match storage.read(path) {
        Ok(bytes) => parse(&bytes).map(Some),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        Err(error) => Err(Trouble::Unreadable(error.to_string())),
    }
}

pub(crate) fn parse<T: Saved>(bytes: &[u8]) -> Result<T, Trouble> {
    let text =
        decode(bytes).map_err(|error| Trouble::Unreadable(error.problems()[0].cause.clone()))?;
    let unreadable = |error: toml::de::Error| {
        let line = error.span().map(|span| crate::level::Place::of(&text, span.start).line);
        let place = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        Trouble::Unreadable(place + error.message().split(", expected").next().unwrap_or_default())
    };
    let mut table = toml::de::DeTable::parse(&text).map_err(unreadable)?;
    let format = table.get_mut().remove("format").map(toml::de::ValueDeserializer::from);
    match format.map(i64::deserialize) {
        Some(Ok(format)) if format > T::FORMAT => Err(Trouble::Newer),
        Some(Ok(format @ 1..)) => {
            let mut value =
                T::deserialize(toml::de::Deserializer::from(table)).map_err(unreadable)?;
            value.migrate(format);
            Ok(value)
        }
        _ => Err(Trouble::Unreadable("it has no format number".into())),
    }
}
