//! What is painted on top of a lamp or a dye.
//!
//! Pink always comes with bars and aqua with dots, as on the wire, so neither needs its colour.

use glam::{Vec2, vec2};

use super::block::FACE;
use crate::level::Dye;
use crate::scene::draw::pen::heading;
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::{Palette, Pen, Rect, Rgba};

/// Whether a piece is active: lit, switched on, open or ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    Off,
    /// A double lamp with one visit.
    Half,
    On,
}

impl From<bool> for Power {
    fn from(on: bool) -> Self {
        if on { Self::On } else { Self::Off }
    }
}

pub(crate) struct Face<'a> {
    pub pen: Pen<'a>,
    pub palette: &'a Palette,
}

impl Face<'_> {
    pub fn bulb(&mut self, on: bool) {
        let Palette { light, glass, brass, .. } = *self.palette;
        let centre = FACE - vec2(0.0, 0.04);
        self.pen.rounded(Rect::new(0.42, 0.55, 0.16, 0.17), 0.04, if on { light } else { brass });
        if on {
            self.pen.disc(centre, 0.2, light.mix(Rgba::WHITE, 0.55));
            self.rays(centre, [0.25, 0.35], light);
        } else {
            self.pen.disc(centre, 0.215, brass);
            self.pen.disc(centre, 0.17, glass);
            self.pen.line([[0.43, 0.38], [0.5, 0.47], [0.57, 0.38]], 0.03, brass);
        }
    }

    /// `way` is 1 for clockwise and -1 for anticlockwise.
    pub fn spinner(&mut self, way: f32, on: bool) {
        let Palette { light, glass, brass, text, .. } = *self.palette;
        self.pen.disc(FACE, 0.34, if on { light.mix(Rgba::WHITE, 0.3) } else { glass });
        // At rest the head is at the top, where it reads as pointing right or left.
        let (ink, head) = (if on { glass } else { text }, -0.25 - 0.03 * way);
        self.pen.arc(FACE, 0.2, (head - 0.7 * way, head + 0.01 * way), 0.06, ink);
        let along = heading(head + 0.29 * way) * 0.18;
        self.pen.arrowhead(FACE + heading(head) * 0.19 + along, along, ink);
        if !on {
            self.pen.disc(FACE, 0.05, brass);
        }
    }

    pub fn numbered(&mut self, number: u8, on: bool) {
        let Palette { light, glass, brass, text, .. } = *self.palette;
        self.pen.disc(FACE, 0.31, if on { light.mix(Rgba::WHITE, 0.3) } else { brass });
        if !on {
            self.pen.disc(FACE, 0.27, glass);
        }
        if self.pen.scale >= FINE_SCALE {
            self.pen.text(&number.to_string(), FACE, 0.42, if on { glass } else { text }).bold();
        }
    }

    /// One bulb lights for each visit.
    pub fn two_bulbs(&mut self, power: Power) {
        let Palette { light, glass, brass, .. } = *self.palette;
        for (x, on) in [(-0.19, power != Power::Off), (0.19, power == Power::On)] {
            let centre = FACE + vec2(x, -0.03);
            let cap = Rect::around(centre + vec2(0.0, 0.2), vec2(0.13, 0.15));
            self.pen.rounded(cap, 0.035, if on { light } else { brass });
            if on {
                self.pen.disc(centre, 0.155, light.mix(Rgba::WHITE, 0.55));
                for ray in [-0.13, 0.0, 0.13].map(|turn| heading(turn - 0.25)) {
                    self.pen.line([centre + ray * 0.2, centre + ray * 0.29], 0.04, light);
                }
            } else {
                self.pen.disc(centre, 0.165, brass);
                self.pen.disc(centre, 0.12, glass);
            }
        }
    }

    pub fn colour_bulb(&mut self, dye: Dye, on: bool) {
        let (tint, glass) = (self.palette.of_dye(dye), self.palette.glass);
        let (bright, centre) = (tint.mix(Rgba::WHITE, 0.78), FACE - vec2(0.0, 0.04));
        let rim = if on { bright } else { tint };
        self.pen.rounded(Rect::new(0.41, 0.58, 0.18, 0.18), 0.04, rim);
        self.pen.disc(centre, 0.245, rim);
        if on {
            self.rays(centre, [0.29, 0.38], bright);
        } else {
            self.pen.disc(centre, 0.205, glass);
        }
        self.pattern(dye, centre, if on { tint.mix(glass, 0.55) } else { tint });
    }

    pub fn drop_of(&mut self, dye: Dye) {
        let (tint, glass) = (self.palette.of_dye(dye), self.palette.glass);
        let (belly, radius) = (FACE + vec2(0.0, 0.085), 0.235);
        let round = (0..=14).map(|i| belly + heading(-0.095 + 0.69 * i as f32 / 14.0) * radius);
        self.pen.polygon(round.chain([belly - vec2(0.0, 0.42)]), tint);
        self.pattern(dye, belly, glass);
    }

    fn pattern(&mut self, dye: Dye, centre: Vec2, ink: Rgba) {
        if self.pen.scale < FINE_SCALE {
            return;
        }
        match dye {
            Dye::Pink => {
                for (x, reach) in [(-0.105, 0.095), (0.0, 0.14), (0.105, 0.095)] {
                    self.pen.line([centre + vec2(x, -reach), centre + vec2(x, reach)], 0.055, ink);
                }
            }
            Dye::Aqua => {
                for turn in [-0.25, 0.083, 0.417] {
                    self.pen.disc(centre + heading(turn) * 0.098, 0.06, ink);
                }
            }
        }
    }

    fn rays(&mut self, centre: Vec2, reaches: [f32; 2], ink: Rgba) {
        for ray in [0.06, -0.06, -0.185, -0.315, -0.44, -0.56] {
            self.pen.line(reaches.map(|reach| centre + heading(ray) * reach), 0.045, ink);
        }
    }
}
