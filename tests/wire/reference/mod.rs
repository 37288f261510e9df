//! The rules done the slow way: every question rescans the whole wire.

mod corridor;
pub mod geometry;

use std::collections::BTreeSet;

use tautline::{Direction, Refusal};

use crate::boards::{Level, offset};
use corridor::Corridor;
use geometry::{Xy, add, cells_around, centre, every_point, is_corner, segments_touch, turn};

#[derive(Clone)]
pub struct Reference<'a> {
    pub level: &'a Level,
    /// On lap 0.
    pub crates: Vec<Xy>,
    pub wire: Vec<Xy>,
    /// The lamps and switches that are on, and the fuses that are touched, on lap 0.
    pub on: BTreeSet<Xy>,
    /// From the start to the robot, winding as the wire does.
    walk: Vec<Xy>,
}

impl<'a> Reference<'a> {
    pub fn new(level: &'a Level) -> Self {
        let (crates, walk) = (level.find("$%").collect(), vec![level.start()]);
        let mut reference = Self { level, crates, wire: Vec::new(), on: BTreeSet::new(), walk };
        reference.tighten();
        reference
    }

    pub fn robot(&self) -> Xy {
        self.walk[self.walk.len() - 1]
    }

    pub fn is_solid(&self, cell: Xy) -> bool {
        !matches!(self.level.glyph(cell), '.' | '@' | 'X' | '~' | 'R' | 'G' | 'B' | '$' | '_' | '%')
            || self.has_crate(cell)
    }

    pub fn has_crate(&self, cell: Xy) -> bool {
        self.crates.contains(&self.level.fold(cell))
    }

    pub fn is_solved(&self) -> bool {
        self.level.glyph(self.robot()) == 'X'
            && self.level.find(Level::LAMPS).all(|lamp| self.on.contains(&lamp))
            && self.level.find("_%").all(|pad| self.has_crate(pad))
    }

    pub fn after(&self, direction: Direction) -> Result<Self, Refusal> {
        let refuse_if = |fault: bool, reason| if fault { Err(reason) } else { Ok(()) };
        let (level, way) = (self.level, offset(direction));
        let to = add(self.robot(), way);
        let (glyph, beyond) = (level.glyph(to), add(to, way));
        let pushes = self.has_crate(to);
        let has_room = ".@$_%".contains(level.glyph(beyond)) && !self.has_crate(beyond);
        refuse_if(self.is_solved(), Refusal::Solved)?;
        refuse_if(glyph == '~' || self.is_solid(to) && !(pushes && has_room), Refusal::Blocked)?;
        let is_shut = "RGB".contains(glyph) && !self.any_on(glyph.to_ascii_lowercase());
        refuse_if(is_shut, Refusal::Gate)?;
        let mut next = if pushes { self.pushed(way).ok_or(Refusal::Pinch)? } else { self.clone() };
        if !level.crossing {
            let overrun = pushes && self.drag_overruns_robot(&next, way);
            refuse_if(overrun || next.step_touches_wire(to), Refusal::Crossing)?;
        }
        next.walk.push(to);
        next.tighten();
        let too_long = level.length.is_some_and(|most| geometry::length(&next.wire) > most);
        refuse_if(too_long, Refusal::Length)?;
        refuse_if(next.any_on('!'), Refusal::Fuse)?;
        Ok(next)
    }

    fn any_on(&self, glyph: char) -> bool {
        self.on.iter().any(|&cell| self.level.glyph(cell) == glyph)
    }

    fn tighten(&mut self) {
        let corridor = Corridor::of(&self.walk, self.level.span(), |cell| self.is_solid(cell));
        self.wire = corridor.shortest_line(self.level.outlet(), self.robot());
        self.walk = corridor.walk(self.walk[0], self.robot());
        self.on = self.touched();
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

    /// The state once the crate has moved and before the robot does, unless that is a pinch.
    fn pushed(&self, way: Xy) -> Option<Self> {
        let from = self.level.fold(add(self.robot(), way));
        let to = self.level.fold(add(from, way));
        if to == self.level.start() {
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
            let step = [self.robot(), to].map(|cell| add(centre(cell), shift));
            let wire = &self.wire[..self.wire.len() - usize::from(shift == (0, 0))];
            wire.windows(2).any(|leg| segments_touch([leg[0], leg[1]], step))
        })
    }

    /// Follows each strand that lies across the line of the push, from before it to after it.
    fn drag_overruns_robot(&self, dragged: &Self, way: Xy) -> bool {
        let forward = along_first(way, way).0 as f64;
        self.lap_shifts().into_iter().any(|shift| {
            let robot = along_first(way, add(centre(self.robot()), shift));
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

/// Swaps x and y for an upright push, so that the first is always measured along it.
fn along_first(way: Xy, (x, y): Xy) -> Xy {
    if way.0 == 0 { (y, x) } else { (x, y) }
}
