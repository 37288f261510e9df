//! Lists a puzzle's solutions, shortest first.

use rustc_hash::FxHashSet;

use super::a_star::SearchStatus;
use super::count::Counter;
use super::hand_overs::with_fewer_hand_overs;
use super::par::ParSearch;
use crate::grid::{Cell, Mover, Step};
use crate::level::Puzzle;
use crate::rules::Game;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::proofs::reach::out_of_reach;
use crate::solve::state::space::Space;
use crate::wire::Wire;

/// The number of A* turns for each turn of the counter.
const TURNS_TO_A_COUNT: u64 = 4;

/// A winning state, and the fewest moves that reach it. It prints as those moves, and serialises as
/// it does in `tautline solve --list`.
#[derive(Clone)]
pub struct Solution {
    pub(crate) steps: Vec<Step>,
    pub(crate) wire: Wire,
    pub(crate) crates: Vec<Cell>,
}

/// Calls `found` with up to `most` solutions, shortest first. If it returns `Ok` with fewer, there
/// are no others.
///
/// A* finds solutions in order, but is slow to prove that there are no more. So a count is
/// interleaved with it, to tell it when to stop.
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

/// Builds a `Solution` by replaying `steps` in a real game, since the solver forgets which lap
/// twins are on.
pub(crate) fn solution(puzzle: &Puzzle, steps: Vec<Step>) -> Solution {
    let game = Game::after(puzzle, steps.iter().copied());
    Solution { steps, wire: game.wire().clone(), crates: game.crates() }
}
