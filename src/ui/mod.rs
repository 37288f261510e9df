//! The one layer that presents every screen. It knows no screen and no platform.
//!
//! A screen describes itself as a tree of [`Node`]s, built with the functions in [`widgets`]. A
//! [`Presenter`] derives the rest from that tree: layout, focus, hit-testing, scrolling, painting,
//! and the [`Outline`] that a screen reader is given.

mod camera;
mod focus;
mod frame;
pub(crate) mod icons;
mod input;
mod layout;
mod node;
mod outline;
mod paint;
mod presenter;
mod routing;
mod scroll;
mod text_field;
mod viewport;
pub(crate) mod widgets;

pub(crate) use camera::Camera;
pub(crate) use frame::Frame;
pub(crate) use input::{Axis, Button, Command, Device, Fingers, HeldKeys, Input, Key, KeyLayout};
pub(crate) use input::{Keypad, Pad, PadButton, PadEvent, Phase, Press, Touched};
pub(crate) use node::{Ink, Node, Role, Surface, Widget};
pub(crate) use outline::{Element, Gesture, Outline};
pub(crate) use presenter::Presenter;
pub(crate) use routing::Event;
pub(crate) use text_field::{Clipboard, ClipboardResult, TextField, Typed};
pub(crate) use viewport::{THUMB, Viewport};
