//! What the play screen needs of either mode.

use std::any::Any;

use glam::DVec2;

use crate::grid::Extent;
use crate::level::Mode;
use crate::level::moves::TICKS_PER_SECOND;
use crate::scene::View;
use crate::screens::prelude::*;
use crate::ui::Camera;

/// The figures that are always in view.
pub(super) struct Readout {
    pub used: f64,
    /// Done, and in all.
    pub lamps: (usize, usize),
    pub pads: (usize, usize),
    pub lap: i32,
    /// What has just happened. It is shown in place of any hint.
    pub message: Option<(String, Ink)>,
    /// A remark about the position itself. It is shown if there is nothing else to say.
    pub standing: Option<(String, Ink)>,
}

/// How much the solver may tell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// Only whether the position can be won, which is free.
    Check,
    /// The way to win, which costs the star.
    Lead,
}

/// What the solver has to say of the present position.
pub(super) enum Counsel {
    Thinking,
    CanWin,
    /// It cannot be won until `undo` moves are undone. Unless `is_sure`, it may take more.
    Lost {
        undo: usize,
        is_sure: bool,
    },
    /// It shows the way. There may be a stronger hint to come.
    Lead {
        words: String,
        has_more: bool,
    },
    /// Why it cannot help.
    Stumped(&'static str),
}

impl Readout {
    /// The share of the lamps and pads that are done. A level that has none is half done.
    pub fn share_done(&self) -> f32 {
        match self.lamps.1 + self.pads.1 {
            0 => 0.5,
            all => (self.lamps.0 + self.pads.0) as f32 / all as f32,
        }
    }
}

pub(super) trait Session: Any {
    fn input(&mut self, input: &Input, camera: &Camera, app: &mut AppState);
    /// Goes right back to the start, past any checkpoint.
    fn start_over(&mut self, camera: &Camera, app: &mut AppState) {
        self.input(&Input::of(Command::Do(Action::Restart)), camera, app);
    }
    /// `running` is false under a menu.
    fn update(&mut self, seconds: f32, running: bool, app: &mut AppState);
    fn layout(&mut self, _view: &View) {}
    /// `light` is how far a win has flooded the room, from 0 to 1.
    fn draw(&self, frame: &mut Frame, view: &View, light: f32, app: &AppState);
    /// Plays `moves` by itself; with none, a solution that it finds.
    fn perform(&mut self, moves: Option<&str>, app: &mut AppState);
    /// Goes a little forward or back on the timeline: one move, or a few ticks.
    fn nudge(&mut self, forward: bool);
    /// Where the robot that is being steered is drawn, and then any twin.
    fn focus(&self) -> Vec<DVec2>;
    fn readout(&self, app: &AppState) -> Readout;
    fn moves(&self) -> String;
    fn move_count(&self) -> usize;
    fn is_solved(&self) -> bool;
    /// The board in words. A rope level, which is played in real time, has none.
    fn describe(&self) -> Option<Vec<String>> {
        None
    }
    /// Asks the solver for a hint about the present position. It gives none in a rope level.
    fn consult(&mut self, _depth: Depth, _app: &mut AppState) {}
    /// The answer, until the position changes.
    fn counsel(&self) -> Option<Counsel> {
        None
    }
    /// Shows the board turned by a quarter, or as it was drawn. Moves are always given and taken
    /// as on the board that was drawn.
    fn set_turned(&mut self, _is_turned: bool) {}
    fn is_turned(&self) -> bool {
        false
    }
    /// The size of the board as it is shown.
    fn extent(&self) -> Extent;
    /// The moves of the attempt, with those that redo would bring back.
    fn timeline_length(&self) -> usize;
    /// Goes to the position after `count` of those moves.
    fn seek(&mut self, count: usize);
    /// How far along the timeline `moves` end, if it begins with them.
    fn place_of(&self, moves: &str) -> Option<usize>;
    /// Goes to the position after `moves`. Leaving the timeline for it is a restart, so it can be
    /// undone.
    fn go_to(&mut self, moves: &str);
    /// Whether the picture shows the present state.
    fn has_caught_up(&self) -> bool;
}

/// Moves, or ticks as seconds. They are rounded up, so a time over par never reads as par.
pub(super) fn score(mode: Mode, count: usize) -> String {
    if mode == Mode::Rope {
        let tenths = (10 * count).div_ceil(TICKS_PER_SECOND.into());
        format!("{}.{}", tenths / 10, tenths % 10)
    } else {
        count.to_string()
    }
}

/// The way from one lap to another, as a player would say it.
pub(super) fn laps_away(from: i32, to: i32) -> String {
    let (count, way) = (to.abs_diff(from), if to < from { "left" } else { "right" });
    match count {
        0 => "this lap".into(),
        1 => format!("1 lap to the {way}"),
        _ => format!("{count} laps to the {way}"),
    }
}
