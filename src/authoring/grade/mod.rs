//! Estimates how hard a puzzle is for a person, by how seldom a model player wins it.
//!
//! `plans` and `player` are the model, and know nothing of wires. `wire_game` shows them a wire
//! puzzle, and `benches/difficulty` shows them Sokoban, for which there are real players' results.

pub(crate) mod crates;
pub(crate) mod plans;
pub(crate) mod player;
#[cfg(test)]
mod tests;
mod wire_game;

use std::cmp::Ordering;

use self::player::Player;
use self::wire_game::WireGame;
use crate::level::Puzzle;
use crate::solve::budget::{Budget, GaveUp};

/// The lowest score of each difficulty from 2 to 5.
const LOWEST_SCORES: [f64; 4] = [1.5, 3.5, 5.5, 8.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grade {
    /// Each point halves the model player's chance of winning. It is rounded to a hundredth.
    pub score: f64,
    /// Whether always doing the nearest task next wins, if that is known.
    pub greedy_wins: Option<bool>,
}

impl Grade {
    /// From 1 to 5.
    pub fn difficulty(self) -> u8 {
        1 + LOWEST_SCORES.iter().filter(|&&lowest| self.score >= lowest).count() as u8
    }

    /// How far the score is from the nearest that would give `difficulty`.
    pub fn distance_from(self, difficulty: u8) -> f64 {
        let lowest = |difficulty: u8| LOWEST_SCORES[usize::from(difficulty) - 2];
        match self.difficulty().cmp(&difficulty) {
            Ordering::Less => lowest(difficulty) - self.score,
            Ordering::Equal => 0.0,
            Ordering::Greater => self.score - lowest(difficulty + 1) + 0.01,
        }
    }
}

/// Grades a puzzle that can be won. The budget decides only whether there is a grade, and never
/// what it is.
pub(crate) fn grade(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Result<Grade, GaveUp> {
    let mut player = Player::new(WireGame::new(puzzle));
    budget.search(|budget| {
        let greedy_wins = player.greedy_wins(budget)?;
        Ok(Grade { score: (player.score(budget)? * 100.0).round() / 100.0, greedy_wins })
    })
}
