//! Sliding along walls and on a leash, at the scale of a game. `trial.rs` checks slides against the
//! reference on a small lattice.

use std::f64::consts::TAU;

use tautline::plane::{DVec2, IVec2, Shape, WireId, World};

use crate::{random_level, rect};

fn whole(at: DVec2) -> IVec2 {
    at.round().as_ivec2()
}

/// Pushes the end by `step`, and gives how far it went.
fn push(world: &mut World, wire: WireId, step: IVec2, leash: Option<f64>) -> DVec2 {
    let from = world[wire].end();
    world.slide_end(wire, from + step, leash).unwrap();
    (world[wire].end() - from).as_dvec2()
}

#[test]
fn an_end_that_starts_a_hair_above_a_slope_gets_along_it() {
    let mut world = World::new();
    world.add_obstacle([[0, 51200], [102400, 32730], [102400, 76800], [0, 76800]]).unwrap();
    let wire = world.add_wire([2560, 0], [16005, 48313]).unwrap();
    assert_eq!(push(&mut world, wire, IVec2::new(512, 256), None), DVec2::new(451.0, -82.0));
}

#[test]
fn an_end_gets_along_ten_thousand_slopes_as_far_as_it_is_pushed() {
    let mut rng = fastrand::Rng::with_seed(1);
    for slope in 0..10_000 {
        // The slope is made of one tile, or of several in line, at any angle.
        let (tiles, way) = (rng.choice([1, 1, 40]).unwrap(), DVec2::from_angle(rng.f64() * TAU));
        let (edge, depth) = (whole(way * 80_000.0 / f64::from(tiles)), whole(way.perp() * 9_000.0));
        let mut world = World::new();
        for at in (0..tiles).map(|index| edge * index) {
            world.add_obstacle([at, at + edge, at + edge + depth, at + depth]).unwrap();
        }
        let along = edge.as_dvec2().normalize();
        let start = whole(along * 40_000.0 - along.perp() * 1.5);
        let wire = world.add_wire(start, start).unwrap();
        let [ahead, down] = [(); 2].map(|()| 2_f64.powf(1.0 + rng.f64() * 10.0));
        let step = whole(along * if rng.bool() { ahead } else { -ahead } + along.perp() * down);
        for _ in 0..12 {
            let shortfall = (step.as_dvec2() - push(&mut world, wire, step, None)).dot(along);
            let height = world[wire].end().as_dvec2().perp_dot(along);
            assert!(
                shortfall.abs() < 0.71 && height > 0.0 && height < 1.5,
                "{slope}: {shortfall} {height}"
            );
        }
    }
}

#[test]
fn an_end_goes_into_ten_thousand_corners_and_gets_out_along_either_wall() {
    let mut rng = fastrand::Rng::with_seed(2);
    for corner in 0..10_000 {
        let (turn, angle) = (rng.f64() * TAU, 178_f64.powf(rng.f64()).to_radians());
        let tips = [turn, turn + angle].map(|it| whole(DVec2::from_angle(it) * 1e6));
        let mut world = World::new();
        world.add_shape(Shape::room([IVec2::ZERO, tips[0], tips[1]])).unwrap();
        let middle = DVec2::from_angle(turn + angle / 2.0);
        let wire = world.add_wire(whole(middle * 3_000.0), whole(middle * 3_000.0)).unwrap();
        let inward =
            whole(DVec2::from_angle(turn + angle / 2.0 + (rng.f64() - 0.5) * 0.02) * -5_000.0);
        push(&mut world, wire, inward, None);
        push(&mut world, wire, inward, None);
        let depth = world[wire].end().as_dvec2().length();
        assert!(depth < 0.76 / (angle / 2.0).sin() + 0.71, "{corner}: {depth}");
        assert!(push(&mut world, wire, inward, None).length() < 1.5, "{corner}");

        let (tip, outside) = rng.choice([(tips[0], -1.0), (tips[1], 1.0)]).unwrap();
        let along = tip.as_dvec2().normalize();
        let step =
            whole(along * (3.0 + rng.f64() * 200.0) + along.perp() * outside * rng.f64() * 900.0);
        let shortfall = (step.as_dvec2() - push(&mut world, wire, step, None)).dot(along);
        assert!(shortfall < 0.71, "{corner}: {shortfall}");
    }
}

