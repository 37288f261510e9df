//! Enumerates every taut wire that would win, whether or not the robot can lay it. The puzzle must
//! have a `length`. A wire between twins is built from each socket in turn.
//!
//! A search by moves must visit hopeless wires, since one may be the robot's only way to another.
//! Here a wire is built leg by leg, depth first, and dropped as soon as it cannot win within the
//! length. The wire still needed depends only on the last leg and the touch bits, so each dead end
//! records a lower bound that prunes later visits.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::leg_graph::{LegEnd, LegGraph, NextLeg};
use super::visibility::{cut_across, outward_corners, passes_under};
use crate::grid::{Cell, Segment};
use crate::level::Tile;
use crate::solve::bounds::distances::winning_layouts;
use crate::solve::bounds::tour::{ROUNDING, Tours};
use crate::solve::budget::{Budget, GaveUp, map_bytes};
use crate::solve::state::space::{Space, State};
use crate::solve::state::swing_cache::LegId;
use crate::solve::state::touches::without_switches;
use crate::solve::state::tree::{NodeId, ROOT};

/// Listing is not tried past these limits. Targets are corners and sockets, counted once per lap in
/// reach.
const MAX_TARGETS: usize = 4096;
const MAX_LAYOUTS: usize = 2000;

/// A frame of the depth-first search: one leg of the wire, and which of the next legs have been
/// tried.
struct Frame {
    leg: LegId,
    /// The leg's real position, not shifted to lap 0.
    place: Segment,
    touch_bits: u64,
    length: f64,
    /// The wire's node in the tree, which is created only when a win needs it.
    node: Option<NodeId>,
    onward: Arc<[NextLeg]>,
    tried: usize,
    /// A lower bound on the further wire needed to win via any of the next legs tried so far.
    least_rest: f64,
}

pub(crate) struct WireList {
    max_length: f64,
    /// The most laps of a wrapping board that one leg can span, in either direction.
    laps: i32,
    tours: Tours,
    layouts_left: Vec<Vec<Cell>>,
    /// The stacks that wires start from, and those of them that this layout has yet to try.
    roots: Vec<NodeId>,
    roots_left: Vec<NodeId>,
    graph: LegGraph,
    /// For a last leg and touch bits, a lower bound on the wire that a win still needs.
    learnt: FxHashMap<(LegId, u64), f64>,
    frames: Vec<Frame>,
}

impl WireList {
    /// Returns `None` if the puzzle has no `length`, has both twins and crates, or is past the
    /// limits above.
    pub fn new(space: &mut Space) -> Option<Self> {
        let max_length =
            space.cache.puzzle.length.filter(|_| !(space.has_twin() && space.has_crates()))?;
        let board = space.cache.puzzle.board.clone();
        let laps = if board.extent.wrap {
            (max_length / f64::from(board.extent.width)).ceil()
        } else {
            0.0
        };
        let sockets = board.find(|tile| tile == Tile::Socket).count();
        let corners = outward_corners(&board.solids()).len();
        let targets = corners + sockets + 4 * space.cache.layouts.crate_count();
        space.cache.work += 10 * board.extent.area() as u64;
        if targets as f64 * (2.0 * laps + 1.0) > MAX_TARGETS as f64 {
            return None;
        }
        let layouts_left: Vec<_> =
            winning_layouts(&space.cache.puzzle).take(MAX_LAYOUTS + 1).collect();
        let roots = if space.has_twin() {
            board.find(|tile| tile == Tile::Socket).map(|socket| space.root_on(socket)).collect()
        } else {
            vec![ROOT]
        };
        (layouts_left.len() <= MAX_LAYOUTS).then(|| Self {
            max_length: max_length + ROUNDING,
            laps: laps as i32,
            tours: Tours::new(&board),
            layouts_left,
            roots,
            roots_left: Vec::new(),
            graph: LegGraph::default(),
            learnt: FxHashMap::default(),
            frames: Vec::new(),
        })
    }

    pub fn bytes(&self) -> usize {
        let frames = self.frames.capacity() * size_of::<Frame>();
        self.tours.bytes() + self.graph.bytes + map_bytes(&self.learnt) + frames
    }

    /// Returns the next winning state. After running out of budget, it can be called again to
    /// resume.
    pub fn next(
        &mut self,
        space: &mut Space,
        budget: &mut Budget<'_>,
    ) -> Result<Option<State>, GaveUp> {
        loop {
            budget.spend(4 + space.take_work(), || space.bytes() + self.bytes())?;
            if !self.frames.is_empty() {
                if let Some(win) = self.advance(space) {
                    return Ok(Some(win));
                }
            } else if let Some(root) = self.roots_left.pop() {
                let leg = space.tree.node(root).leg;
                self.push(space, leg, space.cache.legs[leg as usize].segment, 0, 0.0);
                self.frames[0].node = Some(root);
            } else if let Some(crates) = self.layouts_left.pop() {
                self.begin(space, crates);
            } else {
                return Ok(None);
            }
        }
    }

