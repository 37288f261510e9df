//! A wire puzzle being played, with undo and redo.

use super::position::Move;
use super::{Blame, Event, Position, Refusal, Refused};
use crate::grid::{Cell, Direction};
use crate::level::{Mode, MovesError, Puzzle, PuzzleError, moves};
use crate::wire::Wire;

#[derive(Clone, Copy, Debug)]
enum Undone {
    Move(Direction),
    Restart,
}

/// A wire puzzle being played.
///
/// ```
/// use tautline::{Direction, Game, Refusal};
///
/// let mut game = Game::new(&"length = 3.5\nmap = 'C@....'".parse()?)?;
/// game.play("3R")?;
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
    /// The moves of each attempt that a restart ended.
    abandoned: Vec<Vec<Direction>>,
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

    /// Makes one move and tells what it did.
    ///
    /// # Errors
    /// A refused move changes nothing, and gives the reason.
    pub fn step(&mut self, direction: Direction) -> Result<Vec<Event>, Refusal> {
        let mut events = Vec::new();
        self.step_with(direction, |event| events.push(event)).map_err(|(reason, _)| reason)?;
        Ok(events)
    }

    /// Plays a move string such as `U3RD`. It goes on past refused moves, and returns them.
    ///
    /// # Errors
    /// When the string cannot be read; then no move is made.
    pub fn play(&mut self, moves: &str) -> Result<Vec<Refused>, MovesError> {
        let steps = (1..).zip(moves::parse_steps(moves)?);
        let refused = steps.filter_map(|(number, direction)| {
            let (reason, _) = self.step_with(direction, drop).err()?;
            Some(Refused { number, reason })
        });
        Ok(refused.collect())
    }

    /// Takes back the last move or restart, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        if let Some(direction) = self.take_back() {
            self.undone.push(Undone::Move(direction));
        } else if let Some(attempt) = self.abandoned.pop() {
            attempt.into_iter().for_each(|direction| self.repeat(direction));
            self.undone.push(Undone::Restart);
        } else {
            return false;
        }
        true
    }

    /// Repeats what was last undone, and tells whether there was anything.
    pub fn redo(&mut self) -> bool {
        match self.undone.pop() {
            Some(Undone::Move(direction)) => self.repeat(direction),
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
    }

    /// The wire as it lies now.
    pub fn wire(&self) -> &Wire {
        self.position.wire()
    }

    /// The robot's cell. On a wrapping board x keeps counting past the edges.
    pub fn robot(&self) -> Cell {
        self.position.robot()
    }

    /// The lamps that are lit, in reading order.
    pub fn lit(&self) -> Vec<Cell> {
        self.position.lit_lamps()
    }

    /// Where the crates are on the map, in reading order.
    pub fn crates(&self) -> Vec<Cell> {
        self.position.crates()
    }

    /// Whether the robot is on a socket with every lamp lit and every pad covered.
    pub fn is_solved(&self) -> bool {
        self.position.is_solved()
    }

    /// The moves that lead from the start to here, without the refused or undone ones.
    pub fn moves(&self) -> String {
        moves::format_steps(self.steps())
    }

    /// `puzzle` must be a wire puzzle.
    pub(crate) fn start(puzzle: &Puzzle) -> Self {
        let position = Position::new(puzzle);
        Self { position, history: Vec::new(), undone: Vec::new(), abandoned: Vec::new() }
    }

    /// Starts `puzzle` and makes those of `steps` that it allows.
    pub(crate) fn after(puzzle: &Puzzle, steps: impl IntoIterator<Item = Direction>) -> Self {
        let mut game = Self::start(puzzle);
        steps.into_iter().for_each(|direction| game.repeat(direction));
        game
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn steps(&self) -> impl DoubleEndedIterator<Item = Direction> + ExactSizeIterator {
        self.history.iter().map(|made| made.direction)
    }

    pub(crate) fn move_count(&self) -> usize {
        self.steps().len()
    }

    pub(crate) fn step_with(
        &mut self,
        direction: Direction,
        mut report: impl FnMut(Event),
    ) -> Result<(), (Refusal, Blame)> {
        self.history.push(self.position.step(direction, &mut report)?);
        self.undone.clear();
        Ok(())
    }

    /// Shows `look` the position after as many of `steps` as are allowed, and how many that is.
    /// The game is left as it was.
    pub(crate) fn preview<T>(
        &mut self,
        steps: &[Direction],
        look: impl FnOnce(&Position, usize) -> T,
    ) -> T {
        let tried = steps.iter().map_while(|&step| self.position.step(step, &mut drop).ok());
        let made: Vec<_> = tried.collect();
        let seen = look(&self.position, made.len());
        made.into_iter().rev().for_each(|made| self.position.revert(made));
        seen
    }

    fn repeat(&mut self, direction: Direction) {
        if let Ok(made) = self.position.step(direction, &mut drop) {
            self.history.push(made);
        }
    }

    fn take_back(&mut self) -> Option<Direction> {
        let made = self.history.pop()?;
        self.position.revert(made);
        Some(made.direction)
    }

    fn abandon(&mut self) {
        self.abandoned.push(self.steps().collect());
        while self.take_back().is_some() {}
    }
}
