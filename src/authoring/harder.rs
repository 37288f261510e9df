//! Finds harder versions of a puzzle by local search.
//!
//! Each step moves one or two pieces and cuts the wire to the shortest length that wins. The search
//! prefers harder versions, but sometimes accepts an easier one to escape a local maximum. A
//! version is reported only if it has one solution, and after its redundant pieces are removed.

use std::sync::Arc;

use super::grade::{Grade, grade};
use super::review::idle_pieces;
use super::rng::Rng;
use crate::grid::{Cell, Direction};
use crate::level::{Puzzle, Tile, moves};
use crate::rules::Position;
use crate::solve::budget::{BATCH, Budget, GaveUp};
use crate::solve::search::count::has_exactly;
use crate::solve::search::least_wire::{least_wire, tightest_length};
use crate::solve::search::par::shortest;

const WORK_PER_EFFORT: u64 = 100_000_000;
/// Judging one version may take twice the work that the original took, within these limits.
const LEAST_WORK: u64 = 3_000_000;
const MOST_WORK: u64 = 60_000_000;
/// Scores are measured in moves of par. These are the worth of one point of the grade, the penalty
/// for having several solutions, and the largest drop in score that one step accepts.
const SCORE_PER_POINT: i32 = 10;
const NOT_UNIQUE_PENALTY: i32 = 15;
const MAX_SCORE_DROP: i32 = 12;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Effort {
    pub seed: u64,
    /// One unit is about a second of one core.
    pub amount: u32,
}

/// A version of the puzzle, with its own board, length and solution.
#[derive(Clone, Debug)]
pub(crate) struct Variation {
    pub puzzle: Puzzle,
    pub par: usize,
    pub grade: Grade,
    is_unique: bool,
}

impl Variation {
    fn hardness(&self) -> (u32, usize) {
        ((self.grade.score as u32), self.par)
    }

    fn score(&self) -> i32 {
        let penalty = if self.is_unique { 0 } else { NOT_UNIQUE_PENALTY };
        SCORE_PER_POINT * (self.grade.score as u32) as i32 + self.par as i32 - penalty
    }
}

/// Calls `found` with versions that have one solution and no redundant piece, each harder than
/// `puzzle` and than the last. `carry_on` gets the fraction of the effort spent, and returns
/// `false` to cancel.
pub(crate) fn harder(
    puzzle: &Puzzle,
    effort: Effort,
    carry_on: &(dyn Fn(f64) -> bool + Sync),
    found: &mut dyn FnMut(Variation),
) {
    let is_wanted = |_, _| carry_on(0.0);
    let mut first = Budget::of_work(MOST_WORK).watched(&is_wanted);
    let original = judged(puzzle.clone(), &mut first).ok().flatten();
    let tight = first.search(|budget| tightened(puzzle, budget)).ok().flatten();
    let work = (2 * first.work).clamp(LEAST_WORK, MOST_WORK);
    let mut search = LocalSearch {
        rng: Rng(effort.seed),
        at: puzzle.clone(),
        score: tight.as_ref().map_or(0, Variation::score),
        hardest: original.as_ref().map_or((0, 0), Variation::hardness),
        work,
    };
    let progress = |_, share| carry_on(share);
    let mut budget = Budget::of_work(WORK_PER_EFFORT * u64::from(effort.amount)).watched(&progress);
    // The search normally ends by running out of budget, so that is not an error.
    let _: Result<(), GaveUp> = budget.search(|budget| {
        search.offer(tight.as_slice(), budget, found)?;
        while let Some(versions) = search.step(budget)? {
            search.offer(&versions, budget, found)?;
        }
        Ok(())
    });
}

struct LocalSearch {
    rng: Rng,
    at: Puzzle,
    score: i32,
    /// The grade points and par of the hardest version reported so far.
    hardest: (u32, usize),
    /// The work allowed for judging each version.
    work: u64,
}

