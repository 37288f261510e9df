//! One state of a wire puzzle, and the step function.

use std::collections::BTreeSet;

use super::contacts::Contacts;
use super::indexes::Indexes;
use super::laws::{Ahead, Laws, StepLine, Tasks, ahead};
use super::{Blame, Event, Hue, Refusal, Sensors};
use crate::grid::{Cell, Direction, Mover, Segment, Solids, Step};
use crate::level::{Colour, Puzzle, Tile};
use crate::wire::{Push, Rank, Strands, Wire};

const MAX_BENDS: usize = 4_000_000;
/// The furthest that a robot may go from its start, in cells.
const MAX_DISTANCE: i32 = 1_000_000;

/// An undo record. The wire depends only on how it winds, so making the move backwards restores it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub step: Step,
    pushed: bool,
}

type Rejection = (Refusal, Blame);

#[derive(Clone, Debug)]
pub(crate) struct Position {
    puzzle: Puzzle,
    laws: Laws,
    solids: Solids,
    wire: Wire,
    active: Mover,
    indexes: Indexes,
    /// The crates' cells on lap 0.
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
            active: Mover::Robot,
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
        self.cell_of(Mover::Robot)
    }

    pub fn twin(&self) -> Option<Cell> {
        self.puzzle.twin().map(|_| self.cell_of(Mover::Twin))
    }

    /// The cell of `mover`, which must be in the puzzle.
    pub fn cell_of(&self, mover: Mover) -> Cell {
        self.wire.end_of(mover).cell()
    }

    /// Whose turn it is.
    pub fn active(&self) -> Mover {
        self.active
    }

    /// A move of the robot whose turn it is.
    pub fn step_towards(&self, direction: Direction) -> Step {
        Step { mover: self.active, direction }
    }

    pub fn ahead(&self, Step { mover, direction }: Step) -> Ahead {
        let from = self.cell_of(mover);
        let met = ahead(&self.puzzle.board, &self.solids, from, direction);
        if self.puzzle.twin().is_none() {
            return met;
        }
        met.with_partner(from.step(direction), self.cell_of(mover.other()), self.solids.extent())
    }

    pub fn has_crate(&self, cell: Cell) -> bool {
        self.solids.contains(cell) && !self.puzzle.board.tile(cell).is_fixed_solid()
    }

    /// The crates' cells on lap 0, in reading order.
    pub fn crates(&self) -> Vec<Cell> {
        self.crates.iter().copied().collect()
    }

    /// Whether the lamp or switch on `cell` is on.
    pub fn is_on(&self, cell: Cell) -> bool {
        self.indexes.contacts.is_on(self.solids.extent().fold(cell))
    }

    /// The visits to the double lamp on `cell`: 0, 1, or 2 for two and more.
    pub fn visits(&self, cell: Cell) -> u32 {
        self.indexes.contacts.visits(self.solids.extent().fold(cell))
    }

    /// The wire's colour where `leg` starts.
    pub fn hue_before(&self, leg: Rank) -> Hue {
        self.indexes.contacts.hue_before(leg)
    }

    /// The cells of the lit lamps, in reading order.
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
        let tile = |cell| self.puzzle.board.tile(cell);
        match self.twin() {
            Some(twin) => self.tasks().win_on_both([tile(self.robot()), tile(twin)]),
            None => self.tasks().win_on(tile(self.robot())),
        }
    }

    fn tasks(&self) -> Tasks {
        let (lit, lamps) = self.lamp_tally();
        Tasks { dark_lamps: lamps - lit, bare_pads: self.bare_pads }
    }

    /// Gives `mover` the turn, if the puzzle has it.
    pub(super) fn set_active(&mut self, mover: Mover) {
        if self.puzzle.twin().is_some() {
            self.active = mover;
        }
    }

    /// Makes one move and gives its mover the turn. A refused move changes nothing.
    pub(super) fn step(
        &mut self,
        step: Step,
        report: &mut impl FnMut(Event),
    ) -> Result<Move, Rejection> {
        let pushed = self.try_move(step).inspect_err(|_| self.indexes.settle(drop))?;
        self.active = step.mover;
        report(Event::Moved(self.cell_of(step.mover)));
        if pushed {
            report(Event::Pushed(self.cell_of(step.mover).step(step.direction)));
        }
        self.indexes.settle(&mut *report);
        if self.is_solved() {
            report(Event::Won);
        }
        Ok(Move { step, pushed })
    }

    /// Undoes the last move, without changing whose turn it is.
    pub(super) fn revert(&mut self, made: Move) {
        let Step { mover, direction } = made.step;
        let from = self.cell_of(mover);
        self.walk(Step { mover, direction: direction.opposite() });
        if made.pushed {
            self.pull_back(Push { from, direction });
        }
        self.indexes.settle(drop);
    }

    /// Makes the move if it is allowed, and returns whether it pushed a crate.
    fn try_move(&mut self, step: Step) -> Result<bool, Rejection> {
        debug_assert!(step.mover == Mover::Robot || self.twin().is_some());
        let to = self.cell_of(step.mover).step(step.direction);
        if self.is_solved() {
            return Err((Refusal::Solved, Blame::WholeWire));
        }
        let push = match self.ahead(step) {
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
        // A dragged wire moves in the crate's direction, and no further than the crate. So a strand
        // that is dragged onto or past the robot ends up across the robot's step, where this finds
        // it.
        if let Some(strand) = self.strand_across(step) {
            push.into_iter().for_each(|push| self.pull_back(push));
            return Err((Refusal::Crossing, Blame::Strand(strand)));
        }
        self.walk(step);
        let made = Move { step, pushed: push.is_some() };
        self.check_result(step.mover).inspect_err(|_| self.revert(made))?;
        Ok(made.pushed)
    }

    fn walk(&mut self, Step { mover, direction }: Step) {
        let to = self.cell_of(mover).step(direction).centre();
        self.change_wire(|wire, solids, indexes| match mover {
            Mover::Robot => wire.lead(to, solids, indexes),
            Mover::Twin => wire.lead_twin(to, solids, indexes),
        });
    }

    /// Moves a crate and drags the wire, or else gives the solid that would pinch it.
    fn push(&mut self, push: Push) -> Result<(), Cell> {
        self.move_crate(push);
        let fixed = self.indexes.strands.iter().flat_map(|all| all.legs_touching(push.path()));
        let last = push.meets(self.wire.last_leg(), self.solids.extent()).then_some(Rank::ROBOT);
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

    fn check_result(&self, mover: Mover) -> Result<(), Rejection> {
        let fuse = self.indexes.contacts.touched_fuse();
        match (self.laws.allow_wire(self.wire.exact_length(), fuse.is_some()), fuse) {
            (Ok(()), _) => {}
            (Err(Refusal::Fuse), Some(fuse)) => return Err((Refusal::Fuse, Blame::Cell(fuse))),
            (Err(refusal), _) => return Err((refusal, Blame::WholeWire)),
        }
        let distance = (self.cell_of(mover).x - self.puzzle.start.x).abs();
        if self.wire.bend_count() > MAX_BENDS || distance > MAX_DISTANCE {
            return Err((Refusal::Limit, Blame::WholeWire));
        }
        Ok(())
    }

    /// The leg that a step would cross, if the puzzle forbids crossing.
    fn strand_across(&self, Step { mover, direction }: Step) -> Option<Segment> {
        let strands = self.indexes.strands.as_ref().filter(|_| !self.laws.crossing)?;
        let (from, last) = (self.cell_of(mover), self.wire.last_leg());
        let line = StepLine::new(from, direction);
        let mut near = strands.touching([from, from.step(direction)]);
        let bars = |&leg: &Segment| self.laws.fixed_leg_bars(leg, line);
        let (own, other) = match mover {
            Mover::Robot => (last, near.find(bars)),
            // The index includes the twin's own leg but not the robot's. Only the twin's leg starts
            // off a corner.
            Mover::Twin => (
                self.wire.first_leg(),
                near.chain([last]).filter(|leg| leg.from.is_corner()).find(bars),
            ),
        };
        other.or(self.laws.own_leg_bars(own, line).then_some(own))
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
