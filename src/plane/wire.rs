//! The public type of a wire among polygons.

use std::{fmt, iter};

use glam::IVec2;
use serde::{Serialize, Serializer};

use super::chain::{Chain, ChainNode, End, Link, LinkedLeg};
use super::geometry::area::to_vector;
use super::ids::{ObstacleId, WireId};
use super::legs::Legs;
use super::outcome::{Bend, Event, net_events};
use crate::grid::{Point, Segment, Side};
use crate::wire::{Length, write_points};

/// One entry of a wire's point list. It is serialised as on the grid, without the obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[non_exhaustive]
pub struct WirePoint {
    /// The x coordinate, which increases to the right.
    pub x: i32,
    /// The y coordinate, which increases downwards.
    pub y: i32,
    /// How the wire turns here; `None` at the two ends.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
    /// What holds the bend: the oldest, if several have a corner here. `None` at the two ends.
    #[serde(skip)]
    pub obstacle: Option<ObstacleId>,
}

impl From<WirePoint> for IVec2 {
    fn from(point: WirePoint) -> Self {
        Self::new(point.x, point.y)
    }
}

/// The shortest line from its start to its end that winds round the obstacles as their moves and
/// its own have left it.
///
/// It prints as one point a line, `x y` or `x y cw`, and is serialised as a list of its points.
#[derive(Clone)]
pub struct Wire {
    pub(super) chain: Chain,
    length: Length,
    /// The first and last legs as they were when last indexed.
    filed_ends: [Option<LinkedLeg>; 2],
}

impl Wire {
    /// The start, each corner where the wire really turns, and the end.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = WirePoint> + ExactSizeIterator + '_ {
        let next = [End::First.link(), End::Last.link()];
        Points { chain: &self.chain, next, left: self.chain.bend_count() + 2 }
    }

    /// The first point.
    pub fn start(&self) -> IVec2 {
        to_vector(self.at(End::First))
    }

    /// The last point.
    pub fn end(&self) -> IVec2 {
        to_vector(self.at(End::Last))
    }

    /// What the end swings about: the last bend, or the start when there is none.
    pub fn pivot(&self) -> IVec2 {
        to_vector(self.leg_to(End::Last).from)
    }

    /// The length. It depends on the point list alone.
    pub fn length(&self) -> f64 {
        in_units(self.length)
    }

    /// How far the end can be from [`pivot`](Self::pivot), if the whole wire is `size` long.
    /// It is negative when the wire up to the pivot is already longer than that.
    pub fn free_length(&self, size: f64) -> f64 {
        self.free_length_at(End::Last, size)
    }

    /// The obstacle that the start is hooked to.
    pub fn start_hook(&self) -> Option<ObstacleId> {
        self.chain.carrier(End::First.link())
    }

    /// The obstacle that the end is hooked to.
    pub fn end_hook(&self) -> Option<ObstacleId> {
        self.chain.carrier(End::Last.link())
    }

    pub(super) fn free_length_at(&self, end: End, size: f64) -> f64 {
        size - in_units(self.length - Length::of(self.leg_to(end)))
    }

    /// The leg from the point next to `end`, to `end`.
    pub(super) fn leg_to(&self, end: End) -> Segment {
        Segment::new(self.next_to(end).at, self.at(end))
    }

    /// How the wire turns at the bend next to `end`, on its way to that end.
    pub(super) fn side_before(&self, end: End) -> Option<Side> {
        Some(end.facing(self.next_to(end).hold?.side))
    }

    /// A wire with no bends, which the caller must still commit.
    pub(super) fn straight(start: Point, end: Point) -> Self {
        Self {
            chain: Chain::straight(start, end),
            length: Length::default(),
            filed_ends: [None; 2],
        }
    }

    pub(super) fn at(&self, end: End) -> Point {
        self.chain.node(end.link()).at
    }

    /// Commits the chain's changes, updates the index `legs`, and returns the bends released and
    /// caught. `carried` gives the position that a bend would have now if it had stayed on its
    /// corner.
    pub(super) fn commit(
        &mut self,
        id: WireId,
        legs: &mut Legs,
        carried: impl Fn(Bend) -> Bend,
    ) -> Vec<Event> {
        let bend = |node: &ChainNode| {
            let (hold, at) = (node.hold?, to_vector(node.at));
            Some(Bend { wire: id, obstacle: hold.obstacle, at, side: hold.side })
        };
        let mut events = Vec::new();
        self.chain.commit(|link, old, new| {
            if old.leg != new.leg {
                let length = |node: &ChainNode| node.leg.map(Length::of).unwrap_or_default();
                self.length = self.length + length(new) - length(old);
            }
            legs.replace(id, old.inner_leg(link), new.inner_leg(link));
            if bend(old).map(&carried) != bend(new) {
                events.extend(bend(old).map(Event::Released));
                events.extend(bend(new).map(Event::Caught));
            }
        });
        legs.unfiled.insert(id);
        net_events(events, carried)
    }

    pub(super) fn file_ends(&mut self, id: WireId, legs: &mut Legs) {
        let (first, last) = (End::First.link(), self.chain.before(End::Last.link()));
        let links = [Some(first), (last != first).then_some(last)];
        let ends = links.map(|link| self.chain.node(link?).leg.zip(link));
        for (old, new) in self.filed_ends.into_iter().zip(ends) {
            legs.replace(id, old, new);
        }
        self.filed_ends = ends;
    }

    /// Takes every leg out of `legs`.
    pub(super) fn unfile(&self, id: WireId, legs: &mut Legs) {
        let links = iter::successors(Some(End::First.link()), |&link| Some(self.chain.after(link)));
        let links = links.take(self.chain.bend_count() + 1);
        let inner = links.map(|link| self.chain.node(link).inner_leg(link));
        inner.chain(self.filed_ends).for_each(|leg| legs.replace(id, leg, None));
        legs.unfiled.remove(&id);
    }

    fn next_to(&self, end: End) -> &ChainNode {
        self.chain.node(self.chain.towards(end.other(), end.link()))
    }
}

