//! Input as screens see it, whatever the device, with held keys repeating evenly.

use glam::Vec2;

use crate::grid::Direction;
use crate::save::{Action, Settings};

/// In seconds. The system's own repeat is ignored: its delay is made for typing.
const FIRST_REPEAT: f32 = 0.24;
const REPEAT: f32 = 0.11;
/// A held undo speeds up to this, so that a long walk is quick to take back.
const FASTEST_UNDO: f32 = 0.04;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Do(Action),
    Confirm,
    Back,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Press {
    pub command: Option<Command>,
    /// The key's place on the keyboard, such as `KeyW`; for a gamepad, its button.
    pub code: String,
    /// What the key says in the player's layout.
    pub text: String,
    pub ctrl: bool,
    pub shift: bool,
    pub repeat: bool,
    pub from_pad: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Button {
    Left,
    Right,
}

/// Places are in the units of [`super::ui::Ui`].
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Input {
    Press(Press),
    Point(Vec2),
    Click(Button, Vec2),
    Lift,
    /// Positive is away from the player.
    Wheel(f32),
}

impl Press {
    /// The name of the key that has this letter on a US keyboard.
    pub fn letter_code(&self) -> Option<String> {
        let is_letter = self.text.len() == 1 && self.text.as_bytes()[0].is_ascii_alphabetic();
        is_letter.then(|| format!("Key{}", self.text.to_ascii_uppercase()))
    }

    /// Whether this is the key that says `letter`, or stands in its place in another script.
    pub fn is_letter(&self, letter: char) -> bool {
        self.letter_code().as_ref().unwrap_or(&self.code) == &format!("Key{letter}")
    }

    /// Moves go by where a key is, so that WASD keeps its shape in any layout. Other actions go by
    /// what it says, so that Z is Z; where a move has taken that key, its US place still works.
    pub fn bound_command(&self, settings: &Settings) -> Option<Command> {
        let by_place = settings.action_of(&self.code);
        let by_letter = self.letter_code().and_then(|code| settings.action_of(&code));
        let is_move = |action: &Action| direction_of(*action).is_some();
        match self.code.as_str() {
            "Enter" | "NumpadEnter" => Some(Command::Confirm),
            "Escape" => Some(Command::Back),
            _ => by_place
                .filter(is_move)
                .or(by_letter.filter(|a| !is_move(a)))
                .or(by_place)
                .map(Command::Do),
        }
    }
}

impl Input {
    pub fn of(command: Command) -> Self {
        Self::Press(Press { command: Some(command), ..Press::default() })
    }

    /// A held key's repeats count too.
    pub fn action(&self) -> Option<Action> {
        match self {
            Self::Press(Press { command: Some(Command::Do(action)), .. }) => Some(*action),
            _ => None,
        }
    }

    /// The key, unless it is a repeat.
    pub fn fresh(&self) -> Option<&Press> {
        match self {
            Self::Press(press) if !press.repeat => Some(press),
            _ => None,
        }
    }

    pub fn is(&self, command: Command) -> bool {
        self.fresh().is_some_and(|press| press.command == Some(command))
    }

    pub fn confirms(&self) -> bool {
        self.is(Command::Confirm) || self.is(Command::Do(Action::Jump))
    }

    pub fn direction(&self) -> Option<Direction> {
        self.action().and_then(direction_of)
    }
}

pub(super) fn direction_of(action: Action) -> Option<Direction> {
    match action {
        Action::Left => Some(Direction::Left),
        Action::Up => Some(Direction::Up),
        Action::Right => Some(Direction::Right),
        Action::Down => Some(Direction::Down),
        _ => None,
    }
}

/// The keys that are down.
#[derive(Default)]
pub(super) struct HeldKeys {
    down: Vec<Press>,
    /// Seconds until the newest key repeats, and how often it has.
    repeating: Option<(f32, u32)>,
}

impl HeldKeys {
    pub fn press(&mut self, press: &Press) {
        self.release(&press.code);
        self.down.push(press.clone());
        self.repeating = Some((FIRST_REPEAT, 0));
    }

    pub fn release(&mut self, code: &str) {
        if self.down.last().is_some_and(|newest| newest.code == code) {
            self.repeating = None;
        }
        self.down.retain(|press| press.code != code);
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

/// A key's name as it is printed on it.
pub(super) fn key_label(code: &str) -> &str {
    match code {
        "ArrowLeft" => "←",
        "ArrowUp" => "↑",
        "ArrowRight" => "→",
        "ArrowDown" => "↓",
        "Equal" => "+",
        "Minus" => "−",
        "NumpadAdd" => "Num +",
        "NumpadSubtract" => "Num −",
        _ => code.trim_start_matches("Key").trim_start_matches("Digit"),
    }
}
