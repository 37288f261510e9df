//! Progress and settings: versioned TOML that is never lost to a crash, a newer release or a
//! second running copy.

mod flat;
mod identity;
#[cfg(test)]
mod memory;
mod progress;
mod settings;
mod storage;
mod store;

pub(crate) use flat::{Backend, Flat};
pub(crate) use identity::{FileId, Identities, TrackedFile};
#[cfg(test)]
pub(crate) use memory::Memory;
pub(crate) use progress::{Finder, Generated, LevelKey, Progress, Series, WinCheck, fingerprint};
pub(crate) use settings::{Action, Channel, MAX_VOLUME, Settings, TEXT_SIZES};
pub(crate) use storage::{FileLock, Home, PathKind, Sent, Storage, Stored, numbered};
pub(crate) use store::{SaveError, Saved, Store, parse};
