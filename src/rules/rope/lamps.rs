//! Which lamps the rope lights.

use glam::DVec2;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::RopeEvent;
use crate::grid::Cell;
use crate::level::Board;
use crate::rope::{floor, overlaps};

/// A lamp is lit while a link is within this many cells of it.
const REACH: f64 = 0.25;

/// Where a level's lamps are.
#[derive(Debug)]
pub(super) struct LampMap {
    pub count: usize,
    /// For each cell, whether a link that starts in it could reach a lamp.
    near: Vec<bool>,
}

impl LampMap {
    pub fn new(board: &Board) -> Self {
        let mut map = Self { count: 0, near: vec![false; board.extent.area()] };
        for lamp in board.find(|tile| tile.is_lamp()) {
            map.count += 1;
            let around = (0..9).map(|place| lamp.shifted(place % 3 - 1, place / 3 - 1));
            around.filter_map(|cell| board.extent.index(cell)).for_each(|at| map.near[at] = true);
        }
        map
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Lamps {
    /// Each lit lamp and the first link that lights it, in order along the rope, so that the part
    /// of the rope that sleeps need not be looked at again.
    touches: Vec<(usize, Cell)>,
    lit: FxHashSet<Cell>,
}

impl Lamps {
    pub fn count(&self) -> usize {
        self.touches.len()
    }

    /// The lit lamp that is furthest along the rope.
    pub fn last(&self) -> Option<Cell> {
        self.touches.last().map(|touch| touch.1)
    }

    /// The lit lamps in reading order.
    pub fn lit(&self) -> Vec<Cell> {
        self.lit.iter().copied().sorted_unstable().collect()
    }

    /// `lamp` must be on lap 0.
    pub fn is_lit(&self, lamp: Cell) -> bool {
        self.lit.contains(&lamp)
    }

    /// Updates the lit lamps for `nodes`. The first `unchanged` nodes are the same as in the last
    /// call.
    pub fn update(
        &mut self,
        (board, map): (&Board, &LampMap),
        nodes: &[DVec2],
        unchanged: usize,
        report: &mut impl FnMut(RopeEvent),
    ) {
        if map.count == 0 || unchanged == nodes.len() {
            return;
        }
        let first_link = unchanged.saturating_sub(1);
        let kept = self.touches.partition_point(|&(link, _)| link < first_link);
        let mut before: Vec<_> = self.touches.drain(kept..).map(|(_, lamp)| lamp).collect();
        before.sort_unstable();
        for lamp in &before {
            self.lit.remove(lamp);
        }
        for (link, ends) in (first_link..).zip(nodes[first_link..].windows(2)) {
            let (a, b) = (ends[0], ends[1]);
            if !board.extent.index(Cell::new(floor(a.x), floor(a.y))).is_some_and(|at| map.near[at])
            {
                continue;
            }
            let half = (b - a).abs() / 2.0 + REACH + 0.01;
            while let Some(cell) = overlaps((a + b) / 2.0, half, |cell| {
                board.tile(cell).is_lamp()
                    && !self.is_lit(board.extent.fold(cell))
                    && is_within_reach(a, b, cell)
            }) {
                let lamp = board.extent.fold(cell);
                self.lit.insert(lamp);
                self.touches.push((link, lamp));
                if before.binary_search(&lamp).is_err() {
                    report(RopeEvent::TurnedOn(lamp));
                }
            }
        }
        before
            .into_iter()
            .filter(|&lamp| !self.is_lit(lamp))
            .map(RopeEvent::TurnedOff)
            .for_each(report);
    }
}

/// Whether rope from `a` to `b` lights a lamp on `cell`. It is nearest to the cell at one of its own
/// ends or at one of the cell's corners.
pub(crate) fn is_within_reach(a: DVec2, b: DVec2, cell: Cell) -> bool {
    let (low, link) = (cell.corner().in_cells(), b - a);
    let is_near = |at: DVec2| at.distance_squared(at.clamp(low, low + 1.0)) <= REACH * REACH;
    let nearest_to = |corner: DVec2| {
        a + link * ((corner - a).dot(link) / link.length_squared().max(1e-12)).clamp(0.0, 1.0)
    };
    let corners = [DVec2::ZERO, DVec2::X, DVec2::Y, DVec2::ONE];
    is_near(a) || is_near(b) || corners.into_iter().any(|corner| is_near(nearest_to(low + corner)))
}
