//! Changing a wire, and telling its indexes of each leg that comes or goes.

use std::borrow::Cow;

use super::walk::follow;
use super::{Bend, BendStack, Length, Rank, Wire, swing};
use crate::grid::{Cell, Point, Segment, Solids};

/// Follows the legs that end at a bend. The last leg changes at every move, and is not reported.
pub(crate) trait LegIndex {
    fn add(&mut self, rank: Rank, leg: Segment);
    fn remove(&mut self, rank: Rank, leg: Segment);
}

impl LegIndex for () {
    fn add(&mut self, _: Rank, _: Segment) {}
    fn remove(&mut self, _: Rank, _: Segment) {}
}

/// New bends for those ranked above `after`, up to and with `through`. They end with the same
/// corner as the old ones did, or else at the robot.
#[derive(Clone, Debug)]
pub(crate) struct Splice {
    pub(super) after: Rank,
    /// The point ranked `after`.
    pub(super) from: Point,
    pub(super) through: Rank,
    pub(super) bends: Vec<Bend>,
}

impl Wire {
    pub(crate) fn with_bends(outlet: Point, bends: &[Bend], end: Point) -> Self {
        let mut wire = Self::straight(outlet, end);
        let mut stack = Indexed { wire: &mut wire, index: &mut () };
        bends.iter().for_each(|&bend| stack.push(bend));
        wire
    }

    /// The taut wire between `ends` that winds as `walk` does, whose steps are `stride` cells long.
    pub(crate) fn along(walk: &[Cell], stride: i32, ends: Segment, solids: &Solids) -> Self {
        let mut wire = Self::straight(ends.from, ends.to);
        follow(&mut Indexed { wire: &mut wire, index: &mut () }, solids, ends, walk, stride);
        wire
    }

    /// The wire from `bends` bends before its end, as if the outlet were there.
    pub(crate) fn tail(&self, bends: usize) -> Cow<'_, Self> {
        if self.bend_count() <= bends {
            return Cow::Borrowed(self);
        }
        let mut kept: Vec<_> = self.bends().rev().take(bends + 1).collect();
        kept.reverse();
        Cow::Owned(Self::with_bends(kept[0].at, &kept[1..], self.end))
    }

    /// Moves the end to `to`, which must be a step that [`swing`] takes.
    pub(crate) fn lead(&mut self, to: Point, solids: &Solids, index: &mut impl LegIndex) {
        let step = Segment::new(self.end, to);
        swing(&mut Indexed { wire: self, index }, solids, step);
        self.end = to;
    }

    /// `splices` are in their order along the wire.
    pub(crate) fn apply(&mut self, splices: Vec<Splice>, index: &mut impl LegIndex) {
        // A splice may renumber the bends after it, so the later ones go first.
        for mut splice in splices.into_iter().rev() {
            let gap = self.make_room(&mut splice);
            let old = self.legs_after(splice.after, splice.from);
            let is_replaced = |&(rank, _): &_| rank <= splice.through && rank < Rank::ROBOT;
            let old: Vec<_> = old.take_while(is_replaced).collect();
            old.into_iter().rev().for_each(|(rank, leg)| self.remove(rank, leg, index));
            let (mut rank, mut from) = (splice.after, splice.from);
            for bend in splice.bends {
                rank = rank.plus(gap);
                self.insert(rank, from, bend, index);
                from = bend.at;
            }
        }
    }

    /// Takes later bends into `splice` until there are ranks enough, and gives the gap to use.
    fn make_room(&self, splice: &mut Splice) -> u64 {
        for (rank, bend) in self.bends.after(splice.through) {
            if let Some(gap) = splice.after.gap_for(splice.bends.len(), rank) {
                return gap;
            }
            splice.through = rank;
            splice.bends.push(bend);
        }
        Rank::WIDE_GAP
    }

    fn insert(&mut self, rank: Rank, from: Point, bend: Bend, index: &mut impl LegIndex) {
        let leg = Segment::new(from, bend.at);
        self.bends.insert(rank, bend);
        self.length_to_pivot = self.length_to_pivot + Length::of(leg);
        index.add(rank, leg);
    }

    fn remove(&mut self, rank: Rank, leg: Segment, index: &mut impl LegIndex) {
        self.bends.remove(rank);
        self.length_to_pivot = self.length_to_pivot - Length::of(leg);
        index.remove(rank, leg);
    }
}

struct Indexed<'a, W> {
    wire: &'a mut Wire,
    index: &'a mut W,
}

impl<W: LegIndex> BendStack for Indexed<'_, W> {
    fn pivot(&self) -> Point {
        self.wire.pivot()
    }

    fn top(&self) -> Option<(Point, Bend)> {
        let mut back = self.wire.bends().rev();
        back.next().map(|top| (back.next().map_or(self.wire.outlet, |bend| bend.at), top))
    }

    fn push(&mut self, bend: Bend) {
        let last = self.wire.bends.last().map_or(Rank::OUTLET, |(rank, _)| rank);
        self.wire.insert(last.plus(Rank::WIDE_GAP), self.pivot(), bend, self.index);
    }

    fn pop(&mut self) {
        if let (Some((rank, _)), Some((before, bend))) = (self.wire.bends.last(), self.top()) {
            self.wire.remove(rank, Segment::new(before, bend.at), self.index);
        }
    }
}
