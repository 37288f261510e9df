//! One state of a wire puzzle, and the step function.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::contacts::Contacts;
use super::indexes::Indexes;
use super::laws::{Ahead, Laws, StepLine, Tasks, ahead, has_room_to_haul};
use super::winch::{CrateBends, NextTug, Pull};
use super::{Blame, Event, Hue, Refusal, Sensors};
use crate::grid::{Cell, Direction, Mover, Segment, Solids, Step, StepKind};
use crate::level::{Colour, Puzzle, Tile};
use crate::wire::{Push, Rank, Splice, Strands, Wire};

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
    /// The crate that each tug so far has hauled, for undo. They are kept here so that a [`Move`]
    /// stays a few bytes long.
    hauls: Vec<Push>,
    /// The result of [`Self::next_tug`], which is asked for in every frame.
    next_tug: OnceLock<Option<NextTug>>,
}

impl Position {
    pub fn new(puzzle: &Puzzle) -> Self {
        let board = &puzzle.board;
        let crates: BTreeSet<_> = board.find(Tile::starts_with_crate).collect();
        let strands = (!puzzle.crossing || !crates.is_empty()).then(|| Strands::new(board.extent));
        let crate_bends = puzzle.winch.then(|| CrateBends::new(board.clone()));
        let wire = Wire::straight(puzzle.outlet(), puzzle.start.centre());
        let mut contacts = Contacts::new(Sensors::new(board.clone()).into());
        contacts.add(Rank::ROBOT, wire.last_leg());
        Self {
            puzzle: puzzle.clone(),
            laws: Laws::of(puzzle),
            solids: board.solids(),
            wire,
            active: Mover::Robot,
            indexes: Indexes::new(contacts, strands, crate_bends),
            crates,
            bare_pads: board.find(|tile| tile == Tile::Pad).count(),
            hauls: Vec::new(),
            next_tug: OnceLock::new(),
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
        Step::walk(self.active, direction)
    }

    /// A tug by the robot whose turn it is.
    pub fn tug_step(&self) -> Step {
        Step::tug(self.active)
    }

    /// What a tug by the robot whose turn it is would do. It is `None` if there is no winch, if the
    /// wire bends on no crate, and after a win.
    pub fn next_tug(&self) -> Option<NextTug> {
        *self.next_tug.get_or_init(|| {
            let pull = self.pull(self.active).filter(|_| !self.is_solved())?;
            let refusal = self.clone().try_tug(self.active).err().map(|(reason, _)| reason);
            Some(NextTug { pull, refusal })
        })
    }

    /// The crate that `step` would push or haul, and its direction, unless the step is refused.
    pub fn crate_move(&self, step: Step) -> Option<Push> {
        match step.kind {
            StepKind::Walk(direction) => {
                let from = self.cell_of(step.mover).step(direction);
                self.has_crate(from).then_some(Push { from, direction })
            }
            StepKind::Tug => self.pull(step.mover)?.haul(),
        }
    }

    fn pull(&self, mover: Mover) -> Option<Pull> {
        let nearest = self.indexes.crate_bends.as_ref()?.nearest(mover)?;
        Pull::of(self.wire.points_away_from(mover, nearest), |cell| self.has_crate(cell))
    }

    fn ahead(&self, mover: Mover, direction: Direction) -> Ahead {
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
            self.next_tug.take();
        }
    }

    /// Makes one move and gives its mover the turn. A refused move changes nothing.
    pub(super) fn step(
        &mut self,
        step: Step,
        report: &mut impl FnMut(Event),
    ) -> Result<Move, Rejection> {
        debug_assert!(step.mover == Mover::Robot || self.twin().is_some());
        if self.is_solved() {
            return Err((Refusal::Solved, Blame::WholeWire));
        }
        let tried = match step.kind {
            StepKind::Walk(direction) => self.try_walk(step.mover, direction),
            StepKind::Tug => self.try_tug(step.mover).map(Some),
        };
        let push = tried.inspect_err(|_| self.indexes.settle(drop))?;
        self.active = step.mover;
        self.next_tug.take();
        if let (StepKind::Tug, Some(haul)) = (step.kind, push) {
            self.hauls.push(haul);
            report(Event::Hauled(haul.to()));
        } else {
            report(Event::Moved(self.cell_of(step.mover)));
            push.into_iter().for_each(|push| report(Event::Pushed(push.to())));
        }
        self.indexes.settle(&mut *report);
        if self.is_solved() {
            report(Event::Won);
        }
        Ok(Move { step, pushed: push.is_some() })
    }

