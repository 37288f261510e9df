//! A rope's outline: the few nodes that give it its shape, rounded for printing.
//!
//! Users' snapshots contain the result, so the tolerance and the rounding must never change.

use glam::DVec2;

use crate::rope::simplify;

/// The furthest that an omitted node may be from the outline, in cells.
const TOLERANCE: f64 = 0.1;

pub(super) fn outline(nodes: &[DVec2]) -> Vec<DVec2> {
    simplify(nodes, TOLERANCE)
}

/// Rounds to two decimals. Adding zero turns -0.0, which prints with a minus sign, into 0.0.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_leaves_no_negative_zero() {
        assert_eq!([-0.004, -0.006].map(|x| rounded(x).to_string()), ["0", "-0.01"]);
    }
}
