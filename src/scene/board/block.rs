//! The dimensions of a block, in cells. Walls, pieces and the wire round them all use these.

use glam::{Vec2, vec2};

/// A block is this much smaller than its cell, which leaves room for the wire's thickness.
pub(crate) const INSET: f32 = 0.06;
pub(crate) const RADIUS: f32 = 0.13;
/// The visible height of a block's front face.
pub(crate) const HEIGHT: f32 = 0.13;
/// The middle of a block's top.
pub(crate) const FACE: Vec2 = vec2(0.5, 0.5 - HEIGHT / 2.0);
