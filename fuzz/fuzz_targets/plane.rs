//! On a small lattice the plane agrees with the slow reference of the tests. With any coordinates
//! at all it does not panic, a refusal changes nothing, and a move can be taken back.

#![no_main]
#![allow(dead_code, reason = "the shared modules also serve the tests")]

#[path = "../../tests/plane/reference.rs"]
mod reference;
#[path = "../../tests/plane/trial.rs"]
mod trial;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use tautline::plane::{IVec2, MAX_COORDINATE, World};

const MOST_CALLS: usize = 150;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = Unstructured::new(bytes);
    let _ = if bytes.arbitrary() == Ok(true) { on_a_lattice(bytes) } else { anywhere(bytes) };
});

fn on_a_lattice(mut bytes: Unstructured) -> Result<()> {
    let mut trial = trial::Trial::new(&mut |below| bytes.choose_index(below).unwrap());
    for _ in 0..MOST_CALLS {
        if bytes.is_empty() {
            break;
        }
        trial.step(&mut |below| bytes.choose_index(below).unwrap());
    }
    Ok(())
}

fn point(bytes: &mut Unstructured) -> Result<IVec2> {
    let mut coordinate = || {
        Ok(match bytes.int_in_range(0..=7)? {
            0 => bytes.arbitrary()?,
            1..4 => bytes.int_in_range(-MAX_COORDINATE..=MAX_COORDINATE)?,
            _ => bytes.int_in_range(-4..=4)? * (MAX_COORDINATE / 4) + bytes.int_in_range(-2..=2)?,
        })
    };
    Ok(IVec2::new(coordinate()?, coordinate()?))
}

fn anywhere(mut bytes: Unstructured) -> Result<()> {
    let (mut world, mut obstacles, mut wires) = (World::new(), Vec::new(), Vec::new());
    for _ in 0..MOST_CALLS {
        if bytes.is_empty() || world.wires().any(|(_, wire)| wire.points().len() > 1_000) {
            break;
        }
        let (before, to) = (world.clone(), point(&mut bytes)?);
        let assert_same = |world: &World| assert_eq!(format!("{world:?}"), format!("{before:?}"));
        let mut undone = None;
        let outcome = match bytes.int_in_range(0..=15)? {
            0..3 => {
                let points = (0..bytes.int_in_range(0..=8)?).map(|_| point(&mut bytes));
                let points = points.collect::<Result<Vec<_>>>()?;
                world.add_obstacle(points).map(|id| obstacles.push(id))
            }
            3 => world.add_wire(point(&mut bytes)?, to).map(|id| wires.push(id)),
            4 => world.remove_obstacle(*bytes.choose(&obstacles)?).map(drop),
            5 => world.remove_wire(*bytes.choose(&wires)?).map(drop),
            6..10 => {
                let id = *bytes.choose(&obstacles)?;
                let outcome = world.move_obstacle(id, to);
                outcome.map(|_| drop(undone.insert(world.clone()).move_obstacle(id, -to).unwrap()))
            }
            kind => {
                let id = *bytes.choose(&wires)?;
                let walk = if kind < 12 { World::move_start } else { World::move_end };
                walk(&mut world, id, to).map(|_| {
                    let from = if kind < 12 { before[id].start() } else { before[id].end() };
                    walk(undone.insert(world.clone()), id, from).unwrap();
                })
            }
        };
        undone.iter().chain(outcome.is_err().then_some(&world)).for_each(assert_same);
    }
    Ok(())
}
