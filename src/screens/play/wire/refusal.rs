//! The picture of a refusal: a dashed ghost of the move, and a ring where it goes wrong. Every mark
//! is light on a dark edge, so that it reads on any floor and without colour.

use glam::DVec2;

use crate::grid::{Cell, Extent, Mover};
use crate::rules::{Cause, Fault};
use crate::scene::{Layer, Palette, Pen, Rgba, View};
use crate::screens::prelude::*;

/// How much wider than a line its dark edge is, and the length of a dash with its gap, in cells.
const EDGE: f32 = 0.06;
const DASH: f64 = 0.25;
const GHOST_WIDTH: f32 = 0.06;
/// The radius of a ring round a point, and round a cell.
const POINT: f32 = 0.3;
const CELL: f32 = 0.66;

struct Marker<'a> {
    layer: &'a mut Layer,
    view: &'a View,
    extent: Extent,
    palette: &'a Palette,
}

pub(super) fn draw_cause(cause: &Cause, frame: &mut Frame, view: &View, extent: Extent) {
    let palette = frame.palette;
    let mut marker = Marker { layer: frame.scene.new_layer(view.port), view, extent, palette };
    // A ghost is only an outline where it would hide the very thing that stops it.
    let is_hollow = |cell| match cause.fault {
        Fault::Obstacle(other) | Fault::Gate { gate: other, .. } => other == cell,
        _ => false,
    };
    if let Some(push) = cause.push {
        marker.ghost_crate(push.to(), push.direction.vector(), is_hollow(push.to()));
    }
    if let Some((mover, cell)) = cause.walker {
        marker.ghost_robot(mover, cell, is_hollow(cell));
    }
    marker.line(&cause.wire, GHOST_WIDTH, palette.text, Some(DASH));
    marker.fault(&cause.fault);
}

/// Rounded up to a tenth, so that it never reads as nothing.
pub(super) fn shortfall(cells: f64) -> f64 {
    (10.0 * cells - 1e-9).ceil().max(1.0) / 10.0
}

fn middle(cell: Cell) -> DVec2 {
    cell.centre().in_cells()
}

/// Calls `draw` with the width and colour of a line's dark edge, and then with its own.
fn edged(width: f32, colour: Rgba, palette: &Palette, mut draw: impl FnMut(f32, Rgba)) {
    draw(width + EDGE, palette.shadow.alpha(0.85));
    draw(width, colour);
}

