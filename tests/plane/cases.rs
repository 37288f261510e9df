//! Cases worked out by hand, most of them ties.

use tautline::Side;
use tautline::plane::{DVec2, Error, Event, IVec2, ObstacleId, Shape, WireId, World};

use crate::{rect, state};

/// A world of `polygons`, and a wire whose end has gone along `path` from its start.
fn laid(polygons: &[&[[i32; 2]]], path: &[[i32; 2]]) -> (World, Vec<ObstacleId>, WireId) {
    let mut world = World::new();
    let ids = polygons.iter().map(|it| world.add_obstacle(it.iter().copied()).unwrap()).collect();
    let wire = world.add_wire(path[0], path[0]).unwrap();
    for &to in path {
        world.move_end(wire, to).unwrap();
    }
    (world, ids, wire)
}

fn line(world: &World, wire: WireId) -> String {
    world[wire].to_string().replace('\n', ", ")
}

fn told(events: Vec<Event>) -> String {
    let word = |event| match event {
        Event::Released(bend) => format!("-{} {}", bend.at, bend.side),
        Event::Caught(bend) => format!("+{} {}", bend.at, bend.side),
        _ => unreachable!(),
    };
    Vec::from_iter(events.into_iter().map(word)).join(" ")
}

/// Where a move traps the wire, and against what.
fn trap(world: &mut World, mover: ObstacleId, by: [i32; 2]) -> (ObstacleId, [f64; 2]) {
    let before = state(world);
    let outcome = world.move_obstacle(mover, by);
    assert_eq!(state(world), before);
    let Err(Error::Trapped { against, at, .. }) = outcome else { panic!("{outcome:?}") };
    (against, at.into())
}

#[test]
fn a_graze_is_no_bend_and_the_farthest_corner_in_line_is_caught() {
    let tiles = [rect(2, 0, 4, 2), rect(4, 0, 6, 2)];
    let (mut world, ids, wire) = laid(&[&tiles[0], &tiles[1]], &[[0, 0], [9, -1], [9, 0]]);
    assert_eq!(line(&world, wire), "0 0, 9 0");
    assert_eq!(told(world.move_end(wire, [9, 1]).unwrap()), "+[6, 0] cw");
    let bend = world[wire].points().nth(1).unwrap();
    assert_eq!((bend.side, bend.obstacle), (Some(Side::Cw), Some(ids[1])));
    assert_eq!(told(world.move_end(wire, [9, 0]).unwrap()), "-[6, 0] cw");
}

#[test]
fn one_move_releases_and_then_catches_in_order() {
    let (above, below) = (rect(20, -19, 22, -17), rect(2, 0, 4, 2));
    let path = [[0, 1], [1, -2], [30, -2], [30, 9]];
    let (mut world, _, wire) = laid(&[&above, &below], &path);
    let events = world.move_end(wire, [30, -40]).unwrap();
    assert_eq!(told(events), "-[4, 0] cw -[2, 0] cw +[22, -17] ccw");
}

#[test]
fn the_ends_may_meet_and_pass() {
    let (mut world, _, wire) = laid(&[], &[[0, 0], [5, 0], [0, 0]]);
    assert_eq!((line(&world, wire).as_str(), world[wire].length()), ("0 0, 0 0", 0.0));
    world.move_start(wire, [3, 0]).unwrap();
    world.move_end(wire, [7, 0]).unwrap();
    assert_eq!(line(&world, wire), "3 0, 7 0");
}

#[test]
fn a_blocked_move_names_the_open_edge_and_never_a_seam() {
    let tiles = [rect(4, 0, 8, 4), rect(0, 0, 4, 4)];
    for start in [[1, -3], [7, -3], [3, -9], [5, -9], [4, -1], [-9, -1]] {
        let (mut world, _, wire) = laid(&[&tiles[0], &tiles[1]], &[start]);
        let through = IVec2::new(8, 0) - IVec2::from(start);
        let Err(Error::Blocked { at, edge, .. }) = world.move_end(wire, through) else { panic!() };
        assert_eq!((at, edge[1] - edge[0]), (DVec2::new(4.0, 0.0), IVec2::new(4, 0)));
    }
}

#[test]
fn a_blocked_move_names_the_first_touch_even_at_a_point() {
    let (far, near) = (rect(8, -9, 9, 9), [[3, 1], [4, 5], [2, 5]]);
    let (mut world, ids, wire) = laid(&[&far, &near], &[[0, 0]]);
    for (to, first, place) in [([12, 4], ids[1], [3.0, 1.0]), ([16, 1], ids[0], [8.0, 0.5])] {
        let Err(Error::Blocked { obstacle, at, .. }) = world.move_end(wire, to) else { panic!() };
        assert_eq!((obstacle, at), (first, place.into()));
    }
}

