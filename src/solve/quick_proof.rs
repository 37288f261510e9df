//! A quick proof that a puzzle cannot be won: no taut wire at all would win it, even if the robot
//! could lay any. The search proper must visit every hopeless wire to show as much, since one may be
//! the robot's only way to another; here each is dropped as soon as it is hopeless.

use rustc_hash::FxHashMap;

use super::bound::Bound;
use super::space::{Space, State};
use super::swing_cache::{LegId, PivotId};
use super::touches::FUSE;
use super::tree::NO_NODE;
use crate::grid::{Cell, Point, Segment, Side, Solids, cross};
use crate::level::Tile;
use crate::wire::Bend;

/// Past any of these the proof would not be quick, and is not tried.
const MAX_CELLS: usize = 1024;
const MAX_CORNERS: usize = 256;
const MAX_STACKS: usize = 50_000;

/// False says nothing: a wire may win, or the board may be one that this cannot judge.
pub(super) fn none_can_win(space: &mut Space, bound: &mut Bound) -> bool {
    let (board, extent) = (space.cache.puzzle.board.clone(), space.cache.extent);
    if extent.wrap
        || extent.area() > MAX_CELLS
        || board.find(Tile::starts_with_crate).next().is_some()
    {
        return false;
    }
    let (solids, sockets) =
        (board.solids(), board.find(|tile| tile == Tile::Socket).collect::<Vec<_>>());
    let corners =
        extent.cells().filter_map(|cell| Some((cell.corner(), solids.holder(cell.corner())?)));
    let corners: Vec<_> = corners.collect();
    let mut legs_from: FxHashMap<PivotId, Vec<LegId>> = FxHashMap::default();
    let mut open = vec![space.start().node];
    for _ in (0..MAX_STACKS).take_while(|_| corners.len() <= MAX_CORNERS) {
        let Some(node) = open.pop() else { return true };
        let is_root = space.tree.node(node).parent == NO_NODE;
        let last = &space.cache.legs[space.tree.node(node).leg as usize];
        let (pivot, from, incoming, side) =
            (last.pivot, last.segment.to, last.segment.heading(), last.side);
        let turns_truly = |to: Point| is_root || Side::of_turn(incoming, to - from) == Some(side);
        for &socket in sockets.iter().filter(|socket| turns_truly(socket.centre())) {
            let state = State { node, spot: space.cache.spot(pivot, socket) };
            let is_blown = space.word(state) & FUSE != 0;
            let fits = space.cache.laws.allow_wire(space.length(state), is_blown).is_ok();
            if fits
                && space.tasks_left(state) == 0
                && is_clear(Segment::new(from, socket.centre()), &solids)
            {
                return false;
            }
        }
        let legs = legs_from.entry(pivot).or_insert_with(|| {
            let bends =
                corners.iter().filter_map(|&(at, holder)| bend_from(from, at, holder, &solids));
            bends.map(|bend| space.cache.leg(pivot, bend)).collect()
        });
        for &leg in legs.iter() {
            if turns_truly(space.cache.legs[leg as usize].segment.to) {
                let child = space.tree.child(&space.cache, node, leg);
                let is_blown = space.tree.node(child).word & FUSE != 0;
                open.extend((!is_blown && bound.may_start_a_win(space, child)).then_some(child));
            }
        }
    }
    false
}

/// The bend that a leg from `from` would make on the corner `at`, if it can get there and skirt it.
fn bend_from(from: Point, at: Point, holder: Cell, solids: &Solids) -> Option<Bend> {
    let (heading, inward) = (at - from, holder.centre() - at);
    let runs_into_it = heading.x * inward.x > 0 && heading.y * inward.y > 0;
    let side = Side::of_turn(heading, inward)?;
    (!runs_into_it && is_clear(Segment::new(from, at), solids)).then_some(Bend { at, side })
}

/// Whether `leg` keeps out of the inside of every solid. Slipping between two is let pass: allowing
/// too much only weakens the proof.
fn is_clear(leg: Segment, solids: &Solids) -> bool {
    let span = |a: i32, b: i32| a.min(b) / 2..(a.max(b) + 1) / 2;
    let cuts = |cell: Cell| {
        let sides = cell.corners().map(|corner| cross(leg.heading(), corner - leg.from).signum());
        solids.contains(cell) && sides.contains(&1) && sides.contains(&-1)
    };
    !span(leg.from.y, leg.to.y).any(|y| span(leg.from.x, leg.to.x).any(|x| cuts(Cell::new(x, y))))
}
