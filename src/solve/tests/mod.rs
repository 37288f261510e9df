//! The tuned searches against a plain one that knows only the game's own step function.

mod agreement;
pub(crate) mod boards;
mod cases;
mod ideas;
pub(crate) mod plain;

use super::*;
use crate::grid::Step;
use crate::level::{Collection, Puzzle};
use crate::rules::{Game, Position};

pub(crate) fn budget() -> Budget<'static> {
    Budget::usual(Budget::DEFAULT_BYTES)
}

pub(crate) fn solution_of(puzzle: &Puzzle) -> Option<Vec<Step>> {
    shortest(&Position::new(puzzle), &mut budget()).unwrap()
}

pub(crate) fn count_of(puzzle: &Puzzle) -> Count {
    let known = solution_of(puzzle);
    let wanted = Wanted { known: known.as_deref(), ..Wanted::default() };
    count_solutions(puzzle, wanted, &mut budget()).count
}

pub(crate) fn assert_wins(mut game: Game, steps: &[Step]) -> Game {
    for &step in steps {
        game.step_with(step, drop).expect("the game accepts the solver's moves");
    }
    assert!(game.is_solved());
    game
}

pub(crate) fn load(path: &str) -> Puzzle {
    Puzzle::load(format!("{}/{path}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Every level that ships with the game, wherever its folder is.
pub(crate) fn all_shipped() -> Vec<Puzzle> {
    let levels = Collection::load(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles")).unwrap();
    levels.puzzles().map(|(_, level)| level.clone()).collect()
}

pub(crate) fn shipped(title: &str) -> Puzzle {
    all_shipped().into_iter().find(|level| level.title == title).expect(title)
}
