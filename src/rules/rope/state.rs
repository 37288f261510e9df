//! One moment of a rope level, and the tick that leads to the next.

use glam::DVec2;

use super::checkpoint::Checkpoint;
use super::lamps::{LampMap, Lamps};
use super::robot::{HALF, RopeRobot};
use super::{RopeEvent, wedge};
use crate::grid::{Cell, Solids};
use crate::level::moves::Held;
use crate::level::{Puzzle, Tile};
use crate::rope::{RADIUS, Rope, floor, overlaps};

/// The rope's length in cells if the level sets no `length`, and the most that any level gets.
const DEFAULT_LENGTH: f64 = 10_000.0;
const MAX_LENGTH: f64 = 1_000_000.0;
/// A fuse counts as touched within this many cells.
const TOUCH: f64 = 0.001;
/// A robot that moves less than this many cells in a tick may be wedged.
const STILL: f64 = 0.001;

/// What stays the same throughout a level.
#[derive(Debug)]
pub(crate) struct LevelData {
    pub puzzle: Puzzle,
    lamps: LampMap,
    solids: Solids,
}

impl LevelData {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = &puzzle.board;
        Self { puzzle: puzzle.clone(), lamps: LampMap::new(board), solids: board.solids() }
    }

    pub fn lamp_count(&self) -> usize {
        self.lamps.count
    }

    pub fn lap_of(&self, x: f64) -> i32 {
        floor(x).div_euclid(self.puzzle.board.extent.width)
    }

    /// Moves the robot for one tick, and returns the fuse that it then touches, if any.
    pub(super) fn move_robot(
        &self,
        robot: &mut RopeRobot,
        held: Held,
        report: &mut impl FnMut(RopeEvent),
    ) -> Option<Cell> {
        let before = robot.body.centre;
        robot.step(&self.solids, held, report);
        if robot.body.centre.distance(before) < STILL {
            wedge::free(robot, &self.solids, held);
        }
        overlaps(robot.body.centre, HALF + TOUCH, |cell| self.puzzle.board.tile(cell) == Tile::Fuse)
    }
}

#[derive(Clone, Debug)]
pub(super) struct RopeState {
    pub robot: RopeRobot,
    pub rope: Rope,
    pub lamps: Lamps,
    pub solved: bool,
    /// The ticks since the player last restarted. A fuse does not reset this, because a move string
    /// continues past one.
    pub ticks: usize,
    /// The latest checkpoint. The previous one is found in the state one tick before it.
    pub checkpoint: Checkpoint,
    /// The highest row that the robot has stood in since the checkpoint.
    highest_row: i32,
}

impl RopeState {
    pub fn new(world: &LevelData) -> Self {
        let LevelData { puzzle, solids, .. } = world;
        let (outlet, middle) = (puzzle.outlet().in_cells(), puzzle.start.centre().in_cells());
        let length = puzzle.length.unwrap_or(DEFAULT_LENGTH).min(MAX_LENGTH);
        // The rope keeps clear of the charger as of any solid, so its first piece is rigid.
        let anchor = outlet + (middle - outlet) * 2.0 * RADIUS;
        let standing = DVec2::new(middle.x, f64::from(puzzle.start.y + 1) - HALF.y);
        let in_reach = anchor.distance(standing) + RADIUS <= length;
        let centre = if in_reach { standing } else { middle };
        let robot = RopeRobot::new(solids, anchor, centre, length - RADIUS);
        let rope = Rope::along(robot.taut_path.points(), robot.winch.paid_out());
        let mut lamps = Lamps::default();
        lamps.update((&puzzle.board, &world.lamps), rope.nodes(), 0, &mut drop);
        let (checkpoint, highest_row) = (Checkpoint::default(), i32::MAX);
        Self { robot, rope, lamps, solved: false, ticks: 0, checkpoint, highest_row }
    }

    pub fn tick(&mut self, world: &LevelData, held: Held, report: &mut impl FnMut(RopeEvent)) {
        let board = &*world.puzzle.board;
        self.ticks += 1;
        if let Some(fuse) = world.move_robot(&mut self.robot, held, report) {
            *self = Self { ticks: self.ticks, ..Self::new(world) };
            return report(RopeEvent::Zapped(board.extent.fold(fuse)));
        }
        let RopeRobot { taut_path, winch, .. } = &self.robot;
        let unchanged = self.rope.step(&world.solids, taut_path, winch.paid_out());
        self.lamps.update((board, &world.lamps), self.rope.nodes(), unchanged, report);
        let centre = self.robot.body.centre;
        let cell = Cell::new(floor(centre.x), floor(centre.y));
        if board.tile(cell) == Tile::Socket && self.is_ready(world) {
            self.solved = true;
            return report(RopeEvent::Won);
        }
        if !self.robot.body.grounded {
            return;
        }
        self.highest_row = self.highest_row.min(cell.y);
        // A robot that is on its way down to the next lamp has not fallen.
        let has_fallen =
            cell.y > self.highest_row && self.lamps.last().is_some_and(|lamp| cell.y > lamp.y);
        let (lap, lamps) = (self.lap(world), self.lamps.count());
        let here = Checkpoint { tick: self.ticks, at: centre, lap, lamps };
        if here.replaces(&self.checkpoint, has_fallen, &world.puzzle) {
            (self.checkpoint, self.highest_row) = (here, cell.y);
        }
    }

    pub fn lap(&self, world: &LevelData) -> i32 {
        world.lap_of(self.robot.body.centre.x)
    }

    pub fn is_ready(&self, world: &LevelData) -> bool {
        self.lamps.count() == world.lamp_count()
            && world.puzzle.laps.is_none_or(|lap| lap == self.lap(world))
    }

    /// The approximate size of a clone, in bytes.
    pub fn weight(&self) -> usize {
        512 + 32
            * (self.rope.nodes().len() + self.robot.taut_path.bend_count() + self.lamps.count())
    }
}
