//! A rope level in play: its clock, its keys and its timeline.

use std::time::Duration;

use glam::DVec2;

use super::flag::{Notice, draw_flag};
use crate::grid::{Cell, Extent};
use crate::level::moves::{self, Held};
use crate::level::{Puzzle, Tile};
use crate::rules::{RopeEvent, RopeGame, TickClock};
use crate::scene::{Stage, View};
use crate::screens::animation::{Effect, Effects, RopeMoment};
use crate::screens::play::session::{Readout, Session, laps_away};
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
const PLUG_SECONDS: f32 = 0.25;
const NOTICE_SECONDS: f32 = 4.0;

pub(in crate::screens::play) struct RopeSession {
    game: RopeGame,
    clock: TickClock,
    /// Keys pressed since the last tick, which count even if they are up again by the next.
    tapped: Vec<Action>,
    /// Ticks that will still run with no key down.
    ticks_to_run: usize,
    /// The keys of each tick of the attempt, and of those that redo would bring back.
    timeline: Vec<Held>,
    /// The timeline plays by itself.
    is_performing: bool,
    effects: Effects,
    show_laps: bool,
    /// The notice on show, and the seconds that it has left.
    notice: Option<(Notice, f32)>,
    /// How far into its socket the robot is drawn, from 0 to 1.
    plugged: f32,
    last_flicker: Option<(Cell, usize)>,
}

fn ticks_of(text: &str) -> Vec<Held> {
    moves::ticks(&moves::parse_runs(text).unwrap_or_default()).collect()
}

impl RopeSession {
    pub fn new(puzzle: &Puzzle, moves: &str) -> Self {
        let mut game = RopeGame::start(puzzle);
        let _ = game.play(moves);
        Self {
            timeline: ticks_of(&game.moves()),
            game,
            clock: TickClock::default(),
            tapped: Vec::new(),
            ticks_to_run: 0,
            is_performing: false,
            effects: Effects::default(),
            show_laps: false,
            notice: None,
            plugged: 0.0,
            last_flicker: None,
        }
    }

    fn next_scripted(&self) -> Option<Held> {
        let next = self.timeline.get(self.game.tick_count()).copied();
        next.filter(|_| self.is_performing && !self.game.is_solved())
    }

    /// Finds the timeline again, after a jump to another attempt.
    fn measure_timeline(&mut self) {
        let mut ahead = self.game.clone();
        while ahead.redo() {
            if ahead.tick_count() == 0 {
                ahead.undo();
                break;
            }
        }
        self.timeline = ticks_of(&ahead.moves());
    }

    /// Winds on by `ticks`, or back if it is negative, and tells whether anything changed.
    fn wind(&mut self, ticks: isize) -> bool {
        let goal = self.game.tick_count().checked_add_signed(ticks);
        let has_moved = match ticks {
            0 => false,
            1.. => self.game.redo_ticks(ticks.unsigned_abs()),
            _ => self.game.undo_ticks(ticks.unsigned_abs()),
        };
        if has_moved && goal != Some(self.game.tick_count()) {
            self.measure_timeline();
        }
        has_moved
    }

    /// The player's keys for the next tick, if time should run.
    fn next_keys(&mut self, app: &AppState) -> Option<Held> {
        let actions = [Action::Left, Action::Right, Action::Up, Action::Down, Action::Jump];
        let [left, right, up, down, jump] = actions.map(|action| {
            self.tapped.contains(&action) || self.ticks_to_run > 0 && app.held.holds(action)
        });
        let held = Held { left, right, up, down, jump };
        self.tapped.clear();
        let is_moving = self.ticks_to_run > 0 && self.game.body().velocity.length() > 0.001;
        self.ticks_to_run = if held != Held::default() || is_moving {
            SETTLING_TICKS
        } else {
            self.ticks_to_run.saturating_sub(1)
        };
        (self.ticks_to_run > 0).then_some(held)
    }

    /// Plays one tick. A fuse rewinds a player to the flag or the start, but a replay plays on.
    fn play_tick(&mut self, held: Held, app: &mut AppState) {
        let before = RopeMoment::of(&self.game);
        if !self.is_performing && !self.game.is_solved() {
            self.timeline.truncate(self.game.tick_count());
            self.timeline.push(held);
        }
        let events = self.game.tick(held);
        app.sounds.extend(before.sounds_until(&self.game, held));
        for event in events {
            self.show(event, app);
            if matches!(event, RopeEvent::Zapped(_)) && !self.is_performing {
                self.game.retreat_from_fuse();
                self.measure_timeline();
                self.stop_time();
                let to_flag = self.game.checkpoint().map(|_| Notice::ZappedToFlag);
                self.notice = Some((to_flag.unwrap_or(Notice::ZappedToStart), NOTICE_SECONDS));
            }
        }
    }

