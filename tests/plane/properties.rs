//! Seeded random calls. `trial.rs` has what is checked after each.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::reference::{Call, edges, is_on};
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
            let holders = |at| obstacles.iter().filter(|it| it.contains(at)).count();
            let legs = || wire.windows(2).map(|leg| (leg[0], leg[1]));
            let sides = || obstacles.iter().flat_map(|polygon| edges(polygon));
            let is_grazed = |at| legs().any(|(a, b)| is_on(a, b, at) && at != a && at != b);
            count("grazes", sides().any(|(at, _)| is_grazed(at)));
            count("along an edge", sides().any(|side| legs().any(|leg| leg == side)));
            count("shared corners", wire.iter().any(|at| holders(at) > 1));
            count("five laps", wire.iter().any(|a| wire.iter().filter(|&b| a == b).count() >= 5));
        }
    }
    seen
}

#[test]
fn random_calls_match_the_reference_cut_reversed_and_at_the_limit() {
    let seen = run(0..120);
    assert!(seen.len() == 12 && seen.values().all(|&count| count >= 100), "{seen:#?}");
}

#[test]
#[ignore = "three million calls"]
fn many_more_do_too() {
    println!("{:#?}", run(120..10_120));
}
