//! What a program holds down for one tick.

use std::ops::BitOr;

use crate::level::moves::Held;

/// The keys held during one tick of a rope level. Join them with `|`: `Keys::RIGHT | Keys::JUMP`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Keys(pub(super) Held);

impl Keys {
    /// `.` in a move string.
    pub const NONE: Self =
        Self(Held { left: false, right: false, up: false, down: false, jump: false });
    /// `L`: run or steer.
    pub const LEFT: Self = Self(Held { left: true, ..Self::NONE.0 });
    /// `R`: run or steer.
    pub const RIGHT: Self = Self(Held { right: true, ..Self::NONE.0 });
    /// `U`: wind in, or climb.
    pub const UP: Self = Self(Held { up: true, ..Self::NONE.0 });
    /// `D`: pay out slowly.
    pub const DOWN: Self = Self(Held { down: true, ..Self::NONE.0 });
    /// `J`: jump.
    pub const JUMP: Self = Self(Held { jump: true, ..Self::NONE.0 });
}

impl BitOr for Keys {
    type Output = Self;

    fn bitor(self, Self(other): Self) -> Self {
        Self(Held {
            left: self.0.left || other.left,
            right: self.0.right || other.right,
            up: self.0.up || other.up,
            down: self.0.down || other.down,
            jump: self.0.jump || other.jump,
        })
    }
}
