//! Counts a puzzle's solutions.
//!
//! Two methods run in parallel, and the first to finish gives the answer. A flood fill visits every
//! state that could still win, which suits a cramped board. Listing the winning wires suits an open
//! one. Where `detours` applies, the flood leaves out most states, and runs alone.

use std::collections::VecDeque;
use std::fmt;

use rustc_hash::FxHashSet;

use super::detours::Detours;
use crate::grid::Step;
use crate::level::Puzzle;
use crate::solve::bounds::floor_bound::FloorBound;
use crate::solve::budget::{Budget, GaveUp, TURN, set_bytes, vec_bytes};
use crate::solve::proofs::infinite_solutions::has_infinite_solutions;
use crate::solve::proofs::reach::out_of_reach;
use crate::solve::state::seen::VisitedSet;
use crate::solve::state::space::{Space, State};
use crate::solve::winning_wires::wins::Wins;

/// Turns double in length up to this much work, so that scheduling them on threads costs little.
const LONGEST_TURN: u64 = 16 * TURN;

/// How many solutions a puzzle has: distinct winning wires and places of crates. It prints in words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// There are exactly this many.
    Exactly(u64),
    /// Counting was cut short after finding this many.
    AtLeast(u64),
    /// There are infinitely many: each further turn of the wire round something gives one more.
    Endless,
}

impl Count {
    pub(crate) fn exact(self) -> Option<u64> {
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

/// Options for [`count_solutions`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Wanted<'a> {
    /// Stop after finding this many solutions.
    pub enough: Option<u64>,
    /// Moves that are known to win. They are needed to prove that there are infinitely many
    /// solutions.
    pub known: Option<&'a [Step]>,
}

/// What a count found, whether or not it finished.
#[derive(Clone, Debug)]
pub(crate) struct CountResult {
    pub count: Count,
    /// How many solutions were actually found.
    pub found: u64,
}

pub(crate) fn count_solutions(
    puzzle: &Puzzle,
    wanted: Wanted<'_>,
    budget: &mut Budget<'_>,
) -> CountResult {
    if out_of_reach(puzzle).is_some() {
        return CountResult { count: Count::Exactly(0), found: 0 };
    }
    let mut counter = Counter::new(puzzle, wanted.enough.unwrap_or(u64::MAX));
    let count = budget.search(|budget| {
        if let Some(steps) = wanted.known {
            let found = &mut counter.flood.found;
            let start = found.space.start();
            if let Some(win) = found.space.after(start, steps) {
                found.add(win);
            }
            if has_infinite_solutions(&mut found.space, steps, budget)? {
                return Ok(Count::Endless);
            }
        }
        while !counter.take_turn(0, budget)? {}
        let found = counter.best();
        if found.is_enough() { Err(GaveUp) } else { Ok(Count::Exactly(found.len())) }
    });
    let found = counter.best();
    let count = count.unwrap_or(Count::AtLeast(found.len()));
    CountResult { count, found: found.len() }
}

/// Whether `puzzle` has exactly `solutions` solutions. Counting stops as soon as it finds one more.
pub(crate) fn has_exactly(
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

/// The solutions that one of the two methods has found. Each method has its own `Space`.
struct Found {
    space: Space,
    all: FxHashSet<State>,
    enough: u64,
}

impl Found {
    fn new(puzzle: &Puzzle, enough: u64) -> Self {
        let space = Space::new(puzzle);
        Self { space, all: FxHashSet::default(), enough }
    }

    fn add(&mut self, win: State) {
        self.all.insert(self.space.solution_of(win));
    }

    fn len(&self) -> u64 {
        self.all.len() as u64
    }

    fn is_enough(&self) -> bool {
        self.len() >= self.enough
    }

    fn bytes(&self) -> usize {
        self.space.bytes() + set_bytes(&self.all)
    }
}

/// A count in progress, which can be advanced one turn at a time.
pub(crate) struct Counter {
    flood: FloodFill,
    /// The second method. It is set up after the first turn, and only if the wires can be listed.
    list: Option<(Wins, Found)>,
    /// The work of the last turn.
    turn: u64,
}

impl Counter {
    pub fn new(puzzle: &Puzzle, enough: u64) -> Self {
        let found = Found::new(puzzle, enough);
        Self { flood: FloodFill::new(found), list: None, turn: 0 }
    }

    pub fn found(&self) -> u64 {
        self.best().len()
    }

    fn best(&self) -> &Found {
        match &self.list {
            Some((_, listed)) if listed.len() > self.flood.found.len() => listed,
            _ => &self.flood.found,
        }
    }

    pub fn bytes(&self) -> usize {
        let list = self.list.as_ref().map_or(0, |(wins, found)| wins.bytes() + found.bytes());
        self.flood.bytes() + list
    }

    /// Runs one turn. Returns whether every solution has been found, or as many as were asked for.
    pub fn take_turn(&mut self, waiting: usize, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
        if self.turn == TURN {
            let Found { space, enough, .. } = &mut self.flood.found;
            self.flood.detours = Detours::new(space);
            // A flood that leaves out detours already knows what the list would tell it.
            if self.flood.detours.is_none() {
                let mut found = Found::new(&space.cache.puzzle, *enough);
                self.list = Wins::new(&mut found.space).map(|wins| (wins, found));
            }
        }
        self.turn = (2 * self.turn).clamp(TURN, LONGEST_TURN);
        let (work, flood_bytes) = (self.turn, self.flood.bytes());
        let beside_flood = waiting + self.bytes() - flood_bytes;
        let flood = |budget: &mut Budget<'_>| {
            budget.turn(work / 2, 0, |budget| self.flood.sharpen(budget))?;
            self.flood.run(budget)
        };
        let Some((wins, found)) = &mut self.list else {
            return Ok(budget.turn(work, beside_flood, flood)?.is_some());
        };
        // Without crossing, many listed wires cannot be laid. Proving that is seldom quicker than
        // the flood fill, so the list gets less work.
        let share = if found.space.cache.laws.crossing { work } else { work / 4 };
        let list = |budget: &mut Budget<'_>| {
            let finished = budget.turn(share, 0, |budget| {
                while !found.is_enough()
                    && let Some(win) = wins.next(&mut found.space, budget)?
                {
                    found.add(win);
                }
                Ok(())
            });
            finished?.ok_or(GaveUp)
        };
        let finished = budget.race(work, (beside_flood, flood), (waiting + flood_bytes, list))?;
        Ok(finished.contains(&true))
    }
}

