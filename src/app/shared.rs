//! What every screen can reach.

use std::io::Write;

use super::endless::Endless;
use super::gamepad::button_label;
use super::input::{Command, HeldKeys, key_label};
use super::library::Library;
use super::synth::Sound;
use crate::level::printable;
use crate::save::{Home, Progress, Settings, Store};

pub(super) struct Shared {
    pub home: Home,
    pub settings: Store<Settings>,
    pub progress: Store<Progress>,
    pub library: Library,
    pub endless: Endless,
    pub held: HeldKeys,
    /// The last press came from a gamepad, so prompts name its buttons.
    pub on_pad: bool,
    /// Waiting to be played.
    pub sounds: Vec<Sound>,
    /// Waiting to be shown.
    pub notices: Vec<String>,
    /// Waiting to go to standard output.
    pub results: Vec<String>,
    /// The level has just been read again, so what is said of it is out of date.
    pub reloaded: bool,
    /// Set by whatever changes the picture without any input.
    pub redraw: bool,
}

impl Shared {
    pub fn new(home: Home, library: Library) -> Self {
        Self {
            settings: Store::open(home.config.join("settings.toml")),
            progress: Store::open(home.data.join("progress.toml")),
            home,
            library,
            endless: Endless::default(),
            held: HeldKeys::default(),
            on_pad: false,
            sounds: Vec::new(),
            notices: Vec::new(),
            results: Vec::new(),
            reloaded: false,
            redraw: true,
        }
    }

    /// The key or button to name for `command`.
    pub fn prompt(&self, command: Command) -> &str {
        match command {
            _ if self.on_pad => button_label(command),
            Command::Confirm => "Enter",
            Command::Back => "Esc",
            Command::Do(action) => {
                self.settings.keys_of(action).first().map_or("", |code| key_label(code))
            }
        }
    }

    /// Tells the player, in the window and on standard error.
    pub fn notify(&mut self, notice: String) {
        log(printable(&notice));
        self.notices.push(notice);
    }
}

/// A closed pipe must not end the game.
pub(super) fn log(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{message}");
}
