//! The wire among polygons, against fixed cases, the grid and a reference with another method.

mod api;
mod cases;
mod grid;
mod limits;
mod properties;
mod reference;
mod saves;
mod shapes;
mod slides;
mod trial;

use tautline::plane::{IVec2, Shape, WireId, World};

fn rect(left: i32, top: i32, right: i32, bottom: i32) -> [[i32; 2]; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// All that a caller can see of a world.
fn state(world: &World) -> String {
    trial::saved(world)
}

/// A room about 40,000 units wide with rocks, boxes and walls in it, and a wire of no length.
fn random_level(rng: &mut fastrand::Rng) -> (World, WireId) {
    let (mut world, radius) = (World::new(), rng.choice([0, 0, 300]).unwrap());
    let mut point = |reach: i32| IVec2::new(rng.i32(-reach..=reach), rng.i32(-reach..=reach));
    let corners = rect(-20_000, -20_000, 20_000, 20_000).map(|at| point(4_000) + IVec2::from(at));
    world.add_shape(Shape::room(corners).grown(radius)).unwrap();
    for index in 0..15 {
        let (at, others) = (point(18_000), [point(5_000), point(5_000)]);
        let (tile, three) = (at / 2_048 * 2_048, [at, at + others[0], at + others[1]]);
        let shape = match index % 3 {
            0 => Shape::polygon(three),
            1 => Shape::polygon(rect(tile.x, tile.y, tile.x + 4_096, tile.y + 2_048)),
            _ => Shape::wall(three),
        };
        world.add_shape(shape.grown(radius)).unwrap();
    }
    let mut starts = std::iter::repeat_with(|| point(15_000));
    let wire = starts.find_map(|at| world.add_wire(at, at).ok()).unwrap();
    (world, wire)
}
