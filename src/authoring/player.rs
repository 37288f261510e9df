//! A simulated player who heads for the nearest task (a dark lamp or an empty pad) and never undoes
//! one.
//!
//! After each task the player notes a few ways to do one more. When stuck, the player backtracks to
//! the latest way not yet tried.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::solve::bounds::distances::{Distances, steps_apart};
use crate::solve::budget::{Budget, GaveUp, set_bytes};
use crate::solve::state::space::{Space, State};

const WAYS_NOTED: usize = 3;
/// The states searched for one task, and the further states searched for alternatives once one way
/// is found.
const STATES_PER_TASK: usize = 20_000;
const STATES_FOR_ALTERNATIVES: usize = 300;
/// The player gives up after this many dead ends.
pub(super) const MAX_DEAD_ENDS: u32 = 15;

/// Counts the player's dead ends before a win. Returns [`MAX_DEAD_ENDS`] if the player never wins.
pub(super) fn dead_ends(space: &mut Space, budget: &mut Budget<'_>) -> Result<u32, GaveUp> {
    let to_socket = Distances::to_socket(&space.cache.puzzle.board);
    let mut untried = vec![space.start()];
    let mut tried = FxHashSet::default();
    let mut dead_ends = 0;
    while let Some(state) = untried.pop().filter(|_| dead_ends < MAX_DEAD_ENDS) {
        if space.is_won(state) {
            return Ok(dead_ends);
        }
        if tried.insert(state) {
            let ways = ways_on(space, state, &to_socket, budget)?;
            dead_ends += u32::from(ways.is_empty());
            untried.extend(ways.into_iter().rev());
        }
    }
    Ok(MAX_DEAD_ENDS)
}

/// Whether the move from `before` to `after` undoes a task.
pub(super) fn is_setback(space: &Space, before: State, after: State) -> bool {
    let goes_dark =
        space.touch_bits(before) & !space.touch_bits(after) & space.cache.coder.all_lamps != 0;
    goes_dark || space.tasks(after).bare_pads > space.tasks(before).bare_pads
}

/// Finds states with one more task done, nearest first. Each has a different wire or layout of
/// crates.
fn ways_on(
    space: &mut Space,
    from: State,
    to_socket: &Distances,
    budget: &mut Budget<'_>,
) -> Result<Vec<State>, GaveUp> {
    let mut ways: Vec<State> = Vec::new();
    let mut seen = FxHashSet::from_iter([from]);
    // Ordered by moves made plus estimated steps left. Ties go to the state with more moves made.
    let mut open = BinaryHeap::from([(Reverse(0), 0, Reverse(0), from)]);
    let mut looks_left = STATES_PER_TASK;
    while let Some((_, moves, _, state)) = open.pop().filter(|_| looks_left > 0) {
        budget.visit(20 + space.take_work(), || space.bytes() + 4 * set_bytes(&seen))?;
        looks_left -= 1;
        if space.is_won(state) {
            ways.push(state);
            break;
        }
        if space.tasks(state) != space.tasks(from) {
            if !ways.iter().any(|way| way.node == state.node && way.layout == state.layout) {
                ways.push(state);
            }
            if ways.len() == WAYS_NOTED {
                break;
            }
            looks_left = looks_left.min(STATES_FOR_ALTERNATIVES);
            continue;
        }
        for &step in space.steps() {
            let next = space.step(state, step).filter(|&next| !is_setback(space, state, next));
            if let Some(next) = next.filter(|&next| seen.insert(next)) {
                let is_done = space.tasks(next) != space.tasks(from);
                let to_go = if is_done { 0 } else { steps_to_a_task(space, next, to_socket) };
                open.push((Reverse(moves + 1 + to_go), moves + 1, Reverse(seen.len()), next));
            }
        }
    }
    Ok(ways)
}

/// Estimates the steps to the nearest dark lamp, or via a crate to an empty pad, ignoring
/// obstacles. With no task left, it gives the steps to a socket.
fn steps_to_a_task(space: &mut Space, state: State, to_socket: &Distances) -> i32 {
    let (cache, robot, twin) = (&space.cache, space.spot(state).cell, space.twin(state));
    let robots = || twin.into_iter().chain([robot]);
    let apart = |from, to| steps_apart(cache.extent, from, to);
    let walk_to = |cell| robots().map(|robot| apart(robot, cell)).min().unwrap_or(0);
    let touch_bits = space.touch_bits(state);
    let lamps = cache.coder.lamps.iter().enumerate().filter(|(bit, _)| touch_bits >> bit & 1 == 0);
    let to_lamps = lamps.map(|(_, &lamp)| walk_to(lamp));
    let crates = space.crates(state);
    let pads = cache.layouts.pads.iter().filter(|pad| crates.binary_search(pad).is_err());
    let to_pads =
        pads.flat_map(|&pad| crates.iter().map(move |&cell| walk_to(cell) - 1 + apart(cell, pad)));
    let to_sockets = robots().map(|robot| to_socket.at(robot)).sum();
    let steps = to_lamps.chain(to_pads).min().unwrap_or(to_sockets);
    space.cache.work += (cache.coder.lamps.len() as u64 + (crates.len() as u64).pow(2)) / 2;
    steps
}
