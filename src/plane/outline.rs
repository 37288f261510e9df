//! Validates a caller's points as a simple polygon, and converts them to corners.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use glam::IVec2;
use itertools::Itertools;

use super::geometry::area::{Swath, ZERO, dot, to_point, to_vector};
use super::geometry::fraction::Fraction;
use super::ids::ObstacleId;
use super::outcome::Error;
use crate::grid::{Point, Segment, Side, cross};

/// A vertex at which the outline turns, and the edge that leaves it. Outlines run clockwise on
/// screen, so the solid is on an edge's right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Corner {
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
        self.turn() > 0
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

    fn turn(&self) -> i64 {
        cross(self.at - self.before, self.after - self.at)
    }

    fn crossing(&self) -> Error {
        Error::CrossesItself { edge: [self.at, self.after].map(to_vector) }
    }
}

/// Drops repeated points and those where the outline goes straight on, and checks the rest.
pub(super) fn corners_of(points: &[IVec2], obstacle: ObstacleId) -> Result<Vec<Corner>, Error> {
    let link = |points: Vec<Point>| {
        let triples = points.into_iter().circular_tuple_windows();
        triples.map(|(before, at, after)| Corner { before, at, after, obstacle }).collect_vec()
    };
    let pairs = points.iter().map(|&point| to_point(point)).circular_tuple_windows();
    let all = link(pairs.filter_map(|(at, after)| (at != after).then_some(at)).collect());
    let turns = all.iter().filter(|corner| corner.turn() != 0);
    let mut turns = turns.map(|corner| corner.at).collect_vec();
    // The lexicographically first corner is always convex, so it gives the winding.
    let first = all.iter().min_by_key(|corner| order(corner.at)).filter(|_| !turns.is_empty());
    if first.ok_or(Error::NoArea)?.turn() < 0 {
        turns.reverse();
    }
    let folds_back = |it: &&Corner| it.turn() == 0 && dot(it.before - it.at, it.after - it.at) > 0;
    if let Some(corner) = all.iter().find(folds_back) {
        return Err(corner.crossing());
    }
    let corners = link(turns);
    check_simple(&corners)?;
    Ok(corners)
}

/// Whether `point` is in the polygon or on its outline.
pub(super) fn covers(corners: &[Corner], point: Point) -> bool {
    let mut is_inside = false;
    for &Corner { at, after, .. } in corners {
        let side = cross(after - at, point - at);
        if side == 0 && dot(at - point, after - point) <= 0 {
            return true;
        }
        is_inside ^= (at.y > point.y) != (after.y > point.y) && (side > 0) == (after.y > at.y);
    }
    is_inside
}

/// A lexicographic sort key: left to right, with ties broken by y, so that no edge counts as
/// vertical.
fn order(point: Point) -> (i32, i32) {
    (point.x, point.y)
}

/// Shamos and Hoey's sweep. A line moves from left to right and keeps the edges that it cuts in
/// order. The first two edges to meet are neighbours in that order before they do.
fn check_simple(corners: &[Corner]) -> Result<(), Error> {
    let count = corners.len();
    let stops = (0..count).sorted_unstable_by_key(|&index| order(corners[index].at)).collect_vec();
    if let Some(pair) = stops.windows(2).find(|pair| corners[pair[0]].at == corners[pair[1]].at) {
        return Err(corners[pair[0]].crossing());
    }
    let check = |a: Option<&Cut>, b: Option<&Cut>| match a.zip(b) {
        Some((a, b))
            if ![1, count - 1].contains(&a.index.abs_diff(b.index))
                && Swath::new(a.edge, ZERO).touches(b.edge) =>
        {
            Err(corners[a.index].crossing())
        }
        _ => Ok(()),
    };
    let mut cuts = BTreeSet::new();
    for stop in stops {
        let mut edges = [stop, (stop + count - 1) % count].map(|index| Cut::new(corners, index));
        let starts_here = |cut: &Cut| cut.edge.from == corners[stop].at;
        edges.sort_by_key(starts_here);
        for cut in edges {
            let above = cuts.range(..cut).next_back();
            let below = cuts.range((Excluded(cut), Unbounded)).next();
            if starts_here(&cut) {
                check(above, Some(&cut))?;
                check(below, Some(&cut))?;
                cuts.insert(cut);
            } else {
                check(above, below)?;
                cuts.remove(&cut);
            }
        }
    }
    Ok(())
}

/// An edge directed from left to right. Edges that cross the sweep line sort from top to bottom.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cut {
    edge: Segment,
    index: usize,
}

impl Cut {
    fn new(corners: &[Corner], index: usize) -> Self {
        let Corner { at, after, .. } = corners[index];
        let (left, right) = if order(at) < order(after) { (at, after) } else { (after, at) };
        Self { edge: Segment::new(left, right), index }
    }
}

impl Ord for Cut {
    fn cmp(&self, other: &Self) -> Ordering {
        if order(self.edge.from) > order(other.edge.from) {
            return other.cmp(self).reverse();
        }
        let against = |point| 0.cmp(&cross(self.edge.heading(), point - self.edge.from));
        against(other.edge.from).then(against(other.edge.to)).then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for Cut {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
