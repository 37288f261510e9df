//! Painting, erasing and moving tiles, by mouse or keyboard.

use super::draft::Draft;
use crate::app::camera::Camera;
use crate::app::input::Press;
use crate::app::screens::prelude::*;
use crate::grid::{Cell, Direction};
use crate::level::{Mode, Tile};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    /// `Numbered` paints the lowest number that is missing.
    Paint(Tile),
    Move,
}

impl Brush {
    pub fn all(mode: Mode) -> impl Iterator<Item = Self> {
        let tiles = Tile::all()
            .filter(move |tile| tile.exists_in(mode) && !matches!(tile, Tile::Numbered(2..)));
        tiles.map(Self::Paint).chain([Self::Move])
    }
}

pub(super) struct Canvas {
    pub brush: Brush,
    pub cursor: Cell,
    /// Where the keys last put the cursor. The camera follows this, not the mouse.
    pub focus: Cell,
    /// The tile being moved, and where it came from.
    pub carried: Option<(Tile, Cell)>,
    /// The tile that the mouse is dragging on.
    stroke: Option<Tile>,
}

impl Canvas {
    pub fn new(draft: &Draft) -> Self {
        let cursor = draft.board.find(|tile| tile == Tile::Start).next().unwrap_or(Cell::new(0, 0));
        Self {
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

    pub fn mouse(&mut self, input: &Input, camera: &Camera, draft: &mut Draft) {
        let (Input::Point(at) | Input::Click(_, at)) = input else {
            if *input == Input::Lift {
                self.finish(draft);
            }
            return;
        };
        let cell = camera.locate(*at).map(|(view, pixel)| view.cell_under(pixel));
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
        let arrow = ["ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown"]
            .iter()
            .position(|code| *code == press.code);
        let (extent, mode) = (draft.board.extent, draft.document.mode());
        let typed =
            press.text.parse().ok().and_then(Tile::from_glyph).filter(|tile| tile.exists_in(mode));
        let tile = match (arrow.map(|index| Direction::ALL[index].offset()), press.code.as_str()) {
            (Some((dx, dy)), _) if press.ctrl => {
                return draft.resize(extent.width + dx, extent.height + dy);
            }
            (Some((dx, dy)), _) => {
                self.cursor = self.cursor.shifted(dx, dy);
                self.keep_inside(draft);
                self.focus = self.cursor;
                self.brush_tile(draft).filter(|_| press.shift)
            }
            _ if press.ctrl => None,
            (_, "Delete" | "Backspace") => Some(Tile::Floor),
            _ if press.is_letter('M') || self.carried.is_some() && press.code == "Space" => {
                return if self.carried.is_some() {
                    self.finish(draft)
                } else {
                    self.pick_up(draft)
                };
            }
            (_, "Space" | "Enter") => self.brush_tile(draft),
            _ if typed.is_some() => {
                self.brush = typed.map_or(self.brush, |tile| {
                    Brush::Paint(if let Tile::Numbered(_) = tile {
                        Tile::Numbered(1)
                    } else {
                        tile
                    })
                });
                typed
            }
            (_, "BracketLeft" | "BracketRight") => {
                let brushes: Vec<_> = Brush::all(mode).collect();
                let step = if press.code == "BracketRight" { 1 } else { brushes.len() - 1 };
                let index = brushes.iter().position(|&brush| brush == self.brush).unwrap_or(0);
                return self.brush = brushes[(index + step) % brushes.len()];
            }
            _ => None,
        };
        if let Some(tile) = tile {
            paint(draft, self.cursor, tile);
            draft.edit(|_| {});
        }
    }

    pub fn keep_inside(&mut self, draft: &Draft) {
        let extent = draft.board.extent;
        self.cursor = Cell::new(
            self.cursor.x.clamp(0, extent.width - 1),
            self.cursor.y.clamp(0, extent.height - 1),
        );
    }

    fn brush_tile(&self, draft: &Draft) -> Option<Tile> {
        if let Brush::Paint(tile) = self.brush {
            Some(numbered_next(draft, self.cursor, tile))
        } else {
            None
        }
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
