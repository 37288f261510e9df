//! An index of where a wire's fixed legs lie, so that no rule has to rescan the wire.

use std::collections::hash_map::Entry;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::{LegIndex, Rank, Ranked};
use crate::grid::{Cell, Extent, Patch, Point, Segment};

/// A strand is the line that a leg lies on, moved to lap 0. Any number of legs may share one.
#[derive(Clone, Debug)]
pub(crate) struct Strands {
    extent: Extent,
    legs: FxHashMap<Segment, Ranked<()>>,
    /// By a cell's place in reading order, the strands that touch its square on any lap.
    by_cell: FxHashMap<usize, Vec<Segment>>,
}

impl Strands {
    pub fn new(extent: Extent) -> Self {
        Self { extent, legs: FxHashMap::default(), by_cell: FxHashMap::default() }
    }

    /// The strands that touch either of `cells`, some perhaps twice.
    pub fn touching(&self, cells: [Cell; 2]) -> impl Iterator<Item = Segment> {
        let lists =
            cells.into_iter().filter_map(|cell| self.by_cell.get(&self.extent.index(cell)?));
        lists.flatten().copied()
    }

    /// The legs that touch either of `cells`, in their order along the wire.
    pub fn legs_touching(&self, cells: [Cell; 2]) -> impl Iterator<Item = Rank> {
        let ranks = |strand| self.legs[&strand].iter().map(|(rank, ())| rank);
        self.touching(cells).map(ranks).kmerge()
    }

    fn strand_of(&self, leg: Segment) -> Segment {
        let start = leg.from.cell();
        let shift = Point::new(2 * (self.extent.fold(start).x - start.x), 0);
        Segment::new(leg.from + shift, leg.to + shift)
    }
}

impl LegIndex for Strands {
    fn add(&mut self, rank: Rank, leg: Segment) {
        let strand = self.strand_of(leg);
        let legs = self.legs.entry(strand).or_insert_with(|| {
            strand.for_each_touched(Patch::Square, self.extent, |cell| {
                self.by_cell.entry(cell).or_default().push(strand);
            });
            Ranked::default()
        });
        legs.insert(rank, ());
    }

    fn remove(&mut self, rank: Rank, leg: Segment) {
        let strand = self.strand_of(leg);
        let Entry::Occupied(mut legs) = self.legs.entry(strand) else { return };
        legs.get_mut().remove(rank);
        if legs.get().len() > 0 {
            return;
        }
        legs.remove();
        strand.for_each_touched(Patch::Square, self.extent, |cell| {
            let strands = self.by_cell.entry(cell).or_default();
            if let Some(index) = strands.iter().rposition(|&other| other == strand) {
                strands.swap_remove(index);
            }
        });
    }
}
