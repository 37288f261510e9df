//! What a straight leg meets on the grid. Every test is exact, and touching counts.

use std::ops::RangeInclusive;

use super::{Cell, Direction, Extent, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
}

/// A closed, axis-aligned region attached to a cell, which a segment can be tested against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Patch {
    /// The line from the cell's centre to that of the cell on its right.
    StepRight,
    /// The line from the cell's centre to that of the cell below.
    StepDown,
    /// The cell's square.
    Square,
}

impl Patch {
    /// The patch that a step of the robot runs along.
    pub fn of_step(from: Cell, direction: Direction) -> (Self, Cell) {
        match direction {
            Direction::Right => (Self::StepRight, from),
            Direction::Down => (Self::StepDown, from),
            Direction::Left => (Self::StepRight, from.step(direction)),
            Direction::Up => (Self::StepDown, from.step(direction)),
        }
    }

    /// The patch's top left and bottom right, relative to the cell's top left.
    fn bounds(self) -> (Point, Point) {
        match self {
            Self::StepRight => (Point::new(1, 1), Point::new(3, 1)),
            Self::StepDown => (Point::new(1, 1), Point::new(1, 3)),
            Self::Square => (Point::new(0, 0), Point::new(2, 2)),
        }
    }
}

impl Segment {
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    pub fn heading(self) -> Point {
        self.to - self.from
    }

    pub fn length(self) -> f64 {
        self.from.distance(self.to)
    }

    /// The corners on the segment in order, without `from` and with `to`.
    pub fn corners(self) -> impl DoubleEndedIterator<Item = Point> {
        let heading = self.heading();
        let count = gcd(heading.x.abs(), heading.y.abs());
        let (dx, dy) = (heading.x / count.max(1), heading.y / count.max(1));
        // A leg along a row of centres can be many laps long, and has no corner.
        let count = if dy == 0 && self.from.y & 1 == 1 { 0 } else { count };
        (1..=count)
            .map(move |i| self.from + Point::new(i * dx, i * dy))
            .filter(|point| point.is_corner())
    }

    /// The columns, not folded to lap 0, of the cells in `row` whose `patch` the segment touches.
    pub fn columns_touching(self, patch: Patch, row: i32) -> Option<RangeInclusive<i32>> {
        let (near, far) = patch.bounds();
        let (low, high) = self.span(2 * row + near.y, 2 * row + far.y)?;
        Some((low - far.x + 1) >> 1..=(high - near.x) >> 1)
    }

    /// Whether the segment touches the `patch` of `cell` on any lap.
    pub fn touches(self, patch: Patch, cell: Cell, extent: Extent) -> bool {
        !self.laps_touching(patch, cell, extent).is_empty()
    }

    /// Whether a copy of the segment from another lap touches the `patch` of `cell`.
    pub fn copy_touches(self, patch: Patch, cell: Cell, extent: Extent) -> bool {
        extent.wrap && self.laps_touching(patch, cell, extent).any(|lap| lap != 0)
    }

    /// Visits the index of each cell whose `patch` the segment touches: one lap a row at most.
    pub fn for_each_touched(self, patch: Patch, extent: Extent, mut visit: impl FnMut(usize)) {
        let top = self.from.y.min(self.to.y) / 2 - 2;
        for row in top.max(0)..=self.from.y.max(self.to.y) / 2 {
            let Some(columns) = self.columns_touching(patch, row) else { continue };
            let columns = columns.take(extent.width as usize + 2);
            columns.filter_map(|x| extent.index(Cell::new(x, row))).for_each(&mut visit);
        }
    }

    fn laps_touching(self, patch: Patch, cell: Cell, extent: Extent) -> std::ops::Range<i32> {
        let Some(columns) = self.columns_touching(patch, cell.y) else { return 0..0 };
        if !extent.wrap {
            return 0..i32::from(columns.contains(&cell.x));
        }
        let first = -(cell.x - columns.start()).div_euclid(extent.width);
        first..(columns.end() - cell.x).div_euclid(extent.width) + 1
    }

    /// The x range of the part of the segment between heights `top` and `bottom`, rounded inwards.
    fn span(self, top: i32, bottom: i32) -> Option<(i32, i32)> {
        let (upper, lower) =
            if self.from.y <= self.to.y { (self.from, self.to) } else { (self.to, self.from) };
        let (top, bottom) = (top.max(upper.y), bottom.min(lower.y));
        if top > bottom {
            return None;
        }
        let Point { x: run, y: fall } = lower - upper;
        if fall == 0 {
            return Some((upper.x.min(lower.x), upper.x.max(lower.x)));
        }
        let [a, b] = [top, bottom].map(|y| i64::from(run) * i64::from(y - upper.y));
        let fall = i64::from(fall);
        let (low, high) = (-(-a.min(b)).div_euclid(fall), a.max(b).div_euclid(fall));
        Some((upper.x + low as i32, upper.x + high as i32))
    }
}

fn gcd(a: i32, b: i32) -> i32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
