//! The puzzles of endless mode.

use serde::{Deserialize, Serialize};

use super::journey::Journey;
use crate::authoring::{Mechanic, Outline, Recipe, effort_budget, generate};
use crate::level::Puzzle;
use crate::save::Series;

/// Some mixes of mechanics and shapes seldom give a puzzle, so several are tried, each with about a
/// second of effort. Effort counts work and not time, so a request gives the same puzzle on any
/// machine.
const TRIES: u64 = 30;
const EFFORT_A_TRY: u32 = 1;

/// All that decides a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PuzzleRequest {
    /// Any but the daily one.
    pub series: Series,
    /// From 1.
    pub number: u32,
    /// The mechanics that the puzzle may use.
    pub mechanics: Vec<Mechanic>,
}

impl PuzzleRequest {
    /// The player's next of `series`.
    pub fn next(series: Series, journey: Journey<'_>) -> Self {
        let number = journey.progress.passed(series).saturating_add(1);
        Self { series, number, mechanics: mechanics_met(journey) }
    }

    pub fn make(&self, is_wanted: &(dyn Fn() -> bool + Sync)) -> Option<Puzzle> {
        let watcher = |_, _| is_wanted();
        let mut puzzle = (0..TRIES).find_map(|tried| {
            generate(&self.recipe(tried), &mut effort_budget(EFFORT_A_TRY).watched(&watcher)).ok()
        })?;
        puzzle.title = format!("{} {}", self.series.name(), self.number);
        puzzle.note = caption("Made for you", &puzzle);
        Some(puzzle)
    }

    fn recipe(&self, tried: u64) -> Recipe {
        let seed = u64::from(self.number) << 16 | (self.series as u64) << 8 | tried;
        let (turn, count) = (u64::from(self.number) + tried, self.mechanics.len().max(1) as u64);
        let pick = |turn: u64| self.mechanics.get((turn % count) as usize).copied();
        // Each mechanic leads in turn. Its partner changes each time round, and at each try.
        let (leader, partner) = (pick(self.number.into()), pick(turn * 5 + turn / count));
        let (partner, difficulty, width) = match self.series {
            Series::Easy => (partner.filter(|_| tried > 3), 2, 8),
            Series::Medium | Series::Daily => (partner, 3, 9),
            Series::Hard => (partner, 4, 9),
        };
        let mechanics = leader.into_iter().chain(partner).collect();
        let outline = Some(Outline::ALL[(turn % Outline::ALL.len() as u64) as usize]);
        Recipe { width, mechanics, difficulty, outline, ..Recipe::new(seed) }
    }
}

/// The note of a generated puzzle, which says whom it is for.
pub(super) fn caption(whom: &str, puzzle: &Puzzle) -> String {
    let rule = if puzzle.crossing { "" } else { " The robot may not step over its wire." };
    format!("{whom}, with exactly one solution.{rule}")
}

/// Lamps, which every puzzle needs for a task, and whatever is in the wire puzzles that the player
/// has won in the campaign.
pub(crate) fn mechanics_met(journey: Journey<'_>) -> Vec<Mechanic> {
    let built_in = journey.library.chapters.iter().filter(|chapter| chapter.is_built_in());
    let won = built_in
        .flat_map(|chapter| &chapter.levels)
        .filter(|level| journey.is_won(level) && !level.is_rope());
    let puzzles: Vec<_> = won.flat_map(|level| &level.puzzle).map(|(puzzle, _)| puzzle).collect();
    let is_met = |mechanic: &Mechanic| {
        *mechanic == Mechanic::Lamps || puzzles.iter().any(|puzzle| mechanic.is_in(puzzle))
    };
    Mechanic::ALL.into_iter().filter(is_met).collect()
}
