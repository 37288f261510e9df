//! Tests whether a wire of any length and shape could still reach the robot.
//!
//! After a crate moves, the wire is clear of its whole path, so the move is possible only if some
//! route from the start to the robot avoids those cells. Cells are numbered as in a [`CellSet`].

use std::collections::VecDeque;

use super::distances::Distances;
use crate::grid::{Cell, Direction};
use crate::level::{Puzzle, Tile};
use crate::solve::state::layouts::{CellSet, Layouts};

pub(crate) struct WireRoutes {
    /// For each cell, its neighbours, including those across water.
    links: Vec<CellSet>,
    /// For each cell, the cells of one route to the start, if there is any.
    ways_home: Vec<Option<CellSet>>,
}

impl WireRoutes {
    pub fn new(puzzle: &Puzzle, layouts: &Layouts) -> Self {
        let board = &puzzle.board;
        let is_water = |cell| board.tile(cell) == Tile::Water;
        let around = |cell: Cell| Direction::ALL.map(|way| cell.step(way));
        let links_of = |&cell: &Cell| {
            if !around(cell).into_iter().any(is_water) {
                return layouts.set_of(around(cell));
            }
            let wet = Distances::spread(board.extent, [cell], |from, way| is_water(from.step(way)));
            layouts.set_of(board.extent.cells().filter(|&cell| wet.reaches(cell)).flat_map(around))
        };
        let links: Vec<_> = layouts.floor.iter().map(links_of).collect();
        let start = layouts.set_of([puzzle.start]);
        let mut ways_home = vec![None; links.len()];
        let mut queue = VecDeque::from([(start.trailing_zeros() as usize, start)]);
        while let Some((cell, way)) = queue.pop_front() {
            if ways_home[cell].is_none() {
                ways_home[cell] = Some(way);
                queue.extend(cells_in(links[cell]).map(|next| (next, way | 1 << next)));
            }
        }
        Self { links, ways_home }
    }

    /// Whether there is a way from `robot` to the start that avoids `blocked`.
    pub fn holds(&self, robot: u8, blocked: CellSet) -> bool {
        let mut open: CellSet = 1 << robot;
        let mut met = open | blocked;
        while let Some(cell) = cells_in(open).next() {
            if self.ways_home[cell].is_some_and(|way| way & blocked == 0) {
                return true;
            }
            open = (open | self.links[cell] & !met) & !(1 << cell);
            met |= open;
        }
        false
    }
}

pub(super) fn cells_in(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
