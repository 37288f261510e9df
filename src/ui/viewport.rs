//! The window, measured in units that grow with it.

use glam::{Vec2, vec2};

use crate::scene::Rect;

/// A window larger than this many units scales up rather than spreads out.
const LARGE: Vec2 = vec2(1180.0, 680.0);
/// The least side of a control for a finger, in units.
pub(crate) const THUMB: f32 = 44.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    /// In units.
    pub size: Vec2,
    /// Pixels per unit.
    pub unit: f32,
    /// The player is using fingers.
    pub is_touched: bool,
    /// The text size setting, as a factor.
    pub text_scale: f32,
}

impl Viewport {
    pub fn new(pixels: Vec2, dpi_scale: f32) -> Self {
        let pixels = pixels.max(Vec2::splat(64.0));
        let unit = dpi_scale.max((pixels / LARGE).min_element());
        Self { size: pixels / unit, unit, is_touched: false, text_scale: 1.0 }
    }

    /// Like a phone held upright.
    pub fn is_tall(self) -> bool {
        self.size.x < self.size.y
    }

    /// Like a phone held sideways.
    pub fn is_short(self) -> bool {
        !self.is_tall() && self.size.y < 470.0
    }

    /// The space to leave at the window's sides.
    pub fn margin(self) -> f32 {
        if self.size.min_element() < 470.0 { 12.0 } else { 26.0 }
    }

    pub fn bounds(self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    pub fn pixels(self, rect: Rect) -> Rect {
        Rect { min: (rect.min * self.unit).round(), max: (rect.max * self.unit).round() }
    }
}
