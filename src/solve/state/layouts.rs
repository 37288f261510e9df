//! Interns *layouts*, the arrangements of crates, so that a state holds only a small id.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Point, Segment, Solids, cross};
use crate::level::{Board, Tile};
use crate::solve::budget::{map_bytes, vec_bytes};
use crate::wire::Push;

pub(crate) type LayoutId = u32;
/// The layout that the puzzle starts with.
pub(crate) const FIRST_LAYOUT: LayoutId = 0;

/// A bit set of cells, with one bit for each cell that the robot can stand on.
pub(crate) type CellSet = u128;

pub(crate) struct CrateLayout {
    /// The crates' cells on lap 0, in reading order.
    pub crates: Arc<[Cell]>,
    pub bare_pads: usize,
    /// The crates as a bit set. If the floor has too many cells for one, this is a serial number
    /// instead, and every crate is treated as near every swing.
    pub mask: CellSet,
}

pub(crate) struct Layouts {
    board: Arc<Board>,
    pad_count: usize,
    all: Vec<CrateLayout>,
    ids: FxHashMap<Arc<[Cell]>, LayoutId>,
    pushed: FxHashMap<(LayoutId, Cell, u8), LayoutId>,
    /// The cell for each bit of a [`CellSet`]. Empty if there are no crates or too many floor
    /// cells.
    pub floor: Vec<Cell>,
    /// For each cell of the board, its bit.
    bits: Vec<CellSet>,
    solids: Solids,
    solids_of: LayoutId,
}

impl std::ops::Index<LayoutId> for Layouts {
    type Output = CrateLayout;

    #[inline]
    fn index(&self, id: LayoutId) -> &CrateLayout {
        &self.all[id as usize]
    }
}

impl Layouts {
    pub fn new(board: &Arc<Board>) -> Self {
        let crates: Vec<_> = board.find(Tile::starts_with_crate).collect();
        let mut layouts = Self {
            board: board.clone(),
            pad_count: board.find(Tile::is_pad).count(),
            all: Vec::new(),
            ids: FxHashMap::default(),
            pushed: FxHashMap::default(),
            floor: Vec::new(),
            bits: Vec::new(),
            solids: board.solids(),
            solids_of: FIRST_LAYOUT,
        };
        let floor = || board.find(|tile| !tile.stops_robot());
        if !crates.is_empty() && floor().nth(CellSet::BITS as usize).is_none() {
            layouts.floor = floor().collect();
            let bit = |cell| layouts.floor.binary_search(&cell).map_or(0, |bit| 1 << bit);
            layouts.bits = board.extent.cells().map(bit).collect();
        }
        layouts.id_of(crates);
        layouts
    }

    pub fn bytes(&self) -> usize {
        let crates = self.all.len() * (size_of_val(&*self.all[0].crates) + 32);
        vec_bytes(&self.all) + crates + map_bytes(&self.ids) + map_bytes(&self.pushed)
    }

    pub fn crate_count(&self) -> usize {
        self.all[0].crates.len()
    }

    pub fn id_of(&mut self, mut crates: Vec<Cell>) -> LayoutId {
        crates.sort_unstable();
        if let Some(&id) = self.ids.get(crates.as_slice()) {
            return id;
        }
        let id = self.all.len() as LayoutId;
        let covered = crates.iter().filter(|&&cell| self.board.tile(cell).is_pad()).count();
        let mask = if self.floor.is_empty() && !crates.is_empty() {
            CellSet::from(id) + 1
        } else {
            self.set_of(crates.iter().copied())
        };
        let crates: Arc<[Cell]> = crates.into();
        self.ids.insert(crates.clone(), id);
        self.all.push(CrateLayout { crates, bare_pads: self.pad_count - covered, mask });
        id
    }

    pub fn after(&mut self, layout: LayoutId, push: Push) -> LayoutId {
        let [from, to] = push.path().map(|cell| self.board.extent.fold(cell));
        let key = (layout, from, push.direction as u8);
        if let Some(&id) = self.pushed.get(&key) {
            return id;
        }
        let crates = self[layout].crates.iter().map(|&cell| if cell == from { to } else { cell });
        let id = self.id_of(crates.collect());
        self.pushed.insert(key, id);
        id
    }

    /// The solids with the crates of `layout`. One buffer is updated in place for each layout asked
    /// for.
    pub fn solids(&mut self, layout: LayoutId) -> &Solids {
        if layout != self.solids_of {
            let [old, new] = [self.solids_of, layout].map(|id| &self.all[id as usize].crates);
            for (these, others, solid) in [(old, new, false), (new, old, true)] {
                let moved = these.iter().filter(|cell| others.binary_search(cell).is_err());
                moved.for_each(|&cell| self.solids.set(cell, solid));
            }
            self.solids_of = layout;
        }
        &self.solids
    }

    pub fn set_of(&self, cells: impl IntoIterator<Item = Cell>) -> CellSet {
        let indexes = cells.into_iter().filter_map(|cell| self.board.extent.index(cell));
        indexes.fold(0, |set, index| set | self.bits[index])
    }

    /// The cells in which a crate could affect `step`, for a wire whose last bend is `pivot`: the
    /// cells round each corner that the wire sweeps over, and those that the step leads into. Never
    /// empty.
    pub fn near_swing(&self, pivot: Point, step: Segment) -> CellSet {
        let triangle = [pivot, step.from, step.to];
        let lines = |along: fn(Point) -> i32| {
            let [a, b, c] = triangle.map(along);
            (a.min(b).min(c) + 1) >> 1..(a.max(b).max(c) >> 1) + 1
        };
        let (columns, rows) = (lines(|point| point.x), lines(|point| point.y));
        if self.floor.is_empty() || columns.len() > 2 * self.board.extent.width as usize {
            return CellSet::MAX;
        }
        let is_swept = |corner: &Point| {
            let side = |i: usize| cross(triangle[(i + 1) % 3] - triangle[i], *corner - triangle[i]);
            let sides = [side(0), side(1), side(2)];
            sides.iter().all(|&side| side >= 0) || sides.iter().all(|&side| side <= 0)
        };
        let mut near = self.set_of([step.from, step.to, step.to + step.heading()].map(Point::cell));
        for y in rows {
            let corners = columns.clone().map(|x| Cell::new(x, y).corner());
            for corner in corners.filter(is_swept).filter(|&corner| corner != pivot) {
                near |= self.set_of(corner.cells_around());
            }
        }
        near
    }
}
