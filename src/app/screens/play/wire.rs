//! Playing a wire puzzle.

use std::collections::VecDeque;

use glam::DVec2;

use super::hints::Hints;
use super::pointer::{Lead, Pointer};
use super::puppet::{Cue, Puppet};
use super::session::{Readout, Session, Tone};
use crate::app::camera::Camera;
use crate::app::job::Job;
use crate::app::screens::prelude::*;
use crate::grid::Direction;
use crate::level::{Puzzle, Tile, moves};
use crate::rules::{Blame, Game, Refusal};
use crate::scene::View;
use crate::solve::shortest;

const REFUSAL_SECONDS: f32 = 2.5;
const SECONDS_A_PERFORMED_MOVE: f32 = 0.24;

pub(super) struct WireSession {
    game: Game,
    puppet: Puppet,
    pointer: Pointer,
    hints: Hints,
    pads: usize,
    /// A line, and the seconds that it has left.
    remark: Option<(&'static str, f32)>,
    /// Moves to make unasked, the seconds until the next, and the search for them.
    script: VecDeque<Direction>,
    script_wait: f32,
    script_search: Option<Job<Option<Vec<Direction>>>>,
}

impl WireSession {
    pub fn new(puzzle: &Puzzle, moves: &str) -> Self {
        let game = Game::after(puzzle, moves::parse_steps(moves).unwrap_or_default());
        Self {
            puppet: Puppet::new(&game),
            game,
            pointer: Pointer::default(),
            hints: Hints::default(),
            pads: puzzle.board.find(Tile::is_pad).count(),
            remark: None,
            script: VecDeque::new(),
            script_wait: 0.6,
            script_search: None,
        }
    }

    /// Tells whether the move was made.
    fn step(&mut self, direction: Direction) -> bool {
        let result = self.game.step_with(direction, drop);
        match result {
            Ok(()) => self.moved(Some(Cue::Step(direction))),
            Err((Refusal::Solved, _)) => {}
            Err((reason, blame)) => {
                self.remark = Some((self.explain(reason, blame), REFUSAL_SECONDS));
                self.puppet.follow(Cue::Refused(direction, reason, blame), &self.game);
            }
        }
        result.is_ok()
    }

    fn undo(&mut self) {
        let last = self.game.steps().next_back();
        if self.game.undo() {
            self.moved(last.map(Cue::Undo));
        }
    }

    fn redo(&mut self) {
        let before = self.game.move_count();
        if self.game.redo() {
            let last = self.game.steps().next_back();
            self.moved(last.filter(|_| self.game.move_count() > before).map(Cue::Step));
        }
    }

    /// With no cue, the game has jumped, and so does the picture.
    fn moved(&mut self, cue: Option<Cue>) {
        match cue {
            Some(cue) => self.puppet.follow(cue, &self.game),
            None => self.puppet = Puppet::new(&self.game),
        }
        self.remark = None;
        self.hints.moved(&self.game);
    }

    fn explain(&self, reason: Refusal, blame: Blame) -> &'static str {
        let position = self.game.position();
        match (reason, blame) {
            (Refusal::Blocked, Blame::Cell(cell)) if position.has_crate(cell) => {
                "A crate can be pushed only onto bare floor or a pad."
            }
            (Refusal::Blocked, Blame::Cell(cell))
                if position.puzzle().board.tile(cell) == Tile::Water =>
            {
                "The robot cannot swim."
            }
            (Refusal::Blocked | Refusal::Solved, _) => "The way is blocked.",
            (Refusal::Gate, _) => {
                "The gate is shut. The wire must be touching a switch with the same sign."
            }
            (Refusal::Pinch, _) => "That push would trap the wire against something solid.",
            (Refusal::Crossing, _) => "The robot may not step over its wire here.",
            (Refusal::Length, _) => "The wire is not long enough.",
            (Refusal::Fuse, _) => "The wire would touch a fuse.",
            (Refusal::Limit, _) => "That is as far as any wire can go.",
        }
    }

    /// Why a lamp that the wire has lately bent on is still dark.
    fn dark_lamp_remark(&self) -> Option<&'static str> {
        let position = self.game.position();
        let holders = self
            .game
            .wire()
            .bends()
            .rev()
            .take(64)
            .filter_map(|bend| position.solids().holder(bend.at));
        holders.filter(|&cell| !position.is_on(cell)).find_map(|cell| {
            match position.puzzle().board.tile(cell) {
                Tile::SpinLamp(_) => {
                    Some("A lamp is still dark because the wire goes round it against its arrow.")
                }
                Tile::Numbered(_) => Some(
                    "A lamp is still dark because the wire reaches it before the lower numbers.",
                ),
                _ => None,
            }
        })
    }

    fn act(&mut self, action: Action, is_repeat: bool, shared: &mut Shared) {
        match action {
            // A held undo stops at the start, rather than run on into the attempt before a restart.
            Action::Undo if is_repeat && self.game.move_count() == 0 => {}
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Restart if !is_repeat => {
                self.game.restart();
                self.moved(None);
                shared.sounds.push(Sound::Release);
            }
            Action::Hint if !is_repeat && !self.game.is_solved() => {
                self.remark = None;
                (0..self.hints.ask(&self.game)).for_each(|_| self.undo());
                shared.sounds.push(Sound::Choose);
            }
            _ => {}
        }
    }

    fn run_script(&mut self, seconds: f32, running: bool, shared: &mut Shared) {
        if let Some(found) = self.script_search.as_ref().and_then(Job::poll) {
            self.remark =
                found.is_none().then_some(("The solver found no solution.", f32::INFINITY));
            (self.script, self.script_search, shared.redraw) =
                (found.unwrap_or_default().into(), None, true);
        }
        if running && !self.script.is_empty() {
            (self.script_wait, shared.redraw) =
                (self.script_wait - seconds.min(SECONDS_A_PERFORMED_MOVE), true);
        }
        if let Some(step) = self.script.pop_front_if(|_| self.script_wait <= 0.0) {
            self.script_wait += SECONDS_A_PERFORMED_MOVE;
            self.step(step);
        }
    }
}

