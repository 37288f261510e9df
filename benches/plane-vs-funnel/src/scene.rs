//! A field of pegs, and walks among them.

use std::ops::Range;

use tautline::plane::{IVec2, WireId, World};

const PITCH: i32 = 1024;
const MOVES_A_PEG: i32 = 8;

/// Diamonds of uneven sizes. A peg's shape depends on its place alone, so fields agree where they
/// overlap.
pub fn field(columns: Range<i32>, rows: Range<i32>) -> World {
    let mut world = World::new();
    for y in rows {
        for x in columns.clone() {
            let radius = 150 + (x * 37 + y * 59).rem_euclid(101);
            let tips = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
            world.add_obstacle(tips.map(|tip| IVec2::new(x, y) * PITCH + tip * radius)).unwrap();
        }
    }
    world
}

/// Over one peg of a row and under the next, which is a bend for each.
pub fn slalom(columns: Range<i32>, row: i32) -> Vec<IVec2> {
    let gate =
        |x: i32| IVec2::new(x * PITCH + 3, row * PITCH + if x % 2 == 0 { 451 } else { -449 });
    let stretch = |x| {
        (0..MOVES_A_PEG).map(move |step| gate(x) + (gate(x + 1) - gate(x)) * step / MOVES_A_PEG)
    };
    columns.clone().flat_map(stretch).chain([gate(columns.end)]).collect()
}

/// Round the peg at the origin, which is four bends a lap, to where a slalom from it starts.
pub fn laps(count: usize) -> Vec<IVec2> {
    let lap = [[3, 451], [-450, 0], [0, -450], [450, 0]].map(IVec2::from);
    lap.into_iter().cycle().take(4 * count + 1).collect()
}

pub fn there_and_back(path: &[IVec2]) -> Vec<IVec2> {
    path[1..].iter().chain(path.iter().rev().skip(1)).copied().collect()
}

pub fn lay(world: &mut World, path: &[IVec2]) -> WireId {
    let wire = world.add_wire(path[0], path[0]).unwrap();
    for &to in path {
        world.move_end(wire, to).unwrap();
    }
    wire
}
