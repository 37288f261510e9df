//! One saved file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::export::write_atomically;
use crate::level::{MAX_BYTES, decode, read_up_to_limit};

/// The format of both progress and settings.
const FORMAT: i64 = 1;

#[derive(Debug, thiserror::Error)]
pub(crate) enum Trouble {
    #[error("is from a newer Tautline, so it is left as it is. Upgrade to use it")]
    Newer,
    #[error("cannot be read ({0}), so it is left as it is. Mend it or move it away to save again")]
    Unreadable(String),
    #[error("cannot be saved ({0}). Play goes on, but changes last only until you quit")]
    Unwritable(#[from] io::Error),
}

type Edit<T> = Box<dyn Fn(&mut T)>;

/// Changes are kept as edits and replayed on what is on disk, so two copies of the game merge.
pub(crate) struct Store<T> {
    path: PathBuf,
    value: T,
    unsaved: Vec<Edit<T>>,
    trouble: Option<Trouble>,
    has_warned: bool,
}

impl<T: Clone + Default + Serialize + DeserializeOwned> Store<T> {
    pub fn open(path: PathBuf) -> Self {
        let (value, trouble) = match read(&path) {
            Ok(value) => (value.unwrap_or_default(), None),
            Err(trouble) => (T::default(), Some(trouble)),
        };
        Self { path, value, unsaved: Vec::new(), trouble, has_warned: false }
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

    /// What to tell the player, once for each spell of trouble.
    pub fn take_notice(&mut self) -> Option<String> {
        let trouble = self.trouble.as_ref().filter(|_| !self.has_warned)?;
        self.has_warned = true;
        Some(format!("{} {trouble}.", self.path.display()))
    }

    fn save(&mut self) -> Result<(), Trouble> {
        std::fs::create_dir_all(self.path.parent().unwrap_or(Path::new(".")))?;
        let _lock = lock(&self.path.with_extension("lock"))?;
        let value = match read(&self.path)? {
            Some(mut value) => {
                self.unsaved.iter().for_each(|edit| edit(&mut value));
                value
            }
            // If a damaged file has been moved away, this is the only good copy.
            None => self.value.clone(),
        };
        let text =
            format!("format = {FORMAT}\n{}", toml::to_string(&value).map_err(io::Error::other)?);
        // Anything larger could not be read back.
        if text.len() > MAX_BYTES {
            return Err(io::Error::from(io::ErrorKind::FileTooLarge).into());
        }
        write_atomically(&self.path, text.as_bytes())?;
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

/// The system lets go of the lock when its holder dies. A copy that is stuck must not hang this one.
fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().create(true).append(true).open(path)?;
    for _ in 0..1000 {
        match file.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(2)),
            // Some network drives have no locks; saving without one beats not saving.
            _ => return Ok(file),
        }
    }
    Err(io::Error::other("another copy of the game is holding it"))
}

fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Trouble> {
    match read_up_to_limit(path) {
        Ok(bytes) => parse(&bytes).map(Some),
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            Ok(None)
        }
        Err(error) => Err(Trouble::Unreadable(error.to_string())),
    }
}

pub(crate) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Trouble> {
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
        Some(Ok(FORMAT)) => T::deserialize(toml::de::Deserializer::from(table)).map_err(unreadable),
        Some(Ok(format)) if format > FORMAT => Err(Trouble::Newer),
        _ => Err(Trouble::Unreadable("it has no format number".into())),
    }
}
