//! Playing a rope level.

use std::collections::VecDeque;
use std::time::Duration;

use glam::DVec2;

use super::flag::{Notice, draw_flag};
use super::session::{Readout, Session, laps_away};
use crate::grid::Cell;
use crate::level::moves::{self, Held, Run};
use crate::level::{Puzzle, Tile};
use crate::rules::{RopeEvent, RopeGame, TickClock};
use crate::scene::{Stage, View};
use crate::screens::animation::{Effect, Effects, RopeMoment};
use crate::screens::prelude::*;
use crate::ui::Camera;

/// How much faster than play a rewind runs.
const REWIND_SPEED: usize = 2;
/// One click on the rewind button, or the shortest tap of its key.
const TICKS_A_TAP: usize = 12;
/// Time stops when the robot has stood still, with no key down, for this many ticks: the clock is
/// fair, a rewind has nothing idle to wade through, and the window can rest.
const SETTLING_TICKS: usize = 150;
/// Seconds for the robot to slide into the socket, and for a notice to be read.
const PLUGGING: f32 = 0.25;
const READING: f32 = 4.0;

pub(super) struct RopeSession {
    game: RopeGame,
    clock: TickClock,
    /// Keys pressed since the last tick, which count even if they are up again by the next.
    tapped: Vec<Action>,
    /// Ticks that will still run with no key down.
    momentum: usize,
    script: VecDeque<Run>,
    effects: Effects,
    show_laps: bool,
    hints_given: usize,
    /// With the seconds that it has left.
    notice: Option<(Notice, f32)>,
    /// How far into its socket the robot is drawn, from 0 to 1.
    plugged: f32,
    last_flicker: Option<(Cell, usize)>,
}

impl RopeSession {
    pub fn new(puzzle: &Puzzle, moves: &str) -> Self {
        let mut game = RopeGame::start(puzzle);
        let _ = game.play(moves);
        Self {
            game,
            clock: TickClock::default(),
            tapped: Vec::new(),
            momentum: 0,
            script: VecDeque::new(),
            effects: Effects::default(),
            show_laps: false,
            hints_given: 0,
            notice: None,
            plugged: 0.0,
            last_flicker: None,
        }
    }

    fn next_scripted(&mut self) -> Option<Held> {
        let run = self.script.front_mut()?;
        run.ticks -= 1;
        let held = run.held;
        self.script.pop_front_if(|run| run.ticks == 0);
        Some(held)
    }

    /// The player's keys for the next tick, if time should run.
    fn next_keys(&mut self, app: &AppState) -> Option<Held> {
        let actions = [Action::Left, Action::Right, Action::Up, Action::Down, Action::Jump];
        let [left, right, up, down, jump] = actions.map(|action| {
            self.tapped.contains(&action) || self.momentum > 0 && app.held.holds(action)
        });
        let held = Held { left, right, up, down, jump };
        self.tapped.clear();
        let is_moving = self.momentum > 0 && self.game.body().velocity.length() > 0.001;
        self.momentum = if held != Held::default() || is_moving {
            SETTLING_TICKS
        } else {
            self.momentum.saturating_sub(1)
        };
        (self.momentum > 0).then_some(held)
    }

    /// A fuse sends a player back, clock and all. A script plays on, as any move string does.
    fn play_tick(&mut self, held: Held, is_scripted: bool, app: &mut AppState) {
        let before = RopeMoment::of(&self.game);
        let events = self.game.tick(held);
        app.sounds.extend(before.sounds_until(&self.game, held));
        for event in events {
            self.show(event, app);
            if matches!(event, RopeEvent::Zapped(_)) && !is_scripted {
                self.game.retreat_from_fuse();
                self.stop_time();
                let to_flag = self.game.checkpoint().map(|_| Notice::ZappedToFlag);
                self.notice = Some((to_flag.unwrap_or(Notice::ZappedToStart), READING));
            }
        }
    }

    /// Time stands still after a rewind until a key is pressed, so a jump can be caught mid-air.
    fn stop_time(&mut self) {
        self.momentum = 0;
        self.notice = None;
    }

