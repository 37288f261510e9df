//! The board under the mouse and keys: the cursor, the selection and the gesture under way.

use super::gesture::{Gesture, Method};
use super::region::Region;
use crate::grid::Cell;
use crate::level::{Board, Tile};
use crate::scene::View;
use crate::screens::editor::document::draft::Draft;
use crate::screens::prelude::*;
use crate::ui::{Camera, Key, Press, Viewport};

pub(crate) struct BoardEditor {
    pub camera: Camera,
    pub brush: Tile,
    pub method: Method,
    pub cursor: Cell,
    pub selection: Option<Region>,
    /// Where the keys last put the cursor. The camera follows this, not the mouse.
    focus: Cell,
    gesture: Option<Gesture>,
}

fn whole(draft: &Draft) -> Region {
    Region::of(Cell::new(0, 0), draft.board.extent)
}

impl BoardEditor {
    pub fn new(draft: &Draft) -> Self {
        let cursor = draft.board.first(Tile::Start).unwrap_or(Cell::new(0, 0));
        Self {
            camera: Camera::new(),
            brush: Tile::Pillar,
            method: Method::Draw,
            cursor,
            selection: None,
            focus: cursor,
            gesture: None,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn layout(&mut self, viewport: Viewport, port: Rect, draft: &Draft) {
        let focus = self.focus.centre().in_cells();
        self.camera.layout(viewport, port, draft.board.extent, &[focus], false);
    }

    pub fn draw_cursor(&self, frame: &mut Frame, view: &View) {
        let palette = frame.palette;
        let mut pen = view.pen(frame.scene.top(), glam::DVec2::ZERO);
        if let Some(rect) = self.selection.map(Region::rect) {
            pen.rounded(rect, 0.0, palette.text.alpha(0.14));
            pen.frame(rect, 0.05, 0.05, palette.text);
        }
        pen.frame(Region::between(self.cursor, self.cursor).rect(), 0.12, 0.06, palette.eyes);
    }

    /// The cell under `point`, which may be off the board.
    pub fn cell_at(&self, point: Vec2) -> Option<Cell> {
        self.camera.locate(point).map(|(view, pixel)| view.cell_under(pixel))
    }

    pub fn input(&mut self, input: &Input, draft: &mut Draft) {
        match input {
            Input::Press(press) => self.key(press, draft),
            Input::Point(at) => self.point(*at, draft),
            Input::Click(button, at) => self.click(*button, *at, draft),
            Input::Lift => self.finish(draft),
            Input::Wheel(_) => {
                // Zooming in on the pointer is how the mouse gets round a large board.
                self.focus = self.cursor;
                self.camera.zoom_by(input);
            }
            Input::Drag { to, .. } if self.is_busy() => self.point(*to, draft),
            Input::Pinch { .. } => {
                // The first finger may have begun to paint before the second came down.
                if self.is_busy() {
                    self.cancel(draft);
                }
                self.camera.zoom_by(input);
            }
            _ => {}
        }
    }

    /// Chooses a brush, and switches to Draw if the current tool does not paint.
    pub fn take_brush(&mut self, tile: Tile) {
        self.brush = if let Tile::Numbered(_) = tile { Tile::Numbered(1) } else { tile };
        if let Method::Select | Method::Move = self.method {
            self.method = Method::Draw;
        }
    }

    pub fn select_all(&mut self, draft: &Draft) {
        self.selection = Some(whole(draft));
        self.method = Method::Select;
    }

    /// Erases the selection, or else the cursor's cell.
    pub fn erase(&self, draft: &mut Draft) {
        let region = self.selection.unwrap_or(Region::between(self.cursor, self.cursor));
        region.cells().for_each(|cell| draft.board.set(cell, Tile::Floor));
        draft.edit(|_| {});
    }

    /// The tiles follow the cursor until they are put down.
    pub fn paste(&mut self, tiles: Board, draft: &mut Draft) {
        self.finish(draft);
        self.begin(Gesture::paste(tiles, &draft.board), draft);
    }

    /// Changes what is carried or selected, and tells whether anything is.
    pub fn reshape(&mut self, change: impl Fn(&Board) -> Board, draft: &mut Draft) -> bool {
        if let Some(tiles) = self.gesture.as_mut().and_then(Gesture::carried) {
            *tiles = change(tiles);
            self.move_to(self.cursor, draft);
            return true;
        }
        self.finish(draft);
        let Some(region) = self.selection else { return false };
        self.begin(Gesture::lift(region, self.cursor, &draft.board), draft);
        self.reshape(change, draft);
        self.finish(draft);
        true
    }

    pub fn finish(&mut self, draft: &mut Draft) {
        if self.gesture.take().is_some() {
            draft.edit(|_| {});
        }
    }

    /// Drops the gesture or else the selection, and tells whether there was one.
    pub fn cancel(&mut self, draft: &mut Draft) -> bool {
        draft.board = draft.document.board();
        let had_selection = self.selection.take().is_some();
        self.keep_inside(draft);
        self.gesture.take().is_some() || had_selection
    }

    pub fn keep_inside(&mut self, draft: &Draft) {
        self.cursor = whole(draft).nearest(self.cursor);
        self.selection.take_if(|region| !region.fits(draft.board.extent));
    }

    fn point(&mut self, at: Vec2, draft: &mut Draft) {
        match self.cell_at(at) {
            Some(cell) if whole(draft).contains(cell) => self.move_to(cell, draft),
            outside => {
                // Shapes and selections stop at the edge.
                let goes_on = self.gesture.as_mut().is_some_and(|gesture| !gesture.leave());
                if let Some(cell) = outside.filter(|_| goes_on) {
                    self.move_to(cell, draft);
                }
            }
        }
    }

    fn click(&mut self, button: Button, at: Vec2, draft: &mut Draft) {
        self.point(at, draft);
        if self.is_busy() || self.cell_at(at) != Some(self.cursor) {
            return;
        }
        match button {
            Button::Left => self.begin(self.gesture_here(&draft.board), draft),
            Button::Right => self
                .begin(Gesture::paint(self.method, Tile::Floor, self.cursor, &draft.board), draft),
        }
    }

    fn key(&mut self, press: &Press, draft: &mut Draft) {
        let mode = draft.document.mode();
        let typed =
            press.text.parse().ok().and_then(Tile::from_glyph).filter(|tile| tile.exists_in(mode));
        match press.key {
            _ if press.ctrl => {}
            Key::Arrow(way) => {
                self.move_to(self.cursor.step(way), draft);
                self.focus = self.cursor;
                if press.shift && !self.is_busy() {
                    self.dab(
                        Gesture::paint(Method::Draw, self.brush, self.cursor, &draft.board),
                        draft,
                    );
                }
            }
            Key::PageUp => self.camera.zoom_by(&Input::Wheel(2.0)),
            Key::PageDown => self.camera.zoom_by(&Input::Wheel(-2.0)),
            Key::Space | Key::Enter if press.repeat => {}
            Key::Space | Key::Enter if self.is_busy() => self.finish(draft),
            _ if self.is_busy() => {}
            Key::Space | Key::Enter if matches!(self.method, Method::Draw | Method::Fill) => {
                self.dab(self.gesture_here(&draft.board), draft)
            }
            Key::Space | Key::Enter => self.begin(self.gesture_here(&draft.board), draft),
            Key::Delete | Key::Backspace => self.erase(draft),
            _ if let Some(tile) = typed => {
                self.take_brush(tile);
                // With a shape in hand, a glyph only chooses what it is made of.
                if self.method == Method::Draw {
                    self.dab(Gesture::put(tile, &draft.board), draft);
                }
            }
            Key::Char(bracket @ ('[' | ']')) => {
                let brushes: Vec<_> = crate::screens::editor::panels::brushes::all(mode).collect();
                let step = if bracket == ']' { 1 } else { brushes.len() - 1 };
                let index = brushes.iter().position(|&brush| brush == self.brush).unwrap_or(0);
                self.take_brush(brushes[(index + step) % brushes.len()]);
            }
            _ => {}
        }
    }

    fn gesture_here(&self, board: &Board) -> Gesture {
        let at = self.cursor;
        match (self.method, self.selection.filter(|region| region.contains(at))) {
            (Method::Select | Method::Move, Some(region)) => Gesture::lift(region, at, board),
            (Method::Move, None) => Gesture::lift(Region::between(at, at), at, board),
            (Method::Select, None) => Gesture::select(at, board),
            (method, _) => Gesture::paint(method, self.brush, at, board),
        }
    }

    fn begin(&mut self, gesture: Gesture, draft: &mut Draft) {
        self.gesture = Some(gesture);
        self.move_to(self.cursor, draft);
    }

    fn dab(&mut self, gesture: Gesture, draft: &mut Draft) {
        self.begin(gesture, draft);
        self.finish(draft);
    }

    fn move_to(&mut self, cell: Cell, draft: &mut Draft) {
        self.cursor = whole(draft).nearest(cell);
        if let Some(gesture) = &mut self.gesture {
            self.selection = gesture.reach(self.cursor, &mut draft.board);
        }
    }
}
