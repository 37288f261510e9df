//! Dragging the wire with a crate: turn it into a walk over cells, lead that walk round the
//! crate's front, and pull it taut again.

use super::walk::{cells_along, follow};
use super::{Draft, Wire};
use crate::grid::{Cell, Direction, Patch, Segment, Solids};

/// A crate at `from` about to move one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Push {
    pub from: Cell,
    pub direction: Direction,
}

impl Push {
    pub fn to(self) -> Cell {
        self.from.step(self.direction)
    }

    /// Whether the crate meets `leg` on its way, on any lap.
    pub fn disturbs(self, leg: Segment, solids: &Solids) -> bool {
        [self.from, self.to()].iter().any(|&cell| leg.touches(Patch::Square, cell, solids.extent()))
    }

    pub fn apply(self, solids: &mut Solids) {
        solids.set(self.from, false);
        solids.set(self.to(), true);
    }

    pub fn reversed(self) -> Self {
        Self { from: self.to(), direction: self.direction.opposite() }
    }

    /// The cells round the front of `target`, from one flank to the other.
    ///
    /// ```text
    ///  1 2 3
    ///  0 T 4     the crate comes from below
    ///    $
    /// ```
    fn front_of(self, target: Cell) -> [Cell; 5] {
        let right = self.direction.clockwise();
        let (left, ahead) = (right.opposite(), target.step(self.direction));
        [target.step(left), ahead.step(left), ahead, ahead.step(right), target.step(right)]
    }
}

/// The wire from one of its legs onward, as a walk that keeps clear of a crate's whole path.
#[derive(Clone, Debug)]
pub(crate) struct Detour {
    first_leg: usize,
    pub walk: Vec<Cell>,
}

impl Detour {
    /// `solids` is the board before the push, and `first_leg` is no later than the first leg that
    /// the push disturbs. A pinch gives the solid that the wire would be trapped against.
    pub fn round(push: Push, wire: &Wire, first_leg: usize, solids: &Solids) -> Result<Self, Cell> {
        let extent = solids.extent();
        let target = extent.fold(push.to());
        let mut walk: Vec<Cell> = Vec::new();
        let mut cells = cells_along(wire, first_leg, solids, target).into_iter();
        while let Some(cell) = cells.next() {
            if extent.fold(cell) != target {
                walk.push(cell);
                continue;
            }
            let front = push.front_of(cell);
            let place = |cell: Option<Cell>| front.iter().position(|&other| Some(other) == cell);
            // Only a walk that starts here has no way in: the crate would cover the outlet.
            let (Some(mut at), Some(exit)) = (place(walk.last().copied()), place(cells.next()))
            else {
                return Err(cell);
            };
            // A taut wire never enters a gap and backs out, so each of these cells is needed.
            while at != exit {
                at = if at < exit { at + 1 } else { at - 1 };
                if solids.contains(front[at]) {
                    return Err(front[at]);
                }
                walk.push(front[at]);
            }
        }
        Ok(Self { first_leg, walk })
    }

    /// Pulls the walk taut among `solids`, the board after the push.
    pub fn tighten<'a>(&self, wire: &'a Wire, solids: &Solids) -> Draft<'a> {
        // The bend that starts the leg may be let go, so the wire's end starts on it.
        let mut draft = Draft::keeping(wire, self.first_leg.saturating_sub(1));
        follow(&mut draft, solids, wire.point(self.first_leg), &self.walk);
        draft
    }
}
