//! The rules done the slow way: every question rescans the whole wire.

mod corridor;
pub mod geometry;

use std::collections::{BTreeMap, BTreeSet};

use tautline::{Direction, Mover, Refusal};

use crate::boards::{Level, offset};
use corridor::Corridor;
use geometry::{Xy, add, cells_around, centre, every_point, is_corner, segments_touch, sub, turn};

#[derive(Clone)]
pub struct Reference<'a> {
    pub level: &'a Level,
    /// On lap 0.
    pub crates: Vec<Xy>,
    pub wire: Vec<Xy>,
    /// The lamps and switches that are on, and the fuses that are touched, on lap 0.
    pub on: BTreeSet<Xy>,
    pub active: Mover,
    /// From the start, or the twin, to the robot, winding as the wire does.
    walk: Vec<Xy>,
}

impl<'a> Reference<'a> {
    pub fn new(level: &'a Level) -> Self {
        let twin = level.has_twin().then(|| level.charger());
        let mut reference = Self {
            level,
            crates: level.find("$%").collect(),
            wire: Vec::new(),
            on: BTreeSet::new(),
            active: Mover::Robot,
            walk: twin.into_iter().chain([level.start()]).collect(),
        };
        reference.tighten();
        reference
    }

    pub fn robot(&self) -> Xy {
        self.walk[self.walk.len() - 1]
    }

    pub fn twin(&self) -> Option<Xy> {
        self.level.has_twin().then(|| self.walk[0])
    }

    /// The cell of the robot whose turn it is.
    pub fn mover(&self) -> Xy {
        if self.active == Mover::Twin { self.walk[0] } else { self.robot() }
    }

    pub fn hand_over(&mut self) {
        let to_twin = self.level.has_twin() && self.active == Mover::Robot;
        self.active = if to_twin { Mover::Twin } else { Mover::Robot };
    }

    fn robots(&self) -> impl Iterator<Item = Xy> {
        self.twin().into_iter().chain([self.robot()])
    }

    pub fn is_solid(&self, cell: Xy) -> bool {
        !".@&X~RGB$_%".contains(self.level.glyph(cell)) || self.has_crate(cell)
    }

    pub fn has_crate(&self, cell: Xy) -> bool {
        self.crates.contains(&self.level.fold(cell))
    }

    pub fn is_solved(&self) -> bool {
        self.robots().all(|cell| self.level.glyph(cell) == 'X')
            && self.level.find(Level::LAMPS).all(|lamp| self.on.contains(&lamp))
            && self.level.find("_%").all(|pad| self.has_crate(pad))
    }

    pub fn after(&self, direction: Direction) -> Result<Self, Refusal> {
        let (level, way) = (self.level, offset(direction));
        let to = add(self.mover(), way);
        let (glyph, beyond) = (level.glyph(to), add(to, way));
        let pushes = self.has_crate(to);
        let has_room = self.has_room(beyond);
        refuse_if(self.is_solved(), Refusal::Solved)?;
        refuse_if(glyph == '~' || self.is_solid(to) && !(pushes && has_room), Refusal::Blocked)?;
        refuse_if(self.is_taken(to), Refusal::Blocked)?;
        let is_shut = "RGB".contains(glyph) && !self.any_on(glyph.to_ascii_lowercase());
        refuse_if(is_shut, Refusal::Gate)?;
        let mut next =
            if pushes { self.pushed(to, way).ok_or(Refusal::Pinch)? } else { self.clone() };
        if !level.crossing {
            let overrun = pushes && self.drag_overruns_robot(&next, way);
            refuse_if(overrun || next.step_touches_wire(to), Refusal::Crossing)?;
        }
        match self.active {
            Mover::Robot => next.walk.push(to),
            Mover::Twin => next.walk.insert(0, to),
        }
        next.tighten();
        next.if_wire_is_allowed()
    }

    pub fn after_tug(&self) -> Result<Self, Refusal> {
        refuse_if(self.is_solved(), Refusal::Solved)?;
        refuse_if(!self.level.winch, Refusal::Slack)?;
        let (from, way) = self.haul()?;
        refuse_if(!self.has_room(add(from, way)), Refusal::Blocked)?;
        let next = self.pushed(from, way).ok_or(Refusal::Pinch)?;
        refuse_if(!self.level.crossing && self.drag_overruns_robot(&next, way), Refusal::Crossing)?;
        next.if_wire_is_allowed()
    }

