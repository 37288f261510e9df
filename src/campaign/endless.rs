//! The puzzles of endless mode, and the daily one.

use serde::{Deserialize, Serialize};

use super::journey::Journey;
use crate::authoring::{Effort, Mechanic, Outline, Recipe, generate, harder};
use crate::level::Puzzle;
use crate::save::Series;

/// Each seed of the classic series has the next of these.
const CLASSIC: [&[Mechanic]; 6] = [
    &[Mechanic::Lamps, Mechanic::NoCrossing],
    &[Mechanic::Spin],
    &[Mechanic::Lamps, Mechanic::NoCrossing, Mechanic::Fuses],
    &[Mechanic::Order, Mechanic::NoCrossing],
    &[Mechanic::Lamps, Mechanic::Spin, Mechanic::NoCrossing],
    &[Mechanic::Lamps, Mechanic::NoCrossing, Mechanic::Wrap],
];
/// From Monday on, with what that day's puzzle uses.
const WEEK: [(&str, &[Mechanic]); 7] = [
    ("Monday", &[Mechanic::Lamps, Mechanic::NoCrossing]),
    ("Tuesday", &[Mechanic::Spin, Mechanic::Fuses]),
    ("Wednesday", &[Mechanic::Order, Mechanic::Water]),
    ("Thursday", &[Mechanic::Dyes]),
    ("Friday", &[Mechanic::Lamps, Mechanic::Crates]),
    ("Saturday", &[Mechanic::Double, Mechanic::Lamps]),
    ("Sunday", &[Mechanic::Twins, Mechanic::Lamps]),
];
/// Some mixes and shapes seldom give a puzzle, so many get a little effort each. It is a share of
/// the generator's, which counts states: the same order gives the same puzzle on any machine.
const TRIES: u64 = 90;
const EFFORT_A_TRY: f64 = 0.006;
/// Spent on making a hard puzzle harder, in about seconds.
const HARDENING: u32 = 2;

/// All that decides a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PuzzleRequest {
    pub series: Series,
    /// As in [`Generated`](crate::save::Generated).
    pub number: u32,
    /// What it may use.
    pub mechanics: Vec<Mechanic>,
}

impl PuzzleRequest {
    /// The player's next of `series`.
    pub fn next(series: Series, journey: Journey<'_>, today: u32) -> Self {
        let number = journey.progress.passed(series).saturating_add(1);
        match series {
            Series::Daily => Self { series, number: today, mechanics: weekday(today).1.into() },
            Series::Classic => Self { series, number, mechanics: Vec::new() },
            _ => Self { series, number, mechanics: mechanics_met(journey) },
        }
    }

    /// The puzzle, and its number: a classic seed that gives none is passed over.
    pub fn make(&self, is_wanted: &(dyn Fn() -> bool + Sync)) -> Option<(u32, Puzzle)> {
        let (number, mut puzzle) = match self.series {
            Series::Classic => classic(self.number, is_wanted)?,
            _ => (self.number, self.shaped(is_wanted)?),
        };
        let rule = if puzzle.crossing { "" } else { " The robot may not step over its wire." };
        let whom =
            if self.series == Series::Daily { "The same for everyone" } else { "Made for you" };
        puzzle.note = format!("{whom}, with exactly one solution.{rule}");
        Some((number, puzzle))
    }

    fn shaped(&self, is_wanted: &(dyn Fn() -> bool + Sync)) -> Option<Puzzle> {
        let carry_on = |spent| spent < EFFORT_A_TRY && is_wanted();
        let mut puzzle =
            (0..TRIES).find_map(|tried| generate(&self.recipe(tried), &carry_on).ok())?;
        if self.series == Series::Hard {
            let effort = Effort { seed: self.number.into(), amount: HARDENING };
            harder(&puzzle.clone(), effort, &|_| is_wanted(), &mut |found| puzzle = found.puzzle);
        }
        puzzle.title = match self.series {
            Series::Daily => format!("{}'s puzzle", weekday(self.number).0),
            series => format!("{} {}", series.name(), self.number),
        };
        Some(puzzle)
    }

    fn recipe(&self, tried: u64) -> Recipe {
        let seed = u64::from(self.number) << 16 | (self.series as u64) << 8 | tried;
        let (turn, count) = (u64::from(self.number) + tried, self.mechanics.len().max(1) as u64);
        let pick = |turn: u64| self.mechanics.get((turn % count) as usize).copied();
        // Each mechanic leads in turn. Its partner changes each time round, and at each try.
        let (leader, partner) = (pick(self.number.into()), pick(turn * 5 + turn / count));
        let (mechanics, difficulty, width) = match self.series {
            Series::Daily => (self.mechanics.clone(), 4, 9),
            Series::Easy => {
                (leader.into_iter().chain(partner.filter(|_| tried > 3)).collect(), 2, 8)
            }
            _ => (leader.into_iter().chain(partner).collect(), 3, 9),
        };
        // What will not come at one grade comes at another.
        let difficulty = difficulty - u8::from(tried % 3 == 2);
        let outline = Outline::ALL[(turn % Outline::ALL.len() as u64) as usize];
        Recipe { seed, width, height: 7, mechanics, difficulty, outline: Some(outline) }
    }
}

/// Its name, and what its puzzle uses. The first day of 1970 was a Thursday.
pub(crate) fn weekday(day: u32) -> (&'static str, &'static [Mechanic]) {
    WEEK[(day as usize % WEEK.len() + 3) % WEEK.len()]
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

/// The puzzle of the first seed from `first` on that gives one, among the next few.
fn classic(first: u32, is_wanted: &dyn Fn() -> bool) -> Option<(u32, Puzzle)> {
    (first..first.saturating_add(3)).find_map(|seed| {
        let mechanics = CLASSIC[seed.wrapping_sub(1) as usize % CLASSIC.len()].to_vec();
        let recipe = Recipe { mechanics, ..Recipe::new(seed.into()) };
        Some((seed, generate(&recipe, &|_| is_wanted()).ok()?))
    })
}
