//! Tests whether the robot can lay a given wire, by searching backwards from it to the start.
//!
//! The search is best first, taking the state with the shortest wire. That usually leads straight
//! to the start, or to a state that an earlier query proved reachable. Each pull that a crate still
//! needs counts as extra wire.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Direction};
use crate::solve::bounds::distances::{Distances, may_haul};
use crate::solve::budget::{Budget, GaveUp, map_bytes};
use crate::solve::state::space::{Space, State};
use crate::wire::Push;

/// The cells of wire that one pull of a crate counts as.
const PULL: f64 = 2.0;

pub(crate) struct WayBack {
    /// Results of earlier queries: whether each state can be reached from the start.
    settled: FxHashMap<State, bool>,
    /// The states met in the current query, each with its successor on the way to the goal.
    met: FxHashMap<State, Option<State>>,
    open: BinaryHeap<Reverse<(u64, State)>>,
    pulls: Distances,
}

impl WayBack {
    pub fn new(space: &mut Space) -> Self {
        let settled = FxHashMap::from_iter([(space.start(), true)]);
        let pulls = Distances::pushes_from_start(&space.cache.puzzle);
        Self { settled, met: FxHashMap::default(), open: BinaryHeap::new(), pulls }
    }

    pub fn bytes(&self) -> usize {
        let open = self.open.capacity() * size_of::<(u64, State)>();
        map_bytes(&self.settled) + map_bytes(&self.met) + open
    }

    /// Whether play can reach `goal`. After running out of budget, the next call must have the same
    /// `goal`.
    pub fn can_reach(
        &mut self,
        space: &mut Space,
        goal: State,
        budget: &mut Budget<'_>,
    ) -> Result<bool, GaveUp> {
        if self.met.is_empty() {
            self.meet(space, goal, None);
        }
        loop {
            budget.visit(80 + space.take_work(), || space.bytes() + self.bytes())?;
            let Some(Reverse((_, state))) = self.open.pop() else {
                // All these states lead to the goal, and the goal is unreachable, so they are
                // unreachable too.
                self.settled.extend(std::mem::take(&mut self.met).keys().map(|&met| (met, false)));
                return Ok(false);
            };
            for way in Direction::ALL {
                let pull = space.pull_back(state, way, |cell| self.pulls.reaches(cell));
                let walks = [space.step_back(state, way), pull].into_iter().flatten();
                for before in walks.chain(self.before_tugs(space, state, way)) {
                    match self.settled.get(&before) {
                        Some(true) => {
                            self.settle_way_from(state);
                            return Ok(true);
                        }
                        None if !self.met.contains_key(&before) => {
                            self.meet(space, before, Some(state))
                        }
                        Some(false) | None => {}
                    }
                }
            }
        }
    }

    /// The states from which a tug leads to `state`, in which a crate lies one cell further `way`.
    fn before_tugs(&self, space: &mut Space, state: State, way: Direction) -> Vec<State> {
        if !space.cache.puzzle.winch {
            return Vec::new();
        }
        let crates = space.cache.layouts[state.layout].crates.clone();
        let undo = |&from: &Cell| {
            let back = Push { from, direction: way };
            let could_be = self.pulls.reaches(back.to())
                && may_haul(&space.cache.puzzle, back.to(), way.opposite());
            could_be.then(|| space.haul_back(state, back))?
        };
        crates.iter().filter_map(undo).collect()
    }

    fn meet(&mut self, space: &Space, state: State, onward: Option<State>) {
        let pulls = space.crates(state).iter().map(|&cell| self.pulls.at(cell));
        let distance = space.length(state).in_cells() + PULL * pulls.map(f64::from).sum::<f64>();
        self.met.insert(state, onward);
        // Positive floats sort in the same order as their bits.
        self.open.push(Reverse((distance.to_bits(), state)));
    }

    fn settle_way_from(&mut self, state: State) {
        let way = std::iter::successors(Some(state), |state| self.met[state]);
        self.settled.extend(way.map(|state| (state, true)));
        self.met.clear();
        self.met.shrink_to(64);
        self.open.clear();
    }
}
