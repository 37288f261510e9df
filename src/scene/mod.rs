//! A state as plain shapes, for the window and for files alike.

mod ambience;
mod block;
mod cord;
mod damage;
mod drawing;
mod faces;
pub(crate) mod font;
mod house;
mod light;
mod motion;
mod palette;
mod pen;
mod pieces;
mod poster;
mod reach;
mod robot;
mod room;
mod shapes;
mod sheet;
mod stage;
mod swatch;
mod taut;
mod terrain;
#[cfg(test)]
mod tests;
mod view;
mod wire_path;

pub(crate) use ambience::Ambience;
pub(crate) use damage::Damage;
pub(crate) use house::{House, Lighting, Plot, draw_bulb, draw_diamond};
pub(crate) use palette::{Palette, Rgba};
pub(crate) use pen::Pen;
pub(crate) use poster::{Poster, icon};
pub(crate) use robot::{Mood, Robot};
pub(crate) use room::Room;
pub(crate) use shapes::{Align, Label, Layer, Rect, Scene, Shape};
pub(crate) use sheet::{Card, Section, Sheet};
pub(crate) use stage::{Ghost, Stage};
pub(crate) use swatch::draw_tile;
pub(crate) use taut::BENDS_IN_A_STILL;
pub(crate) use view::View;