impl Session for WireSession {
    fn input(&mut self, input: &Input, camera: &Camera, shared: &mut Shared) {
        for lead in self.pointer.input(input, camera, self.game.position()) {
            let made = match lead {
                Lead::Step(direction) => self.step(direction),
                Lead::Drag(direction)
                    if self.game.steps().next_back() != Some(direction.opposite()) =>
                {
                    self.step(direction)
                }
                Lead::Drag(_) | Lead::Undo => {
                    self.undo();
                    true
                }
            };
            if !made {
                break;
            }
            self.pointer.followed(lead);
        }
        if let Some(direction) = input.direction() {
            // A key held against a wall is refused once, not over and over.
            if !self.step(direction) {
                shared.held.stop_repeating();
            }
        } else if let Some(action) = input.action() {
            self.act(action, input.fresh().is_none(), shared);
        }
    }

    fn update(&mut self, seconds: f32, running: bool, shared: &mut Shared) {
        self.run_script(seconds, running, shared);
        self.puppet.update(seconds, shared);
        shared.redraw |= self.hints.poll(&self.game);
        self.remark = self.remark.map(|(line, left)| (line, left - seconds));
        shared.redraw |= self.remark.take_if(|(_, left)| *left <= 0.0).is_some();
        if !running {
            self.pointer = Pointer::default();
        }
    }

    fn draw(&mut self, ui: &mut Ui, view: &View, shared: &Shared) {
        self.puppet.draw(ui, view, shared.settings.reduced_motion);
        if self.puppet.is_still() && !self.game.is_solved() {
            self.pointer.draw_preview(ui, view, &mut self.game);
        }
        self.hints.draw(ui, view, &self.game);
    }

    fn perform(&mut self, moves: Option<&str>) {
        self.puppet.pace = super::puppet::STRIDE / SECONDS_A_PERFORMED_MOVE;
        if let Some(steps) = moves.and_then(|moves| moves::parse_steps(moves).ok()) {
            return self.script = steps.into();
        }
        let start = self.game.position().clone();
        self.remark = Some(("Working it out…", f32::INFINITY));
        self.script_search = Some(Job::search(move |sender, budget| {
            drop(sender.send(shortest(&start, budget).ok().flatten()))
        }));
    }

    fn nudge(&mut self, forward: bool) {
        let last = self.game.steps().next_back();
        if let Some(step) = self.script.pop_front_if(|_| forward) {
            self.step(step);
        } else if let Some(step) = last.filter(|_| !forward) {
            self.script.push_front(step);
            self.undo();
        }
    }

    fn focus(&self) -> DVec2 {
        self.puppet.focus()
    }

    fn readout(&self, shared: &Shared) -> Readout {
        let position = self.game.position();
        let ((lit, lamps), board) = (position.lamp_tally(), &position.puzzle().board);
        let waiting = (board.tile(position.robot()) == Tile::Socket && !position.is_ready())
            .then_some(match lit < lamps {
                true => "The socket works only while every lamp is lit.",
                false => "The socket works only while every pad has a crate.",
            });
        let refusal = self.remark.map(|(line, _)| (line.to_owned(), Tone::Refusal));
        let hint = self.hints.message(&self.game, shared).map(|hint| (hint, Tone::Hint));
        Readout {
            used: self.game.wire().length(),
            lamps: (lit, lamps),
            pads: (self.pads - position.bare_pads(), self.pads),
            lap: None,
            message: refusal
                .or(hint)
                .or(self.dark_lamp_remark().map(|line| {
                    (line.to_owned(), if waiting.is_some() { Tone::Refusal } else { Tone::Plain })
                }))
                .or(waiting.map(|line| (line.to_owned(), Tone::Refusal))),
        }
    }

    fn moves(&self) -> String {
        self.game.moves()
    }

    fn move_count(&self) -> usize {
        self.game.move_count()
    }

    fn is_solved(&self) -> bool {
        self.game.is_solved()
    }

    fn has_caught_up(&self) -> bool {
        self.puppet.is_still()
    }
}