    fn show(&mut self, event: RopeEvent, app: &mut AppState) {
        // A whipping rope flickers on a lamp, which need not ring each time.
        if let RopeEvent::TurnedOn(cell) | RopeEvent::TurnedOff(cell) = event {
            let (now, last) = (self.game.tick_count(), self.last_flicker);
            self.last_flicker = Some((cell, now));
            if last.is_some_and(|(lamp, tick)| lamp == cell && now.abs_diff(tick) < 30) {
                return;
            }
        }
        let (sound, effect) = match event {
            RopeEvent::Jumped => (Sound::Jump, None),
            // Its sound needs the speed of the fall, which `RopeMoment` has.
            RopeEvent::Landed => return,
            RopeEvent::Taut => (Sound::Twang, None),
            RopeEvent::TurnedOn(cell) => {
                (Sound::Lamp(self.game.lamp_tally().0.saturating_sub(1)), Some(Effect::Ring(cell)))
            }
            RopeEvent::TurnedOff(_) => (Sound::Dark, None),
            RopeEvent::Zapped(cell) => {
                self.notice = Some((Notice::ZappedToStart, READING));
                (Sound::Zap, Some(Effect::Sparks(cell)))
            }
            RopeEvent::Won => {
                (Sound::Win, Some(Effect::Confetti(self.game.body().centre.floor() + 0.5)))
            }
        };
        app.sounds.push(sound);
        effect.into_iter().for_each(|effect| self.effects.add(effect));
    }

    /// Each node as a dot in its lap's colour, with the number on as many as can be read.
    fn draw_laps(&self, frame: &mut Frame, view: &View) {
        const NODES_A_NUMBER: usize = 6;
        const MOST_NUMBERS: usize = 400;
        let (palette, extent) = (frame.palette, self.game.puzzle().board.extent);
        let (layer, mut numbered) = (frame.scene.top(), Vec::<DVec2>::new());
        for (index, node) in self.game.nodes().enumerate() {
            let (at, colour) = (
                DVec2::new(node.x, node.y),
                [palette.text, palette.eyes, palette.good][node.laps.rem_euclid(3) as usize],
            );
            for copy in view.copies(extent, at, at).map(|shift| at + shift) {
                view.pen(layer, copy).disc(Vec2::ZERO, 0.05, colour);
                if index % NODES_A_NUMBER == 0 && numbered.len() < MOST_NUMBERS {
                    // Laps lie on top of each other, so their numbers stack upwards.
                    let spots = (1..=4).map(|row| copy - DVec2::new(0.0, 0.42 * f64::from(row)));
                    let mut free = spots.filter(|spot| {
                        numbered
                            .iter()
                            .all(|other| (*other - *spot).abs().cmpge(DVec2::new(0.6, 0.4)).any())
                    });
                    let Some(spot) = free.next() else { continue };
                    view.pen(layer, spot)
                        .text(&node.laps.to_string(), Vec2::ZERO, 0.36, colour)
                        .bold();
                    numbered.push(spot);
                }
            }
        }
    }

    fn waiting_for(&self) -> Option<String> {
        let (puzzle, (lit, lamps)) = (self.game.puzzle(), self.game.lamp_tally());
        if puzzle.board.tile(Cell::containing(self.game.body().centre)) != Tile::Socket
            || self.game.is_ready()
        {
            return None;
        }
        Some(match puzzle.laps.filter(|_| lit == lamps) {
            Some(lap) => format!("This socket works {} of here.", laps_away(self.game.lap(), lap)),
            None => "The socket works only while every lamp is lit.".into(),
        })
    }
}

impl Session for RopeSession {
    fn input(&mut self, input: &Input, _: &Camera, _: &mut AppState) {
        let Some(action) = input.fresh().and(input.action()) else { return };
        match action {
            Action::Undo => drop(self.game.undo_ticks(TICKS_A_TAP)),
            Action::Redo => drop(self.game.redo_ticks(TICKS_A_TAP)),
            Action::Restart if self.game.is_solved() => self.game.restart(),
            Action::Restart => self.game.go_back(),
            // A gamepad has one button for both.
            Action::Laps | Action::Tug => self.show_laps = !self.show_laps,
            Action::Hint => self.hints_given += 1,
            Action::Left | Action::Right | Action::Up | Action::Down | Action::Jump => {
                self.tapped.push(action)
            }
            _ => {}
        }
        if matches!(action, Action::Undo | Action::Redo | Action::Restart) {
            self.stop_time();
        }
        if action == Action::Restart && self.game.checkpoint().is_some() {
            self.notice = Some((Notice::BackAtFlag, READING));
        }
    }

