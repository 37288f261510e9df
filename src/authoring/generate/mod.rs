//! Generates puzzles that have exactly one solution and no idle piece, by local search.
//!
//! Pieces are scattered at random, and the wire is cut to the shortest length that wins. The draft
//! is then judged by its *faults*, such as a second solution, a mechanic that makes no difference,
//! or the wrong difficulty. Pieces are moved, added and taken off while that leaves fewer faults,
//! and when it stops helping the generator scatters again.
//!
//! Each draft gets only a little work, since one that is slow to judge is seldom a good puzzle.

mod mechanic;
mod outline;
mod recipe;
mod scatter;

use std::sync::Arc;

use self::scatter::{recounted, scatter};
use super::grade::crates::CrateJudge;
use super::grade::grade;
use super::review::{Simplification, without_idle_pieces};
use super::rng::Rng;
use super::shuffle::shuffled;
use crate::level::{Puzzle, Tile, moves};
use crate::rules::Position;
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::proofs::needs::{dodge, ideas_used};
use crate::solve::search::count::has_exactly;
use crate::solve::search::least_wire::least_wire;
use crate::solve::search::par::shortest;
pub(crate) use mechanic::Mechanic;
pub(crate) use outline::Outline;
pub(crate) use recipe::Recipe;

/// The work allowed for finding a draft's least wire, for each level of difficulty. The rest of
/// judging it may take [`JUDGING`] times as much.
const WORK_PER_DRAFT: [u64; 5] = [60_000, 100_000, 150_000, 250_000, 400_000];
const JUDGING: u64 = 30;
/// That allowance grows by `1 / GROWTH` of the work done so far, because large boards and long lists
/// of mechanics need more.
const GROWTH: u64 = 2000;
/// The generator scatters again after this many moves of pieces have brought no improvement.
const PATIENCE: u32 = 60;
/// A solution of fewer moves than this counts as a fault.
const LEAST_PAR: usize = 8;
/// Faults are counted in tenths of a point of the difficulty score. An ordinary fault, such as a
/// missing mechanic, counts as two points.
const FAULT: u32 = 20;
/// A draft whose quick tests find more than `NEARLY` is spared the slow ones, and gets `FAR_OFF`
/// in their place.
const NEARLY: u32 = 15;
const FAR_OFF: u32 = 200;
const SECOND_SOLUTION: u32 = 1000;

/// Returns a puzzle made to `recipe`. The same recipe gives the same puzzle on every machine.
pub(crate) fn generate(recipe: &Recipe, budget: &mut Budget<'_>) -> Result<Puzzle, GaveUp> {
    let mut rng = Rng(recipe.seed);
    let first_work = WORK_PER_DRAFT[usize::from(recipe.difficulty) - 1];
    budget.search(|budget| {
        let (mut best, mut tries_left): (Option<(Puzzle, u32)>, u32) = (None, 0);
        loop {
            budget.spend(100 * (recipe.width * recipe.height) as u64, || 0)?;
            let (draft, most_faults) = match best.as_ref().filter(|_| tries_left > 0) {
                Some((draft, faults)) if rng.below(4) == 0 => (recounted(draft, &mut rng), *faults),
                Some((draft, faults)) => (shuffled(draft, &[], &mut rng), *faults),
                None => (scatter(recipe, &mut rng), u32::MAX),
            };
            tries_left = tries_left.saturating_sub(1);
            let Some(draft) = draft.filter(|it| !it.winch || is_beyond_pushing(it)) else {
                continue;
            };
            let work = first_work + budget.work_spent() / GROWTH;
            let Some(mut puzzle) = tightened(&draft, work, budget)? else { continue };
            let judge = |budget: &mut _| faults(&mut puzzle, recipe, most_faults, budget);
            match budget.turn(JUDGING * work, 0, judge)? {
                Some(0) => return Ok(Puzzle { title: format!("Seed {}", recipe.seed), ..puzzle }),
                Some(faults) if faults <= most_faults => {
                    if faults < most_faults {
                        tries_left = PATIENCE;
                    }
                    best = Some((draft, faults));
                }
                _ => {}
            }
        }
    })
}

/// Whether the robot could not push the crates to their pads even with no wire in its way. Only such
/// drafts are tried with a winch, since they are sure to need it, and this takes no search.
fn is_beyond_pushing(draft: &Puzzle) -> bool {
    let crates: Vec<_> = draft.board.find(Tile::starts_with_crate).collect();
    CrateJudge::new(&Simplification::Winch.removed_from(draft)).distance(&crates).is_none()
}

/// Cuts the wire to the least that wins, rounded up to half a cell so that nothing misses by a
/// hair. Returns `None` if no length was found to win within `work`.
fn tightened(draft: &Puzzle, work: u64, budget: &mut Budget<'_>) -> Result<Option<Puzzle>, GaveUp> {
    let least = budget.turn(work, 0, |budget| least_wire(draft, budget))?.flatten();
    Ok(least.map(|least| Puzzle { length: Some((least * 2.0).ceil() / 2.0), ..draft.clone() }))
}

/// Takes the idle pieces off `puzzle`, stores its solution, and counts its faults. The cheapest
/// tests come first, and counting stops as soon as there are more than `most`.
fn faults(
    puzzle: &mut Puzzle,
    recipe: &Recipe,
    most: u32,
    budget: &mut Budget<'_>,
) -> Result<u32, GaveUp> {
    let steps = shortest(&Position::new(puzzle), budget)?.ok_or(GaveUp)?;
    if !has_exactly(1, puzzle, &steps, budget)? {
        return Ok(SECOND_SOLUTION);
    }
    // An idea that the solution does not even use is further from being needed, so it counts twice.
    let used = ideas_used(puzzle, &steps);
    let unused = puzzle.needs.iter().filter(|idea| !used.contains(idea)).count() as u32;
    let mut faults = FAULT * (u32::from(steps.len() < LEAST_PAR) + 2 * unused);
    let miss = |puzzle: &Puzzle, budget: &mut Budget<'_>| {
        Ok((10.0 * grade(puzzle, budget)?.distance_from(recipe.difficulty)).ceil() as u32)
    };
    if faults == 0 || FAR_OFF + faults <= most {
        faults += miss(puzzle, budget)?;
    }
    if faults > NEARLY {
        return Ok(FAR_OFF + faults);
    }
    let is_hopeful = |puzzle: &Puzzle| faults + FAULT * recipe.missing_from(puzzle) <= most;
    let steps = without_idle_pieces(puzzle, steps, &[], &is_hopeful, budget)?;
    faults += FAULT * recipe.missing_from(puzzle);
    if puzzle.board.extent.wrap && faults <= most {
        let mut flat = puzzle.clone();
        Arc::make_mut(&mut flat.board).extent.wrap = false;
        let best = shortest(&Position::new(&flat), budget)?;
        faults += FAULT * u32::from(best.is_some_and(|best| best.len() == steps.len()));
    }
    if faults <= most {
        faults += FAULT * u32::from(dodge(puzzle, budget)?.is_some());
    }
    // Taking an idle pool away can let the robot get behind the crate.
    faults += FAULT * u32::from(puzzle.winch && !is_beyond_pushing(puzzle));
    if faults == 0 {
        // Idle pieces can mislead, so the grade may have changed without them.
        faults += miss(puzzle, budget)?;
    }
    puzzle.solution = Some(moves::format_steps(steps));
    Ok(faults)
}
