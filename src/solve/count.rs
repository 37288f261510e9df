//! How many solutions a puzzle has.
//!
//! Two ways take turns, and the first to finish has the answer. A flood visits every state that
//! could still win, which suits a cramped board. A list of the winning wires suits an open one.

use std::collections::VecDeque;
use std::fmt;

use rustc_hash::FxHashSet;

use super::budget::{Budget, GaveUp, TURN, set_bytes};
use super::endless::has_endless_solutions;
use super::floor_bound::FloorBound;
use super::reach::out_of_reach;
use super::seen::Seen;
use super::space::{Space, State};
use super::wins::Wins;
use crate::grid::{Cell, Step};
use crate::level::Puzzle;
use crate::wire::Wire;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Exactly(u64),
    /// Counting was cut short.
    AtLeast(u64),
    /// Each further turn of the wire round something gives one more.
    Endless,
}

impl Count {
    pub fn exact(self) -> Option<u64> {
        if let Self::Exactly(count) = self { Some(count) } else { None }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exactly(1) => f.write_str("1 solution"),
            Self::Exactly(count) => write!(f, "{count} solutions"),
            Self::AtLeast(1) => f.write_str("at least 1 solution"),
            Self::AtLeast(count) => write!(f, "at least {count} solutions"),
            Self::Endless => f.write_str("endlessly many solutions"),
        }
    }
}

/// A winning state.
#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub wire: Wire,
    pub crates: Vec<Cell>,
}

/// What a count is for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wanted<'a> {
    /// Stop on finding this many.
    pub enough: Option<u64>,
    /// Moves that are known to win. Only with them can it tell that the solutions never end.
    pub known: Option<&'a [Step]>,
}

/// What a count found, whether or not it finished.
#[derive(Clone, Debug)]
pub(crate) struct Tally {
    pub count: Count,
    /// How many solutions it met.
    pub found: u64,
}

pub(crate) fn count_solutions(
    puzzle: &Puzzle,
    wanted: Wanted<'_>,
    budget: &mut Budget<'_>,
) -> Tally {
    if out_of_reach(puzzle).is_some() {
        return Tally { count: Count::Exactly(0), found: 0 };
    }
    let space = &mut Space::new(puzzle);
    let mut counter = Counter::new(space, wanted);
    let count = budget.search(|budget| {
        if let Some(steps) = wanted.known {
            let start = space.start();
            if let Some(win) = space.after(start, steps) {
                counter.found.add(space, win);
            }
            if has_endless_solutions(space, steps, budget)? {
                return Ok(Count::Endless);
            }
        }
        counter.finish(space, budget)?;
        if counter.found.is_enough() { Err(GaveUp) } else { Ok(Count::Exactly(counter.found())) }
    });
    Tally { count: count.unwrap_or(Count::AtLeast(counter.found())), found: counter.found() }
}

/// Whether there are just so many solutions. It stops at one more.
pub(super) fn has_exactly(
    solutions: u64,
    puzzle: &Puzzle,
    known: &[Step],
    budget: &mut Budget<'_>,
) -> Result<bool, GaveUp> {
    let wanted = Wanted { enough: Some(solutions + 1), known: Some(known) };
    match count_solutions(puzzle, wanted, budget).count {
        Count::AtLeast(found) if found <= solutions => Err(GaveUp),
        count => Ok(count == Count::Exactly(solutions)),
    }
}

struct Found {
    all: FxHashSet<State>,
    enough: u64,
}

impl Found {
    fn add(&mut self, space: &mut Space, win: State) {
        self.all.insert(space.solution_of(win));
    }

    fn is_enough(&self) -> bool {
        self.all.len() as u64 >= self.enough
    }
}

/// A count that is under way.
pub(super) struct Counter {
    found: Found,
    flood: Flood,
    /// Not set up until the flood has had a turn, and not every puzzle has one.
    wins: Option<Option<Wins>>,
}

impl Counter {
    pub fn new(space: &mut Space, wanted: Wanted<'_>) -> Self {
        let found = Found { all: FxHashSet::default(), enough: wanted.enough.unwrap_or(u64::MAX) };
        Self { found, flood: Flood::new(space), wins: None }
    }

    pub fn found(&self) -> u64 {
        self.found.all.len() as u64
    }

    pub fn bytes(&self) -> usize {
        let wins: usize = self.wins.iter().flatten().map(Wins::bytes).sum();
        set_bytes(&self.found.all) + self.flood.bytes() + wins
    }

    fn finish(&mut self, space: &mut Space, budget: &mut Budget<'_>) -> Result<(), GaveUp> {
        while !self.take_turn(space, 0, budget)? {}
        Ok(())
    }

    /// Tells whether it has found every solution, or enough.
    pub fn take_turn(
        &mut self,
        space: &mut Space,
        waiting_bytes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<bool, GaveUp> {
        let all_bytes = waiting_bytes + self.bytes();
        let Self { found, flood, wins } = self;
        let others = all_bytes - flood.bytes();
        if budget.turn(TURN, others, |budget| flood.run(space, found, budget))?.is_some() {
            return Ok(true);
        }
        if space.has_crates() {
            let others = all_bytes + space.bytes();
            budget.turn(TURN, others, |budget| flood.floor.sharpen(space, budget))?;
        }
        let Some(wins) = wins.get_or_insert_with(|| Wins::new(space)) else { return Ok(false) };
        let listed = budget.turn(2 * TURN, all_bytes.saturating_sub(wins.bytes()), |budget| {
            while !found.is_enough()
                && let Some(win) = wins.next(space, budget)?
            {
                found.add(space, win);
            }
            Ok(())
        })?;
        Ok(listed.is_some())
    }
}

struct Flood {
    floor: FloorBound,
    seen: Seen,
    open: VecDeque<State>,
}

impl Flood {
    fn new(space: &mut Space) -> Self {
        let start = space.start();
        let mut seen = Seen::default();
        seen.insert(space, start);
        Self { floor: FloorBound::new(space), seen, open: VecDeque::from([start]) }
    }

    fn bytes(&self) -> usize {
        self.floor.bytes() + self.seen.bytes() + self.open.capacity() * size_of::<State>()
    }

    fn run(
        &mut self,
        space: &mut Space,
        found: &mut Found,
        budget: &mut Budget<'_>,
    ) -> Result<(), GaveUp> {
        // Depth first keeps to a few stacks at a time, but would follow an endless wire for ever.
        let is_depth_first = space.cache.puzzle.length.is_some();
        while let Some(&state) = self.open.back().filter(|_| !found.is_enough()) {
            let work = space.take_work() + std::mem::take(&mut self.floor.work);
            budget.visit(work, || space.bytes() + self.bytes())?;
            self.open.pop_back();
            if space.is_won(state) {
                found.add(space, state);
                continue;
            }
            for &step in space.steps() {
                let next = space.step_if(state, step, |layouts, layout, robot| {
                    self.floor.may_win(layouts, layout, robot)
                });
                match next.filter(|&next| self.seen.insert(space, next)) {
                    Some(next) if is_depth_first => self.open.push_back(next),
                    Some(next) => self.open.push_front(next),
                    None => {}
                }
            }
        }
        Ok(())
    }
}
