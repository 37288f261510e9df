//! The robot of a rope level without the rope's nodes, for searches.
//!
//! The nodes never pull on the robot, so a scout moves exactly as the robot does in the game, at a
//! small part of the cost. It cannot tell which lamps are lit.

use super::Body;
use super::robot::RopeRobot;
use super::state::{LevelData, RopeState};
use crate::level::moves::Held;
use crate::rope::TautPath;

#[derive(Clone, Debug)]
pub(crate) struct Scout(RopeRobot);

impl Scout {
    pub fn new(level: &LevelData) -> Self {
        Self(RopeState::new(level).robot)
    }

    /// Plays one tick, and returns whether the robot kept clear of every fuse.
    pub fn tick(&mut self, level: &LevelData, held: Held) -> bool {
        level.move_robot(&mut self.0, held, &mut drop).is_none()
    }

    pub fn body(&self) -> Body {
        self.0.body
    }

    pub fn taut_path(&self) -> &TautPath {
        &self.0.taut_path
    }

    /// The rope that has left the winch, slack included.
    pub fn paid_out(&self) -> f64 {
        self.0.winch.paid_out()
    }
}
