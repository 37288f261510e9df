//! What there is to see in one moment of play, in either mode. `staging` draws it.

use glam::{DVec2, vec2};

use super::board::pieces::Power;
use super::board::robot::Turn;
use super::rooms::terrain::corner_of;
use super::wire::cord::{Cord, Stretch};
use super::wire::motion;
use super::wire::range_arc::RangeArc;
use super::wire::taut::{BENDS_IN_A_FRAME, BENDS_IN_A_STILL, TautWire};
use super::wire::wire_path::Ground;
use super::{Dressing, Layer, Mood, Rgba, Robot, View};
use crate::grid::{Cell, Direction, Mover, Step};
use crate::level::{Board, Mode, Puzzle, Theme, Tile, WireSource};
use crate::rope::simplify;
use crate::rules::{Hue, NextTug, Position, RopeGame};
use crate::wire::Wire;

pub(crate) struct Stage<'a> {
    pub(super) board: &'a Board,
    pub(super) theme: Theme,
    /// How far the room has lit up after a win, from 0 to 1.
    pub light: f32,
    /// The rooms and things of the house, which replace `theme` and `light`.
    pub dressing: Option<&'a Dressing>,
    /// Whether the board is seen from the side, as a rope level is.
    pub(super) side_on: bool,
    pub(super) power: Box<dyn Fn(Cell) -> Power + 'a>,
    pub(super) has_crate: Box<dyn Fn(Cell) -> bool + 'a>,
    pub(super) sliding_crate: Option<DVec2>,
    /// What a tug would do, and the top left of the crate that shows it.
    pub(super) arrow: Option<(NextTug, DVec2)>,
    pub(super) outlet: Option<DVec2>,
    pub(super) cord: Cord,
    pub(super) range_arc: Option<RangeArc>,
    /// The robot that is moving, or whose turn it is.
    pub robot: Option<Robot>,
    /// The other robot, if there are twins.
    pub partner: Option<Robot>,
}

impl<'a> Stage<'a> {
    /// A board as it starts, which need not be a valid level.
    pub fn of_board(board: &'a Board, mode: Mode, theme: Theme) -> Self {
        let start = board.first(Tile::Start);
        let source = start.and_then(|start| board.source_beside(start));
        let first_leg =
            start.zip(source).map(|(start, source)| [source.outlet(start), start.centre()]);
        let first_leg = first_leg.map(|ends| ends.map(|end| end.in_cells()));
        let twin = board.first(Tile::Twin);
        let robot = |cell: Cell, who| Robot { who, ..Robot::at(cell.centre().in_cells()) };
        let stretches = first_leg.into_iter().map(|ends| Stretch::plain(ends.into())).collect();
        Self {
            board,
            theme,
            light: 0.0,
            dressing: None,
            range_arc: None,
            side_on: mode == Mode::Rope,
            power: Box::new(|_| Power::Off),
            has_crate: Box::new(|cell| board.tile(cell).starts_with_crate()),
            sliding_crate: None,
            arrow: None,
            outlet: first_leg
                .filter(|_| matches!(source, Some(WireSource::Charger(_))))
                .map(|ends| ends[0]),
            cord: Cord { stretches, ..Cord::default() },
            robot: start.map(|cell| robot(cell, Mover::Robot)),
            partner: twin.map(|cell| robot(cell, Mover::Twin)),
        }
    }

    pub fn of_start(puzzle: &'a Puzzle) -> Self {
        Self::of_board(&puzzle.board, puzzle.mode, puzzle.theme).with_winch(puzzle.winch)
    }

    /// Shows or hides the robots' winches, for a stage that was made from a board alone.
    pub fn with_winch(mut self, has_winch: bool) -> Self {
        for robot in self.robot.iter_mut().chain(&mut self.partner) {
            robot.reel = has_winch.then_some(0.0);
        }
        self
    }

    pub fn of_position(position: &'a Position) -> Self {
        let cord = cord_of(position, BENDS_IN_A_FRAME, |taut| taut.at_rest());
        Self::with_cord(position, position.active(), cord)
    }

    /// A stage for a still picture, which is drawn once and so can show far more of a long wire.
    pub fn of_still(position: &'a Position) -> Self {
        let cord = cord_of(position, BENDS_IN_A_STILL, |taut| taut.at_rest());
        Self::with_cord(position, position.active(), Cord { in_full: true, ..cord })
    }

