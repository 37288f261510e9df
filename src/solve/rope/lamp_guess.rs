//! Guesses which lamps the rope lights from its taut path alone.
//!
//! A player can always wind the rope taut, so a lamp that the path touches counts as lit. A lamp
//! that is sunk in a floor has no corner for the path to bend on, so it also counts when the path
//! runs close above it, and the slack would lie on it.

use glam::DVec2;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::grid::Cell;
use crate::level::{Board, Tile};
use crate::rope::{TautPath, floor};
use crate::rules::is_within_reach;
use crate::solve::budget::map_bytes;

/// The most cells by which slack is expected to sag.
const SAG: i32 = 4;

struct Lamp {
    cell: Cell,
    /// The open cells above the lamp through which slack may sink on to it.
    shaft: i32,
}

pub(super) struct LampGuess {
    width: i32,
    /// The first 64 lamps, so that a set of them is a `u64`.
    lamps: Vec<Lamp>,
    /// The lamps that each leg between two bends lights, by the bits of its coordinates.
    known: FxHashMap<[u64; 4], u64>,
    /// Work that has not yet been charged to a budget.
    pub work: u64,
}

impl LampGuess {
    pub fn new(board: &Board) -> Self {
        let is_solid = |cell| board.tile(cell).is_fixed_solid();
        let lamps = board.find(Tile::is_lamp).take(64).map(|cell| {
            let is_sunk = is_solid(cell.shifted(-1, 0)) && is_solid(cell.shifted(1, 0));
            let open = (1..=SAG).take_while(|up| is_sunk && !is_solid(cell.shifted(0, -up)));
            Lamp { cell, shaft: open.last().unwrap_or(0) }
        });
        Self {
            width: board.extent.width,
            lamps: lamps.collect(),
            known: FxHashMap::default(),
            work: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.known)
    }

    /// The set of lamps that a rope along `path` would leave dark.
    pub fn dark(&mut self, path: &TautPath) -> u64 {
        if self.lamps.is_empty() {
            return 0;
        }
        let mut lit = self.lit_by(path.pivot(), path.end());
        for (a, b) in path.points().tuple_windows().take(path.bend_count()) {
            let leg = [a.x, a.y, b.x, b.y].map(f64::to_bits);
            self.work += 1;
            lit |= self.known.get(&leg).copied().unwrap_or_else(|| {
                let lit = self.lit_by(a, b);
                self.known.insert(leg, lit);
                lit
            });
        }
        !lit & u64::MAX >> (64 - self.lamps.len())
    }

    fn lit_by(&mut self, a: DVec2, b: DVec2) -> u64 {
        let (low, high) = (a.min(b), a.max(b));
        let (left, right) = (floor(low.x) - 1, floor(high.x) + 1);
        let mut lit = 0;
        for (bit, &Lamp { cell, shaft }) in self.lamps.iter().enumerate() {
            self.work += 1;
            if cell.y + 1 < floor(low.y) || cell.y - shaft - 1 > floor(high.y) {
                continue;
            }
            let first = left + (cell.x - left).rem_euclid(self.width);
            for x in (first..=right).step_by(self.width as usize) {
                let (middle, top) = (f64::from(x) + 0.5, f64::from(cell.y));
                let height = top - (a.y + (b.y - a.y) * (middle - a.x) / (b.x - a.x));
                let is_above =
                    (low.x..high.x).contains(&middle) && (0.0..f64::from(shaft)).contains(&height);
                self.work += 3;
                lit |= u64::from(is_above || is_within_reach(a, b, Cell::new(x, cell.y))) << bit;
            }
        }
        lit
    }
}
