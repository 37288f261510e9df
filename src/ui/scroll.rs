//! How far a list has been scrolled. It glides to where it is sent.

use glam::Vec2;

use crate::scene::Rect;

/// A flick carries on for this many times the finger's last movement.
const FLICK: f32 = 14.0;
/// How much beyond a revealed widget is shown too, in units, so that its heading or neighbour shows.
const CONTEXT: f32 = 56.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Scroll {
    pub shown: Vec2,
    target: Vec2,
    /// How far it can go.
    pub range: Vec2,
    /// How far a finger has just moved it.
    speed: Vec2,
}

impl Scroll {
    pub fn set_range(&mut self, range: Vec2) {
        // Less than a unit of overflow is only rounding.
        self.range = Vec2::select(range.cmpgt(Vec2::ONE), range, Vec2::ZERO);
        self.shown = self.shown.min(self.range);
        self.glide_by(Vec2::ZERO);
    }

    pub fn glide_by(&mut self, by: Vec2) {
        self.target = (self.target + by).clamp(Vec2::ZERO, self.range);
    }

    pub fn jump_to(&mut self, offset: Vec2) {
        self.target = offset.clamp(Vec2::ZERO, self.range);
        self.arrive();
    }

    pub fn arrive(&mut self) {
        self.shown = self.target;
    }

    pub fn drag(&mut self, by: Vec2) {
        self.speed = by;
        self.jump_to(self.shown - by);
    }

    pub fn let_go(&mut self) {
        let speed = std::mem::take(&mut self.speed);
        self.glide_by(-FLICK * speed);
    }

    /// Moves no further than it must to show `rect` in `window`. Neither has been scrolled.
    pub fn reveal(&mut self, rect: Rect, window: Rect) {
        let context = ((window.size() - rect.size()) / 2.0).clamp(Vec2::ZERO, Vec2::splat(CONTEXT));
        let wanted =
            self.target.max(rect.max + context - window.max).min(rect.min - context - window.min);
        self.glide_by(wanted - self.target);
    }

    /// Tells whether it moved.
    pub fn update(&mut self, seconds: f32, is_instant: bool) -> bool {
        let (before, kept) = (self.shown, (-12.0 * seconds).exp());
        self.speed *= kept;
        let gap = (self.target - self.shown) * kept;
        self.shown = if is_instant || gap.length() < 1.0 { self.target } else { self.target - gap };
        self.shown != before
    }
}
