//! A rope level being played, with rewind.

use std::cell::OnceCell;
use std::fmt;
use std::iter::once;
use std::sync::Arc;

use glam::DVec2;
use serde::Serialize;

use super::checkpoint::Checkpoint;
use super::outline::{outline, rounded};
use super::state::{LevelData, RopeState};
use super::timeline::Timeline;
use super::{Body, Keys, RopeEvent};
use crate::grid::Cell;
use crate::level::moves::{self, Held};
use crate::level::{Mode, MovesError, Puzzle, PuzzleError};
use crate::rope::RADIUS;
use crate::rules::WalkError;

/// Going back skips a checkpoint that is at most this many ticks old.
const JUST_NOW: usize = 30;

/// One point of the rope, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RopeNode {
    /// Keeps counting past the edges of the map, as if the world did not wrap.
    pub x: f64,
    /// Down from the top of the map.
    pub y: f64,
    /// `floor(x / width)`: negative to the left of the map.
    pub laps: i32,
}

/// A rope level being played, at 60 ticks a second. The same moves give the same nodes, bit for bit.
///
/// It prints as its [outline](Self::outline), one node a line, and then a line on the whole.
///
/// ```
/// let level = "mode = 'rope'\nlaps = 2\nmap = ['.@...X..', '#C######']";
/// let mut game = tautline::RopeGame::new(&level.parse()?)?;
/// game.walk("300R")?;
/// assert!(game.is_solved());
/// assert_eq!(game.nodes().last().map(|node| node.laps), Some(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RopeGame {
    world: Arc<LevelData>,
    timeline: Timeline,
}

impl RopeGame {
    /// Starts `puzzle`.
    ///
    /// # Errors
    /// When it is a wire puzzle.
    pub fn new(puzzle: &Puzzle) -> Result<Self, PuzzleError> {
        match puzzle.mode {
            Mode::Rope => Ok(Self::start(puzzle)),
            Mode::Wire => Err(PuzzleError::whole(
                "this is a wire puzzle, not a rope level",
                "play it with `Game`, or set mode = \"rope\"",
            )),
        }
    }

    /// Plays a move string such as `40R 12RJ 30.`. Ticks after the win are ignored, and so are
    /// those past 10 million in all.
    ///
    /// # Errors
    /// When the string cannot be read; then no tick is played. Or at the first tick that touches a
    /// fuse; then the game is left just before that tick.
    pub fn walk(&mut self, moves: &str) -> Result<(), WalkError> {
        let (runs, zapped) = (moves::parse_runs(moves)?, OnceCell::new());
        self.run_with(moves::ticks(&runs).take_while(|_| zapped.get().is_none()), |tick, event| {
            if let RopeEvent::Zapped(fuse) = event {
                zapped.get_or_init(|| WalkError::Zapped { tick, fuse });
            }
        });
        let Some(error) = zapped.into_inner() else { return Ok(()) };
        self.erase_tick();
        Err(error)
    }

    /// Like [`Self::walk`], but a fuse starts the level again and the string goes on.
    ///
    /// # Errors
    /// When the string cannot be read; then no tick is played.
    pub fn play(&mut self, moves: &str) -> Result<(), MovesError> {
        self.run(moves::ticks(&moves::parse_runs(moves)?));
        Ok(())
    }

    /// Plays one tick and tells what it did. After the win it does nothing.
    pub fn step(&mut self, keys: Keys) -> Vec<RopeEvent> {
        self.tick(keys.0)
    }

