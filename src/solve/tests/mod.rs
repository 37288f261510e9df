//! The tuned searches against a plain one that knows only the game's own step function.

mod agreement;
mod authoring;
mod boards;
mod cases;
mod plain;

use super::*;
use crate::grid::Step;
use crate::level::Puzzle;
use crate::rules::{Game, Position};

fn budget() -> Budget<'static> {
    Budget::usual(Budget::DEFAULT_BYTES)
}

fn solution_of(puzzle: &Puzzle) -> Option<Vec<Step>> {
    shortest(&Position::new(puzzle), &mut budget()).unwrap()
}

fn count_of(puzzle: &Puzzle) -> Count {
    let known = solution_of(puzzle);
    let wanted = Wanted { known: known.as_deref(), ..Wanted::default() };
    count_solutions(puzzle, wanted, &mut budget()).count
}

fn assert_wins(mut game: Game, steps: &[Step]) -> Game {
    for &step in steps {
        game.step_with(step, drop).expect("the game accepts the solver's moves");
    }
    assert!(game.is_solved());
    game
}

fn load(path: &str) -> Puzzle {
    Puzzle::load(format!("{}/{path}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}