    fn start_over(&mut self, _: &Camera, _: &mut AppState) {
        self.game.restart();
        self.stop_time();
    }

    fn update(&mut self, seconds: f32, running: bool, app: &mut AppState) {
        self.effects.update(seconds, app);
        self.notice = self.notice.map(|(notice, left)| (notice, left - seconds));
        app.redraw |= self.notice.take_if(|(_, left)| *left <= 0.0).is_some();
        app.redraw |= !self.has_caught_up();
        let step = if app.reduces_motion() { 1.0 } else { seconds / PLUGGING };
        self.plugged = if self.game.is_solved() { (self.plugged + step).min(1.0) } else { 0.0 };
        let ticks = self.clock.advance(Duration::from_secs_f32(seconds));
        if !running {
            self.momentum = 0;
            return;
        }
        app.redraw |= self.momentum > 0 && !self.game.is_solved() || !self.script.is_empty();
        if self.script.is_empty() && app.held.holds(Action::Undo) {
            // It stops at the start; only a fresh press goes on into the attempt before a restart.
            let ticks = (REWIND_SPEED * ticks).min(self.game.tick_count());
            app.redraw |= ticks > 0 && self.game.undo_ticks(ticks);
            return;
        }
        if self.script.is_empty() && app.held.holds(Action::Redo) {
            app.redraw |= ticks > 0 && self.game.redo_ticks(REWIND_SPEED * ticks);
            return;
        }
        for _ in 0..ticks {
            let is_scripted = !self.script.is_empty();
            let Some(held) = self.next_scripted().or_else(|| self.next_keys(app)) else { break };
            self.play_tick(held, is_scripted, app);
        }
    }

    fn draw(&self, frame: &mut Frame, view: &View, light: f32, app: &AppState) {
        let eased = 1.0 - (1.0 - f64::from(self.plugged)).powi(2);
        let mut stage = Stage::of_rope(&self.game, eased);
        stage.light = light;
        frame.stage(&stage, view);
        draw_flag(&self.game, frame, view, app.reduces_motion() || self.momentum == 0);
        let extent = self.game.puzzle().board.extent;
        if self.show_laps {
            self.draw_laps(frame, view);
        }
        self.effects.draw(frame, view, extent, app.reduces_motion());
    }

    fn perform(&mut self, moves: Option<&str>, _: &mut AppState) {
        self.script = moves::parse_runs(moves.unwrap_or_default()).unwrap_or_default().into();
    }

    fn nudge(&mut self, forward: bool) {
        let count = self.game.tick_count();
        if !forward && count > 0 {
            let played = moves::parse_runs(&self.game.moves()).unwrap_or_default();
            let ticks = moves::ticks(&played).rev();
            ticks.take(TICKS_A_TAP).for_each(|held| self.script.push_front(Run { ticks: 1, held }));
            self.game.undo_ticks(TICKS_A_TAP.min(count));
        }
        for _ in (0..TICKS_A_TAP).filter(|_| forward) {
            self.next_scripted().map(|held| self.game.tick(held));
        }
    }

    fn focus(&self) -> Vec<DVec2> {
        vec![self.game.body().centre]
    }

    fn readout(&self, app: &AppState) -> Readout {
        let hints = &self.game.puzzle().hints;
        let notice = self.notice.map(|(notice, _)| notice.line(app));
        let hint = self.hints_given.checked_sub(1).map(|given| {
            match hints.get(given % (hints.len() + 1)) {
                Some(hint) => (hint.clone(), Ink::Hint),
                None if self.game.puzzle().solution.is_some() => {
                    ("The menu can show you a whole solution.".into(), Ink::Hint)
                }
                None => ("This level has no more hints.".into(), Ink::Hint),
            }
        });
        let refusal = self.waiting_for().map(|line| (line, Ink::Danger));
        let message = notice.or(refusal).or(hint);
        Readout {
            used: self.game.paid_out(),
            lamps: self.game.lamp_tally(),
            pads: (0, 0),
            lap: self.game.lap(),
            message,
        }
    }

    fn moves(&self) -> String {
        self.game.moves()
    }

    fn move_count(&self) -> usize {
        self.game.tick_count()
    }

    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    fn has_caught_up(&self) -> bool {
        !self.game.is_solved() || self.plugged == 1.0
    }
}
