//! The rope's physics: Verlet integration and collisions. It depends only on which cells are solid.
//!
//! Replays depend on every constant and on the order of every sum here. Only `+ - * /`, square
//! roots and comparisons are used, which give the same bits on every platform.

mod chain;
mod collide;
mod polyline;
mod simplify;
mod sleep;
mod taut_path;
mod tension;

pub(crate) use chain::Rope;
pub(crate) use collide::{floor, overlaps, slide, slide_x, slide_y};
pub(crate) use simplify::simplify;
pub(crate) use taut_path::TautPath;

/// The length of a link that is pulled straight, in cells.
pub(crate) const LINK: f64 = 0.25;
/// How far the rope's centre line keeps from a solid, in cells.
pub(crate) const RADIUS: f64 = 0.0625;
