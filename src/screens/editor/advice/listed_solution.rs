//! A solution as the editor shows it.

use crate::grid::{Cell, Step};
use crate::level::Puzzle;
use crate::rules::Game;
use crate::scene::Stage;
use crate::solve::tightest_length;
use crate::wire::Wire;

pub(crate) struct ListedSolution {
    pub steps: Vec<Step>,
    pub number: usize,
    pub is_reordered: bool,
    /// The tightest length for these moves.
    pub length: f64,
    /// The cells of each stretch of pushes and tugs on one crate, in order.
    pub pushes: Vec<Vec<Cell>>,
    wire: Wire,
    crates: Vec<Cell>,
}

impl ListedSolution {
    pub fn new(puzzle: &Puzzle, steps: Vec<Step>, number: usize, is_reordered: bool) -> Self {
        let mut game = Game::start(puzzle);
        let (mut longest, mut pushes) = (game.wire().length(), Vec::<Vec<Cell>>::new());
        for &step in &steps {
            if let Some(push) = game.position().crate_move(step) {
                let [from, to] = push.path().map(|cell| puzzle.board.extent.fold(cell));
                match pushes.last_mut().filter(|stretch| stretch.last() == Some(&from)) {
                    Some(stretch) => stretch.push(to),
                    None => pushes.push(vec![to.step(push.direction.opposite()), to]),
                }
            }
            let _ = game.step_with(step, drop);
            longest = longest.max(game.wire().length());
        }
        let (length, wire, crates) = (tightest_length(longest), game.wire().clone(), game.crates());
        Self { steps, number, is_reordered, length, pushes, wire, crates }
    }

    pub fn ending<'a>(&'a self, puzzle: &'a Puzzle) -> Stage<'a> {
        Stage::of_ending(puzzle, &self.wire, &self.crates)
    }
}
