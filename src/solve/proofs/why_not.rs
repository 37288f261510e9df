//! Explains why a puzzle cannot be won. Every explanation is proved; none relies on a search that
//! gave up.

use std::fmt;
use std::sync::Arc;

use super::reach::{OutOfReach, out_of_reach};
use super::untouched::beyond_any_wire;
use crate::grid::Cell;
use crate::level::{Puzzle, Tile, moves};
use crate::rules::Position;
use crate::solve::bounds::floor_bound::FloorBound;
use crate::solve::budget::{Budget, GaveUp, TURN};
use crate::solve::search::least_wire::{LeastWire, length_used, narrow_down, tightest_length};
use crate::solve::search::par::shortest;
use crate::solve::state::layouts::FIRST_LAYOUT;
use crate::solve::state::space::Space;

/// The work allowed for each candidate near miss, so that one cannot starve the others.
const WORK_FOR_A_MISS: u64 = 500 * TURN;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum WhyNot {
    OutOfReach(OutOfReach),
    /// However long the wire, the pads cannot all be covered, and a socket then reached.
    CratesStuck,
    /// The puzzle can be won with this `length`, to a tenth of a cell.
    TooShort {
        length: f64,
        is_least: bool,
    },
    /// `moves` would win if one tile or rule were removed. `at_any_length` means that more wire is
    /// known not to help.
    NearMiss {
        but_for: Hindrance,
        moves: String,
        at_any_length: bool,
    },
    /// No reason was found.
    Unexplained {
        at_any_length: bool,
    },
}

/// The one thing that keeps a near miss from winning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    Tile(Cell, Tile),
    NoCrossing,
}

impl WhyNot {
    /// The cells to mark on the board.
    pub fn cells(&self, puzzle: &Puzzle) -> Vec<Cell> {
        let all = |wanted: Tile| puzzle.board.find(|tile| tile == wanted).collect();
        match *self {
            Self::OutOfReach(OutOfReach::Socket) => all(Tile::Socket),
            Self::CratesStuck => all(Tile::Pad),
            Self::OutOfReach(OutOfReach::Lamp(cell) | OutOfReach::Pad(cell))
            | Self::NearMiss { but_for: Hindrance::Tile(cell, _), .. } => vec![cell],
            Self::NearMiss { but_for: Hindrance::NoCrossing, .. }
            | Self::TooShort { .. }
            | Self::Unexplained { .. } => Vec::new(),
        }
    }
}

impl fmt::Display for WhyNot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfReach(what) => what.fmt(f),
            Self::CratesStuck => f.write_str(
                "at any length, the crates cannot cover every pad and leave the wire a way to a socket",
            ),
            Self::TooShort { length, is_least: true } => write!(f, "it can with length = {length}"),
            Self::TooShort { length, is_least: false } => {
                write!(f, "it can with length = {length}, and perhaps with less")
            }
            Self::NearMiss { but_for: Hindrance::NoCrossing, moves, .. } => {
                write!(f, "{moves} would win but for `crossing = false`")
            }
            Self::NearMiss { but_for: Hindrance::Tile(Cell { x, y }, tile), moves, .. } => {
                write!(f, "{moves} would win but for the {} at ({x}, {y})", tile.name())
            }
            Self::Unexplained { at_any_length: true } => {
                f.write_str("no length of wire would help; take some pieces away")
            }
            Self::Unexplained { at_any_length: false } => {
                f.write_str("the search for a reason did not finish")
            }
        }
    }
}