#[test]
fn a_slide_keeps_to_the_open_and_its_leash_and_stops_only_where_it_must() {
    let mut seen = [0; 4];
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let (mut world, wire) = random_level(&mut rng);
        let (mut leash, mut heading) = (30_000.0, rng.f64() * TAU);
        for frame in 0..200 {
            heading += rng.f64() - 0.4;
            leash = if rng.u8(..20) == 0 { rng.f64() * 50_000.0 } else { leash };
            let step = DVec2::from_angle(heading)
                * rng.choice([30.0, 1_000.0, 3_000.0, 20_000.0]).unwrap();
            let (mut stepped, to) = (world.clone(), world[wire].end() + whole(step));
            let was_too_long = world[wire].length() > leash;
            let slide = world.slide_end(wire, to, Some(leash)).unwrap();
            assert!(world[wire].length() <= leash, "{seed}, {frame}");
            for &at in &slide.path {
                stepped.move_end(wire, at).unwrap();
            }
            assert_eq!(stepped[wire], world[wire]);

            // No short straight move that the leash allows may get clearly nearer, except further
            // into a crack that is already under two units wide, or round a tip that the end is on.
            let normals = || slide.touching.iter().map(|hit| hit.normal);
            let is_in_crack = normals().any(|a| normals().any(|b| a.dot(b) < -0.95));
            let here = world[wire].end();
            let is_on_tip = slide
                .touching
                .iter()
                .flat_map(|hit| hit.edge)
                .any(|tip| tip.chebyshev_distance(here) < 9);
            for way in (0..24).map(|index| DVec2::from_angle(f64::from(index) * TAU / 24.0)) {
                let other = here + whole(way * 12.0);
                let gain = (to - here).as_dvec2().length() - (to - other).as_dvec2().length();
                if gain > 6.0 && !is_in_crack && !is_on_tip && stepped.move_end(wire, other).is_ok()
                {
                    let is_too_long = stepped[wire].length() > leash - 1.0;
                    assert!(is_too_long, "{seed}, {frame}: {other} is nearer to {to}; {slide:?}");
                    stepped.move_end(wire, here).unwrap();
                }
            }
            let (is_taut, is_bent) = (world[wire].length() > leash - 2.0, !slide.events.is_empty());
            let walls = slide.touching.len();
            let cases =
                [walls > 1, is_taut && walls > 0, is_taut && is_bent, was_too_long && is_bent];
            seen = std::array::from_fn(|index| seen[index] + usize::from(cases[index]));
        }
    }
    assert!(seen.iter().all(|&count| count > 300), "{seen:?}");
}

#[test]
fn a_taut_leash_and_a_floor_hold_an_end_still() {
    let mut world = World::new();
    world.add_obstacle(rect(-9_000, 3_001, 9_000, 4_000)).unwrap();
    let wire = world.add_wire([0, 0], [0, 0]).unwrap();
    for _ in 0..40 {
        push(&mut world, wire, IVec2::new(200, 300), Some(5_000.0));
    }
    let slide = world.slide_end(wire, [4_200, 3_300], Some(5_000.0)).unwrap();
    assert_eq!(slide.path, [IVec2::new(3_999, 3_000)]);
    assert_eq!(slide.touching[0].normal, DVec2::NEG_Y);
}

#[test]
fn an_end_that_hangs_in_line_with_a_wall_is_reeled_up_it_and_round_many_laps() {
    let mut world = World::new();
    world.add_obstacle(rect(0, 0, 100, 100)).unwrap();
    let wire = world.add_wire([-50, 50], [-50, 50]).unwrap();
    let lap = rect(-50, -50, 150, 150);
    for to in lap.into_iter().cycle().take(4 * 500 + 3).chain([[100, 150]]) {
        world.move_end(wire, to).unwrap();
    }
    let length = world[wire].length();
    world.slide_end(wire, [100, 160], Some(length - 100.0)).unwrap();
    assert_eq!(world[wire].end(), IVec2::new(101, 49));
    let slide = world.slide_end(wire, [100, 160], Some(0.0)).unwrap();
    assert_eq!((slide.events.len(), world[wire].length()), (2_002, 0.0));
}
