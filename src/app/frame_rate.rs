//! The frame rate of the busiest levels against that of an empty frame, in one run.

use std::time::Instant;

use super::machine::{Go, Machine};
use super::screens::Play;
use super::window::Display;
use super::{AppError, Launch};
use crate::save::Home;
use crate::scene::{Palette, Scene};

/// Each level is measured in play, with its solution's wire laid, pulses running and the scene built
/// afresh for every frame. A quick pass finds the slowest eight, which are then measured in turns
/// with the empty frame.
pub(crate) fn measure_frames() -> Result<Vec<String>, AppError> {
    let mut machine = Machine::new(&Launch::Title, Home::find())?;
    let (mut display, _event_loop) = Display::open(false).map_err(AppError::Window)?;
    let size = display.gfx.drawable_size().into();
    machine.resize(size, 1.0);
    machine.update(0.0);
    let puzzles = machine.shared.library.entries().filter_map(|entry| entry.puzzle.clone().ok());
    let puzzles: Vec<_> = puzzles.map(|(puzzle, _)| puzzle).collect();
    let mut seconds = |level: Option<usize>, frames: u32| {
        machine.go(level.map_or(Go::Stay, |level| Go::swap(Play::finished(&puzzles[level]))));
        let mut start = Instant::now();
        for frame in 0..frames + 2 {
            let scene = if level.is_some() {
                machine.scene()
            } else {
                Scene::new(size, Palette::get(false).background)
            };
            display
                .painter
                .frame(&mut display.gfx, &scene)
                .map_err(|error| AppError::Window(error.to_string()))?;
            if frame == 1 {
                start = Instant::now();
            }
        }
        Ok::<_, AppError>(start.elapsed().as_secs_f64() / f64::from(frames))
    };
    let quick: Result<Vec<_>, _> = (0..puzzles.len())
        .map(|level| Ok::<_, AppError>((seconds(Some(level), 10)? / seconds(None, 10)?, level)))
        .collect();
    let mut slowest = quick?;
    slowest.sort_by(|a, b| b.0.total_cmp(&a.0));
    let report = |&(_, level): &(f64, usize)| {
        let (mut empty, mut busy) = (0.0, 0.0);
        for _ in 0..10 {
            (empty, busy) = (empty + seconds(None, 15)?, busy + seconds(Some(level), 15)?);
        }
        let (title, ratio) = (&puzzles[level].title, empty / busy);
        Ok(format!(
            "{title:<22} {:>4.0} fps, empty {:>4.0} fps, ratio {ratio:.2}",
            10.0 / busy,
            10.0 / empty
        ))
    };
    slowest.iter().take(8).map(report).collect()
}
