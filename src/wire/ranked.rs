//! Things kept in their order along the wire: a stack at the robot's end, and editable anywhere.

use std::collections::BTreeMap;
use std::ops::Bound::{Excluded, Unbounded};

/// A place along the wire, shared by a bend and the leg that ends at it. Ranks rise towards the
/// robot with gaps between them, so that a bend can be put in without renumbering the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(u64);

impl Rank {
    pub const OUTLET: Self = Self(0);
    pub const ROBOT: Self = Self(u64::MAX);

    /// More than the most bends that a wire may have, and small enough for 10^12 to be added.
    pub(super) const WIDE_GAP: u64 = 1 << 24;

    pub(super) fn plus(self, gap: u64) -> Self {
        Self(self.0 + gap)
    }

    /// The gap at which `count` ranks fit between this and `next`, or `None` if that would crowd
    /// them. Asking more of a longer run keeps renumbering rare.
    pub(super) fn gap_for(self, count: usize, next: Self) -> Option<u64> {
        let gaps = count as u64 + 1;
        Some((next.0 - self.0) / gaps).filter(|&gap| gap >= gaps)
    }
}

/// A map by rank, in which a change at the end takes constant time and any other logarithmic.
#[derive(Clone, Debug)]
pub(crate) struct Ranked<T> {
    /// All that was here at the last change in the middle. It ranks below `top`.
    deep: BTreeMap<Rank, T>,
    top: Vec<(Rank, T)>,
}

impl<T> Default for Ranked<T> {
    fn default() -> Self {
        Self { deep: BTreeMap::new(), top: Vec::new() }
    }
}

impl<T: Copy> Ranked<T> {
    pub fn len(&self) -> usize {
        self.deep.len() + self.top.len()
    }

    pub fn last(&self) -> Option<(Rank, T)> {
        self.top.last().copied().or_else(|| self.deep.last_key_value().map(copied))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Rank, T)> {
        self.deep.iter().map(copied).chain(self.top.iter().copied())
    }

    pub fn after(&self, rank: Rank) -> impl Iterator<Item = (Rank, T)> {
        let top = &self.top[self.count_on_top(|other| other <= rank)..];
        self.deep.range((Excluded(rank), Unbounded)).map(copied).chain(top.iter().copied())
    }

    /// Nearest first.
    pub fn before(&self, rank: Rank) -> impl Iterator<Item = (Rank, T)> {
        let top = &self.top[..self.count_on_top(|other| other < rank)];
        top.iter().rev().copied().chain(self.deep.range(..rank).rev().map(copied))
    }

    pub fn insert(&mut self, rank: Rank, value: T) {
        if self.last().is_none_or(|(last, _)| last < rank) {
            self.top.push((rank, value));
        } else {
            self.deep.extend(self.top.drain(..));
            self.deep.insert(rank, value);
        }
    }

    pub fn remove(&mut self, rank: Rank) {
        if self.top.pop_if(|(last, _)| *last == rank).is_none() {
            self.deep.extend(self.top.drain(..));
            self.deep.remove(&rank);
        }
    }

    /// Most look-ups are near the end, where a search of a long wire would be wasted.
    fn count_on_top(&self, is_early: impl Fn(Rank) -> bool) -> usize {
        let near = self.top.len().saturating_sub(8);
        let start = if near > 0 && is_early(self.top[near - 1].0) { near } else { 0 };
        start + self.top[start..].partition_point(|&(rank, _)| is_early(rank))
    }
}

fn copied<T: Copy>((rank, value): (&Rank, &T)) -> (Rank, T) {
    (*rank, *value)
}
