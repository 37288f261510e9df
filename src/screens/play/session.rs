//! What the play screen needs of either mode.

use glam::DVec2;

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
    pub message: Option<(String, Ink)>,
}

impl Readout {
    /// Of the lamps and pads. A level that has none is half done.
    pub fn share_done(&self) -> f32 {
        match self.lamps.1 + self.pads.1 {
            0 => 0.5,
            all => (self.lamps.0 + self.pads.0) as f32 / all as f32,
        }
    }
}

pub(super) trait Session {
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
    /// Moves a performance a little forward or back.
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
    /// Whether a hint has come from the solver.
    fn was_led(&self) -> bool {
        false
    }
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
