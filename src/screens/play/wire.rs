//! Playing a wire puzzle.

use std::collections::VecDeque;

use glam::DVec2;

use super::hints::Hints;
use super::pointer::{Lead, Pointer, Preview};
use super::session::{Readout, Session, Tone};
use crate::grid::Direction;
use crate::level::{Puzzle, Tile};
use crate::rules::{Blame, Game, Refusal};
use crate::scene::View;
use crate::screens::animation::{Animator, Cue, STRIDE};
use crate::screens::host::{Answer, Job, Task};
use crate::screens::prelude::*;
use crate::ui::Camera;

const REFUSAL_SECONDS: f32 = 2.5;
const SECONDS_A_PERFORMED_MOVE: f32 = 0.24;

pub(super) struct WireSession {
    game: Game,
    animator: Animator,
    pointer: Pointer,
    preview: Option<Preview>,
    hints: Hints,
    pads: usize,
    /// A line, and the seconds that it has left.
    remark: Option<(&'static str, f32)>,
    /// Moves to make unasked, the seconds until the next, and the search for them.
    script: VecDeque<Direction>,
    script_wait: f32,
    script_search: Option<Job>,
}

impl WireSession {
    pub fn new(puzzle: &Puzzle, moves: &str) -> Self {
        let game = Game::after(puzzle, puzzle.read_walk(moves).unwrap_or_default().steps);
        Self {
            animator: Animator::new(&game),
            game,
            pointer: Pointer::default(),
            preview: None,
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
        let result = self.game.step_with(self.game.position().step_towards(direction), drop);
        match result {
            Ok(()) => self.moved(Some(Cue::Step(direction))),
            Err((Refusal::Solved, _)) => {}
            Err((reason, blame)) => {
                self.remark = Some((self.explain(reason, blame), REFUSAL_SECONDS));
                self.animator.follow(Cue::Refused(direction, reason, blame), &self.game);
            }
        }
        result.is_ok()
    }

    fn last_direction(&self) -> Option<Direction> {
        self.game.steps().next_back().map(|step| step.direction)
    }

    fn undo(&mut self) {
        let last = self.last_direction();
        if self.game.undo() {
            self.moved(last.map(Cue::Undo));
        }
    }

    fn redo(&mut self) {
        let before = self.game.move_count();
        if self.game.redo() {
            let last = self.last_direction();
            self.moved(last.filter(|_| self.game.move_count() > before).map(Cue::Step));
        }
    }

    /// With no cue, the game has jumped, and so does the picture.
    fn moved(&mut self, cue: Option<Cue>) {
        match cue {
            Some(cue) => self.animator.follow(cue, &self.game),
            None => self.animator = Animator::new(&self.game),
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
                (0..self.hints.ask(&self.game, &mut shared.jobs)).for_each(|_| self.undo());
                shared.sounds.push(Sound::Choose);
            }
            _ => {}
        }
    }

    fn run_script(&mut self, seconds: f32, running: bool, shared: &mut Shared) {
        if let Some(answer) = self.script_search.as_ref().and_then(Job::poll) {
            self.remark = None;
            match answer {
                Answer::Shortest(Ok(Some(steps))) => self.script = steps.into(),
                _ => self.remark = Some(("The solver found no solution.", f32::INFINITY)),
            }
            self.script_search = None;
            shared.redraw = true;
        }
        if running && !self.script.is_empty() {
            self.script_wait -= seconds.min(SECONDS_A_PERFORMED_MOVE);
            shared.redraw = true;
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
                Lead::Drag(direction) if self.last_direction() != Some(direction.opposite()) => {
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
        self.animator.update(seconds, shared);
        shared.redraw |= self.hints.poll(&self.game);
        self.remark = self.remark.map(|(line, left)| (line, left - seconds));
        shared.redraw |= self.remark.take_if(|(_, left)| *left <= 0.0).is_some();
        if !running {
            self.pointer = Pointer::default();
        }
    }

    fn layout(&mut self, view: &View) {
        let is_waiting = self.animator.is_still() && !self.game.is_solved();
        self.preview = is_waiting.then(|| self.pointer.preview(view, &mut self.game)).flatten();
    }

    fn draw(&self, ui: &mut Ui, view: &View, shared: &Shared) {
        self.animator.draw(ui, view, shared.settings.reduced_motion);
        if let Some(preview) = &self.preview {
            preview.draw(ui, view);
        }
        self.hints.draw(ui, view, &self.game);
    }

    fn perform(&mut self, moves: Option<&str>, shared: &mut Shared) {
        self.animator.pace = STRIDE / SECONDS_A_PERFORMED_MOVE;
        let puzzle = self.game.position().puzzle();
        if let Some(walk) = moves.and_then(|moves| puzzle.read_walk(moves).ok()) {
            self.script = walk.steps.iter().map(|step| step.direction).collect();
        } else {
            self.remark = Some(("Working it out…", f32::INFINITY));
            self.script_search =
                Some(shared.jobs.start(Task::Solve(self.game.position().puzzle().clone())));
        }
    }

    fn nudge(&mut self, forward: bool) {
        let last = self.last_direction();
        if let Some(step) = self.script.pop_front_if(|_| forward) {
            self.step(step);
        } else if let Some(step) = last.filter(|_| !forward) {
            self.script.push_front(step);
            self.undo();
        }
    }

    fn focus(&self) -> DVec2 {
        self.animator.focus()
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
        self.animator.is_still()
    }
}