    /// The crate that a tug chooses and its way, by really adding up the two unit vectors.
    fn haul(&self) -> Result<(Xy, Xy), Refusal> {
        const ROUNDING: f64 = 1e-12;
        let mut wire = self.wire.clone();
        if self.active == Mover::Robot {
            wire.reverse();
        }
        let crate_at = |at: usize| cells_around(wire[at]).into_iter().find(|&c| self.has_crate(c));
        let bends = 1..wire.len() - 1;
        let first = bends.clone().find(|&at| crate_at(at).is_some()).ok_or(Refusal::Slack)?;
        let run = (first..bends.end).take_while(|&at| crate_at(at) == crate_at(first));
        let last = run.last().unwrap();
        let [a, b] = [(first, first - 1), (last, last + 1)].map(|(from, to)| {
            let (x, y) = sub(wire[to], wire[from]);
            [x, y].map(|part| part as f64 / (x as f64).hypot(y as f64))
        });
        let (x, y) = (a[0] + b[0], a[1] + b[1]);
        refuse_if((x.abs() - y.abs()).abs() < ROUNDING, Refusal::Balanced)?;
        let way = if x.abs() > y.abs() { (x.signum() as i64, 0) } else { (0, y.signum() as i64) };
        Ok((crate_at(first).unwrap(), way))
    }

    fn is_taken(&self, cell: Xy) -> bool {
        self.robots().any(|robot| self.level.fold(robot) == self.level.fold(cell))
    }

    fn has_room(&self, cell: Xy) -> bool {
        ".@&$_%".contains(self.level.glyph(cell)) && !self.has_crate(cell) && !self.is_taken(cell)
    }

    fn if_wire_is_allowed(self) -> Result<Self, Refusal> {
        let too_long = self.level.length.is_some_and(|most| geometry::length(&self.wire) > most);
        refuse_if(too_long, Refusal::Length)?;
        refuse_if(self.any_on('!'), Refusal::Fuse)?;
        Ok(self)
    }

    fn any_on(&self, glyph: char) -> bool {
        self.on.iter().any(|&cell| self.level.glyph(cell) == glyph)
    }

    fn tighten(&mut self) {
        let corridor = Corridor::of(&self.walk, self.level.span(), |cell| self.is_solid(cell));
        let outlet = self.twin().map_or(self.level.outlet(), centre);
        self.wire = corridor.shortest_line(outlet, self.robot());
        self.walk = corridor.walk(self.walk[0], self.robot());
        self.on = self.touched();
        self.on.extend(self.lit_by_colour());
        self.on.extend(self.visited_twice());
    }

    fn touched(&self) -> BTreeSet<Xy> {
        let (mut on, mut next_number) = (BTreeSet::new(), b'1');
        for pair in every_point(&self.wire).windows(2).filter(|pair| is_corner(pair[0])) {
            let wanted = char::from(next_number);
            for cell in cells_around(pair[0]) {
                let side = turn(pair[0], pair[1], centre(cell));
                let glyph = self.level.glyph(cell);
                let in_order = glyph.is_ascii_digit() && glyph == wanted;
                next_number += u8::from(in_order);
                if in_order
                    || matches!(
                        (glyph, side),
                        (')', 1) | ('(', -1) | ('*' | '!' | 'r' | 'g' | 'b', _)
                    )
                {
                    on.insert(self.level.fold(cell));
                }
            }
        }
        on
    }

    fn lit_by_colour(&self) -> Vec<Xy> {
        let (mut lit, mut colour) = (Vec::new(), None);
        for corner in every_point(&self.wire).into_iter().filter(|&point| is_corner(point)) {
            let cells = cells_around(corner).map(|cell| self.level.fold(cell));
            lit.extend(cells.iter().filter(|&&cell| Some(self.level.glyph(cell)) == colour));
            let has = |dye| cells.iter().any(|&cell| self.level.glyph(cell) == dye);
            colour = match (has('p'), has('a')) {
                (true, true) => None,
                (true, false) => Some('P'),
                (false, true) => Some('A'),
                (false, false) => colour,
            };
        }
        lit
    }

