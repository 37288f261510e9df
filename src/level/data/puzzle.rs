//! A whole level: its board, its rules and what its author wrote about it.

use std::sync::Arc;

use super::moves::{self, MoveSet, MovesError};
use crate::grid::{Cell, Mover, Point};
use crate::level::{Board, Idea, Mode, Place, Theme, Tile, WireSource};

/// A level that has been read and found well formed. Cloning one is cheap.
///
/// ```
/// let puzzle: tautline::Puzzle = "title = 'Hello'\nmap = 'C@.X'".parse()?;
/// assert_eq!(puzzle.title(), "Hello");
/// # Ok::<(), tautline::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) title: String,
    pub(crate) author: String,
    pub(crate) note: String,
    pub(crate) hints: Vec<String>,
    /// A small board that the game offers before the other hints.
    pub(crate) practice: Option<Arc<Self>>,
    /// Sorted, with no repeats.
    pub(crate) needs: Vec<Idea>,
    pub(crate) theme: Theme,
    pub(crate) mode: Mode,
    pub(crate) length: Option<f64>,
    pub(crate) crossing: bool,
    pub(crate) winch: bool,
    pub(crate) laps: Option<i32>,
    /// It has no effect on play. It is kept because saved progress is keyed by `rules_toml`.
    pub(crate) physics: u32,
    /// Known to be a well-formed move string for the mode, but not known to win.
    pub(crate) solution: Option<String>,
    pub(crate) board: Arc<Board>,
    pub(crate) start: Cell,
    pub(crate) source: WireSource,
    /// Where the map, the solution and the needs stand in the file, for faults that are found by
    /// playing.
    pub(crate) map_place: Place,
    pub(crate) solution_place: Place,
    pub(crate) needs_place: Place,
}

impl Puzzle {
    /// The title; without one, the file's name, or nothing for a puzzle parsed from text.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Who made it; empty if the file does not say.
    pub fn author(&self) -> &str {
        &self.author
    }

    /// The line that is shown under the title; empty if there is none.
    pub fn note(&self) -> &str {
        &self.note
    }

    /// The author's hints, in the order that they are given.
    pub fn hints(&self) -> &[String] {
        &self.hints
    }

    /// A small board that teaches this puzzle's idea, which the game offers as the first hint.
    pub fn practice(&self) -> Option<&Self> {
        self.practice.as_deref()
    }

    /// The ideas that the author means it to need. [`Solver::needs`](crate::Solver::needs) finds
    /// those that it does.
    pub fn needs(&self) -> &[Idea] {
        &self.needs
    }

    /// Which game the puzzle is for.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The map's width and height in cells. On a wrapping board, x modulo the width is a column.
    pub fn size(&self) -> (i32, i32) {
        (self.board.extent.width, self.board.extent.height)
    }

    /// What the map has at `cell`, on any lap. Outside the map is [`Tile::Void`].
    pub fn tile(&self, cell: Cell) -> Tile {
        self.board.tile(cell)
    }

    /// Each cell of the map with its tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, Tile)> {
        self.board.extent.cells().map(|cell| (cell, self.tile(cell)))
    }

    /// The most wire or rope, in cells, if the puzzle sets a `length`.
    pub fn length(&self) -> Option<f64> {
        self.length
    }

    /// Whether a robot may step over the wire.
    pub fn allows_crossing(&self) -> bool {
        self.crossing
    }

    /// Whether the robots have a winch, and so can haul crates with [`Game::tug`](crate::Game::tug).
    pub fn has_winch(&self) -> bool {
        self.winch
    }

    /// Whether the left and right edges are joined, as they are in every rope level.
    pub fn wraps(&self) -> bool {
        self.board.extent.wrap
    }

    /// The lap on which a rope level's socket works, if it names one. Negative is leftward.
    pub fn laps(&self) -> Option<i32> {
        self.laps
    }

    /// A rope level's `physics` key, which is 1 if it is absent; `None` for a wire puzzle. Every
    /// value plays the same.
    pub fn physics(&self) -> Option<u32> {
        (self.mode == Mode::Rope).then_some(self.physics)
    }

    /// The author's solution, as a move string.
    pub fn solution(&self) -> Option<&str> {
        self.solution.as_deref()
    }

    /// The wire's first point at the start of play.
    pub(crate) fn outlet(&self) -> Point {
        self.source.outlet(self.start)
    }

    /// Where the twin starts, if there is one.
    pub(crate) fn twin(&self) -> Option<Cell> {
        match self.source {
            WireSource::Charger(_) => None,
            WireSource::Twin(cell) => Some(cell),
        }
    }

    pub(crate) fn move_set(&self) -> MoveSet {
        MoveSet { hand_over: self.source.is_twin(), tug: self.winch }
    }

    /// Reads a wire-mode move string that is to be played from the start.
    pub(crate) fn read_walk(&self, text: &str) -> Result<moves::Walk, MovesError> {
        moves::Walk::parse(text, self.move_set(), Mover::Robot)
    }

    /// A puzzle without a socket is a sandbox, which cannot be won.
    pub(crate) fn has_socket(&self) -> bool {
        self.board.first(Tile::Socket).is_some()
    }

    /// The number of moves, or ticks, in the author's solution.
    pub(crate) fn solution_length(&self) -> Option<usize> {
        moves::count(self.mode, self.move_set(), self.solution.as_deref()?).ok()
    }

    /// The most moves, or ticks, that are in par. A rope level's stored solution never hesitates,
    /// so its par is that solution's time plus 25% plus one second, rounded up to a whole second.
    pub(crate) fn par(&self) -> Option<usize> {
        let (length, second) = (self.solution_length()?, usize::from(moves::TICKS_PER_SECOND));
        Some(match self.mode {
            Mode::Wire => length,
            Mode::Rope => (length + length / 4 + second).next_multiple_of(second),
        })
    }
}
