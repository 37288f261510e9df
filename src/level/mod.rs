//! Levels as plain data, and the text that they and their moves are written in.

mod data;
mod format;
mod sharing;

pub(crate) use data::board::{Board, WireSource};
pub use data::idea::Idea;
pub(crate) use data::moves;
pub use data::moves::MovesError;
pub use data::puzzle::Puzzle;
pub(crate) use data::theme::Theme;
pub use data::tile::{Colour, Dye, Mode, Tile};
#[cfg(any(feature = "cli", feature = "screens"))]
pub(crate) use format::document::Document;
pub(crate) use format::keys::FileKey;
pub(crate) use format::problem::{Place, is_printable, printable};
pub use format::problem::{Problem, PuzzleError};
pub(crate) use format::source::{MAX_BYTES, decode, read_limited, read_up_to_limit};
#[cfg(any(feature = "cli", feature = "screens"))]
pub(crate) use format::transform;
pub(crate) use format::write::quoted;
pub use sharing::chapters::{Chapter, Collection};
pub(crate) use sharing::folders::group_by_folder;
pub(crate) use sharing::{code, collection, input, opened, pack};

/// The newest puzzle format that this release reads.
pub(crate) const FORMAT: i64 = 3;
/// The highest value of the `physics` key. Every value plays the same.
pub(crate) const PHYSICS: u32 = 2;
pub(crate) const MAX_SIDE: usize = 1024;
pub(crate) const MIN_LENGTH: f64 = 0.5;
/// The robot stays within a million cells of its start, so no later lap can be reached.
pub(crate) const MAX_LAPS: i64 = 1_000_000;
