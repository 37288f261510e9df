//! The set of states that a search has visited, stored as one bit per state.

use rustc_hash::FxHashMap;

use super::layouts::{FIRST_LAYOUT, LayoutId};
use super::space::{Space, State};
use super::tree::NodeId;
use crate::solve::budget::{map_bytes, vec_bytes};

/// One bend stack is usually visited with the robot on several cells. So each stack and layout has
/// a bit set, with one bit for each spot of the stack's last bend.
#[derive(Default)]
pub(crate) struct VisitedSet {
    /// The first 128 bits for the starting layout, indexed by node. Without crates, nearly all
    /// states are here.
    first: Vec<[u32; 4]>,
    others: FxHashMap<(NodeId, LayoutId, u32), u32>,
}

impl VisitedSet {
    pub fn bytes(&self) -> usize {
        vec_bytes(&self.first) + map_bytes(&self.others)
    }

    #[inline]
    pub fn contains(&self, space: &Space, state: State) -> bool {
        let bit = space.spot(state).bit;
        let word = match (state.layout, bit / 32) {
            (FIRST_LAYOUT, index @ 0..4) => {
                self.first.get(state.node as usize).map(|words| &words[index as usize])
            }
            (layout, index) => self.others.get(&(state.node, layout, index)),
        };
        word.is_some_and(|word| word >> (bit % 32) & 1 == 1)
    }

    /// Adds `state`, and returns whether it was new.
    #[inline]
    pub fn insert(&mut self, space: &mut Space, state: State) -> bool {
        let bit = space.spot(state).bit;
        let word = match (state.layout, bit / 32) {
            (FIRST_LAYOUT, index @ 0..4) => {
                if self.first.len() <= state.node as usize {
                    self.first.resize(state.node as usize + 64, [0; 4]);
                }
                &mut self.first[state.node as usize][index as usize]
            }
            (layout, index) => {
                space.cache.work += 3;
                self.others.entry((state.node, layout, index)).or_default()
            }
        };
        let is_new = *word >> (bit % 32) & 1 == 0;
        *word |= 1 << (bit % 32);
        is_new
    }
}
