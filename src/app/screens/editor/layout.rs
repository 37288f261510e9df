//! How the editor looks: tools above, palette left, keys right and the solver's verdict below.

use super::canvas::Brush;
use super::fields::{Field, Typing};
use super::{Editor, Target, Tool};
use crate::app::screens::help::meaning;
use crate::app::screens::prelude::*;
use crate::level::{Key, Mode, Tile};
use crate::scene::{Ambience, Pen, Stage, draw_tile};

const TOP: f32 = 58.0;
const BOTTOM: f32 = 96.0;
const LEFT: f32 = 102.0;
const SWATCH: f32 = 39.0;
const ROW: f32 = 32.0;

fn fields_width(ui: &Ui) -> f32 {
    (ui.size.x * 0.26).min(300.0)
}

impl Editor {
    pub(super) fn draw_board(&mut self, ui: &mut Ui) {
        let (palette, board, mode) = (ui.palette, &self.draft.board, self.draft.document.mode());
        let port = ui.pixels(Rect::new(
            LEFT,
            TOP,
            ui.size.x - LEFT - fields_width(ui) - 20.0,
            ui.size.y - TOP - BOTTOM,
        ));
        let view = self.camera.view(
            board.extent,
            port,
            ui.unit,
            self.canvas.focus.centre().in_cells(),
            false,
        );
        let ending = self.shown_solution.and_then(|index| self.analysis.endings().get(index));
        let stage = match (ending, &self.draft.puzzle) {
            (Some(ending), Ok(puzzle)) => Stage::of_ending(puzzle, &ending.wire, &ending.crates),
            _ => Stage::of_board(board, mode),
        };
        stage.draw(&mut ui.scene, &view, palette, Ambience::default());
        let layer = ui.scene.new_layer(port);
        let size = vec2(board.extent.width as f32, board.extent.height as f32);
        view.pen(layer, glam::DVec2::ZERO).frame(
            Rect { min: Vec2::ZERO, max: size },
            0.0,
            0.02,
            palette.muted.alpha(0.4),
        );
        if ending.is_none() && self.field.is_none() {
            let mut pen = view.pen(layer, self.canvas.cursor.corner().in_cells());
            if let Some((tile, _)) = self.canvas.carried {
                draw_tile(pen.inner(vec2(0.1, -0.15), 1.0), tile, false, palette);
            }
            pen.frame(Rect::new(0.0, 0.0, 1.0, 1.0), 0.12, 0.06, palette.eyes);
        }
    }

    pub(super) fn draw_toolbar(&mut self, ui: &mut Ui) {
        let tools = [
            ("P", "Playtest", Tool::Test),
            ("Ctrl+Z", "Undo", Tool::Undo),
            ("Ctrl+Y", "Redo", Tool::Redo),
            ("Ctrl+S", "Save", Tool::Save),
            ("Esc", "Close", Tool::Close),
        ];
        let (palette, width) = (ui.palette, ui.size.x);
        let state = if self.is_dirty() || !self.file.exists() { "Not saved" } else { "Saved" };
        ui.pen()
            .text(
                &font::fit(&self.file.name(), 17.0, true, width - 580.0),
                [14.0, 22.0],
                17.0,
                palette.text,
            )
            .bold()
            .left();
        ui.pen().text(state, [14.0, 43.0], 12.5, palette.muted).left();
        self.targets.prompts(
            ui,
            vec2(width - 280.0, 30.0),
            &tools.map(|(key, label, tool)| (key, label, Some(Target::Tool(tool)))),
        );
    }

    pub(super) fn draw_palette(&mut self, ui: &mut Ui) {
        let palette = ui.palette;
        for (index, brush) in Brush::all(self.draft.document.mode()).enumerate() {
            let step = vec2(SWATCH + 2.0, ((ui.size.y - TOP - BOTTOM) / 12.0).min(SWATCH + 2.0));
            let rect = Rect::new(0.0, 0.0, step.x, step.y)
                .moved(vec2(12.0, TOP) + step * vec2((index % 2) as f32, (index / 2) as f32));
            let hovered = self.targets.add(rect, Target::Brush(brush));
            let mut pen = ui.pen();
            if hovered || brush == self.canvas.brush {
                pen.rounded(
                    rect,
                    8.0,
                    if brush == self.canvas.brush { palette.wire } else { palette.raised },
                );
                pen.rounded(rect.grown(-2.0), 6.0, palette.panel);
            }
            let side = step.y - 7.0;
            let pen = pen.inner(rect.centre() - side / 2.0, side);
            match brush {
                Brush::Paint(tile) => draw_tile(pen, tile, false, palette),
                Brush::Move => draw_move_sign(pen, palette),
            }
        }
    }

    pub(super) fn draw_fields(&mut self, ui: &mut Ui) {
        let (palette, width, mode) = (ui.palette, fields_width(ui), self.draft.document.mode());
        let panel = Rect::new(
            ui.size.x - width - 12.0,
            TOP + 2.0,
            width,
            14.0 + ROW * Field::all(mode).count() as f32,
        );
        ui.panel(panel);
        for (index, field) in Field::all(mode).enumerate() {
            let rect = Rect::new(7.0, 7.0 + ROW * index as f32, width - 14.0, ROW).moved(panel.min);
            let typing = self.typing.as_ref().filter(|typing| typing.field == field);
            let hovered = self.targets.add(rect, Target::Field(field));
            let mut pen = ui.pen();
            if typing.is_some() || self.field == Some(field) {
                pen.frame(rect, 8.0, 2.0, palette.wire);
            } else if hovered {
                pen.rounded(rect, 8.0, palette.raised);
            }
            pen.text(
                &capitalised(field.name()),
                [rect.min.x + 8.0, rect.centre().y],
                13.0,
                palette.muted,
            )
            .left();
            let (mut pen, room) =
                (pen.inner(vec2(rect.min.x + 72.0, rect.centre().y), 1.0), rect.size().x - 80.0);
            let default = field.default(self.draft.document.mode());
            match (typing, field.value(&self.draft)) {
                (Some(typing), _) => draw_typing(&mut pen, typing, room, palette),
                (_, value) if matches!(field, Field::Key(Key::Crossing | Key::Wrap)) => {
                    let on = value.as_deref().unwrap_or(default).eq_ignore_ascii_case("true");
                    pen.text(if on { "On" } else { "Off" }, Vec2::ZERO, 14.0, palette.text).left();
                }
                (_, Some(value)) => drop(
                    pen.text(&font::fit(&value, 14.0, false, room), Vec2::ZERO, 14.0, palette.text)
                        .left(),
                ),
                (_, None) => {
                    pen.text(default, Vec2::ZERO, 14.0, palette.muted.alpha(0.65)).left();
                }
            }
        }
    }

