//! The shapes that a generated board can have instead of a rectangle.

use crate::grid::{Cell, Extent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outline {
    Oval,
    Diamond,
    Cross,
    Hourglass,
    Ring,
    House,
    Slant,
}

impl Outline {
    pub const ALL: [Self; 7] = [
        Self::Oval,
        Self::Diamond,
        Self::Cross,
        Self::Hourglass,
        Self::Ring,
        Self::House,
        Self::Slant,
    ];

    pub fn name(self) -> &'static str {
        ["oval", "diamond", "cross", "hourglass", "ring", "house", "slant"][self as usize]
    }

    /// Whether `cell` is inside this shape when it is stretched to fill `extent`. Only integers are
    /// used, so that every machine generates the same board.
    pub(super) fn contains(self, cell: Cell, extent: Extent) -> bool {
        // Scale each coordinate to run from about -100 at one edge to 100 at the other.
        let from_middle = |at: i32, side: i32| (2 * at + 1 - side) * 100 / side;
        let (x, y) = (from_middle(cell.x, extent.width), from_middle(cell.y, extent.height));
        match self {
            Self::Oval => x * x + y * y < 10_500,
            Self::Diamond => x.abs() + y.abs() < 120,
            Self::Cross => x.abs() < 50 || y.abs() < 50,
            Self::Hourglass => y.abs() < 45 + x.abs() * 3 / 4,
            Self::Ring => x.abs() + y.abs() < 160 && x.abs().max(y.abs()) > 22,
            Self::House => x.abs() < y + 115,
            Self::Slant => (x + y).abs() < 105,
        }
    }
}
