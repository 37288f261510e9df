//! The options for generating a puzzle.

use itertools::Itertools;

use super::mechanic::Mechanic;
use super::outline::Outline;
use crate::level::{Idea, Puzzle};

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub seed: u64,
    pub width: i32,
    pub height: i32,
    pub mechanics: Vec<Mechanic>,
    /// The ideas that the puzzle cannot be won without.
    pub needs: Vec<Idea>,
    /// From 1 to 5, as [`Grade::difficulty`](crate::authoring::grade::Grade::difficulty) gives it.
    pub difficulty: u8,
    /// Without one, the board is a plain rectangle.
    pub outline: Option<Outline>,
}

impl Recipe {
    pub fn new(seed: u64) -> Self {
        let mechanics = vec![Mechanic::Lamps, Mechanic::NoCrossing];
        Self {
            seed,
            width: 9,
            height: 7,
            mechanics,
            needs: Vec::new(),
            difficulty: 3,
            outline: None,
        }
    }

    /// Asks for these ideas, and for any mechanic that they cannot do without.
    pub fn needing(mut self, ideas: impl IntoIterator<Item = Idea>) -> Self {
        self.needs = ideas.into_iter().sorted().dedup().collect();
        for mechanic in self.needs.iter().filter_map(|&idea| Mechanic::behind(idea)) {
            let has_lamps = self.mechanics.iter().any(|it| Mechanic::LAMPS.contains(it));
            if !(self.mechanics.contains(&mechanic) || mechanic == Mechanic::Lamps && has_lamps) {
                self.mechanics.push(mechanic);
            }
        }
        self
    }

    pub fn has(&self, mechanic: Mechanic) -> bool {
        self.mechanics.contains(&mechanic)
    }

    pub(super) fn has_crate(&self) -> bool {
        self.has(Mechanic::Crates) || self.has(Mechanic::Winch)
    }

    /// How many of the mechanics that were asked for are not in `puzzle`.
    pub(super) fn missing_from(&self, puzzle: &Puzzle) -> u32 {
        self.mechanics.iter().filter(|mechanic| !mechanic.is_in(puzzle)).count() as u32
    }
}