    pub(super) fn draw_status(&mut self, ui: &mut Ui) {
        let (palette, Vec2 { x: width, y: height }) = (ui.palette, ui.size);
        let (is_well, headline, advice) = match (&self.draft.puzzle, self.shown_solution) {
            (Err(error), _) => (
                false,
                capitalised(&error.problems()[0].cause),
                capitalised(&error.problems()[0].mend),
            ),
            (Ok(_), Some(shown)) => (
                true,
                format!("Solution {} of {}", shown + 1, self.analysis.endings().len()),
                "N shows the next.".into(),
            ),
            (Ok(puzzle), None) => self.analysis.verdict(puzzle),
        };
        let detail = self
            .remark
            .clone()
            .or(self.explanation())
            .or(Some(advice).filter(|advice| !advice.is_empty()));
        let detail = detail.unwrap_or("Click paints and right-click erases. By keyboard: arrows, Space paints, M moves a tile, Tab for the panel.".into());
        let mut pen = ui.pen();
        if let Some(typing) = &self.typing {
            // A note or a hint is far longer than its row.
            pen.rounded(Rect::new(14.0, height - 93.0, width - 28.0, 28.0), 8.0, palette.raised);
            draw_typing(
                &mut pen.inner(vec2(26.0, height - 79.0), 1.0),
                typing,
                width - 52.0,
                palette,
            );
        } else {
            pen.text(
                &font::fit(&headline, 17.0, true, width - 28.0),
                [width / 2.0, height - 79.0],
                17.0,
                if is_well { palette.good } else { palette.danger },
            )
            .bold();
        }
        pen.text(
            &font::fit(&detail, 13.5, false, width - 28.0),
            [width / 2.0, height - 54.0],
            13.5,
            palette.text,
        );
        let tools = [
            ("K", "Store the solution", Tool::Store),
            ("T", "Tightest length", Tool::Tighten),
            ("N", "See each solution", Tool::NextSolution),
        ];
        let count = if self.draft.document.mode() == Mode::Rope { 1 } else { tools.len() };
        let tools = tools.map(|(key, label, tool)| (key, label, Some(Target::Tool(tool))));
        self.targets.prompts(ui, vec2(width / 2.0, height - 22.0), &tools[..count]);
    }

    /// What the thing under the pointer or the keys is for.
    fn explanation(&self) -> Option<String> {
        let field = self.typing.as_ref().map(|typing| typing.field).or(self.field);
        Some(match field.map(Target::Field).or(self.targets.focus)? {
            Target::Field(field @ Field::Key(Key::Mode | Key::Crossing | Key::Wrap)) => {
                format!("{} Choose it to switch.", field.meaning())
            }
            Target::Field(field) => field.meaning().into(),
            Target::Brush(Brush::Move) => "Move: drag a tile to another cell. Key: M".into(),
            Target::Brush(Brush::Paint(Tile::Numbered(_))) => {
                "Numbered lamp: each click paints the next number. Keys: 1 to 9".into()
            }
            Target::Brush(Brush::Paint(tile)) => {
                format!("{}, key {}. {}", capitalised(tile.name()), tile.glyph(), meaning(tile))
            }
            Target::Tool(_) => return None,
        })
    }
}

/// As a sentence for the window, where backticks mean nothing.
fn capitalised(text: &str) -> String {
    let rest = text.chars().skip(1).filter(|&c| c != '`');
    text.chars().take(1).flat_map(char::to_uppercase).filter(|&c| c != '`').chain(rest).collect()
}

fn draw_move_sign(mut pen: Pen<'_>, palette: &Palette) {
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        pen.line([Vec2::splat(0.5), 0.5 + way * 0.25], 0.07, palette.text);
        pen.arrowhead(0.5 + way * 0.44, way * 0.2, palette.text);
    }
}

/// Scrolled so that the caret is in view.
fn draw_typing(pen: &mut Pen<'_>, typing: &Typing, room: f32, palette: &Palette) {
    let starts = typing.before.char_indices().rev().map(|(at, _)| &typing.before[at..]);
    let before =
        starts.take_while(|tail| font::width(tail, 14.0, false) < room - 12.0).last().unwrap_or("");
    let caret = font::width(before, 14.0, false);
    if typing.selected {
        pen.rounded(Rect::new(-2.0, -10.0, caret + 3.0, 20.0), 3.0, palette.water);
    }
    pen.text(before, Vec2::ZERO, 14.0, palette.text).left();
    pen.text(
        &font::fit(&typing.after, 14.0, false, room - caret),
        [caret + 2.0, 0.0],
        14.0,
        palette.text,
    )
    .left();
    pen.rounded(Rect::new(caret, -10.0, 1.6, 20.0), 0.0, palette.wire);
}
