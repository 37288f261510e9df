//! The same exact wire among polygons, for games in which the player moves freely.
//!
//! ```
//! use tautline::plane::World;
//!
//! let mut world = World::new();
//! let rock = world.add_obstacle([[40, 10], [60, 10], [50, 30]])?;
//! let wire = world.add_wire([0, 20], [10, 20])?;
//! world.move_end(wire, [50, 0])?;
//! world.move_end(wire, [80, 20])?;
//! world.move_start(wire, [0, 25])?;
//! world.move_obstacle(rock, [0, -5])?;
//! insta::assert_snapshot!(world[wire], @"
//! 0 25
//! 40 5 cw
//! 60 5 cw
//! 80 20
//! ");
//! world.remove_obstacle(rock)?;
//! assert_eq!(world[wire].to_string(), "0 25\n80 20");
//! # Ok::<(), tautline::plane::Error>(())
//! ```
//!
//! Coordinates are integers up to [`MAX_COORDINATE`] either way, with y down. A [`Scale`]
//! converts a game's floats. The wire is exact: its shape never depends on a tolerance.

mod chain;
mod drag;
mod geometry;
mod ids;
mod legs;
mod limits;
mod moment;
mod obstacles;
mod outcome;
mod pull;
mod save;
mod scale;
mod shape;
mod slide;
mod surroundings;
mod wire;
mod world;

#[doc(no_inline)]
pub use glam::{DVec2, IVec2, Vec2};
pub use ids::{ObstacleId, WireId};
pub use limits::{MAX_BENDS, MAX_COORDINATE, MAX_CORNERS};
pub use outcome::{Bend, Error, Event, Hit, Slide};
pub use scale::Scale;
pub use shape::{Shape, ShapeKind};
pub use wire::{Wire, WirePoint};
pub use world::World;
