//! An order for a puzzle.

use super::mechanic::Mechanic;
use super::outline::Outline;
use crate::level::Puzzle;

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub seed: u64,
    pub width: i32,
    pub height: i32,
    pub mechanics: Vec<Mechanic>,
    /// From 1 to 5, as [`Grade::difficulty`](crate::authoring::grade::Grade::difficulty) gives it.
    pub difficulty: u8,
    /// Without one, the board is a plain rectangle.
    pub outline: Option<Outline>,
}

impl Recipe {
    pub fn new(seed: u64) -> Self {
        let mechanics = vec![Mechanic::Lamps, Mechanic::NoCrossing];
        Self { seed, width: 9, height: 7, mechanics, difficulty: 3, outline: None }
    }

    pub(super) fn has(&self, mechanic: Mechanic) -> bool {
        self.mechanics.contains(&mechanic)
    }

    /// How many of the mechanics that were asked for are not in `puzzle`.
    pub(super) fn missing_from(&self, puzzle: &Puzzle) -> u32 {
        self.mechanics.iter().filter(|mechanic| !mechanic.is_in(puzzle)).count() as u32
    }
}

