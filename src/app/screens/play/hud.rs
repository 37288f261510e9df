//! The title and figures above the board, and the message and keys below it.

use super::session::{Readout, Tone};
use super::{Play, Source};
use crate::app::input::key_label;
use crate::app::screens::prelude::*;
use crate::level::{Mode, PuzzleError, Tile};
use crate::rules::TICKS_PER_SECOND;
use crate::scene::draw_tile;

pub(super) const HEADER: f32 = 74.0;
pub(in crate::app::screens) const FOOTER: f32 = 100.0;

/// Moves, or ticks as seconds.
pub(super) fn score(mode: Mode, count: usize) -> String {
    if mode == Mode::Rope {
        format!("{:.1}", count as f64 / f64::from(TICKS_PER_SECOND))
    } else {
        count.to_string()
    }
}

impl Play {
    pub(super) fn draw_hud(&mut self, ui: &mut Ui, shared: &Shared) {
        let (palette, readout, Vec2 { x: width, y: height }) =
            (ui.palette, self.session.readout(shared), ui.size);
        ui.new_layer();
        let room = self.draw_figures(ui, &readout) - MARGIN - 10.0;
        let rule = if self.puzzle.crossing { "" } else { "No crossing" };
        // The chapter that teaches the rule has its name.
        let origin = font::fit(
            self.origin(shared).trim_start_matches(&format!("{rule} · ")),
            13.0,
            false,
            room - font::width(rule, 12.0, true) - 28.0,
        );
        let mut pen = ui.pen();
        pen.text(&origin, [MARGIN, 23.0], 13.0, palette.muted).left();
        pen.text(
            &font::fit(&self.puzzle.title, 23.0, true, room),
            [MARGIN, 49.0],
            23.0,
            palette.text,
        )
        .bold()
        .left();
        if !rule.is_empty() {
            let left = MARGIN
                + font::width(&origin, 13.0, false)
                + if origin.is_empty() { 0.0 } else { 10.0 };
            let chip = Rect::new(left, 13.0, font::width(rule, 12.0, true) + 16.0, 20.0);
            pen.rounded(chip, 10.0, palette.danger.mix(palette.background, 0.7));
            pen.text(rule, chip.centre(), 12.0, palette.text).bold();
        }
        let has_ended = matches!(self.source, Source::Replay(_)) && self.session.is_solved();
        let ended = has_ended.then(|| ("That is the whole of it.".to_owned(), Tone::Hint));
        let (message, tone) =
            ended.or(readout.message).unwrap_or((self.puzzle.note.clone(), Tone::Plain));
        let colour = match tone {
            Tone::Plain => palette.text,
            Tone::Hint => palette.eyes,
            Tone::Refusal => palette.danger.mix(palette.text, 0.35),
        };
        ui.paragraph(
            &message,
            Rect::new(MARGIN, height - FOOTER + 2.0, width - 2.0 * MARGIN, 50.0),
            16.5,
            colour,
        );
        self.draw_prompts(ui, shared);
        if let Some(error) = &self.broken {
            draw_error(ui, error);
        }
    }

    fn origin(&self, shared: &Shared) -> String {
        let origin = match self.source {
            Source::Level((chapter, level)) => {
                let chapter = shared
                    .library
                    .chapters
                    .get(chapter)
                    .filter(|chapter| chapter.entries.len() > 1);
                chapter.map(|chapter| {
                    format!(
                        "{} · {} of {}",
                        chapter.heading.title,
                        level + 1,
                        chapter.entries.len()
                    )
                })
            }
            Source::Endless(_) => Some("Endless".into()),
            Source::Playtest => Some("Playtest".into()),
            Source::Replay(heading) => Some(heading.into()),
        };
        let author = Some(&self.puzzle.author)
            .filter(|name| !name.is_empty())
            .map(|name| format!("by {name}"));
        origin.into_iter().chain(author).collect::<Vec<_>>().join(" · ")
    }

