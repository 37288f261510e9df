//! An index of where a wire's fixed legs lie, so that no rule has to rescan the wire.

use crate::grid::{Cell, Extent, Patch, Segment};

/// For each cell, the earliest leg that touches its patch on any lap.
///
/// Legs come and go as a stack, so the earliest is the last to leave and no count is needed.
#[derive(Clone, Debug)]
pub(crate) struct Footprint {
    patch: Patch,
    extent: Extent,
    /// The leg's index plus one; zero is no leg, so a large board's untouched pages cost nothing.
    earliest: Vec<u32>,
}

impl Footprint {
    pub fn new(patch: Patch, extent: Extent) -> Self {
        Self { patch, extent, earliest: vec![0; extent.area()] }
    }

    pub fn patch(&self) -> Patch {
        self.patch
    }

    pub fn add(&mut self, index: usize, leg: Segment) {
        self.replace(leg, 0, index as u32 + 1);
    }

    pub fn remove(&mut self, index: usize, leg: Segment) {
        self.replace(leg, index as u32 + 1, 0);
    }

    pub fn earliest_leg(&self, cell: Cell) -> Option<usize> {
        (self.earliest[self.extent.index(cell)?] as usize).checked_sub(1)
    }

    fn replace(&mut self, leg: Segment, old: u32, new: u32) {
        leg.for_each_touched(self.patch, self.extent, |cell| {
            if self.earliest[cell] == old {
                self.earliest[cell] = new;
            }
        });
    }
}
