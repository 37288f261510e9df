//! The player's choices.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::store::Saved;
use crate::grid::Direction;

pub(crate) const MAX_VOLUME: u8 = 10;
/// The least and the most text size, in percent.
pub(crate) const TEXT_SIZES: (u8, u8) = (100, 150);

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Left,
    Up,
    Right,
    Down,
    /// In a wire puzzle, which has no jump, it hands over to the twin.
    Jump,
    Undo,
    Redo,
    Restart,
    Hint,
    Laps,
    ZoomIn,
    ZoomOut,
    SaveTest,
    /// Says in words what is on the board.
    Describe,
    /// Hauls a crate with the winch.
    Tug,
    /// Sets a bookmark on the present position, or takes it away.
    Bookmark,
    /// Lists the bookmarks.
    Bookmarks,
}

/// Keys are named as in the W3C's list of key codes.
const ACTIONS: [(Action, &str, &[&str]); 17] = [
    (Action::Left, "Left", &["ArrowLeft", "KeyA"]),
    (Action::Up, "Up", &["ArrowUp", "KeyW"]),
    (Action::Right, "Right", &["ArrowRight", "KeyD"]),
    (Action::Down, "Down", &["ArrowDown", "KeyS"]),
    (Action::Jump, "Jump, or swap twins", &["Space"]),
    (Action::Undo, "Undo", &["KeyZ", "Backspace"]),
    (Action::Redo, "Redo", &["KeyY"]),
    (Action::Restart, "Restart", &["KeyR"]),
    (Action::Hint, "Hint", &["KeyH"]),
    (Action::Laps, "Lap numbers", &["KeyL"]),
    (Action::ZoomIn, "Zoom in", &["Equal", "NumpadAdd"]),
    (Action::ZoomOut, "Zoom out", &["Minus", "NumpadSubtract"]),
    (Action::SaveTest, "Save as a test", &["F8"]),
    (Action::Describe, "Describe the board", &["KeyB", "F1"]),
    (Action::Tug, "Tug", &["KeyT", "KeyQ"]),
    (Action::Bookmark, "Bookmark", &["KeyK"]),
    (Action::Bookmarks, "Go to a bookmark", &["KeyJ"]),
];

impl Action {
    pub fn all() -> impl Iterator<Item = Self> {
        ACTIONS.iter().map(|entry| entry.0)
    }

    pub fn name(self) -> &'static str {
        ACTIONS[self as usize].1
    }

    pub fn direction(self) -> Option<Direction> {
        match self {
            Self::Left => Some(Direction::Left),
            Self::Up => Some(Direction::Up),
            Self::Right => Some(Direction::Right),
            Self::Down => Some(Direction::Down),
            _ => None,
        }
    }
}

/// What has a volume of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channel {
    Music,
    Effects,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub music_volume: u8,
    #[serde(alias = "volume")]
    pub effects_volume: u8,
    pub full_screen: bool,
    /// Until the player chooses, the game follows the system.
    pub reduced_motion: Option<bool>,
    pub high_contrast: bool,
    /// In percent.
    pub text_size: u8,
    /// Only the actions that the player has changed.
    pub keys: BTreeMap<Action, Vec<String>>,
}

impl Saved for Settings {
    const FORMAT: i64 = 3;

    fn migrate(&mut self, format: i64) {
        // Format 1 had one volume for all that was heard, so whoever muted the game gets no music.
        if format == 1 {
            self.music_volume = self.effects_volume;
        }
        // Before format 3, `false` was written whether or not the player had chosen it.
        self.reduced_motion.take_if(|is_on| format < 3 && !*is_on);
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            music_volume: 7,
            effects_volume: 7,
            full_screen: false,
            reduced_motion: None,
            high_contrast: false,
            text_size: TEXT_SIZES.0,
            keys: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Up to [`MAX_VOLUME`], whatever the file says.
    pub fn volume(&self, channel: Channel) -> u8 {
        MAX_VOLUME.min(match channel {
            Channel::Music => self.music_volume,
            Channel::Effects => self.effects_volume,
        })
    }

    /// Within [`TEXT_SIZES`], whatever the file says.
    pub fn text_size(&self) -> u8 {
        self.text_size.clamp(TEXT_SIZES.0, TEXT_SIZES.1)
    }

    pub fn set_volume(&mut self, channel: Channel, volume: u8) {
        match channel {
            Channel::Music => self.music_volume = volume,
            Channel::Effects => self.effects_volume = volume,
        }
    }

    pub fn keys_of(&self, action: Action) -> Vec<&str> {
        match self.keys.get(&action) {
            Some(keys) => keys.iter().map(String::as_str).collect(),
            // An action that is new to this release must not claim a key that the player has chosen.
            None => {
                let is_free = |key: &&str| !self.keys.values().flatten().any(|taken| taken == key);
                ACTIONS[action as usize].2.iter().copied().filter(is_free).collect()
            }
        }
    }

    pub fn action_of(&self, key: &str) -> Option<Action> {
        Action::all().find(|&action| self.keys_of(action).contains(&key))
    }

    /// Makes `key` the first of an action's two keys. An action that loses its only key to this one
    /// gets this one's old key, so none is ever left without.
    pub fn bind(&mut self, action: Action, key: &str) {
        let others = |action| -> Vec<String> {
            self.keys_of(action).into_iter().filter(|old| *old != key).map(str::to_owned).collect()
        };
        let mut kept = others(action);
        if let Some(loser) = self.action_of(key).filter(|&loser| loser != action) {
            let mut left = others(loser);
            if left.is_empty() {
                left.extend(kept.pop());
            }
            self.keys.insert(loser, left);
        }
        self.keys
            .insert(action, [key.to_owned()].into_iter().chain(kept.into_iter().take(1)).collect());
    }
}
