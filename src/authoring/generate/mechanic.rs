//! The kinds of piece and rule that a generated puzzle can be asked to use.

use serde::{Deserialize, Serialize};

use crate::level::{Idea, Puzzle, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mechanic {
    Lamps,
    NoCrossing,
    Fuses,
    Water,
    Spin,
    Order,
    Gates,
    Crates,
    Wrap,
    Twins,
    Dyes,
    Double,
    Winch,
}

impl Mechanic {
    pub const ALL: [Self; 13] = [
        Self::Lamps,
        Self::NoCrossing,
        Self::Fuses,
        Self::Water,
        Self::Spin,
        Self::Order,
        Self::Gates,
        Self::Crates,
        Self::Wrap,
        Self::Twins,
        Self::Dyes,
        Self::Double,
        Self::Winch,
    ];

    /// The kinds of lamp.
    pub const LAMPS: [Self; 5] = [Self::Lamps, Self::Spin, Self::Order, Self::Dyes, Self::Double];

    /// The mechanic without which no move can use `idea`, if there is one.
    pub(super) fn behind(idea: Idea) -> Option<Self> {
        match idea {
            Idea::LetGo | Idea::Afar | Idea::Graze => Some(Self::Lamps),
            Idea::OffPad | Idea::Post | Idea::Tow => Some(Self::Crates),
            Idea::Haul | Idea::Pulley => Some(Self::Winch),
            Idea::Skip => Some(Self::Twins),
            Idea::Borrow => Some(Self::Gates),
            Idea::LapBack => Some(Self::Wrap),
            Idea::Coil | Idea::Unwind | Idea::Cross => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Lamps => "lamps",
            Self::NoCrossing => "no-crossing",
            Self::Fuses => "fuses",
            Self::Water => "water",
            Self::Spin => "spin",
            Self::Order => "order",
            Self::Gates => "gates",
            Self::Crates => "crates",
            Self::Wrap => "wrap",
            Self::Twins => "twins",
            Self::Dyes => "dyes",
            Self::Double => "double",
            Self::Winch => "winch",
        }
    }

    /// The name that is shown to players.
    pub fn plural(self) -> &'static str {
        match self {
            Self::NoCrossing => "no crossing",
            Self::Spin => "spin lamps",
            Self::Order => "numbered lamps",
            Self::Wrap => "joined edges",
            Self::Double => "double lamps",
            Self::Winch => "the winch",
            _ => self.name(),
        }
    }

    pub fn is_in(self, puzzle: &Puzzle) -> bool {
        let has = |test: fn(Tile) -> bool| puzzle.board.find(test).next().is_some();
        match self {
            Self::Lamps => has(|tile| tile == Tile::Lamp),
            Self::NoCrossing => !puzzle.crossing,
            Self::Fuses => has(|tile| tile == Tile::Fuse),
            Self::Water => has(|tile| tile == Tile::Water),
            Self::Spin => has(|tile| matches!(tile, Tile::SpinLamp(_))),
            Self::Order => has(|tile| tile == Tile::Numbered(2)),
            Self::Gates => has(|tile| matches!(tile, Tile::Gate(_))),
            Self::Crates => has(|tile| tile == Tile::Pad),
            Self::Dyes => has(|tile| matches!(tile, Tile::ColourLamp(_))),
            Self::Double => has(|tile| tile == Tile::DoubleLamp),
            Self::Wrap => puzzle.board.extent.wrap,
            Self::Winch => puzzle.winch,
            Self::Twins => puzzle.twin().is_some(),
        }
    }
}
