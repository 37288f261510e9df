//! The frame rate of the busiest levels against that of an empty frame, in one run.

use std::time::Instant;

use ggez::graphics::{Canvas, Color};
use ggez::{Context, GameResult};

use super::paint::{Painter, in_frame};
use crate::level::moves::TICKS_PER_SECOND;
use crate::level::{Mode, Puzzle};
use crate::save::Finder;
use crate::screens::{Machine, Route, Transition};
use crate::ui::{Command, Input};

/// The seconds of play that pass in a frame.
const FRAME: f32 = 1.0 / 60.0;
const ROUNDS: u8 = 8;

#[derive(Clone, Copy)]
enum Trial<'a> {
    /// ggez clears the window and shows it.
    Empty,
    /// Four fifths of the way through its solution, with pulses running.
    AtRest(&'a Puzzle),
    /// The same, while the robot goes on.
    Moving(&'a Puzzle),
    /// The robot walks through the house, and the camera follows it.
    House,
}

struct Bench<'a> {
    context: &'a mut Context,
    painter: Painter,
    machine: Machine,
    is_at_top: bool,
}

/// A quick pass finds the slowest levels of each kind, which are then measured in turns with the
/// empty frame. The scene is built afresh for every frame.
pub(super) fn measure(context: &mut Context, mut machine: Machine) -> GameResult<Vec<String>> {
    machine.resize(context.gfx.drawable_size().into(), 1.0);
    let puzzles = machine.app.library.levels().filter_map(|level| level.puzzle.clone().ok());
    let puzzles: Vec<_> = puzzles.map(|(puzzle, _)| puzzle).collect();
    let mut bench = Bench { painter: Painter::new()?, context, machine, is_at_top: false };
    let mut report = Vec::new();
    for (mode, moves) in [(Mode::Wire, false), (Mode::Wire, true), (Mode::Rope, true)] {
        let mut slowest = Vec::new();
        for puzzle in puzzles.iter().filter(|puzzle| puzzle.mode == mode) {
            let trial = if moves { Trial::Moving(puzzle) } else { Trial::AtRest(puzzle) };
            slowest.push((bench.seconds(Trial::Empty, 4)? / bench.seconds(trial, 8)?, puzzle));
        }
        slowest.sort_by(|a, b| a.0.total_cmp(&b.0));
        for &(_, puzzle) in slowest.iter().take(4) {
            report.push(bench.compare(puzzle)?);
        }
    }
    report.push(bench.in_house()?);
    Ok(report)
}

impl Bench<'_> {
    fn compare(&mut self, puzzle: &Puzzle) -> GameResult<String> {
        let mut totals = [0.0; 3];
        for _ in 0..ROUNDS {
            let trials = [Trial::Empty, Trial::AtRest(puzzle), Trial::Moving(puzzle)];
            for (total, trial) in totals.iter_mut().zip(trials) {
                *total += self.seconds(trial, 15)?;
            }
        }
        let [empty, at_rest, moving] = totals.map(|total| f64::from(ROUNDS) / total);
        let (title, at_rest, moving) = (&puzzle.title, at_rest / empty, moving / empty);
        Ok(format!("{title:<22} empty {empty:>4.0} fps, at rest {at_rest:.2}, moving {moving:.2}"))
    }

    fn in_house(&mut self) -> GameResult<String> {
        let levels = self.machine.app.library.levels().filter_map(|it| it.puzzle.clone().ok());
        for (puzzle, key) in levels.collect::<Vec<_>>() {
            let moves = puzzle.solution.unwrap_or_default();
            let progress = &mut self.machine.app.progress;
            progress.change(move |it| it.add_win(&key, puzzle.mode, &moves, Finder::Player));
        }
        let (mut empty, mut moving) = (0.0, 0.0);
        for _ in 0..ROUNDS {
            empty += self.seconds(Trial::Empty, 15)?;
            moving += self.seconds(Trial::House, 15)?;
        }
        Ok(format!("{:<22} moving {:.2}", "The house", empty / moving))
    }

    /// A frame's mean time.
    fn seconds(&mut self, trial: Trial<'_>, frames: u32) -> GameResult<f64> {
        self.set_up(trial);
        let mut start = Instant::now();
        for frame in 0..frames + 2 {
            in_frame(self.context, |context| {
                if let Trial::Empty = trial {
                    return Canvas::from_frame(&context.gfx, Color::BLACK).finish(&mut context.gfx);
                }
                self.machine.update(FRAME);
                self.painter.paint(&mut context.gfx, &self.machine.scene())
            })?;
            if frame == 1 {
                start = Instant::now();
            }
        }
        Ok(start.elapsed().as_secs_f64() / f64::from(frames))
    }

    fn set_up(&mut self, trial: Trial<'_>) {
        if let Trial::House = trial {
            // To the other end of the house, whichever end the robot is at.
            self.is_at_top ^= true;
            let room = if self.is_at_top { 13 } else { 0 };
            self.machine.go(Transition::Swap(Route::House(Some((room, 0)))));
            (0..20).for_each(|_| self.machine.update(FRAME));
        }
        let (Trial::AtRest(puzzle) | Trial::Moving(puzzle)) = trial else { return };
        self.machine.go(Transition::Swap(Route::Replay(Box::new(puzzle.clone()), None)));
        let each = match puzzle.mode {
            Mode::Wire => crate::screens::SECONDS_A_PERFORMED_MOVE,
            Mode::Rope => 1.0 / f32::from(TICKS_PER_SECOND),
        };
        let seconds = 0.8 * each * puzzle.par().unwrap_or(0) as f32;
        (0..(seconds / FRAME) as u32).for_each(|_| self.machine.update(FRAME));
        // Enter pauses a replay, and any input wakes the pulses.
        if let Trial::AtRest(_) = trial {
            self.machine.input(&Input::of(Command::Confirm));
            (0..60).for_each(|_| self.machine.update(FRAME));
        }
        self.machine.input(&Input::Lift);
    }
}
