//! Input, layout and widgets. Knows no screen and no platform.

mod camera;
mod frame;
pub(crate) mod icons;
mod input;
pub(crate) mod layout;
mod menu;
mod text_field;

pub(crate) use camera::Camera;
pub(crate) use frame::Frame;
pub(crate) use input::{
    Axis, Button, Command, Device, Fingers, HeldKeys, Input, Key, KeyLayout, Keypad,
};
pub(crate) use input::{Pad, PadButton, PadEvent, Phase, Press, Touched};
pub(crate) use layout::{Form, Viewport};
pub(crate) use menu::{Menu, Prompt};
pub(crate) use text_field::{Clipboard, ClipboardResult, TextBox, TextField, Typed};