#[test]
fn an_obstacle_drags_wire_onto_others_and_reports_no_bend_that_rides() {
    let (block, peg) = (rect(4, 1, 6, 3), rect(8, -4, 9, -2));
    let (mut world, ids, wire) = laid(&[&block, &peg], &[[0, 0], [12, 0]]);
    assert_eq!(told(world.move_obstacle(ids[0], [0, -1]).unwrap()), "");
    assert_eq!(told(world.move_obstacle(ids[0], [0, -1]).unwrap()), "+[4, -1] cw +[6, -1] cw");
    assert_eq!(told(world.move_obstacle(ids[0], [0, -1]).unwrap()), "");
    world.move_obstacle(ids[0], [0, -8]).unwrap();
    assert_eq!(line(&world, wire), "0 0, 4 -10 cw, 6 -10 cw, 8 -2 ccw, 12 0");
}

#[test]
fn a_gap_that_shuts_for_an_instant_is_a_trap() {
    // Tip passes tip, along the wire, a third of the way through the move.
    let (below, above) = ([[3, 0], [4, 2], [2, 2]], [[5, 0], [4, -2], [6, -2]]);
    let (mut world, ids, _) = laid(&[&below, &above], &[[0, 0]]);
    let wire = world.add_wire([0, -1], [0, -1]).unwrap();
    for to in [[3, -1], [5, 1], [20, 1], [20, 0]] {
        world.move_end(wire, to).unwrap();
    }
    world.move_start(wire, [0, 0]).unwrap();
    assert_eq!(line(&world, wire), "0 0, 20 0");
    assert_eq!(trap(&mut world, ids[0], [6, 0]), (ids[1], [5.0, 0.0]));
    assert_eq!(trap(&mut world, ids[0], [2, 0]), (ids[1], [5.0, 0.0]));
    world.move_obstacle(ids[0], [1, 0]).unwrap();
}

#[test]
fn a_trap_for_one_wire_leaves_the_others_alone() {
    let (block, wall) = ([[5, 3], [6, 5], [4, 5]], rect(-9, -3, 19, -2));
    let (mut world, ids, _) = laid(&[&block, &wall], &[[0, 2], [10, 2]]);
    world.add_wire([0, 0], [10, 0]).unwrap();
    assert_eq!(trap(&mut world, ids[0], [1, -10]), (ids[1], [5.5, -2.0]));
    assert_eq!(world.move_obstacle(ids[0], [0, -4]).unwrap().len(), 2);
}

#[test]
fn an_obstacle_that_comes_out_of_another_takes_the_wire_off_its_corner() {
    let (outer, inner) = (rect(2, 0, 8, 6), rect(5, 1, 7, 3));
    let (mut world, ids, wire) = laid(&[&outer, &inner], &[[0, 0], [9, -1], [9, 20]]);
    assert_eq!(told(world.move_obstacle(ids[1], [1, -1]).unwrap()), "");
    assert_eq!(line(&world, wire), "0 0, 8 0 cw, 9 20");
    let mut without = world.clone();
    assert_eq!(told(without.remove_obstacle(ids[0]).unwrap()), "-[8, 0] cw +[8, 0] cw");
    assert_eq!(without[wire], world[wire]);
    world.move_obstacle(ids[1], [2, -2]).unwrap();
    assert_eq!(line(&world, wire), "0 0, 8 -2 cw, 10 -2 cw, 10 0 cw, 9 20");
}

#[test]
fn a_hook_rides_with_its_obstacle_until_it_would_hit_another() {
    let (lift, peg) = (rect(0, -9, 4, -1), rect(8, 3, 10, 5));
    let (mut world, ids, wire) = laid(&[&lift, &peg], &[[2, 0], [2, 12]]);
    world.hook_start(wire, ids[0]).unwrap();
    assert_eq!(told(world.move_obstacle(ids[0], [18, 0]).unwrap()), "+[8, 3] ccw");
    assert_eq!(line(&world, wire), "20 0, 8 3 ccw, 2 12");
    let refusal = world.move_obstacle(ids[0], [-15, 6]);
    assert!(matches!(refusal, Err(Error::Blocked { obstacle, .. }) if obstacle == ids[1]));
    world.remove_obstacle(ids[0]).unwrap();
    assert_eq!((world[wire].start(), world[wire].start_hook()), (IVec2::new(20, 0), None));
}