    fn with_cord(position: &'a Position, active: Mover, cord: Cord) -> Self {
        let (puzzle, wire) = (position.puzzle(), position.wire());
        let mood = if position.is_solved() { Mood::Happy } else { Mood::Calm };
        // After a win, do not colour the wire as if it were running out.
        let cord = if position.is_solved() { Cord { used: 0.0, ..cord } } else { cord };
        let (robot, partner) = robots(puzzle, wire, active, mood);
        let length = puzzle.length.filter(|_| !position.is_solved());
        Self {
            board: &puzzle.board,
            theme: puzzle.theme,
            light: f32::from(position.is_solved()),
            dressing: None,
            range_arc: length.map(|length| RangeArc::new(wire, active, length)),
            side_on: false,
            power: Box::new(|cell| power_of(position, cell)),
            has_crate: Box::new(|cell| position.has_crate(cell)),
            sliding_crate: None,
            arrow: position.next_tug().map(|tug| (tug, corner_of(tug.pull.cell))),
            outlet: partner.is_none().then(|| wire.outlet().in_cells()),
            cord,
            robot: Some(robot),
            partner,
        }
    }

    /// A stage partway through `step`, which must be legal in `position`. `progress` runs from 0 to
    /// 1.
    pub fn of_move(position: &'a Position, step: Step, progress: f64) -> Self {
        let (mover, push) = (step.mover, position.crate_move(step));
        let cord = cord_of(position, BENDS_IN_A_FRAME, |taut| {
            taut.moving(mover, |wire| match (push, step.direction()) {
                // Only a leg at rest grazes corners, and one of them may be a dye's.
                _ if progress == 0.0 => motion::at_rest(wire, taut.ground),
                (Some(push), _) => motion::dragging(wire, taut.ground, push, step.kind, progress),
                (None, Some(way)) => motion::swinging(wire, taut.ground, way, progress),
                (None, None) => motion::at_rest(wire, taut.ground),
            })
        });
        let mut stage = Self::with_cord(position, mover, cord);
        let shift = |way: Direction| way.vector().as_dvec2() * progress;
        stage.robot = stage.robot.map(|robot| match step.direction() {
            Some(way) => Robot { at: robot.at + shift(way), gaze: way.vector(), ..robot },
            None => Robot { mood: Mood::Straining, reel: Some(progress as f32), ..robot },
        });
        // The arrow shows the active robot's tug, so it is hidden while the other robot moves.
        stage.arrow = stage.arrow.filter(|_| mover == position.active());
        if let Some(push) = push {
            let extent = position.solids().extent();
            let is_it = move |cell| extent.fold(cell) == extent.fold(push.from);
            stage.has_crate = Box::new(move |cell| position.has_crate(cell) && !is_it(cell));
            stage.sliding_crate = Some(corner_of(push.from) + shift(push.direction));
            if let Some((tug, corner)) = &mut stage.arrow
                && is_it(tug.pull.cell)
            {
                *corner += shift(push.direction);
            }
        }
        stage
    }

    /// A winning state that the solver found.
    pub fn of_ending(puzzle: &'a Puzzle, wire: &Wire, crates: &'a [Cell]) -> Self {
        let (board, mut solids) = (&*puzzle.board, puzzle.board.solids());
        board.find(Tile::starts_with_crate).for_each(|cell| solids.set(cell, false));
        crates.iter().for_each(|&cell| solids.set(cell, true));
        let ground = Ground::new(board, &solids);
        let taut = TautWire {
            puzzle,
            wire,
            ground,
            most_bends: BENDS_IN_A_FRAME,
            hue_before: &|_| Hue::Plain,
        };
        let (robot, partner) = robots(puzzle, wire, Mover::Robot, Mood::Happy);
        let is_on = |tile: Tile| tile.is_lamp() || tile == Tile::Socket;
        Self {
            power: Box::new(move |cell| is_on(board.tile(cell)).into()),
            has_crate: Box::new(|cell| crates.contains(&board.extent.fold(cell))),
            cord: Cord { used: 0.0, ..taut.at_rest() },
            robot: Some(robot),
            partner,
            ..Self::of_board(board, Mode::Wire, puzzle.theme)
        }
    }

