//! What the wire touches, packed into one word.
//!
//! ```text
//!  bit 63    below it              the rest, from bit 0
//!  a fuse    each switch colour    the numbered lamps, then the others
//! ```

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Segment};
use crate::level::{Colour, Puzzle, Tile};
use crate::rules::{Sensors, Switches, Touch, UNCHANGED, dark_lamps, past_corner};
use crate::wire::Wire;

/// The lamps that get a bit. A puzzle with more has its wins checked the slow way.
const LAMP_BITS: usize = 63 - Colour::ALL.len();
pub(super) const FUSE: u64 = 1 << 63;

pub(super) fn switches_in(word: u64) -> Switches {
    Switches(((word & !FUSE) >> LAMP_BITS) as u8)
}

fn switch_bit(colour: Colour) -> u64 {
    u64::from(Switches::default().with(colour).0) << LAMP_BITS
}

/// The effect of one leg on the word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touches {
    pub bits: u64,
    /// For each count of numbered lamps lit before the leg, a nibble with the count after it.
    numbers: u64,
}

pub(super) struct TouchCoder {
    sensors: Arc<Sensors>,
    /// The lamp of each bit, the numbered ones first.
    pub lamps: Vec<Cell>,
    bit_of: FxHashMap<Cell, u64>,
    pub all_lamps: u64,
    pub numbered: u64,
}

impl TouchCoder {
    pub fn new(puzzle: &Puzzle) -> Self {
        let sensors = Arc::new(Sensors::new(puzzle.board.clone()));
        let plain = puzzle.board.find(|tile| tile.is_lamp() && !matches!(tile, Tile::Numbered(_)));
        let lamps: Vec<_> = sensors.numbered.iter().copied().chain(plain).take(LAMP_BITS).collect();
        Self {
            bit_of: lamps.iter().enumerate().map(|(bit, &cell)| (cell, 1 << bit)).collect(),
            all_lamps: (1 << lamps.len()) - 1,
            numbered: (1 << sensors.numbered.len()) - 1,
            lamps,
            sensors,
        }
    }

    pub fn touches(&self, leg: Segment) -> Touches {
        let (mut bits, mut counts) = (0, UNCHANGED);
        self.sensors.along(leg, |touch| match touch {
            Touch::Lamp(cell) => bits |= self.bit_of.get(&cell).unwrap_or(&0),
            Touch::Switch(_, colour) => bits |= switch_bit(colour),
            Touch::Fuse(_) => bits |= FUSE,
            Touch::Numbers(touched) => counts = past_corner(counts, touched),
            Touch::ColourLamp(..) | Touch::Dye(_) | Touch::Visit(_) => {}
        });
        Touches {
            bits,
            numbers: counts.iter().rev().fold(0, |all, &lit| all << 4 | u64::from(lit)),
        }
    }

    #[inline]
    pub fn apply(&self, word: u64, touches: Touches) -> u64 {
        let lit = touches.numbers >> (4 * (word & self.numbered).trailing_ones()) & 15;
        word | touches.bits | ((1 << lit) - 1)
    }

    pub fn has_every_lamp(&self) -> bool {
        self.lamps.len() == self.sensors.lamp_count
    }

    /// Also counts the lamps that have no bit.
    pub fn dark_lamps(&self, wire: &Wire) -> usize {
        dark_lamps(&self.sensors, wire)
    }
}
