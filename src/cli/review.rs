//! What `check` tells an author beyond its verdict.

use std::fmt;

use serde::Serialize;

use crate::authoring::{self, Simplification};
use crate::grid::{Cell, Step};
use crate::level::{Idea, Puzzle, Tile, moves};
use crate::solve::{self, Budget, Count, GaveUp, Wanted, WhyNot};

/// Advice on one puzzle. A field is `None` if it is unknown or does not apply.
#[derive(Default, Serialize)]
pub(super) struct Review {
    needs: Option<Vec<Idea>>,
    solutions: Option<u64>,
    solutions_at_least: Option<u64>,
    solutions_endless: bool,
    least_wire: Option<f64>,
    difficulty: Option<u8>,
    difficulty_score: Option<f64>,
    greedy_wins: Option<bool>,
    idle: Option<Vec<JsonPiece>>,
    other_push_order: Option<String>,
    why_not: Option<JsonReason>,
    unfinished: Vec<ReviewPart>,
    #[serde(skip)]
    count: Option<Count>,
    #[serde(skip)]
    greedy_route: &'static str,
}

/// A part of a [`Review`] whose search may give up. It serialises as the name of its field.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum ReviewPart {
    Needs,
    Solutions,
    LeastWire,
    Difficulty,
    Idle,
    OtherPushOrder,
}

impl ReviewPart {
    fn in_words(self) -> &'static str {
        match self {
            Self::Needs => "finding the ideas that it needs",
            Self::Solutions => "counting the solutions",
            Self::LeastWire => "finding the least wire",
            Self::Difficulty => "estimating the difficulty",
            Self::Idle => "looking for idle pieces",
            Self::OtherPushOrder => "looking for another order of pushes",
        }
    }
}

#[derive(Serialize)]
struct JsonReason {
    cells: Vec<Cell>,
    message: String,
}

#[derive(Serialize)]
struct JsonPiece {
    cells: Vec<Cell>,
    could_be: Option<char>,
    message: String,
}

impl From<&Simplification> for JsonPiece {
    fn from(piece: &Simplification) -> Self {
        let could_be = match piece {
            Simplification::Tiles { plainer, .. } => Some(plainer.glyph()),
            Simplification::NoCrossing | Simplification::Winch => None,
        };
        Self { cells: piece.cells().to_vec(), could_be, message: piece.to_string() }
    }
}

impl Review {
    /// `steps` is a shortest solution.
    pub fn of_solvable(
        puzzle: &Puzzle,
        steps: &[Step],
        with_push_order: bool,
        budget: &Budget<'_>,
    ) -> Self {
        let ((mut review, needs), (least, grade, order)) = budget.both(
            |budget| {
                (Self::of_solutions(puzzle, steps, budget), solve::needs(puzzle, steps, budget))
            },
            |budget| {
                let order =
                    with_push_order.then(|| authoring::other_push_order(puzzle, steps, budget));
                (solve::least_wire(puzzle, budget), authoring::grade(puzzle, budget), order)
            },
        );
        let least = review.finished(ReviewPart::LeastWire, least);
        review.least_wire = least.flatten().map(solve::tightest_length);
        let grade = review.finished(ReviewPart::Difficulty, grade);
        review.difficulty = grade.map(|grade| grade.difficulty());
        review.difficulty_score = grade.map(|grade| grade.score);
        review.greedy_wins = grade.and_then(|grade| grade.greedy_wins);
        review.greedy_route = greedy_route(puzzle);
        let order = review.finished(ReviewPart::OtherPushOrder, order.unwrap_or(Ok(None)));
        review.other_push_order = order.flatten().map(moves::format_steps);
        review.unfinished.extend((!needs.unknown.is_empty()).then_some(ReviewPart::Needs));
        review.needs = Some(needs.proved);
        review
    }

