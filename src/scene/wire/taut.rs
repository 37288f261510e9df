//! Converts the taut wire to a coloured `Cord` for drawing. A very long wire is cut to the part
//! nearest the robots.

use super::cord::{Cord, Stretch};
use super::motion::at_rest;
use super::wire_path::{Ground, Waypoint, stretches};
use crate::grid::Mover;
use crate::level::Puzzle;
use crate::rules::Hue;
use crate::wire::{Rank, Wire};

/// The most bends drawn from each robot's end, in an animation frame and in a still picture.
pub(crate) const BENDS_IN_A_FRAME: usize = 20_000;
pub(crate) const BENDS_IN_A_STILL: usize = 500_000;

pub(crate) struct TautWire<'a> {
    pub puzzle: &'a Puzzle,
    pub wire: &'a Wire,
    pub ground: Ground<'a>,
    pub most_bends: usize,
    /// The colour that the wire has where a leg starts.
    pub hue_before: &'a dyn Fn(Rank) -> Hue,
}

impl TautWire<'_> {
    pub fn at_rest(&self) -> Cord {
        self.moving(Mover::Robot, |wire| at_rest(wire, self.ground))
    }

    /// The cord during a move. `lay` gets the wire oriented to end at `mover`, and returns its
    /// waypoints.
    pub fn moving(&self, mover: Mover, lay: impl FnOnce(&Wire) -> Vec<Waypoint>) -> Cord {
        let mut stretches = self.part(mover, self.most_bends, lay);
        if self.puzzle.twin().is_some()
            && let Some(left_out) = self.wire.bend_count().checked_sub(self.most_bends + 1)
        {
            let bends = left_out.min(self.most_bends);
            let other = self.part(mover.other(), bends, |wire| at_rest(wire, self.ground));
            let at = if mover == Mover::Robot { 0 } else { stretches.len() };
            stretches.splice(at..at, other);
        }
        let used = self.puzzle.length.map_or(0.0, |length| self.wire.length() / length) as f32;
        Cord { stretches, used, is_barrier: !self.puzzle.crossing, ..Cord::default() }
    }

    /// The part that is within `bends` bends of `mover`, in the order of the point list.
    fn part(
        &self,
        mover: Mover,
        bends: usize,
        lay: impl FnOnce(&Wire) -> Vec<Waypoint>,
    ) -> Vec<Stretch> {
        let waypoints = lay(&self.wire.seen_from(mover, bends));
        let (waypoints, mut hue) = match mover {
            Mover::Robot => (waypoints, (self.hue_before)(self.wire.rank_from_end(bends))),
            Mover::Twin => {
                (waypoints.into_iter().rev().map(Waypoint::reversed).collect(), Hue::Plain)
            }
        };
        let dyed = |(points, from): (_, &Waypoint)| {
            hue = from.dye.unwrap_or(hue);
            Stretch { points, hue }
        };
        stretches(&waypoints, self.puzzle.board.extent)
            .into_iter()
            .zip(&waypoints)
            .map(dyed)
            .collect()
    }
}
