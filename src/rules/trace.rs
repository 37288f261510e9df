//! A walk's states one by one, as `tautline trace` gives them. Other people's snapshots hold the
//! text and the JSON, so neither may change.

use std::borrow::Cow;
use std::{fmt, vec};

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{Event, Position, Refusal};
use crate::grid::{Cell, Direction, Mover, Step, StepKind};
use crate::level::Colour;
use crate::wire::Wire;

/// The state after each move of a walk, refused moves too. Each is worked out when it is asked for.
///
/// Besides being an iterator, it prints and serialises as all the steps that are left.
///
/// ```
/// let game = tautline::Game::new(&"map = 'C@.'".parse()?)?;
/// insta::assert_snapshot!(game.trace("RR")?, @"
/// ## move 1: R
/// 1 0.5
/// 2.5 0.5
/// ## length 1.500000
/// ## move 2: R
/// 1 0.5
/// 2.5 0.5
/// ## length 1.500000, refused: blocked
/// ");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a trace does not change the game; `play` does"]
pub struct Trace {
    position: Position,
    steps: vec::IntoIter<Step>,
    made: usize,
}

impl Trace {
    pub(super) fn new(steps: Vec<Step>, position: Position) -> Self {
        Self { position, steps: steps.into_iter(), made: 0 }
    }
}

impl Iterator for Trace {
    type Item = TraceStep;

    fn next(&mut self) -> Option<TraceStep> {
        let (step, mut events) = (self.steps.next()?, Vec::new());
        self.made += 1;
        let haul = || Some(self.position.crate_move(step)?.direction);
        let direction = step.direction().or_else(haul).unwrap_or(Direction::Up);
        let outcome = self.position.step(step, &mut |event| events.push(event));
        let refused = outcome.err().map(|(reason, _)| reason);
        let state = Summary::of(&self.position, refused).into_owned();
        Some(TraceStep { number: self.made, step, direction, events, state })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.steps.size_hint()
    }
}

impl ExactSizeIterator for Trace {}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.clone().format("\n"))
    }
}

impl Serialize for Trace {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.clone())
    }
}

/// One move of a [`Trace`], and the state after it. It prints and serialises as it does in
/// `tautline trace --every-step`.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceStep {
    number: usize,
    step: Step,
    direction: Direction,
    events: Vec<Event>,
    state: Summary<'static>,
}

impl TraceStep {
    /// Which move of the string it is, counting from 1. Hand-overs are not counted.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Whose move it was.
    pub fn mover(&self) -> Mover {
        self.step.mover
    }

    /// Which way it went, or would have gone. For a tug this is the crate's direction. A tug that
    /// is slack or balanced has none, and gives `Up`.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether it was a tug, in which the robot stays where it is.
    pub fn is_tug(&self) -> bool {
        self.step.kind == StepKind::Tug
    }

    /// What it did; nothing if it was refused.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Why it was refused, if it was.
    pub fn refusal(&self) -> Option<Refusal> {
        self.state.refused
    }

    /// The wire after it.
    pub fn wire(&self) -> &Wire {
        &self.state.points
    }

    /// The lamps that are lit, in reading order.
    pub fn lit(&self) -> &[Cell] {
        &self.state.lit
    }

    /// Where the crates are on the map, in reading order.
    pub fn crates(&self) -> &[Cell] {
        &self.state.crates
    }

    /// Whether the puzzle is won.
    pub fn is_solved(&self) -> bool {
        self.state.solved
    }
}

impl fmt::Display for TraceStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let who = if self.mover() == Mover::Twin { " (twin)" } else { "" };
        write!(f, "# move {}: {}{who}\n{}", self.number, self.step.kind.letter(), self.state)
    }
}

impl Serialize for TraceStep {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.state.serialize(serializer)
    }
}

/// The facts that are printed about one state.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Summary<'a> {
    points: Cow<'a, Wire>,
    length: f64,
    solved: bool,
    refused: Option<Refusal>,
    lit: Vec<Cell>,
    switches: Vec<char>,
    crates: Vec<Cell>,
}

impl<'a> Summary<'a> {
    /// `refused` is why the last attempted move was refused, if it was.
    pub fn of(position: &'a Position, refused: Option<Refusal>) -> Self {
        let on = Colour::ALL.into_iter().filter(|&colour| position.switch_is_on(colour));
        Self {
            points: Cow::Borrowed(position.wire()),
            length: six_decimals(position.wire().length()),
            solved: position.is_solved(),
            refused,
            lit: position.lit_lamps(),
            switches: on.map(Colour::letter).collect(),
            crates: position.crates(),
        }
    }

    fn into_owned(self) -> Summary<'static> {
        let Self { points, length, solved, refused, lit, switches, crates } = self;
        let points = Cow::Owned(points.into_owned());
        Summary { points, length, solved, refused, lit, switches, crates }
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let solved = if self.solved { ", solved" } else { "" };
        write!(f, "{}\n# length {:.6}{solved}", self.points, self.points.length())?;
        self.refused.map_or(Ok(()), |reason| write!(f, ", refused: {reason}"))
    }
}

pub(crate) fn six_decimals(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}
