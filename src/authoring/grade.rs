//! Estimates how hard a puzzle is for a person, by counting the things that would mislead one. The
//! estimate has not been checked against real players.

use std::collections::VecDeque;

use super::player::{MAX_DEAD_ENDS, dead_ends, is_setback};
use crate::grid::{Cell, Step};
use crate::level::{Puzzle, Tile};
use crate::solve::bounds::distances::{Distances, steps_apart};
use crate::solve::bounds::floor_bound::FloorBound;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::search::hand_overs::runs;
use crate::solve::state::seen::VisitedSet;
use crate::solve::state::space::{Space, State};

/// Setbacks, returns and detours are each counted up to this many.
const MOST_COUNTED: u32 = 3;
/// The extra moves that count as one detour. Walking round a lamp, or behind a crate, takes fewer.
const DETOUR: i32 = 12;
/// How many states are searched for a solution with fewer setbacks than the shortest has.
const SETBACK_STATES: usize = 300_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grade {
    /// How often the simulated player is stuck before it wins.
    pub dead_ends: u32,
    /// The fewest times that a solution must turn a lamp off, or push a crate off or away from the
    /// pads.
    pub setbacks: u32,
    /// How often the shortest solution returns to a crate that it left, or alternates between the
    /// twins.
    pub returns: u32,
    /// How far the shortest solution goes out of its way between tasks, in [`DETOUR`]s.
    pub detours: u32,
}

impl Grade {
    /// From 0 to 13.
    pub fn points(self) -> u32 {
        (self.dead_ends.min(MAX_DEAD_ENDS) + 1).ilog2()
            + self.setbacks
            + self.returns
            + self.detours
    }

    /// From 1 to 5.
    pub fn difficulty(self) -> u8 {
        match self.points() {
            0 => 1,
            1..=2 => 2,
            3..=4 => 3,
            5..=6 => 4,
            _ => 5,
        }
    }

    /// Whether always doing the nearest task next wins.
    pub fn greedy_wins(self) -> bool {
        self.dead_ends == 0
    }
}

/// `solution` must be a shortest solution.
pub(crate) fn grade(
    puzzle: &Puzzle,
    solution: &[Step],
    budget: &mut Budget<'_>,
) -> Result<Grade, GaveUp> {
    let space = &mut Space::new(puzzle);
    let start = space.start();
    let states = space.play(start, solution);
    budget.search(|budget| {
        let dead_ends = dead_ends(space, budget)?;
        let detours = detours(space, &states).min(MOST_COUNTED);
        if dead_ends == 0 {
            return Ok(Grade { dead_ends, setbacks: 0, returns: 0, detours });
        }
        let setbacks = fewest_setbacks(space, &states, budget)?;
        let rounds_of_twins = (runs(solution).count().saturating_sub(2) / 2) as u32;
        let returns = (returns(space, &states) + rounds_of_twins).min(MOST_COUNTED);
        Ok(Grade { dead_ends, setbacks, returns, detours })
    })
}

/// Where a crate went from and to, if the move pushed or hauled one.
pub(super) fn push_between(space: &Space, before: State, after: State) -> Option<[Cell; 2]> {
    let only_in = |these: State, others: State| {
        let others = space.crates(others);
        space.crates(these).iter().copied().find(|cell| others.binary_search(cell).is_err())
    };
    if before.layout == after.layout {
        return None;
    }
    Some([only_in(before, after)?, only_in(after, before)?])
}

/// Flood fills the states that need no setback, then those that need one, and so on. If it runs out
/// of states, it returns the number that it has proved to be necessary.
fn fewest_setbacks(
    space: &mut Space,
    solution: &[State],
    budget: &mut Budget<'_>,
) -> Result<u32, GaveUp> {
    let puzzle = &space.cache.puzzle;
    let to_pad = Distances::pushes_to(puzzle, puzzle.board.find(Tile::is_pad));
    let sets_back = |space: &Space, before, after| {
        let push = push_between(space, before, after);
        is_setback(space, before, after)
            || push.is_some_and(|[from, to]| to_pad.at(to) > to_pad.at(from))
    };
    let known = solution.windows(2).filter(|pair| sets_back(space, pair[0], pair[1])).count();
    let most = MOST_COUNTED.min(known as u32);
    let mut floor = FloorBound::new(space);
    let mut seen = VisitedSet::default();
    let mut states_left = SETBACK_STATES;
    let mut later = VecDeque::from([solution[0]]);
    for setbacks in 0..most {
        let mut open = std::mem::take(&mut later);
        open.retain(|&state| seen.insert(space, state));
        while let Some(state) = open.pop_front() {
            budget.visit(4 + space.take_work(), || space.bytes() + seen.bytes())?;
            states_left -= 1;
            if space.is_won(state) || states_left == 0 {
                return Ok(setbacks);
            }
            for &step in space.steps() {
                match space.step_if(state, step, |all, id, robot| floor.may_win(all, id, robot)) {
                    Some(next) if sets_back(space, state, next) => later.push_back(next),
                    Some(next) if seen.insert(space, next) => open.push_back(next),
                    _ => {}
                }
            }
        }
    }
    Ok(most)
}

/// Counts detours: the moves between one task and the next, beyond the shortest walk between them.
fn detours(space: &Space, solution: &[State]) -> u32 {
    let board = &space.cache.puzzle.board;
    let left = |state| space.tasks(state).dark_lamps + space.tasks(state).bare_pads;
    let robots = |state| space.robots(state);
    let walk = |(from, to)| {
        let may_step = |cell: Cell, way| !board.tile(cell.step(way)).stops_robot();
        Distances::spread(board.extent, [from], may_step).at(to)
    };
    let (mut begun, mut detours) = (0, 0);
    for (index, &state) in solution.iter().enumerate() {
        if left(state) >= left(solution[begun]) && index + 1 < solution.len() {
            continue;
        }
        let ends = || robots(solution[begun]).zip(robots(state));
        let moves = (index - begun) as i32;
        let straight: i32 = ends().map(|(from, to)| steps_apart(board.extent, from, to)).sum();
        if moves - straight >= DETOUR && detours < MOST_COUNTED {
            detours += ((moves - ends().map(walk).sum::<i32>()) / DETOUR) as u32;
        }
        begun = index;
    }
    detours
}

/// Counts pushes of a crate that was left for another crate, or for a lamp.
fn returns(space: &Space, solution: &[State]) -> u32 {
    let mut left: Vec<Cell> = Vec::new();
    let mut in_hand: Option<Cell> = None;
    let mut fewest_dark = space.tasks(solution[0]).dark_lamps;
    let mut returns = 0;
    for pair in solution.windows(2) {
        let dark = space.tasks(pair[1]).dark_lamps;
        if let Some([from, to]) = push_between(space, pair[0], pair[1]) {
            left.extend(in_hand.replace(to).filter(|&cell| cell != from));
            if let Some(index) = left.iter().position(|&cell| cell == from) {
                left.swap_remove(index);
                returns += 1;
            }
        } else if dark < fewest_dark {
            left.extend(in_hand.take());
        }
        fewest_dark = fewest_dark.min(dark);
    }
    returns
}
