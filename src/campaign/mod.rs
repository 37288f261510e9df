//! Collections as the player meets them: what is open, what is won, and endless mode.

mod endless;
mod library;

pub(crate) use endless::endless_puzzle;
pub(crate) use library::{Level, LevelId, Library};
