//! Puts each piece together from the drawings in `assets/pieces.toml`. Every state differs in shape
//! as well as in colour.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::{DVec2, Vec2, vec2};

use super::block::{INSET, RADIUS};
use crate::grid::{Mover, Side};
use crate::level::{Colour, Dye, Tile};
use crate::scene::art::{Drawing, Look};
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::rooms::room::Room;
use crate::scene::rooms::water::draw_puddle;
use crate::scene::{Ambience, Palette, Pen, Rect, Rgba, Robot};

static PIECES: LazyLock<BTreeMap<String, Drawing>> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../assets/pieces.toml")).expect("the pieces are well formed")
});

pub(crate) fn piece(name: &str) -> &'static Drawing {
    &PIECES[name]
}

/// Places in a cell, from its top left: its middle, a lamp's foot, and the sign on a lamp's shade.
const MIDDLE: Vec2 = vec2(0.5, 0.5);
const LAMP_FOOT: Vec2 = vec2(0.5, 0.62);
const LAMP_SIGN: Vec2 = vec2(0.5, 0.235);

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

/// The colour of the light that a piece emits, if any.
pub(crate) fn light_of(tile: Tile, power: Power, palette: &Palette) -> Option<Rgba> {
    let colour = match tile {
        Tile::Switch(colour) => palette.of(colour).alpha(0.5),
        Tile::ColourLamp(dye) => palette.of_dye(dye).mix(Rgba::WHITE, 0.4),
        _ if tile.is_lamp() => palette.light,
        _ => return None,
    };
    match power {
        Power::Off => None,
        Power::Half => Some(colour.alpha(0.5)),
        Power::On => Some(colour),
    }
}

/// Draws in one cell, from (0, 0) to (1, 1).
pub(crate) struct Art<'a> {
    pub pen: Pen<'a>,
    pub palette: &'a Palette,
    pub room: &'a Room,
}

impl Art<'_> {
    /// Draws the parts of a tile that lie flat on the floor.
    pub fn flat(&mut self, tile: Tile, power: Power, ambience: Ambience) {
        let (palette, on) = (self.palette, power == Power::On);
        match tile {
            Tile::Socket => {
                self.whole("socket", palette.good, on);
                if on {
                    let spread = (ambience.time * 0.6).fract();
                    let fading = palette.good.alpha((1.0 - spread) * ambience.energy * 0.7);
                    self.pen.ring(MIDDLE, 0.42 + 0.2 * spread, 0.03, fading);
                }
            }
            Tile::Pad | Tile::CrateOnPad => self.whole("pad", palette.good, false),
            Tile::Gate(colour) => {
                self.whole("gate", palette.of(colour), on);
                self.part(emblem(colour), MIDDLE, 0.85, palette.of(colour), !on);
            }
            _ => {}
        }
    }

    /// Draws a fixed solid, or a lamp's stand. Furniture and pillars are the room's own.
    pub fn standing(&mut self, tile: Tile, power: Power) {
        let (palette, on) = (self.palette, power == Power::On);
        match tile {
            Tile::Charger => self.whole("charger", palette.wire, on),
            Tile::Fuse => self.whole("fuse", palette.danger, on),
            Tile::Dye(dye) => {
                self.whole("paint-pot", palette.of_dye(dye), on);
                self.part(pattern(dye), vec2(0.5, 0.44), 0.72, palette.glass, on);
            }
            Tile::Switch(colour) => {
                self.whole("switch", palette.of(colour), on);
                let knob = vec2(if on { 0.66 } else { 0.34 }, 0.24);
                self.part(emblem(colour), knob, 1.0, palette.of(colour), on);
            }
            _ if tile.is_lamp() => self.whole("lamp-stand", self.lamp_tint(tile), on),
            _ => {}
        }
    }

    fn lamp_tint(&self, tile: Tile) -> Rgba {
        if let Tile::ColourLamp(dye) = tile { self.palette.of_dye(dye) } else { self.palette.light }
    }

    /// Draws a lamp without its stand.
    pub fn lamp(&mut self, tile: Tile, power: Power) {
        let (glass, tint, on) = (self.palette.glass, self.lamp_tint(tile), power == Power::On);
        if tile == Tile::DoubleLamp {
            for (x, on) in [(0.27, power != Power::Off), (0.73, on)] {
                self.room.lamp.draw(&mut self.pen.inner(vec2(x, 0.55), 0.0062), look(tint, on));
            }
            return;
        }
        self.room.lamp.draw(&mut self.pen.inner(LAMP_FOOT, 0.01), look(tint, on));
        let sign = match tile {
            Tile::Numbered(number) if self.pen.scale >= FINE_SCALE => {
                self.pen.text(&number.to_string(), LAMP_SIGN, 0.46, glass).bold();
                return;
            }
            Tile::SpinLamp(Side::Cw) => "clockwise",
            Tile::SpinLamp(Side::Ccw) => "anticlockwise",
            Tile::ColourLamp(dye) => pattern(dye),
            _ => "bulb",
        };
        self.part(sign, LAMP_SIGN, 1.0, glass, on);
    }

    pub fn stone_block(&mut self) {
        self.whole("wall", self.palette.pillar, false);
    }

    pub fn crate_box(&mut self, is_on_pad: bool) {
        let Palette { wood, good, .. } = *self.palette;
        self.whole("crate", if is_on_pad { wood.mix(good, 0.55) } else { wood }, is_on_pad);
    }

    /// Draws the piece `name`, whose origin is the cell's bottom left.
    fn whole(&mut self, name: &str, tint: Rgba, on: bool) {
        self.part(name, Vec2::Y, 1.0, tint, on);
    }

    fn part(&mut self, name: &str, origin: Vec2, size: f32, tint: Rgba, on: bool) {
        piece(name).draw(&mut self.pen.inner(origin, 0.01 * size), look(tint, on));
    }
}

