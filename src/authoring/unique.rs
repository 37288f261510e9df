//! Finds edits that leave a puzzle with one chosen solution.
//!
//! A few other solutions, the *rivals*, are listed and replayed after each edit that keeps the
//! chosen one. Counting solutions is slow, so it is done only for the edits that stop the most
//! rivals. If no single edit is enough, a beam search builds larger sets of edits.

use std::fmt;
use std::sync::Arc;

use crate::grid::{Cell, Direction, Step};
use crate::level::{Puzzle, Tile};
use crate::solve::budget::{BATCH, Budget, GaveUp};
use crate::solve::search::count::{Count, Wanted, count_solutions, has_exactly};
use crate::solve::search::least_wire::length_used;
use crate::solve::search::list::list_solutions;
use crate::solve::state::space::Space;

const RIVALS: usize = 16;
const MOST_EDITS: usize = 12;
/// The beam's width, and the number of further edits that are tried for each set in it.
const SETS_KEPT: usize = 3;
const SETS_COUNTED: usize = 32;
/// Counting stops at this many solutions, so sets that leave more rank equally.
const ENOUGH: u64 = 2000;
/// One search may use at most `1 / SHARES` of the budget.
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

/// Calls `found` with each single edit that leaves `keep` as the only solution. `keep` must win. If
/// it is already the only solution, no edit is reported.
pub(crate) fn lone_edits(
    puzzle: &Puzzle,
    keep: &[Step],
    budget: &mut Budget<'_>,
    found: &mut dyn FnMut(PuzzleEdit),
) -> Result<(), GaveUp> {
    budget.search(|budget| {
        let edits = promising_edits(puzzle, keep, budget)?;
        let edits: Vec<_> = edits.into_iter().take_while(|edit| edit.1 == 0).collect();
        let mut outcome = Ok(());
        for edits in edits.chunks(BATCH) {
            let verdicts = budget.each(edits, budget.max_work() / SHARES, |edit, budget| {
                has_exactly(1, &edit.0.applied_to(puzzle), keep, budget)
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
/// `keep` must win.
pub(crate) fn make_unique(
    puzzle: &Puzzle,
    keep: &[Step],
    budget: &mut Budget<'_>,
) -> Result<Vec<PuzzleEdit>, GaveUp> {
    budget.search(|budget| {
        let mut sets = vec![Vec::new()];
        for _ in 0..=MOST_EDITS {
            let mut counted = Vec::new();
            for batch in sets.chunks(BATCH) {
                let counts = budget.each(batch, budget.max_work() / SHARES, |edits, budget| {
                    let wanted = Wanted { enough: Some(ENOUGH), known: Some(keep) };
                    count_solutions(&PuzzleEdit::all_applied_to(edits, puzzle), wanted, budget)
                        .count
                })?;
                if let Some(index) = counts.iter().position(|&count| count == Count::Exactly(1)) {
                    return Ok(without_spare_edits(batch[index].clone(), puzzle, keep, budget));
                }
                counted.extend(counts.iter().map(|count| count.exact()).zip(batch));
            }
            counted.sort_by_key(|(count, _)| count.unwrap_or(u64::MAX));
            let mut larger = Vec::new();
            for (_, edits) in counted.into_iter().take(SETS_KEPT) {
                larger.extend(larger_sets(edits, puzzle, keep, budget)?);
            }
            sets = larger;
        }
        Err(GaveUp)
    })
}

/// Returns `edits` extended by each promising edit. Shortening the wire comes first, because it
/// adds no clutter and makes later searches quicker.
fn larger_sets(
    edits: &[PuzzleEdit],
    puzzle: &Puzzle,
    keep: &[Step],
    budget: &mut Budget<'_>,
) -> Result<Vec<Vec<PuzzleEdit>>, GaveUp> {
    let edited = PuzzleEdit::all_applied_to(edits, puzzle);
    let pieces = promising_edits(&edited, keep, budget).unwrap_or_default().into_iter();
    let pieces = pieces.map(|edit| edit.0).filter(|edit| matches!(edit, PuzzleEdit::Tile(..)));
    // That search may have used up only its share. Stop here if the whole budget is spent.
    budget.spend(0, || 0)?;
    let more = shorter_wire(&edited, keep).into_iter().chain(pieces).take(SETS_COUNTED);
    Ok(more.map(|edit| [edits, &[edit]].concat()).collect())
}

/// Removes the edits that later ones have made unnecessary.
fn without_spare_edits(
    mut edits: Vec<PuzzleEdit>,
    puzzle: &Puzzle,
    keep: &[Step],
    budget: &mut Budget<'_>,
) -> Vec<PuzzleEdit> {
    for index in (0..edits.len().saturating_sub(1)).rev() {
        let fewer = [&edits[..index], &edits[index + 1..]].concat();
        let edited = PuzzleEdit::all_applied_to(&fewer, puzzle);
        let is_unique = |budget: &mut Budget<'_>| has_exactly(1, &edited, keep, budget);
        if rivals_left(&mut Space::new(&edited), keep, &[]).is_some()
            && budget.turn(budget.max_work() / SHARES, 0, is_unique) == Ok(Some(true))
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
    keep: &[Step],
    budget: &mut Budget<'_>,
) -> Result<Vec<(PuzzleEdit, usize)>, GaveUp> {
    let mut routes = Vec::new();
    let listed = budget.turn(budget.max_work() / SHARES, 0, |budget| {
        list_solutions(puzzle, RIVALS, budget, &mut |solution| routes.push(solution.steps))
    })?;
    let rivals = rivals_left(&mut Space::new(puzzle), keep, &routes).unwrap_or(0);
    if rivals == 0 {
        return listed.map(|()| Vec::new()).ok_or(GaveUp);
    }
    let mut promising = Vec::new();
    for edit in shorter_wire(puzzle, keep).into_iter().chain(pieces_to_add(puzzle)) {
        let space = &mut Space::new(&edit.applied_to(puzzle));
        let left = rivals_left(space, keep, &routes).filter(|&left| left < rivals);
        promising.extend(left.map(|left| (edit, left)));
        budget.spend(space.take_work(), || 0)?;
    }
    promising.sort_by_key(|edit| edit.1);
    Ok(promising)
}

/// A wall and a pillar play alike, so each cell gets the one that suits its neighbours.
fn pieces_to_add(puzzle: &Puzzle) -> impl Iterator<Item = PuzzleEdit> {
    let floor = || puzzle.board.find(|tile| tile == Tile::Floor);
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

/// How many of `routes` win with another ending than `keep`, or `None` if `keep` does not win.
fn rivals_left(space: &mut Space, keep: &[Step], routes: &[Vec<Step>]) -> Option<usize> {
    let start = space.start();
    let kept = space.after(start, keep).filter(|&end| space.is_won(end))?;
    let kept = space.solution_of(kept);
    let is_rival = |route: &&Vec<Step>| {
        let end = space.play(start, route).pop();
        end.is_some_and(|end| space.is_won(end) && space.solution_of(end) != kept)
    };
    Some(routes.iter().filter(is_rival).count())
}
