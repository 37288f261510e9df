//! Progress and settings: versioned TOML that is never lost to a crash, a newer release or a
//! second running copy.

mod flat;
mod progress;
mod settings;
mod storage;
mod store;

pub(crate) use flat::{Files, Flat, Memory, OUTBOX};
pub(crate) use progress::{Finder, LevelKey, Progress, Series, fingerprint};
pub(crate) use settings::{Action, Channel, MAX_VOLUME, Settings};
pub(crate) use storage::{Home, Lock, PathKind, Storage};
pub(crate) use store::{Saved, Store, parse};
