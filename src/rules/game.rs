//! A wire puzzle being played, with undo and redo.

use std::fmt;

use super::position::Move;
use super::{Blame, Event, Position, Refusal, Refused, Trace, WalkError};
use crate::grid::{Cell, Direction, Mover, Step};
use crate::level::moves::Walk;
use crate::level::{Mode, MovesError, Puzzle, PuzzleError, Tile};
use crate::wire::Wire;

#[derive(Clone, Copy, Debug)]
enum Undone {
    Move(Step),
    Restart,
}

/// A wire puzzle being played. It prints as the board in glyphs as it now stands, and then the wire.
///
/// ```
/// use tautline::{Direction, Game, Refusal};
///
/// let mut game = Game::new(&"length = 3.5\nmap = 'C@....'".parse()?)?;
/// game.walk("3R")?;
/// assert_eq!(game.step(Direction::Right), Err(Refusal::Length));
/// game.undo();
/// assert_eq!((game.moves().as_str(), game.wire().length()), ("RR", 2.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    position: Position,
    history: Vec<Move>,
    undone: Vec<Undone>,
    /// The moves of each attempt that ended in a restart, kept so that the restart can be undone.
    abandoned: Vec<Walk>,
}

impl Game {
    /// Starts `puzzle`.
    ///
    /// # Errors
    /// When it is a rope level.
    pub fn new(puzzle: &Puzzle) -> Result<Self, PuzzleError> {
        match puzzle.mode {
            Mode::Wire => Ok(Self::start(puzzle)),
            Mode::Rope => Err(PuzzleError::whole(
                "this is a rope level, not a wire puzzle",
                "play it with `RopeGame`",
            )),
        }
    }

    /// Moves the active robot one cell, and tells what it did.
    ///
    /// # Errors
    /// A refused move changes nothing, and gives the reason.
    pub fn step(&mut self, direction: Direction) -> Result<Vec<Event>, Refusal> {
        self.events_of(self.position.step_towards(direction))
    }

    /// Tugs with the active robot's winch, and tells what it did. The nearest crate that the wire
    /// bends round slides one cell towards the pull.
    ///
    /// ```
    /// use tautline::{Cell, Game, Refusal};
    ///
    /// let mut game = Game::new(&"winch = true\nmap = ['.....', 'C@.$.', '.....']".parse()?)?;
    /// assert_eq!(game.tug(), Err(Refusal::Slack));
    /// game.walk("U3RD")?;
    /// game.tug()?;
    /// assert_eq!(game.crates(), [Cell { x: 3, y: 2 }]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// A refused tug changes nothing, and gives the reason. Without a winch, every tug is refused.
    pub fn tug(&mut self) -> Result<Vec<Event>, Refusal> {
        self.events_of(self.position.tug_step())
    }

