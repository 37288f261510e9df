//! The counters at the top right: wire, lamps, pads, lap and moves.

use super::session::{Readout, laps_away, score};
use crate::level::{Mode, Puzzle, Tile};
use crate::scene::{Pen, draw_tile};
use crate::screens::prelude::*;

const VALUE_SIZE: f32 = 19.0;
const GAUGE: f32 = 150.0;
const ICON_ROOM: f32 = 30.0;

enum Value {
    Text(String),
    /// Done and in all, beside a picture of what is counted.
    Tally(usize, usize, Tile),
    /// The share that is used.
    Gauge(f32),
}

pub(super) struct Figure {
    pub left: f32,
    width: f32,
    caption: String,
    value: Value,
    is_done: bool,
}

/// From `right` leftward.
pub(super) fn lay_out(
    mut right: f32,
    puzzle: &Puzzle,
    count: usize,
    is_solved: bool,
    readout: &Readout,
) -> Vec<Figure> {
    let mut figures = Vec::new();
    let mut add = |width: f32, caption: String, value: Value, is_done: bool| {
        figures.push(Figure { left: right - width, width, caption, value, is_done });
        right -= width + 18.0;
    };
    let (counted, cord) =
        if puzzle.mode == Mode::Rope { ("Time", "Rope") } else { ("Moves", "Wire") };
    let count = score(puzzle.mode, count);
    let (caption, value) = match puzzle.par() {
        Some(par) => (format!("{counted} / par"), format!("{count} / {}", score(puzzle.mode, par))),
        None => (counted.to_owned(), count),
    };
    // Measured in zeros, so that the row does not shuffle as the digits change.
    let width = font::width(&value.replace(|c: char| c.is_ascii_digit(), "0"), VALUE_SIZE, true);
    add(width.max(76.0), caption, Value::Text(value), false);
    if let Some(goal) = puzzle.laps {
        let way = font::capitalised(&laps_away(readout.lap, goal));
        add(170.0, "Socket".into(), Value::Text(way), readout.lap == goal);
    }
    for (caption, (done, all), tile) in
        [("Pads", readout.pads, Tile::Pad), ("Lamps", readout.lamps, Tile::Lamp)]
    {
        if all > 0 {
            let width = font::width(&"0".repeat(2 * all.ilog10() as usize + 3), VALUE_SIZE, true);
            add(width + ICON_ROOM, caption.into(), Value::Tally(done, all, tile), done == all);
        }
    }
    if let Some(length) = puzzle.length {
        // Rounded down, so that the gauge never promises wire that is not there.
        let spare = ((length - readout.used).max(0.0) * 10.0).floor() / 10.0;
        let caption = format!("{cord}: {spare:.1} left of {length}");
        let used = (readout.used / length).min(1.0) as f32;
        add(GAUGE, font::fit(&caption, 13.0, false, GAUGE), Value::Gauge(used), is_solved);
    } else {
        add(70.0, format!("{cord} used"), Value::Text(format!("{:.1}", readout.used)), false);
    }
    figures
}

impl Figure {
    pub fn right(&self) -> f32 {
        self.left + self.width
    }

    pub fn draw(&self, pen: &mut Pen<'_>, palette: &Palette) {
        let mut pen = pen.inner(vec2(self.left, 0.0), 1.0);
        pen.text(&self.caption, [0.0, 23.0], 13.0, palette.muted).left();
        let text = match self.value {
            Value::Text(ref text) => text.clone(),
            Value::Tally(done, all, tile) => {
                draw_tile(
                    pen.inner(vec2(self.width - ICON_ROOM + 2.0, 36.0), 26.0),
                    tile,
                    self.is_done,
                    palette,
                );
                format!("{done}/{all}")
            }
            Value::Gauge(used) => {
                pen.rounded(Rect::new(0.0, 43.0, GAUGE, 12.0), 6.0, palette.raised);
                pen.rounded(
                    Rect::new(0.0, 43.0, (GAUGE * used).max(12.0), 12.0),
                    6.0,
                    if self.is_done { palette.good } else { palette.wire_at(used) },
                );
                return;
            }
        };
        let colour = if self.is_done { palette.good } else { palette.text };
        pen.text(&text, [0.0, 49.0], VALUE_SIZE, colour).bold().left();
    }
}
