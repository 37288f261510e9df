//! The scale of `generate --difficulty`, which mostly measures the size of the search. `grade` is a
//! better estimate, but this one must stay because it decides which puzzle a seed gives.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::search::{Survey, tasks_left};
use crate::level::Puzzle;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::state::space::{Space, State};

/// Returns a difficulty from 1 to 5.
///
/// It adds three scores: the number of reachable states, the number of near misses, and how early a
/// greedy player gets stuck. Only integers are used, so that every platform agrees.
pub(super) fn difficulty(
    puzzle: &Puzzle,
    survey: &Survey,
    budget: &mut Budget<'_>,
) -> Result<u8, GaveUp> {
    let greedy_stuck = budget.search(|budget| play_greedily(puzzle, budget))?;
    // Twins have many states for each shape of wire, so their states count for less.
    let states_per_unit = if puzzle.twin().is_some() { 256 } else { 64 };
    let size = (survey.states / states_per_unit + 1).ilog2();
    let near_misses = (survey.near_misses + 1).ilog2();
    let misled = greedy_stuck.map_or(0, |tasks| 2 + tasks.min(2));
    Ok(match size + near_misses + misled {
        0..=3 => 1,
        4..=7 => 2,
        8..=10 => 3,
        11..=13 => 4,
        _ => 5,
    })
}

/// Simulates a player who always does the nearest task next and never undoes one. Returns the
/// number of tasks left when that player gets stuck, or `None` if they win.
fn play_greedily(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Option<u32>, GaveUp> {
    let mut space = Space::new(puzzle);
    let mut state = space.start();
    while !space.is_won(state) {
        match nearest_progress(&mut space, state, budget)? {
            Some(next) => state = next,
            None => return Ok(Some(tasks_left(&space, state))),
        }
    }
    Ok(None)
}

fn nearest_progress(
    space: &mut Space,
    from: State,
    budget: &mut Budget<'_>,
) -> Result<Option<State>, GaveUp> {
    let (tasks, lit) =
        (tasks_left(space, from), space.touch_bits(from) & space.cache.coder.all_lamps);
    let (mut queue, mut seen) = (VecDeque::from([from]), FxHashSet::from_iter([from]));
    while let Some(state) = queue.pop_front() {
        budget.visit(0, || space.bytes())?;
        if tasks_left(space, state) < tasks || space.is_won(state) {
            return Ok(Some(state));
        }
        for &step in space.steps() {
            let next = space.step(state, step);
            queue.extend(
                next.filter(|&next| space.touch_bits(next) & lit == lit && seen.insert(next)),
            );
        }
    }
    Ok(None)
}
