//! The saved form of a world, and damage to it. `trial.rs` checks that a loaded world answers every
//! call as the original does.

use serde_json::{Value, json};
use tautline::plane::{Shape, World};

use crate::trial::{Trial, saved};
use crate::{rect, state};

/// Players' saves hold this form, so every later release must load it.
const FORMAT_1: &str = r#"{"format":1,"next_obstacle":4,"next_wire":2,"obstacles":[{"id":0,"kind":"room","radius":2,"outlines":[[[-99,-99],[99,-99],[99,99],[-99,99]],[[50,50],[60,50],[60,60]]]},{"id":2,"kind":"polygon","radius":0,"outlines":[[[0,0],[9,0],[9,9],[0,9]]]},{"id":3,"kind":"wall","radius":0,"outlines":[[[-20,-30],[20,-30]]]}],"wires":[{"id":1,"points":[[0,-28],[9,0],[9,20]],"start_hook":3,"end_hook":null}]}"#;

fn sample() -> World {
    let mut world = World::new();
    let room = Shape::room(rect(-99, -99, 99, 99)).with_hole([[50, 50], [60, 50], [60, 60]]);
    world.add_shape(room.grown(1.5)).unwrap();
    let gone =
        (world.add_obstacle(rect(0, 0, 1, 1)).unwrap(), world.add_wire([-9, 0], [-9, 0]).unwrap());
    world.remove_obstacle(gone.0).unwrap();
    world.remove_wire(gone.1).unwrap();
    world.add_obstacle(rect(0, 0, 9, 9)).unwrap();
    let wall = world.add_shape(Shape::wall([[-20, -30], [20, -30]])).unwrap();
    let wire = world.add_wire([0, -28], [30, 0]).unwrap();
    world.move_end(wire, [9, 20]).unwrap();
    world.hook_start(wire, wall).unwrap();
    world
}

#[test]
fn the_saved_form_stays_the_same_and_suits_other_formats() {
    assert_eq!(saved(&sample()), FORMAT_1);
    let through_toml = toml::from_str(&toml::to_string(&sample()).unwrap()).unwrap();
    assert_eq!(state(&through_toml), FORMAT_1);
}

#[test]
fn each_kind_of_damage_is_named() {
    let damage = [
        ("/format", json!(2)),
        ("/next_wire", json!(u64::MAX)),
        ("/next_obstacle", json!(3)),
        ("/obstacles/1/id", json!(0)),
        ("/obstacles/1/outlines", json!([])),
        ("/obstacles/1/outlines/0/0", json!([12, 5])),
        ("/obstacles/2/radius", json!(u32::MAX)),
        ("/obstacles/2", json!(7)),
        ("/wires/0/points", json!([[0, -28]])),
        ("/wires/0/points/0", json!([0, -29])),
        ("/wires/0/points/0", json!([0, -40])),
        ("/wires/0/points/1", json!([10, 0])),
        ("/wires/0/points/2", json!([i32::MAX, 0])),
        ("/wires/0/start_hook", json!(1)),
    ];
    let messages = damage.map(|(place, value)| {
        let mut form = json!(sample());
        *form.pointer_mut(place).unwrap() = value;
        serde_json::from_value::<World>(form).unwrap_err().to_string()
    });
    insta::assert_snapshot!(messages.join("\n"), @"
    the saved world has format 2, and this release reads 1; update Tautline
    the saved world is damaged: its next id is too large
    the saved world is damaged: obstacle 3: its id is repeated, out of order or not yet given out
    the saved world is damaged: obstacle 0: its id is repeated, out of order or not yet given out
    the saved world is damaged: obstacle 2: it has too few points
    the saved world is damaged: obstacle 2: the polygon's edge from [9, 0] to [9, 9] crosses another or has no thickness; split the polygon there, or make that part a wall
    the saved world is damaged: obstacle 3: 4294967295 cannot be used as a length; give a number from 0 to 268435456
    invalid type: integer `7`, expected a saved obstacle
    the saved world is damaged: wire 1: it has too few points
    the saved world is damaged: wire 1: it passes through obstacle 3, or between that and another that touches it
    the saved world is damaged: wire 1: it passes through obstacle 3, or between that and another that touches it
    the saved world is damaged: wire 1: it has a bend at [10, 0] that no corner holds
    the saved world is damaged: wire 1: [2147483647, 0] is past the limit of 268435456 either way; use a smaller scale
    the saved world is damaged: wire 1: obstacle 1 is not in this world
    ");
    for length in 0..FORMAT_1.len() {
        assert!(serde_json::from_str::<World>(&FORMAT_1[..length]).is_err());
    }
}

#[test]
fn a_changed_wire_loads_exactly_if_the_reference_could_hold_it() {
    let mut seen = [0; 2];
    for seed in 0..50 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut dice = |below| rng.usize(..below);
        let mut trial = Trial::new(&mut dice);
        for _ in 0..100 {
            trial.step(&mut dice);
            let edges = Vec::from_iter(trial.reference.obstacles.iter().flat_map(|it| it.edges()));
            let Some(wire) = trial.reference.wires.first().filter(|_| !edges.is_empty()) else {
                continue;
            };
            let mut form: Value = json!(trial.world());
            for _ in 0..4 {
                let (mut wire, index) = (wire.clone(), dice(wire.len()));
                match dice(4) {
                    0 if wire.len() > 2 => drop(wire.remove(index)),
                    1 => wire.insert(index.max(1), edges[dice(edges.len())].0),
                    2 => wire[index] = edges[dice(edges.len())].0,
                    _ => wire[index] = wire[index].map(|value| value + dice(7) as i64 - 3),
                }
                form["wires"][0]["points"] = json!(wire);
                let loaded = serde_json::from_value::<World>(form.clone());
                assert_eq!(loaded.is_ok(), trial.reference.could_hold(&wire), "{form}\n{loaded:?}");
                seen[usize::from(loaded.is_ok())] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 1_000), "{seen:?}");
}
