//! A lower bound on the moves that are left. It changes by at most one a move, so the first
//! visit to a state is by a shortest route.
//!
//! Call a wire's length along the axes its *stride*. A move changes the stride by one cell at most,
//! and a winning wire that starts with given bends needs at least the stride of a tour of the
//! lamps that they leave dark. To give a bend up instead, the robot must first return to the line
//! of the leg before it, where the stride is a linear function of position. The bound is the least
//! of those options; there are only four slopes, so each stack keeps four numbers.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::budget::{map_bytes, vec_bytes};
use super::space::{Space, State};
use super::swing_cache::SwingCache;
use super::tree::NodeId;
use crate::grid::{Cell, Direction, Extent, Point};
use crate::level::{Board, Tile};

const NEVER: i32 = i32::MAX / 4;
/// A tour's table doubles with each lamp; leaving lamps out only weakens the bound.
const TOUR_LAMPS: usize = 8;
const TOUR_SOCKETS: usize = 16;
/// A tour's length is summed in floats, so give rounding the benefit.
const ROUNDING: f64 = 1e-6;
const SLOPES: [Point; 4] =
    [Point::new(-1, -1), Point::new(1, -1), Point::new(-1, 1), Point::new(1, 1)];

/// Strides are in half cells.
#[derive(Clone, Copy)]
struct Prospect {
    stride: i32,
    /// The least stride of a winning wire that keeps every bend of this stack.
    needed: i32,
    /// For each slope, the best of the options that give up a bend.
    fallback: [i32; 4],
}

pub(super) struct Bound {
    to_socket: Vec<i32>,
    /// For each layout. Crates move bends, so with them this stands in for the prospects.
    pushes: Vec<i32>,
    prospects: Vec<Prospect>,
    sockets: Vec<Point>,
    tours: FxHashMap<(Point, u64), (f64, i32)>,
}

impl Bound {
    pub fn new(board: &Board) -> Self {
        let sockets = board.find(|tile| tile == Tile::Socket).map(Cell::centre);
        Self {
            to_socket: socket_distances(board),
            pushes: Vec::new(),
            prospects: Vec::new(),
            sockets: sockets.take(TOUR_SOCKETS + 1).collect(),
            tours: FxHashMap::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.prospects) + vec_bytes(&self.pushes) + map_bytes(&self.tours)
    }

    /// `None` when `state` can never be won.
    #[inline]
    pub fn moves_left(&mut self, space: &Space, state: State) -> Option<u32> {
        let (cache, spot) = (&space.cache, space.spot(state));
        let walk = self.to_socket[cache.extent.index(spot.cell)?];
        let work = if cache.layouts[0].crates.is_empty() {
            let (prospect, end) = (self.prospect(space, state.node), spot.cell.centre());
            let last_leg = end - cache.pivots[spot.pivot as usize].at;
            let keeping = prospect.needed - prospect.stride - stride(last_leg);
            let options = SLOPES.iter().zip(prospect.fallback);
            let least = options.map(|(&slope, at)| at - dot(slope, end)).fold(keeping, i32::min);
            (least + 1) / 2
        } else {
            let new = cache.layouts[self.pushes.len()..].iter();
            self.pushes.extend(new.map(|layout| pushes_needed(cache, &layout.crates)));
            self.pushes[space.layout(state) as usize]
        };
        Some(walk.max(work) as u32).filter(|&moves| moves < NEVER as u32 / 4)
    }

    /// Whether the wire is long enough for a win that keeps every bend of `node`, as far as a tour can tell.
    pub fn may_start_a_win(&mut self, space: &Space, node: NodeId) -> bool {
        self.prospect(space, node).needed < NEVER
    }

    #[inline]
    fn prospect(&mut self, space: &Space, node: NodeId) -> Prospect {
        while self.prospects.len() <= node as usize {
            self.add_prospect(space);
        }
        self.prospects[node as usize]
    }

