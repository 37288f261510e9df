//! From keys, gamepads and fingers to the one kind of input that screens see.

mod events;
mod held;
mod keys;
mod pad;
mod touch;

pub(crate) use events::{Button, Command, Device, Input, Key, Press};
pub(crate) use held::HeldKeys;
pub(crate) use keys::KeyLayout;
pub(crate) use pad::{Axis, Pad, PadButton, PadEvent};
pub(crate) use touch::{Fingers, Keypad, Phase, Touched};
