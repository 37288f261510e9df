//! The ground: floor, its rim, water and walls, each joined into shapes.
//!
//! A software driver pays for every pixel that is painted, so nothing here paints what will be covered.

use glam::{DVec2, Vec2, dvec2, vec2};

use super::block::{HEIGHT, INSET, RADIUS};
use crate::grid::Cell;
use crate::level::{Board, Tile};
use crate::scene::draw::view::FINE_SCALE;
use crate::scene::rooms::drawing::Drawing;
use crate::scene::{Ambience, Layer, Palette, Pen, Rect, Rgba, Room, View};

/// Below this many pixels per cell, rounded walls and floor patterns are skipped: they are hardly
/// visible, and cost many triangles.
const ROOMY_SCALE: f32 = 28.0;
/// Ripple frames per second. Each frame moves less than a pixel, and at this rate most water needs
/// no repainting in most window frames.
const RIPPLE_FRAME_RATE: f32 = 10.0;
const RIM: f32 = 0.16;

pub(crate) struct Terrain<'a> {
    pub board: &'a Board,
    pub view: &'a View,
    pub palette: &'a Palette,
    pub room: &'a Room,
    pub light: f32,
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

    /// Each stretch of a row whose cells pass `test`: its first cell and its width.
    fn runs(&self, test: impl Fn(Cell) -> bool) -> Vec<(Cell, i32)> {
        let mut runs: Vec<(Cell, i32)> = Vec::new();
        for (cell, _) in self.cells().filter(|&(cell, _)| test(cell)) {
            match runs.last_mut() {
                Some((first, width)) if first.shifted(*width, 0) == cell => *width += 1,
                _ => runs.push((cell, 1)),
            }
        }
        runs
    }

    /// Draws the floor, using only plain opaque boxes.
    pub fn floor(&self, layer: &mut Layer) {
        let Palette { floor, floor_alt, .. } = *self.palette;
        let chequered = self.view.scale >= ROOMY_SCALE;
        for (first, width) in self.runs(|cell| self.board.tile(cell) != Tile::Void) {
            let mut pen = self.view.pen(layer, corner_of(first));
            let step = if chequered { 1 } else { width };
            for x in (0..width).step_by(step as usize) {
                let odd =
                    chequered && (self.board.extent.fold(first.shifted(x, 0)).x + first.y) & 1 == 1;
                pen.rounded(
                    Rect::new(x as f32, 0.0, step as f32, 1.0),
                    0.0,
                    if odd { floor_alt } else { floor },
                );
            }
        }
    }

    /// A kerb just outside the floor, with a dark edge that lifts the board off the room behind.
    pub fn rim(&self, layer: &mut Layer) {
        const FRONT: f32 = 0.12;
        let Palette { rim, shadow, .. } = *self.palette;
        if self.view.scale >= ROOMY_SCALE {
            self.kerb(layer, RIM + 0.06, FRONT + 0.05, shadow);
        }
        self.kerb(layer, RIM, FRONT, self.palette.side(rim));
        self.kerb(layer, RIM, 0.0, rim);
    }

    /// A band `width` wide round the floor, and `front` wider along its lower edges.
    fn kerb(&self, layer: &mut Layer, width: f32, front: f32, colour: Rgba) {
        let ground = |cell| self.board.tile(cell) != Tile::Void;
        for (dy, top, depth) in [(1, 1.0, width + front), (-1, -width, width)] {
            for (first, count) in self.runs(|cell| ground(cell) && !ground(cell.shifted(0, dy))) {
                let goes_on = |x| ground(first.shifted(x, 0)) || ground(first.shifted(x, dy));
                let [left, right] = [-1, count].map(|x| if goes_on(x) { 0.0 } else { width });
                let radii = if dy < 0 { [left, right, 0.0, 0.0] } else { [0.0, 0.0, right, left] };
                let rect = Rect::new(-left, top, count as f32 + left + right, depth);
                self.view.pen(layer, corner_of(first)).box_with(rect, radii, colour);
            }
        }
        for (cell, _) in self.cells().filter(|&(cell, _)| ground(cell)) {
            for (dx, x) in [(-1, -width), (1, 1.0)] {
                if !ground(cell.shifted(dx, 0)) {
                    let side = Rect::new(x, 0.0, width, 1.0);
                    self.view.pen(layer, corner_of(cell)).rounded(side, 0.0, colour);
                }
            }
        }
    }

    /// Draws the floor's pattern. It is drawn over the light, so that the light brings it out.
    pub fn tiles(&self, layer: &mut Layer) {
        let is_open = |tile: Tile| !matches!(tile, Tile::Void | Tile::Wall | Tile::Water);
        self.decorate(layer, &self.room.tiles, |cell| is_open(self.board.tile(cell)));
    }

    /// The grain of a rope level's ground, and what grows on it.
    pub fn growth(&self, layer: &mut Layer) {
        let is = |cell: Cell, tile| self.board.tile(cell) == tile;
        let is_ground = |cell: Cell| is(cell, Tile::Wall);
        self.decorate(layer, &self.room.soil, is_ground);
        self.decorate(layer, &self.room.turf, |cell| {
            is_ground(cell) && is(cell.shifted(0, -1), Tile::Floor)
        });
    }

    /// Draws the two `drawings` alternately, like a chessboard, on the cells that pass `test`.
    fn decorate(&self, layer: &mut Layer, drawings: &[Drawing; 2], test: impl Fn(Cell) -> bool) {
        if self.view.scale < ROOMY_SCALE || !self.palette.scenery {
            return;
        }
        for (cell, _) in self.cells().filter(|&(cell, _)| test(cell)) {
            let mut pen = self.view.pen(layer, corner_of(cell));
            let which = (self.board.extent.fold(cell).x + cell.y) & 1;
            drawings[which as usize].draw(&mut pen.inner(Vec2::Y, 0.1), self.light);
        }
    }

    pub fn water(&self, layer: &mut Layer, ambience: Ambience) {
        let Palette { water, ripple, .. } = *self.palette;
        self.lips(
            layer,
            Tile::Water,
            -1,
            Rect::new(0.03, 0.03, 0.94, 0.33),
            0.22,
            self.palette.side(water),
        );
        self.joined(layer, Tile::Water, [0.03, 0.14, 0.03, 0.03], 0.22, water);
        if self.view.scale < FINE_SCALE {
            return;
        }
        for (cell, _) in self.cells().filter(|&(_, tile)| tile == Tile::Water) {
            let home = self.board.extent.fold(cell);
            let phase = ambience.time + 1.037 * (home.x + 3 * home.y) as f32;
            ripples(
                &mut self.view.pen(layer, corner_of(cell)),
                (phase * RIPPLE_FRAME_RATE).floor() / RIPPLE_FRAME_RATE,
                ripple,
            );
        }
    }

    /// A rope level's walls, with an edge on each open side. Plain opaque boxes only.
    pub fn ground(&self, layer: &mut Layer) {
        const EDGE: f32 = 0.07;
        let Palette { wall, rim, .. } = *self.palette;
        let is = |cell: Cell| self.board.tile(cell) == Tile::Wall;
        let last_row = self.board.extent.height - 1;
        // The ground does not float: under the last row it goes on down.
        let (port, foot) =
            (self.view.port, self.view.to_pixel(dvec2(0.0, f64::from(last_row + 1))).y);
        let bedrock = Rect { min: port.min.with_y(foot), ..port };
        Pen::new(layer, Vec2::ZERO, 1.0).rounded(bedrock, 0.0, wall);
        for (first, width) in self.runs(is) {
            let (mut pen, width) = (self.view.pen(layer, corner_of(first)), width as f32);
            pen.rounded(Rect::new(0.0, 0.0, width, 1.0), 0.0, wall);
            for x in [0.0, width - EDGE] {
                pen.rounded(Rect::new(x, 0.0, EDGE, 1.0), 0.0, wall.mix(Rgba::WHITE, 0.14));
            }
        }
        for (dy, top, depth, colour) in
            [(1, 0.88, 0.12, self.palette.side(wall)), (-1, 0.0, 0.2, rim)]
        {
            let is_edge =
                |cell: Cell| is(cell) && !is(cell.shifted(0, dy)) && cell.y + dy <= last_row;
            for (first, width) in self.runs(is_edge) {
                let band = Rect::new(0.0, top, width as f32, depth);
                self.view.pen(layer, corner_of(first)).rounded(band, 0.0, colour);
            }
        }
    }

    pub fn walls(&self, layer: &mut Layer) {
        let (top, is_roomy) = (self.palette.wall, self.view.scale >= ROOMY_SCALE);
        let radius = if is_roomy { RADIUS } else { 0.0 };
        let front =
            Rect { min: vec2(INSET, 1.0 - INSET - HEIGHT - radius), max: Vec2::splat(1.0 - INSET) };
        if is_roomy {
            let shadow = self.palette.floor.mix(self.palette.shadow, 0.5);
            self.lips(layer, Tile::Wall, 1, front.moved(vec2(0.04, 0.1)), radius, shadow);
        }
        if self.view.scale >= FINE_SCALE {
            self.lips(layer, Tile::Wall, 1, front, radius, self.palette.side(top));
        }
        self.joined(layer, Tile::Wall, [INSET, INSET, INSET, INSET + HEIGHT], radius, top);
    }

    /// Draws a band along each upper (`dy` is -1) or lower edge of `tile`. `band` is the band's
    /// rectangle for a single cell.
    fn lips(&self, layer: &mut Layer, tile: Tile, dy: i32, band: Rect, radius: f32, colour: Rgba) {
        let is = |cell: Cell| self.board.tile(cell) == tile;
        for (first, width) in self.runs(|cell| is(cell) && !is(cell.shifted(0, dy))) {
            // Where the shape goes on, the band runs in under it.
            let [(left, under_left), (right, under_right)] = [-1, width]
                .map(|x| if is(first.shifted(x, 0)) { (0.0, 0.15) } else { (radius, 0.0) });
            let radii = if dy < 0 { [left, right, 0.0, 0.0] } else { [0.0, 0.0, right, left] };
            let rect = Rect {
                min: band.min - vec2(under_left, 0.0),
                max: band.max + vec2((width - 1) as f32 + under_right, 0.0),
            };
            self.view.pen(layer, corner_of(first)).box_with(rect, radii, colour);
        }
    }

    /// Every `tile` as one shape, set in from its open sides by `inset` (left, top, right, bottom):
    /// a bar for each stretch of a row, and a bridge wherever two rows meet.
    fn joined(&self, layer: &mut Layer, tile: Tile, inset: [f32; 4], radius: f32, colour: Rgba) {
        let is = |cell: Cell| self.board.tile(cell) == tile;
        let [left, top, right, bottom] = inset;
        let radius = if self.view.scale < FINE_SCALE { 0.0 } else { radius };
        for (first, width) in self.runs(is) {
            let last = first.shifted(width - 1, 0);
            let ends = [(first, -1), (last, -1), (last, 1), (first, 1)];
            let radii = ends.map(|(end, dy)| if is(end.shifted(0, dy)) { 0.0 } else { radius });
            let rect = Rect { min: vec2(left, top), max: vec2(width as f32 - right, 1.0 - bottom) };
            self.view.pen(layer, corner_of(first)).box_with(rect, radii, colour);
        }
        for (first, width) in self.runs(|cell| is(cell) && is(cell.shifted(0, 1))) {
            let rect = Rect {
                min: vec2(left, 1.0 - bottom - radius / 2.0),
                max: vec2(width as f32 - right, 1.0 + top + radius / 2.0),
            };
            self.view.pen(layer, corner_of(first)).rounded(rect, 0.0, colour);
        }
    }

    /// Darkens every lap but lap 0, and marks the two joined edges.
    pub fn seams(&self, layer: &mut Layer) {
        let (extent, port) = (self.board.extent, self.view.band(self.board.extent));
        let [left, right] = [0, extent.width].map(|x| self.view.to_pixel(dvec2(x.into(), 0.0)).x);
        let shade = self.palette.background.alpha(0.62);
        let mut pen = Pen::new(layer, Vec2::ZERO, 1.0);
        pen.rounded(Rect { max: vec2(left, port.max.y), ..port }, 0.0, shade);
        pen.rounded(Rect { min: vec2(right, port.min.y), ..port }, 0.0, shade);
        for x in [0, extent.width] {
            for y in self.view.cells(extent).1 {
                let mut pen = self.view.pen(layer, dvec2(x.into(), y.into()));
                pen.line([[0.0, 0.25], [0.0, 0.75]], 0.035, self.palette.eyes.alpha(0.55));
            }
            for y in [-0.09, f64::from(extent.height) + 0.12] {
                let mut pen = self.view.pen(layer, dvec2(x.into(), y));
                for way in [-1.0, 1.0] {
                    pen.arrowhead(vec2(0.28 * way, 0.0), vec2(0.2 * way, 0.0), self.palette.eyes);
                }
            }
        }
    }
}

pub(crate) fn ripples(pen: &mut Pen<'_>, phase: f32, colour: Rgba) {
    for (x, y) in [(0.16, 0.42), (0.4, 0.7)] {
        let wave = (0..=6)
            .map(|i| i as f32)
            .map(|i| vec2(x + 0.07 * i, y + 0.03 * (1.25 * i + 2.0 * phase + 9.0 * y).sin()));
        pen.line(wave, 0.04, colour.alpha(0.7));
    }
}
