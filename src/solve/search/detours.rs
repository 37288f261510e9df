//! Tells a flood fill which bend stacks it may leave out.
//!
//! Most stacks are *hopeless*: no winning wire starts with them. A flood cannot simply skip those,
//! because a detour through one may be the robot's only way to a state that is not hopeless. But every
//! such detour ends by releasing the stack's last bend, with a step across the ray that continues its
//! last leg.
//!
//! ```text
//!  outlet ------- o - - - - - -     each way out is a step up across the dashed ray
//!                ##`-.
//!                     robot
//! ```
//!
//! If the flood has already seen where each of those few steps leads, then neither this stack nor any
//! that extends it can lead anywhere new.

use std::sync::Arc;

use itertools::{Itertools, iproduct};

use crate::grid::{Cell, Direction, Point, Segment, cross};
use crate::rules::StepLine;
use crate::solve::budget::vec_bytes;
use crate::solve::state::layouts::FIRST_LAYOUT;
use crate::solve::state::seen::VisitedSet;
use crate::solve::state::space::{Space, State};
use crate::solve::state::swing_cache::{SpotId, Swing};
use crate::solve::state::tree::{NO_NODE, NodeId};
use crate::solve::winning_wires::visibility::cut_across;
use crate::solve::winning_wires::wire_needed::WireNeeded;
use crate::wire::cells_along;

/// A step across the ray of a leg, and its swing once the leg's bend is released.
#[derive(Clone, Copy)]
struct WayOut {
    spot: SpotId,
    way: Direction,
    swing: Swing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Unknown,
    /// It may start a win, or lead somewhere new.
    Flooded,
    Hopeless,
    LeftOut,
}

pub(crate) struct Detours {
    wire: WireNeeded,
    /// Indexed by node.
    statuses: Vec<Status>,
    /// The ways out of each leg's bend, by leg.
    ways_out: Vec<Option<Arc<[WayOut]>>>,
    way_count: usize,
}

impl Detours {
    /// Returns `None` unless one robot lays a wire of limited length that it may not cross, with no
    /// crates and no wrapping.
    pub fn new(space: &mut Space) -> Option<Self> {
        let puzzle = &space.cache.puzzle;
        let is_simple = !space.has_twin() && !space.has_crates() && !puzzle.board.extent.wrap;
        let length = puzzle.length.filter(|_| is_simple && !puzzle.crossing)?;
        Some(Self {
            wire: WireNeeded::new(space, length),
            statuses: Vec::new(),
            ways_out: Vec::new(),
            way_count: 0,
        })
    }

    pub fn bytes(&self) -> usize {
        self.wire.bytes()
            + vec_bytes(&self.statuses)
            + vec_bytes(&self.ways_out)
            + self.way_count * size_of::<WayOut>()
    }

    /// Whether the flood should put this stack off until it has nothing else to do. The more it has
    /// seen by then, the likelier it is that the stack can be left out.
    #[inline]
    pub fn may_wait(&mut self, space: &mut Space, node: NodeId) -> bool {
        self.status(space, node) != Status::Flooded
    }

    /// Whether the flood may skip every state with this stack, which must be one that may wait. The
    /// flood must go on to deal with every state in `seen`.
    pub fn leaves_out(&mut self, space: &mut Space, seen: &VisitedSet, node: NodeId) -> bool {
        if self.status(space, node) == Status::Hopeless {
            let is_left_out = self.leads_nowhere_new(space, seen, node);
            self.statuses[node as usize] =
                if is_left_out { Status::LeftOut } else { Status::Flooded };
        }
        self.statuses[node as usize] == Status::LeftOut
    }

    #[inline]
    fn status(&mut self, space: &mut Space, node: NodeId) -> Status {
        if self.statuses.len() <= node as usize {
            self.statuses.resize(node as usize + 64, Status::Unknown);
        }
        if self.statuses[node as usize] == Status::Unknown {
            self.statuses[node as usize] = self.first_status(space, node);
        }
        self.statuses[node as usize]
    }

    fn first_status(&mut self, space: &mut Space, node: NodeId) -> Status {
        let parent = space.tree.node(node).parent;
        match self.statuses.get(parent as usize) {
            Some(Status::LeftOut) => Status::LeftOut,
            _ if parent == NO_NODE || self.wire.may_start_a_win(space, node) => Status::Flooded,
            _ => Status::Hopeless,
        }
    }

