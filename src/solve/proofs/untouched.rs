//! Proves that no taut wire of any length reaches a socket, or that none which does can light some
//! lamp.
//!
//! There are infinitely many wires but only finitely many legs. A leg can be part of a winning wire
//! only if the leg graph has a path to it from the outlet, and from it to a socket. This catches a
//! case that `reach` misses: a lamp in plain view that nothing could hold the wire against.

use rustc_hash::FxHashMap;

use super::reach::OutOfReach;
use crate::level::Puzzle;
use crate::solve::budget::{Budget, GaveUp, TURN};
use crate::solve::state::layouts::FIRST_LAYOUT;
use crate::solve::state::space::Space;
use crate::solve::state::swing_cache::{LegId, ROOT_LEG};
use crate::solve::winning_wires::leg_graph::{LegEnd, LegGraph};

/// `None` proves nothing. Boards with crates, twins or joined edges have too many legs, and always
/// give `None`.
pub(crate) fn beyond_any_wire(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
) -> Result<Option<OutOfReach>, GaveUp> {
    let space = &mut Space::new(puzzle);
    if space.has_crates() || space.has_twin() || space.cache.extent.wrap {
        return Ok(None);
    }
    let lit = budget.turn(100 * TURN, 0, |budget| lit_by_any_wire(space, budget))?;
    Ok(match lit {
        None => None,
        Some(None) => Some(OutOfReach::Socket),
        Some(Some(lit)) => {
            let first_dark = space.cache.coder.lamps.get(lit.trailing_ones() as usize);
            first_dark.copied().map(OutOfReach::Lamp)
        }
    })
}

/// Returns the lamps that some wire to a socket could light, or `None` if no wire reaches a socket.
fn lit_by_any_wire(space: &mut Space, budget: &mut Budget<'_>) -> Result<Option<u64>, GaveUp> {
    let mut graph = LegGraph::new(space, FIRST_LAYOUT, f64::INFINITY, 0);
    let mut legs_before: FxHashMap<LegId, Vec<LegId>> = FxHashMap::from_iter([(ROOT_LEG, vec![])]);
    let mut to_socket = Vec::new();
    let mut lit = 0;
    let mut open = vec![ROOT_LEG];
    while let Some(leg) = open.pop() {
        let onward = graph.onward(space, leg);
        budget
            .spend(2 * onward.len() as u64 + space.take_work(), || space.bytes() + graph.bytes)?;
        for onward in onward.iter().filter(|onward| onward.can_follow(space, leg)) {
            match onward.end {
                LegEnd::Socket(spot) => {
                    lit |= space.cache.coder.may_light(space.cache.spots[spot as usize].touches);
                    to_socket.push(leg);
                }
                LegEnd::Bend(next) => {
                    open.extend((!legs_before.contains_key(&next)).then_some(next));
                    legs_before.entry(next).or_default().push(leg);
                }
            }
        }
    }
    let reaches_a_socket = !to_socket.is_empty();
    while let Some(leg) = to_socket.pop() {
        lit |= space.cache.coder.may_light(space.cache.legs[leg as usize].touches);
        to_socket.extend(legs_before.remove(&leg).into_iter().flatten());
    }
    Ok(reaches_a_socket.then_some(lit))
}
