//! What a glyph of the map stands for.
//!
//! A new tile is a variant of [`Tile`] and a row of [`KINDS`]. The reader, the editor's palette, the
//! help page and the tests' random boards follow the table; the compiler lists the rest, because no
//! match on a tile has a wildcard arm.

use std::mem::discriminant;

use crate::grid::Side;

/// Which game a puzzle is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mode {
    /// The grid puzzle with a taut wire.
    Wire,
    /// The platformer with a slack rope.
    Rope,
}

/// The colour that ties switches to gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Colour {
    /// `r` and `R`.
    Red,
    /// `g` and `G`.
    Green,
    /// `b` and `B`.
    Blue,
}

impl Colour {
    pub(crate) const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    pub(crate) fn letter(self) -> char {
        Tile::Switch(self).glyph()
    }
}

/// The colour that a dye gives the wire, and that a colour lamp wants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dye {
    /// `p` and `P`.
    Pink,
    /// `a` and `A`.
    Aqua,
}

impl Dye {
    pub(crate) const ALL: [Self; 2] = [Self::Pink, Self::Aqua];
}

/// What a cell of the map holds at the start of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Tile {
    /// `.`
    Floor,
    /// `#`
    Wall,
    /// `O`
    Pillar,
    /// `-`: a wall that is not drawn.
    Void,
    /// `C`
    Charger,
    /// `@`: floor that the robot starts on.
    Start,
    /// `X`
    Socket,
    /// `~`
    Water,
    /// `*`
    Lamp,
    /// `)` or `(`
    SpinLamp(Side),
    /// A lamp from `1` to `9`.
    Numbered(u8),
    /// `!`
    Fuse,
    /// `r`, `g` or `b`
    Switch(Colour),
    /// `R`, `G` or `B`
    Gate(Colour),
    /// `$`: floor that a crate starts on.
    Crate,
    /// `_`
    Pad,
    /// `%`
    CrateOnPad,
    /// `&`: floor that the second robot starts on.
    Twin,
    /// `p` or `a`
    Dye(Dye),
    /// `P` or `A`
    ColourLamp(Dye),
    /// `:`
    DoubleLamp,
}

/// How a tile behaves towards the robot, crates and the wire.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TileClass {
    /// Open to the robot, crates and the wire.
    Floor,
    /// Open to the robot and the wire, but takes no crate.
    Passage,
    /// Only the wire passes over it.
    Pit,
    /// Solid.
    Block,
    /// Solid, and reacts when the wire touches it.
    Sensor,
    /// A sensor that must be lit for a win.
    Lamp,
}

/// A row of the tile table: one variant of [`Tile`], with all its colours, sides or numbers.
struct TileKind {
    name: &'static str,
    glyphs: &'static [(char, Tile)],
    class: TileClass,
    modes: &'static [Mode],
    meaning: &'static str,
}

const BOTH: &[Mode] = &[Mode::Wire, Mode::Rope];
const WIRE: &[Mode] = &[Mode::Wire];
const BLOCK: &str = "The wire bends round these, and round all else that stands up.";
const END: &str = "The wire between them is always pulled taut.";
const PAD: &str = "Every pad needs a crate on it.";

/// The tile table, in the order of the editor's palette.
#[rustfmt::skip]
const KINDS: &[TileKind] = {
    use {self::Dye::{Aqua, Pink}, Colour::*, Tile::*};
    &[
        TileKind { name: "floor", glyphs: &[('.', Floor)], class: TileClass::Floor, modes: BOTH,
            meaning: "Open ground." },
        TileKind { name: "wall", glyphs: &[('#', Wall)], class: TileClass::Block, modes: BOTH,
            meaning: BLOCK },
        TileKind { name: "pillar", glyphs: &[('O', Pillar)], class: TileClass::Block, modes: BOTH,
            meaning: BLOCK },
        TileKind { name: "void", glyphs: &[('-', Void)], class: TileClass::Block, modes: BOTH,
            meaning: "A wall that is not drawn, to give the board a shape." },
        TileKind { name: "charger", glyphs: &[('C', Charger)], class: TileClass::Block, modes: BOTH,
            meaning: END },
        TileKind { name: "start", glyphs: &[('@', Start)], class: TileClass::Floor, modes: BOTH,
            meaning: END },
        TileKind { name: "twin", glyphs: &[('&', Twin)], class: TileClass::Floor, modes: WIRE,
            meaning: "A second robot, in place of the charger. Each needs a socket." },
        TileKind { name: "socket", glyphs: &[('X', Socket)], class: TileClass::Passage, modes: BOTH,
            meaning: "Finish here. It glows once every lamp is lit and every pad covered." },
        TileKind { name: "water", glyphs: &[('~', Water)], class: TileClass::Pit, modes: WIRE,
            meaning: "Stops the robot and crates. The wire passes over." },
        TileKind { name: "lamp", glyphs: &[('*', Lamp)], class: TileClass::Lamp, modes: BOTH,
            meaning: "Lit only while the wire touches it. A corner is enough." },
        TileKind { name: "spin lamp", class: TileClass::Lamp, modes: WIRE,
            glyphs: &[(')', SpinLamp(Side::Cw)), ('(', SpinLamp(Side::Ccw))],
            meaning: "The wire must go round it the way its arrow turns." },
        TileKind { name: "fuse", glyphs: &[('!', Fuse)], class: TileClass::Sensor, modes: BOTH,
            meaning: "The wire may not touch it. In rope levels, the robot may not." },
        TileKind { name: "switch", class: TileClass::Sensor, modes: WIRE,
            glyphs: &[('r', Switch(Red)), ('g', Switch(Green)), ('b', Switch(Blue))],
            meaning: "On while the wire touches it." },
        TileKind { name: "gate", class: TileClass::Passage, modes: WIRE,
            glyphs: &[('R', Gate(Red)), ('G', Gate(Green)), ('B', Gate(Blue))],
            meaning: "Open while a switch with the same sign is on." },
        TileKind { name: "crate", glyphs: &[('$', Crate)], class: TileClass::Floor, modes: WIRE,
            meaning: "Push it over floor and pads. It drags the wire, but may not trap it." },
        TileKind { name: "pad", glyphs: &[('_', Pad)], class: TileClass::Floor, modes: WIRE,
            meaning: PAD },
        TileKind { name: "crate on a pad", glyphs: &[('%', CrateOnPad)], class: TileClass::Floor, modes: WIRE,
            meaning: PAD },
        TileKind { name: "dye", class: TileClass::Sensor, modes: WIRE,
            glyphs: &[('p', Dye(Pink)), ('a', Dye(Aqua))],
            meaning: "Gives the wire its colour and pattern from there on." },
        TileKind { name: "colour lamp", class: TileClass::Lamp, modes: WIRE,
            glyphs: &[('P', ColourLamp(Pink)), ('A', ColourLamp(Aqua))],
            meaning: "Lit while wire of its colour touches it. Other wire does no harm." },
        TileKind { name: "double lamp", glyphs: &[(':', DoubleLamp)], class: TileClass::Lamp, modes: WIRE,
            meaning: "The wire must touch it, leave it, and come back." },
        TileKind { name: "numbered lamp", class: TileClass::Lamp, modes: WIRE,
            glyphs: &[('1', Numbered(1)), ('2', Numbered(2)), ('3', Numbered(3)),
                ('4', Numbered(4)), ('5', Numbered(5)), ('6', Numbered(6)),
                ('7', Numbered(7)), ('8', Numbered(8)), ('9', Numbered(9))],
            meaning: "They light in order along the wire. An early touch does no harm." },
    ]
};

