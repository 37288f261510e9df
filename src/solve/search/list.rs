//! The solutions one by one, shortest first.

use rustc_hash::FxHashSet;

use super::a_star::SearchStatus;
use super::count::{Counter, WinningState};
use super::hand_overs::with_fewer_hand_overs;
use super::par::ParSearch;
use crate::grid::{Mover, Step};
use crate::level::Puzzle;
use crate::rules::Game;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::proofs::reach::out_of_reach;
use crate::solve::state::space::Space;

const TURNS_TO_A_COUNT: u64 = 4;

/// A winning state, and the fewest moves that reach it. It prints as those moves, and serialises as
/// it does in `tautline solve --list`.
#[derive(Clone)]
pub struct Solution {
    pub(crate) steps: Vec<Step>,
    pub(crate) ending: WinningState,
}

/// Hands over up to `most` solutions, each as it is found. Unless it gives up, fewer than `most`
/// are all that there are.
///
/// A* finds them in order, but is slow to see that there are no more. A count takes turns with it
/// to tell it so.
pub(crate) fn list_solutions(
    puzzle: &Puzzle,
    most: usize,
    budget: &mut Budget<'_>,
    found: &mut dyn FnMut(Solution),
) -> Result<(), GaveUp> {
    if out_of_reach(puzzle).is_some() {
        return Ok(());
    }
    let space = &mut Space::new(puzzle);
    let start = space.start();
    let mut search = ParSearch::new(space, start);
    let mut counter = Some(Counter::new(puzzle, most as u64));
    let mut listed = FxHashSet::default();
    let mut to_list = most;
    let mut turns = 0;
    budget.search(|budget| {
        while listed.len() < to_list {
            match search.take_turn(space, counter.as_ref().map_or(0, Counter::bytes), budget)? {
                SearchStatus::Exhausted => break,
                SearchStatus::Won(win, steps) => {
                    if listed.insert(space.solution_of(win)) {
                        let steps = with_fewer_hand_overs(space, start, Mover::Robot, steps);
                        found(solution(puzzle, steps));
                    }
                }
                SearchStatus::Searching => {
                    // A count's turns soon grow long, so it gets fewer.
                    turns += 1;
                    let is_due = !listed.is_empty() && turns % TURNS_TO_A_COUNT == 0;
                    if let Some(count) = counter.as_mut().filter(|_| is_due)
                        && count.take_turn(space.bytes() + search.bytes(), budget)?
                    {
                        to_list = count.found() as usize;
                        counter = None;
                    }
                }
            }
        }
        Ok(())
    })
}

/// The game's own replay, since the solver forgets which lap twins are on.
pub(crate) fn solution(puzzle: &Puzzle, steps: Vec<Step>) -> Solution {
    let game = Game::after(puzzle, steps.iter().copied());
    Solution { ending: WinningState { wire: game.wire().clone(), crates: game.crates() }, steps }
}
