//! Convex regions swept by moves. All include their boundaries, so touching counts.

use glam::{DVec2, IVec2};

use crate::grid::{Point, Segment, Side, cross};
use crate::plane::limits::MAX_COORDINATE;

pub(crate) const ZERO: Point = Point::new(0, 0);
/// Rounding to the lattice moves a point by at most 0.71, so a point that is this far from a line
/// stays on its side of it.
pub(crate) const SKIN: f64 = 0.75;

/// Converts to the grid's `Point`, whose orientation test the plane reuses. One unit here is one
/// half cell there.
pub(crate) fn to_point(vector: IVec2) -> Point {
    Point::new(vector.x, vector.y)
}

pub(crate) fn to_vector(point: Point) -> IVec2 {
    IVec2::new(point.x, point.y)
}

pub(crate) fn to_floats(point: Point) -> DVec2 {
    to_vector(point).as_dvec2()
}

/// The nearest point of the lattice that is within the limit on coordinates.
pub(crate) fn nearest_point(at: DVec2) -> Point {
    to_point(at.round().as_ivec2().map(|value| value.clamp(-MAX_COORDINATE, MAX_COORDINATE)))
}

/// Whether each segment has one end on each side of the other. Touching does not count here.
pub(crate) fn crosses(a: Segment, b: Segment) -> bool {
    let splits = |line: Segment, other: Segment| {
        let side = |point| cross(line.heading(), point - line.from).signum();
        side(other.from) * side(other.to) < 0
    };
    splits(a, b) && splits(b, a)
}

pub(crate) fn dot(a: Point, b: Point) -> i64 {
    i64::from(a.x) * i64::from(b.x) + i64::from(a.y) * i64::from(b.y)
}

/// An axis-aligned bounding box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Aabb {
    pub min: IVec2,
    pub max: IVec2,
}

impl Aabb {
    pub const EVERYWHERE: Self =
        Self { min: IVec2::splat(-MAX_COORDINATE), max: IVec2::splat(MAX_COORDINATE) };

    pub fn round(points: impl IntoIterator<Item = Point>) -> Self {
        let empty = Self { min: IVec2::MAX, max: IVec2::MIN };
        let points = points.into_iter().map(to_vector);
        points.fold(empty, |rect, at| Self { min: rect.min.min(at), max: rect.max.max(at) })
    }

    pub fn of(segment: Segment) -> Self {
        Self::round([segment.from, segment.to])
    }

    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x && other.min.x <= self.max.x)
            && (self.min.y <= other.max.y && other.min.y <= self.max.y)
    }

    pub fn shared_with(self, other: Self) -> Option<Self> {
        self.meets(other)
            .then(|| Self { min: self.min.max(other.min), max: self.max.min(other.max) })
    }
}

/// The points between two parallel lines: those whose cross product with `along` is in a range.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Band {
    along: Point,
    low: i64,
    high: i64,
}

impl Band {
    const EVERYWHERE: Self = Self { along: ZERO, low: 0, high: 0 };

    /// The half-plane on `side` of a line, including the line.
    pub fn beside(through: Point, along: Point, side: Side) -> Self {
        let line = cross(along, through);
        match side {
            Side::Cw => Self { along, low: line, high: i64::MAX },
            Side::Ccw => Self { along, low: i64::MIN, high: line },
        }
    }

    fn round(points: &[Point], along: Point) -> Self {
        let empty = Self { along, low: i64::MAX, high: i64::MIN };
        let lines = points.iter().map(|&point| cross(along, point));
        lines.fold(empty, |band, at| Self { along, low: band.low.min(at), high: band.high.max(at) })
    }

    fn meets(self, other: Self) -> bool {
        self.low <= other.high && other.low <= self.high
    }

    fn reaches(self, Aabb { min, max }: Aabb) -> bool {
        let (left, right) = if self.along.y > 0 { (min.x, max.x) } else { (max.x, min.x) };
        let (top, bottom) = if self.along.x > 0 { (min.y, max.y) } else { (max.y, min.y) };
        cross(self.along, Point::new(right, top)) <= self.high
            && cross(self.along, Point::new(left, bottom)) >= self.low
    }
}

/// The intersection of a box and three bands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area {
    pub bounds: Aabb,
    pub bands: [Band; 3],
}

impl Area {
    pub fn of_rect(bounds: Aabb) -> Self {
        Self { bounds, bands: [Band::EVERYWHERE; 3] }
    }

    pub fn of_segment(segment: Segment) -> Self {
        Self::round(&[segment.from, segment.to], [segment.heading(), ZERO, ZERO])
    }

    /// The smallest area that contains `points`, with sides that are axis-aligned or parallel to
    /// `directions`.
    pub fn round(points: &[Point], directions: [Point; 3]) -> Self {
        let bounds = Aabb::round(points.iter().copied());
        Self { bounds, bands: directions.map(|along| Band::round(points, along)) }
    }

    /// Grows the area by one unit on every side, to allow for rounding.
    pub fn padded(self) -> Self {
        let bands = self.bands.map(|Band { along, low, high }| {
            let margin = i64::from(along.x).abs() + i64::from(along.y).abs();
            Band { along, low: low - margin, high: high + margin }
        });
        Self { bounds: Aabb { min: self.bounds.min - 1, max: self.bounds.max + 1 }, bands }
    }

    /// A conservative test: always true if the area touches `rect`, and occasionally true if it
    /// does not.
    #[inline]
    pub fn may_touch(&self, rect: Aabb) -> bool {
        let shared = self.bounds.shared_with(rect);
        shared.is_some_and(|rect| self.bands.iter().all(|band| band.reaches(rect)))
    }
}

/// The parallelogram that an edge covers as it slides.
#[derive(Clone, Copy)]
pub(crate) struct Swath {
    corners: [Point; 4],
    pub area: Area,
}

impl Swath {
    pub fn new(edge: Segment, by: Point) -> Self {
        let corners = [edge.from, edge.to, edge.from + by, edge.to + by];
        Self { corners, area: Area::round(&corners, [edge.heading(), by, ZERO]) }
    }

    /// An exact test by the separating axis theorem.
    pub fn touches(&self, segment: Segment) -> bool {
        let (ends, along) = ([segment.from, segment.to], segment.heading());
        self.area.bounds.meets(Aabb::of(segment))
            && self.area.bands.iter().all(|band| band.meets(Band::round(&ends, band.along)))
            && Band::round(&self.corners, along).meets(Band::round(&ends, along))
    }
}
