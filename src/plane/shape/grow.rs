//! Grows a solid by a radius: its Minkowski sum with a polygon of 16 sides that holds the circle.
//!
//! That polygon's corners are on the lattice, so the sum's are too, and nothing is rounded. The sum
//! is left as pieces that overlap, since the points where their edges cross would not be on it.

use glam::IVec2;
use itertools::Itertools;

use super::outline::{Ring, rings_of};
use crate::grid::{Point, cross};
use crate::plane::geometry::area::to_vector;
use crate::plane::outcome::Error;

const SIDES: usize = 16;

/// The corners of the polygon that stands for a circle, clockwise.
pub(super) struct Disc([Point; SIDES]);

impl Disc {
    /// Four sides are level or upright, at exactly `radius` from the centre.
    pub fn new(radius: f64) -> Self {
        // A regular polygon's corners are at (1, tan 11.25°) and at the same turned by 22.5°.
        let [r, t, a, b] =
            [1.0, 0.198_913, 0.847_760, 0.566_455].map(|it| (it * radius).ceil() as i32);
        let quarter = [(r, t), (a, b), (b, a), (t, r)];
        Self(std::array::from_fn(|index| {
            let (x, y) = (0..index / 4).fold(quarter[index % 4], |(x, y), _| (-y, x));
            Point::new(x, y)
        }))
    }

    /// A convex ring grows into one ring. Any other stays, and gains a strip outside each edge.
    pub fn grow_ring(&self, ring: Ring) -> Result<Vec<Ring>, Error> {
        let turns = || ring.iter().copied().circular_array_windows();
        let is_outward = |[before, at, after]: [Point; 3]| cross(at - before, after - at) > 0;
        if turns().all(is_outward) {
            return rings_of(&[turns().flat_map(|turn| self.arc(turn)).collect()], false);
        }
        let strips = turns().map(|turn @ [_, at, after]| {
            let mut strip =
                self.arc(if is_outward(turn) { turn } else { [at + at - after, at, after] });
            strip.push(strip[strip.len() - 1] + to_vector(after - at));
            strip.extend([after, at].map(to_vector));
            rings_of(&[strip], false)
        });
        let mut rings: Vec<_> = strips.flatten_ok().try_collect()?;
        rings.push(ring);
        Ok(rings)
    }

    /// The ring round one straight piece of a wall, which may have no length.
    pub fn grow_segment(&self, a: Point, b: Point) -> Result<Vec<Ring>, Error> {
        if a == b {
            return rings_of(&[self.0.map(|corner| to_vector(a + corner)).into()], false);
        }
        rings_of(&[[self.arc([b, a, b]), self.arc([a, b, a])].concat()], false)
    }

    /// The disc's corners that go round the outside of a clockwise turn.
    fn arc(&self, [before, at, after]: [Point; 3]) -> Vec<IVec2> {
        let [first, last] = [at - before, after - at].map(|heading| {
            self.0.iter().position_min_by_key(|&corner| cross(heading, corner)).unwrap_or(0)
        });
        let indexes = first..=first + (last + SIDES - first) % SIDES;
        indexes.map(|index| to_vector(at + self.0[index % SIDES])).collect()
    }
}
