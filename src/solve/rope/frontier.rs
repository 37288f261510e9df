//! The queue of a search that has no estimate of the way to its goal.
//!
//! Entries are sorted into *niches*, and the niche that has been served least goes next. So whatever
//! is new is tried at once, and no corner of the level can use up the search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::solve::budget::{map_bytes, vec_bytes};

struct Niche<T> {
    waiting: BinaryHeap<Reverse<T>>,
    /// When the niche is next served. Each serving adds `interval`.
    due: u64,
    interval: u64,
}

pub(super) struct Frontier<K, T> {
    indices: FxHashMap<K, usize>,
    niches: Vec<Niche<T>>,
    /// The `due` and index of each niche that has entries.
    turns: BinaryHeap<Reverse<(u64, usize)>>,
    entries: usize,
}

impl<K: Hash + Eq, T: Ord> Frontier<K, T> {
    pub fn new() -> Self {
        Self {
            indices: FxHashMap::default(),
            niches: Vec::new(),
            turns: BinaryHeap::new(),
            entries: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.indices)
            + vec_bytes(&self.niches)
            + (4 * self.niches.len() + 2 * self.entries) * size_of::<T>()
    }

    /// A niche with twice the `interval` is served half as often.
    pub fn push(&mut self, key: K, interval: u64, entry: T) {
        let index = *self.indices.entry(key).or_insert(self.niches.len());
        if index == self.niches.len() {
            self.niches.push(Niche { waiting: BinaryHeap::new(), due: interval, interval });
        }
        let niche = &mut self.niches[index];
        if niche.waiting.is_empty() {
            self.turns.push(Reverse((niche.due, index)));
        }
        niche.waiting.push(Reverse(entry));
        self.entries += 1;
    }

    /// Takes the least entry of the niche that is due first.
    pub fn pop(&mut self) -> Option<T> {
        let Reverse((_, index)) = self.turns.pop()?;
        let niche = &mut self.niches[index];
        let Reverse(entry) = niche.waiting.pop()?;
        self.entries -= 1;
        niche.due = niche.due.saturating_add(niche.interval);
        if !niche.waiting.is_empty() {
            self.turns.push(Reverse((niche.due, index)));
        }
        Some(entry)
    }
}
