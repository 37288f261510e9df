//! Checkpoints in a rope level. They are derived from the moves, so levels and saves do not store
//! them.

use glam::DVec2;

use crate::grid::Cell;
use crate::level::{Board, Puzzle, Tile};
use crate::rope::floor;

/// The fewest ticks between checkpoints, so that going back by one makes a real difference.
const LEAST_GAP: usize = 180;
/// The distance in cells within which a running robot stops.
const SKID: f64 = 0.45;

/// A moment to return to. The default value is the start of the level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Checkpoint {
    pub tick: usize,
    /// The robot's centre.
    pub at: DVec2,
    pub lap: i32,
    pub lamps: usize,
}

impl Checkpoint {
    /// Whether this should become the new checkpoint: the robot has made enough progress since
    /// `last`, and is safe. Lamps are no progress if it `has_fallen` away from them, since going
    /// back would then only return it to the foot of the jump that it missed.
    pub(super) fn replaces(&self, last: &Self, has_fallen: bool, puzzle: &Puzzle) -> bool {
        let is_nearer = |goal: i32| goal.abs_diff(self.lap) < goal.abs_diff(last.lap);
        let has_gained = puzzle.laps.map_or(self.lap != last.lap, is_nearer)
            || self.lamps > last.lamps && !has_fallen;
        has_gained && self.tick >= last.tick + LEAST_GAP && self.is_safe(&puzzle.board)
    }

    fn is_safe(&self, board: &Board) -> bool {
        let tile = |right: f64, down: i32| {
            board.tile(Cell::new(floor(self.at.x + right), floor(self.at.y) + down))
        };
        [-1.0, 1.0].into_iter().all(|side| {
            let is_live = [0, 1].into_iter().any(|down| tile(side, down) == Tile::Fuse);
            tile(side * SKID, 1).is_fixed_solid() && !is_live
        })
    }
}