impl LocalSearch {
    /// Tries a batch of neighbours, and returns those that can be won, or `None` if no piece can
    /// move.
    fn step(&mut self, budget: &mut Budget<'_>) -> Result<Option<Vec<Variation>>, GaveUp> {
        let drafts: Option<Vec<_>> = (0..BATCH).map(|_| self.shuffled()).collect();
        let Some(drafts) = drafts else { return Ok(None) };
        budget.spend((BATCH * (2000 + 20 * self.at.board.extent.area())) as u64, || 0)?;
        let versions = budget
            .each(&drafts, self.work, |draft, budget| budget.search(|b| tightened(draft, b)))?;
        let versions: Vec<_> = versions.into_iter().flatten().flatten().collect();
        let floor = self.score - self.rng.below(MAX_SCORE_DROP);
        match versions.iter().max_by_key(|version| version.score()) {
            Some(best) if best.score() >= floor => {
                self.at = best.puzzle.clone();
                self.score = best.score();
            }
            // From a board that cannot be won, any other is as good a place to look.
            None if self.score <= 0 => self.at = drafts[0].clone(),
            _ => self.score -= 1,
        }
        Ok(Some(versions))
    }

    fn offer(
        &mut self,
        versions: &[Variation],
        budget: &mut Budget<'_>,
        found: &mut dyn FnMut(Variation),
    ) -> Result<(), GaveUp> {
        let is_a_gain =
            |version: &&Variation| version.is_unique && version.hardness() > self.hardest;
        let gains: Vec<_> = versions.iter().filter(is_a_gain).collect();
        let plainer = budget.each(&gains, 8 * self.work, |&gain, budget| {
            without_idle_pieces(gain.clone(), budget)
        })?;
        for version in plainer.into_iter().flatten().flatten() {
            if version.hardness() > self.hardest {
                self.hardest = version.hardness();
                found(version);
            }
        }
        Ok(())
    }

    /// Returns a copy in which one or two pieces have each swapped places with a neighbouring or
    /// random cell.
    fn shuffled(&mut self) -> Option<Puzzle> {
        let mut puzzle = self.at.clone();
        let board = Arc::make_mut(&mut puzzle.board);
        let room: Vec<_> = board.find(|tile| !is_outline(tile)).collect();
        for _ in 0..=self.rng.below(2) {
            let pieces: Vec<_> =
                board.find(|tile| !is_outline(tile) && tile != Tile::Floor).collect();
            let from = self.pick(&pieces)?;
            let beside = from.step(Direction::ALL[self.rng.below(4) as usize]);
            let is_near = self.rng.below(2) == 0 && !is_outline(board.tile(beside));
            let to = if is_near { beside } else { self.pick(&room)? };
            let (moved, displaced) = (board.tile(from), board.tile(to));
            board.set(to, moved);
            board.set(from, displaced);
        }
        Some(puzzle)
    }

    fn pick(&mut self, cells: &[Cell]) -> Option<Cell> {
        (!cells.is_empty()).then(|| cells[self.rng.below(cells.len() as i32) as usize])
    }
}

fn is_outline(tile: Tile) -> bool {
    [Tile::Wall, Tile::Void, Tile::Charger, Tile::Start, Tile::Twin].contains(&tile)
}

fn tightened(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Option<Variation>, GaveUp> {
    let Some(least) = least_wire(puzzle, budget)? else { return Ok(None) };
    judged(Puzzle { length: Some(tightest_length(least)), ..puzzle.clone() }, budget)
}

fn judged(mut puzzle: Puzzle, budget: &mut Budget<'_>) -> Result<Option<Variation>, GaveUp> {
    let Some(steps) = shortest(&Position::new(&puzzle), budget)? else { return Ok(None) };
    let is_unique = has_exactly(1, &puzzle, &steps, budget)?;
    let grade = grade(&puzzle, budget)?;
    puzzle.solution = Some(moves::format_steps(steps.iter().copied()));
    Ok(Some(Variation { puzzle, par: steps.len(), grade, is_unique }))
}

/// Removes or simplifies the pieces that make no difference, one at a time.
fn without_idle_pieces(
    mut version: Variation,
    budget: &mut Budget<'_>,
) -> Result<Option<Variation>, GaveUp> {
    while let Some(idle) = idle_pieces(&version.puzzle, version.par, 1, budget)?.first() {
        let plainer = idle.removed_from(&version.puzzle);
        let Some(plainer) = judged(plainer, budget)? else { return Ok(None) };
        version = plainer;
    }
    Ok(Some(version))
}
