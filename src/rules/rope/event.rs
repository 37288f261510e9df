//! What a tick of rope mode reports back.

use crate::grid::Cell;

/// Something that a tick did, for sound and animation. Cells are on lap 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RopeEvent {
    Jumped,
    Landed,
    /// The rope began to hold the robot.
    Taut,
    TurnedOn(Cell),
    TurnedOff(Cell),
    /// The robot touched this fuse, and the level has started again.
    Zapped(Cell),
    Won,
}
