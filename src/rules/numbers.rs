//! How many numbered lamps the wire lights, which depends on the order of its legs.

use crate::wire::{Rank, Ranked};

/// For each count of numbered lamps lit before a leg, the count after it.
pub(crate) type Counts = [u8; 10];
pub(crate) const UNCHANGED: Counts = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];

/// Updates `counts` for one more corner. `touched` has a bit for each number at that corner, and at
/// most one of them is lit there.
pub(crate) fn past_corner(counts: Counts, touched: u16) -> Counts {
    counts.map(|lit| lit + u8::from(touched >> (lit + 1) & 1 == 1))
}

#[derive(Clone, Debug, Default)]
pub(super) struct Numbers {
    /// For each count of lit lamps, the legs that would raise it, with the new count.
    raising: [Ranked<u8>; 10],
    /// The legs that do raise the count, in order from the outlet, with the new count.
    rises: Vec<(Rank, u8)>,
}

impl Numbers {
    pub fn lit(&self) -> u8 {
        self.last_rise().1
    }

    #[inline]
    pub fn add(&mut self, rank: Rank, counts: Counts) {
        if counts != UNCHANGED {
            self.change(rank, counts, |legs, count| legs.insert(rank, count));
        }
    }

    #[inline]
    pub fn remove(&mut self, rank: Rank, counts: Counts) {
        if counts != UNCHANGED {
            self.change(rank, counts, |legs, _| legs.remove(rank));
        }
    }

    fn change(&mut self, rank: Rank, counts: Counts, edit: impl Fn(&mut Ranked<u8>, u8)) {
        for before in UNCHANGED.into_iter().filter(|&before| counts[before as usize] > before) {
            edit(&mut self.raising[before as usize], counts[before as usize]);
        }
        self.rises.retain(|&(earlier, _)| earlier < rank);
        while let (at, lit) = self.last_rise()
            && self.raising[lit as usize].len() > 0
            && let Some(rise) = self.raising[lit as usize].after(at).next()
        {
            self.rises.push(rise);
        }
    }

    fn last_rise(&self) -> (Rank, u8) {
        self.rises.last().copied().unwrap_or((Rank::OUTLET, 0))
    }
}
