//! What the wire touches, packed into one word.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::{Cell, Segment};
use crate::level::{Colour, Puzzle, Tile};
use crate::rules::{Sensors, Touch, UNCHANGED, past_corner};
use crate::wire::Wire;

/// The lamps that get a bit. A puzzle with more has its wins checked the slow way.
const LAMP_BITS: usize = 60;
pub(super) const FUSE: u64 = 1 << 63;

pub(super) fn switch_bit(colour: Colour) -> u64 {
    1 << (LAMP_BITS + colour as usize)
}

/// The effect of one leg on the word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Marks {
    pub bits: u64,
    /// For each count of numbered lamps lit before the leg, a nibble with the count after it.
    numbers: u64,
}

pub(super) struct Marker {
    sensors: Sensors,
    /// The lamp of each bit, the numbered ones first.
    pub lamps: Vec<Cell>,
    bit_of: FxHashMap<Cell, u64>,
    pub all_lamps: u64,
    pub numbered: u64,
}

impl Marker {
    pub fn new(puzzle: &Puzzle) -> Self {
        let sensors = Sensors::new(puzzle.board.clone());
        let plain = puzzle.board.find(|tile| matches!(tile, Tile::Lamp | Tile::SpinLamp(_)));
        let lamps: Vec<_> = sensors.numbered.iter().copied().chain(plain).take(LAMP_BITS).collect();
        Self {
            bit_of: lamps.iter().enumerate().map(|(bit, &cell)| (cell, 1 << bit)).collect(),
            all_lamps: (1 << lamps.len()) - 1,
            numbered: (1 << sensors.numbered.len()) - 1,
            lamps,
            sensors,
        }
    }

    pub fn marks(&self, leg: Segment) -> Marks {
        let (mut bits, mut counts) = (0, UNCHANGED);
        self.sensors.along(leg, |touch| match touch {
            Touch::Lamp(cell) => bits |= self.bit_of.get(&cell).unwrap_or(&0),
            Touch::Switch(_, colour) => bits |= switch_bit(colour),
            Touch::Fuse(_) => bits |= FUSE,
            Touch::Numbers(touched) => counts = past_corner(counts, touched),
        });
        Marks { bits, numbers: counts.iter().rev().fold(0, |all, &lit| all << 4 | u64::from(lit)) }
    }

    #[inline]
    pub fn apply(&self, word: u64, marks: Marks) -> u64 {
        let lit = marks.numbers >> (4 * (word & self.numbered).trailing_ones()) & 15;
        word | marks.bits | ((1 << lit) - 1)
    }

    pub fn has_every_lamp(&self) -> bool {
        self.lamps.len() == self.sensors.lamp_count
    }

    pub fn lights_every_plain_lamp(&self, wire: &Wire) -> bool {
        let mut lit = FxHashSet::default();
        for (_, leg) in wire.legs() {
            self.sensors.along(leg, |touch| {
                if let Touch::Lamp(cell) = touch {
                    lit.insert(cell);
                }
            });
        }
        lit.len() + self.sensors.numbered.len() == self.sensors.lamp_count
    }
}
