//! Progress and settings: versioned TOML that is never lost to a crash, a newer release or a
//! second running copy.

mod home;
mod progress;
mod settings;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use home::{Home, fingerprint};
pub(crate) use progress::{LevelKey, Progress};
pub(crate) use settings::{Action, MAX_VOLUME, Settings};
pub(crate) use store::Store;
