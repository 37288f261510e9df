//! Drags the wire with a moving crate. The affected legs are converted to a walk over cells, the
//! walk is rerouted round the front of the crate, and the result is pulled taut again.

use serde::{Deserialize, Serialize};

use super::splicer::Splicer;
use super::walk::{cells_along_with, follow};
use super::{Bend, BendStack, Rank, Splice, Wire};
use crate::grid::{Cell, Direction, Extent, Patch, Point, Segment, Side, Solids};

/// A crate at `from` about to move one cell, whether a robot pushes it or a winch hauls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Push {
    pub from: Cell,
    pub direction: Direction,
}

impl Push {
    pub fn to(self) -> Cell {
        self.from.step(self.direction)
    }

    pub fn path(self) -> [Cell; 2] {
        [self.from, self.to()]
    }

    /// Whether the crate meets `leg` on its way, on any lap.
    pub fn meets(self, leg: Segment, extent: Extent) -> bool {
        self.path().into_iter().any(|cell| leg.touches(Patch::Square, cell, extent))
    }

    pub fn apply(self, solids: &mut Solids) {
        solids.set(self.from, false);
        solids.set(self.to(), true);
    }

    pub fn reversed(self) -> Self {
        Self { from: self.to(), direction: self.direction.opposite() }
    }

    /// Returns the changes that the push makes to `wire`, given the solids after the push and the
    /// disturbed legs in order. If the wire would be pinched, the error is the solid that traps it.
    pub fn drag(
        self,
        wire: &Wire,
        disturbed: impl IntoIterator<Item = Rank>,
        solids: &Solids,
    ) -> Result<Vec<Splice>, Cell> {
        let mut splices: Vec<Splice> = Vec::new();
        for leg in disturbed {
            match splices.last() {
                Some(last) if last.through == Rank::ROBOT => break,
                Some(last) if last.through >= leg => {}
                _ => self.drag_from(wire, leg, solids, &mut splices)?,
            }
        }
        Ok(splices)
    }

    /// Re-lays the wire from leg `first` until it rejoins one of its old bends beyond the crate. A
    /// wire that is taut at every bend is taut as a whole, so the rest needs no change.
    fn drag_from(
        self,
        wire: &Wire,
        first: Rank,
        solids: &Solids,
        splices: &mut Vec<Splice>,
    ) -> Result<(), Cell> {
        let (after, start) = wire.point_before(first);
        let mut splicer = Splicer::cut(wire, after, start, splices);
        let mut legs = wire.legs_after(after, start).peekable();
        let mut stretch = Vec::new();
        while let Some((rank, leg)) = legs.next() {
            stretch.push(leg);
            // A walk can only start and end away from the crate.
            if self.meets(Segment::new(leg.to, leg.to), solids.extent()) {
                continue;
            }
            let ends = Segment::new(stretch[0].from, leg.to);
            follow(&mut splicer, solids, ends, &self.detour(stretch.drain(..), solids)?, 1);
            if let Some(&(_, next)) = legs.peek()
                && !self.meets(next, solids.extent())
                && let Some(bend) = held_bend(splicer.pivot(), next, solids)
            {
                splicer.push(bend);
                splicer.close(rank);
                return Ok(());
            }
        }
        splicer.close(Rank::ROBOT);
        Ok(())
    }

    /// Returns a walk that winds as `legs` do but avoids the crate's whole path, or else the solid
    /// that pinches the wire. `solids` may be from before or after the push.
    pub fn detour(
        self,
        legs: impl Iterator<Item = Segment>,
        solids: &Solids,
    ) -> Result<Vec<Cell>, Cell> {
        let extent = solids.extent();
        let [source, target] = self.path().map(|cell| extent.fold(cell));
        let was_solid = |cell| match extent.fold(cell) {
            cell if cell == source || cell == target => cell == source,
            cell => solids.contains(cell),
        };
        let mut walk: Vec<Cell> = Vec::new();
        let mut cells = cells_along_with(legs, extent, was_solid, target).into_iter();
        while let Some(cell) = cells.next() {
            if extent.fold(cell) != target {
                walk.push(cell);
                continue;
            }
            let front = self.front_of(cell);
            let place = |cell: Option<Cell>| front.iter().position(|&other| Some(other) == cell);
            // Only a walk that starts here has no way in: the crate would cover the outlet.
            let (Some(mut at), Some(exit)) = (place(walk.last().copied()), place(cells.next()))
            else {
                return Err(cell);
            };
            // A taut wire never enters a gap and backs out, so each of these cells is needed.
            while at != exit {
                at = if at < exit { at + 1 } else { at - 1 };
                if was_solid(front[at]) {
                    return Err(front[at]);
                }
                walk.push(front[at]);
            }
        }
        Ok(walk)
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

/// The bend between a leg from `before` and `leg`, or `None` if no solid lies inside the turn to
/// hold it.
fn held_bend(before: Point, leg: Segment, solids: &Solids) -> Option<Bend> {
    let (incoming, inward) = (leg.from - before, solids.holder(leg.from)?.centre() - leg.from);
    let side = Side::of_turn(incoming, leg.heading())?;
    let is_inside = |heading| Side::of_turn(heading, inward) == Some(side);
    (is_inside(incoming) && is_inside(leg.heading())).then_some(Bend { at: leg.from, side })
}
