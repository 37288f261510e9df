//! Each rule of a move, decided once.
//!
//! The game and the solver store a state in different ways, so each gathers the facts itself and
//! then asks here. Which lamps a wire lights is decided in `sensors`, `numbers` and `hue`, and
//! which crate a tug hauls in `winch`.

use super::outcome::Refusal;
use crate::grid::{Cell, Direction, Extent, Patch, Segment, Solids};
use crate::level::{Board, Colour, Puzzle, Tile};
use crate::wire::{Length, Push};

/// What the robot meets in the cell that it steps into, whatever the wire does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ahead {
    Open,
    Gate(Colour),
    Push(Push),
    Blocked,
}

pub(crate) fn ahead(board: &Board, solids: &Solids, from: Cell, direction: Direction) -> Ahead {
    let cell = from.step(direction);
    let tile = board.tile(cell);
    if tile.stops_robot() {
        Ahead::Blocked
    } else if let Tile::Gate(colour) = tile {
        Ahead::Gate(colour)
    } else if !solids.contains(cell) {
        Ahead::Open
    } else {
        let push = Push { from: cell, direction };
        let free = board.tile(push.to()).takes_crate() && !solids.contains(push.to());
        if free { Ahead::Push(push) } else { Ahead::Blocked }
    }
}

impl Ahead {
    /// Adds the effect of the other robot, on `partner`, to a step into `cell`. Neither a robot nor
    /// a crate may enter its cell, on any lap.
    pub fn with_partner(self, cell: Cell, partner: Cell, extent: Extent) -> Self {
        let entered = if let Self::Push(push) = self { push.to() } else { cell };
        if extent.fold(entered) == extent.fold(partner) { Self::Blocked } else { self }
    }
}

/// Whether a crate may be hauled onto `cell`: floor or a pad, with no crate or robot on any lap.
pub(crate) fn has_room_to_haul(
    board: &Board,
    cell: Cell,
    has_crate: impl Fn(Cell) -> bool,
    mut robots: impl Iterator<Item = Cell>,
) -> bool {
    let is_there = |robot| board.extent.fold(robot) == board.extent.fold(cell);
    board.tile(cell).takes_crate() && !has_crate(cell) && !robots.any(is_there)
}

/// A set of switch colours: bit `n` is the colour `Colour::ALL[n]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Switches(pub u8);

const _: () = assert!(Colour::ALL.len() <= u8::BITS as usize);

impl Switches {
    pub fn with(self, colour: Colour) -> Self {
        Self(self.0 | 1 << colour as u8)
    }

    /// Whether these switches open `gate`. They are the switches that are on before the move.
    pub fn open(self, gate: Colour) -> bool {
        self.with(gate) == self
    }
}

/// What must be done before a socket wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tasks {
    pub dark_lamps: usize,
    pub bare_pads: usize,
}

impl Tasks {
    pub fn are_done(self) -> bool {
        self.dark_lamps == 0 && self.bare_pads == 0
    }

    /// Whether a robot that stands on `tile` has won.
    pub fn win_on(self, tile: Tile) -> bool {
        tile == Tile::Socket && self.are_done()
    }

    /// Whether twins that stand on `tiles` have won.
    pub fn win_on_both(self, tiles: [Tile; 2]) -> bool {
        tiles.into_iter().all(|tile| self.win_on(tile))
    }
}

/// The line that a step runs along, from centre to centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepLine {
    patch: Patch,
    cell: Cell,
}

impl StepLine {
    pub fn new(from: Cell, direction: Direction) -> Self {
        let (patch, cell) = Patch::of_step(from, direction);
        Self { patch, cell }
    }

    /// An index for this line. It is less than twice the board's area, and is the same on every
    /// lap.
    pub fn number(self, extent: Extent) -> usize {
        line_number(self.patch, extent.index(self.cell).unwrap_or(0))
    }
}

fn line_number(patch: Patch, cell: usize) -> usize {
    2 * cell + usize::from(patch == Patch::StepDown)
}

/// The rules that a puzzle's keys set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Laws {
    pub max_length: Length,
    pub crossing: bool,
    extent: Extent,
}

impl Laws {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self {
            max_length: Length::at_most(puzzle.length.unwrap_or(f64::INFINITY)),
            crossing: puzzle.crossing,
            extent: puzzle.board.extent,
        }
    }

    pub fn without_crossing(self) -> Self {
        Self { crossing: false, ..self }
    }

    /// Checks the length of the wire after a move, and whether it touches a fuse.
    #[inline]
    pub fn allow_wire(&self, length: Length, touches_fuse: bool) -> Result<(), Refusal> {
        if length > self.max_length {
            Err(Refusal::Length)
        } else if touches_fuse {
            Err(Refusal::Fuse)
        } else {
            Ok(())
        }
    }

    /// Whether `leg` blocks a step along `line`. The leg must not be the one that ends on the
    /// mover.
    pub fn fixed_leg_bars(&self, leg: Segment, line: StepLine) -> bool {
        !self.crossing && leg.touches(line.patch, line.cell, self.extent)
    }

    /// Visits the [`StepLine::number`] of each line for which [`Self::fixed_leg_bars`] holds.
    pub fn lines_barred_by(&self, leg: Segment, mut visit: impl FnMut(usize)) {
        if self.crossing {
            return;
        }
        for patch in [Patch::StepRight, Patch::StepDown] {
            leg.for_each_touched(patch, self.extent, |cell| visit(line_number(patch, cell)));
        }
    }

    /// Whether the mover's own leg blocks `line`. Only its copies on other laps can.
    pub fn own_leg_bars(&self, leg: Segment, line: StepLine) -> bool {
        !self.crossing && leg.copy_touches(line.patch, line.cell, self.extent)
    }
}
