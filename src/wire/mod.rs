//! The taut wire on the grid. It depends only on which cells are solid; lamps belong to `rules`.
//!
//! A wire runs from the *outlet* to the robot. It turns at *bends*, which are outward corners of
//! solids, and the straight parts between are *legs*. The last bend is the *pivot*: when the robot
//! moves, the last leg *swings* about it, and may *catch* new corners or *release* old bends.

mod drag;
mod edit;
mod length;
mod overrun;
mod ranked;
mod splicer;
mod strands;
mod swing;
mod walk;

use std::{fmt, iter};

use itertools::Either;
use serde::{Deserialize, Serialize, Serializer};

pub(crate) use drag::Push;
pub(crate) use edit::{LegIndex, Splice};
pub(crate) use length::Length;
pub(crate) use ranked::{Rank, Ranked};
pub(crate) use strands::Strands;
pub(crate) use swing::{BendStack, Sweep, releases, swing, swing_among};
pub(crate) use walk::{cells_along, follow};

use crate::grid::{Mover, Point, Segment, Side};

/// A corner at which the wire changes direction. A corner that it only grazes is not a bend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Bend {
    pub at: Point,
    pub side: Side,
}

impl Bend {
    /// The same bend, met from the wire's other end.
    pub fn reversed(self) -> Self {
        Self { side: self.side.opposite(), ..self }
    }
}

/// One entry of a wire's point list, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct WirePoint {
    /// Always a whole number or a half.
    pub x: f64,
    /// Always a whole number or a half.
    pub y: f64,
    /// How the wire turns here; `None` at the two ends, where it is not serialised.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub side: Option<Side>,
}

/// The shortest line from the outlet to the robot that winds round the solids as its walk did.
/// With twins it starts at the twin instead.
///
/// It serialises as the list of its points, and prints as one point a line:
///
/// ```
/// let mut game = tautline::Game::new(&"map = ['.....', 'C@.O.']".parse()?)?;
/// game.play("URRRD")?;
/// assert_eq!(game.wire().to_string(), "1 1.5\n3 1 cw\n4 1 cw\n4.5 1.5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Wire {
    /// The wire's first point: the charger's outlet, or the twin's centre.
    outlet: Point,
    bends: Ranked<Bend>,
    length_to_pivot: Length,
    end: Point,
}

impl Wire {
    /// The outlet or the twin, each corner where the wire really turns, and the robot.
    pub fn points(&self) -> impl DoubleEndedIterator<Item = WirePoint> + ExactSizeIterator + '_ {
        let point = |at: Point, side| WirePoint { x: at.in_cells().x, y: at.in_cells().y, side };
        let bends = self.bends().map(move |bend| point(bend.at, Some(bend.side)));
        let all = iter::once(point(self.outlet, None)).chain(bends).chain([point(self.end, None)]);
        Counted { left: self.bend_count() + 2, items: all }
    }

    /// The length in cells. It depends on the point list alone.
    pub fn length(&self) -> f64 {
        self.exact_length().in_cells()
    }

    pub(crate) fn exact_length(&self) -> Length {
        self.length_to_pivot + Length::of(self.last_leg())
    }

    pub(crate) fn straight(outlet: Point, end: Point) -> Self {
        Self { outlet, bends: Ranked::default(), length_to_pivot: Length::default(), end }
    }

    pub(crate) fn outlet(&self) -> Point {
        self.outlet
    }

    pub(crate) fn bends(&self) -> impl DoubleEndedIterator<Item = Bend> {
        self.bends.iter().map(|(_, bend)| bend)
    }

    pub(crate) fn bend_count(&self) -> usize {
        self.bends.len()
    }

    /// How many bends this and `other` have in common, from the outlet on.
    pub(crate) fn bends_shared_with(&self, other: &Self) -> usize {
        self.bends().zip(other.bends()).take_while(|(a, b)| a == b).count()
    }

    pub(crate) fn end(&self) -> Point {
        self.end
    }

    pub(crate) fn end_of(&self, mover: Mover) -> Point {
        match mover {
            Mover::Robot => self.end,
            Mover::Twin => self.outlet,
        }
    }

    /// The leg from the outlet. With no bends, this is also the last leg.
    pub(crate) fn first_leg(&self) -> Segment {
        Segment::new(self.outlet, self.bends.first().map_or(self.end, |(_, bend)| bend.at))
    }

    /// The rank of the leg that has `count` legs after it, or of the first leg if there are too
    /// few.
    pub(crate) fn rank_from_end(&self, count: usize) -> Rank {
        self.bends.iter().rev().take(count).last().map_or(Rank::ROBOT, |(rank, _)| rank)
    }

    pub(crate) fn last_leg(&self) -> Segment {
        Segment::new(self.pivot(), self.end)
    }

    pub(crate) fn legs(&self) -> impl Iterator<Item = (Rank, Segment)> {
        self.legs_after(Rank::OUTLET, self.outlet)
    }

    /// The points in order away from `mover`, starting one point before the bend ranked `rank`.
    pub(crate) fn points_away_from(&self, mover: Mover, rank: Rank) -> impl Iterator<Item = Point> {
        let earlier = |rank| self.bends.before(rank).map(|(_, bend)| bend.at).chain([self.outlet]);
        let later = |rank| self.bends.after(rank).map(|(_, bend)| bend.at).chain([self.end]);
        match mover {
            Mover::Robot => Either::Left(later(rank).take(1).chain(earlier(rank.plus(1)))),
            Mover::Twin => Either::Right(earlier(rank).take(1).chain(later(rank.minus(1)))),
        }
    }

    /// The legs after the point ranked `rank`, whose position must be `from`.
    fn legs_after(&self, rank: Rank, mut from: Point) -> impl Iterator<Item = (Rank, Segment)> {
        let ends = self.bends.after(rank).map(|(rank, bend)| (rank, bend.at));
        let ends = ends.chain([(Rank::ROBOT, self.end)]);
        ends.map(move |(rank, to)| (rank, Segment::new(std::mem::replace(&mut from, to), to)))
    }

    fn point_before(&self, rank: Rank) -> (Rank, Point) {
        let bend = self.bends.before(rank).next();
        bend.map_or((Rank::OUTLET, self.outlet), |(rank, bend)| (rank, bend.at))
    }

    fn pivot(&self) -> Point {
        self.bends.last().map_or(self.outlet, |(_, bend)| bend.at)
    }
}

/// Restores `ExactSizeIterator` to an iterator of known length, since `chain` loses it.
struct Counted<I> {
    left: usize,
    items: I,
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.items.next().inspect(|_| self.left -= 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<I: DoubleEndedIterator> DoubleEndedIterator for Counted<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.items.next_back().inspect(|_| self.left -= 1)
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}

/// Wires are equal when their point lists are.
impl PartialEq for Wire {
    fn eq(&self, other: &Self) -> bool {
        self.points().eq(other.points())
    }
}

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

/// Writes one point per line. Snapshots of both the grid's wire and the plane's depend on this
/// format.
pub(crate) fn write_points<T: fmt::Display>(
    f: &mut fmt::Formatter<'_>,
    points: impl Iterator<Item = (T, T, Option<Side>)>,
) -> fmt::Result {
    for (index, (x, y, side)) in points.enumerate() {
        let separator = if index == 0 { "" } else { "\n" };
        write!(f, "{separator}{x} {y}")?;
        if let Some(side) = side {
            write!(f, " {side}")?;
        }
    }
    Ok(())
}
