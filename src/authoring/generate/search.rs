//! The generator's own searches. Their behaviour must never change.
//!
//! A draft is rejected when one of these searches runs out of states, so the order in which they
//! visit states decides which puzzle a seed gives. They are kept apart from the solver's searches
//! so that those can be improved. They also depend on the order of visits in `AStar`,
//! `LengthFlood`, `pieces_of` and `with_fewer_hand_overs`, on how `Space` numbers states, and on
//! `WireBound::by_tours`.

use rustc_hash::FxHashSet;

use super::quick_proof::none_can_win;
use crate::grid::{Cell, Mover, Step};
use crate::level::{Puzzle, Tile};
use crate::solve::bounds::distances::{Distances, NEVER, steps_apart};
use crate::solve::bounds::wire_bound::WireBound;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::search::a_star::{AStar, Estimate, SearchStatus};
use crate::solve::search::hand_overs::with_fewer_hand_overs;
use crate::solve::search::least_wire::LengthFlood;
use crate::solve::state::seen::VisitedSet;
use crate::solve::state::space::{Space, State};

/// After this many states, a search pauses to try to prove that no wire can win.
const STATES_BEFORE_PROOF: usize = 8192;

pub(super) fn least_wire(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Option<f64>, GaveUp> {
    let space = &mut Space::new(&Puzzle { length: None, ..puzzle.clone() });
    budget.search(|budget| LengthFlood::new(space).run(space, Space::step, budget))
}

pub(super) fn shortest(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Step>>, GaveUp> {
    let space = &mut Space::new(puzzle);
    let bound = &mut RoughBound {
        to_socket: Distances::to_socket(&puzzle.board),
        pads: puzzle.board.find(Tile::is_pad).collect(),
        wire: WireBound::by_tours(&puzzle.board),
    };
    let start = space.start();
    let mut search = AStar::new(space, bound, start);
    budget.search(|budget| {
        for expanded in 1.. {
            match search.advance(space, bound, budget)? {
                SearchStatus::Searching => {}
                SearchStatus::Won(_, steps) => {
                    return Ok(Some(with_fewer_hand_overs(space, start, Mover::Robot, steps)));
                }
                SearchStatus::Exhausted => break,
            }
            if expanded == STATES_BEFORE_PROOF && none_can_win(space, &mut bound.wire) {
                break;
            }
        }
        Ok(None)
    })
}

struct RoughBound {
    to_socket: Distances,
    pads: Vec<Cell>,
    wire: WireBound,
}

impl Estimate for RoughBound {
    type Extra = ();

    fn extra_for(&mut self, _: &mut Space, _: State) {}

    fn extra_after(&mut self, (): (), _: Step) {}

    fn moves_left(&mut self, space: &mut Space, state: State, (): ()) -> Option<u32> {
        let work = if let Some(twin) = space.twin(state) {
            self.to_socket.at(twin) + self.to_socket.at(space.spot(state).cell)
        } else if space.has_crates() {
            let to_nearest_crate = |&pad: &Cell| {
                let crates = space.crates(state).iter();
                crates.map(|&cell| steps_apart(space.cache.extent, pad, cell)).min()
            };
            self.pads.iter().filter_map(to_nearest_crate).max().unwrap_or(0)
        } else {
            self.wire.moves_left(space, state)
        };
        let moves = self.to_socket.at(space.spot(state).cell).max(work);
        (moves < NEVER / 4).then_some(moves as u32)
    }

    fn step(&mut self, space: &mut Space, state: State, step: Step) -> Option<State> {
        space.step(state, step)
    }

    fn bytes(&self) -> usize {
        self.wire.bytes()
    }
}

/// What a visit to every reachable state found.
#[derive(Default)]
pub(crate) struct Survey {
    pub states: u64,
    pub solutions: u64,
    /// The number of states in which every robot is on a socket and exactly one task is left.
    pub near_misses: u64,
}

pub(crate) fn survey(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Survey, GaveUp> {
    let space = &mut Space::new(puzzle);
    let mut survey = Survey::default();
    let mut seen = VisitedSet::default();
    let mut solutions = FxHashSet::default();
    let mut open = vec![space.start()];
    seen.insert(space, open[0]);
    budget.search(|budget| {
        while let Some(state) = open.pop() {
            budget.visit(0, || space.bytes())?;
            survey.states += 1;
            if space.is_won(state) {
                survey.solutions += u64::from(solutions.insert(space.solution_of(state)));
                continue;
            }
            let mut robots = space.robots(state);
            let is_near = robots.all(|cell| puzzle.board.tile(cell) == Tile::Socket)
                && tasks_left(space, state) == 1;
            survey.near_misses += u64::from(is_near);
            for &step in space.steps() {
                open.extend(space.step(state, step).filter(|&next| seen.insert(space, next)));
            }
        }
        Ok(survey)
    })
}

/// The number of dark lamps, plus one if any pad has no crate.
pub(super) fn tasks_left(space: &Space, state: State) -> u32 {
    let tasks = space.tasks(state);
    tasks.dark_lamps as u32 + u32::from(tasks.bare_pads > 0)
}
