//! Changes a wire, and notifies its indexes of each leg that is added or removed.

use std::borrow::Cow;

use super::walk::follow;
use super::{Bend, BendStack, Length, Rank, Wire, swing};
use crate::grid::{Cell, Mover, Point, Segment, Solids};

/// An index over the legs that end at a bend. The last leg changes on every move, so it is not
/// reported.
pub(crate) trait LegIndex {
    fn add(&mut self, rank: Rank, leg: Segment);
    fn remove(&mut self, rank: Rank, leg: Segment);
}

impl LegIndex for () {
    fn add(&mut self, _: Rank, _: Segment) {}
    fn remove(&mut self, _: Rank, _: Segment) {}
}

/// A replacement for the bends ranked above `after`, up to and including `through`. The new bends
/// end on the same corner as the old ones did, or else at the robot.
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

    /// The wire oriented to end at `mover`, cut down to at most `bends` bends nearest that end.
    pub(crate) fn seen_from(&self, mover: Mover, bends: usize) -> Cow<'_, Self> {
        let mut kept: Vec<_> = match mover {
            Mover::Robot if self.bend_count() <= bends => return Cow::Borrowed(self),
            Mover::Robot => self.bends().rev().take(bends + 1).collect(),
            Mover::Twin => self.bends().take(bends + 1).map(Bend::reversed).collect(),
        };
        let cut = kept.pop_if(|_| self.bend_count() > bends);
        let start = cut.map_or(self.end_of(mover.other()), |bend| bend.at);
        kept.reverse();
        Cow::Owned(Self::with_bends(start, &kept, self.end_of(mover)))
    }

    /// Moves the end to `to`, which must be a step that [`swing`] takes.
    pub(crate) fn lead(&mut self, to: Point, solids: &Solids, index: &mut impl LegIndex) {
        let step = Segment::new(self.end, to);
        swing(&mut Indexed { wire: self, index }, solids, step);
        self.end = to;
    }

    /// Moves the twin's end, as [`Self::lead`] moves the robot's. The first leg is removed from the
    /// indexes while it swings.
    pub(crate) fn lead_twin(&mut self, to: Point, solids: &Solids, index: &mut impl LegIndex) {
        let step = Segment::new(self.outlet, to);
        if let Some((rank, _)) = self.bends.first() {
            self.uncount(rank, self.first_leg(), index);
        }
        swing(&mut Backwards { wire: self, index }, solids, step);
        self.outlet = to;
        if let Some((rank, _)) = self.bends.first() {
            self.count(rank, self.first_leg(), index);
        }
    }

    /// Applies `splices`, which must be in order along the wire.
    pub(crate) fn apply(&mut self, splices: Vec<Splice>, index: &mut impl LegIndex) {
        // A splice may renumber the bends after it, so the later ones go first.
        for mut splice in splices.into_iter().rev() {
            let (mut rank, gap) = self.make_room(&mut splice);
            let old = self.legs_after(splice.after, splice.from);
            let is_replaced = |&(rank, _): &_| rank <= splice.through && rank < Rank::ROBOT;
            let old: Vec<_> = old.take_while(is_replaced).collect();
            old.into_iter().rev().for_each(|(rank, leg)| self.remove(rank, leg, index));
            let mut from = splice.from;
            for bend in splice.bends {
                rank = rank.plus(gap);
                self.insert(rank, from, bend, index);
                from = bend.at;
            }
        }
    }

    /// Extends `splice` over later bends until there are enough free ranks for its bends. Returns
    /// the rank to number from, and the gap between ranks.
    fn make_room(&self, splice: &mut Splice) -> (Rank, u64) {
        if splice.after == Rank::OUTLET {
            // Number these just below the next bend, to leave free ranks for the twin's end.
            let next = self.bends.after(splice.through).next().map_or(Rank::MIDDLE, |next| next.0);
            return (next.minus((splice.bends.len() as u64 + 1) * Rank::WIDE_GAP), Rank::WIDE_GAP);
        }
        for (rank, bend) in self.bends.after(splice.through) {
            if let Some(gap) = splice.after.gap_for(splice.bends.len(), rank) {
                return (splice.after, gap);
            }
            splice.through = rank;
            splice.bends.push(bend);
        }
        (splice.after, Rank::WIDE_GAP)
    }

    fn insert(&mut self, rank: Rank, from: Point, bend: Bend, index: &mut impl LegIndex) {
        self.bends.insert(rank, bend);
        self.count(rank, Segment::new(from, bend.at), index);
    }

    fn remove(&mut self, rank: Rank, leg: Segment, index: &mut impl LegIndex) {
        self.bends.remove(rank);
        self.uncount(rank, leg, index);
    }

    fn count(&mut self, rank: Rank, leg: Segment, index: &mut impl LegIndex) {
        self.length_to_pivot = self.length_to_pivot + Length::of(leg);
        index.add(rank, leg);
    }

    fn uncount(&mut self, rank: Rank, leg: Segment, index: &mut impl LegIndex) {
        self.length_to_pivot = self.length_to_pivot - Length::of(leg);
        index.remove(rank, leg);
    }
}

/// The bends as a stack with the robot's end on top.
struct Indexed<'a, W> {
    wire: &'a mut Wire,
    index: &'a mut W,
}

impl<W: LegIndex> BendStack for Indexed<'_, W> {
    #[inline]
    fn pivot(&self) -> Point {
        self.wire.pivot()
    }

    #[inline(always)]
    fn top(&self) -> Option<(Point, Bend)> {
        let (_, top) = self.wire.bends.last()?;
        Some((self.wire.bends.nth_back(1).map_or(self.wire.outlet, |(_, bend)| bend.at), top))
    }

    fn push(&mut self, bend: Bend) {
        let last = self.wire.bends.last().map_or(Rank::MIDDLE, |(rank, _)| rank);
        self.wire.insert(last.plus(Rank::WIDE_GAP), self.pivot(), bend, self.index);
    }

    fn pop(&mut self) {
        if let (Some((rank, _)), Some((before, bend))) = (self.wire.bends.last(), self.top()) {
            self.wire.remove(rank, Segment::new(before, bend.at), self.index);
        }
    }
}

/// The bends as a stack with the twin's end on top, so that one swing serves both ends.
///
/// Seen from here every bend turns the other way, and the leg that comes or goes with a bend is
/// the one after it, which has the next bend's rank.
///
/// ```text
///  twin ..... top ------ next ------ robot
///     swinging   comes and goes
/// ```
struct Backwards<'a, W> {
    wire: &'a mut Wire,
    index: &'a mut W,
}

impl<W: LegIndex> BendStack for Backwards<'_, W> {
    fn pivot(&self) -> Point {
        self.wire.first_leg().to
    }

    fn top(&self) -> Option<(Point, Bend)> {
        let mut bends = self.wire.bends();
        let top = bends.next()?;
        Some((bends.next().map_or(self.wire.end, |bend| bend.at), top.reversed()))
    }

    fn push(&mut self, bend: Bend) {
        let next = self.wire.bends.first();
        let rank = next.map_or(Rank::MIDDLE, |(rank, _)| rank.minus(Rank::WIDE_GAP));
        self.wire.bends.insert(rank, bend.reversed());
        if let Some((rank, next)) = next {
            self.wire.count(rank, Segment::new(bend.at, next.at), self.index);
        }
    }

    fn pop(&mut self) {
        let Some((rank, top)) = self.wire.bends.first() else { return };
        self.wire.bends.remove(rank);
        if let Some((rank, next)) = self.wire.bends.first() {
            self.wire.uncount(rank, Segment::new(top.at, next.at), self.index);
        }
    }
}