impl Marker<'_> {
    /// The danger colour, pale enough to stand out from its edge in greyscale.
    fn alarm(&self) -> Rgba {
        self.palette.danger.mix(Rgba::WHITE, 0.2)
    }

    fn fault(&mut self, fault: &Fault) {
        match fault {
            Fault::Obstacle(cell) => self.ring(middle(*cell), CELL),
            Fault::Gate { gate, switches } => {
                self.ring(middle(*gate), CELL);
                switches.iter().for_each(|&switch| self.dashed_ring(switch));
            }
            Fault::Pinch { at, solid: cell } | Fault::Fuse { at, fuse: cell } => {
                self.outline(*cell);
                self.ring(*at, POINT);
            }
            Fault::Crossing { at, strand } => {
                self.line(strand, 0.07, self.alarm(), None);
                self.ring(*at, POINT);
            }
            Fault::Length { excess, short_by } => {
                self.ring(excess[0], POINT);
                self.line(excess, 0.16, self.alarm(), None);
                // The excess is often too short to see, so its length is written beside it.
                let figure = format!("+{:.1}", shortfall(*short_by));
                self.at(excess[0] - DVec2::Y * 0.62, |pen, palette| {
                    pen.rounded(Rect::around(Vec2::ZERO, vec2(0.86, 0.42)), 0.14, palette.shadow);
                    pen.text(&figure, Vec2::ZERO, 0.3, palette.text).bold();
                });
            }
            Fault::Slack(crates) => crates.iter().for_each(|&cell| self.dashed_ring(cell)),
            Fault::Balanced { cell, pulls } => {
                self.ring(middle(*cell), CELL);
                pulls.iter().for_each(|&(from, way)| self.arrow(from, way.as_vec2()));
            }
        }
    }

    /// Calls `draw` for each copy of `place` that is in view.
    fn at(&mut self, place: DVec2, draw: impl Fn(&mut Pen<'_>, &Palette)) {
        for copy in self.view.copies_of(self.extent, place) {
            draw(&mut self.view.pen(self.layer, copy), self.palette);
        }
    }

    fn ring(&mut self, place: DVec2, radius: f32) {
        let alarm = self.alarm();
        self.at(place, |pen, palette| {
            pen.ring(Vec2::ZERO, radius + 0.08, 0.2, palette.danger.alpha(0.22));
            edged(0.08, alarm, palette, |width, ink| pen.ring(Vec2::ZERO, radius, width, ink));
            pen.ring(Vec2::ZERO, radius, 0.028, Rgba::WHITE);
        });
    }

    /// Marks what the wire must touch. A solid ring marks what is wrong.
    fn dashed_ring(&mut self, cell: Cell) {
        self.at(middle(cell), |pen, palette| {
            edged(0.08, palette.text, palette, |width, ink| {
                for start in (0..10).map(|dash| dash as f32 / 10.0) {
                    pen.arc(Vec2::ZERO, CELL + 0.06, (start, start + 0.055), width, ink);
                }
            });
        });
    }

    fn outline(&mut self, cell: Cell) {
        let (square, alarm) = (Rect::around(Vec2::ZERO, Vec2::splat(0.94)), self.alarm());
        self.at(middle(cell), |pen, palette| {
            edged(0.05, alarm, palette, |width, ink| pen.frame(square, 0.12, width, ink));
        });
    }

    fn arrow(&mut self, from: DVec2, way: Vec2) {
        self.at(from, |pen, palette| {
            edged(0.1, palette.text, palette, |width, ink| {
                pen.line([Vec2::ZERO, way * 0.6], width, ink);
                pen.arrowhead(way * (0.75 + width), way * (0.12 + 1.8 * width), ink);
            });
        });
    }

    fn ghost_robot(&mut self, mover: Mover, cell: Cell, is_hollow: bool) {
        let (size, radius) = match mover {
            Mover::Robot => (vec2(0.68, 0.58), 0.2),
            Mover::Twin => (Vec2::splat(0.66), 0.33),
        };
        self.at(middle(cell), |pen, palette| {
            ghost_body(pen, size, radius, is_hollow, palette);
            for x in [-0.12, 0.12].into_iter().filter(|_| !is_hollow) {
                edged(0.07, palette.text, palette, |width, ink| {
                    pen.line([[x, -0.1], [x, 0.0]], width, ink)
                });
            }
        });
    }

    fn ghost_crate(&mut self, cell: Cell, way: Vec2, is_hollow: bool) {
        self.at(middle(cell), |pen, palette| {
            ghost_body(pen, Vec2::splat(0.86), 0.08, is_hollow, palette);
            if is_hollow {
                return;
            }
            let chevron =
                [way.perp() * 0.18 - way * 0.1, way * 0.1, -way.perp() * 0.18 - way * 0.1];
            edged(0.06, palette.text, palette, |width, ink| pen.line(chevron, width, ink));
        });
    }

    /// A leg may be many laps long, so only its part in view is drawn.
    fn line(&mut self, points: &[DVec2], width: f32, colour: Rgba, dash: Option<f64>) {
        let (view, (low, high), mut pieces) = (self.view, self.view.bounds(), Vec::new());
        for &[from, to] in points.array_windows() {
            for shift in view.copies(self.extent, from.min(to), from.max(to)) {
                let (from, to) = (from + shift, to + shift);
                let [from, to] = [from, to].map(|end| match end.x.clamp(low.x, high.x) {
                    x if x == end.x || from.x == to.x => end,
                    x => from.lerp(to, (x - from.x) / (to.x - from.x)),
                });
                let count = dash.map_or(1.0, |dash| (from.distance(to) / dash).round().max(1.0));
                let gap = dash.map_or(0.0, |_| 0.22);
                pieces.extend((0..count as u32).map(|index| {
                    [gap, 1.0 - gap].map(|share| {
                        (from.lerp(to, (f64::from(index) + share) / count) - view.centre).as_vec2()
                    })
                }));
            }
        }
        let mut pen = view.pen(self.layer, view.centre);
        edged(width, colour, self.palette, |width, ink| {
            pieces.iter().for_each(|&piece| pen.line(piece, width, ink))
        });
    }
}

fn ghost_body(pen: &mut Pen<'_>, size: Vec2, radius: f32, is_hollow: bool, palette: &Palette) {
    let body = Rect::around(Vec2::ZERO, size);
    if !is_hollow {
        pen.rounded(body, radius, palette.text.alpha(0.24));
    }
    edged(0.035, palette.text, palette, |width, ink| {
        pen.frame(body, radius, width, ink.alpha(0.85))
    });
}
