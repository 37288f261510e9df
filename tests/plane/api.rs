//! Each public signature and trait. A change that breaks this file breaks programs.

#![allow(clippy::type_complexity, reason = "the types are what is tested")]

use std::fmt::{Debug, Display};
use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tautline::Side;
use tautline::plane::{
    Bend, DVec2, Error, Event, IVec2, MAX_BENDS, MAX_COORDINATE, MAX_CORNERS, ObstacleId, Wire,
    WireId, WirePoint, World,
};
use tautline::plane::{Hit, Scale, Shape, ShapeKind, Slide, Vec2};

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

const _: [fn(&mut World, WireId, IVec2, Option<f64>) -> Result<Slide, Error>; 2] =
    [World::slide_end, World::slide_start];
const _: fn(Slide) -> (Vec<Event>, Vec<Hit>, Vec<IVec2>) = |it| (it.events, it.touching, it.path);
const _: fn(&World, IVec2, [i32; 2]) -> Result<Option<Hit>, Error> = World::cast_ray;
const _: fn(Hit) -> (ObstacleId, [DVec2; 2], [IVec2; 2], IVec2) =
    |it| (it.obstacle, [it.at, it.normal], it.edge, it.stop);
const _: fn(&mut World, WireId, ObstacleId) -> Result<(), Error> = World::hook_start;
const _: fn(&mut World, WireId, Option<ObstacleId>) -> Result<(), Error> = World::hook_end;
const _: [fn(&Wire) -> Option<ObstacleId>; 2] = [Wire::start_hook, Wire::end_hook];

const _: fn(&mut World, Shape) -> Result<ObstacleId, Error> = World::add_shape;
const _: fn(&World, ObstacleId) -> Option<&Shape> = World::shape;
const _: [fn(Vec<IVec2>) -> Shape; 3] = [Shape::polygon, Shape::room, Shape::wall];
const _: fn(Shape, [[i32; 2]; 3]) -> Shape = Shape::with_hole;
const _: fn(Shape) -> Shape = |shape| shape.grown(1_i32).grown(1.0_f64);
const _: fn(&Shape) -> (ShapeKind, &[Vec<IVec2>], f64) =
    |it| (it.kind(), it.outlines(), it.radius());
const _: [ShapeKind; 3] = [ShapeKind::Polygon, ShapeKind::Room, ShapeKind::Wall];

const _: Scale = Scale::new(256.0_f64);
const _: fn(Scale, [f32; 2]) -> IVec2 = Scale::to_world;
const _: fn(Scale, WirePoint) -> Vec2 = Scale::to_game;
const _: fn(Scale, f32) -> f64 = Scale::length_to_world;
const _: fn(Scale, f64) -> f32 = Scale::length_to_game;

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
    Error::BadLength { length, .. } => is::<f64>(length),
    _ => is([Error::NoArea, Error::TooManyCorners]),
};

const _: () = assert!(MAX_COORDINATE >= 1 << 28_i32);
const _: () = assert!(MAX_CORNERS >= 1_000_000_usize && MAX_BENDS >= 4_000_000_usize);

fn is<T>(_: T) {}

const fn is_plain<T: Clone + Debug + Send + Sync + 'static>() {}
const fn is_value<T: Copy + Debug + Eq + Hash + Send + Sync>() {}
const fn is_id<T: Copy + Debug + Display + Ord + Hash + Send + Sync>() {}
const fn is_snapshot<T: Serialize + Eq>() {}
const fn is_saved<T: Serialize + DeserializeOwned>() {}
const fn is_error<T: Copy + PartialEq + std::error::Error + Send + Sync>() {}

const _: fn() -> World = World::default;
const _: fn(&Wire) -> String = Wire::to_string;
const _: () = {
    is_plain::<World>();
    is_plain::<(Wire, Shape, Scale, Slide, Hit)>();
    is_saved::<(World, WireId, ObstacleId)>();
    is_value::<(WirePoint, Bend, Event)>();
    is_id::<WireId>();
    is_id::<ObstacleId>();
    is_snapshot::<(Wire, WirePoint)>();
    is_error::<Error>();
};
