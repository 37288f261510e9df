//! Counts what the wire touches, updated as legs are added and removed, so that no move rescans the
//! wire.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::dyes::{Dyes, LegColours};
use super::laws::Switches;
use super::numbers::{Counts, Numbers};
use super::{Event, Hue, Sensors, Touch, UNCHANGED, VISITS_TO_LIGHT, past_corner};
use crate::grid::{Cell, Segment};
use crate::level::Colour;
use crate::wire::{Rank, Wire};

#[derive(Clone, Debug)]
pub(super) struct Contacts {
    sensors: Arc<Sensors>,
    on: SensorCounts,
    /// The number of touches on each fuse that has any.
    fuses: FxHashMap<Cell, u32>,
    /// The number of visits to each double lamp that has any.
    visits: FxHashMap<Cell, u32>,
    dyes: Dyes,
    numbers: Numbers,
    /// How many numbered lamps were lit at the last `settle`.
    settled_numbers: u8,
}

/// The switches that are on, and the lamps other than numbered ones.
#[derive(Clone, Debug, Default)]
struct SensorCounts {
    /// For each lamp or switch, the number of touches that turn it on.
    reasons: FxHashMap<Cell, u32>,
    lamps: usize,
    switches: [usize; Colour::ALL.len()],
    /// The cells that have turned on or off since the last `settle`, once for each change.
    flips: Vec<Cell>,
}

impl SensorCounts {
    fn lamp(&mut self, cell: Cell, change: i32) {
        if flips(&mut self.reasons, cell, change, 1) {
            self.lamps = self.lamps.strict_add_signed(change as isize);
            self.flips.push(cell);
        }
    }

    fn switch(&mut self, cell: Cell, colour: Colour, change: i32) {
        if flips(&mut self.reasons, cell, change, 1) {
            let total = &mut self.switches[colour as usize];
            *total = total.strict_add_signed(change as isize);
            self.flips.push(cell);
        }
    }
}

impl Contacts {
    pub fn new(sensors: Arc<Sensors>) -> Self {
        Self {
            sensors,
            on: SensorCounts::default(),
            fuses: FxHashMap::default(),
            visits: FxHashMap::default(),
            dyes: Dyes::default(),
            numbers: Numbers::default(),
            settled_numbers: 0,
        }
    }

    #[inline]
    pub fn add(&mut self, rank: Rank, leg: Segment) {
        if self.sensors.may_feel(leg) {
            self.add_touches(rank, leg);
        }
    }

    #[inline]
    pub fn remove(&mut self, rank: Rank, leg: Segment) {
        if self.sensors.may_feel(leg) {
            self.remove_touches(rank, leg);
        }
    }

    fn add_touches(&mut self, rank: Rank, leg: Segment) {
        let (counts, colours) = self.count(leg, 1);
        self.numbers.add(rank, counts);
        if let Some(colours) = colours {
            let changes = self.dyes.add((rank, leg), colours, &self.sensors);
            changes.into_iter().for_each(|(cell, change)| self.on.lamp(cell, change));
        }
    }

    fn remove_touches(&mut self, rank: Rank, leg: Segment) {
        let (counts, colours) = self.count(leg, -1);
        self.numbers.remove(rank, counts);
        if let Some(colours) = colours {
            let changes = self.dyes.remove(rank, colours, &self.sensors);
            changes.into_iter().for_each(|(cell, change)| self.on.lamp(cell, change));
        }
    }

    /// Adds `change` to the count of each touch that depends on `leg` alone. Returns the leg's
    /// effects on numbered and colour lamps, which depend on earlier legs.
    fn count(&mut self, leg: Segment, change: i32) -> (Counts, Option<LegColours>) {
        let (mut counts, mut colours) = (UNCHANGED, None::<LegColours>);
        self.sensors.along(leg, |touch| match touch {
            Touch::Lamp(cell) => self.on.lamp(cell, change),
            Touch::Switch(cell, colour) => self.on.switch(cell, colour, change),
            Touch::Fuse(cell) => drop(flips(&mut self.fuses, cell, change, 1)),
            Touch::Numbers(touched) => counts = past_corner(counts, touched),
            Touch::Visit(cell) => {
                if flips(&mut self.visits, cell, change, VISITS_TO_LIGHT) {
                    self.on.lamp(cell, change);
                }
            }
            Touch::Dye(hue) => colours.get_or_insert_default().given = Some(hue),
            Touch::ColourLamp(cell, dye) => {
                let colours = colours.get_or_insert_default();
                match colours.given {
                    Some(hue) if hue.lights(dye) => self.on.lamp(cell, change),
                    Some(_) => {}
                    None => colours.open.push((cell, dye)),
                }
            }
        });
        (counts, colours)
    }

