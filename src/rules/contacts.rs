//! A running tally of what the wire touches, kept up leg by leg.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Event, Sensors, Touch, next_number};
use crate::grid::{Cell, Segment};
use crate::level::Colour;

#[derive(Clone, Debug)]
pub(super) struct Contacts {
    sensors: Arc<Sensors>,
    /// The number of touches on each lamp or switch that has any.
    touches: FxHashMap<Cell, u32>,
    plain_lamps_lit: usize,
    switches_on: [usize; 3],
    fuses: Vec<Cell>,
    /// How many numbered lamps are lit at the end of each leg.
    numbers: Vec<u8>,
    /// Each turning on or off since the last `settle`, and how many numbers were lit then.
    flips: Vec<Cell>,
    settled_numbers: u8,
}

impl Contacts {
    pub fn new(sensors: Sensors) -> Self {
        Self {
            sensors: Arc::new(sensors),
            touches: FxHashMap::default(),
            plain_lamps_lit: 0,
            switches_on: [0; 3],
            fuses: Vec::new(),
            numbers: Vec::new(),
            flips: Vec::new(),
            settled_numbers: 0,
        }
    }

    /// Adds the leg that follows all those added so far.
    pub fn add(&mut self, leg: Segment) {
        let mut numbers = self.numbers_lit();
        self.sensors.along(leg, |touch| {
            let (cell, total) = match touch {
                Touch::Lamp(cell) => (cell, &mut self.plain_lamps_lit),
                Touch::Switch(cell, colour) => (cell, &mut self.switches_on[colour as usize]),
                Touch::Fuse(cell) => return self.fuses.push(cell),
                Touch::Numbers(touched) => return numbers = next_number(numbers, touched),
            };
            let touches = self.touches.entry(cell).or_default();
            *touches += 1;
            if *touches == 1 {
                *total += 1;
                self.flips.push(cell);
            }
        });
        self.numbers.push(numbers);
    }

    /// Removes the leg that was added last.
    pub fn remove(&mut self, leg: Segment) {
        self.numbers.pop();
        self.sensors.along(leg, |touch| {
            let (cell, total) = match touch {
                Touch::Lamp(cell) => (cell, &mut self.plain_lamps_lit),
                Touch::Switch(cell, colour) => (cell, &mut self.switches_on[colour as usize]),
                Touch::Fuse(_) => return self.fuses.truncate(self.fuses.len() - 1),
                Touch::Numbers(_) => return,
            };
            let touches = self.touches.entry(cell).or_default();
            *touches -= 1;
            if *touches == 0 {
                self.touches.remove(&cell);
                *total -= 1;
                self.flips.push(cell);
            }
        });
    }

    /// Reports what has really changed since the last call.
    pub fn settle(&mut self, mut report: impl FnMut(Event)) {
        self.flips.sort_unstable();
        for run in self.flips.chunk_by(|a, b| a == b).filter(|run| run.len() % 2 == 1) {
            let on = self.touches.contains_key(&run[0]);
            report(if on { Event::TurnedOn(run[0]) } else { Event::TurnedOff(run[0]) });
        }
        self.flips.clear();
        let (before, now) = (self.settled_numbers as usize, self.numbers_lit() as usize);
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
        self.plain_lamps_lit + self.numbers_lit() as usize
    }

    pub fn lamp_count(&self) -> usize {
        self.sensors.lamp_count
    }

    pub fn switch_is_on(&self, colour: Colour) -> bool {
        self.switches_on[colour as usize] > 0
    }

    pub fn touched_fuse(&self) -> Option<Cell> {
        self.fuses.first().copied()
    }

    fn numbers_lit(&self) -> u8 {
        self.numbers.last().copied().unwrap_or(0)
    }

    fn numbered_lit(&self) -> &[Cell] {
        &self.sensors.numbered[..self.numbers_lit() as usize]
    }
}
