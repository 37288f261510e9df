//! A table of the exact moves to a win from every position of robot and crates, in a relaxed puzzle
//! where the wire only needs some route to the robot.
//!
//! It is filled by a breadth-first search backwards from the wins, pulling crates instead of
//! pushing them. A position that is not in the table cannot be won, so no special rules are needed
//! for deadlocks or spare crates.
//!
//! With a winch, the relaxed puzzle also lets the robot haul any crate from wherever it stands, in
//! any direction that some wire could pull that crate.

use std::collections::VecDeque;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::distances::{Distances, NEVER, may_haul, winning_layouts};
use super::wire_routes::{WireRoutes, cells_in};
use crate::grid::{Cell, Direction};
use crate::level::{Puzzle, Tile};
use crate::solve::budget::{Budget, GaveUp, map_bytes, vec_bytes};
use crate::solve::state::layouts::{CellSet, Layouts};

const LOST: u16 = u16::MAX;
/// The table is abandoned if it grows past this many entries.
const MAX_ENTRIES: usize = 1 << 25;

/// Cells are numbered as in a [`CellSet`].
pub(crate) struct PushTable {
    neighbours: Vec<[Option<u8>; 4]>,
    wire_routes: WireRoutes,
    sockets: Vec<u8>,
    /// The cells that a crate can ever be moved to.
    crate_cells: CellSet,
    /// For each direction, the cells from which a crate could be hauled that way. It is `None`
    /// without a winch.
    haul_cells: Option<[CellSet; 4]>,
    wins_to_add: Box<dyn Iterator<Item = Vec<Cell>> + Send>,
    /// Each layout has a row, with an entry for each cell of the robot.
    rows: FxHashMap<CellSet, u32>,
    layouts: Vec<CellSet>,
    moves: Vec<u16>,
    queue: VecDeque<(u32, u8)>,
}

/// How filling a table ended.
pub(crate) enum Filled {
    Whole,
    TooLarge,
}

impl PushTable {
    /// Returns `None` if there are no crates, or too many floor cells for a [`CellSet`].
    pub fn new(puzzle: &Puzzle, layouts: &Layouts) -> Option<Self> {
        let board = &puzzle.board;
        let floor = Some(&layouts.floor).filter(|floor| !floor.is_empty())?;
        let number = |cell| floor.binary_search(&board.extent.fold(cell)).ok().map(|bit| bit as u8);
        let around = |cell: &Cell| Direction::ALL.map(|way| number(cell.step(way)));
        let pushes = Distances::pushes_from_start(puzzle);
        let crate_cells = || floor.iter().copied().filter(|&cell| pushes.reaches(cell));
        let hauled = |way| layouts.set_of(crate_cells().filter(|&at| may_haul(puzzle, at, way)));
        Some(Self {
            neighbours: floor.iter().map(around).collect(),
            wire_routes: WireRoutes::new(puzzle, layouts),
            sockets: board.find(|tile| tile == Tile::Socket).filter_map(number).collect(),
            crate_cells: layouts.set_of(crate_cells()),
            haul_cells: puzzle.winch.then(|| Direction::ALL.map(hauled)),
            wins_to_add: Box::new(winning_layouts(puzzle).fuse()),
            rows: FxHashMap::default(),
            layouts: Vec::new(),
            moves: Vec::new(),
            queue: VecDeque::new(),
        })
    }

    pub fn bytes(&self) -> usize {
        let queue = self.queue.capacity() * size_of::<(u32, u8)>();
        map_bytes(&self.rows) + vec_bytes(&self.layouts) + vec_bytes(&self.moves) + queue
    }

    /// Fills the table, resuming where the last call ran out of budget.
    pub fn fill(&mut self, layouts: &Layouts, budget: &mut Budget<'_>) -> Result<Filled, GaveUp> {
        while self.moves.len() < MAX_ENTRIES {
            let hauled = self.haul_cells.map_or(0, |_| layouts.crate_count() as u64);
            budget.spend(64 + 128 * hauled, || self.bytes())?;
            if let Some(crates) = self.wins_to_add.next() {
                let row = self.row(layouts.set_of(crates));
                for socket in self.sockets.clone() {
                    self.reach(row, socket, 0);
                }
                continue;
            }
            for _ in 0..32 {
                let Some((row, robot)) = self.queue.pop_front() else { return Ok(Filled::Whole) };
                self.step_back(row, robot);
            }
        }
        Ok(Filled::TooLarge)
    }

    #[inline]
    pub fn moves_left(&self, crates: CellSet, robot: CellSet) -> i32 {
        let row = self.rows.get(&crates);
        match row.map(|&row| self.moves[self.entry(row, robot.trailing_zeros() as u8)]) {
            None | Some(LOST) => NEVER,
            Some(moves) => moves.into(),
        }
    }

    fn step_back(&mut self, row: u32, robot: u8) {
        let crates = self.layouts[row as usize];
        let moves = (self.moves[self.entry(row, robot)] + 1).min(LOST - 1);
        let around = self.neighbours[robot as usize];
        for way in Direction::ALL {
            let Some(before) = around[way as usize].filter(|&cell| !has(crates, cell)) else {
                continue;
            };
            self.reach(row, before, moves);
            if let Some(pushed) = around[way.opposite() as usize]
                && has(crates, pushed)
                && has(self.crate_cells, robot)
                && self.wire_routes.holds(before, crates | 1 << robot)
            {
                let pulled = self.row(crates & !(1 << pushed) | 1 << robot);
                self.reach(pulled, before, moves);
            }
        }
        if let Some(haul_cells) = self.haul_cells {
            self.haul_back(crates, robot, haul_cells, moves);
        }
    }

    /// Reaches each position from which one tug gives `crates`.
    fn haul_back(&mut self, crates: CellSet, robot: u8, haul_cells: [CellSet; 4], moves: u16) {
        for (hauled, way) in cells_in(crates).cartesian_product(Direction::ALL) {
            let behind = |cell: usize| self.neighbours[cell][way.opposite() as usize];
            if let Some(from) = behind(hauled)
                && has(haul_cells[way as usize] & !crates & !(1 << robot), from)
                // Another crate straight behind would leave no rear corner for the wire to bend on.
                && behind(from.into()).is_none_or(|cell| !has(crates, cell))
                && self.wire_routes.holds(robot, crates | 1 << from)
            {
                let before = self.row(crates & !(1 << hauled) | 1 << from);
                self.reach(before, robot, moves);
            }
        }
    }

    #[inline]
    fn reach(&mut self, row: u32, robot: u8, moves: u16) {
        let entry = self.entry(row, robot);
        if self.moves[entry] == LOST {
            self.moves[entry] = moves;
            self.queue.push_back((row, robot));
        }
    }

    fn row(&mut self, crates: CellSet) -> u32 {
        *self.rows.entry(crates).or_insert_with(|| {
            self.layouts.push(crates);
            self.moves.resize(self.moves.len() + self.neighbours.len(), LOST);
            self.layouts.len() as u32 - 1
        })
    }

    #[inline]
    fn entry(&self, row: u32, robot: u8) -> usize {
        row as usize * self.neighbours.len() + robot as usize
    }
}

fn has(set: CellSet, cell: u8) -> bool {
    set >> cell & 1 == 1
}
