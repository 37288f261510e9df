//! What a move reports back.

use std::fmt;

use serde::Serialize;

use crate::grid::{Cell, Segment};
use crate::level::MovesError;

/// Something that a move did. Cells are as in the map, except the robot's and a crate's, which
/// keep counting round a wrapping board.
///
/// It serialises as `{"turned_on":[3,1]}`, `{"caught":1}` or `"won"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// The active robot stepped onto this cell.
    Moved(Cell),
    /// A crate was pushed onto this cell.
    Pushed(Cell),
    /// The wire let go of this many corners.
    Released(usize),
    /// The wire caught on this many corners.
    Caught(usize),
    /// The lamp or switch on this cell came on.
    TurnedOn(Cell),
    /// The lamp or switch on this cell went off.
    TurnedOff(Cell),
    /// The puzzle is won.
    Won,
    /// A tug hauled a crate onto this cell.
    Hauled(Cell),
}

/// Why a move was refused: the first of these that applies, except that `Slack` and `Balanced` come
/// straight after `Solved`. It prints and serialises as the word in `trace`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Refusal {
    /// The puzzle is already won.
    Solved,
    /// A solid, water, the other twin, or a crate that has nowhere to go.
    Blocked,
    /// A closed gate.
    Gate,
    /// The crate would trap the wire against another solid, or cover the outlet.
    Pinch,
    /// The robot and its wire would pass over each other, and the puzzle forbids that.
    Crossing,
    /// The wire would be too long.
    Length,
    /// The wire would touch a fuse.
    Fuse,
    /// Over 4 million bends, or over a million cells from the start.
    Limit,
    /// A tug has nothing to haul: the wire bends on no crate, or there is no winch.
    Slack,
    /// A tug pulls the crate equally along both axes, or not at all.
    Balanced,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Solved => "solved",
            Self::Blocked => "blocked",
            Self::Gate => "gate",
            Self::Pinch => "pinch",
            Self::Crossing => "crossing",
            Self::Length => "length",
            Self::Fuse => "fuse",
            Self::Limit => "limit",
            Self::Slack => "slack",
            Self::Balanced => "balanced",
        })
    }
}

impl std::error::Error for Refusal {}

/// A refused move of a move string. It serialises as `{"move":2,"reason":"blocked"}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Refused {
    /// Which move, counting from 1. Hand-overs are not counted.
    #[serde(rename = "move")]
    pub number: usize,
    /// Why it was refused.
    pub reason: Refusal,
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move {} was refused: {}", self.number, self.reason)
    }
}

/// Why `walk` did not play a move string to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WalkError {
    /// The string cannot be read, so none of it was played.
    #[error(transparent)]
    Unreadable(#[from] MovesError),
    /// A move of a wire puzzle was refused.
    #[error("{0}")]
    Refused(Refused),
    /// The robot of a rope level touched a fuse.
    #[error("tick {tick} touched the fuse at ({}, {})", .fuse.x, .fuse.y)]
    #[non_exhaustive]
    Zapped {
        /// Which tick of the string, counting from 1.
        tick: usize,
        /// The fuse's cell, on lap 0.
        fuse: Cell,
    },
}

/// What stood in a refused move's way, so that the refusal can be shown where it happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Blame {
    Cell(Cell),
    Strand(Segment),
    WholeWire,
}
