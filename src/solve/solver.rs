//! The solver's public interface.

use std::fmt;

use serde::{Serialize, Serializer};

use super::budget::{Budget, GaveUp, Limit};
use super::proofs::needs::{Needs, needs};
use super::rope::find_rope_win;
use super::search::count::{Count, CountResult, Wanted, count_solutions};
use super::search::list::{Solution, list_solutions, solution};
use super::search::par::{shortest, shortest_without};
use crate::grid::Cell;
use crate::level::{Idea, Mode, Puzzle, moves, printable};
use crate::rules::{Position, RopeGame};
use crate::wire::Wire;

/// Solves puzzles within a budget. It reads no clock, so a call has the same result on every
/// machine.
///
/// ```
/// use tautline::{Count, Solver};
///
/// let puzzle = "length = 9\nmap = ['........', 'C@..*..X', '........']".parse()?;
/// let solver = Solver::new().max_states(100_000);
/// assert_eq!(solver.solve(&puzzle)?.map(|best| best.move_count()), Some(8));
/// assert_eq!(solver.count(&puzzle)?, Count::Exactly(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Solver {
    max_states: Option<u64>,
    max_bytes: usize,
}

/// Why a search has no answer.
#[derive(Clone, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A rope level has no par, count or list of solutions. [`Solver::solve_rope`] looks for a win.
    #[error(
        "{} is a rope level, which has no par or count; call `solve_rope`, or skip it by its `mode`",
        named(title)
    )]
    #[non_exhaustive]
    RopeLevel {
        /// The level's title.
        title: String,
    },
    /// [`Solver::solve_rope`] was given a wire puzzle.
    #[error("{} is a wire puzzle, not a rope level; call `solve`", named(title))]
    #[non_exhaustive]
    WirePuzzle {
        /// The puzzle's title.
        title: String,
    },
    /// The budget ran out, which says nothing about the puzzle.
    #[error("gave up on {} at state {states}{}, or make it smaller", named(title), advice(*limit))]
    #[non_exhaustive]
    GaveUp {
        /// The puzzle's title.
        title: String,
        /// How many states the search looked at.
        states: u64,
        /// The limit that stopped it.
        limit: Limit,
        /// The solutions that [`Solver::list`] had found by then, shortest first.
        found: Vec<Solution>,
    },
}

impl SolveError {
    fn gave_up(puzzle: &Puzzle, budget: &Budget<'_>, found: Vec<Solution>) -> Self {
        Self::GaveUp {
            title: puzzle.title.clone(),
            states: budget.states,
            limit: budget.limit,
            found,
        }
    }
}

/// The same as `Display`, so that `?` in a loop over a folder tells which puzzle it was, and why.
impl fmt::Debug for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

fn named(title: &str) -> String {
    if title.is_empty() { "the puzzle".to_owned() } else { format!("`{}`", printable(title)) }
}

