//! Saves and loads a world.
//!
//! Only what a caller can see is saved: the shapes, the wires' points and hooks, and the ids. The
//! indexes are built again on loading. The algorithms trust every wire to be taut and clear of the
//! solids, so loading checks that.

use glam::IVec2;
use itertools::Itertools;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::chain::{End, Hold};
use super::geometry::area::{Area, crosses, dot, to_vector};
use super::ids::{ObstacleId, WireId};
use super::limits::MAX_BENDS;
use super::moment::MovingPoint;
use super::obstacles::{Obstacle, ObstacleSet};
use super::outcome::{Error, in_range};
use super::shape::{Shape, ShapeKind};
use super::surroundings::{Surroundings, closed_gap};
use super::wire::Wire;
use super::world::World;
use crate::grid::{Point, Segment, Side, cross};

const FORMAT: u32 = 1;
/// No world makes this many ids, and counting on from here cannot overflow.
const MAX_ID: u64 = 1 << 62;

#[derive(Serialize, Deserialize)]
#[serde(rename = "World", expecting = "a saved world", deny_unknown_fields)]
struct SavedWorld {
    #[serde(deserialize_with = "known_format")]
    format: u32,
    next_obstacle: ObstacleId,
    next_wire: WireId,
    obstacles: Vec<SavedObstacle>,
    wires: Vec<SavedWire>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a saved obstacle", deny_unknown_fields)]
struct SavedObstacle {
    id: ObstacleId,
    kind: ShapeKind,
    radius: u32,
    outlines: Vec<Vec<[i32; 2]>>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a saved wire", deny_unknown_fields)]
struct SavedWire {
    id: WireId,
    points: Vec<[i32; 2]>,
    start_hook: Option<ObstacleId>,
    end_hook: Option<ObstacleId>,
}

/// Why one saved obstacle or wire cannot be loaded.
#[derive(Debug, thiserror::Error)]
enum Damage {
    #[error(transparent)]
    Refused(#[from] Error),
    #[error("its id is repeated, out of order or not yet given out")]
    BadId,
    #[error("it has too few points")]
    TooFewPoints,
    #[error("it has a bend at {0} that no corner holds")]
    LooseBend(IVec2),
    #[error("it passes through {0}, or between that and another that touches it")]
    Through(ObstacleId),
}

/// Any serde format will do. Later releases will load what this one saves.
impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let obstacles = self.obstacles.obstacles.iter().map(|(&id, Obstacle { shape, .. })| {
            let outlines = shape.outlines.iter().map(|it| it.iter().map(IVec2::to_array).collect());
            let (kind, radius) = (shape.kind, shape.radius as u32);
            SavedObstacle { id, kind, radius, outlines: outlines.collect() }
        });
        let wires = self.wires().map(|(id, wire)| {
            let points = wire.points().map(|point| [point.x, point.y]).collect();
            SavedWire { id, points, start_hook: wire.start_hook(), end_hook: wire.end_hook() }
        });
        let saved = SavedWorld {
            format: FORMAT,
            next_obstacle: self.next_obstacle,
            next_wire: self.next_wire,
            obstacles: obstacles.collect(),
            wires: wires.collect(),
        };
        saved.serialize(serializer)
    }
}

/// A loaded world answers every call as the saved one would, and takes the same ids. Data that no
/// world could have saved is refused, with a message that names the obstacle or wire at fault.
impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let SavedWorld { next_obstacle, next_wire, obstacles, wires, .. } =
            SavedWorld::deserialize(deserializer)?;
        let damaged = |what| D::Error::custom(format!("the saved world is damaged: {what}"));
        if next_obstacle.0.max(next_wire.0) > MAX_ID {
            return Err(damaged("its next id is too large".to_owned()));
        }
        let mut world = Self::new();
        for saved @ SavedObstacle { id, .. } in obstacles {
            saved.load(&mut world, next_obstacle).map_err(|why| damaged(format!("{id}: {why}")))?;
        }
        for saved @ SavedWire { id, .. } in wires {
            saved.load(&mut world, next_wire).map_err(|why| damaged(format!("{id}: {why}")))?;
        }
        (world.next_obstacle, world.next_wire) = (next_obstacle, next_wire);
        Ok(world)
    }
}