impl Tile {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        glyphs().map(|(_, tile)| tile)
    }

    pub(crate) fn from_glyph(glyph: char) -> Option<Self> {
        let glyph =
            if matches!(glyph, 'c' | 'x' | 'o') { glyph.to_ascii_uppercase() } else { glyph };
        glyphs().find(|entry| entry.0 == glyph).map(|entry| entry.1)
    }

    /// Its character in a map. A number that no lamp can have gives `?`.
    pub fn glyph(self) -> char {
        self.kind().glyphs.iter().find(|entry| entry.1 == self).map_or('?', |entry| entry.0)
    }

    pub(crate) fn name(self) -> &'static str {
        self.kind().name
    }

    /// What it does, in a sentence or two for a player.
    pub(crate) fn meaning(self) -> &'static str {
        self.kind().meaning
    }

    /// Whether the two differ at most in colour, side or number.
    pub(crate) fn is_same_kind(self, other: Self) -> bool {
        discriminant(&self) == discriminant(&other)
    }

    /// Whether the wire bends round it, as it does round a crate until that is pushed away.
    pub fn is_solid(self) -> bool {
        self.is_fixed_solid() || self.starts_with_crate()
    }

    /// Solid and never moving; crates are not.
    pub(crate) fn is_fixed_solid(self) -> bool {
        matches!(self.kind().class, TileClass::Block | TileClass::Sensor | TileClass::Lamp)
    }

    /// Whether the tile reacts when the wire touches it.
    pub(crate) fn feels_wire(self) -> bool {
        matches!(self.kind().class, TileClass::Sensor | TileClass::Lamp)
    }

    /// Whether it is a lamp of any kind, and so must be lit for a win.
    pub fn is_lamp(self) -> bool {
        self.kind().class == TileClass::Lamp
    }

    pub(crate) fn is_pad(self) -> bool {
        matches!(self, Self::Pad | Self::CrateOnPad)
    }

    pub(crate) fn starts_with_crate(self) -> bool {
        matches!(self, Self::Crate | Self::CrateOnPad)
    }

    pub(crate) fn stops_robot(self) -> bool {
        !matches!(self.kind().class, TileClass::Floor | TileClass::Passage)
    }

    /// Floor or a pad: a crate may be pushed onto it.
    pub(crate) fn takes_crate(self) -> bool {
        self.kind().class == TileClass::Floor
    }

    pub(crate) fn exists_in(self, mode: Mode) -> bool {
        self.kind().modes.contains(&mode)
    }

    #[inline]
    fn kind(self) -> &'static TileKind {
        let kind = KINDS.iter().find(|kind| self.is_same_kind(kind.glyphs[0].1));
        kind.expect("each variant has a row")
    }
}

fn glyphs() -> impl Iterator<Item = (char, Tile)> {
    KINDS.iter().flat_map(|kind| kind.glyphs).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_glyph_stands_for_one_tile_and_each_colour_is_listed() {
        for (glyph, tile) in glyphs() {
            assert_eq!((Tile::from_glyph(glyph), tile.glyph()), (Some(tile), glyph));
        }
        let switches = Tile::all().filter(|tile| matches!(tile, Tile::Switch(_)));
        assert!(switches.eq(Colour::ALL.map(Tile::Switch)));
    }
}
