//! Where things go: the window in units that grow with it, and rows, columns and grids in it.

use glam::{Vec2, vec2};

use crate::scene::Rect;

/// Every screen fits in this many units, in each [`Form`].
pub(crate) const SMALLEST: Vec2 = vec2(800.0, 600.0);
const SMALLEST_UPRIGHT: Vec2 = vec2(360.0, 600.0);
const SMALLEST_SIDEWAYS: Vec2 = vec2(690.0, 340.0);
/// A window that would shrink the roomy form by more than this gets a phone's.
pub(crate) const LEAST_SCALE: f32 = 0.8;
/// A window larger than this scales up rather than spreads out.
const LARGE: Vec2 = vec2(1180.0, 680.0);
/// The least side of a button for a finger.
pub(crate) const THUMB: f32 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Roomy,
    /// A phone, held either way.
    Upright,
    Sideways,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    /// In units.
    pub size: Vec2,
    /// Pixels to a unit.
    pub unit: f32,
    pub form: Form,
    /// The player is using fingers.
    pub is_touched: bool,
}

impl Viewport {
    pub fn new(pixels: Vec2, dpi_scale: f32) -> Self {
        let pixels = pixels.max(Vec2::splat(64.0));
        let (form, least) = match (pixels / SMALLEST).min_element() / dpi_scale {
            LEAST_SCALE.. => (Form::Roomy, SMALLEST),
            _ if pixels.x < pixels.y => (Form::Upright, SMALLEST_UPRIGHT),
            _ => (Form::Sideways, SMALLEST_SIDEWAYS),
        };
        let unit =
            (pixels / least).min_element().min(dpi_scale).max((pixels / LARGE).min_element());
        Self { size: pixels / unit, unit, form, is_touched: false }
    }

    /// The one of three that is for this form: roomy, upright or sideways.
    pub fn pick<T>(self, roomy: T, upright: T, sideways: T) -> T {
        match self.form {
            Form::Roomy => roomy,
            Form::Upright => upright,
            Form::Sideways => sideways,
        }
    }

    /// Whether buttons take the place of prompts that name keys.
    pub fn is_for_thumbs(self) -> bool {
        self.is_touched || self.form != Form::Roomy
    }

    pub fn margin(self) -> f32 {
        self.pick(26.0, 12.0, 12.0)
    }

    /// The strip that has a screen's heading.
    pub fn header(self) -> Rect {
        Rect::new(0.0, 0.0, self.size.x, self.pick(74.0, 56.0, 52.0))
    }

    /// Where a level's room is, between its figures and its message.
    pub fn stage(self) -> Rect {
        self.between(self.pick(74.0, 112.0, 54.0), self.pick(100.0, 142.0, 44.0))
    }

    /// A panel in the middle, made narrower if need be.
    pub fn dialog(self, width: f32, height: f32) -> Rect {
        Rect::around(self.centre(), vec2(width.min(self.size.x - 20.0), height))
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

/// `whole` cut into `count` equal parts, in rows of `columns`.
pub(crate) fn fill(
    whole: Rect,
    count: usize,
    columns: usize,
    gap: f32,
) -> impl Iterator<Item = Rect> {
    let parts = vec2(columns as f32, count.div_ceil(columns.max(1)) as f32);
    let first = Rect { max: whole.min + (whole.size() + gap) / parts - gap, ..whole };
    grid(first, columns, gap).take(count)
}

/// `whole` cut into a row of `count` equal parts.
pub(crate) fn split(whole: Rect, count: usize, gap: f32) -> impl Iterator<Item = Rect> {
    fill(whole, count, count, gap)
}

/// A row of buttons in the middle of `strip`, each as near to `width` as fits.
pub(crate) fn buttons(strip: Rect, count: usize, width: f32) -> impl Iterator<Item = Rect> {
    const GAP: f32 = 8.0;
    let width = ((width + GAP) * count as f32 - GAP).min(strip.size().x - 2.0 * GAP);
    split(Rect::around(strip.centre(), vec2(width, THUMB)), count, GAP)
}
