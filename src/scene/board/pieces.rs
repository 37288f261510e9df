//! The art of each piece, in a cell from (0, 0) to (1, 1). Every state differs in shape as well
//! as in colour.

use glam::{Vec2, vec2};

use super::block::{FACE, HEIGHT, INSET, RADIUS};
use super::faces::{Face, Power};
use crate::level::{Colour, Tile};
use crate::scene::draw::pen::heading;
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::{Ambience, Palette, Pen, Rect, Rgba};

const MIDDLE: Vec2 = vec2(0.5, 0.5);

pub(crate) struct Art<'a> {
    pub pen: Pen<'a>,
    pub palette: &'a Palette,
    pub ambience: Ambience,
}

/// The colour of the light that a piece emits, if any.
pub(crate) fn light_of(tile: Tile, power: Power, palette: &Palette) -> Option<Rgba> {
    use Tile::*;
    let colour = match tile {
        Switch(colour) => palette.of(colour).alpha(0.4),
        ColourLamp(dye) => palette.of_dye(dye).alpha(0.62),
        Lamp | SpinLamp(_) | Numbered(_) | DoubleLamp => {
            palette.light.mix(palette.wire, 0.4).alpha(0.62)
        }
        Floor | Wall | Pillar | Void | Water | Crate | Pad | CrateOnPad | Socket => return None,
        Charger | Start | Twin | Fuse | Dye(_) | Gate(_) => return None,
    };
    match power {
        Power::Off => None,
        Power::Half => Some(colour.alpha(0.45)),
        Power::On => Some(colour),
    }
}

