//! Rope mode: a platformer on a fixed tick, with rewind.
//!
//! Distances are in cells and times in ticks. The constants here and in `crate::rope` are
//! those of `physics` 1 and 2: replays depend on them, so they never change.

mod checkpoint;
mod clock;
mod event;
mod game;
mod keys;
mod lamps;
mod outline;
mod robot;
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
pub(crate) use robot::Body;
