//! The obstacles, and what a point or a swinging leg meets first among them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{DVec2, IVec2};

use super::geometry::area::{Aabb, Area, Band, dot, to_vector};
use super::geometry::fraction::Fraction;
use super::geometry::quadtree::Quadtree;
use super::ids::ObstacleId;
use super::outcome::Error;
use super::outline::{Corner, covers};
use crate::grid::{Point, Segment, Side, cross};
use crate::wire::Sweep;

#[derive(Clone)]
pub(super) struct Obstacle {
    /// The polygon's points as the caller gave them.
    pub points: Vec<IVec2>,
    pub corners: Vec<Corner>,
}

impl Obstacle {
    pub fn bounds(&self) -> Aabb {
        Aabb::round(self.corners.iter().map(|corner| corner.at))
    }

    pub fn shift(&mut self, by: Point) {
        self.points.iter_mut().for_each(|point| *point += to_vector(by));
        self.corners.iter_mut().for_each(|corner| *corner = corner.shifted(by));
    }
}

#[derive(Clone, Default)]
pub(super) struct ObstacleSet {
    pub obstacles: BTreeMap<ObstacleId, Obstacle>,
    /// Every corner, indexed by the bounding box of the edge that leaves it.
    pub corners: Quadtree<Corner>,
    bodies: Quadtree<ObstacleId>,
}

impl ObstacleSet {
    pub fn insert(&mut self, id: ObstacleId, obstacle: Obstacle) {
        for &corner in &obstacle.corners {
            self.corners.insert(Aabb::of(corner.edge()), corner);
        }
        self.bodies.insert(obstacle.bounds(), id);
        self.obstacles.insert(id, obstacle);
    }

    pub fn remove(&mut self, id: ObstacleId) -> Result<Obstacle, Error> {
        let obstacle = self.obstacles.remove(&id).ok_or(Error::NoSuchObstacle(id))?;
        for corner in obstacle.corners.iter().rev() {
            self.corners.remove(Aabb::of(corner.edge()), corner);
        }
        self.bodies.remove(obstacle.bounds(), &id);
        Ok(obstacle)
    }

    /// The oldest obstacle that `point` is in or on.
    pub fn cover(&self, point: Point) -> Option<ObstacleId> {
        let mut near = Vec::new();
        self.bodies.each(Area::of_rect(Aabb::round([point])), |&id| near.push(id));
        near.into_iter().filter(|id| covers(&self.obstacles[id].corners, point)).min()
    }

    /// The oldest obstacle with a corner at a bend.
    pub fn holder(&self, bend: Point) -> ObstacleId {
        let mut oldest: Option<ObstacleId> = None;
        self.corners.each(Area::of_rect(Aabb::round([bend])), |corner| {
            if corner.at == bend && oldest.is_none_or(|oldest| corner.obstacle < oldest) {
                oldest = Some(corner.obstacle);
            }
        });
        oldest.expect("a bend is on a corner")
    }

    /// Returns an error if `path` touches an obstacle. The path must start outside all obstacles.
    pub fn check_clear(&self, path: Segment) -> Result<(), Error> {
        let (heading, mut first) = (path.heading(), None);
        self.corners.search(Area::of_segment(path), heading, |corner, area| {
            let Some(share) = corner.hit_by(path) else { return };
            let rank = (share, Reverse(exposure(corner, path)), corner.obstacle, corner.at.x);
            if first.is_none_or(|(best, _)| rank < best) {
                first = Some((rank, corner.edge()));
                let near_hit = path.from + Point::new(share.of(heading.x), share.of(heading.y));
                *area = Area::of_segment(Segment::new(path.from, near_hit)).padded();
            }
        });
        let Some(((share, _, obstacle, _), edge)) = first else { return Ok(()) };
        let (x, y) = (share.rounded(path.from.x, heading.x), share.rounded(path.from.y, heading.y));
        let edge = [edge.from, edge.to].map(to_vector);
        Err(Error::Blocked { obstacle, at: DVec2::new(x, y), edge })
    }

    /// The first corner that the leg swings into; of several in line, the farthest. A corner on
    /// the leg as it starts, or on its end's path, counts only if its solid is in between.
    pub fn first_catch(&self, sweep: &Sweep) -> Option<Point> {
        let &Sweep { pivot, turn, heading, step } = sweep;
        let until = |point: Point| Band::beside(pivot, point - pivot, turn.opposite());
        let bands = [
            until(step.to),
            Band::beside(pivot, heading, turn),
            Band::beside(step.from, step.heading(), turn),
        ];
        let area = Area { bounds: Aabb::round([pivot, step.from, step.to]), bands };
        let sign = turn.sign() as i32;
        let onward = Point::new(-sign * heading.y, sign * heading.x);
        let mut best: Option<Point> = None;
        self.corners.search(area, onward, |corner, area| {
            let (reach, rival) = (corner.at - pivot, best.unwrap_or(step.to) - pivot);
            let is_earlier = match Side::of_turn(reach, rival) {
                Some(side) => side == turn,
                None => best.is_some() && dot(reach, rival) > dot(rival, rival),
            };
            let is_within = |from: Point, along| match Side::of_turn(along, corner.at - from) {
                Some(side) => side == turn,
                None => corner.lies_to(turn, along),
            };
            if is_earlier
                && is_within(pivot, heading)
                && is_within(step.from, step.heading())
                && corner.is_outward()
            {
                best = Some(corner.at);
                area.bands[0] = until(corner.at);
            }
        });
        best
    }
}

/// Measures how nearly an edge points back along `path` from where the path hits it. Of several
/// edges at one point, the one that points back most faces open ground, so it is never the seam
/// between two adjacent obstacles.
fn exposure(corner: &Corner, path: Segment) -> Option<Fraction> {
    let heading = path.heading();
    let ends = [(corner.at, corner.after), (corner.after, corner.at)].into_iter();
    let rays = ends.filter(|&(tip, _)| cross(heading, tip - path.from) != 0);
    let cotangent = |ray| Fraction::new(-dot(ray, heading), cross(ray, heading).abs());
    rays.filter_map(|(tip, root)| cotangent(tip - root)).max()
}
