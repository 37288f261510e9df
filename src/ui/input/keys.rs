//! Which key does what in the player's layout, and so which key a prompt should name.
//!
//! Moves go by where a key is, so that WASD keeps its shape. All else goes by what a key says, so
//! that Z is Z. Where the two want one key the move has it, and the other action falls back on its
//! US place:
//!
//! ```text
//!  French   A [Z] E R      Z is where W would be, so it moves up
//!            Q  S  D F
//!            [W] X  C V    W is where Z would be, so it undoes, and the prompt says "W Undo"
//! ```

use std::collections::BTreeMap;

use super::{Command, Key, Press};
use crate::save::{Action, Settings};

/// The last Latin letter in Unicode. Keyboards for other scripts also show the US letters.
const LAST_LATIN: char = '\u{24f}';

/// The character on each key, by its place. What is not known is taken to be as in the US.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeyLayout(BTreeMap<String, char>);

impl KeyLayout {
    /// Notes that the key at `place` says `key`, with no modifier down.
    pub fn learn(&mut self, place: &str, key: Key) {
        match key {
            Key::Char(says @ ..=LAST_LATIN) if !place.starts_with("Numpad") => {
                self.0.insert(place.to_owned(), says)
            }
            _ => self.0.remove(place),
        };
    }

    /// What the key at `place`, which says `key`, is for.
    pub fn command(place: &str, key: Key, settings: &Settings) -> Option<Command> {
        let is_move = |action: &Action| action.direction().is_some();
        let by_place = settings.action_of(place);
        let by_name = key.code().and_then(|code| settings.action_of(&code));
        let by_name = by_name.filter(|action| !is_move(action) || !matches!(key, Key::Char(_)));
        match key {
            Key::Enter => Some(Command::Confirm),
            Key::Escape => Some(Command::Back),
            _ => by_place.filter(is_move).or(by_name).or(by_place).map(Command::Do),
        }
    }

    /// Makes the key of `press` do `action`.
    pub fn bind(press: &Press, action: Action, settings: &mut Settings) {
        let is_placed = action.direction().is_some() && matches!(press.key, Key::Char(_));
        let name = press.key.code().filter(|_| !is_placed);
        settings.bind(action, name.as_ref().unwrap_or(&press.place));
        if Self::command(&press.place, press.key, settings) != Some(Command::Do(action)) {
            // A move is bound to this key's place and would win, so bind the place too.
            settings.bind(action, &press.place);
        }
    }

    /// What is printed on each key that does `action`.
    pub fn labels(&self, action: Action, settings: &Settings) -> Vec<String> {
        let label_of = |code: &str| {
            let places = [self.place_of(code), Some(code)].into_iter().flatten();
            let mut keys = places.filter_map(|place| Some((place, self.key_at(place)?)));
            keys.find(|&(place, key)| {
                Self::command(place, key, settings) == Some(Command::Do(action))
            })
            .map(|(place, key)| label(place, key))
        };
        let mut labels: Vec<_> =
            settings.keys_of(action).into_iter().filter_map(label_of).collect();
        labels.dedup();
        labels
    }

    /// Whether the key that says `letter` has no command.
    pub fn is_free(&self, letter: char, settings: &Settings) -> bool {
        let code = Key::Char(letter).code().unwrap_or_default();
        Self::command(self.place_of(&code).unwrap_or(&code), Key::Char(letter), settings).is_none()
    }

    /// Where the key that says `code` is known to be.
    fn place_of(&self, code: &str) -> Option<&str> {
        let says_it = |says: char| Key::Char(says).code().is_some_and(|other| other == code);
        self.0.iter().find(|entry| says_it(*entry.1)).map(|entry| entry.0.as_str())
    }

    /// `None` where all that is known is that the US key has moved away.
    fn key_at(&self, place: &str) -> Option<Key> {
        match self.0.get(place) {
            Some(&says) => Some(Key::Char(says)),
            None if self.place_of(place).is_some() => None,
            None => Some(Key::named(us_label(place))),
        }
    }
}

fn us_label(place: &str) -> &str {
    match place {
        "Equal" => "+",
        "Minus" => "-",
        "NumpadAdd" => "Num +",
        "NumpadSubtract" => "Num −",
        _ => place.trim_start_matches("Key").trim_start_matches("Digit"),
    }
}

