//! Tests whether a wire with given bends can still be finished within its length, supposing that it
//! may cross itself and that the robot can lay any wire. The puzzle must have no crates and no
//! wrapping.
//!
//! The answer depends only on the last leg, the touch bits and the length left, so what each search
//! learns answers many later questions.

use rustc_hash::FxHashMap;

use super::leg_graph::{LegEnd, LegGraph};
use crate::solve::bounds::tour::{ROUNDING, Tours};
use crate::solve::budget::map_bytes;
use crate::solve::state::layouts::FIRST_LAYOUT;
use crate::solve::state::space::Space;
use crate::solve::state::swing_cache::LegId;
use crate::solve::state::touches::without_switches;
use crate::solve::state::tree::NodeId;

/// A search cannot be paused, so it answers yes once this much work is waiting to be charged. That
/// also limits its depth.
const MAX_WORK: u64 = 4000;

pub(crate) struct WireNeeded {
    max_length: f64,
    tours: Tours,
    graph: LegGraph,
    /// For a last leg and touch bits: a lower bound on the wire that a win still needs, and a length
    /// for which the answer has been yes.
    known: FxHashMap<(LegId, u64), (f64, f64)>,
}

impl WireNeeded {
    pub fn new(space: &mut Space, length: f64) -> Self {
        let max_length = length + ROUNDING;
        Self {
            max_length,
            tours: Tours::new(&space.cache.puzzle.board),
            graph: LegGraph::new(space, FIRST_LAYOUT, max_length, 0),
            known: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.tours.bytes() + self.graph.bytes + map_bytes(&self.known)
    }

    /// Returns false only if no winning wire starts with the bends of `node`.
    pub fn may_start_a_win(&mut self, space: &mut Space, node: NodeId) -> bool {
        let stack = space.tree.node(node);
        let (leg, touch_bits) = (stack.leg, stack.touch_bits);
        let left = self.max_length - stack.length.in_cells();
        self.needed(space, leg, touch_bits, left) <= left
    }

    /// Returns `left` or less if so much wire may be enough, and otherwise a lower bound above it.
    fn needed(&mut self, space: &mut Space, leg: LegId, touch_bits: u64, left: f64) -> f64 {
        let key = (leg, without_switches(touch_bits));
        space.cache.work += 2;
        let (least, enough) = *self.known.entry(key).or_insert_with(|| {
            let pivot = space.cache.legs[leg as usize].segment.to;
            (self.tours.rest(&mut space.cache, pivot, touch_bits).length, f64::INFINITY)
        });
        if enough <= left {
            return enough;
        } else if least > left || space.cache.work > MAX_WORK {
            return least;
        }
        space.cache.work += 6;
        let mut least_of_any = f64::INFINITY;
        for next in self.graph.onward(space, leg).iter() {
            if !next.can_follow(space, leg) {
                continue;
            }
            let cache = &space.cache;
            let rest = match next.end {
                LegEnd::Socket(spot) => {
                    let lit = cache.coder.apply(touch_bits, cache.spots[spot as usize].touches);
                    if cache.coder.all_lamps & !lit == 0 { 0.0 } else { f64::INFINITY }
                }
                LegEnd::Bend(leg) => {
                    let touch_bits =
                        cache.coder.apply(touch_bits, cache.legs[leg as usize].touches);
                    self.needed(space, leg, touch_bits, left - next.length)
                }
            };
            if next.length + rest <= left {
                // A yes that was only for want of time is not worth keeping.
                if space.cache.work <= MAX_WORK {
                    self.known.insert(key, (least, next.length + rest));
                }
                return next.length + rest;
            }
            least_of_any = least_of_any.min(next.length + rest);
        }
        self.known.insert(key, (least_of_any, enough));
        least_of_any
    }
}
