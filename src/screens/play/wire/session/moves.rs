//! Making, undoing and redoing moves, and telling the animator and the screen reader of each.

use super::WireSession;
use crate::grid::{Direction, Step};
use crate::rules::{Cause, Fault, Refusal};
use crate::screens::animation::Cue;
use crate::screens::play::wire::pointer::PointerMove;
use crate::screens::play::wire::refusal::shortfall;
use crate::screens::play::wire::{describe, remarks};
use crate::screens::prelude::*;

/// The most moves that `hurry` animates. They take under a second to show.
const MOST_HURRIED: usize = 26;

impl WireSession {
    /// Makes many moves at speed, from the start if `from_start` is set. At most the last few are
    /// shown.
    pub fn hurry(&mut self, steps: &[Step], from_start: bool, is_shown: bool) {
        if from_start {
            self.game.restart();
        }
        let shown = if is_shown { MOST_HURRIED } else { 0 };
        let (unseen, seen) = steps.split_at(steps.len().saturating_sub(shown));
        for &step in unseen {
            let _ = self.game.step_with(step, drop);
        }
        self.moved(None);
        for &step in seen {
            self.step(step);
        }
        self.unsaid.clear();
    }

    /// Tells whether the move was made.
    fn step(&mut self, step: Step) -> bool {
        let mut events = Vec::new();
        let result = self.game.step_with(step, |event| events.push(event));
        match result {
            Ok(()) => {
                self.unsaid.push(describe::after_move(step, &events, self.game.position()));
                self.timeline.truncate(self.game.move_count() - 1);
                self.timeline.push(step);
                self.moved(Some(Cue::Step(step)));
            }
            Err((Refusal::Solved, _)) => {}
            Err((reason, blame)) => {
                let mut line =
                    remarks::refusal(self.game.position(), step, reason, blame).to_owned();
                self.cause = Cause::of(self.game.position(), step, reason, blame);
                if let Some(Cause { fault: Fault::Length { short_by, .. }, .. }) = self.cause {
                    line += &format!(" It is {:.1} short.", shortfall(short_by));
                }
                self.unsaid.push(line.clone());
                self.remark = Some(line);
                self.animator.follow(Cue::Refused(step, reason, blame), &self.game);
            }
        }
        result.is_ok()
    }

    pub(super) fn steer(&mut self, direction: Direction) -> bool {
        self.step(self.game.position().step_towards(direction))
    }

    fn tug(&mut self) -> bool {
        self.game.position().puzzle().winch && self.step(self.game.position().tug_step())
    }

    fn hand_over(&mut self) {
        if !self.game.is_solved() && self.game.hand_over() {
            self.forget_refusal();
            self.animator.follow(Cue::HandOver(self.game.active()), &self.game);
            self.say("Swapped.");
        }
    }

    pub(super) fn say(&mut self, what: &str) {
        self.unsaid.push(format!("{what} {}", describe::robot(self.game.position())));
    }

    fn last_step(&self) -> Option<Step> {
        self.game.steps().next_back()
    }

    /// Makes a move that the pointer asks for. Returns false if it is refused, so the rest are
    /// dropped.
    pub(super) fn follow(&mut self, pointer_move: PointerMove) -> bool {
        let back = |way: Direction| Some(self.game.position().step_towards(way.opposite()));
        match pointer_move {
            PointerMove::Drag(way) if self.last_step() == back(way) => self.undo(),
            PointerMove::Step(way) | PointerMove::Drag(way) => return self.steer(way),
            PointerMove::Tug => return self.tug(),
            PointerMove::Undo => self.undo(),
            PointerMove::HandOver => self.hand_over(),
        }
        true
    }

    pub(super) fn undo(&mut self) {
        let last = self.last_step();
        if self.game.undo() {
            self.moved(last.map(Cue::Undo));
            self.say("Undone.");
        }
    }

    pub(super) fn redo(&mut self) {
        let before = self.game.move_count();
        // The player did not make a replay's moves, so they are told in full.
        let told = self.script_wait.and(self.timeline.get(before)).map(|&step| {
            let (mut after, mut events) = (self.game.clone(), Vec::new());
            let _ = after.step_with(step, |event| events.push(event));
            describe::after_move(step, &events, after.position())
        });
        if self.game.redo() {
            let last = self.last_step();
            self.moved(last.filter(|_| self.game.move_count() > before).map(Cue::Step));
            match told {
                Some(words) => self.unsaid.push(words),
                None => self.say("Redone."),
            }
        }
    }

    pub(super) fn act(&mut self, action: Action, is_repeat: bool, app: &mut AppState) {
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
            _ => {}
        }
    }
}
