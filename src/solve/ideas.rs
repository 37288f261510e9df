//! The rule for each [`Idea`]: which moves use it. Forbidding an idea forbids those moves.

use itertools::Itertools;

use super::state::space::{Space, State};
use super::state::touches::switches_in;
use crate::grid::{Cell, Mover, Point, Segment, Step, StepKind, cross};
use crate::level::Idea;
use crate::rules::StepLine;
use crate::wire::Wire;

/// One move between two states.
pub(crate) struct Move<'a> {
    pub space: &'a mut Space,
    pub before: State,
    pub step: Step,
    pub after: State,
}

impl Move<'_> {
    pub fn uses(&mut self, idea: Idea) -> bool {
        let is_tug = self.step.kind == StepKind::Tug;
        let [before, after] = [self.before, self.after].map(|state| self.space.touch_bits(state));
        let lamps = self.space.cache.coder.all_lamps;
        match idea {
            Idea::LetGo => before & !after & lamps != 0,
            Idea::OffPad => self.crate_move().is_some_and(|[from, _]| self.is_pad(from)),
            Idea::Haul => is_tug,
            Idea::Pulley => is_tug && self.turns_before_crate(),
            Idea::Tow => !is_tug && self.tows(),
            Idea::Skip => self.space.has_twin() && self.swings_over_twin(),
            Idea::Borrow => switches_in(before).0 & !switches_in(after).0 != 0,
            Idea::Afar => self.is_any_far(after & !before & lamps),
            Idea::Unwind => !is_tug && self.unwinds(),
            Idea::Cross => self.steps_over_wire(),
            Idea::LapBack => {
                self.space.cache.extent.wrap && self.laps(self.after) < self.laps(self.before)
            }
            Idea::Post | Idea::Graze | Idea::Coil => {
                self.space.is_won(self.after) && win_uses(self.space, self.after, idea)
            }
        }
    }

    fn is_pad(&self, cell: Cell) -> bool {
        self.space.cache.puzzle.board.tile(cell).is_pad()
    }

    fn crate_move(&self) -> Option<[Cell; 2]> {
        self.space.crate_move(self.before, self.after)
    }

    /// The wire's points, from the end that stands still to the robot that moves.
    fn points(&mut self, state: State) -> Vec<Point> {
        let wire = self.space.wire(state);
        let bends = wire.bends().map(|bend| bend.at);
        let mut points: Vec<_> =
            [wire.outlet()].into_iter().chain(bends).chain([wire.end()]).collect();
        if self.step.mover == Mover::Twin {
            // The twin is always stored on lap 0. Here it is the other robot that must stay put.
            let laps = wire.end() - self.space.cache.extent.fold(wire.end().cell()).centre();
            points = points.into_iter().rev().map(|point| point - laps).collect();
        }
        points
    }

    fn turns_before_crate(&mut self) -> bool {
        let points = self.points(self.before);
        !touches_crate(self.space, self.before, points[points.len() - 2])
    }

    fn tows(&mut self) -> bool {
        let (Some([_, to]), Some(way)) = (self.crate_move(), self.step.direction()) else {
            return false;
        };
        let extent = self.space.cache.extent;
        let is_at_front = |corner: &Point| {
            let cells = corner.cells_around();
            let has_cell_ahead = |cell: &Cell| cells.contains(&cell.step(way));
            cells.iter().any(|cell| extent.fold(*cell) == to && has_cell_ahead(cell))
        };
        self.points(self.after).iter().filter(|point| point.is_corner()).any(is_at_front)
    }

    fn unwinds(&mut self) -> bool {
        let (before, after) = (self.points(self.before), self.points(self.after));
        self.crate_move().is_none() && !after.starts_with(&before[..before.len() - 1])
    }

    /// Whether the waiting twin is in the area that the wire has swept, which is the polygon between
    /// the old wire and the new one.
    fn swings_over_twin(&mut self) -> bool {
        let (before, after) = (self.points(self.before), self.points(self.after));
        let shared = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
        let swept: Vec<_> =
            before[shared - 1..].iter().chain(after[shared..].iter().rev()).collect();
        let extent = self.space.cache.extent;
        let laps = swept.iter().map(|point| (point.x - before[0].x).div_euclid(2 * extent.width));
        let (first, last) = laps.minmax().into_option().filter(|_| extent.wrap).unwrap_or((0, 0));
        (first..=last).any(|lap| {
            let twin = before[0] + Point::new(2 * extent.width * lap, 0);
            let is_on = |(&a, &b): (&Point, &Point)| {
                cross(a - twin, b - twin) == 0
                    && (a - twin).in_cells().dot((b - twin).in_cells()) < 0.0
            };
            // The twin's own leg turns about it, and so sweeps round it but not over it.
            let is_pivot = lap == 0 && shared == 1;
            after.iter().tuple_windows().any(is_on) || !is_pivot && winds_round(&swept, twin)
        })
    }

    /// Whether any of the lamps with these bits has no robot beside it, diagonals included.
    fn is_any_far(&self, lamp_bits: u64) -> bool {
        let (cache, near) = (&self.space.cache, || itertools::iproduct!(-1..=1, -1..=1));
        let is_beside = |lamp: Cell, robot: Cell| {
            near().any(|(dx, dy)| cache.extent.fold(robot.shifted(dx, dy)) == lamp)
        };
        let mut lamps =
            cache.coder.lamps.iter().enumerate().filter(|(bit, _)| lamp_bits >> bit & 1 == 1);
        lamps.any(|(_, &lamp)| !self.space.robots(self.after).any(|robot| is_beside(lamp, robot)))
    }

    /// Whether `crossing = false` would refuse the step, given the wire as it lay before any push.
    fn steps_over_wire(&mut self) -> bool {
        let Some(way) = self.step.direction() else { return false };
        let (laws, points) = (self.space.cache.laws.without_crossing(), self.points(self.before));
        let line = StepLine::new(points[points.len() - 1].cell(), way);
        let mut legs = points.array_windows().rev().map(|&[from, to]| Segment::new(from, to));
        legs.next().is_some_and(|own| laws.own_leg_bars(own, line))
            || legs.any(|leg| laws.fixed_leg_bars(leg, line))
    }

    /// How many joined edges lie between the robot and its start, or its twin.
    fn laps(&mut self, state: State) -> u32 {
        self.space
            .wire(state)
            .end()
            .cell()
            .x
            .div_euclid(self.space.cache.extent.width)
            .unsigned_abs()
    }
}

