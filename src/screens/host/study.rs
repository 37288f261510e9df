//! What the editor asks the solver about a draft. Each finding is sent as soon as it is known.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::forms::{SentCount, SentPuzzle, from_glyph, to_glyph};
use crate::authoring::{self, Keep, PuzzleEdit};
use crate::grid::{Cell, Step};
use crate::level::{Idea, Mode, Puzzle, Tile, moves};
use crate::rules::Position;
use crate::solve::{self, Budget, Count, GaveUp, Solution, Wanted};

const MOST_LISTED: usize = 200;
/// Only the first few solutions are searched for another order of pushes.
const MOST_REORDERED: usize = 6;
/// The budget of the search for harder versions, roughly in seconds of one core.
const EFFORT: u32 = 30;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Study {
    Verdict,
    Solutions,
    /// Which ideas the puzzle needs, given the moves of one solution.
    Needs(Vec<Step>),
    /// Ways to leave only the solution that these moves make.
    Keep(Vec<Step>),
    /// Harder versions of the puzzle, from this random seed.
    Harder(u64),
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) enum Finding {
    Shortest(Result<Option<Vec<Step>>, GaveUp>),
    /// Whether the stored solution has no flaw. It is false for a rope level that has none.
    SolutionHolds(bool),
    /// The moves of a win of a rope level whose stored solution does not hold.
    RopeWin(String),
    /// Why the puzzle cannot be won, in words and as cells to mark.
    WhyNot(String, Vec<Cell>),
    /// The tightest length, if any is known to win.
    Least(Option<f64>),
    Count(#[serde(with = "SentCount")] Count),
    Idle(Vec<String>),
    /// The ideas that are proved to be needed.
    Needs(Vec<Idea>),
    /// A win that does without an idea in the `needs` key.
    Dodge(Idea, Vec<Step>),
    Solution {
        steps: Vec<Step>,
        /// From 1. Another order of pushes has the number of the solution that it ends as.
        number: usize,
        is_reordered: bool,
    },
    /// This one piece would leave only the solution that is kept.
    BlockingPiece(
        Cell,
        #[serde(serialize_with = "to_glyph", deserialize_with = "from_glyph")] Tile,
    ),
    /// Another version of the draft, and what to call it.
    Variation(SentPuzzle, String),
    /// Nothing more will come.
    End,
}

impl Study {
    pub(super) fn run(
        self,
        puzzle: &Puzzle,
        budget: &mut Budget<'_>,
        is_wanted: &(dyn Fn() -> bool + Sync),
        send: &dyn Fn(Finding),
    ) {
        match self {
            Self::Verdict => verdict(puzzle, budget, send),
            Self::Solutions => solutions(puzzle, budget, send),
            Self::Needs(steps) => {
                if let Ok(Some((idea, steps))) = solve::dodge(puzzle, budget) {
                    send(Finding::Dodge(idea, steps));
                }
                send(Finding::Needs(solve::needs(puzzle, &steps, budget).proved));
            }
            Self::Keep(steps) => keep(puzzle, &steps, budget, send),
            Self::Harder(seed) => {
                let watcher = |_, _| is_wanted();
                let budget = &mut authoring::effort_budget(EFFORT).watched(&watcher);
                // The search ends by spending its budget, so that is no failure.
                let _ = authoring::harder(puzzle, &[], seed, budget, &mut |found| {
                    let caption =
                        format!("Grade {} · par {}", found.grade.difficulty(), found.par());
                    send(Finding::Variation(found.puzzle.into(), caption));
                });
            }
        }
        send(Finding::End);
    }
}

fn verdict(puzzle: &Puzzle, budget: &mut Budget<'_>, send: &dyn Fn(Finding)) {
    let holds = |par| solve::flaw_in_solution(puzzle, par).is_none();
    if puzzle.mode == Mode::Rope {
        let is_proved = puzzle.solution.is_some() && holds(None);
        send(Finding::SolutionHolds(is_proved));
        if !is_proved && let Ok(Some(won)) = solve::find_rope_win(puzzle, budget) {
            send(Finding::RopeWin(won.moves()));
        }
        return;
    }
    let shortest = solve::shortest(&Position::new(puzzle), budget);
    send(Finding::Shortest(shortest.clone()));
    match &shortest {
        Ok(Some(steps)) => send(Finding::SolutionHolds(holds(Some(steps.len())))),
        Ok(None) if puzzle.has_socket() => {
            let why = solve::why_not(puzzle, budget);
            send(Finding::WhyNot(why.to_string(), why.cells(puzzle)));
        }
        Ok(None) | Err(GaveUp) => return,
    }
    let least = solve::least_wire(puzzle, budget).ok().flatten();
    send(Finding::Least(least.map(solve::tightest_length)));
    let Ok(Some(steps)) = shortest else { return };
    let wanted = Wanted { enough: None, known: Some(&steps) };
    let count = solve::count_solutions(puzzle, wanted, budget).count;
    send(Finding::Count(count));
    let idle = count
        .exact()
        .and_then(|count| authoring::idle_pieces(puzzle, steps.len(), count, budget).ok());
    send(Finding::Idle(idle.iter().flatten().map(ToString::to_string).collect()));
}

fn solutions(puzzle: &Puzzle, budget: &mut Budget<'_>, send: &dyn Fn(Finding)) {
    let mut found = Vec::new();
    // The error is ignored, because `Finding::Count` shows whether the list is complete.
    let _ =
        solve::list_solutions(puzzle, MOST_LISTED, budget, &mut |Solution { steps, .. }| {
            found.push(steps.clone());
            send(Finding::Solution { steps, number: found.len(), is_reordered: false });
        });
    for (number, usual) in (1..=MOST_REORDERED).zip(found) {
        if let Ok(Some(steps)) = authoring::other_push_order(puzzle, &usual, budget) {
            send(Finding::Solution { steps, number, is_reordered: true });
        }
    }
}

fn keep(puzzle: &Puzzle, steps: &[Step], budget: &mut Budget<'_>, send: &dyn Fn(Finding)) {
    let offer = |edits: &[PuzzleEdit]| {
        let start =
            Puzzle { solution: Some(moves::format_steps(steps.iter().copied())), ..puzzle.clone() };
        let edited = edits.iter().fold(start, |puzzle, edit| edit.applied_to(&puzzle));
        send(Finding::Variation(edited.into(), edits.iter().join(", ")));
    };
    let mut is_one_enough = false;
    let _ = authoring::lone_edits(puzzle, Keep::route(steps), budget, &mut |edit| {
        is_one_enough = true;
        match edit {
            PuzzleEdit::Tile(cell, tile) => send(Finding::BlockingPiece(cell, tile)),
            PuzzleEdit::Length(_) => offer(&[edit]),
        }
    });
    if !is_one_enough && let Ok(edits) = authoring::make_unique(puzzle, Keep::route(steps), budget)
    {
        offer(&edits);
    }
}
