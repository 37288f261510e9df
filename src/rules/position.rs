//! One state of a wire puzzle, and the step function.

use super::contacts::Contacts;
use super::{Blame, Event, Refusal, Sensors};
use crate::grid::{Cell, Direction, Patch, Segment, Solids};
use crate::level::{Board, Colour, Puzzle, Tile};
use crate::wire::{Bend, BendStack, Detour, Draft, Footprint, Push, Wire, swing};

const MAX_BENDS: usize = 4_000_000;
const MAX_DISTANCE: i32 = 1_000_000;

/// What the robot meets in the cell that it steps into, whatever the wire does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Open,
    Gate(Colour),
    Push(Push),
    Blocked,
}

pub(crate) fn entry(board: &Board, solids: &Solids, from: Cell, direction: Direction) -> Entry {
    let cell = from.step(direction);
    match board.tile(cell) {
        tile if tile.stops_robot() => Entry::Blocked,
        Tile::Gate(colour) => Entry::Gate(colour),
        _ if !solids.contains(cell) => Entry::Open,
        _ => {
            let push = Push { from: cell, direction };
            let free = board.tile(push.to()).takes_crate() && !solids.contains(push.to());
            if free { Entry::Push(push) } else { Entry::Blocked }
        }
    }
}

/// All that is needed to take a move back: it replaced `removed`, at bend `at`, with `added` bends.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub direction: Direction,
    pub pushed: bool,
    pub at: usize,
    pub removed: Vec<Bend>,
    pub added: usize,
}

type Rejection = (Refusal, Blame);

#[derive(Clone, Debug)]
pub(crate) struct Position {
    puzzle: Puzzle,
    solids: Solids,
    wire: Wire,
    contacts: Contacts,
    /// Only those that the puzzle's rules ask about.
    footprints: Vec<Footprint>,
    bare_pads: usize,
}