    /// Reports the net changes since the last call.
    pub fn settle(&mut self, mut report: impl FnMut(Event)) {
        if self.on.flips.is_empty() && self.settled_numbers == self.numbers.lit() {
            return;
        }
        self.on.flips.sort_unstable();
        for run in self.on.flips.chunk_by(|a, b| a == b).filter(|run| run.len() % 2 == 1) {
            let on = self.on.reasons.contains_key(&run[0]);
            report(if on { Event::TurnedOn(run[0]) } else { Event::TurnedOff(run[0]) });
        }
        self.on.flips.clear();
        let (before, now) = (self.settled_numbers as usize, self.numbers.lit() as usize);
        for &cell in &self.sensors.numbered[before.min(now)..before.max(now)] {
            report(if now > before { Event::TurnedOn(cell) } else { Event::TurnedOff(cell) });
        }
        self.settled_numbers = now as u8;
    }

    /// Whether the lamp or switch on `cell`, on lap 0, is on.
    pub fn is_on(&self, cell: Cell) -> bool {
        self.on.reasons.contains_key(&cell) || self.numbered_lit().contains(&cell)
    }

    /// Every lamp and switch that is on, in no order.
    pub fn cells_on(&self) -> impl Iterator<Item = Cell> {
        self.on.reasons.keys().chain(self.numbered_lit()).copied()
    }

    pub fn lamps_lit(&self) -> usize {
        self.on.lamps + self.numbers.lit() as usize
    }

    pub fn lamp_count(&self) -> usize {
        self.sensors.lamp_count
    }

    pub fn switches(&self) -> Switches {
        let on = Colour::ALL.into_iter().filter(|&colour| self.on.switches[colour as usize] > 0);
        on.fold(Switches::default(), Switches::with)
    }

    pub fn visits(&self, lamp: Cell) -> u32 {
        self.visits.get(&lamp).map_or(0, |&visits| visits.min(VISITS_TO_LIGHT))
    }

    pub fn hue_before(&self, leg: Rank) -> Hue {
        self.dyes.hue_before(leg)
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

/// Adds `change` to the count for `cell`. Returns whether the count crossed the threshold `enough`.
fn flips(tally: &mut FxHashMap<Cell, u32>, cell: Cell, change: i32, enough: u32) -> bool {
    let count = tally.entry(cell).or_default();
    let (before, after) = (*count, count.strict_add_signed(change));
    *count = after;
    if after == 0 {
        tally.remove(&cell);
    }
    (before >= enough) != (after >= enough)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;
    use crate::grid::{Extent, Point, Side};
    use crate::level::{Board, Tile};
    use crate::wire::Bend;

    /// A crate may change any leg, so here they come and go in any order.
    #[test]
    fn colour_lamps_are_lit_as_by_going_along_the_legs() {
        let (mut rng, mut changes) = (fastrand::Rng::with_seed(2), 0);
        let at = Point::new(0, 0);
        let any_wire = Wire::with_bends(at, &[Bend { at, side: Side::Cw }; 24], at);
        let ranks: Vec<_> = any_wire.legs().map(|(rank, _)| rank).collect();
        let extent = Extent { width: 5, height: 4, wrap: false };
        for _ in 0..60 {
            let glyphs = ["..paPA", ".....pPPPA"][rng.usize(..2)];
            let tile = |_| Tile::from_glyph(rng.choice(glyphs.bytes()).unwrap().into()).unwrap();
            let sensors = Arc::new(Sensors::new(Board::from_fn(extent, tile).into()));
            let (mut contacts, mut legs) = (Contacts::new(sensors.clone()), BTreeMap::new());
            for _ in 0..200 {
                let rank = ranks[rng.usize(..ranks.len())];
                if let Some(leg) = legs.remove(&rank) {
                    contacts.remove(rank, leg);
                } else {
                    let mut corner = || Cell::new(rng.i32(0..=5), rng.i32(0..=4)).corner();
                    legs.insert(rank, Segment::new(corner(), corner()));
                    contacts.add(rank, legs[&rank]);
                }
                let (mut hue, mut lit) = (Hue::Plain, BTreeSet::new());
                for &leg in legs.values() {
                    sensors.along(leg, |touch| match touch {
                        Touch::Dye(given) => hue = given,
                        Touch::ColourLamp(cell, dye) if hue.lights(dye) => drop(lit.insert(cell)),
                        _ => {}
                    });
                }
                assert_eq!(contacts.cells_on().collect::<BTreeSet<_>>(), lit);
                assert_eq!(contacts.lamps_lit(), lit.len());
                contacts.settle(|_| changes += 1);
            }
        }
        assert!(changes > 2_000, "{changes}");
    }
}
