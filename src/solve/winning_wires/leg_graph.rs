//! A visibility graph for one layout of crates: the legs that a taut wire can have, and which can
//! follow which.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::visibility::{bend_from, cuts_a_solid, outward_corners, slips_through};
use crate::grid::{Cell, Point, Segment, Side};
use crate::level::Tile;
use crate::solve::state::layouts::LayoutId;
use crate::solve::state::space::Space;
use crate::solve::state::swing_cache::{LegId, PivotId, SpotId};
use crate::solve::state::touches::FUSE;

/// A leg that could come next.
#[derive(Clone, Copy)]
pub(crate) struct NextLeg {
    pub heading: Point,
    pub length: f64,
    pub end: LegEnd,
}

#[derive(Clone, Copy)]
pub(crate) enum LegEnd {
    Bend(LegId),
    Socket(SpotId),
}

impl NextLeg {
    /// Whether this leg can follow `leg`: the wire must turn at the bend between them, towards the
    /// solid.
    pub fn can_follow(self, space: &Space, leg: LegId) -> bool {
        let before = &space.cache.legs[leg as usize];
        before.is_root()
            || Side::of_turn(before.segment.heading(), self.heading) == Some(before.side)
    }
}

/// The graph is built lazily, one pivot at a time.
#[derive(Default)]
pub(crate) struct LegGraph {
    pub layout: LayoutId,
    max_length: f64,
    /// The most laps of a wrapping board that one leg can span, in either direction.
    laps: i32,
    sockets: Vec<Cell>,
    corners: Vec<(Point, Cell)>,
    in_sight: FxHashMap<PivotId, Arc<[NextLeg]>>,
    pub bytes: usize,
}

impl LegGraph {
    pub fn new(space: &mut Space, layout: LayoutId, max_length: f64, laps: i32) -> Self {
        let cache = &mut space.cache;
        cache.work += 2 * cache.extent.area() as u64;
        let sockets = cache.puzzle.board.find(|tile| tile == Tile::Socket).collect();
        let corners = outward_corners(cache.layouts.solids(layout));
        Self { layout, max_length, laps, sockets, corners, ..Self::default() }
    }

    /// The legs that can leave the pivot that `leg` ends on, shortest first. None touches a fuse.
    pub fn onward(&mut self, space: &mut Space, leg: LegId) -> Arc<[NextLeg]> {
        let pivot = space.cache.legs[leg as usize].pivot;
        if let Some(known) = self.in_sight.get(&pivot) {
            return known.clone();
        }
        let onward = self.look_from(space, leg);
        self.bytes += size_of_val(&*onward);
        self.in_sight.insert(pivot, onward.clone());
        onward
    }

    fn look_from(&self, space: &mut Space, leg: LegId) -> Arc<[NextLeg]> {
        let cache = &mut space.cache;
        let (pivot, side) = (cache.legs[leg as usize].pivot, cache.legs[leg as usize].side);
        let from = cache.pivots[pivot as usize].at;
        let solids = cache.layouts.solids(self.layout);
        let holder = solids.holder(from).filter(|_| !cache.legs[leg as usize].is_root());
        let mut is_in_sight = |to: Point| {
            let leg = Segment::new(from, to);
            let skirts =
                |holder: Cell| Side::of_turn(to - from, holder.centre() - from) == Some(side);
            let is_in_reach = holder.is_none_or(skirts) && leg.length() <= self.max_length;
            cache.work += if is_in_reach { 4 + leg.length() as u64 } else { 1 };
            is_in_reach && !cuts_a_solid(leg, solids) && !slips_through(leg, solids)
        };
        let mut bends = Vec::new();
        let mut sockets = Vec::new();
        for shift in (-self.laps..=self.laps).map(|lap| lap * cache.extent.width) {
            let corners = self.corners.iter().filter_map(|&(at, holder)| {
                bend_from(from, at + Point::new(2 * shift, 0), holder.shifted(shift, 0))
            });
            bends.extend(corners.filter(|bend| is_in_sight(bend.at)));
            let copies = self.sockets.iter().map(|socket| socket.shifted(shift, 0));
            sockets.extend(
                copies.filter(|socket| socket.centre() != from && is_in_sight(socket.centre())),
            );
        }
        let mut onward = Vec::new();
        let mut add = |to: Point, touched: u64, end| {
            if touched & FUSE == 0 {
                onward.push(NextLeg { heading: to - from, length: from.distance(to), end });
            }
        };
        for bend in bends {
            let leg = cache.leg(pivot, bend);
            add(bend.at, cache.legs[leg as usize].touches.bits, LegEnd::Bend(leg));
        }
        for socket in sockets {
            let spot = cache.spot(pivot, socket);
            add(socket.centre(), cache.spots[spot as usize].touches.bits, LegEnd::Socket(spot));
        }
        onward.sort_by(|a, b| a.length.total_cmp(&b.length));
        onward.into()
    }
}
