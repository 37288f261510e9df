//! Input at each limit is taken, and input past it is refused.

use std::f64::consts::TAU;
use std::iter;

use tautline::plane::{DVec2, Error, MAX_BENDS, MAX_COORDINATE as MAX, MAX_CORNERS, World};
use tautline::plane::{Scale, Shape};

use crate::{rect, state};

#[test]
fn the_slightest_turn_at_the_limit_is_a_bend() {
    // The tip is 1 / 2^29 above the line between the ends.
    let (start, tip, end) = ([-MAX, -MAX], [MAX - 1, MAX - 2], [MAX, MAX - 1]);
    let mut world = World::new();
    let spike = world.add_obstacle([tip, [0, MAX], [-9, MAX]]).unwrap();
    let wire = world.add_wire(start, [MAX, 0]).unwrap();
    world.move_end(wire, end).unwrap();
    let bent = format!("{0} {0}\n{1} {2} cw\n{MAX} {1}", -MAX, MAX - 1, MAX - 2);
    assert_eq!(world[wire].to_string(), bent);
    assert_eq!(world.move_obstacle(spike, [-1, -1]).unwrap(), []);
    assert_eq!(world.move_obstacle(spike, [-1, 0]).unwrap().len(), 1);
    assert_eq!(world[wire].points().len(), 2);
}

#[test]
fn a_coordinate_past_the_limit_is_refused_by_every_call() {
    let mut world = World::new();
    let block = world.add_obstacle(rect(-1, -1, 1, 1)).unwrap();
    let wire = world.add_wire([-MAX, MAX], [MAX, MAX]).unwrap();
    let before = state(&world);
    for far in [MAX + 1, -MAX - 1, i32::MAX, i32::MIN] {
        for point in [[far, 5], [5, far]] {
            let errors = [
                world.add_obstacle([[7, 7], [8, 9], point]).unwrap_err(),
                world.add_wire(point, [5, 5]).unwrap_err(),
                world.add_wire([5, 5], point).unwrap_err(),
                world.move_end(wire, point).unwrap_err(),
                world.move_start(wire, point).unwrap_err(),
                world.move_obstacle(block, point).unwrap_err(),
                world.slide_end(wire, point, None).unwrap_err(),
                world.cast_ray([5, 5], point).unwrap_err(),
                world.add_shape(Shape::room(rect(0, 0, 1, 1)).with_hole([point])).unwrap_err(),
            ];
            assert!(errors.iter().all(|it| matches!(it, Error::OutOfRange { .. })), "{errors:?}");
        }
    }
    assert!(matches!(world.move_obstacle(block, [MAX, 0]), Err(Error::OutOfRange { .. })));
    assert_eq!(state(&world), before);
    world.move_obstacle(block, [MAX - 1, 1 - MAX]).unwrap();
}

#[test]
fn nothing_is_grown_carried_or_scaled_past_the_limit() {
    let mut world = World::new();
    let post = world.add_shape(Shape::wall([[0, 0]]).grown(9)).unwrap();
    let wire = world.add_wire([MAX, 0], [MAX, 0]).unwrap();
    world.hook_end(wire, post).unwrap();
    let mut errors = vec![
        world.add_shape(Shape::wall([[0, MAX]])).unwrap_err(),
        world.add_shape(Shape::polygon(rect(0, -9, 1, 0)).grown(MAX)).unwrap_err(),
        world.move_obstacle(post, [0, 8 - MAX]).unwrap_err(),
        world.move_obstacle(post, [1, 0]).unwrap_err(),
    ];
    for float in [f32::NAN, f32::INFINITY, -1e30] {
        errors.push(world.move_end(wire, Scale::new(256.0).to_world([float, 0.0])).unwrap_err());
    }
    assert!(errors.iter().all(|it| matches!(it, Error::OutOfRange { .. })), "{errors:?}");
    world.move_obstacle(post, [0, 9 - MAX]).unwrap();
}

#[test]
fn an_endless_polygon_is_refused() {
    let padded = || [[0, 0], [1, 0]].into_iter().chain(iter::repeat([0, 1]));
    assert_eq!(World::new().add_obstacle(padded()), Err(Error::TooManyCorners));
    World::new().add_obstacle(padded().take(MAX_CORNERS)).unwrap();
}

#[test]
#[ignore = "four million bends"]
fn no_call_takes_a_wire_past_the_most_bends() {
    // Each lap of the wheel is 100 bends, and each lap of the box that hides it is four.
    let spoke = |index: i32| DVec2::from_angle(f64::from(index) * TAU / 100.0) * 90_000.0;
    let mut world = World::new();
    let hidden = world.add_obstacle((0..100).map(|index| spoke(index).as_ivec2())).unwrap();
    let cover = world.add_obstacle(rect(-99_000, -99_000, 99_000, 99_000)).unwrap();
    let lap = rect(-9_000_000, -9_000_000, 9_000_000, 9_000_000);
    let wire = world.add_wire(lap[3], lap[3]).unwrap();
    let mut walk = lap.into_iter().cycle();
    let mut bare = world.clone();
    for to in walk.clone().take(4 * 100_000) {
        world.move_end(wire, to).unwrap();
    }
    let before = state(&world);
    assert!(matches!(world.remove_obstacle(cover), Err(Error::TooManyBends { .. })));
    assert!(matches!(
        world.move_obstacle(hidden, [0, -3_000_000]),
        Err(Error::TooManyBends { .. })
    ));
    assert_eq!(state(&world), before);

    bare.remove_obstacle(cover).unwrap();
    let refusal = walk.find_map(|to| bare.move_end(wire, to).err());
    assert!(matches!(refusal, Some(Error::TooManyBends { .. })));
    assert!((MAX_BENDS - 100..=MAX_BENDS).contains(&(bare[wire].points().len() - 2)));
}
