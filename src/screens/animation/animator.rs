//! The picture of a wire game. A move counts at once; this copy of the game catches up with it.

use std::collections::VecDeque;

use glam::DVec2;

use super::effects::{Effect, Effects};
use super::sounds::WireMoment;
use crate::grid::{Direction, Mover, Step, StepKind};
use crate::level::Tile;
use crate::rules::{Blame, Event, Game, Refusal};
use crate::scene::{Dressing, Mood, Stage, View};
use crate::screens::prelude::*;

/// The seconds that a move takes. A held key repeats at the same rate, so a run looks even.
pub(in crate::screens) const STRIDE: f32 = 0.11;
/// A tug takes this many strides, so that the wire is seen to snap tight.
const TUG_STRIDES: f32 = 2.2;
/// With more cues than this waiting, the picture jumps to the game.
const MOST_BEHIND: usize = 80;
/// How long the robot strains after a refused move.
const STRAIN_SECONDS: f32 = 0.45;

#[derive(Clone, Copy)]
pub(in crate::screens) enum Cue {
    Step(Step),
    Undo(Step),
    Refused(Step, Refusal, Blame),
    HandOver(Mover),
}

pub(in crate::screens) struct Animator {
    shown: Game,
    cues: VecDeque<Cue>,
    /// The cue being acted, and how much of it is done.
    acting: Option<(Cue, f32)>,
    /// The last refused move, and the seconds since.
    strain: Option<(Refusal, f32)>,
    gaze: Vec2,
    effects: Effects,
    /// The speed in moves per `STRIDE`, while no cues are waiting.
    pub pace: f32,
}

impl Animator {
    pub fn new(game: &Game) -> Self {
        let (shown, cues, effects) = (game.clone(), VecDeque::new(), Effects::default());
        Self { shown, cues, acting: None, strain: None, gaze: Vec2::ZERO, effects, pace: 1.0 }
    }

    /// `game` is the state after `cue`.
    pub fn follow(&mut self, cue: Cue, game: &Game) {
        self.cues.push_back(cue);
        if self.cues.len() > MOST_BEHIND {
            *self = Self::new(game);
        }
    }

    pub fn is_still(&self) -> bool {
        self.acting.is_none() && self.cues.is_empty()
    }

    pub fn update(&mut self, seconds: f32, app: &mut AppState) {
        app.redraw |= !self.is_still() || self.strain.is_some();
        self.effects.update(seconds, app);
        self.strain = self
            .strain
            .map(|(why, age)| (why, age + seconds))
            .filter(|strain| strain.1 < STRAIN_SECONDS);
        let hurry = (self.pace + 0.5 * self.cues.len() as f32).min(4.0);
        // The first frame of a move may follow a long sleep, which is not time spent on the move.
        let seconds = if self.acting.is_none() { seconds.min(0.016) } else { seconds };
        let mut left = if app.reduces_motion() { f32::INFINITY } else { seconds / STRIDE * hurry };
        while let Some((cue, done)) = self.acting.take().or_else(|| self.begin(app)) {
            let strides = match cue {
                Cue::Step(Step { kind: StepKind::Tug, .. }) => TUG_STRIDES,
                _ => 1.0,
            };
            if done + left / strides < 1.0 {
                self.acting = Some((cue, done + left / strides));
                return;
            }
            left -= (1.0 - done) * strides;
            if let Cue::Step(step) = cue {
                let before = WireMoment::of(self.shown.position());
                let mut events = Vec::new();
                let _ = self.shown.step_with(step, |event| events.push(event));
                app.sounds.extend(before.sounds_until(self.shown.position()));
                events.into_iter().for_each(|event| self.show(event, app));
            }
        }
    }

    fn begin(&mut self, app: &mut AppState) -> Option<(Cue, f32)> {
        let cue = self.cues.pop_front()?;
        self.strain = None;
        let step = match cue {
            Cue::Step(step) | Cue::Undo(step) | Cue::Refused(step, ..) => step,
            Cue::HandOver(mover) => {
                self.shown.set_active(mover);
                self.gaze = Vec2::ZERO;
                self.effects.add(Effect::Ring(self.shown.position().cell_of(mover)));
                app.sounds.push(Sound::HandOver);
                return Some((cue, 1.0));
            }
        };
        self.shown.set_active(step.mover);
        let (position, is_tug) = (self.shown.position(), step.kind == StepKind::Tug);
        let crate_move = position.crate_move(step);
        self.gaze = step.direction().map_or(Vec2::ZERO, Direction::vector);
        app.sounds.push(match cue {
            Cue::Step(_) if is_tug => Sound::Tug,
            Cue::Refused(_, Refusal::Slack, _) => Sound::Slack,
            Cue::Step(_) if crate_move.is_some() => Sound::Push,
            Cue::Step(_) | Cue::HandOver(_) => Sound::Step,
            Cue::Undo(_) => Sound::Undo,
            Cue::Refused(
                _,
                Refusal::Length | Refusal::Crossing | Refusal::Pinch | Refusal::Balanced,
                _,
            ) => Sound::Twang,
            Cue::Refused(_, Refusal::Fuse, _) => Sound::Zap,
            Cue::Refused(_, Refusal::Gate, _) => Sound::Rattle,
            Cue::Refused(..) => Sound::Refuse,
        });
        match cue {
            Cue::Step(_) | Cue::HandOver(_) => {}
            // It is then drawn as the move itself, backwards.
            Cue::Undo(_) => drop(self.shown.undo()),
            Cue::Refused(_, reason, blame) => {
                self.strain = Some((reason, 0.0));
                if let (Refusal::Fuse, Blame::Cell(cell)) = (reason, blame) {
                    self.effects.add(Effect::Sparks(cell));
                }
                return Some((cue, 1.0));
            }
        }
        Some((cue, 0.0))
    }

