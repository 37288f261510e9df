//! A move of a wire puzzle: which robot moves, and in which direction.

use serde::{Deserialize, Serialize};

use super::Direction;

/// One of the two robots that a wire may join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mover {
    /// `@`, at the wire's last point. It moves first, and alone where there is a charger.
    #[default]
    Robot,
    /// `&`, at the wire's first point.
    Twin,
}

impl Mover {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Robot => Self::Twin,
            Self::Twin => Self::Robot,
        }
    }
}

/// One move of a wire puzzle. Hand-overs are not moves: one is implied wherever the mover changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Step {
    pub mover: Mover,
    pub direction: Direction,
}

impl From<Direction> for Step {
    fn from(direction: Direction) -> Self {
        Self { mover: Mover::Robot, direction }
    }
}