    /// Counts the solutions, and then finds the pieces that make no difference, which needs that
    /// count.
    fn of_solutions(puzzle: &Puzzle, steps: &[Step], budget: &mut Budget<'_>) -> Self {
        let wanted = Wanted { known: Some(steps), ..Wanted::default() };
        let counted = solve::count_solutions(puzzle, wanted, budget);
        let mut review = Self::counted(counted.count, counted.found);
        let idle = match counted.count {
            Count::Exactly(count) => authoring::idle_pieces(puzzle, steps.len(), count, budget),
            Count::AtLeast(_) => Err(GaveUp),
            // With infinitely many solutions there is no count for a simplified puzzle to match.
            Count::Endless => return review,
        };
        let idle = review.finished(ReviewPart::Idle, idle);
        review.idle = idle.map(|idle| idle.iter().map(JsonPiece::from).collect());
        review
    }

    pub fn of_unsolvable(puzzle: &Puzzle, reason: &WhyNot) -> Self {
        let mut review = Self::counted(Count::Exactly(0), 0);
        let cells = reason.cells(puzzle);
        review.why_not = Some(JsonReason { cells, message: reason.to_string() });
        match *reason {
            WhyNot::TooShort { length, is_least: true } => review.least_wire = Some(length),
            WhyNot::TooShort { is_least: false, .. }
            | WhyNot::NearMiss { at_any_length: false, .. }
            | WhyNot::Unexplained { at_any_length: false } => {
                review.unfinished.push(ReviewPart::LeastWire)
            }
            WhyNot::OutOfReach(_)
            | WhyNot::CratesStuck
            | WhyNot::NearMiss { .. }
            | WhyNot::Unexplained { .. } => {}
        }
        review
    }

    fn counted(count: Count, found: u64) -> Self {
        Self {
            solutions: count.exact(),
            solutions_at_least: Some(found),
            solutions_endless: count == Count::Endless,
            unfinished: matches!(count, Count::AtLeast(_))
                .then_some(ReviewPart::Solutions)
                .into_iter()
                .collect(),
            count: Some(count),
            ..Self::default()
        }
    }

    fn finished<T>(&mut self, part: ReviewPart, result: Result<T, GaveUp>) -> Option<T> {
        result.inspect_err(|GaveUp| self.unfinished.push(part)).ok()
    }
}

/// Names the route that always does the nearest task next, by the tasks that `puzzle` has.
fn greedy_route(puzzle: &Puzzle) -> &'static str {
    let has = |test: fn(Tile) -> bool| puzzle.board.find(test).next().is_some();
    if has(|tile| matches!(tile, Tile::Pad | Tile::Switch(_) | Tile::Dye(_))) {
        "the nearest-task route"
    } else if has(Tile::is_lamp) {
        "the nearest-lamp route"
    } else {
        "heading for a socket"
    }
}

/// The text continues the line on which the verdict was printed.
impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let facts = [
            self.count.map(|count| count.to_string()),
            self.least_wire.map(|least| format!("least wire {least}")),
            self.difficulty.map(|grade| format!("difficulty about {grade} of 5")),
            self.greedy_wins.filter(|&wins| wins).map(|_| format!("{} wins", self.greedy_route)),
        ];
        for fact in facts.into_iter().flatten() {
            write!(f, ", {fact}")?;
        }
        for idea in self.needs.iter().flatten() {
            write!(f, "\n  needs {} (`{idea}`)", idea.in_words())?;
        }
        for idle in self.idle.iter().flatten() {
            write!(f, "\n  no difference: {}", idle.message)?;
        }
        if let Some(moves) = &self.other_push_order {
            write!(f, "\n  the same ending by another order of pushes: {moves}")?;
        }
        if !self.unfinished.is_empty() {
            let parts: Vec<_> = self.unfinished.iter().map(|part| part.in_words()).collect();
            write!(f, "\n  not finished: {}", parts.join(", "))?;
        }
        Ok(())
    }
}
