//! A* search that expands one state per call, so that the caller can pause and resume it.
//!
//! Every move costs 1, so the open list is a bucket queue indexed by moves made plus estimated
//! moves left. The heuristic, [`Bound`], must fall by at most one per move, so that the first visit
//! to a state is by a shortest route.

use crate::grid::Step;
use crate::solve::bounds::bound::Bound;
use crate::solve::budget::{Budget, GaveUp, vec_bytes};
use crate::solve::state::seen::VisitedSet;
use crate::solve::state::space::{Space, State};

/// The most moves that a state can have: four directions and a tug for each of two robots.
const MOVES_PER_STATE: u32 = 10;

/// An entry of the open list: a state that waits to be expanded, and how it was reached.
#[derive(Clone, Copy)]
struct OpenState {
    state: State,
    /// See [`Bound::shadow_for`].
    shadow: State,
    moves: u32,
    /// The parent's index in `trail`, times [`MOVES_PER_STATE`], plus the index of the move.
    link: u32,
    /// The move that leads straight back to the parent, if one does.
    back: Option<Step>,
}

pub(crate) struct AStar {
    first_guess: u32,
    /// The open states, by moves made plus moves left, minus `first_guess`. Each bucket is a stack.
    buckets: Vec<Vec<OpenState>>,
    bucket: usize,
    waiting: usize,
    /// The `link` of each expanded state, from which the moves to a win are rebuilt.
    trail: Vec<u32>,
    seen: VisitedSet,
}

pub(crate) enum SearchStatus {
    Searching,
    /// A winning state and the fewest moves to it. Later wins take at least as many moves.
    Won(State, Vec<Step>),
    /// There is no further win.
    Exhausted,
}

impl AStar {
    pub fn new(space: &mut Space, bound: &mut Bound, state: State) -> Self {
        let shadow = bound.shadow_for(space, state);
        let first_guess = bound.moves_left(space, state, shadow);
        let first_bucket =
            first_guess.map(|_| vec![OpenState { state, shadow, moves: 0, link: 0, back: None }]);
        Self {
            first_guess: first_guess.unwrap_or(0),
            buckets: first_bucket.into_iter().collect(),
            bucket: 0,
            waiting: 1,
            trail: Vec::new(),
            seen: VisitedSet::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes() + vec_bytes(&self.trail) + 2 * self.waiting * size_of::<OpenState>()
    }

    /// Expands one state.
    #[inline]
    pub fn advance(
        &mut self,
        space: &mut Space,
        bound: &mut Bound,
        budget: &mut Budget<'_>,
    ) -> Result<SearchStatus, GaveUp> {
        let Some(open) = self.best_open(space) else { return Ok(SearchStatus::Exhausted) };
        budget.visit(6 + space.take_work(), || space.bytes() + bound.bytes() + self.bytes())?;
        self.seen.insert(space, open.state);
        self.trail.push(open.link);
        if space.is_won(open.state) {
            return Ok(SearchStatus::Won(open.state, self.retrace(space.steps())));
        }
        self.buckets[self.bucket].pop();
        self.waiting -= 1;
        for (number, &step) in
            (0..).zip(space.steps()).filter(|(_, step)| Some(**step) != open.back)
        {
            let next = bound.step(space, open.state, step);
            let Some(state) = next.filter(|&next| !self.seen.contains(space, next)) else {
                continue;
            };
            let shadow = bound.shadow_after(open.shadow, step);
            let Some(left) = bound.moves_left(space, state, shadow) else { continue };
            let moves = open.moves + 1;
            let index = (moves + left - self.first_guess) as usize;
            debug_assert!(index >= self.bucket, "the bound fell by more than one in a move");
            if self.buckets.len() <= index {
                self.buckets.resize_with(index + 1, Vec::new);
            }
            let link = (self.trail.len() as u32 - 1) * MOVES_PER_STATE + number;
            let way = step.direction().filter(|_| state.layout == open.state.layout);
            let back = way.map(|way| Step::walk(step.mover, way.opposite()));
            self.buckets[index].push(OpenState { state, shadow, moves, link, back });
            self.waiting += 1;
        }
        Ok(SearchStatus::Searching)
    }

    /// Returns the best unvisited open state, and leaves it on top of the current bucket.
    #[inline]
    fn best_open(&mut self, space: &Space) -> Option<OpenState> {
        loop {
            let bucket = self.buckets.get_mut(self.bucket)?;
            match bucket.last() {
                Some(open) if !self.seen.contains(space, open.state) => return Some(*open),
                Some(_) => {
                    bucket.pop();
                    self.waiting -= 1;
                }
                None => {
                    *bucket = Vec::new();
                    self.bucket += 1;
                }
            }
        }
    }

    fn retrace(&self, all: &[Step]) -> Vec<Step> {
        let mut steps = Vec::new();
        let mut at = self.trail.len() - 1;
        while at > 0 {
            steps.push(all[(self.trail[at] % MOVES_PER_STATE) as usize]);
            at = (self.trail[at] / MOVES_PER_STATE) as usize;
        }
        steps.reverse();
        steps
    }
}
