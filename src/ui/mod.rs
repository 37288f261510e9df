//! Input, layout and widgets. Knows no screen and no platform.

mod camera;
mod draw;
mod held;
pub(crate) mod icons;
mod input;
mod keys;
pub(crate) mod layout;
mod menu;
mod pad;
mod text_field;
mod touch;

pub(crate) use camera::Camera;
pub(crate) use draw::Ui;
pub(crate) use held::HeldKeys;
pub(crate) use input::{Button, Command, Device, Input, Key, Press};
pub(crate) use keys::KeyLayout;
pub(crate) use layout::{Form, Viewport};
pub(crate) use menu::{Menu, Prompt};
pub(crate) use pad::{Axis, Pad, PadButton, PadEvent};
pub(crate) use text_field::{Clipboard, ClipboardResult, TextBox, TextField, Typed};
pub(crate) use touch::{Fingers, Keypad, Phase, Touched};
