//! Conversion between a game's floats and the world's integers.

use glam::{IVec2, Vec2};

/// How many of the world's units make one of the game's, such as a pixel or a metre.
///
/// ```
/// use tautline::plane::{IVec2, Scale, Vec2};
///
/// const PIXELS: Scale = Scale::new(256.0);
/// assert_eq!(PIXELS.to_world([1.5, -0.001]), IVec2::new(384, 0));
/// assert_eq!(PIXELS.to_game([384, 64]), Vec2::new(1.5, 0.25));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale(f64);

impl Scale {
    /// A scale with `units` of the world to one of the game's.
    ///
    /// # Panics
    /// When `units` is not a positive, finite number.
    pub const fn new(units: f64) -> Self {
        assert!(units > 0.0 && units.is_finite(), "a scale must be a positive, finite number");
        Self(units)
    }

    /// The nearest point of the world. A coordinate that is too large or is not a number gives one
    /// that every call refuses as [`OutOfRange`](super::Error::OutOfRange).
    pub fn to_world(self, point: impl Into<Vec2>) -> IVec2 {
        let scaled = point.into().as_dvec2() * self.0;
        IVec2::select(scaled.is_nan_mask(), IVec2::MAX, scaled.round().as_ivec2())
    }

    /// A point of the world in the game's units.
    pub fn to_game(self, point: impl Into<IVec2>) -> Vec2 {
        (point.into().as_dvec2() / self.0).as_vec2()
    }

    /// A length or a radius in the world's units.
    pub fn length_to_world(self, length: f32) -> f64 {
        f64::from(length) * self.0
    }

    /// A length in the game's units.
    pub fn length_to_game(self, length: f64) -> f32 {
        (length / self.0) as f32
    }
}
