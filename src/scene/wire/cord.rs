//! Drawing the wire or the rope: thick, warm and glowing, with later strands plainly on top.

use glam::{DVec2, Vec2};
use itertools::Itertools;

use crate::grid::Extent;
use crate::level::Dye;
use crate::rules::Hue;
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::{Ambience, Layer, Palette, Pen, Rgba, View};

const WIDTH: f32 = 0.115;
/// The shortest segment of a curve, in pixels. Shorter ones look no rounder.
const SHORTEST_CHORD: f32 = 3.0;
/// The `_GAP` constants are spacings along the wire, in cells.
const BAR_GAP: f64 = 0.18;
const BEAD_GAP: f64 = 0.36;
const PULSE_GAP: f64 = 3.0;
/// Below this many pixels per cell, the wire has half as many pulses, since each must be repainted.
const CROWDED_SCALE: f32 = 40.0;
const PULSE_SPEED: f64 = 2.6;
/// The most stretches drawn in a close view. With more, the older ones are hidden under the newer
/// anyway.
const MAX_DRAWN: usize = 2500;
/// With fewer stretches than this, culling the hidden ones costs more than drawing them.
const FEW: usize = 250;

#[derive(Clone, Debug)]
pub(crate) struct Stretch {
    pub points: Vec<DVec2>,
    pub hue: Hue,
}

impl Stretch {
    pub fn plain(points: Vec<DVec2>) -> Self {
        Self { points, hue: Hue::Plain }
    }
}

/// The wire or rope to draw, as stretches in order, each starting where the last ended.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cord {
    pub stretches: Vec<Stretch>,
    /// The fraction of the allowed length that is in use.
    pub used: f32,
    /// How far the middle of each straight leg is flung sideways, in cells.
    pub twang: f32,
    /// Whether to draw every stretch, however many there are.
    pub in_full: bool,
    /// Whether the robot may not cross the wire, which is shown by a rail on each side.
    pub is_barrier: bool,
}

/// A copy of a stretch that is in view, in cells from the view's centre.
struct Placed {
    points: Vec<Vec2>,
    /// The distance along the cord at which this stretch starts, in cells.
    distance: f64,
    hue: Hue,
}

impl Cord {
    pub fn draw(
        &self,
        layer: &mut Layer,
        view: &View,
        extent: Extent,
        palette: &Palette,
        ambience: Ambience,
    ) {
        let mut placed = self.place(view, extent);
        let colour_of = |part: &Placed| self.colour_of(part, palette);
        placed
            .iter_mut()
            .for_each(|part| thin_curve(&mut part.points, SHORTEST_CHORD / view.scale));
        let mut pen = view.pen(layer, view.centre);
        if view.scale < FINE_SCALE {
            let width = WIDTH.max(2.0 / view.scale);
            for part in &placed {
                pen.line(part.points.iter().copied(), width, colour_of(part));
            }
            return;
        }
        for part in &placed {
            pen.haze(part.points.iter().copied(), 0.62, colour_of(part).alpha(0.2));
        }
        for part in placed.iter().filter(|_| self.is_barrier) {
            pen.line(part.points.iter().copied(), WIDTH + 0.15, palette.text);
        }
        let (pixel, casing) = (1.0 / view.scale, if self.is_barrier { 0.09 } else { 0.05 });
        for part in &placed {
            let colour = colour_of(part);
            let edge = colour.mix(palette.shadow, 0.78);
            pen.line(part.points.iter().copied(), WIDTH + casing, edge);
            // Each layer of colour starts a little further back, to hide the joint in the layer
            // below.
            pen.line(lengthened(&part.points, pixel), WIDTH, colour);
            let is_plain = part.hue == Hue::Plain;
            let core = if is_plain { palette.light } else { colour.mix(Rgba::WHITE, 0.6) };
            pen.line(lengthened(&part.points, 2.0 * pixel), WIDTH * 0.36, core);
            match part.hue {
                Hue::Plain => {}
                Hue::Dyed(Dye::Pink) => bars(&mut pen, part, edge),
                Hue::Dyed(Dye::Aqua) => beads(&mut pen, part, core, edge),
            }
            if ambience.energy > 0.0 {
                pulses(&mut pen, part, ambience);
            }
        }
    }

    /// The stretches that cross the row that `at` is in, except any that ends at `at`.
    pub fn without_end_at(&self, at: DVec2) -> Self {
        let passes = |stretch: &&Stretch| {
            let points = stretch.points.iter().copied();
            let (min, max) =
                points.fold((DVec2::MAX, DVec2::MIN), |(min, max), p| (min.min(p), max.max(p)));
            let ends_here = stretch.points.iter().any(|point| point.distance(at) < 0.01);
            !ends_here && min.y < at.y + 0.7 && max.y > at.y - 0.7
        };
        let stretches = self.stretches.iter().filter(passes).cloned().collect();
        Self { stretches, ..*self }
    }

    fn colour_of(&self, part: &Placed, palette: &Palette) -> Rgba {
        match part.hue {
            Hue::Plain => palette.wire_at(self.used),
            Hue::Dyed(dye) => palette.of_dye(dye),
        }
    }