    /// Time stands still after a rewind until a key is pressed, so a jump can be caught mid-air.
    fn stop_time(&mut self) {
        self.ticks_to_run = 0;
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
                self.notice = Some((Notice::ZappedToStart, NOTICE_SECONDS));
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
            for copy in view.copies_of(extent, at) {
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
            Action::Undo => drop(self.wind(-TICKS_A_TAP.cast_signed())),
            Action::Redo => drop(self.wind(TICKS_A_TAP.cast_signed())),
            Action::Restart if self.game.is_solved() => self.game.restart(),
            Action::Restart => self.game.go_back(),
            // A gamepad has one button for both.
            Action::Laps | Action::Tug => self.show_laps = !self.show_laps,
            Action::Left | Action::Right | Action::Up | Action::Down | Action::Jump => {
                self.tapped.push(action)
            }
            _ => {}
        }
        if matches!(action, Action::Undo | Action::Redo | Action::Restart) {
            self.stop_time();
        }
        if action == Action::Restart {
            self.measure_timeline();
            self.notice = self.game.checkpoint().map(|_| (Notice::BackAtFlag, NOTICE_SECONDS));
        }
    }

    fn start_over(&mut self, _: &Camera, _: &mut AppState) {
        self.game.restart();
        self.measure_timeline();
        self.stop_time();
    }

    fn update(&mut self, seconds: f32, running: bool, app: &mut AppState) {
        self.effects.update(seconds, app);
        self.notice = self.notice.map(|(notice, left)| (notice, left - seconds));
        app.redraw |= self.notice.take_if(|(_, left)| *left <= 0.0).is_some();
        app.redraw |= !self.has_caught_up();
        let step = if app.reduces_motion() { 1.0 } else { seconds / PLUG_SECONDS };
        self.plugged = if self.game.is_solved() { (self.plugged + step).min(1.0) } else { 0.0 };
        let ticks = self.clock.advance(Duration::from_secs_f32(seconds));
        if !running {
            self.ticks_to_run = 0;
            return;
        }
        app.redraw |=
            self.ticks_to_run > 0 && !self.game.is_solved() || self.next_scripted().is_some();
        if !self.is_performing && app.held.holds(Action::Undo) {
            // It stops at the start; only a fresh press goes on into the attempt before a restart.
            let ticks = (REWIND_SPEED * ticks).min(self.game.tick_count());
            app.redraw |= self.wind(-ticks.cast_signed());
            return;
        }
        if !self.is_performing && app.held.holds(Action::Redo) {
            app.redraw |= self.wind((REWIND_SPEED * ticks).cast_signed());
            return;
        }
        for _ in 0..ticks {
            let Some(held) = self.next_scripted().or_else(|| self.next_keys(app)) else { break };
            self.play_tick(held, app);
        }
    }

    fn draw(&self, frame: &mut Frame, view: &View, light: f32, app: &AppState) {
        let eased = 1.0 - (1.0 - f64::from(self.plugged)).powi(2);
        let mut stage = Stage::of_rope(&self.game, eased);
        stage.light = light;
        frame.stage(&stage, view);
        draw_flag(&self.game, frame, view, app.reduces_motion() || self.ticks_to_run == 0);
        let extent = self.game.puzzle().board.extent;
        if self.show_laps {
            self.draw_laps(frame, view);
        }
        self.effects.draw(frame, view, extent, app.reduces_motion());
    }

    fn perform(&mut self, moves: Option<&str>, _: &mut AppState) {
        (self.timeline, self.is_performing) = (ticks_of(moves.unwrap_or_default()), true);
    }

    fn nudge(&mut self, forward: bool) {
        let count = self.game.tick_count();
        self.seek(if forward { count + TICKS_A_TAP } else { count.saturating_sub(TICKS_A_TAP) });
    }

    fn extent(&self) -> Extent {
        self.game.puzzle().board.extent
    }

    fn timeline_length(&self) -> usize {
        self.timeline.len()
    }

    fn seek(&mut self, count: usize) {
        let (now, count) = (self.game.tick_count(), count.min(self.timeline.len()));
        if self.is_performing && count > now {
            self.game.run(self.timeline[now..count].iter().copied());
        } else {
            self.wind(count.cast_signed() - now.cast_signed());
        }
        self.stop_time();
    }

    fn place_of(&self, moves: &str) -> Option<usize> {
        let ticks = ticks_of(moves);
        self.timeline.starts_with(&ticks).then_some(ticks.len())
    }

    fn go_to(&mut self, moves: &str) {
        if let Some(count) = self.place_of(moves) {
            return self.seek(count);
        }
        self.game.restart();
        self.game.run(ticks_of(moves).into_iter());
        self.measure_timeline();
        self.stop_time();
    }

    fn focus(&self) -> Vec<DVec2> {
        vec![self.game.body().centre]
    }

    fn readout(&self, app: &AppState) -> Readout {
        let notice = self.notice.map(|(notice, _)| notice.line(app));
        let refusal = self.waiting_for().map(|line| (line, Ink::Danger));
        let message = notice.or(refusal);
        Readout {
            used: self.game.paid_out(),
            lamps: self.game.lamp_tally(),
            pads: (0, 0),
            lap: self.game.lap(),
            message,
            standing: None,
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