fn label(place: &str, key: Key) -> String {
    match key {
        Key::Arrow(direction) => ["←", "↑", "→", "↓"][direction as usize].into(),
        Key::Char('=') => "+".into(),
        Key::Char('-') => "−".into(),
        Key::Char(says) => says.to_ascii_uppercase().into(),
        _ => us_label(place).into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLACES: &str = "Digit6 Minus Equal KeyQ KeyW KeyE KeyR KeyT KeyY KeyU KeyI KeyO KeyP \
        BracketRight KeyA KeyS KeyD KeyF KeyG KeyH KeyJ KeyK KeyL Semicolon KeyZ KeyN KeyM Slash";
    const LAYOUTS: [&str; 5] = [
        "6-=qwertyuiop]asdfghjkl;znm/",
        "-)=azertyuiop$qsdfghjklmwn,!",
        "6ß´qwertzuiop+asdfghjklöynm-",
        "6-=qwfpgjluy;]arstdhneiozkm/",
        "6[]',.pyfgcrl=aoeuidhtns;bmz",
    ];

    fn presses(characters: &str) -> Vec<Press> {
        let press = |(place, says): (&str, char)| Press {
            place: place.into(),
            key: Key::Char(says),
            ..Press::default()
        };
        PLACES.split_whitespace().zip(characters.chars()).map(press).collect()
    }

    fn layout_of(presses: &[Press]) -> KeyLayout {
        let mut layout = KeyLayout::default();
        presses.iter().for_each(|press| layout.learn(&press.place, press.key));
        layout
    }

    fn command(press: &Press, settings: &Settings) -> Option<Command> {
        KeyLayout::command(&press.place, press.key, settings)
    }

    #[test]
    fn moves_go_by_position_and_undo_by_letter() {
        let command =
            |place, says| KeyLayout::command(place, Key::Char(says), &Settings::default());
        let (azerty, qwertz, russian) =
            (command("KeyW", 'z'), command("KeyY", 'z'), command("KeyZ", 'я'));
        assert_eq!(
            [azerty, qwertz, russian],
            [Action::Up, Action::Undo, Action::Undo].map(|action| Some(Command::Do(action)))
        );
        assert_eq!(command("KeyZ", 'w'), Some(Command::Do(Action::Undo)));
    }

    #[test]
    fn named_keys_go_by_name() {
        let command =
            |place, name| KeyLayout::command(place, Key::named(name), &Settings::default());
        assert_eq!(command("CapsLock", "Escape"), Some(Command::Back));
        assert_eq!(command("CapsLock", "Backspace"), Some(Command::Do(Action::Undo)));
        assert_eq!(command("Numpad4", "ArrowLeft"), Some(Command::Do(Action::Left)));
        assert_eq!(command("Escape", "CapsLock"), None);
    }

    #[test]
    fn prompts_follow_the_layout() {
        let prompts = LAYOUTS.map(|characters| {
            let layout = layout_of(&presses(characters));
            let actions = [Action::Up, Action::Undo, Action::Restart, Action::ZoomIn];
            actions.map(|action| layout.labels(action, &Settings::default()).join("/")).join(", ")
        });
        insta::assert_snapshot!(prompts.join("\n"), @"
        ↑/W, Z/Backspace, R, +/Num +
        ↑/Z, W/Backspace, R, +/Num +
        ↑/W, Z/Backspace, R, +/Num +
        ↑/W, Z/Backspace, P, +/Num +
        ↑/,, Z/Backspace, R, +/Num +
        ");
    }

    #[test]
    fn one_press_is_enough_to_stop_a_prompt_from_naming_a_move() {
        let mut layout = KeyLayout::default();
        layout.learn("KeyW", Key::Char('z'));
        assert_eq!(layout.labels(Action::Undo, &Settings::default()), ["Backspace"]);
    }

    #[test]
    fn after_any_rebinding_the_key_does_the_job_and_each_label_is_true() {
        let (mut rng, actions) = (fastrand::Rng::with_seed(1), Vec::from_iter(Action::all()));
        for presses in LAYOUTS.map(presses) {
            let (layout, mut settings) = (layout_of(&presses), Settings::default());
            for _ in 0..40 {
                let (press, action) =
                    (rng.choice(&presses).unwrap(), *rng.choice(&actions).unwrap());
                KeyLayout::bind(press, action, &mut settings);
                assert_eq!(command(press, &settings), Some(Command::Do(action)), "{press:?}");
                for (action, press) in itertools::iproduct!(Action::all(), &presses) {
                    let is_named = layout.labels(action, &settings).contains(&label("", press.key));
                    assert!(!is_named || command(press, &settings) == Some(Command::Do(action)));
                }
            }
        }
    }
}
