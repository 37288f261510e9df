//! The part of a board that is in view, as the rooms that it is drawn as; and their floors.

use glam::{DVec2, Vec2, dvec2};

use super::room::LitRoom;
use crate::grid::Cell;
use crate::level::{Board, Tile};
use crate::scene::art::{Drawing, Look};
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::{Layer, Pen, Rect, View};

/// A straight run of at least this many `#` is a wall of the room. Any other `#` is furniture.
const SHORTEST_WALL: usize = 5;
/// Below this many pixels per cell, patterns on the floor are left out: they would be noise.
const PATTERN_SCALE: f32 = 20.0;

pub(crate) struct Terrain<'a> {
    pub board: &'a Board,
    pub view: &'a View,
    pub room_at: &'a dyn Fn(Cell) -> LitRoom,
}

/// Cells side by side in a row, which are alike and in one room.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub first: Cell,
    pub width: i32,
    pub lit: LitRoom,
}

impl Run {
    /// The run's rectangle between two heights, measured from its first cell's top left.
    pub fn band(&self, top: f32, bottom: f32) -> Rect {
        Rect::new(0.0, top, self.width as f32, bottom - top)
    }
}

pub(crate) fn corner_of(cell: Cell) -> DVec2 {
    dvec2(cell.x.into(), cell.y.into())
}

impl Terrain<'_> {
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Tile)> + '_ {
        let (columns, rows) = self.view.cells(self.board.extent);
        let cells = rows.flat_map(move |y| columns.clone().map(move |x| Cell::new(x, y)));
        cells.map(|cell| (cell, self.board.tile(cell)))
    }

    /// Whether the port shows any of `cell`, or of the `margin` cells round it.
    pub fn shows(&self, cell: Cell, margin: f32) -> bool {
        let square = Rect::around(
            self.view.to_pixel(cell.centre().in_cells()),
            Vec2::splat(self.view.scale),
        );
        square.grown(margin * self.view.scale).within(self.view.port).is_some()
    }

    /// A pen that draws in cells from the top left of `cell`.
    pub fn pen<'a>(&self, layer: &'a mut Layer, cell: Cell) -> Pen<'a> {
        self.view.pen(layer, corner_of(cell))
    }

    /// Draws art that has 100 units to a cell, from the bottom left of `cell`.
    pub fn place(&self, layer: &mut Layer, cell: Cell, drawing: &Drawing, look: Look) {
        drawing.draw(&mut self.pen(layer, cell).inner(Vec2::Y, 0.01), look);
    }

    /// A number that looks random, but is the same for `cell` in every frame and on every lap.
    pub fn cell_hash(&self, cell: Cell) -> usize {
        let Cell { x, y } = self.board.extent.fold(cell);
        let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77);
        ((mixed ^ mixed >> 15).wrapping_mul(0xc2b2_ae3d) >> 16) as usize
    }

    pub fn one_of<'d>(&self, drawings: &'d [Drawing], cell: Cell) -> &'d Drawing {
        &drawings[self.cell_hash(cell) % drawings.len()]
    }

    /// Whether `cell` is in a wall of the room, or beyond it.
    pub fn is_outside(&self, cell: Cell) -> bool {
        let is_long = |(dx, dy): (i32, i32)| {
            let is_wall =
                |step: i32| self.board.tile(cell.shifted(step * dx, step * dy)) == Tile::Wall;
            let beyond = |way: i32| {
                (1..).take(SHORTEST_WALL).take_while(|&step| is_wall(way * step)).count()
            };
            beyond(-1) + 1 + beyond(1) >= SHORTEST_WALL
        };
        match self.board.tile(cell) {
            Tile::Wall => self.view.scale >= FINE_SCALE && (is_long((1, 0)) || is_long((0, 1))),
            tile => tile == Tile::Void,
        }
    }

    /// The runs in view whose cells pass `test`.
    pub(super) fn runs(&self, test: impl Fn(Cell) -> bool) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for (cell, _) in self.cells().filter(|&(cell, _)| test(cell)) {
            let lit = (self.room_at)(cell);
            match runs.last_mut() {
                Some(run) if run.first.shifted(run.width, 0) == cell && run.lit == lit => {
                    run.width += 1
                }
                _ => runs.push(Run { first: cell, width: 1, lit }),
            }
        }
        runs
    }

    pub fn draw_floor(&self, layer: &mut Layer) {
        for run @ Run { first, width, lit } in self.runs(|cell| !self.is_outside(cell)) {
            let (look, tiles) = (lit.on_floor(), &lit.room.tiles);
            self.pen(layer, first).rounded(
                run.band(0.0, 1.0),
                0.0,
                lit.room.floor.shaded(look.light),
            );
            if self.view.scale < PATTERN_SCALE {
                continue;
            }
            for cell in
                (0..width).map(|x| first.shifted(x, 0)).filter(|&cell| self.shows(cell, 0.1))
            {
                // Even and odd drawings alternate like a chessboard, so that squares can be counted.
                let parity = (self.board.extent.fold(cell).x + cell.y) as usize % 2;
                self.place(
                    layer,
                    cell,
                    &tiles[2 * self.cell_hash(cell) % tiles.len() + parity],
                    look,
                );
            }
        }
    }
}
