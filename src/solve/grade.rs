//! An estimate of how hard a puzzle is for a person. It has not been checked against players.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::budget::{Budget, GaveUp};
use super::search::Census;
use super::space::{Space, State};
use crate::grid::Direction;
use crate::level::Puzzle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grade {
    /// How many tasks are undone where the greedy player is stuck; `None` when it wins.
    pub greedy_stuck: Option<u32>,
    /// From 1 to 5.
    pub difficulty: u8,
}

/// Adds up, in whole numbers so that every platform agrees: how many wrong wires there are for each
/// right one, how many of them just miss, and how early the greedy route goes wrong.
pub(crate) fn grade(
    puzzle: &Puzzle,
    census: &Census,
    budget: &mut Budget<'_>,
) -> Result<Grade, GaveUp> {
    let greedy_stuck = play_greedily(puzzle, budget)?;
    let solutions = census.solutions.max(1);
    let haystack = (census.states / solutions / 64 + 1).ilog2();
    let temptations = (census.near_misses / solutions + 1).ilog2();
    let misled = greedy_stuck.map_or(0, |tasks| 2 + tasks.min(2));
    let difficulty = match haystack + temptations + misled {
        0..=3 => 1,
        4..=7 => 2,
        8..=10 => 3,
        11..=13 => 4,
        _ => 5,
    };
    Ok(Grade { greedy_stuck, difficulty })
}

/// Plays as someone who always does the nearest task next, and never gives up one that is done.
fn play_greedily(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Option<u32>, GaveUp> {
    budget.begin_search();
    let mut space = Space::new(puzzle);
    let mut state = space.start();
    while !space.is_won(state) {
        match nearest_progress(&mut space, state, budget)? {
            Some(next) => state = next,
            None => return Ok(Some(space.tasks_left(state))),
        }
    }
    Ok(None)
}

fn nearest_progress(
    space: &mut Space,
    from: State,
    budget: &mut Budget<'_>,
) -> Result<Option<State>, GaveUp> {
    let (tasks, lit) = (space.tasks_left(from), space.word(from) & space.cache.coder.all_lamps);
    let (mut queue, mut seen) = (VecDeque::from([from]), FxHashSet::from_iter([from]));
    while let Some(state) = queue.pop_front() {
        budget.spend(|| space.footprint() + 24 * seen.capacity())?;
        if space.tasks_left(state) < tasks || space.is_won(state) {
            return Ok(Some(state));
        }
        for direction in Direction::ALL {
            let next = space.step(state, direction);
            queue.extend(next.filter(|&next| space.word(next) & lit == lit && seen.insert(next)));
        }
    }
    Ok(None)
}
