//! What a tick of rope mode reports back.

use serde::Serialize;

use crate::grid::Cell;

/// Something that a tick did. Cells are on lap 0. It serialises as `"jumped"` or `{"zapped":[3,1]}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum RopeEvent {
    /// The robot jumped, from the ground or off the rope.
    Jumped,
    /// The robot came down on the ground.
    Landed,
    /// The rope began to hold the robot.
    Taut,
    /// The lamp on this cell came on.
    TurnedOn(Cell),
    /// The lamp on this cell went off.
    TurnedOff(Cell),
    /// The robot touched this fuse, and the level has started again.
    Zapped(Cell),
    /// The level is won.
    Won,
}
