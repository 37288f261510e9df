//! Collections as the player meets them: what is open, what is won, and endless mode.

mod chapters;
mod endless;
mod gifts;
mod library;
pub(crate) mod shelving;

pub(crate) use chapters::{Chapter, Level, Shelf};
pub(crate) use endless::endless_puzzle;
pub(crate) use gifts::Gift;
pub(crate) use library::{LevelId, Library};
