//! The camera: which part of the world is shown, and where on the screen.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec2, dvec2, vec2};

use crate::grid::{Cell, Extent};
use crate::scene::{Layer, Pen, Rect};

/// Below this many pixels per cell, fine detail is left out.
pub(crate) const FINE_SCALE: f32 = 13.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct View {
    /// The viewport, in pixels.
    pub port: Rect,
    /// The point of the world at the middle of the port.
    pub centre: DVec2,
    /// Pixels per cell.
    pub scale: f32,
}

/// How much is shown beyond the edges of a board, in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Border {
    pub above: f32,
    pub below: f32,
    pub beside: f32,
}

impl Border {
    /// The room's walls, whole.
    pub const ROOM: Self = Self { above: 2.1, below: 0.75, beside: 0.7 };
    /// Just enough to see where the floor ends.
    pub const TIGHT: Self = Self { above: 0.55, below: 0.25, beside: 0.3 };
    /// How many cells of the next lap show beside a wrapping board.
    const GLIMPSE: f32 = 1.3;

    /// From this border at 0 to `other` at 1.
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |a: f32, b: f32| a + (b - a) * share.clamp(0.0, 1.0);
        Self {
            above: mix(self.above, other.above),
            below: mix(self.below, other.below),
            beside: mix(self.beside, other.beside),
        }
    }

    /// The board with this border, in cells.
    pub fn around_board(self, extent: Extent) -> Rect {
        let beside = if extent.wrap { Self::GLIMPSE } else { self.beside };
        let size = vec2(extent.width as f32, extent.height as f32);
        Rect { min: vec2(-beside, -self.above), max: size + vec2(beside, self.below) }
    }
}

impl View {
    /// The whole board and its border.
    pub fn fitting(extent: Extent, border: Border, port: Rect) -> Self {
        let shown = border.around_board(extent);
        let scale = (port.size() / shown.size()).min_element();
        Self {
            port,
            centre: dvec2(f64::from(extent.width) / 2.0, shown.centre().y.into()),
            scale: if scale > 4.0 { scale.floor() } else { scale.max(0.01) },
        }
    }

    /// The whole board at up to `most` pixels a cell, or the part round `start` if it is too large.
    pub fn thumbnail(extent: Extent, start: Cell, port: Rect, most: f32) -> Self {
        let whole = Self::fitting(extent, Border::TIGHT, port);
        match whole.scale.min(most).floor() {
            ..2.0 => Self { port, centre: start.centre().in_cells(), scale: 4.0 },
            scale => Self { scale, ..whole }.round_one_lap(extent),
        }
    }

    /// If a wrapping board is shown whole, narrows the viewport to one lap and a glimpse of the next.
    pub fn round_one_lap(mut self, extent: Extent) -> Self {
        if extent.wrap && self.is_centred_on(extent) {
            let margin = f64::from(Border::GLIMPSE);
            let [left, right] = [-margin, f64::from(extent.width) + margin]
                .map(|x| self.to_pixel(dvec2(x, 0.0)).x.round());
            // Both sides are cut equally, so that the middle stays where it is.
            let cut = (left - self.port.min.x).min(self.port.max.x - right).max(0.0);
            self.port.min.x += cut;
            self.port.max.x -= cut;
        }
        self
    }

    /// Whether it looks at the middle of lap 0, rather than following the robot.
    pub fn is_centred_on(&self, extent: Extent) -> bool {
        self.centre.x == f64::from(extent.width) / 2.0
    }

    /// Cell edges fall on whole pixels whenever the scale is whole.
    fn origin(&self) -> DVec2 {
        (self.port.centre().as_dvec2() - self.centre * f64::from(self.scale)).round()
    }

    pub fn to_pixel(self, world: DVec2) -> Vec2 {
        (self.origin() + world * f64::from(self.scale)).as_vec2()
    }

    pub fn to_world(self, pixel: Vec2) -> DVec2 {
        (pixel.as_dvec2() - self.origin()) / f64::from(self.scale)
    }

    pub fn cell_under(&self, pixel: Vec2) -> Cell {
        Cell::containing(self.to_world(pixel))
    }

    /// A pen that draws in cells, with its origin at `world`. Everything is placed this way,
    /// because `f32` is too imprecise for positions on far laps.
    pub fn pen<'a>(&self, layer: &'a mut Layer, world: DVec2) -> Pen<'a> {
        Pen::new(layer, self.to_pixel(world), self.scale)
    }

    /// The corners of what is in view, with room for a wall or a piece that reaches into it.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        (self.to_world(self.port.min) - 2.0, self.to_world(self.port.max) + 2.0)
    }

    /// The columns and rows of the board that are in view, unfolded.
    pub fn cells(&self, extent: Extent) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
        let (min, max) = self.bounds();
        let (min, max) = (min.floor().as_ivec2(), max.floor().as_ivec2());
        let columns =
            if extent.wrap { min.x..=max.x } else { min.x.max(0)..=max.x.min(extent.width - 1) };
        (columns, min.y.max(0)..=max.y.min(extent.height - 1))
    }

    /// The place of each visible copy of the point `at`. Only a wrapping board has more than one.
    pub fn copies_of(&self, extent: Extent, at: DVec2) -> impl Iterator<Item = DVec2> + use<> {
        self.copies(extent, at, at).map(move |shift| at + shift)
    }

    /// The horizontal offset of each visible copy of something that spans `min..max` on a wrapping
    /// board.
    pub fn copies(
        &self,
        extent: Extent,
        min: DVec2,
        max: DVec2,
    ) -> impl Iterator<Item = DVec2> + use<> {
        // A leg that is more laps long than this is drawn with some of its copies left out.
        const MOST: i64 = 48;
        let ((low, high), lap) = (self.bounds(), f64::from(extent.width));
        let (mut first, mut last) =
            (((low.x - max.x) / lap).ceil() as i64, ((high.x - min.x) / lap).floor() as i64);
        if !extent.wrap {
            first = first.max(0);
            last = last.min(0);
        }
        if max.y < low.y || min.y > high.y {
            last = first - 1;
        }
        let laps_in_view = ((high.x - low.x) / lap) as i64;
        let stride = ((last - first) / (MOST + laps_in_view)).max(1) as usize;
        (first..=last).step_by(stride).map(move |index| dvec2(index as f64 * lap, 0.0))
    }
}
