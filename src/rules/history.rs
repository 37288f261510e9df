//! The moves of one attempt, stored as what each changed rather than as copies of the wire.

use super::position::Change;
use crate::grid::Direction;
use crate::wire::Bend;

#[derive(Clone, Copy, Debug)]
struct Record {
    direction: Direction,
    pushed: bool,
    at: u32,
    removed: u32,
    added: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    records: Vec<Record>,
    /// The bends that the moves removed, end to end.
    removed: Vec<Bend>,
}

impl History {
    pub fn push(&mut self, change: Change) {
        self.records.push(Record {
            direction: change.direction,
            pushed: change.pushed,
            at: change.at as u32,
            removed: change.removed.len() as u32,
            added: change.added as u32,
        });
        self.removed.extend(change.removed);
    }

    pub fn pop(&mut self) -> Option<Change> {
        let Record { direction, pushed, at, removed, added } = self.records.pop()?;
        let removed = self.removed.split_off(self.removed.len() - removed as usize);
        Some(Change { direction, pushed, at: at as usize, removed, added: added as usize })
    }

    pub fn steps(&self) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator {
        self.records.iter().map(|record| record.direction)
    }
}
