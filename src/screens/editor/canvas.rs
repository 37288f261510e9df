//! Painting, erasing and moving tiles, by mouse or keyboard.

use super::brushes::Brush;
use super::draft::Draft;
use crate::grid::Cell;
use crate::level::Tile;
use crate::scene::{Ambience, Stage, draw_tile};
use crate::screens::prelude::*;
use crate::solve::Ending;
use crate::ui::{Camera, Key, Press};

pub(super) struct Canvas {
    pub camera: Camera,
    pub brush: Brush,
    cursor: Cell,
    /// Where the keys last put the cursor. The camera follows this, not the mouse.
    focus: Cell,
    /// The tile being moved, and where it came from.
    carried: Option<(Tile, Cell)>,
    /// The tile that the mouse is dragging on.
    stroke: Option<Tile>,
}

impl Canvas {
    pub fn new(draft: &Draft) -> Self {
        let cursor = draft.board.find(|tile| tile == Tile::Start).next().unwrap_or(Cell::new(0, 0));
        Self {
            camera: Camera::new(),
            brush: Brush::Paint(Tile::Pillar),
            cursor,
            focus: cursor,
            carried: None,
            stroke: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.stroke.is_some()
    }

    pub fn layout(&mut self, viewport: Viewport, port: Rect, draft: &Draft) {
        self.camera.layout(
            viewport,
            port,
            draft.board.extent,
            &[self.focus.centre().in_cells()],
            false,
        );
    }

    /// With an `ending`, the board as that solution leaves it.
    pub fn draw(&self, ui: &mut Ui, draft: &Draft, ending: Option<&Ending>, has_keys: bool) {
        let (Some(view), palette, board) = (self.camera.view(), ui.palette, &draft.board) else {
            return;
        };
        let stage = match (ending, &draft.puzzle) {
            (Some(ending), Ok(puzzle)) => Stage::of_ending(puzzle, &ending.wire, &ending.crates),
            _ => Stage::of_board(board, draft.document.mode()),
        };
        stage.draw(&mut ui.scene, &view, palette, Ambience::default());
        let layer = ui.scene.new_layer(view.port);
        let edge = Rect::new(0.0, 0.0, board.extent.width as f32, board.extent.height as f32);
        view.pen(layer, glam::DVec2::ZERO).frame(edge, 0.0, 0.02, palette.muted.alpha(0.4));
        if ending.is_none() && has_keys {
            let mut pen = view.pen(layer, self.cursor.corner().in_cells());
            if let Some((tile, _)) = self.carried {
                draw_tile(pen.inner(vec2(0.1, -0.15), 1.0), tile, false, palette);
            }
            pen.frame(Rect::new(0.0, 0.0, 1.0, 1.0), 0.12, 0.06, palette.eyes);
        }
    }

    pub fn point(&mut self, input: &Input, draft: &mut Draft) {
        let at = match input {
            Input::Point(at) | Input::Click(_, at) => at,
            Input::Lift => return self.finish(draft),
            Input::Wheel(_) => {
                // Zooming in on the pointer is how the mouse gets round a large board.
                self.focus = self.cursor;
                return self.camera.zoom_by(input);
            }
            Input::Press(_) | Input::Text(_) | Input::Composing(_) => return,
        };
        let cell = self.camera.locate(*at).map(|(view, pixel)| view.cell_under(pixel));
        let Some(cell) = cell.filter(|&cell| draft.board.extent.index(cell).is_some()) else {
            return;
        };
        let from = std::mem::replace(&mut self.cursor, cell);
        match (input, self.brush, self.stroke) {
            (Input::Click(Button::Left, _), Brush::Move, _) => self.pick_up(draft),
            (Input::Click(button, _), brush, _) => {
                let tile = if let (Button::Left, Brush::Paint(tile)) = (button, brush) {
                    tile
                } else {
                    Tile::Floor
                };
                self.stroke = Some(tile);
                paint(draft, cell, numbered_next(draft, cell, tile));
            }
            (_, _, Some(tile)) if !matches!(tile, Tile::Numbered(_)) => {
                // A quick hand skips cells.
                let (a, b) = (from.centre().in_cells(), cell.centre().in_cells());
                let steps = (b - a).abs().max_element() as i32;
                for at in (1..=steps).map(|step| a.lerp(b, f64::from(step) / f64::from(steps))) {
                    paint(draft, Cell::new(at.x as i32, at.y as i32), tile);
                }
            }
            _ => {}
        }
    }

    pub fn key(&mut self, press: &Press, draft: &mut Draft) {
        let (extent, mode) = (draft.board.extent, draft.document.mode());
        let typed =
            press.text.parse().ok().and_then(Tile::from_glyph).filter(|tile| tile.exists_in(mode));
        match press.key {
            Key::Arrow(way) if press.ctrl => {
                let (dx, dy) = way.offset();
                draft.resize(extent.width + dx, extent.height + dy);
            }
            Key::Arrow(way) => {
                self.cursor = self.cursor.step(way);
                self.keep_inside(draft);
                self.focus = self.cursor;
                if press.shift {
                    self.use_brush(draft);
                }
            }
            Key::PageUp => self.camera.zoom_by(&Input::Wheel(2.0)),
            Key::PageDown => self.camera.zoom_by(&Input::Wheel(-2.0)),
            _ if press.ctrl => {}
            Key::Delete | Key::Backspace => self.put(Tile::Floor, draft),
            key if self.carried.is_some() && (key == Key::Space || press.is_letter('m')) => {
                self.finish(draft)
            }
            Key::Space | Key::Enter => self.use_brush(draft),
            _ if let Some(tile) = typed => {
                self.brush = Brush::of(tile);
                self.put(tile, draft);
            }
            _ if press.is_letter('m') => self.pick_up(draft),
            Key::Char(bracket @ ('[' | ']')) => {
                let brushes: Vec<_> = Brush::all(mode).collect();
                let step = if bracket == ']' { 1 } else { brushes.len() - 1 };
                let index = brushes.iter().position(|&brush| brush == self.brush).unwrap_or(0);
                self.brush = brushes[(index + step) % brushes.len()];
            }
            _ => {}
        }
    }

    pub fn keep_inside(&mut self, draft: &Draft) {
        let extent = draft.board.extent;
        self.cursor = Cell::new(
            self.cursor.x.clamp(0, extent.width - 1),
            self.cursor.y.clamp(0, extent.height - 1),
        );
    }

    fn use_brush(&self, draft: &mut Draft) {
        if let Brush::Paint(tile) = self.brush {
            self.put(numbered_next(draft, self.cursor, tile), draft);
        }
    }

    fn put(&self, tile: Tile, draft: &mut Draft) {
        paint(draft, self.cursor, tile);
        draft.edit(|_| {});
    }

    fn pick_up(&mut self, draft: &Draft) {
        self.carried = Some((draft.board.tile(self.cursor), self.cursor))
            .filter(|carried| carried.0 != Tile::Floor);
    }

    /// Ends a stroke, or puts down what is carried; it changes places with what was there.
    pub fn finish(&mut self, draft: &mut Draft) {
        let carried = self.carried.take().filter(|&(tile, from)| draft.board.tile(from) == tile);
        if let Some((tile, from)) = carried {
            draft.board.set(from, draft.board.tile(self.cursor));
            draft.board.set(self.cursor, tile);
        }
        if self.stroke.take().is_some() || carried.is_some() {
            draft.edit(|_| {});
        }
    }
}

fn numbered_next(draft: &Draft, cell: Cell, tile: Tile) -> Tile {
    let is_free = |number: &Tile| draft.board.find(|tile| tile == *number).all(|at| at == cell);
    if let Tile::Numbered(_) = tile {
        (1..=9).map(Tile::Numbered).find(is_free).unwrap_or(Tile::Numbered(9))
    } else {
        tile
    }
}

/// A tile that a level has only one of moves rather than doubles.
fn paint(draft: &mut Draft, cell: Cell, tile: Tile) {
    if matches!(tile, Tile::Charger | Tile::Start | Tile::Numbered(_)) {
        let old: Vec<_> = draft.board.find(|other| other == tile).collect();
        old.into_iter().for_each(|cell| draft.board.set(cell, Tile::Floor));
    }
    draft.board.set(cell, tile);
}