fn known_format<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        FORMAT => Ok(FORMAT),
        other => Err(D::Error::custom(format!(
            "the saved world has format {other}, and this release reads {FORMAT}; update Tautline"
        ))),
    }
}

impl SavedObstacle {
    fn load(self, world: &mut World, next: ObstacleId) -> Result<(), Damage> {
        if !(world.next_obstacle..next).contains(&self.id) {
            return Err(Damage::BadId);
        }
        if self.outlines.is_empty() {
            return Err(Damage::TooFewPoints);
        }
        let outlines = self.outlines.into_iter().map(|it| it.into_iter().map_into().collect());
        let (kind, radius) = (self.kind, self.radius.into());
        world.next_obstacle = self.id;
        world.add_shape(Shape { kind, radius, outlines: outlines.collect() })?;
        Ok(())
    }
}

impl SavedWire {
    fn load(self, world: &mut World, next: WireId) -> Result<(), Damage> {
        if !(world.next_wire..next).contains(&self.id) {
            return Err(Damage::BadId);
        }
        if self.points.len() > MAX_BENDS + 2 {
            return Err(Error::TooManyBends { wire: self.id }.into());
        }
        let points: Vec<_> =
            self.points.into_iter().map(IVec2::from).map(in_range).try_collect()?;
        let [start, .., end] = points[..] else { return Err(Damage::TooFewPoints) };
        let obstacles = &world.obstacles;
        if let Some(obstacle) = obstacles.cover(start).or_else(|| obstacles.cover(end)) {
            return Err(Damage::Through(obstacle));
        }
        let (mut wire, mut last) = (Wire::straight(start, end), End::First.link());
        for &turn in points.array_windows() {
            let hold = hold_of(turn, obstacles).ok_or(Damage::LooseBend(to_vector(turn[1])))?;
            last = wire.chain.insert_after(last, turn[1], hold);
        }
        let mut legs = points.array_windows().map(|&[from, to]| Segment::new(from, to));
        if let Some(obstacle) = legs.find_map(|leg| obstacle_across(leg, obstacles)) {
            return Err(Damage::Through(obstacle));
        }
        world.next_wire = self.id;
        world.insert_wire(wire);
        world.hook_start(self.id, self.start_hook)?;
        Ok(world.hook_end(self.id, self.end_hook)?)
    }
}

/// A bend is held if the wire turns there, and all that touches it is corners inside the turn.
fn hold_of(turn @ [before, at, after]: [Point; 3], obstacles: &ObstacleSet) -> Option<Hold> {
    let side = Side::of_turn(at - before, after - at)?;
    // Fixed corners are found as the partners of a bend that rides.
    let turn = turn.map(|at| MovingPoint { at, rides: true });
    let (_, obstacle) = Surroundings::still(obstacles).partner(turn, side).ok()??;
    Some(Hold { obstacle, side })
}

/// An obstacle that `leg` enters between its ends, or that closes a gap which it runs through.
fn obstacle_across(leg: Segment, obstacles: &ObstacleSet) -> Option<ObstacleId> {
    let (heading, mut found) = (leg.heading(), None);
    obstacles.corners.each(Area::of_segment(leg), |corner| {
        let (back, ahead) = (leg.from - corner.at, leg.to - corner.at);
        let is_on_leg = cross(back, ahead) == 0 && dot(back, ahead) < 0;
        let is_to_one_side =
            corner.lies_to(Side::Cw, heading) || corner.lies_to(Side::Ccw, heading);
        if crosses(leg, corner.edge()) || is_on_leg && !(corner.is_outward() && is_to_one_side) {
            found = Some(corner.obstacle);
        }
    });
    let ends = [leg.from, leg.to].map(|at| MovingPoint { at, rides: false });
    found.or_else(|| Some(closed_gap(&Surroundings::still(obstacles).contacts(ends))?[0].obstacle))
}
