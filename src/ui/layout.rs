//! Where things go: the window in units that grow with it, and rows, columns and grids in it.

use glam::{Vec2, vec2};

use crate::scene::Rect;

/// Every screen fits in this many units.
pub(crate) const SMALLEST: Vec2 = vec2(800.0, 600.0);
/// A window larger than this scales up rather than spreads out.
const ROOMY: Vec2 = vec2(1180.0, 680.0);
pub(crate) const MARGIN: f32 = 26.0;
/// The heights of the strips above and below a level in play.
pub(crate) const HEADER: f32 = 74.0;
pub(crate) const FOOTER: f32 = 100.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    /// In units.
    pub size: Vec2,
    /// Pixels to a unit.
    pub unit: f32,
}

impl Viewport {
    pub fn new(pixels: Vec2, dpi_scale: f32) -> Self {
        let pixels = pixels.max(Vec2::splat(64.0));
        let unit =
            (pixels / SMALLEST).min_element().min(dpi_scale).max((pixels / ROOMY).min_element());
        Self { size: pixels / unit, unit }
    }

    pub fn bounds(self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    pub fn centre(self) -> Vec2 {
        self.size / 2.0
    }

    /// The full width, between a strip at the top and one at the bottom.
    pub fn between(self, top: f32, bottom: f32) -> Rect {
        Rect { min: vec2(0.0, top), max: self.size - vec2(0.0, bottom) }
    }

    /// A strip along the bottom.
    pub fn footer(self, height: f32) -> Rect {
        self.between(self.size.y - height, 0.0)
    }

    pub fn pixels(self, rect: Rect) -> Rect {
        Rect { min: (rect.min * self.unit).round(), max: (rect.max * self.unit).round() }
    }
}

/// `first` and as many more like it as are wanted, in rows of `columns`, with `gap` between.
pub(crate) fn grid(first: Rect, columns: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let place = move |index: usize| vec2((index % columns) as f32, (index / columns) as f32);
    (0..).map(move |index| first.moved((first.size() + gap) * place(index)))
}

pub(crate) fn row(first: Rect, gap: f32) -> impl Iterator<Item = Rect> {
    grid(first, usize::MAX, gap)
}

pub(crate) fn column(first: Rect, gap: f32) -> impl Iterator<Item = Rect> {
    grid(first, 1, gap)
}

/// A row of `count` with its middle on `centre`.
pub(crate) fn centred_row(
    centre: Vec2,
    size: Vec2,
    count: usize,
    gap: f32,
) -> impl Iterator<Item = Rect> {
    let first = centre - vec2((size.x + gap) * (count as f32 - 1.0) / 2.0, 0.0);
    row(Rect::around(first, size), gap).take(count)
}

/// `whole` cut into a row of `count` equal parts.
pub(crate) fn split(whole: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    let width = (whole.size().x + gap) / count as f32 - gap;
    row(Rect { max: vec2(whole.min.x + width, whole.max.y), ..whole }, gap).take(count)
}
