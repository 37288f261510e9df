//! Exact coordinates.

use std::fmt;
use std::ops::{Add, Sub};

use glam::DVec2;
use serde::{Deserialize, Serialize, Serializer};

/// A square of the board, with y down and (0, 0) at the top left.
///
/// On a wrapping board x keeps counting past the edges. Cells sort in reading order, and serialise
/// as `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        [self.x, self.y].serialize(serializer)
    }
}

impl Ord for Cell {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.y, self.x).cmp(&(other.y, other.x))
    }
}

impl PartialOrd for Cell {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Cell {
    /// The cell that contains `point`, which is measured in cells.
    pub(crate) fn containing(point: DVec2) -> Self {
        Self::new(point.x.floor() as i32, point.y.floor() as i32)
    }

    pub(crate) const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub(crate) fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        self.shifted(dx, dy)
    }

    pub(crate) fn shifted(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    pub(crate) fn centre(self) -> Point {
        Point::new(2 * self.x + 1, 2 * self.y + 1)
    }

    /// The middle of the edge that it shares with `neighbour`.
    pub(crate) fn edge_with(self, neighbour: Self) -> Point {
        Point::new(self.x + neighbour.x + 1, self.y + neighbour.y + 1)
    }

    pub(crate) fn corners(self) -> [Point; 4] {
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dy)| self.shifted(dx, dy).corner())
    }

    /// The top left corner.
    pub(crate) fn corner(self) -> Point {
        Point::new(2 * self.x, 2 * self.y)
    }
}

/// One move of the robot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Towards smaller x: `L` in a move string.
    Left,
    /// Towards smaller y: `U`.
    Up,
    /// Towards larger x: `R`.
    Right,
    /// Towards larger y: `D`.
    Down,
}

impl Direction {
    /// The four, clockwise from left.
    pub const ALL: [Self; 4] = [Self::Left, Self::Up, Self::Right, Self::Down];

    pub(crate) fn offset(self) -> (i32, i32) {
        [(-1, 0), (0, -1), (1, 0), (0, 1)][self as usize]
    }

    pub(crate) fn vector(self) -> glam::Vec2 {
        glam::IVec2::from(self.offset()).as_vec2()
    }

    pub(crate) fn letter(self) -> char {
        ['L', 'U', 'R', 'D'][self as usize]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    pub(crate) fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }
}

/// Which way the wire turns on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// Clockwise: the solid is on the wire's right. Prints as `cw`.
    Cw,
    /// Anticlockwise: the solid is on the wire's left. Prints as `ccw`.
    Ccw,
}

impl Side {
    /// How one turns from heading `from` to heading `to`; `None` when they are in line.
    pub(crate) fn of_turn(from: Point, to: Point) -> Option<Self> {
        match cross(from, to) {
            0 => None,
            1.. => Some(Self::Cw),
            _ => Some(Self::Ccw),
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::Cw => Self::Ccw,
            Self::Ccw => Self::Cw,
        }
    }

    /// The sign that [`cross`] has for a turn to this side.
    pub(crate) fn sign(self) -> i64 {
        match self {
            Self::Cw => 1,
            Self::Ccw => -1,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Cw => "cw",
            Self::Ccw => "ccw",
        })
    }
}

/// A position or direction vector in half cells. Corners have even coordinates and centres odd
/// ones: cell (1, 0) has its top left corner at (2, 0) and its centre at (3, 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn is_corner(self) -> bool {
        (self.x | self.y) & 1 == 0
    }

    /// The cell that has this point as its centre, or on its top or left edge.
    pub fn cell(self) -> Cell {
        Cell::new(self.x >> 1, self.y >> 1)
    }

    /// The four cells that meet at this corner.
    pub fn cells_around(self) -> [Cell; 4] {
        [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(dx, dy)| self.cell().shifted(dx, dy))
    }

    pub fn in_cells(self) -> DVec2 {
        DVec2::new(f64::from(self.x), f64::from(self.y)) / 2.0
    }

    /// The distance in cells. Its square is exact, so the result is correctly rounded on every
    /// platform.
    pub fn distance(self, other: Self) -> f64 {
        (other - self).in_cells().length()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// The one orientation test: positive when `b` lies clockwise of `a` on screen.
///
/// It cannot overflow, because a robot stays within 2^20 cells of its start, and coordinates in
/// `plane` within 2^28 of zero.
pub(crate) fn cross(a: Point, b: Point) -> i64 {
    i64::from(a.x) * i64::from(b.y) - i64::from(a.y) * i64::from(b.x)
}
