//! The few nodes that give a rope its shape, by the method of Ramer, Douglas and Peucker.
//!
//! Other people's snapshots hold the result, so neither the method nor its constants may change.

use glam::DVec2;

/// No node that is left out is further than this from the outline, in cells.
const TOLERANCE: f64 = 0.1;
/// A stretch of more links than this is cut near its middle. Over many like laps the furthest node
/// is often in the first, and taking them off one at a time would cost their number squared.
const LONG_STRETCH: usize = 1024;

/// Both ends, and each node between that is needed. `nodes` has at least two.
pub(super) fn outline(nodes: &[DVec2]) -> Vec<DVec2> {
    let (mut kept, mut from, mut ends) = (vec![nodes[0]], 0, vec![nodes.len() - 1]);
    while let Some(&to) = ends.last() {
        match cut(&nodes[from..=to]) {
            Some(index) => ends.push(from + index),
            None => {
                kept.push(nodes[to]);
                from = to;
                ends.pop();
            }
        }
    }
    kept
}

/// Where to cut `stretch`, unless one straight line will do for it.
fn cut(stretch: &[DVec2]) -> Option<usize> {
    let links = stretch.len() - 1;
    let miss = |index: usize| distance_to_line(stretch[index], stretch[0], stretch[links]);
    if (1..links).all(|index| miss(index) <= TOLERANCE) {
        return None;
    }
    let margin = if links > LONG_STRETCH { links / 4 } else { 1 };
    (margin..=links - margin).max_by(|&a, &b| miss(a).total_cmp(&miss(b)))
}

/// To the nearest point between its ends, since a rope may double back along itself.
fn distance_to_line(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let (along, offset) = (to - from, point - from);
    let share = if from == to { 0.0 } else { offset.dot(along) / along.length_squared() };
    offset.distance(along * share.clamp(0.0, 1.0))
}

/// To two decimals, and never to a zero that prints with a minus sign.
pub(super) fn rounded(number: f64) -> f64 {
    (number * 100.0).round() / 100.0 + 0.0
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_rope_that_doubles_back_keeps_its_turn() {
        let there_and_back = [0.0, 1.0, 2.0, 3.0, 2.0, 1.0, 0.0].map(|x| dvec2(x, 1.0));
        assert_eq!(outline(&there_and_back), [0.0, 3.0, 0.0].map(|x| dvec2(x, 1.0)));
        assert_eq!(outline(&there_and_back[..6]), [0.0, 3.0, 1.0].map(|x| dvec2(x, 1.0)));
    }

    #[test]
    fn many_like_laps_keep_their_corners_and_no_more() {
        let height = |index: u32| f64::from((index % 8).abs_diff(4));
        let saw: Vec<_> = (0..=80_000).map(|index| dvec2(index.into(), height(index))).collect();
        assert!(outline(&saw).iter().eq(saw.iter().step_by(4)));
    }

    #[test]
    fn rounding_leaves_no_negative_zero() {
        assert_eq!([-0.004, -0.006].map(|x| rounded(x).to_string()), ["0", "-0.01"]);
    }
}
