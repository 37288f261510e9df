//! Finds edits that leave a puzzle with one chosen solution.
//!
//! A few unwanted wins, the *rivals*, are listed and replayed after each edit that keeps the chosen
//! one. Counting solutions is slow, so it is done only for the edits that stop the most rivals. If
//! no single edit is enough, a beam search builds larger sets of edits.

use std::fmt;
use std::sync::Arc;

use crate::grid::{Cell, Direction, Step};
use crate::level::{Puzzle, Tile};
use crate::rules::Position;
use crate::solve::budget::{BATCH, Budget, GaveUp};
use crate::solve::proofs::needs::dodge;
use crate::solve::search::count::{Count, Wanted, count_solutions, has_exactly};
use crate::solve::search::least_wire::length_used;
use crate::solve::search::list::list_solutions;
use crate::solve::search::par::shortest;
use crate::solve::state::space::Space;

const RIVALS: usize = 16;
const MOST_EDITS: usize = 12;
/// The beam's width, and the number of further edits that are tried for each set in it.
const SETS_KEPT: usize = 3;
const SETS_COUNTED: usize = 32;
/// Counting stops at this many solutions, so sets that leave more rank equally.
const ENOUGH: u64 = 2000;
/// A search that only guides the choice of edits gets this much work. A proof, or the search for a
/// first rival, may use `1 / SHARES` of the budget.
const GUIDING_WORK: u64 = 2_000_000;
const SHARES: u64 = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PuzzleEdit {
    Length(f64),
    /// Puts a tile on a floor cell.
    Tile(Cell, Tile),
}

impl PuzzleEdit {
    pub fn applied_to(self, puzzle: &Puzzle) -> Puzzle {
        let mut puzzle = puzzle.clone();
        match self {
            Self::Length(length) => puzzle.length = Some(length),
            Self::Tile(cell, tile) => Arc::make_mut(&mut puzzle.board).set(cell, tile),
        }
        puzzle
    }

    pub fn all_applied_to(edits: &[Self], puzzle: &Puzzle) -> Puzzle {
        edits.iter().fold(puzzle.clone(), |puzzle, edit| edit.applied_to(&puzzle))
    }
}

impl fmt::Display for PuzzleEdit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length(length) => write!(f, "length = {length}"),
            Self::Tile(Cell { x, y }, tile) => {
                write!(f, "{} `{}` at ({x}, {y})", tile.name(), tile.glyph())
            }
        }
    }
}

/// What edits must keep.
#[derive(Clone, Copy)]
pub(crate) struct Keep<'a> {
    /// Moves that win.
    pub steps: &'a [Step],
    /// Whether those very moves must be a shortest solution. Otherwise only their ending is kept.
    pub is_exact: bool,
    /// Cells on which nothing may be put.
    pub pinned: &'a [Cell],
}

impl<'a> Keep<'a> {
    pub fn route(steps: &'a [Step]) -> Self {
        Self { steps, is_exact: true, pinned: &[] }
    }
}

/// Why [`make_unique`] found no edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoEdits {
    /// Some rival is stopped by no edit that spares the chosen solution.
    NoneHelps,
    /// Rivals were left after this many edits.
    TooMany(usize),
    /// The budget ran out, or a search that was needed used up its share.
    GaveUp,
}

impl From<GaveUp> for NoEdits {
    fn from(_: GaveUp) -> Self {
        Self::GaveUp
    }
}

/// Calls `found` with each single edit that leaves `keep` as the only solution. If it is already
/// the only solution, no edit is reported.
pub(crate) fn lone_edits(
    puzzle: &Puzzle,
    keep: Keep<'_>,
    budget: &mut Budget<'_>,
    found: &mut dyn FnMut(PuzzleEdit),
) -> Result<(), GaveUp> {
    budget.search(|budget| {
        let edits = promising_edits(puzzle, keep, budget)?;
        let edits: Vec<_> = edits.into_iter().take_while(|edit| edit.1 == 0).collect();
        let mut outcome = Ok(());
        for edits in edits.chunks(BATCH) {
            let verdicts = budget.each(edits, budget.max_work() / SHARES, |edit, budget| {
                is_done(&edit.0.applied_to(puzzle), keep, budget)
            })?;
            for (edit, verdict) in edits.iter().zip(verdicts) {
                match verdict {
                    Ok(true) => found(edit.0),
                    Ok(false) => {}
                    Err(GaveUp) => outcome = Err(GaveUp),
                }
            }
        }
        outcome
    })
}