/// `puzzle` must be known to have no solution.
pub(crate) fn why_not(puzzle: &Puzzle, budget: &mut Budget<'_>) -> WhyNot {
    if let Some(what) = out_of_reach(puzzle) {
        return WhyNot::OutOfReach(what);
    }
    // If it is a socket that no wire reaches, a near miss will say more.
    if let Ok(Some(lamp @ OutOfReach::Lamp(_))) =
        budget.search(|budget| beyond_any_wire(puzzle, budget))
    {
        return WhyNot::OutOfReach(lamp);
    }
    if budget.search(|budget| are_crates_stuck(puzzle, budget)) == Ok(true) {
        return WhyNot::CratesStuck;
    }
    let least = match puzzle.length {
        Some(_) => narrow_down(puzzle, budget).or_else(|GaveUp| any_length(puzzle, budget)),
        None => Ok(LeastWire::NoLengthWins),
    };
    match least {
        Ok(LeastWire::Is(least)) => {
            WhyNot::TooShort { length: tightest_length(least), is_least: true }
        }
        Ok(LeastWire::AtMost(length)) => WhyNot::TooShort { length, is_least: false },
        Ok(LeastWire::NoLengthWins) | Err(GaveUp) => {
            let at_any_length = least.is_ok();
            match budget.search(|budget| near_miss(puzzle, budget)) {
                Ok(Some((but_for, moves))) => WhyNot::NearMiss { but_for, moves, at_any_length },
                Ok(None) | Err(GaveUp) => WhyNot::Unexplained { at_any_length },
            }
        }
    }
}

fn are_crates_stuck(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
    let space = Space::new(puzzle);
    let mut floor = FloorBound::new(&space);
    budget.turn(WORK_FOR_A_MISS, 0, |budget| floor.sharpen(&space, budget))?;
    Ok(!floor.may_win(&space.cache.layouts, FIRST_LAYOUT, puzzle.start))
}

/// An upper bound on the length needed: the wire that the shortest solution uses when it is
/// unlimited.
fn any_length(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<LeastWire, GaveUp> {
    let endless = Puzzle { length: None, ..puzzle.clone() };
    let steps = shortest(&Position::new(&endless), budget)?;
    Ok(steps
        .map_or(LeastWire::NoLengthWins, |steps| LeastWire::AtMost(length_used(&endless, &steps))))
}

fn near_miss(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
) -> Result<Option<(Hindrance, String)>, GaveUp> {
    let board = &puzzle.board;
    let tiles = board.extent.cells().map(|cell| Hindrance::Tile(cell, board.tile(cell)));
    for but_for in tiles.chain([Hindrance::NoCrossing]) {
        let Some(eased) = without(but_for, puzzle) else { continue };
        budget.spend(20 * board.extent.area() as u64, || 0)?;
        let found =
            budget.turn(WORK_FOR_A_MISS, 0, |budget| shortest(&Position::new(&eased), budget))?;
        if let Some(steps) = found.flatten() {
            return Ok(Some((but_for, moves::format_steps(steps))));
        }
    }
    Ok(None)
}

/// Returns the puzzle with `hindrance` removed but the same solid cells, or `None` if it is not
/// removable.
fn without(hindrance: Hindrance, puzzle: &Puzzle) -> Option<Puzzle> {
    let Hindrance::Tile(cell, tile) = hindrance else {
        return (!puzzle.crossing).then(|| Puzzle { crossing: true, ..puzzle.clone() });
    };
    let is_last = |number| puzzle.board.first(Tile::Numbered(number + 1)).is_none();
    let plain = match tile {
        Tile::Lamp | Tile::SpinLamp(_) | Tile::ColourLamp(_) | Tile::DoubleLamp => Tile::Pillar,
        Tile::Fuse | Tile::Dye(_) => Tile::Pillar,
        Tile::Numbered(number) if is_last(number) => Tile::Pillar,
        Tile::Pad | Tile::Gate(_) => Tile::Floor,
        Tile::CrateOnPad => Tile::Crate,
        Tile::Floor
        | Tile::Wall
        | Tile::Pillar
        | Tile::Void
        | Tile::Charger
        | Tile::Start
        | Tile::Twin
        | Tile::Socket
        | Tile::Water
        | Tile::Numbered(_)
        | Tile::Switch(_)
        | Tile::Crate => return None,
    };
    let mut eased = puzzle.clone();
    Arc::make_mut(&mut eased.board).set(cell, plain);
    Some(eased)
}
