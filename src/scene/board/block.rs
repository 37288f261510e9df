//! The dimensions of a solid, in cells. The art in `assets/` and the wire round it share these.

use glam::{Vec2, vec2};

/// A solid is this much smaller than its cell, which leaves room for the wire's thickness.
pub(crate) const INSET: f32 = 0.05;
pub(crate) const RADIUS: f32 = 0.1;
/// The middle of a solid's top.
pub(crate) const FACE: Vec2 = vec2(0.5, 0.39);