    fn add_prospect(&mut self, space: &Space) {
        let (cache, node) = (&space.cache, space.tree.node(self.prospects.len() as u32));
        let leg = &cache.legs[node.leg as usize];
        let (pivot, heading) = (cache.pivots[leg.pivot as usize].at, leg.segment.heading());
        let mut prospect = Prospect { stride: 0, needed: 0, fallback: [NEVER; 4] };
        if let Some(&parent) = self.prospects.get(node.parent as usize) {
            prospect = Prospect { stride: parent.stride + stride(heading), ..parent };
            for (slope, option) in SLOPES.into_iter().zip(&mut prospect.fallback) {
                *option -= dot(slope, cache.shift(node.leg));
            }
            // Along an axis either slope is right; the one that faces away from the turn is tighter.
            let side = leg.side.sign() as i32;
            let x = if heading.x == 0 { heading.y * side } else { heading.x };
            let y = if heading.y == 0 { -heading.x * side } else { heading.y };
            let slope = usize::from(x > 0) + 2 * usize::from(y > 0);
            let option = parent.needed - prospect.stride + dot(SLOPES[slope], pivot);
            prospect.fallback[slope] = prospect.fallback[slope].min(option);
        }
        if prospect.needed < NEVER {
            let dark = cache.coder.all_lamps & !node.word & ((1 << TOUR_LAMPS) - 1);
            let (length, stride) = self.tour(cache, pivot, dark);
            let fits = node.length.in_cells() + length
                <= cache.puzzle.length.unwrap_or(f64::MAX) + ROUNDING;
            prospect.needed =
                prospect.needed.max(if fits { prospect.stride + stride } else { NEVER });
        }
        self.prospects.push(prospect);
    }

    /// The least length, and the least stride, from `from` by a corner of each `dark` lamp to a
    /// socket, as if nothing stood in the way.
    fn tour(&mut self, cache: &SwingCache, from: Point, dark: u64) -> (f64, i32) {
        if let Some(&known) = self.tours.get(&(from, dark)) {
            return known;
        }
        let mut best = (f64::INFINITY, NEVER);
        let mut consider = |to: Point, rest: (f64, i32)| {
            let gap = gap(cache.extent, from, to);
            best = (best.0.min(gap.in_cells().length() + rest.0), best.1.min(stride(gap) + rest.1));
        };
        if dark == 0 && self.sockets.len() > TOUR_SOCKETS {
            consider(from, (0.0, 0));
        } else if dark == 0 {
            self.sockets.iter().for_each(|&socket| consider(socket, (0.0, 0)));
        }
        for (bit, lamp) in cache.coder.lamps.iter().enumerate().take(TOUR_LAMPS) {
            let waits = cache.coder.numbered >> bit & 1 == 1 && dark.trailing_zeros() < bit as u32;
            if dark >> bit & 1 == 1 && !waits {
                for corner in lamp.corners() {
                    consider(corner, self.tour(cache, corner, dark & !(1 << bit)));
                }
            }
        }
        self.tours.insert((from, dark), best);
        best
    }
}

fn stride(heading: Point) -> i32 {
    heading.x.abs() + heading.y.abs()
}

fn dot(a: Point, b: Point) -> i32 {
    a.x * b.x + a.y * b.y
}

/// From `from` to the nearest copy of `to`, up to sign.
fn gap(extent: Extent, from: Point, to: Point) -> Point {
    let (gap, lap) = (to - from, 2 * extent.width);
    let x = gap.x.rem_euclid(lap);
    if extent.wrap { Point::new(x.min(lap - x), gap.y) } else { gap }
}

/// How far the pad that is farthest from any crate is from one.
fn pushes_needed(cache: &SwingCache, crates: &[Cell]) -> i32 {
    let apart = |a: &Cell, b: &Cell| stride(gap(cache.extent, a.centre(), b.centre())) / 2;
    let pads = cache.pads.iter().take(16);
    pads.filter_map(|pad| crates.iter().map(|at| apart(pad, at)).min()).max().unwrap_or(0)
}

fn socket_distances(board: &Board) -> Vec<i32> {
    let mut distances = vec![NEVER; board.extent.area()];
    let sockets = board.find(|tile| tile == Tile::Socket);
    let mut queue: VecDeque<_> = sockets.map(|cell| (cell, 0)).collect();
    while let Some((cell, distance)) = queue.pop_front() {
        let index = board.extent.index(cell).filter(|_| !board.tile(cell).stops_robot());
        if let Some(index) = index.filter(|&index| distances[index] == NEVER) {
            distances[index] = distance;
            queue.extend(Direction::ALL.map(|way| (cell.step(way), distance + 1)));
        }
    }
    distances
}
