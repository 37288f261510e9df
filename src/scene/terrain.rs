//! The ground: floor, its rim, water and walls, each joined into shapes.
//!
//! A software driver pays for every pixel that is painted, so nothing here paints what will be covered.

use glam::{DVec2, Vec2, dvec2, vec2};

use super::block::{HEIGHT, INSET, RADIUS};
use super::view::FINE_SCALE;
use super::{Ambience, Layer, Palette, Pen, Rect, Rgba, View};
use crate::grid::Cell;
use crate::level::{Board, Tile};

/// Below this many pixels a cell, rounded walls and a chequered floor are hardly seen, and
/// cost many triangles.
const ROOMY_SCALE: f32 = 28.0;
const RIM: f32 = 0.16;

pub(super) struct Terrain<'a> {
    pub board: &'a Board,
    pub view: &'a View,
    pub palette: &'a Palette,
}

pub(super) fn corner_of(cell: Cell) -> DVec2 {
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

    /// Plain opaque boxes only.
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

    /// A kerb just outside the floor.
    pub fn rim(&self, layer: &mut Layer) {
        let (rim, ground) = (self.palette.rim, |cell| self.board.tile(cell) != Tile::Void);
        for (dy, top, depth, colour) in
            [(1, 1.0, RIM + 0.12, self.palette.side(rim)), (1, 1.0, RIM, rim), (-1, -RIM, RIM, rim)]
        {
            for (first, width) in self.runs(|cell| ground(cell) && !ground(cell.shifted(0, dy))) {
                let [left, right] = [-1, width].map(|x| {
                    if ground(first.shifted(x, 0)) || ground(first.shifted(x, dy)) {
                        0.0
                    } else {
                        RIM
                    }
                });
                let radii = if dy < 0 { [left, right, 0.0, 0.0] } else { [0.0, 0.0, right, left] };
                let rect = Rect::new(-left, top, width as f32 + left + right, depth);
                self.view.pen(layer, corner_of(first)).box_with(rect, radii, colour);
            }
        }
        for (cell, _) in self.cells().filter(|&(cell, _)| ground(cell)) {
            for (_, x) in
                [(-1, -RIM), (1, 1.0)].into_iter().filter(|&(dx, _)| !ground(cell.shifted(dx, 0)))
            {
                self.view.pen(layer, corner_of(cell)).rounded(
                    Rect::new(x, 0.0, RIM, 1.0),
                    0.0,
                    rim,
                );
            }
        }
    }

    /// Something on the back wall for the eye to measure speed by.
    pub fn bricks(&self, layer: &mut Layer) {
        if self.view.scale < FINE_SCALE {
            return;
        }
        for (cell, tile) in self.cells() {
            let home = self.board.extent.fold(cell);
            if tile == Tile::Floor && (home.x * 7 + home.y * 13 + home.x * home.y) % 9 == 0 {
                let brick = Rect::new(0.1, 0.3, 0.8, 0.36);
                let colour = self.palette.floor_alt;
                self.view.pen(layer, corner_of(cell)).rounded(brick, 0.0, colour);
            }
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
            ripples(
                &mut self.view.pen(layer, corner_of(cell)),
                ambience.time + (home.x + 3 * home.y) as f32,
                ripple,
            );
        }
    }

    /// Plain opaque boxes only.
    pub fn walls_from_the_side(&self, layer: &mut Layer) {
        let (top, side) = (self.palette.wall, self.palette.side(self.palette.wall));
        self.lips(
            layer,
            Tile::Wall,
            -1,
            Rect::new(0.0, 0.0, 1.0, 0.1),
            0.0,
            top.mix(Rgba::WHITE, 0.22),
        );
        self.joined(layer, Tile::Wall, [0.0, 0.1, 0.0, 0.0], 0.0, top.mix(side, 0.4));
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

    /// A band along each upper (`dy` is -1) or lower edge of `tile`; `band` is that of a lone cell.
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

    /// Shades all but lap 0, and marks the two edges that are one.
    pub fn seams(&self, layer: &mut Layer) {
        let (extent, mut port) = (self.board.extent, self.view.port);
        let [top, bottom] =
            [-0.3, f64::from(extent.height) + 0.3].map(|y| self.view.to_pixel(dvec2(0.0, y)).y);
        port.min.y = port.min.y.max(top);
        port.max.y = port.max.y.min(bottom);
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

pub(super) fn ripples(pen: &mut Pen<'_>, phase: f32, colour: Rgba) {
    for (x, y) in [(0.16, 0.42), (0.4, 0.7)] {
        let wave = (0..=6)
            .map(|i| i as f32)
            .map(|i| vec2(x + 0.07 * i, y + 0.03 * (1.25 * i + 2.0 * phase + 9.0 * y).sin()));
        pen.line(wave, 0.04, colour.alpha(0.7));
    }
}
