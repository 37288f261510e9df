//! Water, sunk into the floor: a spill, a bath or a pond, by its colours and what floats on it.

use glam::vec2;

use super::terrain::{Run, Terrain};
use crate::grid::Cell;
use crate::level::Tile;
use crate::scene::draw::path::rounded;
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::{Ambience, Brush, Layer, Pen, Rect, Rgba};

/// Ripple frames per second. Each frame moves less than a pixel, and at this rate most water needs
/// no repainting in most window frames.
const RIPPLE_FRAME_RATE: f32 = 10.0;
/// The width of the shore, and the height of the far bank that shows above the surface.
const SHORE: f32 = 0.085;
const BANK: f32 = 0.13;

impl Terrain<'_> {
    fn is_water(&self, cell: Cell) -> bool {
        self.board.tile(cell) == Tile::Water
    }

    pub fn draw_water(&self, layer: &mut Layer, ambience: Ambience) {
        let shaded = |run: &Run, colour: Rgba| colour.shaded(run.lit.on_furniture().light);
        self.fill_pools(layer, 0.0, 0.0, |run| run.lit.room.shore.shaded(run.lit.on_walls().light));
        self.fill_pools(layer, SHORE, 0.0, |run| {
            shaded(run, run.lit.room.water.mix(Rgba::BLACK, 0.55))
        });
        self.fill_pools(layer, SHORE, BANK, |run| shaded(run, run.lit.room.water));
        if self.view.scale < FINE_SCALE {
            return;
        }
        for (cell, _) in self.cells().filter(|&(cell, _)| self.is_water(cell)) {
            let (lit, cell_hash) = ((self.room_at)(cell), self.cell_hash(cell));
            let phase = ambience.time + (cell_hash % 100) as f32;
            let phase = (phase * RIPPLE_FRAME_RATE).floor() / RIPPLE_FRAME_RATE;
            ripples(&mut self.pen(layer, cell), phase, lit.room.water.mix(Rgba::WHITE, 0.5));
            if cell_hash % 5 == 0 {
                self.place(layer, cell, &lit.room.afloat, lit.on_furniture());
            }
        }
    }

    /// Fills all the water but for `inset` round its edge, and `bank` more along its north edge. It
    /// is a bar for each run, and a bridge wherever two rows meet.
    fn fill_pools(&self, layer: &mut Layer, inset: f32, bank: f32, colour: impl Fn(&Run) -> Rgba) {
        let radius = 0.3 - inset;
        for run in self.runs(|cell| self.is_water(cell)) {
            let (first, last) = (run.first, run.first.shifted(run.width - 1, 0));
            let ends = [(first, -1), (last, -1), (last, 1), (first, 1)];
            let radii =
                ends.map(|(end, dy)| if self.is_water(end.shifted(0, dy)) { 0.0 } else { radius });
            let bar = rounded(run.band(bank, 1.0).grown(-inset), radii);
            self.pen(layer, first).fill(bar, Brush::Solid(colour(&run)));
        }
        for run in self.runs(|cell| self.is_water(cell) && self.is_water(cell.shifted(0, 1))) {
            let bridge = rounded(run.band(0.7 - inset, 1.3 + bank + inset).grown(-inset), [0.0; 4]);
            self.pen(layer, run.first).fill(bridge, Brush::Solid(colour(&run)));
        }
    }
}

/// A pool of one cell.
pub(crate) fn draw_puddle(pen: &mut Pen<'_>, water: Rgba) {
    pen.rounded(Rect::new(0.04, 0.04, 0.92, 0.92), 0.22, water);
    ripples(pen, 0.0, water.mix(Rgba::WHITE, 0.6));
}

fn ripples(pen: &mut Pen<'_>, phase: f32, colour: Rgba) {
    for (x, y) in [(0.18, 0.44), (0.42, 0.7)] {
        let wave = (0..=8)
            .map(|i| i as f32)
            .map(|i| vec2(x + 0.05 * i, y + 0.025 * (0.95 * i + 2.0 * phase + 9.0 * y).sin()));
        pen.line(wave, 0.032, colour.alpha(0.55));
    }
}
