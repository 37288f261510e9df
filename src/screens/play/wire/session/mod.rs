//! A wire puzzle in play: its moves, its timeline, and what is drawn over it.

mod moves;

use glam::DVec2;

use super::adviser::Adviser;
use super::describe;
use super::pointer::{Pointer, Preview};
use super::refusal::draw_cause;
use super::remarks;
use crate::grid::{Extent, Step};
use crate::level::moves::Walk;
use crate::level::{Puzzle, Tile};
use crate::rules::{Cause, Game, Position};
use crate::scene::{Dressing, View};
use crate::screens::animation::{Animator, Cue, STRIDE};
use crate::screens::host::{Answer, Job, Task};
use crate::screens::play::session::{Counsel, Depth, Readout, Session};
use crate::screens::play::turn::{turned_puzzle, turned_step};
use crate::screens::prelude::*;
use crate::ui::Camera;

pub(crate) const SECONDS_A_PERFORMED_MOVE: f32 = 0.24;

pub(in crate::screens::play) struct WireSession {
    /// As its author drew it. The game may be of a turned copy.
    puzzle: Puzzle,
    is_turned: bool,
    game: Game,
    /// The moves of the game, and those that redo would bring back.
    timeline: Vec<Step>,
    animator: Animator,
    pointer: Pointer,
    preview: Option<Preview>,
    adviser: Adviser,
    pads: usize,
    /// The last refusal, which stays until the player does something else.
    remark: Option<String>,
    cause: Option<Cause>,
    /// While the timeline plays by itself, the seconds until its next move.
    script_wait: Option<f32>,
    script_search: Option<Job>,
    /// What has happened, until it is passed to a screen reader.
    unsaid: Vec<String>,
    /// For the house: its rooms and things.
    pub dressing: Option<Dressing>,
}

