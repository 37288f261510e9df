//! A quick proof that a draft cannot be won, by enumerating taut wires and finding that none wins.
//!
//! `WireList` proves more, but cannot replace this: which drafts are rejected here decides which
//! puzzle a seed gives.

use rustc_hash::FxHashMap;

use crate::grid::{Point, Segment, Side};
use crate::level::Tile;
use crate::solve::bounds::wire_bound::WireBound;
use crate::solve::state::space::{Space, State};
use crate::solve::state::swing_cache::{LegId, PivotId};
use crate::solve::state::touches::FUSE;
use crate::solve::state::tree::NO_NODE;
use crate::solve::winning_wires::visibility::{bend_from, cuts_a_solid, outward_corners};

/// The proof is abandoned past either limit, because it would be slow.
const MAX_CORNERS: usize = 256;
const MAX_STACKS: usize = 50_000;

/// `false` proves nothing: a wire may win, or the board may be one that this cannot judge.
pub(super) fn none_can_win(space: &mut Space, bound: &mut WireBound) -> bool {
    if space.cache.extent.wrap || space.has_crates() || space.has_twin() {
        return false;
    }
    let solids = space.cache.puzzle.board.solids();
    let sockets: Vec<_> = space.cache.puzzle.board.find(|tile| tile == Tile::Socket).collect();
    let corners = outward_corners(&solids);
    let start = space.start();
    let mut legs_from: FxHashMap<PivotId, Vec<LegId>> = FxHashMap::default();
    let mut open = vec![start.node];
    for _ in (0..MAX_STACKS).take_while(|_| corners.len() <= MAX_CORNERS) {
        let Some(node) = open.pop() else { return true };
        let is_root = space.tree.node(node).parent == NO_NODE;
        let last = &space.cache.legs[space.tree.node(node).leg as usize];
        let (pivot, from, incoming, side) =
            (last.pivot, last.segment.to, last.segment.heading(), last.side);
        let turns_truly = |to: Point| is_root || Side::of_turn(incoming, to - from) == Some(side);
        for &socket in sockets.iter().filter(|socket| turns_truly(socket.centre())) {
            let state = State { node, spot: space.cache.spot(pivot, socket), ..start };
            let is_blown = space.touch_bits(state) & FUSE != 0;
            let fits = space.cache.laws.allow_wire(space.length(state), is_blown).is_ok();
            if fits
                && space.tasks(state).are_done()
                && !cuts_a_solid(Segment::new(from, socket.centre()), &solids)
            {
                return false;
            }
        }
        let legs = legs_from.entry(pivot).or_insert_with(|| {
            let bends = corners.iter().filter_map(|&(at, holder)| bend_from(from, at, holder));
            let bends = bends.filter(|bend| !cuts_a_solid(Segment::new(from, bend.at), &solids));
            bends.map(|bend| space.cache.leg(pivot, bend)).collect()
        });
        for &leg in legs.iter() {
            if turns_truly(space.cache.legs[leg as usize].segment.to) {
                let child = space.tree.child(&space.cache, node, leg);
                let is_blown = space.tree.node(child).touch_bits & FUSE != 0;
                open.extend((!is_blown && bound.may_start_a_win(space, child)).then_some(child));
            }
        }
    }
    false
}
