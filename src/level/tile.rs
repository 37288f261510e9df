//! What a glyph of the map stands for.

use super::Mode;
use crate::grid::Side;

/// The colour that ties switches to gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Colour {
    Red,
    Green,
    Blue,
}

impl Colour {
    pub const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    pub fn letter(self) -> char {
        ['r', 'g', 'b'][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tile {
    Floor,
    Wall,
    Pillar,
    Void,
    Charger,
    Start,
    Socket,
    Water,
    Lamp,
    SpinLamp(Side),
    /// From 1 to 9.
    Numbered(u8),
    Fuse,
    Switch(Colour),
    Gate(Colour),
    /// Floor that a crate starts on.
    Crate,
    Pad,
    CrateOnPad,
}

const GLYPHS: [(char, Tile); 21] = [
    ('.', Tile::Floor),
    ('#', Tile::Wall),
    ('O', Tile::Pillar),
    ('-', Tile::Void),
    ('C', Tile::Charger),
    ('@', Tile::Start),
    ('X', Tile::Socket),
    ('~', Tile::Water),
    ('*', Tile::Lamp),
    (')', Tile::SpinLamp(Side::Cw)),
    ('(', Tile::SpinLamp(Side::Ccw)),
    ('!', Tile::Fuse),
    ('r', Tile::Switch(Colour::Red)),
    ('g', Tile::Switch(Colour::Green)),
    ('b', Tile::Switch(Colour::Blue)),
    ('R', Tile::Gate(Colour::Red)),
    ('G', Tile::Gate(Colour::Green)),
    ('B', Tile::Gate(Colour::Blue)),
    ('$', Tile::Crate),
    ('_', Tile::Pad),
    ('%', Tile::CrateOnPad),
];

impl Tile {
    pub fn all() -> impl Iterator<Item = Self> {
        GLYPHS.iter().map(|&(_, tile)| tile).chain((1..=9).map(Self::Numbered))
    }

    pub fn from_glyph(glyph: char) -> Option<Self> {
        let glyph = match glyph {
            '1'..='9' => return Some(Self::Numbered(glyph as u8 - b'0')),
            'c' | 'x' | 'o' => glyph.to_ascii_uppercase(),
            _ => glyph,
        };
        GLYPHS.iter().find(|entry| entry.0 == glyph).map(|entry| entry.1)
    }

    pub fn glyph(self) -> char {
        match self {
            Self::Numbered(number) => char::from(b'0' + number),
            _ => GLYPHS.iter().find(|entry| entry.1 == self).map_or('.', |entry| entry.0),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Floor => "floor",
            Self::Wall => "wall",
            Self::Pillar => "pillar",
            Self::Void => "void",
            Self::Charger => "charger",
            Self::Start => "start",
            Self::Socket => "socket",
            Self::Water => "water",
            Self::Lamp => "lamp",
            Self::SpinLamp(_) => "spin lamp",
            Self::Numbered(_) => "numbered lamp",
            Self::Fuse => "fuse",
            Self::Switch(_) => "switch",
            Self::Gate(_) => "gate",
            Self::Crate => "crate",
            Self::Pad => "pad",
            Self::CrateOnPad => "crate on a pad",
        }
    }

    /// Solid and never moving; crates are not.
    pub fn is_fixed_solid(self) -> bool {
        matches!(self, Self::Wall | Self::Pillar | Self::Void | Self::Charger) || self.feels_wire()
    }

    /// Whether a touch of the wire means something to it.
    pub fn feels_wire(self) -> bool {
        self.is_lamp() || matches!(self, Self::Fuse | Self::Switch(_))
    }

    pub fn is_lamp(self) -> bool {
        matches!(self, Self::Lamp | Self::SpinLamp(_) | Self::Numbered(_))
    }

    pub fn is_pad(self) -> bool {
        matches!(self, Self::Pad | Self::CrateOnPad)
    }

    pub fn starts_with_crate(self) -> bool {
        matches!(self, Self::Crate | Self::CrateOnPad)
    }

    pub fn stops_robot(self) -> bool {
        self.is_fixed_solid() || self == Self::Water
    }

    /// Floor or a pad: a crate may be pushed onto it.
    pub fn takes_crate(self) -> bool {
        matches!(self, Self::Floor | Self::Start | Self::Crate) || self.is_pad()
    }

    pub fn exists_in(self, mode: Mode) -> bool {
        mode == Mode::Wire || ".#O-C@X*!".contains(self.glyph())
    }
}