impl WireSession {
    pub fn new(puzzle: &Puzzle, moves: &str) -> Self {
        let walk = puzzle.read_walk(moves).unwrap_or_default();
        let mut game = Game::after(puzzle, walk.steps);
        game.set_active(walk.active);
        Self {
            puzzle: puzzle.clone(),
            is_turned: false,
            timeline: game.steps().collect(),
            animator: Animator::new(&game),
            game,
            pointer: Pointer::default(),
            preview: None,
            adviser: Adviser::default(),
            pads: puzzle.board.find(Tile::is_pad).count(),
            remark: None,
            cause: None,
            script_wait: None,
            script_search: None,
            unsaid: Vec::new(),
            dressing: None,
        }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    /// Updates the picture and the hints after a change. With no cue, the picture jumps to the
    /// game.
    fn moved(&mut self, cue: Option<Cue>) {
        match cue {
            Some(cue) => self.animator.follow(cue, &self.game),
            None => {
                self.measure_timeline();
                self.jump_picture();
            }
        }
        self.forget_refusal();
        self.adviser.moved(&self.game);
    }

    fn jump_picture(&mut self) {
        let pace = self.animator.pace;
        self.animator = Animator::new(&self.game);
        self.animator.pace = pace;
    }

    fn forget_refusal(&mut self) {
        (self.remark, self.cause) = (None, None);
    }

    /// Finds the timeline again, after a jump to another attempt.
    fn measure_timeline(&mut self) {
        let mut ahead = self.game.clone();
        self.timeline = ahead.steps().collect();
        // Redoing a restart leaves no last move.
        while let Some(step) = ahead.redo().then(|| ahead.steps().next_back()).flatten() {
            self.timeline.push(step);
        }
    }

    /// Reads `moves`, which are for the author's board, and turns them to fit the board on screen.
    fn read(&self, moves: &str) -> Option<Walk> {
        let Walk { steps, active } = self.puzzle.read_walk(moves).ok()?;
        Some(Walk { steps: self.shown(steps), active })
    }

    fn shown(&self, steps: Vec<Step>) -> Vec<Step> {
        steps.into_iter().map(|step| turned_step(step, self.is_turned.into())).collect()
    }

    /// Puts `steps` on the timeline, to be played from the start.
    fn start_script(&mut self, steps: Vec<Step>) {
        self.game = Game::after(self.game.position().puzzle(), steps);
        while self.game.undo() {}
        self.moved(None);
        self.script_wait = Some(0.6);
    }

    fn run_script(&mut self, seconds: f32, running: bool, app: &mut AppState) {
        if let Some(answer) = self.script_search.as_ref().and_then(Job::poll) {
            self.remark = None;
            match answer {
                Answer::Shortest(Ok(Some(steps))) => self.start_script(self.shown(steps)),
                _ => self.remark = Some("The solver found no solution.".into()),
            }
            self.script_search = None;
            app.redraw = true;
        }
        let has_more = self.game.move_count() < self.timeline.len();
        let Some(wait) = self.script_wait.as_mut().filter(|_| running && has_more) else { return };
        *wait -= seconds.min(SECONDS_A_PERFORMED_MOVE);
        app.redraw = true;
        if *wait <= 0.0 {
            *wait += SECONDS_A_PERFORMED_MOVE;
            self.nudge(true);
        }
    }
}

impl Session for WireSession {
    fn input(&mut self, input: &Input, camera: &Camera, app: &mut AppState) {
        // The player may zoom in on a refusal, and move the pointer over it.
        let looks = matches!(input.action(), None | Some(Action::ZoomIn | Action::ZoomOut));
        if !looks || matches!(input, Input::Click(..)) {
            self.forget_refusal();
        }
        for pointer_move in self.pointer.input(input, camera, self.game.position()) {
            if !self.follow(pointer_move) {
                break;
            }
            self.pointer.followed(pointer_move);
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
        app.redraw |= self.adviser.update(&self.game, &mut app.jobs);
        if !running {
            self.pointer = Pointer::default();
        }
    }

    fn layout(&mut self, view: &View) {
        let is_waiting = self.animator.is_still() && !self.game.is_solved();
        self.preview = is_waiting.then(|| self.pointer.preview(view, &mut self.game)).flatten();
    }

    fn draw(&self, frame: &mut Frame, view: &View, light: f32, app: &AppState) {
        self.animator.draw(frame, view, light, self.dressing.as_ref(), app.reduces_motion());
        let cause = self.cause.as_ref().filter(|_| self.animator.is_still());
        let is_wanted = |preview: &&Preview| {
            app.device != Device::Touch && (cause.is_none() || !preview.goes_nowhere())
        };
        if let Some(preview) = self.preview.as_ref().filter(is_wanted) {
            preview.draw(frame, view);
        }
        match cause {
            Some(cause) => draw_cause(cause, frame, view, self.extent()),
            None => self.adviser.draw(frame, view, &self.game),
        }
    }

    fn perform(&mut self, moves: Option<&str>, app: &mut AppState) {
        self.animator.pace = STRIDE / SECONDS_A_PERFORMED_MOVE;
        if let Some(walk) = moves.and_then(|moves| self.read(moves)) {
            self.start_script(walk.steps);
        } else {
            self.remark = Some("Working it out…".into());
            self.script_search = Some(app.jobs.start(Task::Solve(self.puzzle.clone().into())));
        }
    }

    fn nudge(&mut self, forward: bool) {
        if forward { self.redo() } else { self.undo() }
    }

    fn consult(&mut self, depth: Depth, app: &mut AppState) {
        self.forget_refusal();
        self.adviser.ask(depth);
        self.adviser.update(&self.game, &mut app.jobs);
    }

    fn counsel(&self) -> Option<Counsel> {
        self.adviser.counsel(&self.game)
    }

    fn set_turned(&mut self, is_turned: bool) {
        let puzzle = match (self.is_turned, is_turned) {
            (false, true) => turned_puzzle(&self.puzzle),
            (true, false) => Some(self.puzzle.clone()),
            _ => None,
        };
        let Some(puzzle) = puzzle else { return };
        let quarters = if is_turned { 1 } else { -1 };
        self.adviser.turn(is_turned, self.extent());
        self.game = carried_over(self.game.clone(), &puzzle, quarters);
        (self.is_turned, self.pointer, self.preview) = (is_turned, Pointer::default(), None);
        if self.cause.is_some() {
            self.forget_refusal();
        }
        self.measure_timeline();
        self.jump_picture();
    }

    fn is_turned(&self) -> bool {
        self.is_turned
    }

    fn extent(&self) -> Extent {
        self.game.position().solids().extent()
    }

    fn timeline_length(&self) -> usize {
        self.timeline.len()
    }

    fn seek(&mut self, count: usize) {
        let (now, count) = (self.game.move_count(), count.min(self.timeline.len()));
        match count.abs_diff(now) {
            0 => {}
            1 => self.nudge(count > now),
            apart => {
                for _ in 0..apart {
                    let _ = if count > now { self.game.redo() } else { self.game.undo() };
                }
                self.jump_picture();
                self.forget_refusal();
                self.adviser.moved(&self.game);
                self.say(&format!("Move {count}."));
            }
        }
    }

    fn place_of(&self, moves: &str) -> Option<usize> {
        let steps = self.read(moves)?.steps;
        self.timeline.starts_with(&steps).then_some(steps.len())
    }

    fn go_to(&mut self, moves: &str) {
        let Some(walk) = self.read(moves) else { return };
        if let Some(count) = self.place_of(moves) {
            self.seek(count);
        } else {
            self.game.restart();
            for step in walk.steps {
                let _ = self.game.step_with(step, drop);
            }
        }
        self.game.set_active(walk.active);
        self.moved(None);
        self.unsaid.clear();
        self.say("Back at the bookmark.");
    }

    fn focus(&self) -> Vec<DVec2> {
        self.animator.focus()
    }

    fn readout(&self, _: &AppState) -> Readout {
        let position = self.game.position();
        Readout {
            used: self.game.wire().length(),
            lamps: position.lamp_tally(),
            pads: (self.pads - position.bare_pads(), self.pads),
            lap: 0,
            message: self.remark.clone().map(|line| (line, Ink::Danger)),
            standing: remarks::standing(position, self.dressing.is_some()),
        }
    }

    fn moves(&self) -> String {
        let steps = self.game.steps().map(|step| turned_step(step, -i32::from(self.is_turned)));
        Walk { steps: steps.collect(), active: self.game.active() }.to_string()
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

    fn has_caught_up(&self) -> bool {
        self.animator.is_still()
    }
}

/// `old` played again on `puzzle`, which is its own turned by `quarters`, with all that can be
/// undone and redone.
fn carried_over(mut old: Game, puzzle: &Puzzle, quarters: i32) -> Game {
    let (mut new, active) = (Game::start(puzzle), old.active());
    let behind = std::iter::from_fn(|| old.undo().then_some(())).count();
    let mut all = 0;
    while old.redo() {
        all += 1;
        match old.steps().next_back() {
            Some(step) => _ = new.step_with(turned_step(step, quarters), drop),
            None => new.restart(),
        }
    }
    (behind..all).for_each(|_| _ = new.undo());
    new.set_active(active);
    new
}
