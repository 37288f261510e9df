//! The three searches: a shortest win, every win, and the win that needs the least wire.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::bound::Bound;
use super::budget::{Budget, GaveUp, vec_bytes};
use super::quick_proof::none_can_win;
use super::space::{Space, State};
use crate::grid::{Cell, Direction};
use crate::level::{Puzzle, Tile};
use crate::rules::Position;
use crate::wire::{Length, Wire};

/// A search that has gone on for this many states stops to ask whether any wire could win.
const DOUBT_AFTER: usize = 8192;

/// A winning state.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub wire: Wire,
    pub crates: Vec<Cell>,
}

/// What a visit to every reachable state found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Census {
    pub states: u64,
    pub solutions: u64,
    /// States on a socket with one task undone.
    pub near_misses: u64,
    /// As many of the solutions as were asked for.
    pub endings: Vec<Ending>,
}

/// A state that waits to be expanded, and how it was reached.
#[derive(Clone, Copy)]
struct Lead {
    state: State,
    moves: u32,
    /// The index in the trail of the state before it, times four, plus the direction.
    link: u32,
}

/// The fewest moves that win from `position`, or `None` with proof that none do. This is A*.
pub(crate) fn shortest(
    position: &Position,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<Direction>>, GaveUp> {
    budget.begin_search();
    let mut space = Space::new(position.puzzle());
    let mut bound = Bound::new(&position.puzzle().board);
    let state = space.state_of(position.wire(), position.crates());
    let Some(first_guess) = bound.moves_left(&space, state) else { return Ok(None) };
    // One bucket for each total of moves made and moves left; the newest lead goes first.
    let mut buckets = vec![vec![Lead { state, moves: 0, link: 0 }]];
    let (mut trail, mut total, mut waiting) = (Vec::new(), 0, 1);
    while let Some(bucket) = buckets.get_mut(total) {
        let Some(Lead { state, moves, link }) = bucket.pop() else {
            *bucket = Vec::new();
            total += 1;
            continue;
        };
        waiting -= 1;
        if !space.see(state) {
            continue;
        }
        let leads = 2 * waiting * size_of::<Lead>();
        budget.spend(|| space.footprint() + bound.bytes() + vec_bytes(&trail) + leads)?;
        trail.push(link);
        if space.is_won(state) {
            return Ok(Some(retrace(&trail)));
        }
        if trail.len() == DOUBT_AFTER && none_can_win(&mut space, &mut bound) {
            return Ok(None);
        }
        for direction in Direction::ALL {
            let next = space.step(state, direction).filter(|&next| !space.is_seen(next));
            let Some(state) = next else { continue };
            let Some(left) = bound.moves_left(&space, state) else { continue };
            let index = (moves + 1 + left - first_guess) as usize;
            debug_assert!(index >= total, "the bound fell by more than one in a move");
            if buckets.len() <= index {
                buckets.resize_with(index + 1, Vec::new);
            }
            let link = (trail.len() as u32 - 1) * 4 + direction as u32;
            buckets[index].push(Lead { state, moves: moves + 1, link });
            waiting += 1;
        }
    }
    Ok(None)
}

fn retrace(trail: &[u32]) -> Vec<Direction> {
    let (mut steps, mut at) = (Vec::new(), trail.len() - 1);
    while at > 0 {
        steps.push(Direction::ALL[trail[at] as usize % 4]);
        at = trail[at] as usize / 4;
    }
    steps.reverse();
    steps
}

/// Visits every reachable state, depth first because that keeps to a few stacks at a time.
pub(crate) fn census(
    puzzle: &Puzzle,
    endings: usize,
    budget: &mut Budget<'_>,
) -> Result<Census, GaveUp> {
    budget.begin_search();
    let (mut space, mut census) = (Space::new(puzzle), Census::default());
    let mut open = vec![space.start()];
    space.see(open[0]);
    while let Some(state) = open.pop() {
        budget.spend(|| space.footprint() + vec_bytes(&open))?;
        census.states += 1;
        if space.is_won(state) {
            census.solutions += 1;
            if census.endings.len() < endings {
                let crates = space.cache.layouts[space.layout(state) as usize].crates.to_vec();
                census.endings.push(Ending { wire: space.wire(state), crates });
            }
            continue;
        }
        census.near_misses +=
            u64::from(space.spot(state).tile == Tile::Socket && space.tasks_left(state) == 1);
        for direction in Direction::ALL {
            open.extend(space.step(state, direction).filter(|&next| space.see(next)));
        }
    }
    Ok(census)
}

/// The least `length` with which the puzzle can be won, whatever length it has now.
pub(crate) fn least_wire(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Option<f64>, GaveUp> {
    budget.begin_search();
    let mut space = Space::new(&Puzzle { length: None, ..puzzle.clone() });
    let (mut within, mut beyond) = (vec![space.start()], BinaryHeap::new());
    space.see(within[0]);
    let mut allowed = space.length(within[0]);
    // Flood all that the wire allows, then lengthen it just enough to reach one more state.
    while let Some(state) = within.pop().or_else(|| beyond.pop().map(|Reverse((_, state))| state)) {
        budget.spend(|| {
            space.footprint()
                + vec_bytes(&within)
                + size_of::<(Length, State)>() * beyond.capacity()
        })?;
        allowed = allowed.max(space.length(state));
        if space.is_won(state) {
            return Ok(Some(allowed.in_cells()));
        }
        for direction in Direction::ALL {
            match space.step(state, direction).filter(|&next| space.see(next)) {
                Some(next) if space.length(next) <= allowed => within.push(next),
                Some(next) => beyond.push(Reverse((space.length(next), next))),
                None => {}
            }
        }
    }
    Ok(None)
}
