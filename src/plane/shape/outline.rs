//! Checks a caller's outlines, and finds the rings that bound the solid between them.
//!
//! The solid is what the even-odd rule fills. Edges may touch but not cross. Where a solid touches
//! itself, each wedge of it gets a corner of its own, so the wire meets the same corners as it
//! would among separate obstacles that touch.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;
use itertools::{Itertools, chain};
use rustc_hash::FxHashMap;

use crate::grid::{Point, Segment, cross};
use crate::plane::geometry::area::{crosses, to_point, to_vector};
use crate::plane::outcome::Error;

/// A closed line that turns at each of its points, and has the solid on its right.
pub(super) type Ring = Vec<Point>;

/// The rings round what `outlines` enclose, or, for a room, round all that they do not.
pub(super) fn rings_of(outlines: &[Vec<IVec2>], is_room: bool) -> Result<Vec<Ring>, Error> {
    let mut edges = Vec::new();
    for outline in outlines {
        let pairs = outline.iter().copied().map(to_point).circular_tuple_windows();
        let sides = pairs.filter(|(a, b)| a != b).map(|(a, b)| Segment::new(a, b)).collect_vec();
        if sides.iter().all(|side| cross(side.heading(), sides[0].heading()) == 0) {
            return Err(Error::NoArea);
        }
        edges.extend(sides);
    }
    let rings = join(&boundary(&edges, is_room)?);
    if rings.is_empty() { Err(Error::NoArea) } else { Ok(rings) }
}

/// A lexicographic sort key: left to right, with ties broken by y, so that no edge counts as
/// vertical.
fn order(point: Point) -> (i32, i32) {
    (point.x, point.y)
}

/// Splits the edges wherever a vertex touches them, drops seams, and directs the rest so that the
/// solid is on their right.
///
/// This is Shamos and Hoey's sweep. A line moves from left to right, stops at each vertex, and
/// keeps the edges that it cuts in order. The first two edges to cross are neighbours in that order
/// before they do. The order also tells which side of a new edge is solid.
fn boundary(edges: &[Segment], is_room: bool) -> Result<Vec<Segment>, Error> {
    // For each vertex, the right ends of the edges that start there.
    let mut stops: BTreeMap<_, Vec<Point>> = BTreeMap::new();
    for &Segment { from, to } in edges {
        let (left, right) = if order(from) < order(to) { (from, to) } else { (to, from) };
        stops.entry(order(left)).or_default().push(right);
        stops.entry(order(right)).or_default();
    }
    let (mut cuts, mut boundary) = (BTreeSet::<Cut>::new(), Vec::new());
    for ((x, y), mut ends) in stops {
        let at = Point::new(x, y);
        // This sorts just before the edges that pass through `at`.
        let here =
            Cut { edge: Segment::new(at, at), copy: 0, is_solid_below: false, is_seam: false };
        let reaches = |cut: &Cut| cross(cut.edge.heading(), at - cut.edge.from) == 0;
        let reached = cuts.range(here..).copied().take_while(reaches).collect_vec();
        check_neighbours(reached.iter().filter(|cut| cut.edge.to != at))?;
        for cut in reached {
            cuts.remove(&cut);
            let (from, to) =
                if cut.is_solid_below { (cut.edge.from, at) } else { (at, cut.edge.from) };
            boundary.extend((!cut.is_seam).then_some(Segment::new(from, to)));
            ends.extend((cut.edge.to != at).then_some(cut.edge.to));
        }

        let (above, below) = (cuts.range(..here).next_back(), cuts.range(here..).next());
        let mut is_solid_below = above.map_or(is_room, |cut| cut.is_solid_below);
        let mut started = Vec::new();
        ends.sort_by(|&a, &b| 0.cmp(&cross(a - at, b - at)));
        for in_line in ends.chunk_by(|&a, &b| cross(a - at, b - at) == 0) {
            let is_seam = in_line.len() > 1;
            if in_line.len() > 2 || is_seam && !is_solid_below {
                return Err(Error::CrossesItself { edge: [at, in_line[0]].map(to_vector) });
            }
            is_solid_below ^= !is_seam;
            for (copy, &to) in (1..).zip(in_line) {
                started.push(Cut { edge: Segment::new(at, to), copy, is_solid_below, is_seam });
            }
        }
        check_neighbours(chain!(above, &started, below))?;
        cuts.extend(started);
    }
    Ok(boundary)
}

fn check_neighbours<'a>(cuts: impl Iterator<Item = &'a Cut>) -> Result<(), Error> {
    match cuts.map(|cut| cut.edge).tuple_windows().find(|&(a, b)| crosses(a, b)) {
        Some((edge, _)) => Err(Error::CrossesItself { edge: [edge.from, edge.to].map(to_vector) }),
        None => Ok(()),
    }
}

/// Joins directed edges into rings, leaving out the points at which a ring goes straight on.
fn join(edges: &[Segment]) -> Vec<Ring> {
    // Each edge as a ray from either end, and whether the edge leaves that end.
    let rays =
        edges.iter().flat_map(|&edge| [(edge, true), (Segment::new(edge.to, edge.from), false)]);
    let half = |ray: Segment| (order(ray.from), order(ray.to) < order(ray.from));
    let clockwise = |a: Segment, b: Segment| 0.cmp(&cross(a.heading(), b.heading()));
    let rays = rays.sorted_by(|a, b| half(a.0).cmp(&half(b.0)).then(clockwise(a.0, b.0)));
    let mut next = FxHashMap::default();
    for at_vertex in rays.as_slice().chunk_by(|a, b| a.0.from == b.0.from) {
        // A wedge of solid lies clockwise of each edge that leaves, as far as the next ray.
        for (&(ray, leaves), &(back, _)) in at_vertex.iter().circular_tuple_windows() {
            next.extend(leaves.then_some((Segment::new(back.to, back.from), ray)));
        }
    }
    let ring_from = |mut edge: Segment| {
        let mut ring = Ring::new();
        while let Some(after) = next.remove(&edge) {
            ring.extend((cross(edge.heading(), after.heading()) != 0).then_some(edge.to));
            edge = after;
        }
        ring
    };
    edges.iter().copied().map(ring_from).filter(|ring| !ring.is_empty()).collect()
}

/// An edge directed from left to right. Edges that cross the sweep line sort from top to bottom.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cut {
    edge: Segment,
    /// Tells apart the two edges of a seam.
    copy: u8,
    is_solid_below: bool,
    /// Whether another edge lies on this one, with solid on both sides.
    is_seam: bool,
}

impl Ord for Cut {
    fn cmp(&self, other: &Self) -> Ordering {
        if order(self.edge.from) > order(other.edge.from) {
            return other.cmp(self).reverse();
        }
        let against = |point| 0.cmp(&cross(self.edge.heading(), point - self.edge.from));
        against(other.edge.from).then(against(other.edge.to)).then(self.copy.cmp(&other.copy))
    }
}

impl PartialOrd for Cut {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