    /// Undoes the last move, without changing whose turn it is.
    pub(super) fn revert(&mut self, Move { step, pushed }: Move) {
        let push = match step.kind {
            StepKind::Walk(direction) => {
                let from = self.cell_of(step.mover);
                self.walk(step.mover, direction.opposite());
                pushed.then_some(Push { from, direction })
            }
            StepKind::Tug => self.hauls.pop(),
        };
        push.into_iter().for_each(|push| self.pull_back(push));
        self.indexes.settle(drop);
        self.next_tug.take();
    }

    /// Walks one cell if that is allowed, and returns the push that it made, if any.
    fn try_walk(&mut self, mover: Mover, direction: Direction) -> Result<Option<Push>, Rejection> {
        let to = self.cell_of(mover).step(direction);
        let push = match self.ahead(mover, direction) {
            Ahead::Blocked => return Err((Refusal::Blocked, Blame::Cell(to))),
            Ahead::Gate(colour) if !self.switch_is_on(colour) => {
                return Err((Refusal::Gate, Blame::Cell(to)));
            }
            Ahead::Push(push) => Some(push),
            Ahead::Open | Ahead::Gate(_) => None,
        };
        if let Some(push) = push {
            let splices = self.slide(push)?;
            self.drag(splices);
        }
        // A dragged wire moves in the crate's direction, and no further than the crate. So a strand
        // that is dragged onto or past the robot ends up across the robot's step, where this finds
        // it.
        if let Some(strand) = self.strand_across(mover, direction) {
            push.into_iter().for_each(|push| self.pull_back(push));
            return Err((Refusal::Crossing, Blame::Strand(strand)));
        }
        self.walk(mover, direction);
        let made = Move { step: Step::walk(mover, direction), pushed: push.is_some() };
        self.check_result(mover).inspect_err(|_| self.revert(made))?;
        Ok(push)
    }

    /// Tugs if that is allowed, and returns the crate's move.
    fn try_tug(&mut self, mover: Mover) -> Result<Push, Rejection> {
        let pull = self.pull(mover).ok_or((Refusal::Slack, Blame::WholeWire))?;
        let haul = pull.haul().ok_or((Refusal::Balanced, Blame::Cell(pull.cell)))?;
        let robots = self.twin().into_iter().chain([self.robot()]);
        if !has_room_to_haul(&self.puzzle.board, haul.to(), |cell| self.has_crate(cell), robots) {
            return Err((Refusal::Blocked, Blame::Cell(haul.to())));
        }
        let splices = self.slide(haul)?;
        let (robot, extent) = (self.wire.end_of(mover), self.solids.extent());
        if !self.laws.crossing && haul.overruns(robot, &self.wire, &splices, extent) {
            self.move_crate(haul.reversed());
            // The wire moves no further than the crate, so the strand lies just behind the robot.
            let strand = self.strand_across(mover, haul.direction.opposite());
            return Err((Refusal::Crossing, strand.map_or(Blame::WholeWire, Blame::Strand)));
        }
        self.drag(splices);
        self.check_result(mover).inspect_err(|_| self.pull_back(haul))?;
        Ok(haul)
    }

    fn walk(&mut self, mover: Mover, direction: Direction) {
        let to = self.cell_of(mover).step(direction).centre();
        self.change_wire(|wire, solids, indexes| match mover {
            Mover::Robot => wire.lead(to, solids, indexes),
            Mover::Twin => wire.lead_twin(to, solids, indexes),
        });
    }

    /// Moves a crate unless it would pinch the wire, and returns the changes to make to the wire.
    fn slide(&mut self, push: Push) -> Result<Vec<Splice>, Rejection> {
        self.move_crate(push);
        let fixed = self.indexes.strands.iter().flat_map(|all| all.legs_touching(push.path()));
        let last = push.meets(self.wire.last_leg(), self.solids.extent()).then_some(Rank::ROBOT);
        let splices = push.drag(&self.wire, fixed.chain(last), &self.solids);
        let splices = splices.inspect_err(|_| self.move_crate(push.reversed()));
        splices.map_err(|solid| (Refusal::Pinch, Blame::Cell(solid)))
    }

    fn drag(&mut self, splices: Vec<Splice>) {
        self.change_wire(|wire, _, indexes| wire.apply(splices, indexes));
    }

    fn pull_back(&mut self, push: Push) {
        let splices = self.slide(push.reversed()).expect("the wire had room before the push");
        self.drag(splices);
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
    fn strand_across(&self, mover: Mover, direction: Direction) -> Option<Segment> {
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