/// Whether the winning state `win` uses an idea that is about how the wire ends up.
pub(crate) fn win_uses(space: &mut Space, win: State, idea: Idea) -> bool {
    let (extent, bends) =
        (space.cache.extent, |wire: Wire| wire.bends().map(|bend| bend.at).collect_vec());
    match idea {
        Idea::Post => {
            bends(space.wire(win)).into_iter().any(|corner| touches_crate(space, win, corner))
        }
        Idea::Coil => {
            !bends(space.wire(win)).iter().map(|corner| extent.fold(corner.cell())).all_unique()
        }
        Idea::Graze => {
            let held = bends(space.wire(win)).into_iter().flat_map(Point::cells_around);
            let held = held.map(|cell| extent.fold(cell)).collect_vec();
            space.cache.coder.lamps.iter().any(|lamp| !held.contains(lamp))
        }
        _ => false,
    }
}

/// Whether `corner` is a corner of a crate.
fn touches_crate(space: &Space, state: State, corner: Point) -> bool {
    corner
        .cells_around()
        .iter()
        .any(|&cell| space.crates(state).contains(&space.cache.extent.fold(cell)))
}

/// Whether the closed polygon through `corners` winds round `point`.
fn winds_round(corners: &[&Point], point: Point) -> bool {
    let crossing = |(&&a, &&b): (&&Point, &&Point)| {
        let side = cross(a - point, b - point).signum();
        match (a.y <= point.y, b.y <= point.y) {
            (true, false) => side.max(0),
            (false, true) => side.min(0),
            _ => 0,
        }
    };
    corners.iter().circular_tuple_windows().map(crossing).sum::<i64>() != 0
}
