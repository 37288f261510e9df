//! Putting the moves of twins in an order that a person would choose.

use crate::grid::{Mover, Step};
use crate::solve::state::space::{Space, State};

/// The same moves to the same end, with one robot's run put before the other's wherever that is
/// allowed and saves a hand-over. `active` has the turn at `from`.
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
        // A swap joins each run to its neighbour, but the very first may have the turn already.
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