    /// Gives the other twin the turn, and tells whether there is one. This is not a move.
    ///
    /// ```
    /// use tautline::{Cell, Direction, Game, Mover};
    ///
    /// let mut game = Game::new(&"map = '.&@.'".parse()?)?;
    /// game.hand_over();
    /// game.step(Direction::Left)?;
    /// assert_eq!((game.active(), game.twin()), (Mover::Twin, Some(Cell { x: 0, y: 0 })));
    /// assert_eq!(game.moves(), "/L");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hand_over(&mut self) -> bool {
        self.set_active(self.active().other());
        self.twin().is_some()
    }

    /// Plays a move string such as `U3RD`, starting with the active robot; `/` hands over and `T`
    /// tugs.
    ///
    /// # Errors
    /// When the string cannot be read; then no move is made. Or at the first refused move; then the
    /// game is left just before that move.
    pub fn walk(&mut self, moves: &str) -> Result<(), WalkError> {
        let walk = self.read(moves)?;
        for (number, step) in (1..).zip(walk.steps) {
            self.set_active(step.mover);
            let outcome = self.step_with(step, drop);
            outcome.map_err(|(reason, _)| WalkError::Refused(Refused { number, reason }))?;
        }
        self.set_active(walk.active);
        Ok(())
    }

    /// Like [`Self::walk`], but goes on past refused moves, and returns them.
    ///
    /// # Errors
    /// When the string cannot be read; then no move is made.
    pub fn play(&mut self, moves: &str) -> Result<Vec<Refused>, MovesError> {
        let walk = self.read(moves)?;
        let refused = (1..).zip(walk.steps).filter_map(|(number, step)| {
            let (reason, _) = self.step_with(step, drop).err()?;
            Some(Refused { number, reason })
        });
        let refused = refused.collect();
        self.set_active(walk.active);
        Ok(refused)
    }

    /// The state after each move of a string that is played from here. The game is left as it is.
    ///
    /// # Errors
    /// When the string cannot be read.
    pub fn trace(&self, moves: &str) -> Result<Trace, MovesError> {
        Ok(Trace::new(self.read(moves)?.steps, self.position.clone()))
    }

    /// Takes back the last move or restart, and tells whether there was one. The robot that made
    /// the move has the turn again.
    pub fn undo(&mut self) -> bool {
        if let Some(step) = self.take_back() {
            self.undone.push(Undone::Move(step));
        } else if let Some(attempt) = self.abandoned.pop() {
            attempt.steps.into_iter().for_each(|step| self.repeat(step));
            self.set_active(attempt.active);
            self.undone.push(Undone::Restart);
        } else {
            return false;
        }
        true
    }

    /// Repeats what was last undone, and tells whether there was anything.
    pub fn redo(&mut self) -> bool {
        match self.undone.pop() {
            Some(Undone::Move(step)) => self.repeat(step),
            Some(Undone::Restart) => self.abandon(),
            None => return false,
        }
        true
    }

    /// Goes back to the start. This can be undone.
    pub fn restart(&mut self) {
        if self.move_count() > 0 {
            self.undone.clear();
            self.abandon();
        }
        self.set_active(Mover::Robot);
    }

    /// The wire as it lies now.
    pub fn wire(&self) -> &Wire {
        self.position.wire()
    }

    /// The cell of the robot `@`, whoever is active. On a wrapping board x keeps counting past the
    /// edges.
    pub fn robot(&self) -> Cell {
        self.position.robot()
    }

    /// The cell of the twin `&`, if the puzzle has one.
    pub fn twin(&self) -> Option<Cell> {
        self.position.twin()
    }

    /// The robot that [`Self::step`] moves.
    pub fn active(&self) -> Mover {
        self.position.active()
    }

    /// The lamps that are lit, in reading order.
    pub fn lit(&self) -> Vec<Cell> {
        self.position.lit_lamps()
    }

    /// Where the crates are on the map, in reading order.
    pub fn crates(&self) -> Vec<Cell> {
        self.position.crates()
    }

    /// Whether each robot is on a socket with every lamp lit and every pad covered.
    pub fn is_solved(&self) -> bool {
        self.position.is_solved()
    }

    /// The moves that lead from the start to here, without the refused or undone ones. Playing
    /// them again also restores whose turn it is.
    pub fn moves(&self) -> String {
        self.attempt().to_string()
    }

    /// `puzzle` must be a wire puzzle.
    pub(crate) fn start(puzzle: &Puzzle) -> Self {
        let position = Position::new(puzzle);
        Self { position, history: Vec::new(), undone: Vec::new(), abandoned: Vec::new() }
    }

    /// Starts `puzzle` and makes those of `steps` that it allows.
    pub(crate) fn after(puzzle: &Puzzle, steps: impl IntoIterator<Item = impl Into<Step>>) -> Self {
        let mut game = Self::start(puzzle);
        steps.into_iter().for_each(|step| game.repeat(step.into()));
        game
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = Step> + ExactSizeIterator {
        self.history.iter().map(|made| made.step)
    }

    pub(crate) fn set_active(&mut self, mover: Mover) {
        self.position.set_active(mover);
    }

    pub(crate) fn move_count(&self) -> usize {
        self.steps().len()
    }

    pub(crate) fn step_with(
        &mut self,
        step: Step,
        mut report: impl FnMut(Event),
    ) -> Result<(), (Refusal, Blame)> {
        self.history.push(self.position.step(step, &mut report)?);
        self.undone.clear();
        Ok(())
    }

    /// Plays `steps` until one is refused, calls `look` with the position and the number played,
    /// and then restores the game.
    pub(crate) fn preview<T>(
        &mut self,
        steps: &[Step],
        look: impl FnOnce(&Position, usize) -> T,
    ) -> T {
        let active = self.active();
        let tried = steps.iter().map_while(|&step| self.position.step(step, &mut drop).ok());
        let made: Vec<_> = tried.collect();
        let seen = look(&self.position, made.len());
        made.into_iter().rev().for_each(|made| self.position.revert(made));
        self.set_active(active);
        seen
    }

    fn events_of(&mut self, step: Step) -> Result<Vec<Event>, Refusal> {
        let mut events = Vec::new();
        self.step_with(step, |event| events.push(event)).map_err(|(reason, _)| reason)?;
        Ok(events)
    }

    fn read(&self, moves: &str) -> Result<Walk, MovesError> {
        Walk::parse(moves, self.position.puzzle().move_set(), self.active())
    }

    fn attempt(&self) -> Walk {
        Walk { steps: self.steps().collect(), active: self.active() }
    }

    fn repeat(&mut self, step: Step) {
        if let Ok(made) = self.position.step(step, &mut drop) {
            self.history.push(made);
        }
    }

    fn take_back(&mut self) -> Option<Step> {
        let made = self.history.pop()?;
        self.position.revert(made);
        self.set_active(made.step.mover);
        Some(made.step)
    }

    fn abandon(&mut self) {
        self.abandoned.push(self.attempt());
        while self.take_back().is_some() {}
        self.set_active(Mover::Robot);
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.position.puzzle().board;
        let is_at =
            |robot: Option<Cell>, cell| robot.is_some_and(|at| board.extent.fold(at) == cell);
        let tile_now = |cell| match (board.tile(cell), self.position.has_crate(cell)) {
            _ if is_at(Some(self.robot()), cell) => Tile::Start,
            _ if is_at(self.twin(), cell) => Tile::Twin,
            (Tile::Pad | Tile::CrateOnPad, true) => Tile::CrateOnPad,
            (Tile::CrateOnPad, false) => Tile::Pad,
            (_, true) => Tile::Crate,
            (Tile::Start | Tile::Twin | Tile::Crate, false) => Tile::Floor,
            (tile, false) => tile,
        };
        for y in 0..board.extent.height {
            let row = (0..board.extent.width).map(|x| tile_now(Cell::new(x, y)).glyph());
            writeln!(f, "{}", row.collect::<String>())?;
        }
        write!(f, "{}", self.wire())
    }
}
