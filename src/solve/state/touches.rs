//! Packs everything that the wire touches into one `u64`, its *touch bits*.
//!
//! ```text
//!  bit 63    below it              below those      the rest, from bit 0
//!  a fuse    each switch colour    the wire's dye   numbered lamps, other lamps, double lamps,
//!                                                   and the double lamps' first visits
//! ```

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::grid::{Cell, Segment};
use crate::level::{Colour, Dye, Puzzle, Tile};
use crate::rules::{
    Hue, Sensors, Switches, Touch, UNCHANGED, VISITS_TO_LIGHT, dark_lamps, past_corner,
};
use crate::wire::Wire;

const FIRST_SWITCH: usize = 63 - Colour::ALL.len();
/// The number of bits for lamps. A puzzle that needs more has its wins checked by scanning the
/// wire.
const LAMP_BITS: usize = FIRST_SWITCH - Dye::ALL.len();
const DYES: u64 = (1 << FIRST_SWITCH) - (1 << LAMP_BITS);
pub(crate) const FUSE: u64 = 1 << 63;

const _: () = assert!(VISITS_TO_LIGHT == 2);

pub(crate) fn switches_in(touch_bits: u64) -> Switches {
    Switches(((touch_bits & !FUSE) >> FIRST_SWITCH) as u8)
}

pub(crate) fn without_switches(touch_bits: u64) -> u64 {
    touch_bits & (FUSE | ((1 << FIRST_SWITCH) - 1))
}

fn switch_bit(colour: Colour) -> u64 {
    u64::from(Switches::default().with(colour).0) << FIRST_SWITCH
}

fn dye_bit(dye: Dye) -> u64 {
    1 << (LAMP_BITS + dye as usize)
}

/// How one leg changes the touch bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LegTouches {
    pub bits: u64,
    /// A table of 4-bit entries: entry `n` is how many numbered lamps are lit after this leg if `n`
    /// were before it.
    numbers: u64,
    /// The colour lamps touched before the leg's first dye. If the leg touches a dye, all of
    /// [`DYES`] is set too.
    undyed: u64,
}

pub(crate) struct TouchCoder {
    sensors: Arc<Sensors>,
    /// The lamp of each bit, the numbered ones first.
    pub lamps: Vec<Cell>,
    bit_of: FxHashMap<Cell, u64>,
    pub all_lamps: u64,
    pub numbered: u64,
    /// The colour lamps that each dye lights.
    wanting: [u64; Dye::ALL.len()],
    /// The number of double lamps that have bits. Each one's first-visit bit is this far above its
    /// lit bit.
    doubles: usize,
    /// True if there are no dyes or double lamps, whose effects depend on earlier legs.
    is_plain: bool,
}

impl TouchCoder {
    pub fn new(puzzle: &Puzzle) -> Self {
        let sensors = Arc::new(Sensors::new(puzzle.board.clone()));
        let board = &puzzle.board;
        let is_other = |tile| !matches!(tile, Tile::Numbered(_) | Tile::DoubleLamp);
        let others = board.find(|tile| tile.is_lamp() && is_other(tile));
        let mut lamps: Vec<_> =
            sensors.numbered.iter().copied().chain(others).take(LAMP_BITS).collect();
        let singles = lamps.len();
        lamps.extend(board.find(|tile| tile == Tile::DoubleLamp).take((LAMP_BITS - singles) / 2));
        let bits = || lamps.iter().enumerate().map(|(bit, &cell)| (cell, 1 << bit));
        let wanting = |dye| bits().filter(move |lamp| board.tile(lamp.0) == Tile::ColourLamp(dye));
        Self {
            bit_of: bits().collect(),
            all_lamps: (1 << lamps.len()) - 1,
            numbered: (1 << sensors.numbered.len()) - 1,
            wanting: Dye::ALL.map(|dye| wanting(dye).map(|lamp| lamp.1).sum()),
            doubles: lamps.len() - singles,
            is_plain: lamps.len() == singles && !board.has_dyes(),
            lamps,
            sensors,
        }
    }

    pub fn touches(&self, leg: Segment) -> LegTouches {
        let bit_of = |cell| self.bit_of.get(&cell).copied().unwrap_or(0);
        let (mut bits, mut undyed, mut counts) = (0, 0, UNCHANGED);
        let mut hue: Option<Hue> = None;
        self.sensors.along(leg, |touch| match touch {
            Touch::Lamp(cell) => bits |= bit_of(cell),
            Touch::Switch(_, colour) => bits |= switch_bit(colour),
            Touch::Fuse(_) => bits |= FUSE,
            Touch::Numbers(touched) => counts = past_corner(counts, touched),
            Touch::ColourLamp(cell, dye) => match hue {
                None => undyed |= bit_of(cell),
                Some(hue) if hue.lights(dye) => bits |= bit_of(cell),
                Some(_) => {}
            },
            Touch::Dye(given) => hue = Some(given),
            Touch::Visit(cell) => bits |= self.visit(bits, bit_of(cell) << self.doubles),
        });
        if let Some(Hue::Dyed(dye)) = hue {
            bits |= dye_bit(dye);
        }
        LegTouches {
            bits,
            numbers: counts.iter().rev().fold(0, |all, &lit| all << 4 | u64::from(lit)),
            undyed: undyed | if hue.is_some() { DYES } else { 0 },
        }
    }

    #[inline]
    pub fn apply(&self, mut touch_bits: u64, touches: LegTouches) -> u64 {
        if !self.is_plain {
            touch_bits = self.apply_dyes_and_visits(touch_bits, touches);
        }
        let lit = touches.numbers >> (4 * (touch_bits & self.numbered).trailing_ones()) & 15;
        touch_bits | touches.bits | ((1 << lit) - 1)
    }

    fn apply_dyes_and_visits(&self, touch_bits: u64, touches: LegTouches) -> u64 {
        let dye = Dye::ALL.into_iter().find(|&dye| touch_bits & dye_bit(dye) != 0);
        let lit = dye.map_or(0, |dye| self.wanting[dye as usize] & touches.undyed);
        let first_visits = self.all_lamps << self.doubles & !self.all_lamps;
        touch_bits & !(touches.undyed & DYES)
            | lit
            | self.visit(touch_bits, touches.bits & first_visits)
    }

    /// The bits to set for `visits`, which are first-visit bits. A lamp that was already visited
    /// becomes lit.
    fn visit(&self, touch_bits: u64, visits: u64) -> u64 {
        visits | (touch_bits & visits) >> self.doubles
    }

    /// The lamps that a leg could light, after the right legs before it.
    pub fn may_light(&self, touches: LegTouches) -> u64 {
        let lights_next = |lit: &u32| touches.numbers >> (4 * lit) & 15 > u64::from(*lit);
        let numbers = (0..self.numbered.count_ones()).filter(lights_next);
        let numbers = numbers.fold(0, |all, lit| all | 1 << lit);
        let doubles = (touches.bits & !self.all_lamps & ((1 << LAMP_BITS) - 1)) >> self.doubles;
        (touches.bits | touches.undyed | doubles | numbers) & self.all_lamps
    }

    pub fn has_every_lamp(&self) -> bool {
        self.lamps.len() == self.sensors.lamp_count
    }

    /// Counts the dark lamps by scanning `wire`, which includes the lamps that have no bit.
    pub fn dark_lamps(&self, wire: &Wire) -> usize {
        dark_lamps(&self.sensors, wire)
    }
}
