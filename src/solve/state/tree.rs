//! A trie of bend stacks. Wires that start with the same bends share nodes, so a whole stack is one
//! id.

use rustc_hash::FxHashMap;

use super::swing_cache::{Barrier, LegId, ROOT_LEG, SwingCache};
use crate::solve::budget::map_bytes;
use crate::wire::Length;

pub(crate) type NodeId = u32;
pub(crate) const NO_NODE: NodeId = NodeId::MAX;
/// The stack with no bends. With twins there is another root for each cell that the twin stands on.
pub(crate) const ROOT: NodeId = 0;

/// A stack: its parent's bends and one more leg.
pub(crate) struct StackNode {
    pub parent: NodeId,
    pub leg: LegId,
    first_child: NodeId,
    next_sibling: NodeId,
    pub length: Length,
    /// The touch bits of all its legs; see `touches`.
    pub touch_bits: u64,
}

impl StackNode {
    fn root(leg: LegId) -> Self {
        Self {
            parent: NO_NODE,
            leg,
            first_child: NO_NODE,
            next_sibling: NO_NODE,
            length: Length::default(),
            touch_bits: 0,
        }
    }
}

const CHUNK: usize = 4096;
/// A node keeps this many children in a list, and any more in a table.
const LISTED_CHILDREN: usize = 6;
const CACHED_BARRIERS: usize = 2048;

pub(crate) struct Tree {
    /// Nodes are stored in chunks, because one `Vec` would need three times the memory while it
    /// doubles.
    chunks: Vec<Vec<StackNode>>,
    len: usize,
    /// A direct-mapped cache of barriers, indexed by node id modulo its size. Most nodes never need
    /// theirs again, and one is quick to rebuild from the parent's.
    barriers: Vec<(NodeId, Barrier)>,
    more_children: FxHashMap<(NodeId, LegId), NodeId>,
}

impl Tree {
    pub fn new() -> Self {
        Self {
            chunks: vec![vec![StackNode::root(ROOT_LEG)]],
            len: 1,
            barriers: Vec::new(),
            more_children: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.len * size_of::<StackNode>() + map_bytes(&self.more_children)
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &StackNode {
        &self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    #[inline]
    fn node_mut(&mut self, id: NodeId) -> &mut StackNode {
        &mut self.chunks[id as usize / CHUNK][id as usize % CHUNK]
    }

    /// The bit set of the robot's steps that would cross a leg of `node`.
    #[inline]
    pub fn barrier(&mut self, cache: &mut SwingCache, node: NodeId) -> &Barrier {
        let slot = node as usize % CACHED_BARRIERS;
        if self.barriers.get(slot).is_none_or(|cached| cached.0 != node) {
            self.barriers.resize(CACHED_BARRIERS, (NO_NODE, Barrier::default()));
            let mut barrier = Barrier::default();
            let mut id = node;
            while id != NO_NODE {
                let (cached, node) = (&self.barriers[id as usize % CACHED_BARRIERS], self.node(id));
                let (more, next) = match cached {
                    (owner, whole) if *owner == id => (whole, NO_NODE),
                    _ => (&cache.legs[node.leg as usize].barrier, node.parent),
                };
                barrier = std::array::from_fn(|i| barrier[i] | more[i]);
                id = next;
                cache.work += 1;
            }
            self.barriers[slot] = (node, barrier);
        }
        &self.barriers[slot].1
    }

    #[inline]
    pub fn child(&mut self, cache: &SwingCache, parent: NodeId, leg: LegId) -> NodeId {
        let mut child = self.node(parent).first_child;
        for _ in 0..LISTED_CHILDREN {
            if child == NO_NODE {
                let id = self.add(cache, parent, leg);
                let sibling = std::mem::replace(&mut self.node_mut(parent).first_child, id);
                self.node_mut(id).next_sibling = sibling;
                return id;
            }
            let node = self.node(child);
            if node.leg == leg {
                return child;
            }
            child = node.next_sibling;
        }
        if let Some(&id) = self.more_children.get(&(parent, leg)) {
            return id;
        }
        let id = self.add(cache, parent, leg);
        self.more_children.insert((parent, leg), id);
        id
    }

    /// `node` and its ancestors, without the root.
    pub fn chain(&self, node: NodeId) -> impl Iterator<Item = &StackNode> {
        let parent = |node: &&StackNode| (node.parent != NO_NODE).then(|| self.node(node.parent));
        std::iter::successors(Some(self.node(node)), parent).filter(|node| node.parent != NO_NODE)
    }

    pub fn root_of(&self, node: NodeId) -> &StackNode {
        self.node(self.chain(node).last().map_or(node, |first| first.parent))
    }

    pub fn add_root(&mut self, leg: LegId) -> NodeId {
        self.store(StackNode::root(leg))
    }

    fn add(&mut self, cache: &SwingCache, parent: NodeId, leg: LegId) -> NodeId {
        let (stack, facts) = (self.node(parent), &cache.legs[leg as usize]);
        self.store(StackNode {
            parent,
            leg,
            first_child: NO_NODE,
            next_sibling: NO_NODE,
            length: stack.length + facts.length,
            touch_bits: cache.coder.apply(stack.touch_bits, facts.touches),
        })
    }

    fn store(&mut self, node: StackNode) -> NodeId {
        if self.len.is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[self.len / CHUNK].push(node);
        self.len += 1;
        self.len as NodeId - 1
    }
}
