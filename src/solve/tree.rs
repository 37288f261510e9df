//! Every bend stack that a search has met, stored once, with the cells it has been seen at.

use rustc_hash::FxHashMap;

use super::budget::{map_bytes, vec_bytes};
use super::swing_cache::{Barrier, LegId, SwingCache};
use crate::wire::Length;

pub(super) type NodeId = u32;
pub(super) const NO_NODE: NodeId = NodeId::MAX;

/// A stack: its parent's bends and one more leg. A root is the outlet, for one layout of crates.
pub(super) struct Node {
    pub parent: NodeId,
    pub leg: LegId,
    first_child: NodeId,
    next_sibling: NodeId,
    pub length: Length,
    /// What its legs touch; see `touches`.
    pub word: u64,
    /// A bit for each of the first spots of its pivot.
    seen: [u64; 2],
}

const CHUNK: usize = 4096;
const CACHED_BARRIERS: usize = 2048;

#[derive(Default)]
pub(super) struct Tree {
    /// In chunks, because a table that doubles would need three times the memory as it grows.
    chunks: Vec<Vec<Node>>,
    len: usize,
    /// The barriers of recent nodes, each in the slot of its number. Most nodes never need theirs
    /// again, and it is quick to make from the parent's.
    barriers: Vec<(NodeId, Barrier)>,
    roots: Vec<NodeId>,
    seen_far: FxHashMap<(NodeId, u32), u64>,
}

impl Tree {
    pub fn bytes(&self) -> usize {
        self.len * size_of::<Node>() + vec_bytes(&self.roots) + map_bytes(&self.seen_far)
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    #[inline]
    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    /// The steps that the legs of `node` lie across. `work` counts the legs that are visited.
    #[inline]
    pub fn barrier(&mut self, cache: &SwingCache, node: NodeId, work: &mut usize) -> &Barrier {
        let slot = node as usize % CACHED_BARRIERS;
        if self.barriers.get(slot).is_none_or(|cached| cached.0 != node) {
            self.barriers.resize(CACHED_BARRIERS, (NO_NODE, Barrier::default()));
            let (mut barrier, mut id) = (Barrier::default(), node);
            while id != NO_NODE {
                let (cached, node) = (&self.barriers[id as usize % CACHED_BARRIERS], self.node(id));
                let (more, next) = match cached {
                    (owner, whole) if *owner == id => (whole, NO_NODE),
                    _ => (&cache.legs[node.leg as usize].barrier, node.parent),
                };
                (barrier, id) = (std::array::from_fn(|i| barrier[i] | more[i]), next);
                *work += 1;
            }
            self.barriers[slot] = (node, barrier);
        }
        &self.barriers[slot].1
    }

    /// Layouts get their roots in the order that they were made.
    pub fn root(&mut self, cache: &SwingCache, layout: u32) -> NodeId {
        while let Some(next) = cache.layouts[..=layout as usize].get(self.roots.len()) {
            let root = self.add(cache, NO_NODE, next.root);
            self.roots.push(root);
        }
        self.roots[layout as usize]
    }

    #[inline]
    pub fn child(&mut self, cache: &SwingCache, parent: NodeId, leg: LegId) -> NodeId {
        let mut child = self.node(parent).first_child;
        while child != NO_NODE {
            let node = self.node(child);
            if node.leg == leg {
                return child;
            }
            child = node.next_sibling;
        }
        self.add(cache, parent, leg)
    }

    /// `node` and its ancestors, without the root.
    pub fn chain(&self, node: NodeId) -> impl Iterator<Item = &Node> {
        let parent = |node: &&Node| (node.parent != NO_NODE).then(|| self.node(node.parent));
        std::iter::successors(Some(self.node(node)), parent).filter(|node| node.parent != NO_NODE)
    }

    #[inline]
    pub fn is_seen(&self, node: NodeId, bit: u32) -> bool {
        let word = self.node(node).seen.get(bit as usize / 64);
        let word = word.or_else(|| self.seen_far.get(&(node, bit / 64)));
        word.is_some_and(|word| word >> (bit % 64) & 1 == 1)
    }

    /// Marks the spot as seen, and tells whether it is new.
    #[inline]
    pub fn see(&mut self, node: NodeId, bit: u32) -> bool {
        let word = match bit / 64 {
            near @ 0..2 => &mut self.node_mut(node).seen[near as usize],
            far => self.seen_far.entry((node, far)).or_default(),
        };
        let new = *word >> (bit % 64) & 1 == 0;
        *word |= 1 << (bit % 64);
        new
    }

    fn add(&mut self, cache: &SwingCache, parent: NodeId, leg: LegId) -> NodeId {
        let (id, facts) = (self.len as NodeId, &cache.legs[leg as usize]);
        let (next_sibling, length, word) = if parent == NO_NODE {
            (NO_NODE, Length::default(), 0)
        } else {
            let node = self.node_mut(parent);
            (std::mem::replace(&mut node.first_child, id), node.length, node.word)
        };
        let (length, word) = (length + facts.length, cache.coder.apply(word, facts.touches));
        if self.len.is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        let node =
            Node { parent, leg, first_child: NO_NODE, next_sibling, length, word, seen: [0; 2] };
        self.chunks[self.len / CHUNK].push(node);
        self.len += 1;
        id
    }
}
