//! One state of a wire puzzle, and the step function.

use std::collections::BTreeSet;

use super::contacts::Contacts;
use super::indexes::Indexes;
use super::laws::{Ahead, Laws, StepLine, Tasks, ahead};
use super::{Blame, Event, Refusal, Sensors};
use crate::grid::{Cell, Direction, Segment, Solids};
use crate::level::{Colour, Puzzle, Tile};
use crate::wire::{Push, Rank, Strands, Wire};

const MAX_BENDS: usize = 4_000_000;
const MAX_DISTANCE: i32 = 1_000_000;

/// All that is needed to take a move back. The wire depends only on how it winds, so the same move
/// made backwards restores it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub direction: Direction,
    pushed: bool,
}

type Rejection = (Refusal, Blame);

#[derive(Clone, Debug)]
pub(crate) struct Position {
    puzzle: Puzzle,
    laws: Laws,
    solids: Solids,
    wire: Wire,
    indexes: Indexes,
    /// On lap 0.
    crates: BTreeSet<Cell>,
    bare_pads: usize,
}

impl Position {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = &puzzle.board;
        let crates: BTreeSet<_> = board.find(Tile::starts_with_crate).collect();
        let strands = (!puzzle.crossing || !crates.is_empty()).then(|| Strands::new(board.extent));
        let wire = Wire::straight(puzzle.outlet(), puzzle.start.centre());
        let mut contacts = Contacts::new(Sensors::new(board.clone()).into());
        contacts.add(Rank::ROBOT, wire.last_leg());
        Self {
            puzzle: puzzle.clone(),
            laws: Laws::of(puzzle),
            solids: board.solids(),
            wire,
            indexes: Indexes::new(contacts, strands),
            crates,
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
        self.crates.iter().copied().collect()
    }

    /// Whether the lamp or switch on `cell` is on.
    pub fn is_on(&self, cell: Cell) -> bool {
        self.indexes.contacts.is_on(self.solids.extent().fold(cell))
    }

    /// In reading order.
    pub fn lit_lamps(&self) -> Vec<Cell> {
        let is_lamp = |cell: &Cell| self.puzzle.board.tile(*cell).is_lamp();
        let mut lamps: Vec<_> = self.indexes.contacts.cells_on().filter(is_lamp).collect();
        lamps.sort_unstable();
        lamps
    }

    /// How many lamps are lit, and how many there are.
    pub fn lamp_tally(&self) -> (usize, usize) {
        (self.indexes.contacts.lamps_lit(), self.indexes.contacts.lamp_count())
    }

    pub fn bare_pads(&self) -> usize {
        self.bare_pads
    }

    pub fn switch_is_on(&self, colour: Colour) -> bool {
        self.indexes.contacts.switches().open(colour)
    }

    /// Whether standing on a socket would win.
    pub fn is_ready(&self) -> bool {
        self.tasks().are_done()
    }

    pub fn is_solved(&self) -> bool {
        self.tasks().win_on(self.puzzle.board.tile(self.robot()))
    }

    fn tasks(&self) -> Tasks {
        let (lit, lamps) = self.lamp_tally();
        Tasks { dark_lamps: lamps - lit, bare_pads: self.bare_pads }
    }

    /// Makes one move, or changes nothing.
    pub(super) fn step(
        &mut self,
        direction: Direction,
        report: &mut impl FnMut(Event),
    ) -> Result<Move, Rejection> {
        let made = self.try_move(direction).inspect_err(|_| self.indexes.settle(drop))?;
        report(Event::Moved(self.robot()));
        if made.pushed {
            report(Event::Pushed(self.robot().step(direction)));
        }
        self.indexes.settle(&mut *report);
        if self.is_solved() {
            report(Event::Won);
        }
        Ok(made)
    }

    /// Takes back the last move.
    pub(super) fn revert(&mut self, made: Move) {
        let from = self.robot();
        self.walk(made.direction.opposite());
        if made.pushed {
            self.pull_back(Push { from, direction: made.direction });
        }
        self.indexes.settle(drop);
    }

