//! The rules of both modes: what a move does, why one is refused, and undo history.

#[cfg(feature = "screens")]
mod cause;
mod contacts;
mod dyes;
mod game;
mod hue;
mod indexes;
mod laws;
mod numbers;
mod outcome;
mod position;
mod rope;
mod sensors;
mod shortfall;
mod trace;
mod winch;

#[cfg(feature = "screens")]
pub(crate) use cause::{Cause, Fault};
pub(crate) use contacts::dark_lamps;
pub use game::Game;
pub(crate) use hue::Hue;
pub(crate) use laws::{Ahead, Laws, StepLine, Switches, Tasks, ahead, has_room_to_haul};
pub(crate) use numbers::{UNCHANGED, past_corner};
pub(crate) use outcome::Blame;
pub use outcome::{Event, Refusal, Refused, WalkError};
pub(crate) use position::Position;
pub(crate) use rope::{Body, LevelData, Scout, TickClock, is_within_reach};
pub use rope::{Keys, RopeEvent, RopeGame, RopeNode};
pub(crate) use sensors::{Sensors, Touch, VISITS_TO_LIGHT};
pub(crate) use shortfall::{rope_shortfall, wire_shortfall};
pub(crate) use trace::{Summary, six_decimals};
pub use trace::{Trace, TraceStep};
pub(crate) use winch::{NextTug, Pull, is_clear_of_fixed_solids};