    /// Lays the figures out from the right, and returns their left edge.
    fn draw_figures(&self, ui: &mut Ui, readout: &Readout) -> f32 {
        let (palette, mode, mut right) = (ui.palette, self.puzzle.mode, ui.size.x - MARGIN);
        let mut figure = |ui: &mut Ui, width: f32, caption: &str, value: &str, done: bool| {
            right -= width;
            ui.pen().text(caption, [right, 23.0], 13.0, palette.muted).left();
            ui.pen()
                .text(value, [right, 49.0], 19.0, if done { palette.good } else { palette.text })
                .bold()
                .left();
            right -= 18.0;
            right + 18.0
        };
        let (counted, count) = (
            if mode == Mode::Rope { "Time" } else { "Moves" },
            score(mode, self.session.move_count()),
        );
        let (caption, value) = match self.puzzle.par().map(|par| score(mode, par)) {
            Some(par) => (format!("{counted} / par"), format!("{count} / {par}")),
            None => (counted.to_owned(), count),
        };
        // Measured in zeros, so that the row does not shuffle as the digits change.
        let width = font::width(&value.replace(|c: char| c.is_ascii_digit(), "0"), 19.0, true);
        figure(ui, width.max(76.0), &caption, &value, false);
        if let Some(lap) = readout.lap {
            let value = self.puzzle.laps.map_or(lap.to_string(), |goal| format!("{lap} of {goal}"));
            figure(
                ui,
                if self.puzzle.laps.is_some() { 72.0 } else { 30.0 },
                "Lap",
                &value,
                self.puzzle.laps == Some(lap),
            );
        }
        for (caption, (done, all), tile) in
            [("Pads", readout.pads, Tile::Pad), ("Lamps", readout.lamps, Tile::Lamp)]
        {
            if all > 0 {
                let width = font::width(&"0".repeat(2 * all.ilog10() as usize + 3), 19.0, true);
                let left = figure(ui, width + 30.0, caption, &format!("{done}/{all}"), done == all);
                draw_tile(
                    ui.pen().inner(vec2(left + width + 2.0, 36.0), 26.0),
                    tile,
                    done == all,
                    palette,
                );
            }
        }
        let name = if mode == Mode::Rope { "Rope" } else { "Wire" };
        let Some(length) = self.puzzle.length else {
            return figure(
                ui,
                70.0,
                &format!("{name} used"),
                &format!("{:.1}", readout.used),
                false,
            );
        };
        // Rounded down, so that the gauge never promises wire that is not there.
        let spare = ((length - readout.used).max(0.0) * 10.0).floor() / 10.0;
        let caption = format!("{name}: {:.1} used, {spare:.1} left", length - spare);
        let left = figure(ui, 184.0, &font::fit(&caption, 13.0, false, 184.0), "", false);
        let (mut pen, used) = (ui.pen(), (readout.used / length).min(1.0) as f32);
        pen.rounded(Rect::new(left, 43.0, 180.0, 12.0), 6.0, palette.raised);
        pen.rounded(
            Rect::new(left, 43.0, (180.0 * used).max(12.0), 12.0),
            6.0,
            palette.wire_at(used),
        );
        left
    }

    fn draw_prompts(&mut self, ui: &mut Ui, shared: &Shared) {
        let key = |command, label| (shared.prompt(command), label, Some(command));
        let act = |action, label| key(Command::Do(action), label);
        let keys = |actions: &[Action]| {
            let first = |action: &Action| {
                shared.settings.keys_of(*action).first().map_or("", |code| key_label(code))
            };
            if shared.on_pad {
                "Stick".to_owned()
            } else {
                actions.iter().map(first).collect::<Vec<_>>().join(" ")
            }
        };
        let (run, climb) =
            (keys(&[Action::Left, Action::Right]), keys(&[Action::Up, Action::Down]));
        let walk = keys(&[Action::Left, Action::Up, Action::Down, Action::Right]);
        let is_replay = matches!(self.source, Source::Replay(_));
        let mut prompts = match self.puzzle.mode {
            _ if is_replay && self.session.is_solved() => vec![act(Action::Left, "Step back")],
            _ if is_replay => vec![
                key(Command::Confirm, if self.paused { "Play" } else { "Pause" }),
                act(Action::Left, "Step back"),
                act(Action::Right, "Step"),
            ],
            Mode::Wire => vec![
                (walk.as_str(), "Move", None),
                act(Action::Undo, "Undo"),
                act(Action::Redo, "Redo"),
            ],
            Mode::Rope => vec![
                (run.as_str(), "Run", None),
                (shared.prompt(Command::Do(Action::Jump)), "Jump", None),
                (climb.as_str(), "Climb", None),
                act(Action::Undo, "Rewind"),
                act(Action::Laps, "Laps"),
            ],
        };
        if !is_replay {
            prompts.extend([act(Action::Restart, "Restart"), act(Action::Hint, "Hint")]);
        }
        prompts.push(key(
            Command::Back,
            match self.source {
                Source::Replay(_) => "Close",
                Source::Playtest => "Edit",
                _ => "Menu",
            },
        ));
        self.prompts.clear();
        self.prompts.prompts(ui, vec2(ui.size.x / 2.0, ui.size.y - 26.0), &prompts);
    }
}

fn draw_error(ui: &mut Ui, error: &PuzzleError) {
    const SHOWN: usize = 3;
    let (palette, width, problems) = (ui.palette, (ui.size.x - 120.0).min(800.0), error.problems());
    let describe = |problem: &crate::level::Problem| {
        format!("Line {}, column {}: {problem}", problem.line(), problem.column())
    };
    let mut lines: Vec<_> = problems
        .iter()
        .take(SHOWN)
        .flat_map(|problem| font::wrap(&describe(problem), 14.0, width, 2))
        .collect();
    lines.extend((problems.len() > SHOWN).then(|| "The terminal lists the rest.".to_owned()));
    let rect = Rect::new(
        (ui.size.x - width) / 2.0,
        HEADER + 18.0,
        width,
        26.0 + 20.0 * lines.len() as f32,
    );
    ui.new_layer();
    ui.panel(rect.grown(14.0));
    let mut pen = ui.pen();
    pen.text(
        "The file has a mistake, so this is the last good board",
        rect.min + vec2(0.0, 8.0),
        15.0,
        palette.danger,
    )
    .bold()
    .left();
    for (row, line) in lines.iter().enumerate() {
        pen.text(line, rect.min + vec2(0.0, 36.0 + 20.0 * row as f32), 14.0, palette.text).left();
    }
}
