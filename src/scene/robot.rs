//! The robot.

use glam::{DVec2, Vec2, vec2};

use super::{Palette, Pen, Rect, Rgba};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mood {
    #[default]
    Calm,
    Straining,
    Happy,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Robot {
    /// Its centre.
    pub at: DVec2,
    /// Where it looks; no longer than 1.
    pub gaze: Vec2,
    pub mood: Mood,
}

impl Robot {
    pub fn at(at: DVec2) -> Self {
        Self { at, gaze: Vec2::ZERO, mood: Mood::Calm }
    }

    /// Draws it round the pen's origin, 0.8 of a cell tall.
    pub fn draw(&self, pen: &mut Pen<'_>, palette: &Palette) {
        let Palette { robot, glass, eyes, wire, .. } = *palette;
        // Not snapped to pixels as boxes are, or its parts would shiver against each other.
        let mut blob = |centre: Vec2, size: Vec2, radius: f32, colour: Rgba| {
            let scale = pen.scale;
            let rect = Rect::around(centre * scale, size * scale);
            let outline = super::Shape::outline(rect, [radius * scale; 4]);
            pen.polygon(outline.into_iter().map(|point| point / scale), colour);
        };
        blob(vec2(0.02, 0.33), vec2(0.72, 0.2), 0.1, palette.shadow.alpha(0.45));
        for x in [-0.2, 0.2] {
            blob(vec2(x, 0.31), vec2(0.2, 0.18), 0.07, palette.pillar);
        }
        let lean = self.gaze * vec2(0.06, 0.045);
        blob(vec2(-lean.x, -0.31), vec2(0.04, 0.14), 0.0, palette.muted);
        blob(vec2(-lean.x, -0.39), Vec2::splat(0.12), 0.06, wire);
        blob(vec2(0.0, 0.03), vec2(0.68, 0.58), 0.2, robot.mix(palette.pillar, 0.55));
        blob(vec2(0.0, -0.015), vec2(0.68, 0.52), 0.2, robot);
        let face = vec2(0.0, -0.02) + lean * 0.7;
        blob(face, vec2(0.5, 0.3), 0.13, glass);
        let sides = [-1.0, 1.0].map(|side| (side, face + lean * 0.7 + vec2(0.11 * side, 0.0)));
        if self.mood == Mood::Calm {
            return sides.into_iter().for_each(|(_, eye)| blob(eye, vec2(0.09, 0.14), 0.045, eyes));
        }
        for (side, eye) in sides {
            let stroke = match self.mood {
                Mood::Happy => [vec2(-0.06, 0.035), vec2(0.0, -0.035), vec2(0.06, 0.035)],
                _ => [vec2(0.045 * side, -0.06), vec2(-0.04 * side, 0.0), vec2(0.045 * side, 0.06)],
            };
            pen.line(stroke.map(|point| eye + point), 0.04, eyes);
        }
    }
}
