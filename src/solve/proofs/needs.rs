//! Proves which ideas a puzzle cannot be won without, by searching with each one forbidden.

use crate::grid::Step;
use crate::level::{Idea, Puzzle};
use crate::solve::budget::{Budget, GaveUp};
use crate::solve::ideas::Move;
use crate::solve::search::par::shortest_without;
use crate::solve::state::space::Space;

/// Both lists are in the order of [`Idea::all`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    pub proved: Vec<Idea>,
    /// The search gave up on these.
    pub unknown: Vec<Idea>,
}

/// The ideas that `steps` use, when played from the start.
pub(crate) fn ideas_used(puzzle: &Puzzle, steps: &[Step]) -> Vec<Idea> {
    let space = &mut Space::new(puzzle);
    let start = space.start();
    let states = space.play(start, steps);
    let is_used = |&idea: &Idea| {
        let mut moves = states.array_windows().zip(steps);
        moves.any(|(&[before, after], &step)| Move { space, before, step, after }.uses(idea))
    };
    Idea::all().filter(is_used).collect()
}

/// `solution` is any win. Only the ideas that it uses can be needed, and each win that dodges one
/// of them rules out all others that it does not use.
pub(crate) fn needs(puzzle: &Puzzle, solution: &[Step], budget: &mut Budget<'_>) -> Needs {
    let (mut needs, mut suspects) = (Needs::default(), ideas_used(puzzle, solution));
    for idea in suspects.clone() {
        match suspects.contains(&idea).then(|| shortest_without(puzzle, idea, budget)) {
            Some(Ok(None)) => needs.proved.push(idea),
            Some(Err(GaveUp)) => needs.unknown.push(idea),
            Some(Ok(Some(dodge))) => {
                let used = ideas_used(puzzle, &dodge);
                suspects.retain(|idea| used.contains(idea));
            }
            None => {}
        }
    }
    needs.unknown.retain(|idea| suspects.contains(idea));
    needs
}

/// The first idea in the puzzle's `needs` key that it can be won without, and that win.
pub(crate) fn dodge(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
) -> Result<Option<(Idea, Vec<Step>)>, GaveUp> {
    for &idea in &puzzle.needs {
        if let Some(steps) = shortest_without(puzzle, idea, budget)? {
            return Ok(Some((idea, steps)));
        }
    }
    Ok(None)
}
