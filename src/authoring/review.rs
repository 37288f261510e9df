//! Finds pieces that make no difference to a puzzle, so that its author can remove them.

use std::sync::Arc;

use crate::grid::{Cell, Direction, Step};
use crate::level::{Board, Puzzle, Tile};
use crate::rules::Position;
use crate::solve::budget::{BATCH, Budget, GaveUp};
use crate::solve::search::count::has_exactly;
use crate::solve::search::par::shortest;

/// Each piece costs two searches, so a board with more than this is not reviewed.
const MAX_PIECES: usize = 100;

/// A way to simplify a puzzle: replace a piece with a plainer tile, drop the rule against
/// crossing, or take the winch away.
#[derive(Clone, Debug)]
pub(crate) enum Simplification {
    Tiles { cells: Vec<Cell>, was: Tile, plainer: Tile },
    NoCrossing,
    Winch,
}

impl Simplification {
    pub fn cells(&self) -> &[Cell] {
        match self {
            Self::Tiles { cells, .. } => cells,
            Self::NoCrossing | Self::Winch => &[],
        }
    }

    pub fn removed_from(&self, puzzle: &Puzzle) -> Puzzle {
        let mut puzzle = puzzle.clone();
        match self {
            Self::NoCrossing => puzzle.crossing = true,
            Self::Winch => puzzle.winch = false,
            Self::Tiles { cells, plainer, .. } => {
                cells.iter().for_each(|&cell| Arc::make_mut(&mut puzzle.board).set(cell, *plainer));
            }
        }
        puzzle
    }
}

impl std::fmt::Display for Simplification {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (cells, was, plainer) = match self {
            Self::Tiles { cells, was, plainer } => (cells, was, plainer),
            Self::NoCrossing => return f.write_str("`crossing = false` could be left out"),
            Self::Winch => return f.write_str("`winch = true` could be left out"),
        };
        let Cell { x, y } = cells[0];
        let article = if *plainer == Tile::Floor { "" } else { "a " };
        write!(f, "the {} at ({x}, {y}) could be {article}{}", was.name(), plainer.name())
    }
}

/// Returns each simplification that, applied alone, keeps both par and the number of solutions.
pub(crate) fn idle_pieces(
    puzzle: &Puzzle,
    par: usize,
    solutions: u64,
    budget: &mut Budget<'_>,
) -> Result<Vec<Simplification>, GaveUp> {
    budget.search(|budget| {
        let mut idle = Vec::new();
        for pieces in pieces_of(puzzle).ok_or(GaveUp)?.chunks(BATCH) {
            let verdicts = budget.each(pieces, budget.max_work() / 4, |piece, budget| {
                solution_if_alike(&piece.removed_from(puzzle), par, solutions, budget)
            })?;
            for (piece, solution) in pieces.iter().zip(verdicts) {
                idle.extend(solution?.map(|_| piece.clone()));
            }
        }
        Ok(idle)
    })
}

/// Simplifies a puzzle with one solution until no piece is idle, or until `is_hopeful` rejects what
/// is left. Pieces on `pinned` cells stay. `steps` is a shortest solution, and so is the result.
pub(super) fn without_idle_pieces(
    puzzle: &mut Puzzle,
    mut steps: Vec<Step>,
    pinned: &[Cell],
    is_hopeful: &dyn Fn(&Puzzle) -> bool,
    budget: &mut Budget<'_>,
) -> Result<Vec<Step>, GaveUp> {
    let loose_pieces = |puzzle: &Puzzle| {
        let mut pieces = pieces_of(puzzle).ok_or(GaveUp)?;
        pieces.retain(|piece| !piece.cells().iter().any(|cell| pinned.contains(cell)));
        Ok(pieces)
    };
    let mut pieces = loose_pieces(puzzle)?;
    // Removing a piece can make any other idle, so this goes round until a whole lap removes none.
    let (mut index, mut kept) = (0, 0);
    while kept < pieces.len() && is_hopeful(puzzle) {
        let plainer = pieces[index % pieces.len()].removed_from(puzzle);
        if let Some(solution) = solution_if_alike(&plainer, steps.len(), 1, budget)? {
            (*puzzle, steps, kept) = (plainer, solution, 0);
            pieces = loose_pieces(puzzle)?;
        } else {
            (index, kept) = (index + 1, kept + 1);
        }
    }
    Ok(steps)
}

/// Returns a shortest solution if `puzzle` has this par and this number of solutions.
fn solution_if_alike(
    puzzle: &Puzzle,
    par: usize,
    solutions: u64,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Step>>, GaveUp> {
    let steps = shortest(&Position::new(puzzle), budget)?;
    let Some(steps) = steps.filter(|steps| steps.len() == par) else { return Ok(None) };
    Ok(has_exactly(solutions, puzzle, &steps, budget)?.then_some(steps))
}

/// Lists the simplifications to try, or `None` if there are too many. Walls are not pieces. A whole
/// pool of water counts as one piece, and so do all the numbered lamps together.
fn pieces_of(puzzle: &Puzzle) -> Option<Vec<Simplification>> {
    let board = &puzzle.board;
    let count = |wanted: Tile| board.find(|tile| tile == wanted).count();
    let spare_crates = count(Tile::Crate) > count(Tile::Pad);
    let has_gate = crate::level::Colour::ALL.map(|colour| count(Tile::Gate(colour)) > 0);
    let (mut pieces, mut dry) = (Vec::new(), Board::clone(board));
    for cell in board.extent.cells() {
        let was = dry.tile(cell);
        let (cells, plainer) = match was {
            Tile::Pillar | Tile::Gate(_) => (vec![cell], Tile::Floor),
            Tile::Crate if spare_crates => (vec![cell], Tile::Floor),
            Tile::Switch(colour) if !has_gate[colour as usize] => (vec![cell], Tile::Pillar),
            Tile::Lamp | Tile::Fuse => (vec![cell], Tile::Pillar),
            Tile::SpinLamp(_) | Tile::ColourLamp(_) | Tile::DoubleLamp => (vec![cell], Tile::Lamp),
            Tile::Dye(dye) if count(was) > 1 || count(Tile::ColourLamp(dye)) == 0 => {
                (vec![cell], Tile::Pillar)
            }
            Tile::Water => (drain(&mut dry, cell), Tile::Floor),
            Tile::Numbered(1) => {
                (board.find(|tile| matches!(tile, Tile::Numbered(_))).collect(), Tile::Lamp)
            }
            Tile::Floor
            | Tile::Wall
            | Tile::Void
            | Tile::Charger
            | Tile::Start
            | Tile::Twin
            | Tile::Dye(_)
            | Tile::Socket
            | Tile::Numbered(_)
            | Tile::Switch(_)
            | Tile::Crate
            | Tile::Pad
            | Tile::CrateOnPad => continue,
        };
        pieces.push(Simplification::Tiles { cells, was, plainer });
        if pieces.len() > MAX_PIECES {
            return None;
        }
    }
    pieces.extend((!puzzle.crossing).then_some(Simplification::NoCrossing));
    pieces.extend(puzzle.winch.then_some(Simplification::Winch));
    Some(pieces)
}

/// Removes the pool that `cell` is part of, and returns its cells.
fn drain(board: &mut Board, cell: Cell) -> Vec<Cell> {
    let (mut pool, mut open) = (Vec::new(), vec![cell]);
    while let Some(cell) = open.pop() {
        if board.tile(cell) == Tile::Water {
            board.set(cell, Tile::Floor);
            pool.push(board.extent.fold(cell));
            open.extend(Direction::ALL.map(|way| cell.step(way)));
        }
    }
    pool
}
