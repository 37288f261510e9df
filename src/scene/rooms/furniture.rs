//! Chooses furniture to cover the `#` cells that are not walls of the room.
//!
//! Cells pair up along each row from the left, and then pairs or single cells pair up down each
//! column. That looks only at near cells, so the furniture stays put as the camera moves.

use super::terrain::Terrain;
use crate::grid::Cell;
use crate::level::Tile;
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::{Layer, Rect};

impl Terrain<'_> {
    fn is_furniture(&self, cell: Cell) -> bool {
        self.board.tile(cell) == Tile::Wall && !self.is_outside(cell)
    }

    /// How many cells of its row are covered by the piece whose left edge is in `cell`, or 0.
    fn piece_width(&self, cell: Cell) -> i32 {
        let is_next = |dx: i32| self.is_furniture(cell.shifted(dx, 0));
        if !is_next(0) || (1..).take_while(|&dx| is_next(-dx)).count() % 2 == 1 {
            return 0;
        }
        1 + i32::from(is_next(1))
    }

    /// The width and depth of the piece whose top left is `cell`, if there is one.
    pub fn footprint(&self, cell: Cell) -> Option<(i32, i32)> {
        let width = Some(self.piece_width(cell)).filter(|&width| width > 0)?;
        let lines_up = |dy: i32| self.piece_width(cell.shifted(0, dy)) == width;
        let is_first = (1..).take_while(|&dy| lines_up(-dy)).count() % 2 == 0;
        is_first.then(|| (width, 1 + i32::from(lines_up(1))))
    }

    /// Draws the piece whose top left is `cell`, which must be a `#`.
    pub fn draw_furniture(&self, layer: &mut Layer, cell: Cell) {
        let lit = (self.room_at)(cell);
        if self.view.scale < FINE_SCALE {
            let colour = lit.room.wall_top.shaded(lit.on_furniture().light);
            self.pen(layer, cell).rounded(Rect::new(0.0, 0.0, 1.0, 1.0), 0.0, colour);
        } else if let Some((width, depth)) = self.footprint(cell) {
            let drawings = &lit.room.furniture[(width - 1 + 2 * (depth - 1)) as usize];
            let drawing = self.one_of(drawings, cell);
            self.place(layer, cell.shifted(0, depth - 1), drawing, lit.on_furniture());
        }
    }
}
