//! Finds a shortest walk between two cells by breadth-first search, ignoring the wire.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Cell, Direction};

/// The most cells that one search visits. A limit is needed because a wrapping board is infinite.
const MAX_SEARCHED: usize = 20_000;

/// Returns the steps from `from` to `to` over cells that pass `is_open`, or `None` if there is no
/// such walk within [`MAX_SEARCHED`] cells.
pub(crate) fn shortest_walk(
    from: Cell,
    to: Cell,
    is_open: impl Fn(Cell) -> bool,
) -> Option<Vec<Direction>> {
    let (mut came_by, mut queue) = (FxHashMap::default(), VecDeque::from([from]));
    while let Some(cell) =
        queue.pop_front().filter(|&cell| cell != to && came_by.len() < MAX_SEARCHED)
    {
        for direction in Direction::ALL {
            let next = cell.step(direction);
            if let Entry::Vacant(entry) = came_by.entry(next)
                && next != from
                && is_open(next)
            {
                entry.insert(direction);
                queue.push_back(next);
            }
        }
    }
    let (mut steps, mut cell) = (Vec::new(), to);
    while cell != from {
        let direction = *came_by.get(&cell)?;
        steps.push(direction);
        cell = cell.step(direction.opposite());
    }
    steps.reverse();
    Some(steps)
}