    fn leads_nowhere_new(&mut self, space: &mut Space, seen: &VisitedSet, node: NodeId) -> bool {
        let parent = space.tree.node(node).parent;
        self.ways_out(space, node).iter().all(|&WayOut { spot, way, swing }| {
            space.cache.work += 2;
            let released = State { node: parent, spot, layout: FIRST_LAYOUT };
            space.follow::<true>(released, way, swing).is_none_or(|after| {
                seen.contains(space, after)
                    || self.status(space, after.node) == Status::LeftOut
                    || is_shut_off(space, node, space.spot(released).cell, way)
            })
        })
    }

    fn ways_out(&mut self, space: &mut Space, node: NodeId) -> Arc<[WayOut]> {
        let leg = space.tree.node(node).leg as usize;
        if self.ways_out.len() <= leg {
            self.ways_out.resize(leg + 1, None);
        }
        let ways = self.ways_out[leg].get_or_insert_with(|| {
            let ways = find_ways_out(space, node);
            self.way_count += ways.len();
            ways
        });
        ways.clone()
    }
}

/// The ray that continues `leg`, to beyond the edge of the board.
fn ray_of(space: &Space, leg: Segment) -> Segment {
    let (Point { x, y }, extent) = (leg.heading(), space.cache.extent);
    let times = 2 * extent.width.max(extent.height) / x.abs().max(y.abs()) + 1;
    Segment::new(leg.to, leg.to + Point::new(x * times, y * times))
}

fn find_ways_out(space: &mut Space, node: NodeId) -> Arc<[WayOut]> {
    let stack = space.tree.node(node);
    let (id, before) =
        (stack.leg, space.cache.legs[space.tree.node(stack.parent).leg as usize].pivot);
    let leg = &space.cache.legs[id as usize];
    let (ray, inward, pivot) = (ray_of(space, leg.segment), leg.side.sign(), leg.pivot);
    let (board, cache) = (space.cache.puzzle.board.clone(), &mut space.cache);
    let solids = cache.layouts.solids(FIRST_LAYOUT);
    let cells = cells_along([ray].into_iter(), solids);
    cache.work += 2 * cells.len() as u64;
    let releases = |&(cell, way): &(Cell, Direction)| {
        let ends = [cell, cell.step(way)];
        let [from, to] = ends.map(|cell| cell.centre() - ray.from);
        inward * cross(ray.heading(), from) > 0
            && inward * cross(ray.heading(), to) <= 0
            && inward * cross(from, to) < 0
            && ends.iter().all(|&cell| !board.tile(cell).stops_robot())
    };
    let in_sight = cells.into_iter().take_while(|&cell| !solids.contains(cell));
    let steps = iproduct!(in_sight, Direction::ALL)
        .flat_map(|(cell, way)| [(cell, way), (cell.step(way), way.opposite())]);
    let steps = steps.filter(releases).unique().collect_vec();
    let way_out = |(cell, way)| WayOut {
        spot: cache.spot(pivot, cell),
        way,
        swing: cache.after_release(FIRST_LAYOUT, before, id, cell, way),
    };
    steps.into_iter().map(way_out).collect()
}

/// Whether a leg of `node` bars the step, or lies across the ray before the step does. The wire never
/// crosses itself, so it cannot be released beyond such a leg.
fn is_shut_off(space: &mut Space, node: NodeId, cell: Cell, way: Direction) -> bool {
    let ray = ray_of(space, space.cache.legs[space.tree.node(node).leg as usize].segment);
    let (cache, line) = (&mut space.cache, StepLine::new(cell, way));
    space.tree.chain(node).any(|stack| {
        cache.work += 1;
        let leg = cache.legs[stack.leg as usize].segment;
        let side = |point: Point| cross(leg.heading(), point - leg.from).signum();
        let is_beyond = |cell: Cell| side(cell.centre()) == -side(ray.from);
        is_beyond(cell) && is_beyond(cell.step(way)) && cut_across(leg, ray)
            || cache.laws.fixed_leg_bars(leg, line)
    })
}
