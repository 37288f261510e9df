//! Finds the smallest `length` with which a puzzle can be won.
//!
//! Two methods are interleaved. A flood fill in order of wire length settles small puzzles, and can
//! show that no length wins. On large puzzles a binary search over lengths is much quicker, because
//! a length that is too short has no winning wires to list.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::count::{Count, Wanted, count_solutions};
use super::par::shortest;
use crate::grid::Step;
use crate::level::Puzzle;
use crate::rules::Position;
use crate::solve::bounds::floor_bound::FloorBound;
use crate::solve::budget::{Budget, GaveUp, TURN, vec_bytes};
use crate::solve::proofs::reach::out_of_reach;
use crate::solve::proofs::untouched::beyond_any_wire;
use crate::solve::state::seen::VisitedSet;
use crate::solve::state::space::{Space, State};
use crate::wire::Length;

const FIRST_TURN: u64 = 10 * TURN;

/// Rounds `least` up to a tenth of a cell.
pub(crate) fn tightest_length(least: f64) -> f64 {
    (least * 10.0).ceil() / 10.0
}

/// The smallest `length`, in tenths of a cell, that allows `steps`. They must be legal in `puzzle`.
pub(crate) fn length_used(puzzle: &Puzzle, steps: &[Step]) -> f64 {
    let space = &mut Space::new(puzzle);
    let start = space.start();
    let lengths = space.play(start, steps).into_iter().map(|state| space.length(state));
    tightest_length(lengths.max().unwrap_or_default().in_cells())
}

/// What a search has found out about the smallest winning length, in cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LeastWire {
    /// The smallest winning length. It may already be rounded up to a tenth of a cell.
    Is(f64),
    /// This length wins, and perhaps a shorter one does.
    AtMost(f64),
    NoLengthWins,
}

/// Returns the smallest `length` that wins, ignoring the puzzle's own, or `None` if it is proved
/// that none does. The result is exact only after rounding with [`tightest_length`].
pub(crate) fn least_wire(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Option<f64>, GaveUp> {
    match narrow_down(puzzle, budget)? {
        LeastWire::Is(least) => Ok(Some(least)),
        LeastWire::NoLengthWins => Ok(None),
        LeastWire::AtMost(_) => Err(GaveUp),
    }
}

/// Runs the two methods in turns, doubling the turn each time. If the budget runs out after some
/// length has been found to win, that length is returned as an upper bound.
pub(crate) fn narrow_down(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<LeastWire, GaveUp> {
    if out_of_reach(puzzle).is_some() {
        return Ok(LeastWire::NoLengthWins);
    }
    let space = &mut Space::new(&Puzzle { length: None, ..puzzle.clone() });
    let mut floor = FloorBound::new(space);
    let mut flood = LengthFlood::new(space);
    let mut range = Range { too_short: 0, enough: None };
    let found = budget.search(|budget| {
        let mut work = FIRST_TURN;
        loop {
            let found = budget.turn(work, 0, |budget| flood.run(space, &mut floor, budget))?;
            if let Some(found) = found {
                return Ok(found.map_or(LeastWire::NoLengthWins, LeastWire::Is));
            }
            if work == FIRST_TURN && beyond_any_wire(puzzle, budget)?.is_some() {
                return Ok(LeastWire::NoLengthWins);
            }
            budget
                .turn(work, space.bytes() + flood.bytes(), |budget| floor.sharpen(space, budget))?;
            let flooded = (flood.allowed.in_cells() * 10.0).ceil() as u64 - 1;
            range.too_short = range.too_short.max(flooded);
            let waiting = space.bytes() + flood.bytes();
            if let Some(least) =
                budget.turn(2 * work, waiting, |budget| range.bisect(puzzle, budget))?
            {
                return Ok(LeastWire::Is(least));
            }
            work = work.saturating_mul(2);
        }
    });
    found.or_else(|GaveUp| range.enough.map(in_cells).map(LeastWire::AtMost).ok_or(GaveUp))
}

/// The bounds of the binary search, in tenths of a cell.
struct Range {
    too_short: u64,
    enough: Option<u64>,
}

fn in_cells(tenths: u64) -> f64 {
    tenths as f64 / 10.0
}

impl Range {
    fn bisect(&mut self, puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<f64, GaveUp> {
        loop {
            let tenths = match self.enough {
                Some(enough) if enough <= self.too_short + 1 => return Ok(in_cells(enough)),
                Some(enough) => enough.midpoint(self.too_short),
                // A length that is much too long is slow to try, so grow by only an eighth plus one
                // cell.
                None => self.too_short.saturating_add(self.too_short / 8 + 10),
            };
            if can_win(&Puzzle { length: Some(in_cells(tenths)), ..puzzle.clone() }, budget)? {
                self.enough = Some(tenths);
            } else {
                self.too_short = tenths;
            }
        }
    }
}

/// Whether `puzzle` has a solution. Without crates, finding any solution is quicker than the
/// shortest.
fn can_win(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
    let position = Position::new(puzzle);
    budget.spend(20 * puzzle.board.extent.area() as u64, || 0)?;
    if !position.crates().is_empty() {
        return Ok(shortest(&position, budget)?.is_some());
    }
    match count_solutions(puzzle, Wanted { enough: Some(1), ..Wanted::default() }, budget).count {
        Count::AtLeast(0) => Err(GaveUp),
        count => Ok(count != Count::Exactly(0)),
    }
}

/// Visits every state within the allowed wire length, then raises that length just enough to reach
/// one more state, and repeats. The length at the first win is the smallest that wins.
struct LengthFlood {
    allowed: Length,
    within: Vec<State>,
    beyond: BinaryHeap<Reverse<(Length, State)>>,
    seen: VisitedSet,
}

impl LengthFlood {
    /// The puzzle in `space` must have no `length`.
    fn new(space: &mut Space) -> Self {
        let start = space.start();
        let mut seen = VisitedSet::default();
        seen.insert(space, start);
        Self { allowed: space.length(start), within: vec![start], beyond: BinaryHeap::new(), seen }
    }

    fn bytes(&self) -> usize {
        let beyond = self.beyond.capacity() * size_of::<(Length, State)>();
        vec_bytes(&self.within) + beyond + self.seen.bytes()
    }

    fn run(
        &mut self,
        space: &mut Space,
        floor: &mut FloorBound,
        budget: &mut Budget<'_>,
    ) -> Result<Option<f64>, GaveUp> {
        while !self.within.is_empty() || !self.beyond.is_empty() {
            budget.visit(10 + space.take_work(), || space.bytes() + self.bytes())?;
            let shortest = || self.beyond.pop().map(|Reverse((_, state))| state);
            let Some(state) = self.within.pop().or_else(shortest) else { break };
            self.allowed = self.allowed.max(space.length(state));
            if space.is_won(state) {
                return Ok(Some(self.allowed.in_cells()));
            }
            for &step in space.steps() {
                let next =
                    space.step_if(state, step, |all, id, robot| floor.may_win(all, id, robot));
                space.cache.work += std::mem::take(&mut floor.work);
                match next.filter(|&next| self.seen.insert(space, next)) {
                    Some(next) if space.length(next) <= self.allowed => self.within.push(next),
                    Some(next) => self.beyond.push(Reverse((space.length(next), next))),
                    None => {}
                }
            }
        }
        Ok(None)
    }
}