#[test]
fn a_thousand_laps_slip_from_a_rock_onto_the_post_within_it() {
    let (rock, post) = (rect(-5, -5, 5, 5), [[0, -1], [1, 1], [-1, 1]]);
    let lap = rect(-9, -9, 9, 9);
    let path = Vec::from_iter(lap.into_iter().cycle().take(4_001));
    let (mut world, ids, wire) = laid(&[&rock, &post], &path);
    world.move_obstacle(ids[0], [1, 2]).unwrap();
    world.remove_obstacle(ids[0]).unwrap();
    assert_eq!(world[wire].points().len(), 3_002);
    assert_eq!(world.remove_obstacle(ids[1]).unwrap().len(), 3_000);
    assert_eq!((line(&world, wire).as_str(), world[wire].length()), ("-9 -9, -9 -9", 0.0));
}

#[test]
fn the_free_length_is_what_is_left_after_the_last_bend() {
    let (world, _, wire) = laid(&[&rect(3, -4, 9, 9)], &[[0, 0], [0, -5], [20, -5], [12, 0]]);
    let wire = &world[wire];
    assert_eq!((wire.pivot(), wire.length()), (IVec2::new(9, -4), 16.0));
    assert_eq!((wire.free_length(30.0), wire.free_length(10.0)), (19.0, -1.0));
}

#[test]
fn a_wire_is_serialised_as_its_points() {
    let (world, _, wire) = laid(&[&rect(3, -4, 9, 9)], &[[0, 0], [0, -5], [5, -5], [8, -5]]);
    let json = serde_json::to_string(&world[wire]).unwrap();
    assert_eq!(json, r#"[{"x":0,"y":0},{"x":3,"y":-4,"side":"cw"},{"x":8,"y":-5}]"#);
}

#[test]
fn each_refusal_names_its_place_and_its_mend() {
    let (block, wall) = (rect(4, 1, 6, 3), rect(0, -3, 9, -2));
    let (mut world, ids, wire) = laid(&[&block, &wall], &[[0, 0], [10, 0]]);
    let gone = (world.add_obstacle(rect(20, 20, 21, 21)), world.add_wire([0, 0], [0, 0]));
    let gone = (gone.0.unwrap(), gone.1.unwrap());
    world.remove_obstacle(gone.0).unwrap();
    world.remove_wire(gone.1).unwrap();
    let before = state(&world);
    let errors = [
        world.add_obstacle([[0; 2]; 0]).unwrap_err(),
        world.add_obstacle([[0, 9], [2, 9], [5, 9]]).unwrap_err(),
        world.add_obstacle([[0, 9], [2, 11], [2, 9], [0, 11]]).unwrap_err(),
        world.add_obstacle(rect(1, 0, 2, 1)).unwrap_err(),
        world.add_obstacle(rect(-99, -99, 99, 99)).unwrap_err(),
        world.add_wire([5, 2], [5, 2]).unwrap_err(),
        world.move_end(wire, [2, 4]).unwrap_err(),
        world.move_start(wire, [i32::MIN, 0]).unwrap_err(),
        world.move_obstacle(ids[0], [4, -1]).unwrap_err(),
        world.move_obstacle(ids[0], [0, -3]).unwrap_err(),
        world.move_obstacle(gone.0, [0, 0]).unwrap_err(),
        world.move_end(gone.1, [0, 0]).unwrap_err(),
        world.hook_end(wire, gone.0).unwrap_err(),
        world.cast_ray([5, 2], [0, 0]).unwrap_err(),
        world.slide_end(wire, [0, 0], Some(f64::NAN)).unwrap_err(),
        world.add_shape(Shape::wall([[0, 9], [9, 9]]).grown(-2)).unwrap_err(),
        world.add_shape(Shape::room(rect(20, 20, 30, 30))).unwrap_err(),
    ];
    assert_eq!(state(&world), before);
    insta::assert_snapshot!(errors.map(|error| error.to_string()).join("\n"), @"
    the polygon has no area; give three or more points that are not in one line
    the polygon has no area; give three or more points that are not in one line
    the polygon's edge from [0, 9] to [2, 11] crosses another or has no thickness; split the polygon there, or make that part a wall
    the obstacle would be put on wire 0; put it elsewhere and move it there
    the obstacle would be put on wire 0; put it elsewhere and move it there
    the start is in or on obstacle 0; start in the open
    obstacle 0 is in the way at [6, 2]; stop short of it or go round
    [-2147483648, 0] is past the limit of 268435456 either way; use a smaller scale
    the obstacle would touch the end of wire 0 at [10, 0]; move that end first
    the obstacle would trap wire 0 against obstacle 1 at [4, -2]; stop short of it
    obstacle 2 is not in this world
    wire 1 is not in this world
    obstacle 2 is not in this world
    the start is in or on obstacle 0; start in the open
    NaN cannot be used as a length; give a number from 0 to 268435456
    -2 cannot be used as a length; give a number from 0 to 268435456
    the obstacle would be put on wire 0; put it elsewhere and move it there
    ");
}