fn advice(limit: Limit) -> &'static str {
    match limit {
        Limit::States => "; allow more",
        Limit::Work => ", at the limit on work; raise `max_states`",
        Limit::Memory => ", at the limit on memory; raise `max_bytes`",
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// Creates a solver with the budget of `tautline solve`: 2 GiB, and tens of seconds when
    /// optimised.
    pub const fn new() -> Self {
        Self { max_states: None, max_bytes: Budget::DEFAULT_BYTES }
    }

    /// Gives up after this many states in one search, or after the work that so many typical states
    /// take. This replaces the default allowance, and may be larger. With `u64::MAX`, only memory
    /// limits a search.
    pub const fn max_states(self, max_states: u64) -> Self {
        Self { max_states: Some(max_states), ..self }
    }

    /// Gives up rather than let a search's tables grow past so many bytes.
    pub const fn max_bytes(self, max_bytes: usize) -> Self {
        Self { max_bytes, ..self }
    }

    /// A shortest solution, or `None` with proof that the puzzle cannot be won.
    ///
    /// # Errors
    /// For a rope level, and when the budget runs out.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Option<Solution>, SolveError> {
        Self::solve_within(puzzle, &mut self.budget())
    }

    /// How many solutions there are. It solves the puzzle first, and then has the whole budget
    /// again; if that runs out, the answer is [`Count::AtLeast`].
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn count(&self, puzzle: &Puzzle) -> Result<Count, SolveError> {
        let Some(best) = self.solve(puzzle)? else { return Ok(Count::Exactly(0)) };
        Ok(Self::count_within(puzzle, &best, &mut self.budget()).count)
    }

    /// Lists up to `most` solutions, shortest first. If it returns fewer, there are no others. So
    /// listing two is the quick way to learn whether a solution is unique.
    ///
    /// # Errors
    /// For a rope level, and when the budget runs out; then the error has those that were found.
    pub fn list(&self, puzzle: &Puzzle, most: usize) -> Result<Vec<Solution>, SolveError> {
        Self::list_within(puzzle, most, &mut self.budget(), |_| {})
    }

    /// A shortest solution that does not use `idea`, or `None` with proof that there is none.
    ///
    /// # Errors
    /// As for [`Self::solve`].
    pub fn solve_without(
        &self,
        puzzle: &Puzzle,
        idea: Idea,
    ) -> Result<Option<Solution>, SolveError> {
        refuse_rope(puzzle)?;
        let budget = &mut self.budget();
        match shortest_without(puzzle, idea, budget) {
            Ok(steps) => Ok(steps.map(|steps| solution(puzzle, steps))),
            Err(GaveUp) => Err(SolveError::gave_up(puzzle, budget, Vec::new())),
        }
    }

    /// The ideas that the puzzle cannot be won without. There are none if it cannot be won at all.
    ///
    /// ```
    /// use tautline::{Idea, Solver};
    ///
    /// // The lamp is on an island, so the wire must light it from the shore.
    /// let puzzle = "length = 12\nmap = ['.......', '..~~~..', 'C@~*~.X', '..~~~..']".parse()?;
    /// assert_eq!(Solver::new().needs(&puzzle)?, [Idea::Afar]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Self::solve`]. Each idea's search has the whole budget.
    pub fn needs(&self, puzzle: &Puzzle) -> Result<Vec<Idea>, SolveError> {
        let Some(best) = self.solve(puzzle)? else { return Ok(Vec::new()) };
        let budget = &mut self.budget();
        let Needs { proved, unknown } = needs(puzzle, &best.steps, budget);
        if unknown.is_empty() {
            Ok(proved)
        } else {
            Err(SolveError::gave_up(puzzle, budget, Vec::new()))
        }
    }

    /// Looks for a win of a rope level, ignoring its stored solution, and returns the game that it
    /// has played to that win. The win need not be the shortest. `None` means that the search ran out
    /// of things to try, which does not prove that there is no win.
    ///
    /// ```
    /// let level = "mode = 'rope'\nmap = ['........', 'C@.#..X#', '########']".parse()?;
    /// let won = tautline::Solver::new().solve_rope(&level)?.expect("one jump wins");
    /// assert!(won.is_solved() && won.moves().contains('J'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// For a wire puzzle, and when the budget runs out.
    pub fn solve_rope(&self, level: &Puzzle) -> Result<Option<RopeGame>, SolveError> {
        if level.mode == Mode::Wire {
            return Err(SolveError::WirePuzzle { title: level.title.clone() });
        }
        let budget = &mut self.budget();
        find_rope_win(level, budget)
            .map_err(|GaveUp| SolveError::gave_up(level, budget, Vec::new()))
    }

    /// The solver for a command's `--max-states`.
    pub(crate) fn with_max_states(max_states: Option<u64>) -> Self {
        Self { max_states, ..Self::new() }
    }

    /// This solver's limits as a budget, for commands that show progress and report what a search
    /// used.
    pub(crate) fn budget<'a>(&self) -> Budget<'a> {
        match self.max_states {
            Some(max_states) => Budget::new(max_states, self.max_bytes),
            None => Budget::usual(self.max_bytes),
        }
    }

    pub(crate) fn solve_within(
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
    ) -> Result<Option<Solution>, SolveError> {
        refuse_rope(puzzle)?;
        match shortest(&Position::new(puzzle), budget) {
            Ok(steps) => Ok(steps.map(|steps| solution(puzzle, steps))),
            Err(GaveUp) => Err(SolveError::gave_up(puzzle, budget, Vec::new())),
        }
    }

    pub(crate) fn count_within(
        puzzle: &Puzzle,
        best: &Solution,
        budget: &mut Budget<'_>,
    ) -> CountResult {
        count_solutions(puzzle, Wanted { known: Some(&best.steps), ..Wanted::default() }, budget)
    }

    /// `show` sees each solution as soon as it is found.
    pub(crate) fn list_within(
        puzzle: &Puzzle,
        most: usize,
        budget: &mut Budget<'_>,
        mut show: impl FnMut(&Solution),
    ) -> Result<Vec<Solution>, SolveError> {
        refuse_rope(puzzle)?;
        let mut found = Vec::new();
        match list_solutions(puzzle, most, budget, &mut |next| show(found.push_mut(next))) {
            Ok(()) => Ok(found),
            Err(GaveUp) => Err(SolveError::gave_up(puzzle, budget, found)),
        }
    }
}

fn refuse_rope(puzzle: &Puzzle) -> Result<(), SolveError> {
    match puzzle.mode {
        Mode::Wire => Ok(()),
        Mode::Rope => Err(SolveError::RopeLevel { title: puzzle.title.clone() }),
    }
}

impl Solution {
    /// The solution as a move string, which wins when it is played from the start.
    pub fn moves(&self) -> String {
        moves::format_steps(self.steps.iter().copied())
    }

    /// The number of moves. Hand-overs are not counted.
    pub fn move_count(&self) -> usize {
        self.steps.len()
    }

    /// The wire as it lies at the win.
    pub fn wire(&self) -> &Wire {
        &self.wire
    }

    /// Where the crates end up on the map, in reading order.
    pub fn crates(&self) -> &[Cell] {
        &self.crates
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.moves())
    }
}

/// Prints only the moves, which determine the rest, so that a failed assertion stays on one line.
impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.moves()).finish()
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Solution<'a> {
            moves: String,
            points: &'a Wire,
            crates: &'a [Cell],
        }
        Solution { moves: self.moves(), points: self.wire(), crates: self.crates() }
            .serialize(serializer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn allowing_more_states_never_allows_less_work() {
        let work = |states| Solver::new().max_states(states).budget().max_work();
        assert!([0, 100_000_000, u64::MAX / 64, u64::MAX - 1, u64::MAX].map(work).is_sorted());
        assert_eq!(work(u64::MAX), u64::MAX);
        assert!(Solver::new().budget().max_work() < work(100_000_000));
    }

    #[test]
    fn a_search_that_runs_out_of_work_says_so() {
        let puzzle = "map = ['r......##', '.......RX', 'C@.O.O.##', '.......##']".parse().unwrap();
        let error = Solver::solve_within(&puzzle, &mut Budget::of_work(10_000)).unwrap_err();
        assert!(matches!(error, SolveError::GaveUp { limit: Limit::Work, .. }), "{error}");
        assert!(error.to_string().contains("at the limit on work; raise `max_states`"));
    }
}
