//! A wire's points as a doubly linked list, with transactions.
//!
//! Every change is recorded in a journal. A call that succeeds reads the journal to update the
//! index and report events. A call that is refused uses it to roll back.

use super::ids::ObstacleId;
use super::limits::MAX_BENDS;
use crate::grid::{Point, Segment, Side};

/// The id of a point of a wire, and of the leg that leaves that point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Link(u32);

/// A leg's position and id.
pub(super) type LinkedLeg = (Segment, Link);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    First,
    Last,
}

impl End {
    pub const BOTH: [Self; 2] = [Self::First, Self::Last];

    /// Converts a bend's side between the chain, which stores it as seen on the way to the last
    /// point, and the view on the way to this end.
    pub fn facing(self, side: Side) -> Side {
        if self == Self::Last { side } else { side.opposite() }
    }

    pub fn link(self) -> Link {
        Link(self as u32)
    }

    pub fn other(self) -> Self {
        match self {
            Self::First => Self::Last,
            Self::Last => Self::First,
        }
    }
}

/// The obstacle that holds a bend, and the side that the wire turns to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hold {
    pub obstacle: ObstacleId,
    pub side: Side,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct ChainNode {
    pub at: Point,
    /// `None` at the ends, and in a slot that is not in use.
    pub hold: Option<Hold>,
    /// The leg that left this point at the last commit.
    pub leg: Option<Segment>,
    /// The next point towards each [`End`]. An end is its own neighbour.
    neighbours: [Link; 2],
    is_noted: bool,
}

impl ChainNode {
    /// Its leg as of the last commit, if that is between two bends.
    pub fn inner_leg(&self, link: Link) -> Option<LinkedLeg> {
        let is_inner =
            self.hold.is_some() && self.neighbours[End::Last as usize] != End::Last.link();
        self.leg.filter(|_| is_inner).zip(Some(link))
    }

    fn unused() -> Self {
        let neighbours = [End::First.link(), End::Last.link()];
        Self { at: Point::new(0, 0), hold: None, leg: None, neighbours, is_noted: false }
    }
}

#[derive(Clone)]
pub(super) struct Chain {
    nodes: Vec<ChainNode>,
    /// Free slots. One that was in use at the last commit is not reused before the next, so that
    /// the journal lists new bends in the order in which they were caught.
    free: Vec<Link>,
    bends: usize,
    /// The obstacle that each [`End`] rides with.
    pub hooks: [Option<ObstacleId>; 2],
    /// The old value of each node that has changed, or whose leg has.
    journal: Vec<(Link, ChainNode)>,
}

impl Chain {
    /// A chain with no bends, which the caller must still commit.
    pub fn straight(start: Point, end: Point) -> Self {
        let nodes = vec![ChainNode::unused(); 2];
        let mut chain =
            Self { nodes, free: Vec::new(), bends: 0, hooks: [None; 2], journal: Vec::new() };
        chain.set(End::First.link(), start, None);
        chain.set(End::Last.link(), end, None);
        chain
    }

    pub fn bend_count(&self) -> usize {
        self.bends
    }

    pub fn is_over_limit(&self) -> bool {
        self.bends > MAX_BENDS
    }

    pub fn node(&self, link: Link) -> &ChainNode {
        &self.nodes[link.0 as usize]
    }

    pub fn towards(&self, end: End, link: Link) -> Link {
        self.node(link).neighbours[end as usize]
    }

    pub fn before(&self, link: Link) -> Link {
        self.towards(End::First, link)
    }

    pub fn after(&self, link: Link) -> Link {
        self.towards(End::Last, link)
    }

    /// The obstacle that a point rides with: a bend's holder, or an end's hook.
    pub fn carrier(&self, link: Link) -> Option<ObstacleId> {
        let holder = self.node(link).hold.map(|hold| hold.obstacle);
        self.hooks.get(link.0 as usize).copied().unwrap_or(holder)
    }

    pub fn has_leg(&self, link: Link) -> bool {
        link == End::First.link() || self.node(link).hold.is_some()
    }

    pub fn set(&mut self, link: Link, at: Point, hold: Option<Hold>) {
        self.note(self.before(link));
        let node = self.note(link);
        node.at = at;
        node.hold = hold;
    }

    pub fn insert_after(&mut self, before: Link, at: Point, hold: Hold) -> Link {
        let link = self.free.pop().unwrap_or_else(|| {
            self.nodes.push(ChainNode::unused());
            Link(self.nodes.len() as u32 - 1)
        });
        let after = self.after(before);
        self.join(before, link);
        self.join(link, after);
        self.set(link, at, Some(hold));
        self.bends += 1;
        link
    }

    pub fn remove(&mut self, link: Link) {
        let node = self.note(link);
        node.hold = None;
        let (is_new, [before, after]) = (node.leg.is_none(), node.neighbours);
        if is_new {
            self.free.push(link);
        }
        self.join(before, after);
        self.bends -= 1;
    }

    /// Puts a node in the journal, changed or not.
    pub fn note(&mut self, link: Link) -> &mut ChainNode {
        let node = &mut self.nodes[link.0 as usize];
        if !node.is_noted {
            self.journal.push((link, *node));
            node.is_noted = true;
        }
        node
    }

    pub fn noted(&self) -> Vec<Link> {
        self.journal.iter().map(|&(link, _)| link).collect()
    }

    /// Keeps the changes, and reports each journalled node's old and new values.
    pub fn commit(&mut self, mut report: impl FnMut(Link, &ChainNode, &ChainNode)) {
        for &(link, ref old) in &self.journal {
            let leg = Segment::new(self.node(link).at, self.node(self.after(link)).at);
            let leg = self.has_leg(link).then_some(leg);
            let node = &mut self.nodes[link.0 as usize];
            node.leg = leg;
            node.is_noted = false;
            if old.hold.is_some() && node.hold.is_none() {
                self.free.push(link);
            }
            report(link, old, node);
        }
        self.journal.clear();
    }

    pub fn roll_back(&mut self) {
        for (link, old) in self.journal.drain(..) {
            let new = std::mem::replace(&mut self.nodes[link.0 as usize], old);
            match (old.hold, new.hold) {
                (Some(_), None) => self.bends += 1,
                (None, Some(_)) => {
                    self.bends -= 1;
                    self.free.push(link);
                }
                _ => {}
            }
        }
    }

    fn join(&mut self, before: Link, after: Link) {
        self.note(before).neighbours[End::Last as usize] = after;
        self.note(after).neighbours[End::First as usize] = before;
    }
}
