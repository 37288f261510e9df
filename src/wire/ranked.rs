//! An ordered map for items along the wire, which acts as a stack at each end and can be edited
//! anywhere.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Bound::{Excluded, Unbounded};

/// A sort key along the wire, shared by a bend and the leg that ends at it. Ranks increase towards
/// the robot and have gaps, so that a bend can be inserted without renumbering the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rank(u64);

impl Rank {
    pub const OUTLET: Self = Self(0);
    pub const ROBOT: Self = Self(u64::MAX);
    /// The rank that numbering starts from, with as many ranks below it as above.
    pub(super) const MIDDLE: Self = Self(1 << 63);

    /// The usual gap between ranks. It exceeds the limit on bends, yet lets each end add 10^11
    /// bends.
    pub(super) const WIDE_GAP: u64 = 1 << 24;

    pub(super) fn plus(self, gap: u64) -> Self {
        Self(self.0 + gap)
    }

    pub(super) fn minus(self, gap: u64) -> Self {
        Self(self.0 - gap)
    }

    /// The gap that spaces `count` ranks between this one and `next`, or `None` if they would be
    /// too close. Longer runs need wider gaps, which keeps renumbering rare.
    pub(super) fn gap_for(self, count: usize, next: Self) -> Option<u64> {
        let gaps = count as u64 + 1;
        Some((next.0 - self.0) / gaps).filter(|&gap| gap >= gaps)
    }
}

/// A map by rank, in which a change at either end takes constant time and any other logarithmic.
///
/// ```text
///  outlet or twin  <- low | deep | high ->  robot
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Ranked<T> {
    low: VecDeque<(Rank, T)>,
    /// The items that were present at the last edit in the middle.
    deep: BTreeMap<Rank, T>,
    high: VecDeque<(Rank, T)>,
}

impl<T> Default for Ranked<T> {
    fn default() -> Self {
        Self { low: VecDeque::new(), deep: BTreeMap::new(), high: VecDeque::new() }
    }
}

impl<T: Copy> Ranked<T> {
    pub fn len(&self) -> usize {
        self.low.len() + self.deep.len() + self.high.len()
    }

    pub fn first(&self) -> Option<(Rank, T)> {
        let inner = || self.deep.first_key_value().map(copied).or(self.high.front().copied());
        self.low.front().copied().or_else(inner)
    }

    #[inline]
    pub fn last(&self) -> Option<(Rank, T)> {
        self.nth_back(0)
    }

    /// The item `count` places from the robot's end. Every move asks for the last two, which are
    /// nearly always in `high`.
    #[inline]
    pub fn nth_back(&self, count: usize) -> Option<(Rank, T)> {
        let (rank, value) = match self.high.len().checked_sub(count + 1) {
            Some(index) => (&self.high[index].0, &self.high[index].1),
            None if self.low.is_empty() && self.deep.is_empty() => return None,
            None => self.nth_back_below_high(count - self.high.len())?,
        };
        Some((*rank, *value))
    }

    /// The slow path. It returns references, which fit in registers, so that the fast path need not
    /// go through memory.
    #[inline(never)]
    fn nth_back_below_high(&self, count: usize) -> Option<(&Rank, &T)> {
        self.low.iter().map(|(rank, value)| (rank, value)).chain(&self.deep).nth_back(count)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Rank, T)> {
        let deep = self.deep.iter().map(copied);
        self.low.iter().copied().chain(deep).chain(self.high.iter().copied())
    }

    pub fn after(&self, rank: Rank) -> impl Iterator<Item = (Rank, T)> {
        let [low, high] = [&self.low, &self.high]
            .map(|run| run.range(count_early(run, |other| other <= rank)..).copied());
        low.chain(self.deep.range((Excluded(rank), Unbounded)).map(copied)).chain(high)
    }

    /// The items ranked below `rank`, nearest first.
    pub fn before(&self, rank: Rank) -> impl Iterator<Item = (Rank, T)> {
        let [low, high] = [&self.low, &self.high]
            .map(|run| run.range(..count_early(run, |other| other < rank)).copied());
        low.chain(self.deep.range(..rank).map(copied)).chain(high).rev()
    }

    pub fn insert(&mut self, rank: Rank, value: T) {
        if self.last().is_none_or(|(last, _)| last < rank) {
            self.high.push_back((rank, value));
        } else if self.first().is_some_and(|(first, _)| rank < first) {
            self.low.push_front((rank, value));
        } else {
            self.deepen();
            self.deep.insert(rank, value);
        }
    }

    pub fn remove(&mut self, rank: Rank) {
        let is_it = |entry: &mut (Rank, T)| entry.0 == rank;
        let is_gone = self.high.pop_back_if(is_it).is_some()
            || self.low.pop_front_if(is_it).is_some()
            || self.high.pop_front_if(is_it).is_some()
            || self.low.pop_back_if(is_it).is_some()
            || self.deep.remove(&rank).is_some();
        if !is_gone {
            self.deepen();
            self.deep.remove(&rank);
        }
    }

    fn deepen(&mut self) {
        self.deep.extend(self.low.drain(..).chain(self.high.drain(..)));
    }
}

/// Counts the leading items that pass `is_early`. Most look-ups are near an end, so try there
/// before a binary search.
fn count_early<T>(run: &VecDeque<(Rank, T)>, is_early: impl Fn(Rank) -> bool) -> usize {
    const NEAR: usize = 8;
    let is_early = |entry: &(Rank, T)| is_early(entry.0);
    if run.len() <= NEAR || is_early(&run[run.len() - NEAR]) {
        run.iter().rposition(is_early).map_or(0, |index| index + 1)
    } else if is_early(&run[NEAR]) {
        run.partition_point(is_early)
    } else {
        run.iter().take_while(|entry| is_early(entry)).count()
    }
}

fn copied<T: Copy>((rank, value): (&Rank, &T)) -> (Rank, T) {
    (*rank, *value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_a_plain_map_wherever_it_is_changed() {
        for seed in 0..40 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let (mut ranked, mut plain) = (Ranked::default(), BTreeMap::new());
            for value in 0..300 {
                let first = plain.keys().next().copied().unwrap_or(Rank::MIDDLE);
                let last = plain.keys().next_back().copied().unwrap_or(Rank::MIDDLE);
                let within = Rank(rng.u64(first.0..=last.0));
                let ends =
                    [first.minus(2), first.minus(2), last.plus(2), last.plus(2), first, last];
                let rank = if rng.u8(..60) == 0 { within } else { ends[rng.usize(..6)] };
                if plain.remove(&rank).is_some() {
                    ranked.remove(rank);
                } else {
                    plain.insert(rank, value);
                    ranked.insert(rank, value);
                }
                let all = || plain.iter().map(copied);
                assert!(ranked.iter().eq(all()));
                assert_eq!((ranked.first(), ranked.last()), (all().next(), all().next_back()));
                assert_eq!(ranked.nth_back(1), all().nth_back(1));
                assert!(ranked.after(within).eq(all().filter(|entry| entry.0 > within)));
                assert!(ranked.before(within).eq(all().rev().filter(|entry| entry.0 < within)));
            }
        }
    }
}
