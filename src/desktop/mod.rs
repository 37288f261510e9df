//! The desktop host: a ggez game round the screens, with the devices, files and threads they ask for.

mod clipboard;
mod disk;
mod event_loop;
mod file_dialog;
mod frame_rate;
mod gamepad;
mod handler;
mod keyboard;
mod paint;
#[cfg(test)]
mod save_tests;
mod screen_reader;
mod speaker;
mod terminal;
mod window;
mod workers;

use std::rc::Rc;

use crate::level::PuzzleError;
use crate::save::Home;
use crate::screens::{Launch, Machine};
use disk::Disk;
use handler::Desktop;

#[derive(Debug, thiserror::Error)]
pub(crate) enum DesktopError {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[error("error: {0}")]
    Window(#[from] window::WindowError),
}

pub(crate) fn run(launch: &Launch) -> Result<(), DesktopError> {
    // First, so that a bad file is reported even where no window could open.
    let machine = Machine::new(launch, Rc::new(Disk::find()))?;
    let (context, event_loop) = window::open(true)?;
    let game = Desktop::new(&context, machine)?;
    Ok(event_loop::run(context, event_loop, game)?)
}

/// The frame rate of the busiest levels against that of an empty frame, a line for each.
pub(crate) fn measure_frames() -> Result<Vec<String>, DesktopError> {
    // It wins every level, which must not reach the player's own progress.
    let folder = std::env::temp_dir().join(format!("tautline-frames-{}", std::process::id()));
    let disk = Disk(Home { config: folder.clone(), data: folder.clone() });
    let machine = Machine::new(&Launch::Title, Rc::new(disk))?;
    let (mut context, _event_loop) = window::open(false)?;
    context.gfx.window().set_visible(true);
    let report = frame_rate::measure(&mut context, machine);
    let _ = std::fs::remove_dir_all(folder);
    Ok(report.map_err(window::WindowError::Draw)?)
}
