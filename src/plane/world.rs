//! The public operations on a world. Each validates its input, changes the wires, and then commits
//! or rolls back.

use std::collections::BTreeMap;
use std::convert::identity;
use std::fmt;
use std::ops::Index;

use glam::{I64Vec2, IVec2};

use super::chain::{Chain, End, Hold, Link};
use super::drag::drag;
use super::geometry::area::{ZERO, to_point, to_vector};
use super::geometry::fraction::Fraction;
use super::ids::{ObstacleId, WireId};
use super::legs::Legs;
use super::limits::{MAX_COORDINATE, MAX_CORNERS};
use super::moment::Moment;
use super::obstacles::{Obstacle, ObstacleSet};
use super::outcome::{Bend, Error, Event};
use super::outline::{corners_of, covers};
use super::pull;
use super::surroundings::Surroundings;
use super::wire::Wire;
use crate::grid::{Point, Segment};

/// Polygons, and any number of wires that wind round them and ignore each other.
///
/// A call that is refused changes nothing. One that moves a wire returns the bends that it
/// released, and then those that it caught.
#[derive(Clone, Default)]
pub struct World {
    obstacles: ObstacleSet,
    wires: BTreeMap<WireId, Wire>,
    legs: Legs,
    obstacles_made: u64,
    wires_made: u64,
}

impl World {
    /// An empty plane.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a simple polygon, convex or not, in either winding. It may touch or overlap others,
    /// and a wire never passes between two that touch. It may not touch a wire.
    pub fn add_obstacle(
        &mut self,
        points: impl IntoIterator<Item = impl Into<IVec2>>,
    ) -> Result<ObstacleId, Error> {
        let points: Vec<IVec2> = points.into_iter().take(MAX_CORNERS + 1).map(Into::into).collect();
        if points.len() > MAX_CORNERS {
            return Err(Error::TooManyCorners);
        }
        points.iter().try_for_each(|&point| in_range(point).map(drop))?;
        let id = ObstacleId(self.obstacles_made);
        let obstacle = Obstacle { corners: corners_of(&points, id)?, points };
        self.file_ends();
        let touched = self.legs.met_by(&obstacle.corners, ZERO).into_keys();
        let near = self.legs.wires_near(obstacle.bounds()).into_iter();
        let within = near.filter(|wire| covers(&obstacle.corners, self.wires[wire].at(End::First)));
        if let Some(wire) = touched.chain(within).min() {
            return Err(Error::OnWire { wire });
        }
        self.obstacles.insert(id, obstacle);
        self.obstacles_made += 1;
        Ok(id)
    }

    /// Slides an obstacle `by` this much in a straight line. It drags and releases wire, and passes
    /// through other obstacles. It may not touch an end, or trap a wire against another obstacle.
    pub fn move_obstacle(
        &mut self,
        id: ObstacleId,
        by: impl Into<IVec2>,
    ) -> Result<Vec<Event>, Error> {
        self.file_ends();
        let obstacle = self.obstacles.obstacles.get(&id).ok_or(Error::NoSuchObstacle(id))?;
        let shift = by.into();
        for point in &obstacle.points {
            in_range(point.as_i64vec2() + shift.as_i64vec2())?;
        }
        let by = to_point(shift);
        let met = self.legs.met_by(&obstacle.corners, by);
        for &wire in met.keys() {
            for at in [End::First, End::Last].map(|end| self.wires[&wire].at(end)) {
                let path = Segment::new(at, at - by);
                if obstacle.corners.iter().any(|corner| corner.hit_by(path).is_some()) {
                    return Err(Error::TouchesEnd { wire, at: to_vector(at) });
                }
            }
        }

        let (now, mover_bounds) = (Moment { by, time: Fraction::ZERO }, obstacle.bounds());
        let around = Surroundings { obstacles: &self.obstacles, mover: id, mover_bounds, now };
        change_all(&mut self.wires, &met, |chain, wire, legs| drag(chain, wire, around, legs))?;

        let mut obstacle = self.obstacles.remove(id)?;
        obstacle.shift(by);
        self.obstacles.insert(id, obstacle);
        for wire in met.keys() {
            carry(&mut held(&mut self.wires, *wire).chain, &self.obstacles, id, by);
        }
        let carried = |bend: Bend| {
            if bend.obstacle == id { Bend { at: bend.at + shift, ..bend } } else { bend }
        };
        Ok(self.commit_all(met.into_keys(), carried))
    }

    /// Takes an obstacle away. The wires slip off it and pull taut.
    pub fn remove_obstacle(&mut self, id: ObstacleId) -> Result<Vec<Event>, Error> {
        let obstacle = self.obstacles.remove(id)?;
        self.file_ends();
        let met = self.legs.met_by(&obstacle.corners, ZERO);
        let slipped = change_all(&mut self.wires, &met, |chain, _, legs| {
            let is_loose = |link: &Link| chain.node(*link).hold.is_some_and(|it| it.obstacle == id);
            let loose = legs.iter().copied().filter(is_loose).collect();
            pull::slip(chain, &self.obstacles, loose);
            Ok(())
        });
        slipped.inspect_err(|_| self.obstacles.insert(id, obstacle))?;
        Ok(self.commit_all(met.into_keys(), identity))
    }

    /// Adds a straight wire, which may have no length. It may not touch an obstacle.
    pub fn add_wire(
        &mut self,
        start: impl Into<IVec2>,
        end: impl Into<IVec2>,
    ) -> Result<WireId, Error> {
        let (start, end) = (in_range(start.into())?, in_range(end.into())?);
        if let Some(obstacle) = self.obstacles.cover(start) {
            return Err(Error::Inside { obstacle });
        }
        self.obstacles.check_clear(Segment::new(start, end))?;
        let (id, mut wire) = (WireId(self.wires_made), Wire::straight(start, end));
        wire.commit(id, &mut self.legs, identity);
        self.wires.insert(id, wire);
        self.wires_made += 1;
        Ok(id)
    }

