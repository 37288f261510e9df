//! Collisions of axis-aligned boxes and rope links with solid tiles.

use glam::DVec2;

use super::RADIUS;
use crate::grid::{Cell, Solids};

/// A tolerance in cells, so that a box resting on a face does not overlap it through rounding.
const SKIN: f64 = 1e-6;
/// A node is a tiny box, so the rope sees every solid as a square grown by its radius.
pub(super) const NODE: DVec2 = DVec2::splat(RADIUS);

/// Rounds down. `f64::floor` is a library call on plain x86-64, and this is the hottest code.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    // Adding this leaves no bits for a fraction, so the sum's low bits are the nearest whole number.
    const WHOLE: f64 = (3_u64 << 51) as f64;
    let sum = value + WHOLE;
    sum.to_bits() as i32 - i32::from(sum - WHOLE > value)
}

/// Clamps `step` to length `most`. That is seldom needed, so the square root is in a cold function.
#[inline]
pub(super) fn limited(step: DVec2, most: f64) -> DVec2 {
    #[cold]
    #[inline(never)]
    fn cut(step: DVec2, most: f64) -> DVec2 {
        step.clamp_length_max(most)
    }
    if step.length_squared() > most * most { cut(step, most) } else { step }
}

/// The first cell that passes `test` among those that a box overlaps.
pub(crate) fn overlaps(centre: DVec2, half: DVec2, test: impl Fn(Cell) -> bool) -> Option<Cell> {
    let (low, high) = (centre - half + SKIN, centre + half - SKIN);
    let row = |y| (floor(low.x)..=floor(high.x)).map(move |x| Cell::new(x, y));
    (floor(low.y)..=floor(high.y)).flat_map(row).find(|&cell| test(cell))
}

/// Moves a box towards `to`, horizontally and then vertically, stopping at solids. The box must be
/// under one cell wide.
#[inline]
pub(crate) fn slide(solids: &Solids, from: DVec2, half: DVec2, to: DVec2) -> DVec2 {
    let x = slide_x(solids, from, half, to.x);
    DVec2::new(x, slide_y(solids, DVec2::new(x, from.y), half, to.y))
}

/// Moves a box horizontally until it hits a solid. Returns exactly `to` if nothing is in the way.
#[inline]
pub(crate) fn slide_x(solids: &Solids, from: DVec2, half: DVec2, to: f64) -> f64 {
    sweep(from.x, to, half.x, |x| either_side(from.y, half.y, |y| solids.contains(Cell::new(x, y))))
}

/// Moves a box vertically until it hits a solid. Returns exactly `to` if nothing is in the way.
#[inline]
pub(crate) fn slide_y(solids: &Solids, from: DVec2, half: DVec2, to: f64) -> f64 {
    sweep(from.y, to, half.y, |y| either_side(from.x, half.x, |x| solids.contains(Cell::new(x, y))))
}

#[inline]
fn either_side(centre: f64, half: f64, is_solid: impl Fn(i32) -> bool) -> bool {
    let (low, high) = (floor(centre - half + SKIN), floor(centre + half - SKIN));
    is_solid(low) || high != low && is_solid(high)
}

/// Tries every grid line that the leading edge crosses, so no speed can tunnel.
#[inline]
fn sweep(from: f64, to: f64, half: f64, is_blocked: impl Fn(i32) -> bool) -> f64 {
    let (edge, onward) = if to > from { (half - SKIN, 1) } else { (SKIN - half, -1) };
    let (mut line, last) = (floor(from + edge), floor(to + edge));
    while line != last {
        line += onward;
        if is_blocked(line) {
            return if onward > 0 { f64::from(line) - half } else { f64::from(line + 1) + half };
        }
    }
    to
}

/// The rows that a node's top and bottom are in. A link whose nodes agree on them cuts no corner.
#[inline]
pub(super) fn rows_of(node: DVec2) -> (i32, i32) {
    (floor(node.y + (SKIN - RADIUS)), floor(node.y + (RADIUS - SKIN)))
}

/// The corner that the link between two free nodes is bent round, if a straight one would cut it.
///
/// ```text
///   a o--* corner
///   #####|
///   ##q##o b       q has a's x and b's y
/// ```
pub(super) fn caught_corner(solids: &Solids, a: DVec2, b: DVec2) -> Option<DVec2> {
    let cut = |from: DVec2, other: DVec2| {
        let y = slide_y(solids, from, NODE, other.y);
        if y == other.y {
            return None;
        }
        let corner = DVec2::new(slide_x(solids, other, NODE, from.x), y);
        let (link, inside) = (other - from, DVec2::new(from.x, other.y));
        (link.perp_dot(corner - from) * link.perp_dot(inside - from) < 0.0).then_some(corner)
    };
    let (upper, lower) = if a.y < b.y { (a, b) } else { (b, a) };
    cut(upper, lower).or_else(|| cut(lower, upper))
}
