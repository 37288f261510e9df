//! A running tally of what the wire touches, kept up leg by leg.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::laws::Switches;
use super::numbers::{Counts, Numbers};
use super::{Event, Sensors, Touch, UNCHANGED, past_corner};
use crate::grid::{Cell, Segment};
use crate::level::Colour;
use crate::wire::{Rank, Wire};

#[derive(Clone, Debug)]
pub(super) struct Contacts {
    sensors: Arc<Sensors>,
    /// The number of touches on each lamp or switch that has any.
    touches: FxHashMap<Cell, u32>,
    plain_lamps_lit: usize,
    switches_on: [usize; Colour::ALL.len()],
    /// The same for fuses.
    fuses: FxHashMap<Cell, u32>,
    numbers: Numbers,
    /// Each turning on or off since the last `settle`, and how many numbers were lit then.
    flips: Vec<Cell>,
    settled_numbers: u8,
}

impl Contacts {
    pub fn new(sensors: Arc<Sensors>) -> Self {
        Self {
            sensors,
            touches: FxHashMap::default(),
            plain_lamps_lit: 0,
            switches_on: [0; Colour::ALL.len()],
            fuses: FxHashMap::default(),
            numbers: Numbers::default(),
            flips: Vec::new(),
            settled_numbers: 0,
        }
    }

    pub fn add(&mut self, rank: Rank, leg: Segment) {
        let counts = self.count(leg, 1);
        self.numbers.add(rank, counts);
    }

    pub fn remove(&mut self, rank: Rank, leg: Segment) {
        let counts = self.count(leg, -1);
        self.numbers.remove(rank, counts);
    }

    /// Adds `change` to the tally of each touch along `leg`, and gives its effect on the numbers.
    fn count(&mut self, leg: Segment, change: i32) -> Counts {
        let mut counts = UNCHANGED;
        self.sensors.along(leg, |touch| {
            let (cell, total) = match touch {
                Touch::Lamp(cell) => (cell, &mut self.plain_lamps_lit),
                Touch::Switch(cell, colour) => (cell, &mut self.switches_on[colour as usize]),
                Touch::Fuse(cell) => {
                    flips(&mut self.fuses, cell, change);
                    return;
                }
                Touch::Numbers(touched) => {
                    counts = past_corner(counts, touched);
                    return;
                }
            };
            if flips(&mut self.touches, cell, change) {
                *total = total.strict_add_signed(change as isize);
                self.flips.push(cell);
            }
        });
        counts
    }

    /// Reports what has really changed since the last call.
    pub fn settle(&mut self, mut report: impl FnMut(Event)) {
        self.flips.sort_unstable();
        for run in self.flips.chunk_by(|a, b| a == b).filter(|run| run.len() % 2 == 1) {
            let on = self.touches.contains_key(&run[0]);
            report(if on { Event::TurnedOn(run[0]) } else { Event::TurnedOff(run[0]) });
        }
        self.flips.clear();
        let (before, now) = (self.settled_numbers as usize, self.numbers.lit() as usize);
        for &cell in &self.sensors.numbered[before.min(now)..before.max(now)] {
            report(if now > before { Event::TurnedOn(cell) } else { Event::TurnedOff(cell) });
        }
        self.settled_numbers = now as u8;
    }

    /// Whether the lamp or switch on `cell`, on lap 0, is on.
    pub fn is_on(&self, cell: Cell) -> bool {
        self.touches.contains_key(&cell) || self.numbered_lit().contains(&cell)
    }

    /// Every lamp and switch that is on, in no order.
    pub fn cells_on(&self) -> impl Iterator<Item = Cell> {
        self.touches.keys().chain(self.numbered_lit()).copied()
    }

    pub fn lamps_lit(&self) -> usize {
        self.plain_lamps_lit + self.numbers.lit() as usize
    }

    pub fn lamp_count(&self) -> usize {
        self.sensors.lamp_count
    }

    pub fn switches(&self) -> Switches {
        let on = Colour::ALL.into_iter().filter(|&colour| self.switches_on[colour as usize] > 0);
        on.fold(Switches::default(), Switches::with)
    }

    pub fn touched_fuse(&self) -> Option<Cell> {
        self.fuses.keys().min().copied()
    }

    fn numbered_lit(&self) -> &[Cell] {
        &self.sensors.numbered[..self.numbers.lit() as usize]
    }
}

/// How many lamps `wire` leaves dark, by a scan of the whole of it.
pub(crate) fn dark_lamps(sensors: &Arc<Sensors>, wire: &Wire) -> usize {
    let mut contacts = Contacts::new(sensors.clone());
    wire.legs().for_each(|(rank, leg)| contacts.add(rank, leg));
    contacts.lamp_count() - contacts.lamps_lit()
}

/// Changes the touches on `cell`, and tells whether that was its first or its last.
fn flips(tally: &mut FxHashMap<Cell, u32>, cell: Cell, change: i32) -> bool {
    let touches = tally.entry(cell).or_default();
    let was_off = *touches == 0;
    *touches = touches.strict_add_signed(change);
    was_off || (*touches == 0 && tally.remove(&cell).is_some())
}