/// Returns the smallest set of edits that it can find that leaves `keep` as the only solution.
pub(crate) fn make_unique(
    puzzle: &Puzzle,
    keep: Keep<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<PuzzleEdit>, NoEdits> {
    budget.search(|budget| {
        let (mut sets, mut dead_end) = (vec![Vec::new()], NoEdits::NoneHelps);
        for _ in 0..=MOST_EDITS {
            let mut counted = Vec::new();
            for batch in sets.chunks(BATCH) {
                let counts = budget.each(batch, budget.max_work() / SHARES, |edits, budget| {
                    solutions_left(&PuzzleEdit::all_applied_to(edits, puzzle), keep, budget)
                })?;
                if let Some(index) = counts.iter().position(|&count| count == Ok(None)) {
                    return Ok(without_spare_edits(batch[index].clone(), puzzle, keep, budget));
                }
                if counts.contains(&Err(GaveUp)) {
                    dead_end = NoEdits::GaveUp;
                }
                counted.extend(counts.iter().map(|count| count.ok().flatten()).zip(batch));
            }
            counted.sort_by_key(|(count, _)| count.unwrap_or(ENOUGH));
            let mut larger = Vec::new();
            for (_, edits) in counted.into_iter().take(SETS_KEPT) {
                larger.extend(larger_sets(edits, puzzle, keep, budget)?);
            }
            if larger.is_empty() {
                return Err(dead_end);
            }
            sets = larger;
        }
        Err(NoEdits::TooMany(MOST_EDITS))
    })
}

/// Whether `puzzle` needs no further edit.
fn is_done(puzzle: &Puzzle, keep: Keep<'_>, budget: &mut Budget<'_>) -> Result<bool, GaveUp> {
    budget.search(|budget| {
        Ok(has_exactly(1, puzzle, keep.steps, budget)?
            && unwanted_routes(puzzle, keep, budget)?.is_empty())
    })
}

/// Returns `None` if `puzzle` needs no further edit, and otherwise the number of its solutions, up
/// to [`ENOUGH`].
fn solutions_left(
    puzzle: &Puzzle,
    keep: Keep<'_>,
    budget: &mut Budget<'_>,
) -> Result<Option<u64>, GaveUp> {
    budget.search(|budget| {
        let wanted = Wanted { enough: Some(ENOUGH), known: Some(keep.steps) };
        let count = |budget: &mut _| Ok(count_solutions(puzzle, wanted, budget).count);
        Ok(match budget.turn(GUIDING_WORK, 0, count)? {
            Some(Count::Exactly(count @ 2..)) => Some(count),
            Some(Count::AtLeast(2..) | Count::Endless) => Some(ENOUGH),
            _ if is_done(puzzle, keep, budget)? => None,
            count => Some(count.and_then(Count::exact).unwrap_or(ENOUGH)),
        })
    })
}

/// The wins that must go whatever their ending is: one that does without an idea in the `needs`
/// key, and a shorter way if the route is to be kept.
fn unwanted_routes(
    puzzle: &Puzzle,
    keep: Keep<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<Step>>, GaveUp> {
    let mut routes = Vec::from_iter(dodge(puzzle, budget)?.map(|(_, steps)| steps));
    if keep.is_exact {
        let best = shortest(&Position::new(puzzle), budget)?;
        routes.extend(best.filter(|best| best.len() < keep.steps.len()));
    }
    Ok(routes)
}

/// Returns `edits` extended by each promising edit. Shortening the wire comes first, because it
/// adds no clutter and makes later searches quicker.
fn larger_sets(
    edits: &[PuzzleEdit],
    puzzle: &Puzzle,
    keep: Keep<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<PuzzleEdit>>, GaveUp> {
    let edited = PuzzleEdit::all_applied_to(edits, puzzle);
    let pieces = promising_edits(&edited, keep, budget).unwrap_or_default().into_iter();
    let pieces = pieces.map(|edit| edit.0).filter(|edit| matches!(edit, PuzzleEdit::Tile(..)));
    // That search may have used up only its share. Stop here if the whole budget is spent.
    budget.spend(0, || 0)?;
    let more = shorter_wire(&edited, keep.steps).into_iter().chain(pieces).take(SETS_COUNTED);
    Ok(more.map(|edit| [edits, &[edit]].concat()).collect())
}

/// Removes the edits that later ones have made unnecessary.
fn without_spare_edits(
    mut edits: Vec<PuzzleEdit>,
    puzzle: &Puzzle,
    keep: Keep<'_>,
    budget: &mut Budget<'_>,
) -> Vec<PuzzleEdit> {
    for index in (0..edits.len().saturating_sub(1)).rev() {
        let fewer = [&edits[..index], &edits[index + 1..]].concat();
        let edited = PuzzleEdit::all_applied_to(&fewer, puzzle);
        let is_spare = |budget: &mut Budget<'_>| is_done(&edited, keep, budget);
        if Rivals::default().left(&mut Space::new(&edited), keep.steps).is_some()
            && budget.turn(4 * GUIDING_WORK, 0, is_spare) == Ok(Some(true))
        {
            edits = fewer;
        }
    }
    edits
}

fn shorter_wire(puzzle: &Puzzle, keep: &[Step]) -> Option<PuzzleEdit> {
    let used = length_used(puzzle, keep);
    puzzle.length.is_none_or(|length| used < length).then_some(PuzzleEdit::Length(used))
}

/// Returns the edits that keep `keep` and stop at least one rival, each with the number of rivals
/// left, fewest first.
fn promising_edits(
    puzzle: &Puzzle,
    keep: Keep<'_>,
    budget: &mut Budget<'_>,
) -> Result<Vec<(PuzzleEdit, usize)>, GaveUp> {
    let rivals = Rivals::of(puzzle, keep, budget)?;
    let all = rivals.left(&mut Space::new(puzzle), keep.steps).unwrap_or(0);
    let mut promising = Vec::new();
    for edit in shorter_wire(puzzle, keep.steps).into_iter().chain(pieces_to_add(puzzle, keep)) {
        let space = &mut Space::new(&edit.applied_to(puzzle));
        let left = rivals.left(space, keep.steps).filter(|&left| left < all);
        promising.extend(left.map(|left| (edit, left)));
        budget.spend(space.take_work() + 10 * puzzle.board.extent.area() as u64, || 0)?;
    }
    promising.sort_by_key(|edit| edit.1);
    Ok(promising)
}

/// A wall and a pillar play alike, so each cell gets the one that suits its neighbours.
fn pieces_to_add(puzzle: &Puzzle, keep: Keep<'_>) -> impl Iterator<Item = PuzzleEdit> {
    let floor = move || {
        puzzle.board.find(|tile| tile == Tile::Floor).filter(move |at| !keep.pinned.contains(at))
    };
    let solid = |cell: Cell| {
        let is_wall = |&way: &Direction| puzzle.board.tile(cell.step(way)) == Tile::Wall;
        PuzzleEdit::Tile(
            cell,
            if Direction::ALL.iter().any(is_wall) { Tile::Wall } else { Tile::Pillar },
        )
    };
    let others = [Tile::Water, Tile::Fuse].into_iter();
    floor()
        .map(solid)
        .chain(others.flat_map(move |tile| floor().map(move |at| PuzzleEdit::Tile(at, tile))))
}

#[derive(Default)]
struct Rivals {
    /// Solutions, which are rivals for as long as they win with another ending than the chosen one.
    solutions: Vec<Vec<Step>>,
    /// Routes that are rivals for as long as they win at all.
    routes: Vec<Vec<Step>>,
}

impl Rivals {
    fn of(puzzle: &Puzzle, keep: Keep<'_>, budget: &mut Budget<'_>) -> Result<Self, GaveUp> {
        let share = budget.max_work() / SHARES;
        let routes = budget.turn(share, 0, |budget| unwanted_routes(puzzle, keep, budget))?;
        let mut rivals = Self { solutions: Vec::new(), routes: routes.ok_or(GaveUp)? };
        // Two solutions hold at least one rival, so only they are worth a long search.
        for (most, work) in [(RIVALS, GUIDING_WORK), (2, share)] {
            rivals.solutions.clear();
            let listed = budget.turn(work, 0, |budget| {
                list_solutions(puzzle, most, budget, &mut |it| rivals.solutions.push(it.steps))
            })?;
            if listed.is_some() || rivals.solutions.len() >= 2 {
                return Ok(rivals);
            }
        }
        Err(GaveUp)
    }

    /// How many are still rivals in `space`, or `None` if `keep` does not win there.
    fn left(&self, space: &mut Space, keep: &[Step]) -> Option<usize> {
        let start = space.start();
        let kept = space.after(start, keep).filter(|&end| space.is_won(end))?;
        let kept = space.solution_of(kept);
        let mut ending = |route: &Vec<Step>| {
            let end = space.play(start, route).pop().filter(|&end| space.is_won(end))?;
            Some(space.solution_of(end))
        };
        let others =
            self.solutions.iter().filter_map(&mut ending).filter(|&end| end != kept).count();
        Some(others + self.routes.iter().filter_map(ending).count())
    }
}