    fn show(&mut self, event: Event, app: &mut AppState) {
        let position = self.shown.position();
        let board = &position.puzzle().board;
        let (sound, effect) = match event {
            Event::Caught(_) => (Sound::Catch, None),
            Event::Released(_) => (Sound::Release, None),
            Event::TurnedOn(cell) if board.tile(cell).is_lamp() => {
                (Sound::Lamp(position.lamp_tally().0 - 1), Some(Effect::Ring(cell)))
            }
            Event::TurnedOn(cell) => (Sound::Switch, Some(Effect::Ring(cell))),
            Event::Pushed(cell) | Event::Hauled(cell) if board.tile(cell).is_pad() => {
                (Sound::Seat, Some(Effect::Ring(cell)))
            }
            Event::Moved(cell) if board.tile(cell) == Tile::Socket => {
                let is_undone = |&cell: &_| {
                    if board.tile(cell).is_pad() {
                        !position.has_crate(cell)
                    } else {
                        !position.is_on(cell)
                    }
                };
                let tasks = board.find(|tile| tile.is_lamp() || tile.is_pad());
                tasks.filter(is_undone).for_each(|cell| self.effects.add(Effect::Outline(cell)));
                return;
            }
            Event::TurnedOff(cell) if board.tile(cell).is_lamp() => (Sound::Dark, None),
            Event::TurnedOff(_) => (Sound::Switch, None),
            Event::Won => (Sound::Win, Some(Effect::Confetti(self.focus()[0]))),
            _ => return,
        };
        app.sounds.push(sound);
        effect.into_iter().for_each(|effect| self.effects.add(effect));
    }

    /// The move being drawn, and how far along it the robot is.
    fn motion(&self) -> Option<(Step, f64)> {
        match self.acting? {
            (Cue::Step(step), done) => Some((step, done.into())),
            (Cue::Undo(step), done) => Some((step, (1.0 - done).into())),
            (Cue::Refused(..) | Cue::HandOver(_), _) => None,
        }
    }

    /// Where the active robot is drawn, and then any twin.
    pub fn focus(&self) -> Vec<DVec2> {
        let (position, active) = (self.shown.position(), self.shown.active());
        let robot = position.cell_of(active);
        let walk =
            self.motion().and_then(|(step, done)| Some((robot.step(step.direction()?), done)));
        let (ahead, progress) = walk.unwrap_or((robot, 0.0));
        let partner = position.twin().map(|_| position.cell_of(active.other()).centre().in_cells());
        let active = robot.centre().in_cells().lerp(ahead.centre().in_cells(), progress);
        [active].into_iter().chain(partner).collect()
    }

    pub fn draw(
        &self,
        frame: &mut Frame,
        view: &View,
        light: f32,
        dressing: Option<&Dressing>,
        still: bool,
    ) {
        let position = self.shown.position();
        let mut stage = match self.motion() {
            Some((step, progress)) => Stage::of_move(position, step, progress),
            None => Stage::of_position(position),
        };
        let (reason, age) =
            self.strain.map_or((None, STRAIN_SECONDS), |(reason, age)| (Some(reason), age));
        let force = if still { 0.0 } else { (1.0 - age / STRAIN_SECONDS).powi(2) };
        if matches!(reason, Some(Refusal::Length | Refusal::Pinch | Refusal::Balanced)) {
            stage.twang(0.07 * force * (70.0 * age).sin());
        }
        if let Some((Cue::Step(Step { kind: StepKind::Tug, .. }), done)) = self.acting {
            stage.twang(0.09 * (1.0 - done) * (22.0 * done).sin());
        }
        if let Some(robot) = stage.robot.as_mut().filter(|robot| robot.mood != Mood::Happy) {
            robot.gaze = self.gaze;
            if reason.is_some() {
                robot.mood = Mood::Straining;
            }
            robot.at += (self.gaze * 0.2 * force * (age * 24.0).min(1.0)).as_dvec2();
        }
        (stage.light, stage.dressing) = (light, dressing);
        frame.stage(&stage, view);
        self.effects.draw(frame, view, position.puzzle().board.extent, still);
        frame.scene.new_layer(view.port);
    }
}