impl Position {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = &puzzle.board;
        let has_crates = board.find(Tile::starts_with_crate).next().is_some();
        let footprints = [
            (Patch::StepRight, !puzzle.crossing),
            (Patch::StepDown, !puzzle.crossing),
            (Patch::Square, has_crates),
        ];
        let wire = Wire::straight(puzzle.outlet(), puzzle.start.centre());
        let mut contacts = Contacts::new(Sensors::new(board.clone()));
        contacts.add(wire.last_leg());
        Self {
            puzzle: puzzle.clone(),
            solids: board.solids(),
            wire,
            contacts,
            footprints: (footprints.into_iter().filter(|(_, needed)| *needed))
                .map(|(patch, _)| Footprint::new(patch, board.extent))
                .collect(),
            bare_pads: board.find(|tile| tile == Tile::Pad).count(),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub fn wire(&self) -> &Wire {
        &self.wire
    }

    pub fn solids(&self) -> &Solids {
        &self.solids
    }

    pub fn robot(&self) -> Cell {
        self.wire.end().cell()
    }

    pub fn has_crate(&self, cell: Cell) -> bool {
        self.solids.contains(cell) && !self.puzzle.board.tile(cell).is_fixed_solid()
    }

    /// In reading order, on lap 0.
    pub fn crates(&self) -> Vec<Cell> {
        if self.footprint(Patch::Square).is_none() {
            return Vec::new();
        }
        self.solids.extent().cells().filter(|&cell| self.has_crate(cell)).collect()
    }

    /// Whether the lamp or switch on `cell` is on.
    pub fn is_on(&self, cell: Cell) -> bool {
        self.contacts.is_on(self.solids.extent().fold(cell))
    }

    /// In reading order.
    pub fn lit_lamps(&self) -> Vec<Cell> {
        let is_lamp = |cell: &Cell| self.puzzle.board.tile(*cell).is_lamp();
        let mut lamps: Vec<_> = self.contacts.cells_on().filter(is_lamp).collect();
        lamps.sort_unstable();
        lamps
    }

    /// How many lamps are lit, and how many there are.
    pub fn lamp_tally(&self) -> (usize, usize) {
        (self.contacts.lamps_lit(), self.contacts.lamp_count())
    }

    pub fn bare_pads(&self) -> usize {
        self.bare_pads
    }

    pub fn switch_is_on(&self, colour: Colour) -> bool {
        self.contacts.switch_is_on(colour)
    }

    /// Whether standing on a socket would win.
    pub fn is_ready(&self) -> bool {
        self.bare_pads == 0 && self.contacts.lamps_lit() == self.contacts.lamp_count()
    }

    pub fn is_solved(&self) -> bool {
        self.is_ready() && self.puzzle.board.tile(self.robot()) == Tile::Socket
    }

    /// Makes one move, or changes nothing.
    pub(super) fn step(
        &mut self,
        direction: Direction,
        report: &mut impl FnMut(Event),
    ) -> Result<Change, Rejection> {
        let (from, to) = (self.robot(), self.robot().step(direction));
        if self.is_solved() {
            return Err((Refusal::Solved, Blame::WholeWire));
        }
        let change = match entry(&self.puzzle.board, &self.solids, from, direction) {
            Entry::Blocked => return Err((Refusal::Blocked, Blame::Cell(to))),
            Entry::Gate(colour) if !self.switch_is_on(colour) => {
                return Err((Refusal::Gate, Blame::Cell(to)));
            }
            Entry::Push(push) => self.push_and_walk(push)?,
            Entry::Open | Entry::Gate(_) => self.walk(direction)?,
        };
        if let Err(rejection) = self.check_result() {
            self.revert(&change);
            return Err(rejection);
        }
        report(Event::Moved(to));
        let (released, caught) = (change.removed.len(), change.added);
        let events = [
            (change.pushed, Event::Pushed(to.step(direction))),
            (released > 0, Event::Released(released)),
            (caught > 0, Event::Caught(caught)),
        ];
        events.into_iter().filter(|event| event.0).for_each(|event| report(event.1));
        self.contacts.settle(&mut *report);
        if self.is_solved() {
            report(Event::Won);
        }
        Ok(change)
    }

    /// Takes back the last move.
    pub(super) fn revert(&mut self, change: &Change) {
        let robot = self.robot();
        if change.pushed {
            self.move_crate(Push { from: robot, direction: change.direction }.reversed());
        }
        let later = &self.wire.bends()[change.at + change.added..];
        let bends = [change.removed.as_slice(), later].concat();
        self.replace_from(change.at, &bends, robot.step(change.direction.opposite()));
        self.contacts.settle(drop);
    }

    fn walk(&mut self, direction: Direction) -> Result<Change, Rejection> {
        let (from, to) = (self.robot(), self.robot().step(direction));
        if let Some(strand) = self.strand_across(from, direction) {
            return Err((Refusal::Crossing, Blame::Strand(strand)));
        }
        let mut draft = Draft::new(&self.wire);
        swing(&mut draft, &self.solids, Segment::new(from.centre(), to.centre()));
        let Draft { kept, added, .. } = draft;
        let removed = self.replace_from(kept, &added, to);
        Ok(Change { direction, pushed: false, at: kept, removed, added: added.len() })
    }

    /// Every point of a dragged wire moves the crate's way, and no further than the crate. So a
    /// strand that is carried onto or past the robot ends up across its step, where `walk` finds it.
    fn push_and_walk(&mut self, push: Push) -> Result<Change, Rejection> {
        let robot = self.robot();
        let detour = self.first_disturbed(push).map(|leg| {
            Detour::round(push, &self.wire, leg, &self.solids)
                .map_err(|solid| (Refusal::Pinch, Blame::Cell(solid)))
        });
        let detour = detour.transpose()?;
        self.move_crate(push);
        let Draft { kept, added, .. } = match detour {
            Some(detour) => detour.tighten(&self.wire, &self.solids),
            None => Draft::new(&self.wire),
        };
        let dragged = self.replace_from(kept, &added, robot);
        let step = self.walk(push.direction).inspect_err(|_| {
            self.move_crate(push.reversed());
            self.replace_from(kept, &dragged, robot);
            self.contacts.settle(drop);
        })?;
        // The step may have let go of bends from before those that the crate moved.
        let at = kept.min(step.at);
        let before = [&step.removed[..kept - at], &dragged].concat();
        let after = &self.wire.bends()[at..];
        let same = |(a, b): &(&Bend, &Bend)| a == b;
        let head = before.iter().zip(after).take_while(same).count();
        let (before, after) = (&before[head..], &after[head..]);
        let tail = before.iter().rev().zip(after.iter().rev()).take_while(same).count();
        let (removed, added) = (before[..before.len() - tail].to_vec(), after.len() - tail);
        Ok(Change { direction: push.direction, pushed: true, at: at + head, removed, added })
    }

    fn check_result(&self) -> Result<(), Rejection> {
        if self.puzzle.length.is_some_and(|length| self.wire.length() > length) {
            return Err((Refusal::Length, Blame::WholeWire));
        }
        if let Some(fuse) = self.contacts.touched_fuse() {
            return Err((Refusal::Fuse, Blame::Cell(fuse)));
        }
        let distance = (self.robot().x - self.puzzle.start.x).abs();
        if self.wire.bends().len() > MAX_BENDS || distance > MAX_DISTANCE {
            return Err((Refusal::Limit, Blame::WholeWire));
        }
        Ok(())
    }

    fn footprint(&self, patch: Patch) -> Option<&Footprint> {
        self.footprints.iter().find(|footprint| footprint.patch() == patch)
    }

    /// The leg that a step would cross, if the puzzle forbids crossing.
    fn strand_across(&self, from: Cell, direction: Direction) -> Option<Segment> {
        let (patch, cell) = Patch::of_step(from, direction);
        let fixed = self.footprint(patch)?.earliest_leg(cell).map(|leg| self.wire.leg(leg));
        let last = self.wire.last_leg();
        fixed.or(last.copy_touches(patch, cell, self.solids.extent()).then_some(last))
    }

    fn first_disturbed(&self, push: Push) -> Option<usize> {
        let squares = self.footprint(Patch::Square)?;
        let fixed = [push.from, push.to()].into_iter().filter_map(|at| squares.earliest_leg(at));
        let last = push.disturbs(self.wire.last_leg(), &self.solids);
        fixed.min().or(last.then_some(self.wire.bends().len()))
    }

    fn move_crate(&mut self, push: Push) {
        push.apply(&mut self.solids);
        let is_pad = |cell| usize::from(self.puzzle.board.tile(cell).is_pad());
        self.bare_pads = self.bare_pads + is_pad(push.from) - is_pad(push.to());
    }

    /// Swaps the bends after the first `kept` for `bends`, and returns them.
    fn replace_from(&mut self, kept: usize, bends: &[Bend], robot: Cell) -> Vec<Bend> {
        let removed = self.wire.bends()[kept..].to_vec();
        self.contacts.remove(self.wire.last_leg());
        for index in (kept..kept + removed.len()).rev() {
            let leg = self.wire.leg(index);
            self.contacts.remove(leg);
            self.footprints.iter_mut().for_each(|footprint| footprint.remove(index, leg));
            self.wire.pop();
        }
        for (index, &bend) in (kept..).zip(bends) {
            self.wire.push(bend);
            let leg = self.wire.leg(index);
            self.contacts.add(leg);
            self.footprints.iter_mut().for_each(|footprint| footprint.add(index, leg));
        }
        self.wire.set_end(robot.centre());
        self.contacts.add(self.wire.last_leg());
        removed
    }
}