/// Converts a `Length` to the plane's units, each of which is half a cell of the grid.
fn in_units(length: Length) -> f64 {
    2.0 * length.in_cells()
}

struct Points<'a> {
    chain: &'a Chain,
    /// The next point to yield from each [`End`].
    next: [Link; 2],
    left: usize,
}

impl Points<'_> {
    fn next_from(&mut self, end: End) -> Option<WirePoint> {
        self.left = self.left.checked_sub(1)?;
        let link = &mut self.next[end as usize];
        let &ChainNode { at, hold, .. } = self.chain.node(*link);
        *link = self.chain.towards(end.other(), *link);
        let (side, obstacle) = hold.map(|hold| (hold.side, hold.obstacle)).unzip();
        Some(WirePoint { x: at.x, y: at.y, side, obstacle })
    }
}

impl Iterator for Points<'_> {
    type Item = WirePoint;

    fn next(&mut self) -> Option<WirePoint> {
        self.next_from(End::First)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl DoubleEndedIterator for Points<'_> {
    fn next_back(&mut self) -> Option<WirePoint> {
        self.next_from(End::Last)
    }
}

impl ExactSizeIterator for Points<'_> {}

/// Wires are equal when they print the same, whatever holds their bends.
impl PartialEq for Wire {
    fn eq(&self, other: &Self) -> bool {
        let printed = |point: WirePoint| (point.x, point.y, point.side);
        self.points().map(printed).eq(other.points().map(printed))
    }
}

impl Eq for Wire {}

impl Serialize for Wire {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.points())
    }
}

impl fmt::Debug for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.points()).finish()
    }
}

impl fmt::Display for Wire {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_points(f, self.points().map(|point| (point.x, point.y, point.side)))
    }
}
