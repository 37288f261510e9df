//! Simplifies a polyline by the Ramer-Douglas-Peucker algorithm.
//!
//! `RopeGame::outline` is built on this and users' snapshots contain it, so the choice of points
//! must never change.

use glam::DVec2;

/// A stretch of more links than this is split near its middle. Over many identical laps the
/// furthest point is often in the first, and splitting off one lap at a time takes quadratic time.
const LONG_STRETCH: usize = 1024;

/// Returns both ends of `points`, and enough points between them that no omitted one is further
/// than `tolerance` from the result.
pub(crate) fn simplify(points: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    if points.len() < 2 {
        return points.to_vec();
    }
    let (mut kept, mut from, mut ends) = (vec![points[0]], 0, vec![points.len() - 1]);
    while let Some(&to) = ends.last() {
        match split_index(&points[from..=to], tolerance) {
            Some(index) => ends.push(from + index),
            None => {
                kept.push(points[to]);
                from = to;
                ends.pop();
            }
        }
    }
    kept
}

/// Where to split `stretch`, or `None` if one segment is within `tolerance` of all of it.
fn split_index(stretch: &[DVec2], tolerance: f64) -> Option<usize> {
    let links = stretch.len() - 1;
    let error = |index: usize| distance_to_segment(stretch[index], stretch[0], stretch[links]);
    if (1..links).all(|index| error(index) <= tolerance) {
        return None;
    }
    let margin = if links > LONG_STRETCH { links / 4 } else { 1 };
    (margin..=links - margin).max_by(|&a, &b| error(a).total_cmp(&error(b)))
}

/// Measures to the segment and not to its whole line, since a rope may double back along itself.
fn distance_to_segment(point: DVec2, from: DVec2, to: DVec2) -> f64 {
    let (along, offset) = (to - from, point - from);
    let share = if from == to { 0.0 } else { offset.dot(along) / along.length_squared() };
    offset.distance(along * share.clamp(0.0, 1.0))
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn a_rope_that_doubles_back_keeps_its_turn() {
        let there_and_back = [0.0, 1.0, 2.0, 3.0, 2.0, 1.0, 0.0].map(|x| dvec2(x, 1.0));
        assert_eq!(simplify(&there_and_back, 0.1), [0.0, 3.0, 0.0].map(|x| dvec2(x, 1.0)));
        assert_eq!(simplify(&there_and_back[..6], 0.1), [0.0, 3.0, 1.0].map(|x| dvec2(x, 1.0)));
    }

    #[test]
    fn many_like_laps_keep_their_corners_and_no_more() {
        let height = |index: u32| f64::from((index % 8).abs_diff(4));
        let saw: Vec<_> = (0..=80_000).map(|index| dvec2(index.into(), height(index))).collect();
        assert!(simplify(&saw, 0.1).iter().eq(saw.iter().step_by(4)));
    }
}
