//! Playing a wire puzzle.

use std::collections::VecDeque;

use glam::DVec2;

use super::describe;
use super::hints::Hints;
use super::pointer::{Pointer, PointerMove, Preview};
use super::remarks;
use super::session::{Readout, Session};
use crate::grid::{Direction, Step};
use crate::level::{Puzzle, Tile};
use crate::rules::{Game, Refusal};
use crate::scene::View;
use crate::screens::animation::{Animator, Cue, STRIDE};
use crate::screens::host::{Answer, Job, Task};
use crate::screens::prelude::*;
use crate::ui::Camera;

const REFUSAL_SECONDS: f32 = 2.5;
pub(crate) const SECONDS_A_PERFORMED_MOVE: f32 = 0.24;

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
    script: VecDeque<Step>,
    script_wait: f32,
    script_search: Option<Job>,
    /// What has happened, until it is passed to a screen reader.
    unsaid: Vec<String>,
}

impl WireSession {
    pub fn new(puzzle: &Puzzle, moves: &str) -> Self {
        let walk = puzzle.read_walk(moves).unwrap_or_default();
        let mut game = Game::after(puzzle, walk.steps);
        game.set_active(walk.active);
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
            unsaid: Vec::new(),
        }
    }

    /// Tells whether the move was made.
    fn step(&mut self, step: Step) -> bool {
        let mut events = Vec::new();
        let result = self.game.step_with(step, |event| events.push(event));
        match result {
            Ok(()) => {
                self.unsaid.push(describe::after_move(step, &events, self.game.position()));
                self.moved(Some(Cue::Step(step)));
            }
            Err((Refusal::Solved, _)) => {}
            Err((reason, blame)) => {
                let line = remarks::refusal(self.game.position(), step, reason, blame);
                self.remark = Some((line, REFUSAL_SECONDS));
                self.unsaid.push(line.into());
                self.animator.follow(Cue::Refused(step, reason, blame), &self.game);
            }
        }
        result.is_ok()
    }

    fn steer(&mut self, direction: Direction) -> bool {
        self.step(self.game.position().step_towards(direction))
    }

    fn tug(&mut self) -> bool {
        self.game.position().puzzle().winch && self.step(self.game.position().tug_step())
    }

    fn hand_over(&mut self) {
        if !self.game.is_solved() && self.game.hand_over() {
            self.remark = None;
            self.animator.follow(Cue::HandOver(self.game.active()), &self.game);
            self.say("Swapped.");
        }
    }

    fn say(&mut self, what: &str) {
        self.unsaid.push(format!("{what} {}", describe::robot(self.game.position())));
    }

    fn last_step(&self) -> Option<Step> {
        self.game.steps().next_back()
    }

    /// Tells whether there is any use in following more.
    fn follow(&mut self, lead: PointerMove) -> bool {
        let back = |way: Direction| Some(self.game.position().step_towards(way.opposite()));
        match lead {
            PointerMove::Drag(way) if self.last_step() == back(way) => self.undo(),
            PointerMove::Step(way) | PointerMove::Drag(way) => return self.steer(way),
            PointerMove::Tug => return self.tug(),
            PointerMove::Undo => self.undo(),
            PointerMove::HandOver => self.hand_over(),
        }
        true
    }

    fn undo(&mut self) {
        let last = self.last_step();
        if self.game.undo() {
            self.moved(last.map(Cue::Undo));
            self.say("Undone.");
        }
    }

    fn redo(&mut self) {
        let before = self.game.move_count();
        if self.game.redo() {
            let last = self.last_step();
            self.moved(last.filter(|_| self.game.move_count() > before).map(Cue::Step));
            self.say("Redone.");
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

    fn act(&mut self, action: Action, is_repeat: bool, app: &mut AppState) {
        match action {
            // A held undo stops at the start, rather than run on into the attempt before a restart.
            Action::Undo if is_repeat && self.game.move_count() == 0 => {}
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Jump if !is_repeat => self.hand_over(),
            Action::Tug if !is_repeat => drop(self.tug()),
            Action::Restart if !is_repeat => {
                self.game.restart();
                self.moved(None);
                self.say("Restarted.");
                app.sounds.push(Sound::Restart);
            }
            Action::Hint if !is_repeat && !self.game.is_solved() => {
                self.remark = None;
                (0..self.hints.ask(&self.game, &mut app.jobs)).for_each(|_| self.undo());
                app.sounds.push(Sound::Choose);
            }
            _ => {}
        }
    }

    fn run_script(&mut self, seconds: f32, running: bool, app: &mut AppState) {
        if let Some(answer) = self.script_search.as_ref().and_then(Job::poll) {
            self.remark = None;
            match answer {
                Answer::Shortest(Ok(Some(steps))) => self.script = steps.into(),
                _ => self.remark = Some(("The solver found no solution.", f32::INFINITY)),
            }
            self.script_search = None;
            app.redraw = true;
        }
        if running && !self.script.is_empty() {
            self.script_wait -= seconds.min(SECONDS_A_PERFORMED_MOVE);
            app.redraw = true;
        }
        if let Some(step) = self.script.pop_front_if(|_| self.script_wait <= 0.0) {
            self.script_wait += SECONDS_A_PERFORMED_MOVE;
            self.step(step);
        }
    }
}

impl Session for WireSession {
    fn input(&mut self, input: &Input, camera: &Camera, app: &mut AppState) {
        for lead in self.pointer.input(input, camera, self.game.position()) {
            if !self.follow(lead) {
                break;
            }
            self.pointer.followed(lead);
        }
        if let Some(direction) = input.direction() {
            // A key held against a wall is refused once, not over and over.
            if !self.steer(direction) {
                app.held.stop_repeating();
            }
        } else if let Some(action) = input.action() {
            self.act(action, input.fresh().is_none(), app);
        }
        self.unsaid.drain(..).for_each(|words| app.announce(&words));
    }

    fn update(&mut self, seconds: f32, running: bool, app: &mut AppState) {
        self.run_script(seconds, running, app);
        self.unsaid.drain(..).for_each(|words| app.announce(&words));
        self.animator.update(seconds, app);
        app.redraw |= self.hints.poll(&self.game);
        self.remark = self.remark.map(|(line, left)| (line, left - seconds));
        app.redraw |= self.remark.take_if(|(_, left)| *left <= 0.0).is_some();
        if !running {
            self.pointer = Pointer::default();
        }
    }

    fn layout(&mut self, view: &View) {
        let is_waiting = self.animator.is_still() && !self.game.is_solved();
        self.preview = is_waiting.then(|| self.pointer.preview(view, &mut self.game)).flatten();
    }

    fn draw(&self, frame: &mut Frame, view: &View, light: f32, app: &AppState) {
        self.animator.draw(frame, view, light, app.reduces_motion());
        if let Some(preview) = self.preview.as_ref().filter(|_| app.device != Device::Touch) {
            preview.draw(frame, view);
        }
        self.hints.draw(frame, view, &self.game);
    }

    fn perform(&mut self, moves: Option<&str>, app: &mut AppState) {
        self.animator.pace = STRIDE / SECONDS_A_PERFORMED_MOVE;
        let puzzle = self.game.position().puzzle();
        if let Some(walk) = moves.and_then(|moves| puzzle.read_walk(moves).ok()) {
            self.script = walk.steps.into();
        } else {
            self.remark = Some(("Working it out…", f32::INFINITY));
            self.script_search = Some(app.jobs.start(Task::Solve(puzzle.clone().into())));
        }
    }

    fn nudge(&mut self, forward: bool) {
        let last = self.last_step();
        if let Some(step) = self.script.pop_front_if(|_| forward) {
            self.step(step);
        } else if let Some(step) = last.filter(|_| !forward) {
            self.script.push_front(step);
            self.undo();
        }
    }

    fn focus(&self) -> Vec<DVec2> {
        self.animator.focus()
    }

    fn readout(&self, app: &AppState) -> Readout {
        let position = self.game.position();
        let refusal = self.remark.map(|(line, _)| (line.to_owned(), Ink::Danger));
        let hint = self.hints.message(&self.game, app).map(|hint| (hint, Ink::Hint));
        Readout {
            used: self.game.wire().length(),
            lamps: position.lamp_tally(),
            pads: (self.pads - position.bare_pads(), self.pads),
            lap: 0,
            message: refusal.or(hint).or_else(|| remarks::standing(position)),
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

    fn describe(&self) -> Option<Vec<String>> {
        Some(describe::board(self.game.position()))
    }

    fn was_led(&self) -> bool {
        self.hints.has_led
    }

    fn has_caught_up(&self) -> bool {
        self.animator.is_still()
    }
}
