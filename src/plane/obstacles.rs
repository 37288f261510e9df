//! The obstacles, and what a point or a swinging leg meets first among them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter;

use glam::{DVec2, IVec2};

use super::geometry::area::{Aabb, Area, Band, SKIN, dot, nearest_point, to_floats, to_vector};
use super::geometry::fraction::Fraction;
use super::geometry::quadtree::Quadtree;
use super::ids::ObstacleId;
use super::outcome::{Error, Hit};
use super::shape::{Corner, Shape, ShapeKind, winding};
use crate::grid::{Point, Segment, Side, cross};
use crate::wire::Sweep;

#[derive(Clone)]
pub(super) struct Obstacle {
    /// The shape as the caller gave it, moved to where it is now.
    pub shape: Shape,
    pub corners: Vec<Corner>,
}

impl Obstacle {
    pub fn bounds(&self) -> Aabb {
        match self.shape.kind {
            ShapeKind::Room => Aabb::EVERYWHERE,
            _ => Aabb::round(self.corners.iter().map(|corner| corner.at)),
        }
    }

    /// Whether `point` is in the solid or on its outline.
    pub fn covers(&self, point: Point) -> bool {
        let far_away = i64::from(self.shape.kind == ShapeKind::Room);
        winding(&self.corners, point).is_none_or(|winding| far_away + winding > 0)
    }

    pub fn shift(&mut self, by: Point) {
        self.shape.outlines.iter_mut().flatten().for_each(|point| *point += to_vector(by));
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
        near.into_iter().filter(|id| self.obstacles[id].covers(point)).min()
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

    /// Returns an error if `point` is in or on an obstacle.
    pub fn check_open(&self, point: Point) -> Result<(), Error> {
        self.cover(point).map_or(Ok(()), |obstacle| Err(Error::Inside { obstacle }))
    }

    /// Returns an error if `path`, which must start in the open, touches any obstacle but `ignored`.
    pub fn check_clear(&self, path: Segment, ignored: Option<ObstacleId>) -> Result<(), Error> {
        match self.first_hit(path, ignored) {
            Some((Hit { obstacle, at, edge, .. }, _)) => Err(Error::Blocked { obstacle, at, edge }),
            None => Ok(()),
        }
    }

    /// Where `path`, which must start in the open, first touches any obstacle but `ignored`. If it
    /// only grazes a corner there, the side that the solid is on is given too. The hit's `stop` is
    /// left at the path's start.
    pub fn first_hit(
        &self,
        path: Segment,
        ignored: Option<ObstacleId>,
    ) -> Option<(Hit, Option<Side>)> {
        let (heading, mut graze) = (path.heading(), None);
        let mut first: Option<(Fraction, _, _, _)> = None;
        self.corners.search(Area::of_segment(path), heading, |corner, area| {
            let hit = corner.hit_by(path).filter(|_| Some(corner.obstacle) != ignored);
            let Some(share) = hit else { return };
            let sides =
                [corner.at, corner.after].map(|tip| Side::of_turn(heading, tip - path.from));
            let side = sides[0].xor(sides[1]);
            // The edge's ends settle ties, so that the answer does not depend on the index's order.
            let ends = [corner.at, corner.after].map(|end| [end.x, end.y]);
            let rank = (share, Reverse(exposure(corner, path)), corner.obstacle, ends);
            match first {
                Some((best, ..)) if share > best => return,
                Some((best, ..)) if share == best => graze = graze.filter(|_| graze == side),
                _ => graze = side,
            }
            if first.is_none_or(|best| rank < best) {
                first = Some(rank);
                let near_hit = path.from + Point::new(share.of(heading.x), share.of(heading.y));
                *area = Area::of_segment(Segment::new(path.from, near_hit)).padded();
            }
        });
        let (share, _, obstacle, ends) = first?;
        let (x, y) = (share.rounded(path.from.x, heading.x), share.rounded(path.from.y, heading.y));
        let edge: [IVec2; 2] = ends.map(Into::into);
        let normal = (edge[0] - edge[1]).perp().as_dvec2().normalize();
        Some((
            Hit { obstacle, at: DVec2::new(x, y), edge, normal, stop: to_vector(path.from) },
            graze,
        ))
    }

    /// The first hit of a ray that starts in the open, with the nearest `stop` that can be found.
    pub fn cast(&self, ray: Segment) -> Option<Hit> {
        let (hit, _) = self.first_hit(ray, None)?;
        // Rounding tilts the line a little, and it may then touch something else. If so, back off.
        let (beside, back) = (hit.at + hit.normal * SKIN, to_floats(ray.from) - hit.at);
        let distances = iter::successors(Some(0.0), |distance| Some(2.0 * distance + 1.0));
        let stop = distances
            .take_while(|&distance| distance < back.length())
            .map(|distance| nearest_point(beside + back.normalize() * distance))
            .find(|&stop| self.first_hit(Segment::new(ray.from, stop), None).is_none());
        Some(Hit { stop: stop.map_or(hit.stop, to_vector), ..hit })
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
