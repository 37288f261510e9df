//! The wire among polygons, against fixed cases, the grid and a reference with another method.

mod api;
mod cases;
mod grid;
mod limits;
mod properties;
mod reference;
mod trial;

use tautline::plane::World;

fn rect(left: i32, top: i32, right: i32, bottom: i32) -> [[i32; 2]; 4] {
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// All that a caller can see of a world.
fn state(world: &World) -> String {
    format!("{world:?}")
}
