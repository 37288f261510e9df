//! A lower bound on the wire needed to touch every dark lamp and reach a socket, ignoring
//! obstacles.
//!
//! This is a travelling salesman problem over the lamps' corners, solved by memoising on the
//! current point and the set of dark lamps.

use rustc_hash::FxHashMap;

use super::distances::{NEVER, gap, stride};
use crate::grid::{Cell, Point};
use crate::level::{Board, Tile};
use crate::solve::budget::map_bytes;
use crate::solve::state::swing_cache::SwingCache;

/// The most lamps in a tour. The table doubles with each, and leaving lamps out only weakens the
/// bound.
const LAMPS: usize = 8;
const SOCKETS: usize = 16;
/// A tolerance in cells for comparing lengths, which are summed as floats here.
pub(crate) const ROUNDING: f64 = 1e-6;

/// The shortest route via one corner of each dark lamp to a socket. The two measures are minimised
/// separately.
#[derive(Clone, Copy)]
pub(crate) struct Tour {
    /// The Euclidean length, in cells.
    pub length: f64,
    /// The Manhattan length, in half cells.
    pub stride: i32,
}

pub(crate) struct Tours {
    sockets: Vec<Point>,
    known: FxHashMap<(Point, u64), Tour>,
}

impl Tours {
    pub fn new(board: &Board) -> Self {
        let sockets = board.find(|tile| tile == Tile::Socket).map(Cell::centre);
        Self { sockets: sockets.take(SOCKETS + 1).collect(), known: FxHashMap::default() }
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.known)
    }

    /// The shortest tour from `from` through the lamps that are dark in `touch_bits`.
    pub fn rest(&mut self, cache: &mut SwingCache, from: Point, touch_bits: u64) -> Tour {
        self.tour(cache, from, cache.coder.all_lamps & !touch_bits & ((1 << LAMPS) - 1))
    }

    fn tour(&mut self, cache: &mut SwingCache, from: Point, dark: u64) -> Tour {
        cache.work += 1;
        if let Some(&known) = self.known.get(&(from, dark)) {
            return known;
        }
        let extent = cache.extent;
        let mut best = Tour { length: f64::INFINITY, stride: NEVER };
        let mut consider = |to: Point, rest: Tour| {
            let gap = gap(extent, from, to);
            best.length = best.length.min(gap.in_cells().length() + rest.length);
            best.stride = best.stride.min(stride(gap) + rest.stride);
        };
        let done = Tour { length: 0.0, stride: 0 };
        if dark == 0 && self.sockets.len() > SOCKETS {
            consider(from, done);
        } else if dark == 0 {
            self.sockets.iter().for_each(|&socket| consider(socket, done));
        }
        for bit in (0..LAMPS).filter(|bit| dark >> bit & 1 == 1) {
            let waits = cache.coder.numbered >> bit & 1 == 1 && dark.trailing_zeros() < bit as u32;
            if !waits {
                for corner in cache.coder.lamps[bit].corners() {
                    consider(corner, self.tour(cache, corner, dark & !(1 << bit)));
                }
            }
        }
        self.known.insert((from, dark), best);
        best
    }
}
