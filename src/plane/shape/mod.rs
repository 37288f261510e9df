//! The shapes that an obstacle can have, and their conversion to corners.

mod corner;
mod grow;
mod outline;

pub(super) use corner::{Corner, winding};
use glam::IVec2;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use self::corner::corners_of;
use self::grow::Disc;
use self::outline::{Ring, rings_of};
use super::geometry::area::to_point;
use super::ids::ObstacleId;
use super::limits::{MAX_COORDINATE, MAX_CORNERS};
use super::outcome::{Error, in_range};

/// Which part of the plane a [`Shape`]'s points make solid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShapeKind {
    /// The inside of the outline.
    Polygon,
    /// The outside of the outline.
    Room,
    /// The line itself.
    Wall,
}

/// The shape of an obstacle. [`World::add_shape`](super::World::add_shape) checks it.
///
/// An outline may run either way round, and may touch itself, but its edges may not cross.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub(super) kind: ShapeKind,
    /// Never empty. The holes come after the outline.
    pub(super) outlines: Vec<Vec<IVec2>>,
    pub(super) radius: f64,
}

impl Shape {
    /// A shape that is solid inside its outline.
    pub fn polygon(outline: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        Self::new(ShapeKind::Polygon, outline)
    }

    /// A shape that is solid everywhere outside its outline, so that wires live inside it.
    pub fn room(outline: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        Self::new(ShapeKind::Room, outline)
    }

    /// A thin wall along an open line, which may cross itself. It reaches one unit to each side of
    /// the line, unless it is grown by more. A single point makes a post.
    pub fn wall(line: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        Self::new(ShapeKind::Wall, line)
    }

    /// Adds an outline within which solid and open ground change places. That is a hole in a
    /// polygon, or a pillar in a room. A wall has no inside, and is not changed by it.
    #[must_use]
    pub fn with_hole(mut self, outline: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        // One point too many is enough for `add_shape` to refuse an endless iterator.
        self.outlines.push(outline.into_iter().take(MAX_CORNERS + 1).map(Into::into).collect());
        self
    }

    /// Makes everything within `radius` of the shape solid too, so that a wire's end can stand for
    /// the centre of a round body. The margin is at most 2% and two units wider than `radius`.
    #[must_use]
    pub fn grown(self, radius: impl Into<f64>) -> Self {
        Self { radius: self.radius + radius.into().ceil(), ..self }
    }

    /// Whether it is a polygon, a room or a wall.
    pub fn kind(&self) -> ShapeKind {
        self.kind
    }

    /// The outline and then each hole, as they were given and not as they are grown.
    pub fn outlines(&self) -> &[Vec<IVec2>] {
        &self.outlines
    }

    /// How much it has been grown by, rounded up to a whole number of units.
    pub fn radius(&self) -> f64 {
        self.radius
    }

    /// Checks the shape, and gives the corners of its solid.
    pub(super) fn corners(&self, obstacle: ObstacleId) -> Result<Vec<Corner>, Error> {
        if self.outlines.iter().map(Vec::len).sum::<usize>() > MAX_CORNERS {
            return Err(Error::TooManyCorners);
        }
        if !(0.0..=MAX_COORDINATE.into()).contains(&self.radius) {
            return Err(Error::BadLength { length: self.radius });
        }
        self.check_range(IVec2::ZERO)?;
        Ok(self.rings()?.iter().flat_map(|ring| corners_of(ring, obstacle)).collect())
    }

    /// Checks that the solid would be within the limit on coordinates after a move by `shift`.
    pub(super) fn check_range(&self, shift: IVec2) -> Result<(), Error> {
        self.outlines.iter().flatten().try_for_each(|point| {
            let moved = point.as_i64vec2() + shift.as_i64vec2();
            in_range(moved + moved.signum() * self.margin() as i64).map(drop)
        })
    }

    fn new(kind: ShapeKind, points: impl IntoIterator<Item = impl Into<IVec2>>) -> Self {
        Self { kind, outlines: Vec::new(), radius: 0.0 }.with_hole(points)
    }

    /// A wall needs some thickness, or a wire that lay along it would be on neither side.
    fn margin(&self) -> f64 {
        if self.kind == ShapeKind::Wall { self.radius.max(1.0) } else { self.radius }
    }

    fn rings(&self) -> Result<Vec<Ring>, Error> {
        let disc = Disc::new(self.margin());
        if self.kind == ShapeKind::Wall {
            let mut line = self.outlines[0].iter().copied().map(to_point).dedup().collect_vec();
            match line[..] {
                [] => return Err(Error::NoArea),
                [post] => line.push(post),
                _ => {}
            }
            let pieces = line.array_windows().map(|&[a, b]| disc.grow_segment(a, b));
            return pieces.flatten_ok().collect();
        }
        let rings = rings_of(&self.outlines, self.kind == ShapeKind::Room)?;
        if self.radius == 0.0 {
            return Ok(rings);
        }
        rings.into_iter().map(|ring| disc.grow_ring(ring)).flatten_ok().collect()
    }
}
