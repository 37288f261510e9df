//! Which colour lamps are lit by a dye on an earlier leg, without going along the wire to it.
//!
//! The legs that touch a dye cut the wire into runs of one colour. A lamp has a point for each run
//! of its colour that touches it, however often. A leg that comes or goes can only join the run
//! that it lies in, or cut that in two, so its neighbours in rank settle the change:
//!
//! ```text
//!  --- dye ---- P -- P ---- leg ---- P ---- dye ---
//!              "early"              "late"
//! ```

use rustc_hash::FxHashMap;

use super::hue::Hue;
use super::sensors::{Sensors, Touch};
use crate::grid::{Cell, Segment};
use crate::level::Dye;
use crate::wire::{Rank, Ranked};

type Lamp = (Cell, Dye);

/// How a leg depends on, and changes, the wire's colour.
#[derive(Debug, Default)]
pub(super) struct LegColours {
    /// The colour lamps that the leg touches before any dye. They see the colour from earlier legs.
    pub open: Vec<Lamp>,
    /// The colour after the leg's last dye, if it touches one.
    pub given: Option<Hue>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Dyes {
    /// The legs that touch a dye.
    dyed: Ranked<Hue>,
    /// The legs that have `open` lamps.
    open: Ranked<Segment>,
    /// The same legs, indexed by lamp.
    by_lamp: FxHashMap<Lamp, Ranked<()>>,
}

impl Dyes {
    /// The colour where the leg ranked `rank` starts.
    pub fn hue_before(&self, rank: Rank) -> Hue {
        self.run_start(rank).1
    }

    /// Adds a leg, and reports the change in each lamp's points.
    pub fn add(
        &mut self,
        (rank, leg): (Rank, Segment),
        mut colours: LegColours,
        sensors: &Sensors,
    ) -> Vec<(Cell, i32)> {
        tidy(&mut colours.open);
        let gains = self.gains(rank, &colours, sensors);
        if let Some(hue) = colours.given {
            self.dyed.insert(rank, hue);
        }
        if !colours.open.is_empty() {
            self.open.insert(rank, leg);
        }
        for lamp in colours.open {
            self.by_lamp.entry(lamp).or_default().insert(rank, ());
        }
        gains
    }

    /// Removes a leg, and reports the change in each lamp's points.
    pub fn remove(
        &mut self,
        rank: Rank,
        mut colours: LegColours,
        sensors: &Sensors,
    ) -> Vec<(Cell, i32)> {
        tidy(&mut colours.open);
        if colours.given.is_some() {
            self.dyed.remove(rank);
        }
        if !colours.open.is_empty() {
            self.open.remove(rank);
        }
        for lamp in &colours.open {
            let legs = self.by_lamp.get_mut(lamp).expect("the leg was added");
            legs.remove(rank);
            if legs.len() == 0 {
                self.by_lamp.remove(lamp);
            }
        }
        let mut changes = self.gains(rank, &colours, sensors);
        changes.iter_mut().for_each(|(_, points)| *points = -*points);
        changes
    }

    /// The points that each lamp would gain or lose if a leg were inserted at `rank`.
    fn gains(&self, rank: Rank, colours: &LegColours, sensors: &Sensors) -> Vec<(Cell, i32)> {
        let (start, hue) = self.run_start(rank);
        let end = self.dyed.after(rank).next().map_or(Rank::ROBOT, |(next, _)| next);
        let mut lamps = colours.open.clone();
        if colours.given.is_some() {
            lamps.extend(self.lamps_between(rank, end, sensors));
            tidy(&mut lamps);
        }
        let gain = |lamp @ (cell, dye): Lamp| {
            let legs = self.by_lamp.get(&lamp);
            let early =
                legs.and_then(|legs| legs.before(rank).next()).is_some_and(|at| at.0 > start);
            let late = legs.and_then(|legs| legs.after(rank).next()).is_some_and(|at| at.0 <= end);
            let own = colours.open.binary_search_by_key(&cell, |lamp| lamp.0).is_ok();
            let point = |hue: Hue, is_touched: bool| i32::from(is_touched && hue.lights(dye));
            let with_leg = match colours.given {
                Some(given) => point(hue, early || own) + point(given, late),
                None => point(hue, early || own || late),
            };
            (cell, with_leg - point(hue, early || late))
        };
        lamps.into_iter().map(gain).filter(|&(_, points)| points != 0).collect()
    }

    /// A superset of the open lamps of the legs ranked in `(rank, end]`. If there are more such
    /// legs than lamps, as in a coil, it is quicker to return every lamp.
    fn lamps_between(&self, rank: Rank, end: Rank, sensors: &Sensors) -> Vec<Lamp> {
        let run = || self.open.after(rank).take_while(|&(next, _)| next <= end);
        if run().nth(self.by_lamp.len()).is_some() {
            return self.by_lamp.keys().copied().collect();
        }
        let mut lamps = Vec::new();
        for (_, leg) in run() {
            sensors.along(leg, |touch| {
                if let Touch::ColourLamp(cell, dye) = touch {
                    lamps.push((cell, dye));
                }
            });
        }
        lamps
    }

    fn run_start(&self, rank: Rank) -> (Rank, Hue) {
        self.dyed.before(rank).next().unwrap_or((Rank::OUTLET, Hue::Plain))
    }
}

fn tidy(lamps: &mut Vec<Lamp>) {
    lamps.sort_unstable_by_key(|lamp| lamp.0);
    lamps.dedup();
}
