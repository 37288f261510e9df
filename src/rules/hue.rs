//! The wire's colour: what changes it, and which lamps it lights.

use crate::grid::Point;
use crate::level::{Board, Dye, Tile};

/// The wire starts plain, at the outlet or the twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Hue {
    Plain,
    Dyed(Dye),
}

impl Hue {
    /// The colour that the wire takes at `corner`, if a dye is there. Two different dyes cancel to
    /// plain.
    pub fn given_at(board: &Board, corner: Point) -> Option<Self> {
        let dyes = corner.cells_around().into_iter().filter_map(|cell| {
            let Tile::Dye(dye) = board.tile(cell) else { return None };
            Some(Self::Dyed(dye))
        });
        dyes.reduce(|a, b| if a == b { a } else { Self::Plain })
    }

    /// Whether a wire of this colour lights a colour lamp that needs `dye`.
    pub fn lights(self, dye: Dye) -> bool {
        self == Self::Dyed(dye)
    }
}
