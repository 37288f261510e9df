//! On a small lattice the plane agrees with the slow reference of the tests. With any coordinates
//! at all it does not panic, a refusal changes nothing, a move can be taken back, a slide keeps to
//! its leash, and the world can be saved and loaded. A damaged save is refused, or gives a world of
//! which all that is still true.

#![no_main]
#![allow(dead_code, reason = "the shared modules also serve the tests")]

#[path = "../../tests/plane/reference.rs"]
mod reference;
#[path = "../../tests/plane/trial.rs"]
mod trial;

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use tautline::plane::{IVec2, MAX_COORDINATE, Shape, World};
use trial::{reloaded, saved};

const MOST_CALLS: usize = 150;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut bytes = Unstructured::new(bytes);
    let _ = match bytes.int_in_range(0..=2) {
        Ok(0) => on_a_lattice(bytes),
        Ok(1) => anywhere(World::new(), bytes),
        _ => damaged(bytes),
    };
});

/// Saves a world from the lattice, overwrites some of the text, and goes on with it if it loads.
fn damaged(mut bytes: Unstructured) -> Result<()> {
    let mut rng = fastrand::Rng::with_seed(bytes.arbitrary::<u16>()?.into());
    let mut dice = |below| rng.usize(..below);
    let mut trial = trial::Trial::new(&mut dice);
    (0..30).for_each(|_| drop(trial.step(&mut dice)));
    let mut text = saved(trial.world()).into_bytes();
    for _ in 0..bytes.int_in_range(1..=4)? {
        let start = bytes.choose_index(text.len())?;
        let end = text.len().min(start + bytes.int_in_range(0..=8)?);
        let new = (0..bytes.int_in_range(0..=10)?)
            .map(|_| bytes.choose(b"0123456789-,[]{}\":n").copied());
        text.splice(start..end, new.collect::<Result<Vec<_>>>()?);
    }
    serde_json::from_slice(&text).map_or(Ok(()), |world| anywhere(world, bytes))
}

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

fn anywhere(mut world: World, mut bytes: Unstructured) -> Result<()> {
    let mut obstacles = Vec::from_iter(world.obstacles().map(|(id, _)| id));
    let mut wires = Vec::from_iter(world.wires().map(|(id, _)| id));
    for _ in 0..MOST_CALLS {
        if bytes.is_empty() || world.wires().any(|(_, wire)| wire.points().len() > 1_000) {
            break;
        }
        let (before, to) = (reloaded(&world), point(&mut bytes)?);
        let assert_same = |world: &World| assert_eq!(saved(world), saved(&before));
        let mut undone = None;
        let outcome = match bytes.int_in_range(0..=20)? {
            0..3 => {
                let points = (0..bytes.int_in_range(0..=8)?).map(|_| point(&mut bytes));
                let points = points.collect::<Result<Vec<_>>>()?;
                let new = bytes.choose(&[Shape::polygon, Shape::wall, Shape::room])?;
                let radius = bytes.arbitrary::<u32>()?.unbounded_shr(bytes.int_in_range(0..=50)?);
                world.add_shape(new(points).grown(radius)).map(|id| obstacles.push(id))
            }
            3 => world.add_wire(point(&mut bytes)?, to).map(|id| wires.push(id)),
            4 => world.remove_obstacle(*bytes.choose(&obstacles)?).map(drop),
            5 => world.remove_wire(*bytes.choose(&wires)?).map(drop),
            6..10 => {
                let id = *bytes.choose(&obstacles)?;
                let outcome = world.move_obstacle(id, to);
                outcome.map(|_| drop(undone.insert(world.clone()).move_obstacle(id, -to).unwrap()))
            }
            16 => world.hook_start(*bytes.choose(&wires)?, *bytes.choose(&obstacles)?),
            17 => world.cast_ray(point(&mut bytes)?, to).map(drop),
            kind @ 18.. => {
                let (id, leash) =
                    (*bytes.choose(&wires)?, bytes.arbitrary::<Option<u32>>()?.map(f64::from));
                let slide = if kind == 18 { World::slide_start } else { World::slide_end };
                slide(&mut world, id, to, leash).map(|_| {
                    assert!(
                        leash.is_none_or(|it| world[id].length() <= it.max(before[id].length()))
                    );
                })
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