    fn try_move(&mut self, direction: Direction) -> Result<Move, Rejection> {
        let (from, to) = (self.robot(), self.robot().step(direction));
        if self.is_solved() {
            return Err((Refusal::Solved, Blame::WholeWire));
        }
        let push = match ahead(&self.puzzle.board, &self.solids, from, direction) {
            Ahead::Blocked => return Err((Refusal::Blocked, Blame::Cell(to))),
            Ahead::Gate(colour) if !self.switch_is_on(colour) => {
                return Err((Refusal::Gate, Blame::Cell(to)));
            }
            Ahead::Push(push) => Some(push),
            Ahead::Open | Ahead::Gate(_) => None,
        };
        if let Some(push) = push {
            self.push(push).map_err(|solid| (Refusal::Pinch, Blame::Cell(solid)))?;
        }
        // Every point of a dragged wire moves the crate's way, and no further than the crate. So
        // a strand that is carried onto or past the robot ends up across its step.
        if let Some(strand) = self.strand_across(direction) {
            push.into_iter().for_each(|push| self.pull_back(push));
            return Err((Refusal::Crossing, Blame::Strand(strand)));
        }
        self.walk(direction);
        let made = Move { direction, pushed: push.is_some() };
        self.check_result().inspect_err(|_| self.revert(made))?;
        Ok(made)
    }

    fn walk(&mut self, direction: Direction) {
        let to = self.robot().step(direction).centre();
        self.change_wire(|wire, solids, indexes| wire.lead(to, solids, indexes));
    }

    /// Moves a crate and drags the wire, or else gives the solid that would pinch it.
    fn push(&mut self, push: Push) -> Result<(), Cell> {
        self.move_crate(push);
        let fixed = self.indexes.strands.iter().flat_map(|all| all.legs_touching(push.path()));
        let last = push.disturbs(self.wire.last_leg(), &self.solids).then_some(Rank::ROBOT);
        let splices = push.drag(&self.wire, fixed.chain(last), &self.solids);
        let splices = splices.inspect_err(|_| self.move_crate(push.reversed()))?;
        self.change_wire(|wire, _, indexes| wire.apply(splices, indexes));
        Ok(())
    }

    fn pull_back(&mut self, push: Push) {
        self.push(push.reversed()).expect("the wire had room before the push");
    }

    fn change_wire(&mut self, change: impl FnOnce(&mut Wire, &Solids, &mut Indexes)) {
        self.indexes.contacts.remove(Rank::ROBOT, self.wire.last_leg());
        change(&mut self.wire, &self.solids, &mut self.indexes);
        self.indexes.contacts.add(Rank::ROBOT, self.wire.last_leg());
    }

    fn check_result(&self) -> Result<(), Rejection> {
        let fuse = self.indexes.contacts.touched_fuse();
        match (self.laws.allow_wire(self.wire.exact_length(), fuse.is_some()), fuse) {
            (Ok(()), _) => {}
            (Err(Refusal::Fuse), Some(fuse)) => return Err((Refusal::Fuse, Blame::Cell(fuse))),
            (Err(refusal), _) => return Err((refusal, Blame::WholeWire)),
        }
        let distance = (self.robot().x - self.puzzle.start.x).abs();
        if self.wire.bend_count() > MAX_BENDS || distance > MAX_DISTANCE {
            return Err((Refusal::Limit, Blame::WholeWire));
        }
        Ok(())
    }

    /// The leg that a step would cross, if the puzzle forbids crossing.
    fn strand_across(&self, direction: Direction) -> Option<Segment> {
        let strands = self.indexes.strands.as_ref().filter(|_| !self.laws.crossing)?;
        let (from, last) = (self.robot(), self.wire.last_leg());
        let line = StepLine::new(from, direction);
        let mut near = strands.touching([from, from.step(direction)]);
        let fixed = near.find(|&strand| self.laws.fixed_leg_bars(strand, line));
        fixed.or(self.laws.own_leg_bars(last, line).then_some(last))
    }

    fn move_crate(&mut self, push: Push) {
        push.apply(&mut self.solids);
        let [from, to] = push.path().map(|cell| self.solids.extent().fold(cell));
        self.crates.remove(&from);
        self.crates.insert(to);
        let is_pad = |cell| usize::from(self.puzzle.board.tile(cell).is_pad());
        self.bare_pads = self.bare_pads + is_pad(from) - is_pad(to);
    }
}
