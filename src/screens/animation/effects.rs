//! Short-lived marks on the board: rings, sparks, outlines and the confetti of a win.

use glam::DVec2;

use crate::grid::{Cell, Extent};
use crate::scene::{Palette, Pen, View};
use crate::screens::prelude::*;

#[derive(Clone, Copy)]
pub(in crate::screens) enum Effect {
    Ring(Cell),
    Sparks(Cell),
    /// A lamp or a pad that keeps the socket from working.
    Outline(Cell),
    Confetti(DVec2),
}

impl Effect {
    fn seconds(self) -> f32 {
        if let Self::Confetti(_) = self { 1.5 } else { 0.55 }
    }
}

/// Each effect, and how much of it has passed, from 0 to 1.
#[derive(Default)]
pub(in crate::screens) struct Effects(Vec<(Effect, f32)>);

impl Effects {
    pub fn add(&mut self, effect: Effect) {
        // One move can light a whole row of lamps.
        if self.0.len() < 64 {
            self.0.push((effect, 0.0));
        }
    }

    pub fn update(&mut self, seconds: f32, app: &mut AppState) {
        app.redraw |= !self.0.is_empty();
        self.0.iter_mut().for_each(|(effect, age)| *age += seconds / effect.seconds());
        self.0.retain(|&(_, age)| age < 1.0);
    }

    /// With `still`, only what explains something is drawn, and it does not move.
    pub fn draw(&self, frame: &mut Frame, view: &View, extent: Extent, still: bool) {
        let (confetti, marks): (Vec<_>, _) =
            self.0.iter().partition(|(effect, _)| matches!(effect, Effect::Confetti(_)));
        // Marks end where the glimpse of the next lap does; confetti flies free.
        frame.scene.new_layer(view.port);
        Self(marks).paint(frame, view, extent, still);
        frame.new_layer();
        Self(confetti).paint(frame, view, extent, still);
    }

    fn paint(&self, frame: &mut Frame, view: &View, extent: Extent, still: bool) {
        let (layer, palette) = (frame.scene.top(), frame.palette);
        for &(effect, age) in &self.0 {
            let at = match effect {
                Effect::Ring(cell) | Effect::Sparks(cell) | Effect::Outline(cell) => {
                    cell.centre().in_cells()
                }
                Effect::Confetti(at) => at,
            };
            let (spread, fade) = (1.0 - (1.0 - age).powi(3), 1.0 - age * age);
            for at in view.copies_of(extent, at) {
                let mut pen = view.pen(layer, at);
                match effect {
                    Effect::Ring(_) | Effect::Confetti(_) if still => {}
                    Effect::Ring(_) => pen.ring(
                        Vec2::ZERO,
                        0.4 + 0.7 * spread,
                        0.06,
                        palette.light.alpha(1.0 - spread),
                    ),
                    Effect::Confetti(_) => confetti(&mut pen, age, palette),
                    Effect::Sparks(_) if !still => {
                        pen.glow(Vec2::ZERO, 1.2, palette.danger.alpha(0.8 * fade));
                        for (way, speed) in scatter(14) {
                            pen.line(
                                [0.4, 0.62].map(|start| way * (start + speed * spread * 0.8)),
                                0.05,
                                palette.light.alpha(fade),
                            );
                        }
                    }
                    Effect::Sparks(_) | Effect::Outline(_) => {
                        pen.frame(
                            Rect::around(Vec2::ZERO, Vec2::splat(0.94)),
                            0.15,
                            0.07,
                            palette.danger.alpha(fade),
                        );
                    }
                }
            }
        }
    }
}

/// Headings and speeds that look random, by the golden angle.
fn scatter(count: u32) -> impl Iterator<Item = (Vec2, f32)> {
    (0..count).map(|index| {
        (
            Vec2::from_angle(2.4 * index as f32),
            0.35 + 0.65 * ((index * index) as f32 * 0.618).fract(),
        )
    })
}

fn confetti(pen: &mut Pen<'_>, age: f32, palette: &Palette) {
    let (spread, fade) = (1.0 - (1.0 - age).powi(4), 1.0 - age * age);
    pen.ring(Vec2::ZERO, 0.4 + 3.2 * spread, 0.09, palette.good.alpha(1.0 - spread));
    let colours = [palette.light, palette.good, palette.wire, palette.eyes].into_iter().cycle();
    for ((way, speed), colour) in scatter(44).zip(colours) {
        let at = way * (0.4 + speed * spread * 2.8) + vec2(0.0, 0.7 * age * age);
        let twirl = Vec2::from_angle(way.to_angle() + 9.0 * age * speed) * 0.075;
        pen.line([at - twirl, at + twirl], 0.08, colour.alpha(fade));
    }
}
