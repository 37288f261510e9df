//! The keys that are down, and their even repeat.

use super::{Command, Press};
use crate::save::Action;

/// In seconds. The system's own repeat is ignored: its delay is made for typing.
const FIRST_REPEAT: f32 = 0.24;
const REPEAT: f32 = 0.11;
/// A held undo speeds up to this, so that a long walk is quick to take back.
const FASTEST_UNDO: f32 = 0.04;

#[derive(Default)]
pub(crate) struct HeldKeys {
    down: Vec<Press>,
    /// Seconds until the newest key repeats, and how many times it has repeated.
    repeating: Option<(f32, u32)>,
}

impl HeldKeys {
    pub fn press(&mut self, press: &Press) {
        self.release(&press.place);
        self.down.push(press.clone());
        self.repeating = Some((FIRST_REPEAT, 0));
    }

    pub fn release(&mut self, place: &str) {
        if self.down.last().is_some_and(|newest| newest.place == place) {
            self.repeating = None;
        }
        self.down.retain(|press| press.place != place);
    }

    pub fn stop_repeating(&mut self) {
        self.repeating = None;
    }

    pub fn holds(&self, action: Action) -> bool {
        self.down.iter().any(|press| press.command == Some(Command::Do(action)))
    }

    pub fn any(&self) -> bool {
        !self.down.is_empty()
    }

    /// One repeat at most, so that a long frame never turns a tap into a run.
    pub fn advance(&mut self, seconds: f32) -> Option<Press> {
        let ((wait, count), press) = (self.repeating.as_mut()?, self.down.last()?);
        *wait -= seconds.min(REPEAT / 2.0);
        if *wait > 0.0 {
            return None;
        }
        let hurries = matches!(press.command, Some(Command::Do(Action::Undo | Action::Redo)));
        *wait += if hurries { (REPEAT - 0.005 * *count as f32).max(FASTEST_UNDO) } else { REPEAT };
        *count += 1;
        Some(Press { repeat: true, ..press.clone() })
    }
}
