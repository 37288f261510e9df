//! Endless mode's supply of puzzles, made one ahead so that there is no wait.

use super::job::Job;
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

#[derive(Default)]
pub(super) struct Endless {
    ahead: Option<(u32, Job<Puzzle>)>,
}

impl Endless {
    pub fn prepare(&mut self, seed: u32) {
        if self.ahead.as_ref().is_some_and(|(prepared, _)| *prepared == seed) {
            return;
        }
        let mechanics = MIXES[seed.wrapping_sub(1) as usize % MIXES.len()];
        let job = Job::start(move |sender, is_wanted| {
            let recipe = Recipe { mechanics: mechanics.to_vec(), ..Recipe::new(seed.into()) };
            if let Ok(mut puzzle) = generate(&recipe, &|_| is_wanted()) {
                let rule =
                    if puzzle.crossing { "" } else { " The robot may not step over its wire." };
                puzzle.note = format!("Made for you, with exactly one solution.{rule}");
                let _ = sender.send(puzzle);
            }
        });
        self.ahead = Some((seed, job));
    }

    pub fn take(&mut self, seed: u32) -> Option<Puzzle> {
        self.prepare(seed);
        let puzzle = self.ahead.take()?.1.wait();
        self.prepare(seed.wrapping_add(1));
        puzzle
    }
}
