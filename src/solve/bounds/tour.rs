//! The least wire that could still light the dark lamps, as if nothing stood in its way.

use rustc_hash::FxHashMap;

use super::distances::{NEVER, gap, stride};
use crate::grid::{Cell, Point};
use crate::level::{Board, Tile};
use crate::solve::budget::map_bytes;
use crate::solve::state::swing_cache::SwingCache;

/// The table doubles with each lamp; leaving lamps out only makes a tour shorter.
const LAMPS: usize = 8;
const SOCKETS: usize = 16;
/// Lengths are summed in floats here, so give rounding the benefit.
pub(crate) const ROUNDING: f64 = 1e-6;

/// The least of each, by a corner of each dark lamp to a socket.
#[derive(Clone, Copy)]
pub(crate) struct Tour {
    /// In cells.
    pub length: f64,
    /// The length along the axes, in half cells.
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

    /// For a wire that has touched `touch_bits` on its way to `from`.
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
