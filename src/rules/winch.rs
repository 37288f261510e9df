//! Which crate a tug hauls, and which way.
//!
//! The first bend on a crate, counting from the robot that tugs, chooses the crate. Two legs leave
//! the unbroken run of bends on it, and each pulls with the same strength. The crate goes along
//! the larger component of their sum.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Refusal;
use crate::grid::{Cell, Direction, Mover, Point, Segment, cross};
use crate::level::Board;
use crate::wire::{LegIndex, Push, Rank, Ranked};

/// How the wire pulls on the crate that a tug chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pull {
    /// The crate, on the lap where the wire bends round it.
    pub cell: Cell,
    /// The way that the crate is pulled, with each coordinate -1, 0 or 1. A balanced pull is
    /// diagonal, or zero if the legs pull exactly against each other.
    pub way: Point,
    /// The two legs that pull, each pointing away from the crate.
    pub legs: [Point; 2],
}

impl Pull {
    /// The pull of a wire whose `points` run away from the robot that tugs, or `None` if no bend is
    /// on a crate. The first point must not be such a bend.
    pub fn of(
        mut points: impl Iterator<Item = Point>,
        has_crate: impl Fn(Cell) -> bool,
    ) -> Option<Self> {
        let mut before = points.next()?;
        let (first, cell) = loop {
            let point = points.next().filter(|point| point.is_corner())?;
            match point.cells_around().into_iter().find(|&cell| has_crate(cell)) {
                Some(cell) => break (point, cell),
                None => before = point,
            }
        };
        let mut last = first;
        let after = loop {
            match points.next()? {
                point if cell.corners().contains(&point) => last = point,
                point => break point,
            }
        };
        let legs = [before - first, after - last];
        Some(Self { cell, way: way_of_sum(legs[0], legs[1]), legs })
    }

    /// The crate's move, or `None` if the pull is balanced.
    pub fn haul(self) -> Option<Push> {
        let is_it = |direction: &Direction| direction.offset() == (self.way.x, self.way.y);
        let direction = Direction::ALL.into_iter().find(is_it)?;
        Some(Push { from: self.cell, direction })
    }
}

/// The signs of the sum of the unit vectors along `a` and `b`, without its smaller component.
fn way_of_sum(a: Point, b: Point) -> Point {
    let [ax, ay, bx, by] = [a.x, a.y, b.x, b.y].map(i64::from);
    if cross(a, b) == 0 && ax * bx + ay * by < 0 {
        return Point::new(0, 0);
    }
    // Where the legs disagree along an axis, the one that lies closer to that axis wins. The
    // weighted sum is zero only if they cancel, or if both lie on the axis and so agree.
    let sign = |weighted: i64, plain: i64| if weighted == 0 { plain } else { weighted }.signum();
    let x = sign(ax * by.abs() + bx * ay.abs(), ax + bx) as i32;
    let y = sign(ay * bx.abs() + by * ax.abs(), ay + by) as i32;
    match (ax * bx).cmp(&(ay * by)) {
        Ordering::Greater => Point::new(x, 0),
        Ordering::Less => Point::new(0, y),
        Ordering::Equal => Point::new(x, y),
    }
}

/// What a tug would do now, so that the player can be shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NextTug {
    pub pull: Pull,
    /// Why the tug would be refused, if it would.
    pub refusal: Option<Refusal>,
}

/// Whether a bend at `corner` could only be on a crate. Exactly one solid meets at a bend, so this
/// does not depend on where the crates are.
pub(crate) fn is_clear_of_fixed_solids(board: &Board, corner: Point) -> bool {
    !corner.cells_around().into_iter().any(|cell| board.tile(cell).is_fixed_solid())
}

/// An index of the bends that are on crates, so that a tug need not search the wire for one.
#[derive(Clone, Debug)]
pub(super) struct CrateBends {
    board: Arc<Board>,
    ranks: Ranked<()>,
}

impl CrateBends {
    pub fn new(board: Arc<Board>) -> Self {
        Self { board, ranks: Ranked::default() }
    }

    pub fn nearest(&self, mover: Mover) -> Option<Rank> {
        let nearest = match mover {
            Mover::Robot => self.ranks.last(),
            Mover::Twin => self.ranks.first(),
        };
        nearest.map(|(rank, ())| rank)
    }
}

impl LegIndex for CrateBends {
    fn add(&mut self, rank: Rank, leg: Segment) {
        if is_clear_of_fixed_solids(&self.board, leg.to) {
            self.ranks.insert(rank, ());
        }
    }

    fn remove(&mut self, rank: Rank, leg: Segment) {
        if is_clear_of_fixed_solids(&self.board, leg.to) {
            self.ranks.remove(rank);
        }
    }
}