    /// Moves a wire's last point `to` there in a straight line, which may not touch an obstacle.
    /// The events are in the order in which they happened.
    pub fn move_end(&mut self, id: WireId, to: impl Into<IVec2>) -> Result<Vec<Event>, Error> {
        self.move_either(id, End::Last, to.into())
    }

    /// The same as [`move_end`](Self::move_end), for a wire's first point.
    pub fn move_start(&mut self, id: WireId, to: impl Into<IVec2>) -> Result<Vec<Event>, Error> {
        self.move_either(id, End::First, to.into())
    }

    /// Takes a wire away, and gives it as it lay.
    pub fn remove_wire(&mut self, id: WireId) -> Result<Wire, Error> {
        let wire = self.wires.remove(&id).ok_or(Error::NoSuchWire(id))?;
        wire.unfile(id, &mut self.legs);
        Ok(wire)
    }

    /// The same as `world[id]`, for a wire that may have been removed.
    pub fn wire(&self, id: WireId) -> Option<&Wire> {
        self.wires.get(&id)
    }

    /// The same as `world[id]`, for an obstacle that may have been removed.
    pub fn obstacle(&self, id: ObstacleId) -> Option<&[IVec2]> {
        self.obstacles.obstacles.get(&id).map(|obstacle| &obstacle.points[..])
    }

    /// Every wire, oldest first.
    pub fn wires(&self) -> impl Iterator<Item = (WireId, &Wire)> {
        self.wires.iter().map(|(&id, wire)| (id, wire))
    }

    /// Every obstacle and its points, oldest first.
    pub fn obstacles(&self) -> impl Iterator<Item = (ObstacleId, &[IVec2])> {
        self.obstacles.obstacles.iter().map(|(&id, obstacle)| (id, &obstacle.points[..]))
    }

    fn move_either(&mut self, id: WireId, end: End, to: IVec2) -> Result<Vec<Event>, Error> {
        let wire = self.wires.get_mut(&id).ok_or(Error::NoSuchWire(id))?;
        let path = Segment::new(wire.at(end), in_range(to)?);
        self.obstacles.check_clear(path)?;
        pull::move_end(&mut wire.chain, &self.obstacles, end, path);
        check_bends(&wire.chain, id).inspect_err(|_| wire.chain.roll_back())?;
        Ok(wire.commit(id, &mut self.legs, identity))
    }

    /// Brings `legs` up to date, as is needed before any change to an obstacle.
    fn file_ends(&mut self) {
        for id in std::mem::take(&mut self.legs.unfiled) {
            held(&mut self.wires, id).file_ends(id, &mut self.legs);
        }
    }

    fn commit_all(
        &mut self,
        wires: impl Iterator<Item = WireId>,
        carried: impl Fn(Bend) -> Bend,
    ) -> Vec<Event> {
        wires
            .flat_map(|id| held(&mut self.wires, id).commit(id, &mut self.legs, &carried))
            .collect()
    }
}

fn in_range(point: impl Into<I64Vec2>) -> Result<Point, Error> {
    let point = point.into();
    if point.abs().max_element() > MAX_COORDINATE.into() {
        return Err(Error::OutOfRange { x: point.x, y: point.y });
    }
    Ok(to_point(point.as_ivec2()))
}

fn check_bends(chain: &Chain, wire: WireId) -> Result<(), Error> {
    if chain.is_over_limit() { Err(Error::TooManyBends { wire }) } else { Ok(()) }
}

fn held(wires: &mut BTreeMap<WireId, Wire>, id: WireId) -> &mut Wire {
    wires.get_mut(&id).expect("only the world's wires have legs on file")
}

/// Changes each wire that an obstacle meets, or none of them.
fn change_all(
    wires: &mut BTreeMap<WireId, Wire>,
    met: &BTreeMap<WireId, Vec<Link>>,
    change: impl Fn(&mut Chain, WireId, &[Link]) -> Result<(), Error>,
) -> Result<(), Error> {
    let outcome = met.iter().try_for_each(|(&id, legs)| {
        let chain = &mut held(wires, id).chain;
        change(chain, id, legs)?;
        check_bends(chain, id)
    });
    outcome.inspect_err(|_| met.keys().for_each(|&id| held(wires, id).chain.roll_back()))
}

/// Finishes a drag: moves the riding bends to their obstacle's new position, and records which
/// obstacle holds each.
fn carry(chain: &mut Chain, obstacles: &ObstacleSet, mover: ObstacleId, by: Point) {
    for link in chain.noted() {
        let node = chain.node(link);
        if let Some(hold) = node.hold {
            let at = if hold.obstacle == mover { node.at + by } else { node.at };
            chain.set(link, at, Some(Hold { obstacle: obstacles.holder(at), ..hold }));
        }
    }
}

/// Panics if the wire has been removed; [`World::wire`] does not.
impl Index<WireId> for World {
    type Output = Wire;

    #[track_caller]
    fn index(&self, id: WireId) -> &Wire {
        self.wire(id).expect("the wire is in this world")
    }
}

/// An obstacle's points as they were given, moved to where it is now. Panics if it has been
/// removed; [`World::obstacle`] does not.
impl Index<ObstacleId> for World {
    type Output = [IVec2];

    #[track_caller]
    fn index(&self, id: ObstacleId) -> &[IVec2] {
        self.obstacle(id).expect("the obstacle is in this world")
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.obstacles()).entries(self.wires()).finish()
    }
}
