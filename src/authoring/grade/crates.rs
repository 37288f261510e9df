//! How far crates look from their pads, to a player who thinks of one crate at a time.

use crate::grid::Cell;
use crate::level::{Puzzle, Tile};
use crate::solve::bounds::distances::{Distances, NEVER, cheapest_matching};

/// Matching crates to pads takes twice as long with each pad. With more pads than this, each simply
/// counts its nearest crate.
const MATCHED_PADS: usize = 8;

pub(crate) struct CrateJudge {
    puzzle: Puzzle,
    to_each_pad: Vec<Distances>,
}

impl CrateJudge {
    pub fn new(puzzle: &Puzzle) -> Self {
        let pads = puzzle.board.find(Tile::is_pad);
        let to_each_pad = pads.map(|pad| Distances::pushes_to(puzzle, [pad])).collect();
        Self { puzzle: puzzle.clone(), to_each_pad }
    }

    /// The fewest pushes that would bring a crate to each pad if no crate were in another's way.
    /// Returns `None` if anyone can see that some pad will stay bare. `crates` must be sorted.
    pub fn distance(&self, crates: &[Cell]) -> Option<i32> {
        let pushes = |&cell: &Cell| {
            let is_jammed = self.is_jammed(cell, crates);
            let pushes = self.to_each_pad.iter().map(|to_pad| to_pad.at(cell));
            pushes.map(|pushes| if is_jammed && pushes > 0 { NEVER } else { pushes }).collect()
        };
        let table: Vec<Vec<i32>> = crates.iter().map(pushes).collect();
        let pads = self.to_each_pad.len();
        let within_reach = |pushes: i32| (pushes < NEVER).then_some(pushes);
        if pads > MATCHED_PADS {
            let nearest = |pad| within_reach(table.iter().map(|row| row[pad]).min()?);
            return (0..pads).map(nearest).sum();
        }
        within_reach(cheapest_matching(table, pads))
    }

    /// The work that [`Self::distance`] does.
    pub fn work(&self, crates: usize) -> u64 {
        let pads = self.to_each_pad.len();
        (crates * (12 + (pads << if pads > MATCHED_PADS { 0 } else { pads }) / 2)) as u64
    }

    /// Whether the crate on `cell` is in a square of four crates and obstacles, which no push moves.
    fn is_jammed(&self, cell: Cell, crates: &[Cell]) -> bool {
        let board = &self.puzzle.board;
        let is_full = |cell: Cell| {
            board.tile(cell).stops_robot() || crates.binary_search(&board.extent.fold(cell)).is_ok()
        };
        let mut corners = cell.corners().into_iter();
        !self.puzzle.winch && corners.any(|corner| corner.cells_around().into_iter().all(is_full))
    }
}
