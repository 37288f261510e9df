//! The indexes that are updated as the wire's legs change, so that no rule has to rescan the wire.

use super::Event;
use super::contacts::Contacts;
use super::winch::CrateBends;
use crate::grid::{Cell, Segment};
use crate::wire::{LegIndex, Rank, Strands};

#[derive(Clone, Debug)]
pub(super) struct Indexes {
    pub contacts: Contacts,
    /// Kept only if the puzzle has crates or forbids crossing.
    pub strands: Option<Strands>,
    /// Kept only if the puzzle has a winch.
    pub crate_bends: Option<CrateBends>,
    /// Each corner caught (1) or let go (-1) since the last `settle`.
    turnover: Vec<(Cell, i8)>,
}

impl Indexes {
    pub fn new(
        contacts: Contacts,
        strands: Option<Strands>,
        crate_bends: Option<CrateBends>,
    ) -> Self {
        Self { contacts, strands, crate_bends, turnover: Vec::new() }
    }

    /// Reports the net changes since the last call.
    pub fn settle(&mut self, mut report: impl FnMut(Event)) {
        self.turnover.sort_unstable();
        let (mut released, mut caught) = (0, 0);
        for corner in self.turnover.chunk_by(|a, b| a.0 == b.0) {
            let net: isize = corner.iter().map(|&(_, change)| isize::from(change)).sum();
            *(if net < 0 { &mut released } else { &mut caught }) += net.unsigned_abs();
        }
        self.turnover.clear();
        if released > 0 {
            report(Event::Released(released));
        }
        if caught > 0 {
            report(Event::Caught(caught));
        }
        self.contacts.settle(report);
    }
}

impl LegIndex for Indexes {
    fn add(&mut self, rank: Rank, leg: Segment) {
        self.turnover.push((leg.to.cell(), 1));
        self.contacts.add(rank, leg);
        self.strands.iter_mut().for_each(|strands| strands.add(rank, leg));
        self.crate_bends.iter_mut().for_each(|bends| bends.add(rank, leg));
    }

    fn remove(&mut self, rank: Rank, leg: Segment) {
        self.turnover.push((leg.to.cell(), -1));
        self.contacts.remove(rank, leg);
        self.strands.iter_mut().for_each(|strands| strands.remove(rank, leg));
        self.crate_bends.iter_mut().for_each(|bends| bends.remove(rank, leg));
    }
}