impl Art<'_> {
    /// Draws the parts of a tile that lie flat on the floor.
    pub fn underlay(&mut self, tile: Tile, power: Power) {
        use Tile::*;
        let (palette, on) = (self.palette, power == Power::On);
        match tile {
            Socket => self.socket(on),
            Pad | CrateOnPad => self.brackets(0.1, 0.24, palette.good.alpha(0.85)),
            Gate(colour) => self.gate(colour, on),
            Lamp | SpinLamp(_) | Numbered(_) | ColourLamp(_) | DoubleLamp | Switch(_) => {}
            Floor | Wall | Pillar | Void | Water | Crate => {}
            Charger | Start | Twin | Fuse | Dye(_) => {}
        }
    }

    /// Draws the parts of a tile that stand on the floor, other than walls and crates.
    pub fn standing(&mut self, tile: Tile, power: Power) {
        use Tile::*;
        let (palette, on) = (self.palette, power == Power::On);
        let frame = if on { palette.wire } else { palette.brass };
        match tile {
            Pillar => {
                self.block(palette.pillar);
                self.pen.disc(
                    FACE + vec2(0.0, 0.035),
                    0.25,
                    palette.pillar.mix(palette.shadow, 0.25),
                );
                self.pen.disc(FACE - vec2(0.0, 0.015), 0.25, palette.pillar.mix(Rgba::WHITE, 0.2));
            }
            Charger => self.charger(),
            Lamp => self.lamp(frame, on).bulb(on),
            SpinLamp(side) => self.lamp(frame, on).spinner(side.sign() as f32, on),
            Numbered(number) => self.lamp(frame, on).numbered(number, on),
            DoubleLamp => self.lamp(frame, on).two_bulbs(power),
            ColourLamp(dye) => self.lamp(palette.of_dye(dye), on).colour_bulb(dye, on),
            Dye(dye) => self.face(palette.glass.mix(palette.of_dye(dye), 0.22)).drop_of(dye),
            Fuse => self.fuse(),
            Switch(colour) => {
                let tint = palette.of(colour);
                self.block(palette.housing.mix(tint, if on { 0.4 } else { 0.14 }));
                self.pen.disc(FACE, 0.32, if on { tint } else { palette.glass });
                self.emblem(colour, FACE, 0.2, if on { Rgba::WHITE } else { tint }, on);
            }
            Floor | Wall | Void | Water | Start | Twin | Socket | Gate(_) => {}
            Crate | Pad | CrateOnPad => {}
        }
    }

    pub fn crate_box(&mut self, on_pad: bool) {
        let top =
            if on_pad { self.palette.wood.mix(self.palette.good, 0.55) } else { self.palette.wood };
        let dark = self.palette.side(top);
        self.block(top);
        let lid = Rect::around(FACE, vec2(0.64, 0.52));
        self.pen.rounded(lid, 0.03, top.mix(dark, 0.65));
        if on_pad {
            self.pen.line([[0.33, 0.44], [0.46, 0.56], [0.68, 0.3]], 0.08, Rgba::WHITE);
        } else {
            self.pen.line([lid.min, lid.max], 0.1, top);
            self.pen.line([vec2(lid.min.x, lid.max.y), vec2(lid.max.x, lid.min.y)], 0.1, top);
        }
    }

    pub fn block(&mut self, top: Rgba) {
        let body = Rect::new(0.0, 0.0, 1.0, 1.0).grown(-INSET);
        // The top hides all but this much of the front and the shadow.
        let front = Rect { min: vec2(body.min.x, body.max.y - HEIGHT - RADIUS), ..body };
        if self.pen.scale >= FINE_SCALE {
            self.pen.rounded(
                front.moved(vec2(0.03, 0.1)),
                RADIUS + 0.04,
                self.palette.shadow.alpha(0.45),
            );
        }
        self.pen.box_with(front, [0.0, 0.0, RADIUS, RADIUS], self.palette.side(top));
        self.pen.rounded(Rect { max: body.max - vec2(0.0, HEIGHT), ..body }, RADIUS, top);
    }

    /// Draws a block, and returns its top face for painting on.
    fn face(&mut self, top: Rgba) -> Face<'_> {
        self.block(top);
        Face { pen: self.pen.inner(Vec2::ZERO, 1.0), palette: self.palette }
    }

    /// A lamp is the goal, so even unlit it has a bright frame.
    fn lamp(&mut self, frame: Rgba, on: bool) -> Face<'_> {
        let glass = self.palette.glass;
        self.block(frame);
        let panel = if on { frame.mix(glass, 0.22) } else { glass.mix(frame, 0.12) };
        self.pen.rounded(Rect::around(FACE, vec2(0.78, 0.65)), RADIUS - 0.04, panel);
        Face { pen: self.pen.inner(Vec2::ZERO, 1.0), palette: self.palette }
    }

    fn fuse(&mut self) {
        let Palette { danger, glass, light, .. } = *self.palette;
        self.block(danger.mix(glass, 0.42));
        self.pen.rounded(Rect::around(FACE, vec2(0.68, 0.57)), 0.07, danger.mix(glass, 0.85));
        let bolt = light.mix(danger, 0.3);
        self.pen.polygon([[0.58, 0.17], [0.54, 0.48], [0.33, 0.48]], bolt);
        self.pen.polygon([[0.42, 0.7], [0.46, 0.39], [0.67, 0.39]], bolt);
    }

    fn charger(&mut self) {
        let Palette { wire, glass, housing, .. } = *self.palette;
        self.block(housing.mix(Rgba::WHITE, 0.55));
        self.pen.rounded(Rect::new(0.17, 0.24, 0.6, 0.39), 0.07, glass);
        self.pen.rounded(Rect::new(0.74, 0.36, 0.1, 0.15), 0.03, glass);
        for bar in 0..3 {
            self.pen.rounded(Rect::new(0.23 + 0.17 * bar as f32, 0.3, 0.13, 0.27), 0.025, wire);
        }
    }

    fn socket(&mut self, ready: bool) {
        let Palette { good, muted, glass, floor, .. } = *self.palette;
        if ready {
            self.pen.glow(MIDDLE, 1.0, good.alpha(0.4));
            let spread = (self.ambience.time * 0.6).fract();
            let fading = good.alpha((1.0 - spread) * self.ambience.energy * 0.7);
            self.pen.ring(MIDDLE, 0.38 + 0.22 * spread, 0.03, fading);
        }
        let (plate, face) = if ready {
            (good, good.mix(Rgba::WHITE, 0.55))
        } else {
            (muted.mix(floor, 0.3), floor)
        };
        self.pen.disc(MIDDLE, 0.38, plate);
        self.pen.disc(MIDDLE, 0.31, face);
        for x in [0.39, 0.61] {
            let slot = Rect::around(vec2(x, 0.5), vec2(0.085, 0.27));
            self.pen.rounded(slot, 0.04, if ready { glass } else { plate });
        }
    }

    fn gate(&mut self, colour: Colour, open: bool) {
        let (tint, glass) = (self.palette.of(colour), self.palette.glass);
        if open {
            for post in [[0.13, 0.13], [0.87, 0.13], [0.13, 0.87], [0.87, 0.87]] {
                self.pen.disc(post, 0.055, tint);
            }
            return self.emblem(colour, MIDDLE, 0.15, tint.alpha(0.55), false);
        }
        let frame = Rect::new(0.08, 0.08, 0.84, 0.84);
        self.pen.rounded(frame, 0.06, tint.mix(glass, 0.8));
        for x in [0.29, 0.5, 0.71] {
            self.pen.line([[x, 0.08], [x, 0.92]], 0.06, tint.mix(glass, 0.25));
        }
        self.pen.frame(frame, 0.06, 0.07, tint);
        self.pen.disc(MIDDLE, 0.26, glass);
        self.emblem(colour, MIDDLE, 0.19, tint, true);
    }

    /// Red is a triangle, green a square and blue a diamond.
    fn emblem(&mut self, colour: Colour, centre: Vec2, radius: f32, ink: Rgba, filled: bool) {
        let (sides, first, squeeze) = match colour {
            Colour::Red => (3, -0.25, 1.0),
            Colour::Green => (4, 0.125, 1.0),
            Colour::Blue => (4, 0.0, 0.72),
        };
        let corner = |i: i32| {
            centre + heading(first + i as f32 / sides as f32) * radius * vec2(squeeze, 1.0)
        };
        if filled {
            self.pen.polygon((0..sides).map(corner), ink);
        } else {
            let seam = corner(0).midpoint(corner(1));
            self.pen.line(
                [seam].into_iter().chain((1..=sides).map(corner)).chain([seam]),
                0.045,
                ink,
            );
        }
    }

    fn brackets(&mut self, inset: f32, reach: f32, ink: Rgba) {
        for way in [vec2(1.0, 1.0), vec2(-1.0, 1.0), vec2(1.0, -1.0), vec2(-1.0, -1.0)] {
            let corner = MIDDLE + way * (0.5 - inset);
            let arms = [corner - way * vec2(reach, 0.0), corner, corner - way * vec2(0.0, reach)];
            self.pen.line(arms, 0.06, ink);
        }
        self.pen.disc(MIDDLE, 0.06, ink.alpha(0.6));
    }
}