/// Pieces are in full light even in a dark room, so that they stand out from its furniture.
fn look(tint: Rgba, on: bool) -> Look {
    Look { light: 1.0, power: f32::from(on), tint }
}

fn emblem(colour: Colour) -> &'static str {
    match colour {
        Colour::Red => "triangle",
        Colour::Green => "square",
        Colour::Blue => "diamond",
    }
}

/// The name of the pattern that a wire of this colour has.
fn pattern(dye: Dye) -> &'static str {
    match dye {
        Dye::Pink => "bars",
        Dye::Aqua => "dots",
    }
}

/// The shadow on the floor of a solid that is `size` cells across, from the pen's origin. Only
/// what the wire bends on has one. High contrast has a white outline in its place.
pub(crate) fn draw_shadow(pen: &mut Pen<'_>, size: Vec2, palette: &Palette) {
    if !palette.scenery {
        return pen.rounded(Rect { min: Vec2::ZERO, max: size }, RADIUS + INSET, Rgba::WHITE);
    }
    let solid = Rect { min: vec2(0.0, 0.12), max: size }.grown(-INSET);
    for (reach, alpha) in [(0.2, 0.13), (0.14, 0.15), (0.08, 0.2)] {
        let shadow = Rect { max: solid.max + vec2(0.9, 1.0) * reach, ..solid };
        pen.rounded(shadow, RADIUS + reach, Rgba::BLACK.alpha(alpha));
    }
}

/// Draws one tile by itself, for palettes and help, from (0, 0) to (1, 1). `on` is lit, switched
/// on, open or ready.
pub(crate) fn draw_tile(pen: Pen<'_>, tile: Tile, on: bool, palette: &Palette) {
    let (mut art, cell) =
        (Art { pen, palette, room: Room::plain() }, Rect::new(0.0, 0.0, 1.0, 1.0));
    match tile {
        Tile::Void => art.pen.frame(cell.grown(-0.1), 0.12, 0.04, palette.rim),
        Tile::Floor => art.pen.rounded(cell.grown(-0.06), 0.1, palette.rim),
        Tile::Wall => art.stone_block(),
        Tile::Pillar => art.whole("pillar", palette.pillar, on),
        Tile::Start | Tile::Twin => {
            let who = if tile == Tile::Twin { Mover::Twin } else { Mover::Robot };
            let robot = Robot { who, ..Robot::at(DVec2::ZERO) };
            robot.draw(&mut art.pen.inner(MIDDLE, 1.0), palette);
        }
        Tile::Water => draw_puddle(&mut art.pen, palette.water),
        Tile::Crate | Tile::CrateOnPad => art.crate_box(tile.is_pad()),
        _ if tile.is_lamp() => {
            art.standing(tile, on.into());
            art.lamp(tile, on.into());
        }
        _ if tile.is_fixed_solid() => art.standing(tile, on.into()),
        _ => art.flat(tile, on.into(), Ambience::default()),
    }
}
