//! Reorders a solution for twins so that control passes between the robots less often.

use crate::grid::{Mover, Step};
use crate::solve::state::space::{Space, State};

/// Swaps neighbouring runs of moves wherever the result is legal, reaches the same state and saves
/// a hand-over. `active` is the robot whose turn it is in `from`.
pub(crate) fn with_fewer_hand_overs(
    space: &mut Space,
    from: State,
    active: Mover,
    mut steps: Vec<Step>,
) -> Vec<Step> {
    while space.has_twin() && swap_two_runs(space, from, active, &mut steps) {}
    steps
}

pub(crate) fn runs(steps: &[Step]) -> impl Iterator<Item = &[Step]> {
    steps.chunk_by(|a, b| a.mover == b.mover)
}

fn swap_two_runs(space: &mut Space, from: State, active: Mover, steps: &mut [Step]) -> bool {
    let states = space.play(from, steps);
    let lengths: Vec<_> = runs(steps).map(<[Step]>::len).collect();
    let mut start = 0;
    for pair in lengths.windows(2) {
        let end = start + pair[0] + pair[1];
        // A swap merges a run with the one before it. At the start, it gains nothing if the first
        // run's robot is already active.
        let saves_one = start > 0 || steps[0].mover != active;
        let mut swapped = steps[start..end].to_vec();
        swapped.rotate_left(pair[0]);
        if saves_one && space.after(states[start], &swapped) == Some(states[end]) {
            steps[start..end].copy_from_slice(&swapped);
            return true;
        }
        start += pair[0];
    }
    false
}
