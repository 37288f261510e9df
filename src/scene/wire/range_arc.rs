//! Shows how far the remaining wire reaches, as an arc of dots round the last bend.

use glam::{DVec2, Vec2};

use crate::grid::{Cell, Extent, Mover};
use crate::scene::board::light::cast_ray;
use crate::scene::{Layer, Rgba, View};
use crate::wire::Wire;

/// In cells: the gap between dots, and how far from the robot they fade away.
const GAP: f64 = 0.24;
const SEEN_WITHIN: f64 = 3.6;

pub(crate) struct RangeArc {
    pivot: DVec2,
    /// The leg that leads to the pivot, if it is a bend.
    before: DVec2,
    robot: DVec2,
    radius: f64,
}

impl RangeArc {
    pub fn new(wire: &Wire, mover: Mover, length: f64) -> Self {
        let end = wire.seen_from(mover, 1);
        let (pivot, robot) = (end.last_leg().from.in_cells(), end.end().in_cells());
        let radius = pivot.distance(robot) + length - wire.length();
        Self { pivot, before: pivot - end.outlet().in_cells(), robot, radius }
    }

    /// Draws the dots only where the last leg could really lie: clear of the cells that `blocks`
    /// accepts, and without releasing its bend.
    pub fn draw(
        &self,
        layer: &mut Layer,
        view: &View,
        extent: Extent,
        colour: Rgba,
        blocks: &impl Fn(Cell) -> bool,
    ) {
        let leg = self.robot - self.pivot;
        // Counted from a fixed heading, so that the dots stand still as the robot moves.
        let step = std::f64::consts::TAU / (std::f64::consts::TAU * self.radius / GAP).ceil();
        let (nearest, each_way) = ((leg.to_angle() / step).round(), (SEEN_WITHIN / GAP) as i32);
        for dot in -each_way..=each_way {
            let way = DVec2::from_angle((nearest + f64::from(dot)) * step);
            let at = self.pivot + way * self.radius;
            let nearness = 2.5 * (1.0 - at.distance(self.robot) / SEEN_WITHIN);
            let unwinds = self.before.perp_dot(way) * self.before.perp_dot(leg) < 0.0;
            let (start, run) = (self.pivot + way * 0.01, self.radius as f32);
            let starts_inside = || blocks(Cell::containing(start));
            if nearness <= 0.0
                || unwinds
                || starts_inside()
                || cast_ray(start, way.as_vec2(), run, blocks) < run
            {
                continue;
            }
            for at in view.copies_of(extent, at) {
                view.pen(layer, at).disc(Vec2::ZERO, 0.035, colour.alpha(nearness as f32));
            }
        }
    }
}
