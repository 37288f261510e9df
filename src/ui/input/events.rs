//! Input as screens see it, whatever the device.

use glam::Vec2;

use crate::grid::Direction;
use crate::save::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Do(Action),
    Confirm,
    Back,
    /// Moves the focus to the next control.
    Next,
    /// Offers more to do with the control that has the focus.
    More,
}

/// What the player last used. Prompts and buttons follow it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Device {
    /// With a mouse, or without.
    Keys,
    Pad,
    Touch,
}

/// What a key says in the player's layout, wherever it is on the keyboard.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Key {
    /// In lower case.
    Char(char),
    Arrow(Direction),
    Function(u8),
    Enter,
    Escape,
    Tab,
    Space,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    #[default]
    Other,
}

const NAMED_KEYS: [(Key, &str); 14] = [
    (Key::Arrow(Direction::Left), "ArrowLeft"),
    (Key::Arrow(Direction::Up), "ArrowUp"),
    (Key::Arrow(Direction::Right), "ArrowRight"),
    (Key::Arrow(Direction::Down), "ArrowDown"),
    (Key::Enter, "Enter"),
    (Key::Escape, "Escape"),
    (Key::Tab, "Tab"),
    (Key::Space, "Space"),
    (Key::Backspace, "Backspace"),
    (Key::Delete, "Delete"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
];

impl Key {
    /// From a character, or from a name in the W3C's list of key values.
    pub fn named(name: &str) -> Self {
        let character = name.to_lowercase().parse().ok().map(Self::Char);
        let function = name.strip_prefix('F').and_then(|number| number.parse().ok());
        let named = NAMED_KEYS.iter().find(|entry| entry.1 == name).map(|entry| entry.0);
        character.or(function.map(Self::Function)).or(named).unwrap_or(Self::Other)
    }

    /// Its name in the settings: the place that it has on a US keyboard.
    pub fn code(self) -> Option<String> {
        match self {
            Self::Char(letter @ 'a'..='z') => Some(format!("Key{}", letter.to_ascii_uppercase())),
            Self::Char('+' | '=') => Some("Equal".into()),
            Self::Char('-') => Some("Minus".into()),
            Self::Function(number) => Some(format!("F{number}")),
            _ => NAMED_KEYS.iter().find(|entry| entry.0 == self).map(|entry| entry.1.into()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Press {
    pub command: Option<Command>,
    /// Where the key is, as a W3C key code such as `KeyW`; for a gamepad, its button.
    pub place: String,
    pub key: Key,
    /// What it types, with any accent composed.
    pub text: String,
    pub ctrl: bool,
    pub shift: bool,
    pub repeat: bool,
    pub from_pad: bool,
}

impl Press {
    /// What the key does in a menu. Space, Enter and Tab keep their jobs, whatever else they are
    /// bound to, and no other key that is bound to Jump chooses anything.
    pub fn means(&self, command: Command) -> bool {
        let is_on_pad = |action| self.from_pad && self.command == Some(Command::Do(action));
        self.command == Some(command)
            || match command {
                Command::Confirm => self.key == Key::Space || is_on_pad(Action::Jump),
                Command::Next => self.key == Key::Tab,
                Command::More if self.from_pad => is_on_pad(Action::Undo),
                Command::More => {
                    self.command.is_none() && (self.is_letter('m') || self.key == Key::Function(3))
                }
                _ => false,
            }
    }

    /// In a menu the arrows always move the focus, and so do the keys that move the robot.
    pub fn menu_direction(&self) -> Option<Direction> {
        match (self.key, self.command) {
            (Key::Arrow(way), _) => Some(way),
            (Key::Space, _) => None,
            (_, Some(Command::Do(action))) => action.direction(),
            _ => None,
        }
    }

    /// Whether this is the key that says `letter`, or stands in its place in another script.
    pub fn is_letter(&self, letter: char) -> bool {
        match self.key {
            Key::Char(says) if says.is_ascii() => says == letter,
            _ => Key::Char(letter).code().is_some_and(|code| code == self.place),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Button {
    Left,
    Right,
}

/// Places are in the units of a [`Viewport`](crate::ui::Viewport).
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    Press(Press),
    /// Pasted, or settled on in an input method.
    Text(String),
    /// An input method's unfinished text. It replaces the previous unfinished text.
    Composing(String),
    /// All that the field now holds, from a host that edits it in a field of its own.
    Retyped(String),
    Point(Vec2),
    Click(Button, Vec2),
    Lift,
    /// Positive is away from the player.
    Wheel(f32),
    /// A finger that came down here has begun to move. One that never does is a click.
    Grab(Vec2),
    Drag {
        to: Vec2,
        by: Vec2,
    },
    /// Two fingers have spread by this factor, and their middle has moved.
    Pinch {
        spread: f32,
        by: Vec2,
    },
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
        self.fresh().is_some_and(|press| press.means(Command::Confirm))
    }

    pub fn toggles_playtest(&self) -> bool {
        self.is_shortcut('p') || self.is_function(5)
    }

    pub fn copies_code(&self) -> bool {
        self.is_shortcut('c') || self.is_function(6)
    }

    /// Ctrl with `letter`.
    pub fn is_shortcut(&self, letter: char) -> bool {
        self.fresh().is_some_and(|press| press.ctrl && press.is_letter(letter))
    }

    /// A function key that the player has given no other job.
    pub fn is_function(&self, number: u8) -> bool {
        self.fresh()
            .is_some_and(|press| press.key == Key::Function(number) && press.command.is_none())
    }

    pub fn direction(&self) -> Option<Direction> {
        self.action().and_then(Action::direction)
    }
}