    /// Draws the cord as a dashed line, to preview a possible wire.
    pub fn draw_ghost(&self, layer: &mut Layer, view: &View, extent: Extent, colour: Rgba) {
        let mut pen = view.pen(layer, view.centre);
        for part in self.place(view, extent) {
            for (at, along) in marks(&part, 0.3, 0.0) {
                pen.line([at - along * 0.085, at + along * 0.085], 0.065, colour);
            }
        }
    }

    fn place(&self, view: &View, extent: Extent) -> Vec<Placed> {
        let (mut placed, mut distance, (low, high)) = (Vec::new(), 0.0, view.bounds());
        let drawn = self.stretches.iter().filter(|stretch| stretch.points.len() > 1);
        for &Stretch { points: ref stretch, hue } in drawn {
            let bounds = (stretch[0], stretch[0]);
            let (min, max) = stretch.iter().fold(bounds, |(min, max), &p| (min.min(p), max.max(p)));
            for shift in view.copies(extent, min, max) {
                let mut points: Vec<_> = stretch.iter().map(|&point| point + shift).collect();
                // Only the first leg can be long, and it may be many laps long.
                let (from, to) = (points[0], points[1]);
                if (to.x - from.x).abs() > high.x - low.x {
                    let within = |end: DVec2| {
                        from.lerp(to, (end.x.clamp(low.x, high.x) - from.x) / (to.x - from.x))
                    };
                    (points[0], points[1]) = (within(from), within(to));
                    points.truncate(if (low.x..high.x).contains(&to.x) {
                        stretch.len()
                    } else {
                        2
                    });
                }
                let distance = distance + points[0].distance(from);
                let points = points.into_iter().map(|point| (point - view.centre).as_vec2());
                placed.push(Placed { points: self.plucked(points.collect()), distance, hue });
            }
            distance += stretch.array_windows().map(|[a, b]| a.distance(*b)).sum::<f64>();
        }
        if placed.len() <= FEW {
            return placed;
        }
        // A stretch that lies under a later one, to the pixel, adds nothing.
        let ends = |part: &Placed| {
            [0, 1, part.points.len() - 1]
                .map(|index| (part.points[index] * view.scale).round().as_ivec2())
        };
        let most = if self.in_full || view.scale < FINE_SCALE { usize::MAX } else { MAX_DRAWN };
        let mut newest: Vec<_> = placed.into_iter().rev().unique_by(ends).take(most).collect();
        newest.reverse();
        newest
    }

    fn plucked(&self, mut points: Vec<Vec2>) -> Vec<Vec2> {
        let (from, leg) = (points[0], points[1] - points[0]);
        if self.twang != 0.0 && leg.length() > 1.2 {
            let bow = |share: f32| {
                from + leg * share
                    + leg.perp().normalize() * self.twang * 4.0 * share * (1.0 - share)
            };
            points.splice(1..1, [0.2, 0.4, 0.6, 0.8].map(bow));
        }
        points
    }
}

/// Drops each point that is within `least` of the previous one. The first two and last two are
/// kept, since they set the direction at the joints.
fn thin_curve(points: &mut Vec<Vec2>, least: f32) {
    let (count, mut index, mut last) = (points.len(), 0, points[0]);
    points.retain(|&point| {
        let is_kept = index < 2 || index + 2 >= count || point.distance(last) >= least;
        index += 1;
        if is_kept {
            last = point;
        }
        is_kept
    });
}

fn lengthened(points: &[Vec2], by: f32) -> impl Iterator<Item = Vec2> {
    let start = points[0] + (points[0] - points[1]).normalize_or_zero() * by;
    [start].into_iter().chain(points[1..].iter().copied())
}

/// The position and direction of evenly spaced marks on `part`: `gap` apart along the cord, offset
/// by `phase`.
fn marks(part: &Placed, gap: f64, phase: f64) -> Vec<(Vec2, Vec2)> {
    let (mut marks, mut next) = (Vec::new(), (phase - part.distance).rem_euclid(gap) as f32);
    for [from, to] in part.points.array_windows() {
        let (along, length) = ((*to - *from).normalize_or_zero(), from.distance(*to));
        while next < length {
            marks.push((*from + along * next, along));
            next += gap as f32;
        }
        next -= length;
    }
    marks
}

fn bars(pen: &mut Pen<'_>, part: &Placed, ink: Rgba) {
    for (at, along) in marks(part, BAR_GAP, 0.0) {
        let across = along.perp() * WIDTH * 0.6;
        pen.line([at - across, at + across], 0.06, ink);
    }
}

fn beads(pen: &mut Pen<'_>, part: &Placed, colour: Rgba, edge: Rgba) {
    for (at, _) in marks(part, BEAD_GAP, 0.0) {
        pen.disc(at, 0.118, edge);
        pen.disc(at, 0.093, colour);
    }
}

fn pulses(pen: &mut Pen<'_>, part: &Placed, ambience: Ambience) {
    let gap = if pen.scale < CROWDED_SCALE { 2.0 * PULSE_GAP } else { PULSE_GAP };
    for (at, _) in marks(part, gap, f64::from(ambience.time) * PULSE_SPEED) {
        pen.glow(at, 0.2, Rgba::WHITE.alpha(0.75 * ambience.energy));
        pen.disc(at, WIDTH * 0.45, Rgba::WHITE.alpha(ambience.energy));
    }
}
