//! Each public signature and trait. A change that breaks this file breaks programs.

#![allow(clippy::type_complexity, reason = "the types are what is tested")]

use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::Serialize;
use tautline::Side;
use tautline::plane::{
    Bend, DVec2, Error, Event, IVec2, MAX_BENDS, MAX_COORDINATE, MAX_CORNERS, ObstacleId, Wire,
    WireId, WirePoint, World,
};

type Moved = Result<Vec<Event>, Error>;

const _: fn() -> World = World::new;
const _: fn(&mut World, Vec<IVec2>) -> Result<ObstacleId, Error> = World::add_obstacle;
const _: fn(&mut World, [(i32, i32); 3]) -> Result<ObstacleId, Error> = World::add_obstacle;
const _: fn(&mut World, ObstacleId, [i32; 2]) -> Moved = World::move_obstacle;
const _: fn(&mut World, ObstacleId) -> Moved = World::remove_obstacle;
const _: fn(&mut World, glam::IVec2, [i32; 2]) -> Result<WireId, Error> = World::add_wire;
const _: [fn(&mut World, WireId, IVec2) -> Moved; 2] = [World::move_end, World::move_start];
const _: fn(&mut World, WireId) -> Result<Wire, Error> = World::remove_wire;
const _: fn(&World, WireId) -> Option<&Wire> = World::wire;
const _: fn(&World, ObstacleId) -> Option<&[IVec2]> = World::obstacle;
const _: fn(&World, WireId, ObstacleId) -> (&Wire, &[IVec2]) = |world, a, b| (&world[a], &world[b]);
const _: fn(&World) -> Option<(WireId, &Wire)> = |world| world.wires().next();
const _: fn(&World) -> Option<(ObstacleId, &[IVec2])> = |world| world.obstacles().next();

const _: [fn(&Wire) -> IVec2; 3] = [Wire::start, Wire::end, Wire::pivot];
const _: fn(&Wire) -> f64 = Wire::length;
const _: fn(&Wire, f64) -> f64 = Wire::free_length;
const _: fn(&Wire) -> (usize, Option<WirePoint>) =
    |it| (it.points().len(), it.points().next_back());

const _: fn(WirePoint) -> (i32, i32, IVec2) = |point| (point.x, point.y, point.into());
const _: fn(WirePoint) -> Option<(Side, ObstacleId)> = |point| point.side.zip(point.obstacle);
const _: fn(Bend) -> (WireId, ObstacleId, IVec2, Side) =
    |it| (it.wire, it.obstacle, it.at, it.side);
const _: [fn(Bend) -> Event; 2] = [Event::Released, Event::Caught];

const _: fn(Error) = |error| match error {
    Error::Blocked { obstacle, at, edge, .. } => {
        is::<(ObstacleId, DVec2, [IVec2; 2])>((obstacle, at, edge))
    }
    Error::Inside { obstacle, .. } | Error::NoSuchObstacle(obstacle) => is::<ObstacleId>(obstacle),
    Error::OnWire { wire, .. } | Error::TooManyBends { wire, .. } => is::<WireId>(wire),
    Error::NoSuchWire(wire) => is::<WireId>(wire),
    Error::TouchesEnd { wire, at, .. } => is::<(WireId, IVec2)>((wire, at)),
    Error::Trapped { wire, against, at, .. } => {
        is::<(WireId, ObstacleId, DVec2)>((wire, against, at))
    }
    Error::CrossesItself { edge, .. } => is::<[IVec2; 2]>(edge),
    Error::OutOfRange { x, y, .. } => is::<[i64; 2]>([x, y]),
    _ => is([Error::NoArea, Error::TooManyCorners]),
};

const _: () = assert!(MAX_COORDINATE >= 1 << 28_i32);
const _: () = assert!(MAX_CORNERS >= 1_000_000_usize && MAX_BENDS >= 4_000_000_usize);

fn is<T>(_: T) {}

const fn is_plain<T: Clone + Debug + Send + Sync + 'static>() {}
const fn is_value<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
const fn is_id<T: Copy + Debug + Display + Ord + Hash + Send + Sync>() {}
const fn is_snapshot<T: Serialize + Eq>() {}
const fn is_error<T: Copy + PartialEq + std::error::Error + Send + Sync>() {}

const _: fn() -> World = World::default;
const _: fn(&Wire) -> String = Wire::to_string;
const _: () = {
    is_plain::<World>();
    is_plain::<Wire>();
    is_value::<(WirePoint, Bend, Event)>();
    is_id::<WireId>();
    is_id::<ObstacleId>();
    is_snapshot::<(Wire, WirePoint)>();
    is_error::<Error>();
};
