//! A move of a wire puzzle: which robot makes it, and what that robot does.

use serde::{Deserialize, Serialize};

use super::Direction;

/// One of the two robots that a wire may join.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mover {
    /// `@`, at the wire's last point. It moves first, and is the only robot on a map with a charger.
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
    pub kind: StepKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum StepKind {
    /// The robot goes one cell, and pushes any crate that is there.
    Walk(Direction),
    /// The robot stays where it is, and its winch hauls a crate.
    Tug,
}

impl StepKind {
    pub const ALL: [Self; 5] = {
        let [left, up, right, down] = Direction::ALL;
        [Self::Walk(left), Self::Walk(up), Self::Walk(right), Self::Walk(down), Self::Tug]
    };

    /// The move's letter in a move string.
    pub fn letter(self) -> char {
        match self {
            Self::Walk(direction) => direction.letter(),
            Self::Tug => 'T',
        }
    }
}

impl Step {
    pub const fn walk(mover: Mover, direction: Direction) -> Self {
        Self { mover, kind: StepKind::Walk(direction) }
    }

    pub const fn tug(mover: Mover) -> Self {
        Self { mover, kind: StepKind::Tug }
    }

    /// The way that the robot walks, or `None` for a tug.
    pub fn direction(self) -> Option<Direction> {
        match self.kind {
            StepKind::Walk(direction) => Some(direction),
            StepKind::Tug => None,
        }
    }
}

impl From<Direction> for Step {
    fn from(direction: Direction) -> Self {
        Self::walk(Mover::Robot, direction)
    }
}
