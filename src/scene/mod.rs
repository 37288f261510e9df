//! Turns a game state into a list of plain shapes, which the window, the browser and `export` then
//! paint.

mod board;
mod draw;
mod rooms;
mod stage;
#[cfg(test)]
mod tests;
mod wire;

pub(crate) use board::robot::{Mood, Robot};
pub(crate) use board::swatch::draw_tile;
pub(crate) use draw::ambience::Ambience;
pub(crate) use draw::damage::Damage;
pub(crate) use draw::font;
pub(crate) use draw::palette::{Palette, Rgba};
pub(crate) use draw::pen::Pen;
pub(crate) use draw::shapes::{Align, Label, Layer, Rect, Scene, Shape};
pub(crate) use draw::view::View;
pub(crate) use rooms::house::{House, Lighting, Plot, draw_bulb, draw_diamond};
pub(crate) use rooms::room::Room;
pub(crate) use stage::{Ghost, Stage};
pub(crate) use wire::taut::BENDS_IN_A_STILL;
