//! Proves that a puzzle has infinitely many solutions, by finding a loop that the robot can walk
//! any number of times on its way to a win. It applies only to puzzles with no `length`.
//!
//! The first rounds of a loop may only unwind earlier wire. Once a round lengthens the wire, every
//! later round adds another copy of the same stretch. A further copy touches nothing new and
//! releases nothing, so if a few such rounds in a row still win, they all do.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Direction, Step, StepKind};
use crate::solve::budget::{Budget, GaveUp, TURN};
use crate::solve::state::space::{Space, State};

const ROUNDS_IN_A_ROW: usize = 5;
const LOOPS_FROM_EACH_STATE: usize = 12;

/// `solution` must be a winning walk. `false` means only that no proof was found.
pub(crate) fn has_infinite_solutions(
    space: &mut Space,
    solution: &[Step],
    budget: &mut Budget<'_>,
) -> Result<bool, GaveUp> {
    if space.cache.puzzle.length.is_some() {
        return Ok(false);
    }
    // On a wrapping board each round can tilt a long leg a little more, until at last a tug goes
    // another way. So there a loop proves something only after the last tug.
    let last_tug = solution.iter().rposition(|step| step.kind == StepKind::Tug);
    let first_loop = last_tug.filter(|_| space.cache.extent.wrap).map_or(0, |index| index + 1);
    let found = budget.turn(500 * TURN, 0, |budget| {
        let start = space.start();
        let Some(mut state) = space.after(start, &solution[..first_loop]) else { return Ok(false) };
        for (made, &step) in solution.iter().enumerate().skip(first_loop) {
            for walk in loops_from(space, state, budget)? {
                if can_repeat(space, state, &walk, &solution[made..], budget)? {
                    return Ok(true);
                }
            }
            let Some(next) = space.step(state, step) else { break };
            state = next;
        }
        Ok(false)
    })?;
    Ok(found == Some(true))
}

/// Finds walks that push no crate and return to the same cell with a different wire, nearest first.
fn loops_from(
    space: &mut Space,
    from: State,
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<Step>>, GaveUp> {
    let extent = space.cache.extent;
    let cell_of = |space: &Space, state| extent.fold(space.spot(state).cell);
    let home = cell_of(space, from);
    // For each cell, the first state to reach it and the step that did.
    let mut first: FxHashMap<Cell, (State, Direction)> = FxHashMap::default();
    first.insert(home, (from, Direction::Left));
    let way_home = |first: &FxHashMap<Cell, (State, Direction)>, mut cell: Cell| {
        let mut steps = Vec::new();
        while cell != home {
            let back = first[&cell].1.opposite();
            steps.push(back);
            cell = extent.fold(cell.step(back));
        }
        steps
    };
    let mut queue = VecDeque::from([from]);
    let mut loops = Vec::new();
    while let Some(state) = queue.pop_front().filter(|_| loops.len() < LOOPS_FROM_EACH_STATE) {
        budget.spend(20 + space.take_work(), || space.bytes())?;
        for way in Direction::ALL {
            let next = space.step_if(state, way.into(), |_, _, _| false);
            let Some(next) = next.filter(|&next| !space.is_won(next)) else { continue };
            let cell = cell_of(space, next);
            match first.get(&cell) {
                None => {
                    first.insert(cell, (next, way));
                    queue.push_back(next);
                }
                Some(&(other, _)) if other != next => {
                    let out = way_home(&first, cell_of(space, state));
                    let out = out.into_iter().rev().map(Direction::opposite);
                    let walk = out.chain([way]).chain(way_home(&first, cell));
                    loops.push(walk.map(Step::from).collect());
                }
                Some(_) => {}
            }
        }
    }
    Ok(loops)
}

fn can_repeat(
    space: &mut Space,
    mut state: State,
    walk: &[Step],
    finish: &[Step],
    budget: &mut Budget<'_>,
) -> Result<bool, GaveUp> {
    let mut last_win = None;
    let mut in_a_row = 0;
    // This terminates, because each round that unwinds wire undoes at least one earlier move.
    while in_a_row < ROUNDS_IN_A_ROW {
        budget.spend(space.take_work(), || space.bytes())?;
        let Some(looped) = space.after(state, walk) else { return Ok(false) };
        let Some(win) = space.after(looped, finish) else { return Ok(false) };
        if !space.is_won(win) {
            return Ok(false);
        }
        let lengths = (space.length(looped), space.length(win));
        let has_grown =
            last_win.is_some_and(|last| lengths.1 > last) && lengths.0 > space.length(state);
        in_a_row = if has_grown { in_a_row + 1 } else { 0 };
        last_win = Some(lengths.1);
        state = looped;
    }
    Ok(true)
}
