//! A breadth-first search of games.

use std::collections::{HashSet, VecDeque};

use crate::grid::{Cell, Mover, Point, Side, Step, StepKind};
use crate::rules::Game;

/// Small enough for a quick test.
const MAX_STATES: usize = 1200;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct StateKey(Vec<(Point, Option<Side>)>, Vec<Cell>);

/// Identifies the state of `game`. A wire between twins is shifted so that it starts on lap 0.
pub fn key(game: &Game, is_reversed: bool) -> StateKey {
    let wire = game.wire();
    let bends = wire.bends().map(|bend| if is_reversed { bend.reversed() } else { bend });
    let mut points = vec![(wire.outlet(), None)];
    points.extend(bends.map(|bend| (bend.at, Some(bend.side))));
    points.push((wire.end(), None));
    if is_reversed {
        points.reverse();
    }
    if game.twin().is_some() {
        let first = points[0].0;
        let laps = first - game.position().solids().extent().fold(first.cell()).centre();
        points.iter_mut().for_each(|point| point.0 = point.0 - laps);
    }
    StateKey(points, game.crates())
}

/// Tells whether the ending of `game` is a new solution.
pub fn is_new_solution(game: &Game, solutions: &mut HashSet<StateKey>) -> bool {
    !solutions.contains(&key(game, true)) && solutions.insert(key(game, false))
}

pub fn steps(game: &Game) -> Vec<Step> {
    let movers = [Some(Mover::Robot), game.twin().map(|_| Mover::Twin)].into_iter().flatten();
    let steps = movers.flat_map(|mover| StepKind::ALL.map(|kind| Step { mover, kind }));
    steps.filter(|step| step.kind != StepKind::Tug || game.position().puzzle().winch).collect()
}

/// The fewest moves to each solution, in order. `None` when there are too many states.
pub fn search(start: &Game) -> Option<Vec<usize>> {
    search_within(start, MAX_STATES, usize::MAX)
}

/// Like [`search`], but with its own limit on states, and stopping once it has `enough` solutions.
pub fn search_within(start: &Game, max_states: usize, enough: usize) -> Option<Vec<usize>> {
    let mut seen = HashSet::from([key(start, false)]);
    let mut queue = VecDeque::from([start.clone()]);
    let mut solutions = HashSet::new();
    let mut moves = Vec::new();
    let steps = steps(start);
    while let Some(mut game) = queue.pop_front().filter(|_| moves.len() < enough) {
        if seen.len() > max_states {
            return None;
        }
        if game.is_solved() && is_new_solution(&game, &mut solutions) {
            moves.push(game.move_count() - start.move_count());
        }
        for &step in &steps {
            if game.step_with(step, drop).is_ok() {
                if seen.insert(key(&game, false)) {
                    queue.push_back(game.clone());
                }
                game.undo();
            }
        }
    }
    Some(moves)
}
