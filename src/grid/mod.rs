//! Exact geometry on the board: cells, points in half cells, the orientation test, and wrapping.
//!
//! A wrapping board repeats to the left and right. Each copy is a *lap*, and lap 0 is the map
//! itself. Coordinates keep counting past the edges, and to *fold* a position is to move it to lap
//! 0.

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
pub(crate) use step::{Step, StepKind};
