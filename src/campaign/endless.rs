//! The puzzles of endless mode.

use crate::level::Puzzle;
use crate::solve::{Mechanic, Recipe, generate};

/// Each seed has the next of these.
const MIXES: [&[Mechanic]; 6] = [
    &[Mechanic::Lamps, Mechanic::NoCrossing],
    &[Mechanic::Spin],
    &[Mechanic::Lamps, Mechanic::NoCrossing, Mechanic::Fuses],
    &[Mechanic::Order, Mechanic::NoCrossing],
    &[Mechanic::Lamps, Mechanic::Spin, Mechanic::NoCrossing],
    &[Mechanic::Lamps, Mechanic::NoCrossing, Mechanic::Wrap],
];

/// The puzzle of the first seed from `first` on that gives one, among the next few.
pub(crate) fn endless_puzzle(first: u32, is_wanted: &dyn Fn() -> bool) -> Option<(u32, Puzzle)> {
    (first..first.saturating_add(3)).find_map(|seed| {
        let mechanics = MIXES[seed.wrapping_sub(1) as usize % MIXES.len()].to_vec();
        let recipe = Recipe { mechanics, ..Recipe::new(seed.into()) };
        let mut puzzle = generate(&recipe, &|_| is_wanted()).ok()?;
        let rule = if puzzle.crossing { "" } else { " The robot may not step over its wire." };
        puzzle.note = format!("Made for you, with exactly one solution.{rule}");
        Some((seed, puzzle))
    })
}
