//! Hints: how to win from the player's position, or how many moves to undo first.

use serde::{Deserialize, Serialize};

use super::hand_overs::runs;
use super::par::shortest;
use crate::grid::{Cell, Mover, Step, StepKind};
use crate::level::{Puzzle, Tile};
use crate::rules::Game;
use crate::solve::budget::{Budget, GaveUp};
use crate::wire::{Bend, Push};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Advice {
    Winnable {
        /// A shortest sequence of moves from here to a win.
        steps: Vec<Step>,
        /// How many of the wire's bends, counted from its start, stay in place throughout `steps`.
        sound_bends: usize,
        /// The winning wire's first bend after those. Bends on the charger are skipped, since they
        /// would tell the player nothing.
        next_corner: Option<Bend>,
        /// The first move of a crate in `steps`, by a push or a tug. `next_corner` may not exist
        /// until that crate has moved.
        next_push: Option<Push>,
        /// If that crate is hauled: which robot tugs, and where it stands to do so.
        tug_from: Option<(Mover, Cell)>,
        /// With twins: which moves next, and where it stands when it hands over or wins.
        stint: Option<(Mover, Cell)>,
    },
    /// The position is lost. Undoing this many moves reaches the last one that can be won.
    Lost { undo: usize },
    /// At least this many moves must be undone. The search gave up on an earlier position.
    LostSince { undo: usize },
    /// Not even the start can be won.
    Impossible,
}

/// Advice for the position that `played` leads to.
pub(crate) fn advise(
    puzzle: &Puzzle,
    played: &[Step],
    budget: &mut Budget<'_>,
) -> Result<Advice, GaveUp> {
    let after = |count: usize| Game::after(puzzle, played[..count].iter().copied());
    let mut game = after(played.len());
    if let Some(steps) = shortest(game.position(), budget)? {
        let before = game.wire().clone();
        let (mut sound_bends, mut next_push, mut tug_from) = (before.bend_count(), None, None);
        let stint = runs(&steps).next().filter(|_| game.twin().is_some()).map(|run| {
            let from = game.position().cell_of(run[0].mover);
            (run[0].mover, run.iter().filter_map(|step| step.direction()).fold(from, Cell::step))
        });
        for &step in &steps {
            if next_push.is_none() {
                next_push = game.position().crate_move(step);
                let place = (step.mover, game.position().cell_of(step.mover));
                tug_from = (step.kind == StepKind::Tug).then_some(place);
            }
            let _ = game.step_with(step, drop);
            sound_bends = sound_bends.min(before.bends_shared_with(game.wire()));
        }
        let holder = |bend: &Bend| game.position().solids().holder(bend.at);
        let is_useful = |bend: &Bend| holder(bend).map(|it| puzzle.tile(it)) != Some(Tile::Charger);
        let next_corner = game.wire().bends().skip(sound_bends).find(is_useful);
        return Ok(Advice::Winnable {
            steps,
            sound_bends,
            next_corner,
            next_push,
            tug_from,
            stint,
        });
    }
    // Binary search works because every position before a winnable one is winnable too.
    let (mut winnable, mut lost) = (0, played.len());
    while winnable < lost {
        let middle = winnable.midpoint(lost);
        match shortest(after(middle).position(), budget) {
            Ok(Some(_)) => winnable = middle + 1,
            Ok(None) => lost = middle,
            Err(GaveUp) => return Ok(Advice::LostSince { undo: played.len() + 1 - lost }),
        }
    }
    Ok(if lost == 0 { Advice::Impossible } else { Advice::Lost { undo: played.len() + 1 - lost } })
}