    /// A stage for a rope level. After a win, `plugged` runs from 0 to 1 as the robot slides into
    /// its socket.
    pub fn of_rope(game: &'a RopeGame, plugged: f64) -> Self {
        const LINKS_A_STRETCH: usize = 16;
        /// Nodes within this many cells of a straight line are not drawn; most of a rope is straight.
        const TOLERANCE: f64 = 0.012;
        /// This many nodes at the rope's end slide in with the robot; the nearer ones slide
        /// further.
        const NODES_PLUGGED: u8 = 8;
        let (puzzle, body, mut path) = (game.puzzle(), game.body(), game.path());
        let plugged = if game.is_solved() { plugged } else { 0.0 };
        let shift = (body.centre.floor() + 0.5 - body.centre) * plugged;
        for (node, share) in path[1..].iter_mut().rev().zip((1..=NODES_PLUGGED).rev()) {
            *node += shift * f64::from(share) / f64::from(NODES_PLUGGED);
        }
        let starts = (0..path.len()).step_by(LINKS_A_STRETCH);
        let stretches = starts
            .map(|at| simplify(&path[at..path.len().min(at + LINKS_A_STRETCH + 1)], TOLERANCE));
        let used = puzzle.length.map_or(0.0, |length| game.paid_out() / length) as f32;
        let mood = if game.is_solved() { Mood::Happy } else { Mood::Calm };
        let gaze = (body.velocity.as_vec2() / vec2(0.07, 0.25)).clamp_length_max(1.0);
        let gaze = gaze * (1.0 - plugged) as f32;
        Self {
            board: &puzzle.board,
            theme: puzzle.theme,
            light: f32::from(game.is_solved()),
            dressing: None,
            range_arc: None,
            side_on: true,
            power: Box::new(|cell| {
                let tile = puzzle.board.tile(cell);
                let is_lit = tile.is_lamp() && game.is_on(cell);
                (is_lit || tile == Tile::Socket && game.is_ready()).into()
            }),
            has_crate: Box::new(|_| false),
            sliding_crate: None,
            arrow: None,
            outlet: Some(path[0]),
            cord: Cord {
                stretches: stretches.map(Stretch::plain).collect(),
                used,
                ..Cord::default()
            },
            robot: Some(Robot { gaze, mood, ..Robot::at(body.centre + shift) }),
            partner: None,
        }
    }

    /// Flings the middle of each leg this many cells sideways.
    pub fn twang(&mut self, cells: f32) {
        self.cord.twang = cells;
    }

    pub fn into_ghost(self) -> Ghost {
        Ghost(self.cord, self.board.extent)
    }
}

/// A preview of a possible wire, drawn dashed and without a board.
pub(crate) struct Ghost(Cord, crate::grid::Extent);

impl Ghost {
    pub fn draw(&self, layer: &mut Layer, view: &View, colour: Rgba) {
        self.0.draw_ghost(layer, view, self.1, colour);
    }
}

fn cord_of(
    position: &Position,
    most_bends: usize,
    lay: impl FnOnce(&TautWire<'_>) -> Cord,
) -> Cord {
    let (puzzle, wire) = (position.puzzle(), position.wire());
    let ground = Ground::new(&puzzle.board, position.solids());
    lay(&TautWire { puzzle, wire, ground, most_bends, hue_before: &|leg| position.hue_before(leg) })
}

/// The robot that is `active`, and the other if there are two. Once they have won, neither waits.
fn robots(puzzle: &Puzzle, wire: &Wire, active: Mover, mood: Mood) -> (Robot, Option<Robot>) {
    let take_turns = puzzle.twin().is_some() && mood != Mood::Happy;
    let robot = |who, turn| {
        let turn = if take_turns { turn } else { Turn::Unmarked };
        let reel = puzzle.winch.then_some(0.0);
        Robot { mood, who, turn, reel, ..Robot::at(wire.end_of(who).in_cells()) }
    };
    (robot(active, Turn::Active), puzzle.twin().map(|_| robot(active.other(), Turn::Waiting)))
}

fn power_of(position: &Position, cell: Cell) -> Power {
    use Tile::*;
    match position.puzzle().board.tile(cell) {
        Socket => position.is_ready().into(),
        Gate(colour) => position.switch_is_on(colour).into(),
        DoubleLamp if position.visits(cell) == 1 => Power::Half,
        Lamp | SpinLamp(_) | Numbered(_) | ColourLamp(_) | DoubleLamp | Switch(_) => {
            position.is_on(cell).into()
        }
        Floor | Wall | Pillar | Void | Water | Crate | Pad | CrateOnPad => Power::Off,
        Charger | Start | Twin | Fuse | Dye(_) => Power::Off,
    }
}
