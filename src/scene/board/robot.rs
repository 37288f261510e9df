//! The robot, which is square with one aerial, and its twin, which is round with two.

use glam::{DVec2, Vec2, vec2};

use super::winch::draw_reel;
use crate::grid::Mover;
use crate::scene::draw::path::rounded;
use crate::scene::{Brush, Palette, Pen, Rect, Rgba};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mood {
    #[default]
    Calm,
    Straining,
    Happy,
}

/// Whether the next move is this robot's, where there are two to choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// There is only one robot, or the game is over.
    Unmarked,
    /// The robot moves next, and has a pointer over it.
    Active,
    /// The other robot moves next. This one is dim, with its eyes shut.
    Waiting,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Robot {
    /// Its centre.
    pub at: DVec2,
    /// The direction that the robot looks in, with a length of at most 1.
    pub gaze: Vec2,
    pub mood: Mood,
    pub who: Mover,
    pub turn: Turn,
    /// If it has a winch, how far the reel is through a tug, from 0 to 1.
    pub reel: Option<f32>,
}

impl Robot {
    pub fn at(at: DVec2) -> Self {
        Self {
            at,
            gaze: Vec2::ZERO,
            mood: Mood::Calm,
            who: Mover::Robot,
            turn: Turn::Unmarked,
            reel: None,
        }
    }

    /// Draws it round the pen's origin, 0.8 of a cell tall.
    pub fn draw(&self, pen: &mut Pen<'_>, palette: &Palette) {
        if self.turn == Turn::Active {
            pen.glow(Vec2::ZERO, 0.85, palette.robot.alpha(0.4));
        }
        blob(pen, vec2(0.02, 0.33), vec2(0.72, 0.2), 0.1, palette.shadow.alpha(0.45));
        let lean = self.gaze * vec2(0.06, 0.045);
        let dimming = if self.turn == Turn::Waiting { 0.36 } else { 0.0 };
        let dim = |colour: Rgba| colour.mix(palette.panel, dimming);
        let tip = if self.turn == Turn::Waiting { palette.pillar } else { palette.wire };
        match self.who {
            Mover::Robot => square_body(pen, lean, dim(palette.robot), tip, palette),
            Mover::Twin => round_body(pen, lean, dim(palette.twin), tip, palette),
        }
        blob(pen, vec2(0.0, -0.02) + lean * 0.7, vec2(0.5, 0.3), 0.13, palette.glass);
        for side in [-1.0, 1.0] {
            let eye = vec2(0.11 * side, -0.02) + lean * 1.4;
            self.eye(&mut pen.inner(eye, 1.0), side, dim(palette.eyes));
        }
        if let Some(progress) = self.reel {
            draw_reel(&mut pen.inner(vec2(0.27, 0.25), 1.0), progress, dim, palette);
        }
        if self.turn == Turn::Active {
            pen.arrowhead(vec2(0.0, -0.45), vec2(0.0, 0.29), palette.shadow);
            pen.arrowhead(vec2(0.0, -0.505), vec2(0.0, 0.2), Rgba::WHITE);
        }
    }

    fn eye(&self, pen: &mut Pen<'_>, side: f32, ink: Rgba) {
        let stroke = match (self.turn, self.mood) {
            (Turn::Waiting, _) => [vec2(-0.065, 0.01), vec2(0.0, 0.035), vec2(0.065, 0.01)],
            (_, Mood::Calm) => return blob(pen, Vec2::ZERO, vec2(0.09, 0.14), 0.045, ink),
            (_, Mood::Happy) => [vec2(-0.06, 0.035), vec2(0.0, -0.035), vec2(0.06, 0.035)],
            (_, Mood::Straining) => {
                [vec2(0.045 * side, -0.06), vec2(-0.04 * side, 0.0), vec2(0.045 * side, 0.06)]
            }
        };
        pen.line(stroke, 0.04, ink);
    }
}

fn square_body(pen: &mut Pen<'_>, lean: Vec2, shell: Rgba, tip: Rgba, palette: &Palette) {
    for x in [-0.2, 0.2] {
        blob(pen, vec2(x, 0.31), vec2(0.2, 0.18), 0.07, palette.pillar);
    }
    blob(pen, vec2(-lean.x, -0.31), vec2(0.04, 0.14), 0.0, palette.muted);
    blob(pen, vec2(-lean.x, -0.39), Vec2::splat(0.12), 0.06, tip);
    blob(pen, vec2(0.0, 0.03), vec2(0.68, 0.58), 0.2, shell.mix(palette.pillar, 0.55));
    blob(pen, vec2(0.0, -0.015), vec2(0.68, 0.52), 0.2, shell);
}

fn round_body(pen: &mut Pen<'_>, lean: Vec2, shell: Rgba, tip: Rgba, palette: &Palette) {
    blob(pen, vec2(0.0, 0.33), vec2(0.26, 0.18), 0.09, palette.pillar);
    for side in [-1.0, 1.0] {
        let end = vec2(0.3 * side - lean.x, -0.38);
        pen.line([vec2(0.16 * side, -0.2), end], 0.045, palette.muted);
        pen.disc(end, 0.068, tip);
    }
    pen.disc(vec2(0.0, 0.025), 0.33, shell.mix(palette.pillar, 0.6));
    pen.disc(vec2(0.0, -0.015), 0.325, shell);
}

/// Draws a rounded box without snapping it to pixels, which would make the robot's parts jitter.
fn blob(pen: &mut Pen<'_>, centre: Vec2, size: Vec2, radius: f32, colour: Rgba) {
    pen.fill(rounded(Rect::around(centre, size), [radius; 4]), Brush::Solid(colour));
}
