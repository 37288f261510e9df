//! Cells, half-cell points, the one orientation test and the wrapping world.

mod extent;
mod point;
mod route;
mod rows;
mod segment;
mod solids;
mod step;

pub(crate) use extent::Extent;
pub use point::{Cell, Direction, Side};
pub(crate) use point::{Point, cross};
pub(crate) use route::shortest_walk;
pub(crate) use rows::{RowBits, Scan};
pub(crate) use segment::{Patch, Segment};
pub(crate) use solids::Solids;
pub use step::Mover;
pub(crate) use step::Step;
