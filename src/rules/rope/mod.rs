//! Rope mode: a platformer on a fixed tick, with rewind.
//!
//! Distances are in cells and times in ticks. Stored solutions and saved attempts depend on the
//! constants here and in `crate::rope`, so those never change.

mod checkpoint;
mod clock;
mod event;
mod game;
mod keys;
mod lamps;
mod outline;
mod robot;
mod scout;
mod state;
#[cfg(test)]
mod tests;
mod timeline;
mod wedge;
mod winch;

pub(crate) use clock::TickClock;
pub use event::RopeEvent;
pub use game::{RopeGame, RopeNode};
pub use keys::Keys;
pub(crate) use lamps::is_within_reach;
pub(crate) use robot::Body;
pub(crate) use scout::Scout;
pub(crate) use state::LevelData;
