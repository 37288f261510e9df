//! Traced outlines, rooms, walls and grown shapes, and rays among them.

use tautline::plane::{DVec2, Error, IVec2, Shape, World};

use crate::{random_level, rect};

fn is_solid(world: &World, at: impl Into<IVec2> + Copy) -> bool {
    matches!(world.cast_ray(at, at), Err(Error::Inside { .. }))
}

fn world_of(shape: Shape) -> World {
    let mut world = World::new();
    world.add_shape(shape).unwrap();
    world
}

#[test]
fn two_tiles_traced_as_one_outline_let_no_wire_between_them() {
    let outline = [[0, 0], [16, 0], [16, 16], [32, 16], [32, 32], [16, 32], [16, 16], [0, 16]];
    let mut world = World::new();
    world.add_obstacle(outline).unwrap();
    let wire = world.add_wire([24, 8], [24, 8]).unwrap();
    assert!(matches!(world.move_end(wire, [8, 24]), Err(Error::Blocked { .. })));
    for to in [[40, 8], [40, 40], [8, 40], [8, 24]] {
        world.move_end(wire, to).unwrap();
    }
    assert_eq!(world[wire].to_string(), "24 8\n32 16 cw\n32 32 cw\n16 32 cw\n8 24");
}

#[test]
fn a_room_is_the_same_as_a_boundary_as_a_hole_or_as_two_rings_and_a_cut() {
    let (outer, inner) = (rect(0, 0, 100, 100), [[10, 10], [10, 90], [90, 90], [90, 10]]);
    let cut = [&outer[..], &[[0, 0]], &inner, &[[10, 10]]].concat();
    for shape in [Shape::room(inner), Shape::polygon(outer).with_hole(inner), Shape::polygon(cut)] {
        let mut world = world_of(shape);
        assert!(is_solid(&world, [5, 5]) && is_solid(&world, [50, 90]));
        let wire = world.add_wire([50, 50], [60, 50]).unwrap();
        assert!(matches!(world.move_end(wire, [0, 0]), Err(Error::Blocked { .. })));
        assert_eq!(world.slide_end(wire, [-9, -9], None).unwrap().touching.len(), 2);
        assert_eq!(world[wire].end(), IVec2::new(11, 11));
    }
    let mut world = world_of(Shape::room(outer));
    world.add_wire([50, 50], [60, 50]).unwrap();
    assert!(is_solid(&world, [-200_000_000, 7]));
}

#[test]
fn a_part_of_an_outline_with_no_thickness_is_refused_and_not_lost() {
    let spike = [[0, 0], [4, 0], [4, -9], [4, 0], [8, 0], [8, 8]];
    let refusal = World::new().add_obstacle(spike);
    let ends = [[4, -9], [4, 0]].map(IVec2::from);
    assert!(matches!(refusal, Err(Error::CrossesItself { edge, .. }) if edge == ends));
}

#[test]
fn a_wire_laps_a_thin_wall_and_knows_which_side_it_lies_on() {
    let mut world = world_of(Shape::wall([[10, 0], [20, 0]]));
    let wire = world.add_wire([0, 0], [0, -9]).unwrap();
    for to in [[30, -9], [30, 9], [0, 9]] {
        world.move_end(wire, to).unwrap();
    }
    assert_eq!(world[wire].to_string(), "0 0\n9 -1 cw\n21 -1 cw\n21 1 cw\n0 9");
}

#[test]
fn a_grown_shape_covers_all_within_its_radius_and_little_more() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = [0; 2];
    for _ in 0..3_000 {
        let (size, radius) =
            (1 << rng.u32(4..20), rng.u32(1..40) << rng.choice([0, 0, 4, 12]).unwrap());
        let (count, kind) = (rng.usize(1..7), rng.usize(..3));
        let mut point = |reach: i32| IVec2::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach));
        let points = Vec::from_iter((0..count).map(|_| point(size)));
        let shape = [Shape::polygon, Shape::room, Shape::wall][kind](points.clone());
        let mut bare = World::new();
        if bare.add_shape(shape.clone()).is_err() {
            continue;
        }
        let (grown, radius) = (world_of(shape.grown(radius)), f64::from(radius));
        let last = if kind == 2 { points[count - 1] } else { points[0] };
        let line = Vec::from_iter(points.iter().chain([&last]).map(|at| at.as_dvec2()));
        for index in 0..40 {
            let at = points[index % count] + point((radius * 1.5) as i32 + [3, size][index / 20]);
            let gaps = line.array_windows().map(|&edge| distance(at.as_dvec2(), edge));
            let gap = if is_solid(&bare, at) { 0.0 } else { gaps.fold(f64::MAX, f64::min) };
            if !(radius.next_up()..1.02 * radius + 1.5).contains(&gap) {
                assert_eq!(is_solid(&grown, at), gap <= radius, "{at} is {gap} from {grown:?}");
                seen[usize::from(gap <= radius)] += usize::from(gap > 0.0);
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 10_000), "{seen:?}");
}

fn distance(at: DVec2, [from, to]: [DVec2; 2]) -> f64 {
    let way = (to - from).normalize_or_zero();
    at.distance(from + way * (at - from).dot(way).clamp(0.0, from.distance(to)))
}

#[test]
fn a_ray_hits_what_would_block_a_move_and_its_stop_can_be_reached() {
    let (mut rng, mut gaps) = (fastrand::Rng::with_seed(2), Vec::new());
    for _ in 0..100 {
        let (world, wire) = random_level(&mut rng);
        for _ in 0..50 {
            let (mut world, from) = (world.clone(), world[wire].end());
            let to = from + IVec2::new(rng.i32(-30_000..30_000), rng.i32(-30_000..30_000));
            match (world.cast_ray(from, to).unwrap(), world.move_end(wire, to)) {
                (Some(hit), Err(Error::Blocked { obstacle, at, edge, .. })) => {
                    assert_eq!((hit.obstacle, hit.at, hit.edge), (obstacle, at, edge));
                    assert!(
                        hit.normal.is_normalized() && hit.normal.dot(from.as_dvec2() - at) > 0.0
                    );
                    world.move_end(wire, hit.stop).unwrap();
                    gaps.push(hit.stop.as_dvec2().distance(at));
                }
                (hit, moved) => assert!(hit.is_none() && moved.is_ok()),
            }
        }
    }
    let beside = gaps.iter().filter(|&&gap| gap < 1.5).count();
    assert!(beside > 1_000 && beside * 100 > gaps.len() * 99, "{beside} of {}", gaps.len());
}
