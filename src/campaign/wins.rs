//! Checking a recorded win by playing it.

use crate::level::{Mode, Puzzle, moves};
use crate::save::WinCheck;
use crate::solve::flaw_in_solution;

/// A longer record would hold up the game while it was played.
const MOST_CHECKED_MOVES: usize = 100_000;

pub(crate) fn check_win(puzzle: &Puzzle, moves: &str) -> WinCheck {
    match moves::count(puzzle.mode, puzzle.move_set(), moves) {
        Err(_) => return WinCheck::Fails,
        Ok(count) if count > MOST_CHECKED_MOVES => return WinCheck::Unknown,
        Ok(_) => {}
    }
    let solved = Puzzle { solution: Some(moves.into()), ..puzzle.clone() };
    match (flaw_in_solution(&solved, None), puzzle.mode) {
        (None, _) => WinCheck::Wins,
        (Some(_), Mode::Wire) => WinCheck::Fails,
        // It may have been won fairly, under the physics of an earlier release.
        (Some(_), Mode::Rope) => WinCheck::Unknown,
    }
}
