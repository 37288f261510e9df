//! The camera: which part of the world is shown, and where on the screen.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec2, dvec2};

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

impl View {
    /// The whole board with room for its rim, and for a glimpse of the next lap if it wraps.
    pub fn fitting(extent: Extent, port: Rect) -> Self {
        let size = dvec2(extent.width.into(), extent.height.into());
        let margin = Vec2::new(if extent.wrap { 2.4 } else { 0.7 }, 0.8);
        let scale = (port.size() / (size.as_vec2() + margin)).min_element();
        Self {
            port,
            centre: size / 2.0,
            scale: if scale > 4.0 { scale.floor() } else { scale.max(0.01) },
        }
    }

    /// The whole board at up to `most` pixels a cell, or the part round `start` if it is too large.
    pub fn thumbnail(extent: Extent, start: Cell, port: Rect, most: f32) -> Self {
        let whole = Self::fitting(extent, port);
        match whole.scale.min(most).floor() {
            ..2.0 => Self { port, centre: start.centre().in_cells(), scale: 4.0 },
            scale => Self { scale, ..whole },
        }
    }

    /// If a wrapping board is shown whole, narrows the viewport to one lap plus `margin` cells on
    /// each side.
    pub fn round_one_lap(mut self, extent: Extent, margin: f64) -> Self {
        if extent.wrap && self.is_centred_on(extent) {
            let [left, right] = [-margin, f64::from(extent.width) + margin]
                .map(|x| self.to_pixel(dvec2(x, 0.0)).x.round());
            // The same from both sides, so that the middle stays where it is.
            let cut = (left - self.port.min.x).min(self.port.max.x - right).max(0.0);
            self.port.min.x += cut;
            self.port.max.x -= cut;
        }
        self
    }

    /// The port, cut down to a little more than the board's height.
    pub(crate) fn band(&self, extent: Extent) -> Rect {
        let ends = [-0.36, f64::from(extent.height) + 0.4];
        let [top, bottom] = ends.map(|y| self.to_pixel(dvec2(0.0, y)).y);
        let Rect { min, max } = self.port;
        Rect { min: min.with_y(min.y.max(top)), max: max.with_y(max.y.min(bottom)) }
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

    /// The corners of what is in view, with room for light from just outside it.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        (self.to_world(self.port.min) - 1.0, self.to_world(self.port.max) + 1.0)
    }

    /// The columns and rows of the board that are in view, unfolded.
    pub fn cells(&self, extent: Extent) -> (RangeInclusive<i32>, RangeInclusive<i32>) {
        let (min, max) = self.bounds();
        let (min, max) = (min.floor().as_ivec2(), max.floor().as_ivec2());
        let columns =
            if extent.wrap { min.x..=max.x } else { min.x.max(0)..=max.x.min(extent.width - 1) };
        (columns, min.y.max(0)..=max.y.min(extent.height - 1))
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
