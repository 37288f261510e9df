//! Finds *par*, the fewest moves that win, by A* with a heuristic that tightens as the search goes
//! on.

use super::a_star::{AStar, SearchStatus};
use super::hand_overs::with_fewer_hand_overs;
use crate::grid::Step;
use crate::level::{Idea, Puzzle};
use crate::rules::Position;
use crate::solve::bounds::bound::Bound;
use crate::solve::budget::{Budget, GaveUp, TURN};
use crate::solve::proofs::reach::out_of_reach;
use crate::solve::proofs::untouched::beyond_any_wire;
use crate::solve::state::space::{Space, State};

/// Returns a shortest win from `position`, or `None` if it is proved that there is none.
pub(crate) fn shortest(
    position: &Position,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Step>>, GaveUp> {
    let space = &mut Space::new(position.puzzle());
    let start = space.state_of(position);
    let steps = search(space, start, None, budget)?;
    Ok(steps.map(|steps| with_fewer_hand_overs(space, start, position.active(), steps)))
}

/// Returns a shortest win that does not use `idea`, or `None` if it is proved that there is none.
pub(crate) fn shortest_without(
    puzzle: &Puzzle,
    idea: Idea,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Step>>, GaveUp> {
    // With no winch, the bounds on crates are far tighter.
    let space =
        &mut Space::new(&Puzzle { winch: puzzle.winch && idea != Idea::Haul, ..puzzle.clone() });
    // The rules for these ideas see only the lamps that have touch bits.
    if matches!(idea, Idea::LetGo | Idea::Afar | Idea::Graze) && !space.cache.coder.has_every_lamp()
    {
        return Err(GaveUp);
    }
    let start = space.start();
    search(space, start, Some(idea), budget)
}

fn search(
    space: &mut Space,
    start: State,
    forbidden: Option<Idea>,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Step>>, GaveUp> {
    if out_of_reach(&space.cache.puzzle).is_some() {
        return Ok(None);
    }
    let mut search = ParSearch::new(space, start);
    search.bound.forbidden = forbidden;
    budget.search(|budget| {
        loop {
            match search.take_turn(space, 0, budget)? {
                SearchStatus::Searching => {}
                SearchStatus::Won(_, steps) => return Ok(Some(steps)),
                SearchStatus::Exhausted => return Ok(None),
            }
        }
    })
}

/// An A* search that restarts whenever its heuristic gets tighter. After a restart it reports the
/// same wins again.
pub(crate) struct ParSearch {
    start: State,
    bound: Bound,
    search: AStar,
    /// With unlimited wire the wins cannot be listed, so after its first turn the search tries once
    /// to prove that no wire can win.
    may_try_proof: bool,
    /// The work of the next turn.
    turn: u64,
}

impl ParSearch {
    pub fn new(space: &mut Space, start: State) -> Self {
        let mut bound = Bound::new(space);
        // With a winch the tighter bounds are slow to prepare, and a small board is solved without them.
        let first_turn = if space.cache.puzzle.winch { 3 * TURN } else { TURN };
        let may_try_proof = space.cache.puzzle.length.is_none();
        Self {
            start,
            search: AStar::new(space, &mut bound, start),
            bound,
            may_try_proof,
            turn: first_turn,
        }
    }

    pub fn bytes(&self) -> usize {
        self.search.bytes() + self.bound.bytes()
    }

    pub fn take_turn(
        &mut self,
        space: &mut Space,
        waiting_bytes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<SearchStatus, GaveUp> {
        let status =
            budget.turn(std::mem::replace(&mut self.turn, TURN), waiting_bytes, |budget| {
                loop {
                    match self.search.advance(space, &mut self.bound, budget)? {
                        SearchStatus::Searching => {}
                        status => return Ok(status),
                    }
                }
            })?;
        if let Some(status) = status {
            return Ok(status);
        }
        if std::mem::take(&mut self.may_try_proof)
            && beyond_any_wire(&space.cache.puzzle, budget)?.is_some()
        {
            return Ok(SearchStatus::Exhausted);
        }
        if self.bound.sharpen(space, waiting_bytes + self.search.bytes(), budget)? {
            self.search = AStar::new(space, &mut self.bound, self.start);
        }
        Ok(SearchStatus::Searching)
    }
}