    fn begin(&mut self, space: &mut Space, crates: Vec<Cell>) {
        let layout = space.cache.layouts.id_of(crates);
        self.graph = LegGraph::new(space, layout, self.max_length, self.laps);
        self.learnt.clear();
        self.roots_left.clone_from(&self.roots);
    }

    /// Tries the top frame's next legs until one wins or is pushed as a new frame. Pops the frame
    /// if none is left.
    fn advance(&mut self, space: &mut Space) -> Option<State> {
        let top = self.frames.len() - 1;
        let Frame { leg, place, touch_bits, length, .. } = self.frames[top];
        while let Some(&onward) = self.frames[top].onward.get(self.frames[top].tried) {
            self.frames[top].tried += 1;
            if !onward.can_follow(space, leg) {
                continue;
            }
            let (touch_bits, rest) = self.look_ahead(space, touch_bits, onward.end);
            let place = Segment::new(place.to, place.to + onward.heading);
            let length = length + onward.length;
            let is_hopeful = length + rest <= self.max_length && !self.crosses_itself(space, place);
            if let (true, LegEnd::Bend(leg)) = (is_hopeful, onward.end) {
                self.push(space, leg, place, touch_bits, length);
                return None;
            }
            self.frames[top].least_rest = self.frames[top].least_rest.min(onward.length + rest);
            if let (true, LegEnd::Socket(spot)) = (is_hopeful, onward.end) {
                let win = State { node: self.node(space), spot, layout: self.graph.layout };
                let fits = space.cache.laws.allow_wire(space.length(win), false).is_ok();
                let is_apart =
                    space.twin(win) != Some(space.cache.extent.fold(space.spot(win).cell));
                return (fits && is_apart && space.is_won(win)).then_some(win);
            }
        }
        let done = self.frames.pop()?;
        let learnt = self.learnt.entry((leg, touch_bits)).or_default();
        *learnt = learnt.max(done.least_rest);
        let before = self.frames.last_mut()?;
        before.least_rest = before.least_rest.min(length - before.length + *learnt);
        None
    }

    /// Returns the touch bits after one more leg, and a lower bound on the wire that a win needs
    /// beyond it.
    fn look_ahead(&mut self, space: &mut Space, touch_bits: u64, end: LegEnd) -> (u64, f64) {
        let cache = &mut space.cache;
        cache.work += 2;
        match end {
            LegEnd::Socket(spot) => {
                let touch_bits = cache.coder.apply(touch_bits, cache.spots[spot as usize].touches);
                (
                    touch_bits,
                    if cache.coder.all_lamps & !touch_bits == 0 { 0.0 } else { f64::INFINITY },
                )
            }
            LegEnd::Bend(id) => {
                let leg = &cache.legs[id as usize];
                let touch_bits = without_switches(cache.coder.apply(touch_bits, leg.touches));
                let pivot = cache.pivots[leg.pivot as usize].at;
                let learnt = self.learnt.get(&(id, touch_bits)).copied();
                (
                    touch_bits,
                    learnt.unwrap_or_else(|| self.tours.rest(cache, pivot, touch_bits).length),
                )
            }
        }
    }

    /// Whether adding `leg` makes the wire cross itself where that is forbidden. It may miss some
    /// crossings, which `WayBack` then rejects.
    fn crosses_itself(&self, space: &mut Space, leg: Segment) -> bool {
        // A wire that swings over the waiting twin may come to cross itself.
        if space.cache.laws.crossing || space.has_twin() {
            return false;
        }
        space.cache.work += self.frames.len() as u64;
        // A crate can bring a later strand up under an earlier one.
        let keeps_order = !space.has_crates();
        let solids = space.cache.layouts.solids(self.graph.layout);
        self.frames[1..].windows(2).any(|pair| {
            let (earlier, onward) = (pair[0].place, pair[1].place.heading());
            let is_under = |corner, from| passes_under(earlier, onward, corner, from, solids);
            cut_across(earlier, leg)
                || keeps_order && (is_under(leg.from, leg.to) || is_under(leg.to, leg.from))
        })
    }

    fn node(&mut self, space: &mut Space) -> NodeId {
        let mut node = ROOT;
        for frame in &mut self.frames {
            node =
                *frame.node.get_or_insert_with(|| space.tree.child(&space.cache, node, frame.leg));
        }
        node
    }

    fn push(
        &mut self,
        space: &mut Space,
        leg: LegId,
        place: Segment,
        touch_bits: u64,
        length: f64,
    ) {
        let onward = self.graph.onward(space, leg);
        space.cache.work += 4 + onward.len() as u64 / 4;
        let least_rest = f64::INFINITY;
        self.frames.push(Frame {
            leg,
            place,
            touch_bits,
            length,
            node: None,
            onward,
            tried: 0,
            least_rest,
        });
    }
}
