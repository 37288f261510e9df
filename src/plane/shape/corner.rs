//! A corner of a solid, which is all that the wire's algorithms know of a shape.

use itertools::Itertools;

use crate::grid::{Point, Segment, Side, cross};
use crate::plane::geometry::area::dot;
use crate::plane::geometry::fraction::Fraction;
use crate::plane::ids::ObstacleId;

/// A vertex at which the outline turns, and the edge that leaves it. Outlines run clockwise on
/// screen, so the solid is on an edge's right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::plane) struct Corner {
    pub before: Point,
    pub at: Point,
    pub after: Point,
    pub obstacle: ObstacleId,
}

impl Corner {
    pub fn edge(&self) -> Segment {
        Segment::new(self.at, self.after)
    }

    /// Whether the corner is convex. Only a convex corner can hold a bend.
    pub fn is_outward(&self) -> bool {
        cross(self.at - self.before, self.after - self.at) > 0
    }

    /// Whether an outward corner's solid is all on `side` of a line through it.
    pub fn lies_to(&self, side: Side, heading: Point) -> bool {
        [self.before, self.after].iter().all(|&to| side.sign() * cross(heading, to - self.at) >= 0)
    }

    /// The fraction of `path` at which it reaches this edge from outside. A path's first contact
    /// with an outline is always from outside, even if it only grazes a corner.
    pub fn hit_by(&self, path: Segment) -> Option<Fraction> {
        let (edge, heading, gap) = (self.edge().heading(), path.heading(), self.at - path.from);
        let closing = cross(edge, heading);
        let (share, place) = (cross(edge, gap), cross(heading, gap));
        let is_hit = (0..=closing).contains(&share) && (0..=closing).contains(&place);
        Fraction::new(share, closing).filter(|_| is_hit)
    }

    pub fn shifted(self, by: Point) -> Self {
        Self { before: self.before + by, at: self.at + by, after: self.after + by, ..self }
    }
}

/// The corners of a closed ring of points.
pub(super) fn corners_of(ring: &[Point], obstacle: ObstacleId) -> impl Iterator<Item = Corner> {
    let triples = ring.iter().copied().circular_tuple_windows();
    triples.map(move |(before, at, after)| Corner { before, at, after, obstacle })
}

/// How many times the outlines go clockwise round `point`, or `None` if it is on one of them.
pub(in crate::plane) fn winding(corners: &[Corner], point: Point) -> Option<i64> {
    let mut winding = 0;
    for &Corner { at, after, .. } in corners {
        let side = cross(after - at, point - at);
        if side == 0 && dot(at - point, after - point) <= 0 {
            return None;
        }
        if (at.y > point.y) != (after.y > point.y) && (side > 0) == (after.y > at.y) {
            winding += side.signum();
        }
    }
    Some(winding)
}
