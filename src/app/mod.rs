//! The game: the screen state machine, and all that touches ggez.
//!
//! Only `window`, `paint`, `mesh`, `keyboard` and `gamepad` name ggez. Screens take
//! [`input::Input`] and give a scene, so they run in tests with no display.

mod camera;
mod endless;
mod frame_rate;
mod gamepad;
mod hush;
mod input;
mod job;
mod keyboard;
mod library;
mod machine;
mod menu;
mod mesh;
mod paint;
mod screens;
mod shared;
mod sound;
mod synth;
#[cfg(test)]
mod tests;
mod ui;
mod watch;
mod window;

use std::path::PathBuf;

pub(crate) use frame_rate::measure_frames;

use crate::level::PuzzleError;
use crate::save::Home;

/// Where the game opens.
pub(crate) enum Launch {
    Title,
    Play(PathBuf),
    Edit(PathBuf),
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum AppError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("error: {0}")]
    Window(String),
}

pub(crate) fn run(launch: &Launch) -> Result<(), AppError> {
    // First, so that a bad file is reported even where no window could open.
    let machine = machine::Machine::new(launch, Home::find())?;
    window::run(machine).map_err(AppError::Window)
}
