//! Seeded random calls. `trial.rs` has what is checked after each.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::reference::{Call, Kind, Solid, is_on};
use crate::trial::Trial;

/// Counts what came up, so that the test can tell that it tested something.
fn run(seeds: Range<u64>) -> BTreeMap<String, usize> {
    let mut seen = BTreeMap::new();
    let mut count = |what: &str, is_so: bool| {
        *seen.entry(what.to_owned()).or_default() += usize::from(is_so);
    };
    for seed in seeds {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut dice = |below| rng.usize(..below);
        let mut trial = Trial::new(&mut dice);
        for _ in 0..300 {
            let before = trial.reference.wires.clone();
            let (call, refusal) = trial.step(&mut dice);
            let (wires, obstacles) = (&trial.reference.wires, &trial.reference.obstacles);
            count(&format!("{refusal:?}"), true);
            count("drags", matches!(call, Call::MoveObstacle(..)) && *wires != before);
            count("slips", matches!(call, Call::RemoveObstacle(_)) && *wires != before);
            let Some(wire) = wires.first().filter(|_| *wires != before) else { continue };
            let walls = Vec::from_iter(obstacles.iter().map(Solid::edges));
            let holders = |at: &_| {
                let holds = |edges: &Vec<(_, _)>| edges.iter().any(|edge| edge.0 == *at);
                Vec::from_iter(obstacles.iter().zip(&walls).filter(|it| holds(it.1)).map(|it| it.0))
            };
            let is_held_by = |test: fn(&Solid) -> bool| wire.iter().flat_map(holders).any(test);
            let legs = || wire.windows(2).map(|leg| (leg[0], leg[1]));
            let sides = || walls.iter().flatten().copied();
            let is_grazed = |at| legs().any(|(a, b)| is_on(a, b, at) && at != a && at != b);
            count("grazes", sides().any(|(at, _)| is_grazed(at)));
            count("along an edge", sides().any(|side| legs().any(|leg| leg == side)));
            count("shared corners", wire.iter().any(|at| holders(at).len() > 1));
            count("bends on a room", is_held_by(|it| it.kind == Kind::Room));
            count("bends on a wall", is_held_by(|it| it.kind == Kind::Wall));
            count("bends on a grown shape", is_held_by(|it| it.is_grown));
            count("bends on a shape with a hole", is_held_by(|it| it.outlines.len() > 1));
            count(
                "bends on a shape that touches itself",
                is_held_by(|it| {
                    let edges = it.edges();
                    let is_shared = |at| edges.iter().filter(|edge| edge.0 == at).count() > 1;
                    it.kind == Kind::Polygon
                        && !it.is_grown
                        && edges.iter().any(|it| is_shared(it.0))
                }),
            );
            let is_hooked = |mover| trial.reference.hooks[0].contains(&Some(mover));
            count("rides on a hook", matches!(call, Call::MoveObstacle(it, _) if is_hooked(it)));
            count("five laps", wire.iter().any(|a| wire.iter().filter(|&b| a == b).count() >= 5));
        }
    }
    seen
}

#[test]
fn random_calls_match_the_reference_cut_reversed_reloaded_and_at_the_limit() {
    let seen = run(0..160);
    assert!(seen.len() == 18 && seen.values().all(|&count| count >= 100), "{seen:#?}");
}

#[test]
#[ignore = "three million calls"]
fn many_more_do_too() {
    println!("{:#?}", run(160..10_160));
}