    /// A visit starts wherever a point of the wire is on a lamp's rim and the one before is not.
    fn visited_twice(&self) -> Vec<Xy> {
        let mut visits = BTreeMap::<Xy, usize>::new();
        for pair in every_point(&self.wire).windows(2).filter(|pair| is_corner(pair[1])) {
            for cell in cells_around(pair[1]) {
                let (dx, dy) = sub(pair[0], centre(cell));
                if self.level.glyph(cell) == ':' && dx.abs().max(dy.abs()) > 1 {
                    *visits.entry(self.level.fold(cell)).or_default() += 1;
                }
            }
        }
        visits.into_iter().filter(|&(_, count)| count >= 2).map(|(cell, _)| cell).collect()
    }

    /// The state once the crate has moved and before the robot does, unless that is a pinch.
    fn pushed(&self, from: Xy, way: Xy) -> Option<Self> {
        let from = self.level.fold(from);
        let to = self.level.fold(add(from, way));
        if to == self.level.start() && !self.level.has_twin() {
            return None;
        }
        let flip = |cell| along_first(way, cell);
        let walk: Vec<_> = self.walk.iter().copied().map(flip).collect();
        let corridor = Corridor::of(&walk, self.level.span(), |cell| self.is_solid(flip(cell)))
            .slide(flip(way).0, |cell| self.level.fold(flip(cell)) == from)?;
        let mut next = self.clone();
        next.walk = corridor.walk(walk[0], flip(self.robot())).into_iter().map(flip).collect();
        next.crates.retain(|&cell| cell != from);
        next.crates.push(to);
        next.tighten();
        Some(next)
    }

    /// How far each copy of the board lies from lap 0, in half cells, for all that could matter.
    pub fn lap_shifts(&self) -> Vec<Xy> {
        let xs = || self.wire.iter().map(|point| point.0);
        let lap = 2 * self.level.width();
        let reach = (xs().max().unwrap() - xs().min().unwrap()) / lap + 1;
        let reach = if self.level.wrap { reach } else { 0 };
        (-reach..=reach).map(|laps| (laps * lap, 0)).collect()
    }

    fn step_touches_wire(&self, to: Xy) -> bool {
        self.lap_shifts().into_iter().any(|shift| {
            let step = [self.mover(), to].map(|cell| add(centre(cell), shift));
            let wire = match (shift, self.active) {
                ((0, 0), Mover::Robot) => &self.wire[..self.wire.len() - 1],
                ((0, 0), Mover::Twin) => &self.wire[1..],
                _ => &self.wire,
            };
            wire.windows(2).any(|leg| segments_touch([leg[0], leg[1]], step))
        })
    }

    /// Follows each strand that lies across the line of the push, from before it to after it.
    fn drag_overruns_robot(&self, dragged: &Self, way: Xy) -> bool {
        let forward = along_first(way, way).0 as f64;
        self.lap_shifts().into_iter().any(|shift| {
            let robot = along_first(way, add(centre(self.mover()), shift));
            let leads = |wire: &[Xy]| -> Vec<f64> {
                let legs = wire.windows(2).map(|leg| [0, 1].map(|end| along_first(way, leg[end])));
                legs.filter(|[a, b]| (a.1 - robot.1) * (b.1 - robot.1) < 0)
                    .map(|[a, b]| {
                        let run = ((b.0 - a.0) * (robot.1 - a.1)) as f64 / (b.1 - a.1) as f64;
                        forward * ((a.0 - robot.0) as f64 + run)
                    })
                    .collect()
            };
            let (before, after) = (leads(&self.wire), leads(&dragged.wire));
            assert_eq!(before.len(), after.len(), "a drag keeps every strand across its line");
            before.into_iter().zip(after).any(|(before, after)| before < 0.0 && after >= 0.0)
        })
    }
}

fn refuse_if(fault: bool, reason: Refusal) -> Result<(), Refusal> {
    if fault { Err(reason) } else { Ok(()) }
}

/// Swaps x and y for an upright push, so that the first is always measured along it.
fn along_first(way: Xy, (x, y): Xy) -> Xy {
    if way.0 == 0 { (y, x) } else { (x, y) }
}