struct FloodFill {
    found: Found,
    floor: FloorBound,
    seen: VisitedSet,
    open: VecDeque<State>,
    /// It is set up after the first turn, on the boards that it suits.
    detours: Option<Detours>,
    /// The states that are put off until `open` is empty, in the hope of leaving them out.
    waiting: Vec<State>,
}

impl FloodFill {
    fn new(mut found: Found) -> Self {
        let start = found.space.start();
        let mut seen = VisitedSet::default();
        seen.insert(&mut found.space, start);
        Self {
            floor: FloorBound::new(&found.space),
            detours: None,
            found,
            seen,
            open: VecDeque::from([start]),
            waiting: Vec::new(),
        }
    }

    fn bytes(&self) -> usize {
        let open = self.open.capacity() * size_of::<State>();
        let detours = self.detours.as_ref().map_or(0, Detours::bytes) + vec_bytes(&self.waiting);
        self.found.bytes() + self.floor.bytes() + self.seen.bytes() + open + detours
    }

    fn sharpen(&mut self, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
        self.floor.sharpen(&self.found.space, budget)
    }

    /// Takes one state that was put off, and opens it unless it can now be left out.
    fn reconsider_waiting_state(&mut self) {
        if let (Some(state), Some(detours)) = (self.waiting.pop(), &mut self.detours)
            && !detours.leaves_out(&mut self.found.space, &self.seen, state.node)
        {
            self.open.push_back(state);
        }
    }

    fn run(&mut self, budget: &mut Budget<'_>) -> Result<(), GaveUp> {
        // Depth first is quicker, since it reuses a few bend stacks, but never ends if the wire is
        // unlimited.
        let is_depth_first = self.found.space.cache.puzzle.length.is_some();
        while !self.found.is_enough() {
            let Some(&state) = self.open.back() else {
                if self.waiting.is_empty() {
                    break;
                }
                budget.spend(1 + self.found.space.take_work(), || self.bytes())?;
                self.reconsider_waiting_state();
                continue;
            };
            let work = self.found.space.take_work() + std::mem::take(&mut self.floor.work);
            budget.visit(work, || self.bytes())?;
            self.open.pop_back();
            let space = &mut self.found.space;
            if space.is_won(state) {
                self.found.add(state);
                continue;
            }
            for &step in space.steps() {
                let next = space.step_if(state, step, |layouts, layout, robot| {
                    self.floor.may_win(layouts, layout, robot)
                });
                match next.filter(|&next| self.seen.insert(space, next)) {
                    Some(next)
                        if next.node != state.node
                            && self
                                .detours
                                .as_mut()
                                .is_some_and(|it| it.may_wait(space, next.node)) =>
                    {
                        self.waiting.push(next)
                    }
                    Some(next) if is_depth_first => self.open.push_back(next),
                    Some(next) => self.open.push_front(next),
                    None => {}
                }
            }
        }
        Ok(())
    }
}