    /// Takes back the last tick or restart, and tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.undo_ticks(1)
    }

    /// Repeats the tick or restart that was last undone, and tells whether there was one.
    pub fn redo(&mut self) -> bool {
        self.redo_ticks(1)
    }

    /// Goes back to the start. This can be undone.
    pub fn restart(&mut self) {
        self.timeline.restart(&self.world);
    }

    /// The rope, from the outlet to the robot.
    pub fn nodes(&self) -> impl Iterator<Item = RopeNode> {
        self.points().map(|at| self.node_at(at))
    }

    /// The few nodes that give the rope its shape, rounded to two decimals: both ends, and enough
    /// between that no other was more than a tenth of a cell from the line through them.
    pub fn outline(&self) -> Vec<RopeNode> {
        outline(&self.path()).into_iter().map(|at| self.node_at(at.map(rounded))).collect()
    }

    /// The x and y of the robot's centre. x keeps counting past the edges.
    pub fn robot(&self) -> (f64, f64) {
        self.body().centre.into()
    }

    /// The rope's length in cells, measured along its nodes.
    pub fn length(&self) -> f64 {
        self.points().zip(self.points().skip(1)).map(|(a, b)| a.distance(b)).sum()
    }

    /// The lamps that are lit, on lap 0 and in reading order.
    pub fn lit(&self) -> Vec<Cell> {
        self.state().lamps.lit()
    }

    /// Whether the robot has reached a socket with every lamp lit, on the level's lap if it has one.
    pub fn is_solved(&self) -> bool {
        self.state().solved
    }

    /// The ticks that lead from the start to here, as a move string.
    pub fn moves(&self) -> String {
        moves::format_ticks(&self.timeline.attempt())
    }

    /// The number of ticks in [`Self::moves`].
    pub fn tick_count(&self) -> usize {
        self.state().ticks
    }

    /// `puzzle` must be a rope level.
    pub(crate) fn start(puzzle: &Puzzle) -> Self {
        let world = Arc::new(LevelData::new(puzzle));
        Self { timeline: Timeline::new(&world), world }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.world.puzzle
    }

    /// Plays many ticks. This is much quicker than calling [`Self::tick`] for each, which keeps
    /// frequent snapshots.
    pub(crate) fn run(&mut self, ticks: impl Iterator<Item = Held> + Clone) {
        self.run_with(ticks, |_, _| ());
    }

    /// Like [`Self::run`], and reports each event with the number of its tick, counting from 1.
    pub(crate) fn run_with(
        &mut self,
        ticks: impl Iterator<Item = Held> + Clone,
        mut report: impl FnMut(usize, RopeEvent),
    ) {
        self.timeline.play(&self.world, ticks, &mut report);
    }

    /// Plays one tick and tells what it did.
    pub(crate) fn tick(&mut self, held: Held) -> Vec<RopeEvent> {
        let mut events = Vec::new();
        self.run_with(once(held), |_, event| events.push(event));
        events
    }

    /// Undoes up to `ticks` ticks, and returns whether there were any. A restart counts as one
    /// tick.
    pub(crate) fn undo_ticks(&mut self, ticks: usize) -> bool {
        self.timeline.undo(&self.world, ticks)
    }

    /// Repeats up to `ticks` that were undone, and tells whether there were any.
    pub(crate) fn redo_ticks(&mut self, ticks: usize) -> bool {
        self.timeline.redo(&self.world, ticks)
    }

    /// The latest checkpoint, if there has been one since the start.
    pub(crate) fn checkpoint(&self) -> Option<Checkpoint> {
        Some(self.state().checkpoint).filter(|checkpoint| checkpoint.tick > 0)
    }

    /// Rewinds to the latest checkpoint, or to the one before if already there. With none left, it
    /// restarts.
    pub(crate) fn go_back(&mut self) {
        if let Some(latest) = self.checkpoint()
            && self.tick_count() <= latest.tick + JUST_NOW
        {
            self.undo_ticks(self.tick_count() - latest.tick + 1);
        }
        self.return_to_checkpoint();
    }

    /// Call this after a tick that touched a fuse. It erases that tick, and rewinds to the latest
    /// checkpoint, or to the start if there is none.
    pub(crate) fn retreat_from_fuse(&mut self) {
        self.erase_tick();
        self.return_to_checkpoint();
    }

    fn erase_tick(&mut self) {
        self.undo_ticks(1);
        self.timeline.forget_undone();
    }

    fn return_to_checkpoint(&mut self) {
        match self.checkpoint() {
            Some(checkpoint) => drop(self.undo_ticks(self.tick_count() - checkpoint.tick)),
            None => self.restart(),
        }
    }

    /// Where the nodes are, from the outlet to the robot.
    pub(crate) fn path(&self) -> Vec<DVec2> {
        self.points().collect()
    }

    pub(crate) fn body(&self) -> Body {
        self.state().robot.body
    }

    /// The rope that has left the winch, slack included.
    pub(crate) fn paid_out(&self) -> f64 {
        self.state().robot.winch.paid_out() + RADIUS
    }

    /// The lap that the robot is on.
    pub(crate) fn lap(&self) -> i32 {
        self.state().lap(&self.world)
    }

    /// Whether `cell`, on any lap, is a lit lamp.
    pub(crate) fn is_on(&self, cell: Cell) -> bool {
        self.state().lamps.is_lit(self.puzzle().board.extent.fold(cell))
    }

    /// How many lamps are lit, and how many there are.
    pub(crate) fn lamp_tally(&self) -> (usize, usize) {
        (self.state().lamps.count(), self.world.lamp_count())
    }

    /// Whether reaching a socket now would win.
    pub(crate) fn is_ready(&self) -> bool {
        self.state().is_ready(&self.world)
    }

    fn state(&self) -> &RopeState {
        self.timeline.state()
    }

    fn node_at(&self, at: DVec2) -> RopeNode {
        RopeNode { x: at.x, y: at.y, laps: self.world.lap_of(at.x) }
    }

    /// The rope's points. The first is the outlet, in place of the physical anchor just outside it.
    fn points(&self) -> impl Iterator<Item = DVec2> {
        let nodes = self.state().rope.nodes()[1..].iter().copied();
        once(self.puzzle().outlet().in_cells()).chain(nodes)
    }
}

impl fmt::Display for RopeGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for RopeNode { x, y, laps } in self.outline() {
            writeln!(f, "{x:.2} {y:.2} lap {laps}")?;
        }
        write!(f, "# tick {}, length {:.2}", self.tick_count(), self.length())?;
        if let (lit, lamps @ 1..) = self.lamp_tally() {
            write!(f, ", lit {lit} of {lamps}")?;
        }
        f.write_str(if self.is_solved() { ", solved" } else { "" })
    }
}
