//! Collections as the player meets them: what is open, what is won, and endless mode.

mod chapters;
mod daily;
mod drafts;
mod endless;
pub(crate) mod house;
mod import;
mod journey;
mod library;
pub(crate) mod shelving;
#[cfg(test)]
mod tests;
mod wins;

pub(crate) use chapters::{Chapter, Level, Shelf, Track};
pub(crate) use daily::{daily_puzzle, weekday};
pub(crate) use drafts::{KeptDraft, migrate_drafts};
pub(crate) use endless::PuzzleRequest;
pub(crate) use import::Import;
pub(crate) use journey::{Journey, Tally};
pub(crate) use library::{LevelId, Library};
pub(crate) use wins::check_win;
