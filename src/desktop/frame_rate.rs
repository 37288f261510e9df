//! The frame rate of the busiest levels against that of an empty frame, in one run.

use std::time::Instant;

use ggez::{Context, GameResult};

use super::paint::{Painter, in_frame};
use crate::scene::{Palette, Scene};
use crate::screens::{Machine, Route, Transition};

/// Each level is measured in play, with its solution's wire laid, pulses running and the scene built
/// afresh for every frame. A quick pass finds the slowest eight, which are then measured in turns
/// with the empty frame.
pub(super) fn measure(context: &mut Context, mut machine: Machine) -> GameResult<Vec<String>> {
    let (mut painter, size) = (Painter::new(&context.gfx)?, context.gfx.drawable_size().into());
    machine.resize(size, 1.0);
    machine.update(0.0);
    let puzzles = machine.shared.library.levels().filter_map(|level| level.puzzle.clone().ok());
    let puzzles: Vec<_> = puzzles.map(|(puzzle, _)| puzzle).collect();
    let mut seconds = |level: Option<usize>, frames: u32| {
        if let Some(puzzle) = level.map(|level| &puzzles[level]) {
            let solution = puzzle.solution().unwrap_or_default().to_owned();
            machine.go(Transition::Swap(Route::Playtest(Box::new(puzzle.clone()), solution)));
        }
        let mut start = Instant::now();
        for frame in 0..frames + 2 {
            let scene = if level.is_some() {
                machine.scene()
            } else {
                Scene::new(size, Palette::get(false).background)
            };
            in_frame(context, |context| painter.paint(&mut context.gfx, &scene))?;
            if frame == 1 {
                start = Instant::now();
            }
        }
        GameResult::Ok(start.elapsed().as_secs_f64() / f64::from(frames))
    };
    let quick: Result<Vec<_>, _> = (0..puzzles.len())
        .map(|level| GameResult::Ok((seconds(Some(level), 10)? / seconds(None, 10)?, level)))
        .collect();
    let mut slowest = quick?;
    slowest.sort_by(|a, b| b.0.total_cmp(&a.0));
    let report = |&(_, level): &(f64, usize)| {
        let (mut empty, mut busy) = (0.0, 0.0);
        for _ in 0..10 {
            empty += seconds(None, 15)?;
            busy += seconds(Some(level), 15)?;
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
