//! Rope mode: a platformer on a fixed tick, with rewind.
//!
//! Distances are in cells and times in ticks. The constants here and in `crate::rope` are
//! `physics = 1`: replays depend on them, so they never change.

mod clock;
mod event;
mod game;
mod lamps;
mod robot;
mod state;
#[cfg(test)]
mod tests;
mod timeline;
mod winch;

pub(crate) use clock::{TICKS_PER_SECOND, TickClock};
pub(crate) use event::RopeEvent;
pub use game::{RopeGame, RopeNode};
pub(crate) use robot::Body;
