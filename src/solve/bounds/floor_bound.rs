//! A lower bound on the moves left, from the positions of the robot and the crates alone.
//!
//! The cheap form adds the walk to the nearest crate, the pushes in the cheapest matching of crates
//! to pads, and the walk from a pad to a socket. A long search also fills a `PushTable`, which
//! gives exact values. Puzzles with twins use only the cheap form.
//!
//! A winch moves a crate from anywhere, so with one the cheap form counts neither walk.

use super::distances::{Distances, NEVER, cheapest_matching, steps_apart};
use super::push_table::{Filled, PushTable};
use crate::grid::{Cell, Direction, Extent};
use crate::level::Tile;
use crate::solve::budget::{Budget, GaveUp, vec_bytes};
use crate::solve::state::layouts::{LayoutId, Layouts};
use crate::solve::state::space::Space;

/// The most pads in the matching. Its table doubles with each pad, and leaving pads out only
/// weakens the bound.
const MATCHED_PADS: usize = 6;

/// With more sockets than this, each twin is only taken to walk to its nearest.
const MATCHED_SOCKETS: usize = 6;

enum Table {
    None,
    NotBegun,
    Filling(PushTable),
    Whole(PushTable),
}

pub(crate) struct FloorBound {
    extent: Extent,
    has_winch: bool,
    to_socket: Distances,
    /// Empty without twins, or with too many sockets.
    to_each_socket: Vec<Distances>,
    to_each_pad: Vec<Distances>,
    to_any_pad: Distances,
    pads: usize,
    /// The fewest steps to a socket after the push that covers the last pad.
    last_walk: i32,
    /// The fewest pushes that cover the pads, indexed by layout.
    pushes: Vec<i32>,
    table: Table,
    /// Work that has not yet been charged to a budget.
    pub work: u64,
}

impl FloorBound {
    pub fn new(space: &Space) -> Self {
        let puzzle = &space.cache.puzzle;
        let board = &puzzle.board;
        let pads: Vec<_> = board.find(Tile::is_pad).collect();
        let to_socket = Distances::to_socket(board);
        let sockets: Vec<_> = board.find(|tile| tile == Tile::Socket).collect();
        let sockets =
            if space.has_twin() && sockets.len() <= MATCHED_SOCKETS { &sockets[..] } else { &[] };
        let beside_pads = pads.iter().flat_map(|pad| Direction::ALL.map(|way| pad.step(way)));
        let matched = pads.iter().take(MATCHED_PADS);
        Self {
            extent: board.extent,
            has_winch: puzzle.winch,
            last_walk: beside_pads.map(|cell| to_socket.at(cell)).min().unwrap_or(0),
            to_socket,
            to_each_socket: sockets
                .iter()
                .map(|&socket| Distances::walks_to(board, [socket]))
                .collect(),
            work: (4 * board.extent.area() * (1 + matched.len() + sockets.len())) as u64,
            to_each_pad: matched.map(|&pad| Distances::pushes_to(puzzle, [pad])).collect(),
            pads: pads.len(),
            to_any_pad: Distances::pushes_to(puzzle, pads),
            pushes: Vec::new(),
            table: if space.has_twin() { Table::None } else { Table::NotBegun },
        }
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.pushes)
            + match &self.table {
                Table::None | Table::NotBegun => 0,
                Table::Filling(table) | Table::Whole(table) => table.bytes(),
            }
    }

    /// Continues filling the exact table. Returns whether this call completed it.
    pub fn sharpen(&mut self, space: &Space, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
        let layouts = &space.cache.layouts;
        if let Table::NotBegun = self.table {
            let table = PushTable::new(&space.cache.puzzle, layouts);
            self.table = table.map_or(Table::None, Table::Filling);
        }
        let Table::Filling(table) = &mut self.table else { return Ok(false) };
        let filled = table.fill(layouts, budget)?;
        if let Table::Filling(table) = std::mem::replace(&mut self.table, Table::None)
            && let Filled::Whole = filled
        {
            self.table = Table::Whole(table);
        }
        Ok(matches!(self.table, Table::Whole(_)))
    }

    pub fn may_win(&mut self, layouts: &Layouts, layout: LayoutId, robot: Cell) -> bool {
        self.moves_left(layouts, layout, robot) < NEVER
    }

    /// Returns the bound, which is [`NEVER`] or more if there is no way to win.
    #[inline]
    pub fn moves_left(&mut self, layouts: &Layouts, id: LayoutId, robot: Cell) -> i32 {
        let layout = &layouts[id];
        if let Table::Whole(table) = &self.table {
            self.work += 2;
            return table.moves_left(layout.mask, layouts.set_of([robot]));
        }
        self.to_socket.at(robot).max(self.moves_for_crates(layouts, id, robot))
    }

    pub fn moves_left_for_twins(
        &mut self,
        layouts: &Layouts,
        id: LayoutId,
        both: [Cell; 2],
    ) -> i32 {
        let [first, second] = both.map(|robot| self.moves_for_crates(layouts, id, robot));
        self.walks_to_sockets(both).max(first.min(second))
    }

    /// The fewest steps that bring twins to two different sockets.
    fn walks_to_sockets(&mut self, [robot, twin]: [Cell; 2]) -> i32 {
        if self.to_each_socket.is_empty() {
            return self.to_socket.at(robot) + self.to_socket.at(twin);
        }
        self.work += self.to_each_socket.len() as u64;
        let (mut both, mut robot_alone, mut twin_alone) = (NEVER, NEVER, NEVER);
        for to_socket in &self.to_each_socket {
            let (robot, twin) = (to_socket.at(robot), to_socket.at(twin));
            both = both.min(robot + twin_alone).min(twin + robot_alone);
            (robot_alone, twin_alone) = (robot_alone.min(robot), twin_alone.min(twin));
        }
        both
    }

    /// A lower bound on the moves left, supposing that `robot` makes the next push.
    #[inline]
    fn moves_for_crates(&mut self, layouts: &Layouts, id: LayoutId, robot: Cell) -> i32 {
        let layout = &layouts[id];
        if layout.bare_pads == 0 {
            return 0;
        }
        while self.pushes.len() <= id as usize {
            let layout = &layouts[self.pushes.len() as LayoutId];
            let pushes = self.least_pushes(&layout.crates);
            self.pushes.push(pushes.max(layout.bare_pads as i32));
        }
        if self.has_winch {
            return self.pushes[id as usize];
        }
        self.work += 1 + layout.crates.len() as u64 / 4;
        let to_crates = layout.crates.iter().map(|&cell| steps_apart(self.extent, robot, cell) - 1);
        to_crates.min().unwrap_or(0) + self.pushes[id as usize] + self.last_walk
    }

    /// The cost of the cheapest matching of one crate to each pad. A crate that can reach no pad
    /// matters only if too few others can.
    fn least_pushes(&mut self, crates: &[Cell]) -> i32 {
        if crates.iter().filter(|&&cell| self.to_any_pad.reaches(cell)).count() < self.pads {
            return NEVER;
        }
        let pads = self.to_each_pad.len();
        self.work += (crates.len() << pads) as u64 / 2;
        let row = |&cell: &Cell| self.to_each_pad.iter().map(|to_pad| to_pad.at(cell)).collect();
        cheapest_matching(crates.iter().map(row), pads)
    }
}
