//! Finds harder versions of a puzzle by local search.
//!
//! Each step moves one or two pieces and cuts the wire to the shortest length that wins. The search
//! prefers harder versions, but sometimes accepts an easier one to escape a local maximum. A
//! version is reported only if it has one solution and still needs what its `needs` key names, after
//! its idle pieces are removed.

use super::grade::{Grade, grade};
use super::review::without_idle_pieces;
use super::rng::Rng;
use super::shuffle::shuffled;
use crate::grid::{Cell, Step};
use crate::level::{Puzzle, moves};
use crate::rules::Position;
use crate::solve::budget::{BATCH, Budget, GaveUp};
use crate::solve::proofs::needs::dodge;
use crate::solve::search::count::has_exactly;
use crate::solve::search::least_wire::{least_wire, tightest_length};
use crate::solve::search::par::shortest;

/// About a second of one core.
const WORK_PER_EFFORT: u64 = 100_000_000;
/// Judging one version may take twice the work that the original took, or else this much.
const LEAST_WORK: u64 = 6_000_000;
/// A batch of versions may take no more than `1 / BATCHES` of the whole budget, which bounds by how
/// much the last batch can overrun it.
const BATCHES: u64 = 2;
/// Merit is measured in moves of par. These are the worth of one point of the difficulty score, the
/// penalty for a flaw, and the largest drop in merit that one step accepts.
const MERIT_PER_POINT: f64 = 10.0;
const FLAW_PENALTY: i32 = 15;
const MAX_MERIT_DROP: i32 = 12;
/// An idea that is lost is seldom found again, so losing one counts as this many flaws.
const LOST_IDEA: i32 = 4;

/// The budget for about `seconds` of one core.
pub(crate) fn effort_budget<'a>(seconds: u32) -> Budget<'a> {
    Budget::of_work(WORK_PER_EFFORT * u64::from(seconds))
}

/// A version of the puzzle, with its own board, length and solution.
#[derive(Clone, Debug)]
pub(crate) struct Variation {
    pub puzzle: Puzzle,
    pub grade: Grade,
    steps: Vec<Step>,
    /// One for a second solution, and [`LOST_IDEA`] if it can be won without an idea in its `needs`.
    flaws: i32,
}

impl Variation {
    pub fn par(&self) -> usize {
        self.steps.len()
    }

    fn hardness(&self) -> (f64, usize) {
        (self.grade.score, self.par())
    }

    fn merit(&self) -> i32 {
        (MERIT_PER_POINT * self.grade.score) as i32 + self.par() as i32 - FLAW_PENALTY * self.flaws
    }
}

/// Calls `found` with versions that have one solution and no idle piece, each harder than `puzzle`
/// and than the last. Nothing on a `pinned` cell changes. The search goes on until the budget is
/// spent, so it returns `Ok` only if no piece can move.
pub(crate) fn harder(
    puzzle: &Puzzle,
    pinned: &[Cell],
    seed: u64,
    budget: &mut Budget<'_>,
    found: &mut dyn FnMut(Variation),
) -> Result<(), GaveUp> {
    budget.search(|budget| {
        // Nothing can be called harder than a puzzle whose own grade is unknown.
        let original = judged(puzzle.clone(), budget)?;
        let most_work = budget.max_work() / BATCHES / BATCH as u64;
        let tight = budget.turn(most_work, 0, |budget| tightened(puzzle, budget))?.flatten();
        let mut search = LocalSearch {
            rng: Rng(seed),
            pinned,
            at: puzzle.clone(),
            merit: tight.as_ref().map_or(0, Variation::merit),
            hardest: original.as_ref().map_or((0.0, 0), Variation::hardness),
            work: (2 * budget.work_spent()).max(LEAST_WORK).min(most_work),
        };
        search.offer(tight.into_iter().collect(), budget, found)?;
        while let Some(versions) = search.step(budget)? {
            search.offer(versions, budget, found)?;
        }
        Ok(())
    })
}

struct LocalSearch<'a> {
    rng: Rng,
    pinned: &'a [Cell],
    at: Puzzle,
    merit: i32,
    /// The difficulty score and par of the hardest version reported so far.
    hardest: (f64, usize),
    /// The work allowed for judging each version.
    work: u64,
}

impl LocalSearch<'_> {
    /// Tries a batch of neighbours, and returns those that can be won, or `None` if no piece can
    /// move.
    fn step(&mut self, budget: &mut Budget<'_>) -> Result<Option<Vec<Variation>>, GaveUp> {
        let drafts = (0..BATCH).map(|_| shuffled(&self.at, self.pinned, &mut self.rng));
        let Some(drafts) = drafts.collect::<Option<Vec<_>>>() else { return Ok(None) };
        budget.spend((BATCH * (2000 + 100 * self.at.board.extent.area())) as u64, || 0)?;
        let versions = budget
            .each(&drafts, self.work, |draft, budget| budget.search(|b| tightened(draft, b)))?;
        let versions: Vec<_> = versions.into_iter().flatten().flatten().collect();
        let floor = self.merit - self.rng.below(MAX_MERIT_DROP);
        match versions.iter().max_by_key(|version| version.merit()) {
            Some(best) if best.merit() >= floor => {
                self.at = best.puzzle.clone();
                self.merit = best.merit();
            }
            // From a board that cannot be won, any other is as good a place to look.
            None if self.merit <= 0 => self.at = drafts[0].clone(),
            _ => self.merit -= 1,
        }
        Ok(Some(versions))
    }

    /// Reports each of `versions` that is the hardest yet once its idle pieces are gone.
    fn offer(
        &mut self,
        mut versions: Vec<Variation>,
        budget: &mut Budget<'_>,
        found: &mut dyn FnMut(Variation),
    ) -> Result<(), GaveUp> {
        versions.sort_by_key(|version| -version.merit());
        for version in versions {
            let is_a_gain = |it: &Variation| it.flaws == 0 && it.hardness() > self.hardest;
            if !is_a_gain(&version) {
                continue;
            }
            let Variation { mut puzzle, steps, .. } = version;
            let plainer = budget.turn(8 * self.work, 0, |budget| {
                without_idle_pieces(&mut puzzle, steps, self.pinned, &|_| true, budget)?;
                judged(puzzle, budget)
            })?;
            if let Some(plainer) = plainer.flatten().filter(is_a_gain) {
                self.hardest = plainer.hardness();
                found(plainer);
            }
        }
        Ok(())
    }
}

fn tightened(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Option<Variation>, GaveUp> {
    let Some(least) = least_wire(puzzle, budget)? else { return Ok(None) };
    judged(Puzzle { length: Some(tightest_length(least)), ..puzzle.clone() }, budget)
}

fn judged(mut puzzle: Puzzle, budget: &mut Budget<'_>) -> Result<Option<Variation>, GaveUp> {
    let Some(steps) = shortest(&Position::new(&puzzle), budget)? else { return Ok(None) };
    let flaws = i32::from(!has_exactly(1, &puzzle, &steps, budget)?)
        + LOST_IDEA * i32::from(dodge(&puzzle, budget)?.is_some());
    let grade = grade(&puzzle, budget)?;
    puzzle.solution = Some(moves::format_steps(steps.iter().copied()));
    Ok(Some(Variation { puzzle, grade, steps, flaws }))
}
