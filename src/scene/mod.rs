//! Turns a game state into paths with brushes, which the window, the browser and `export` then
//! paint.

mod art;
mod board;
mod draw;
mod rooms;
mod stage;
mod staging;
#[cfg(test)]
mod tests;
mod wire;

pub(crate) use board::pieces::draw_tile;
pub(crate) use board::robot::{Mood, Robot};
pub(crate) use draw::ambience::Ambience;
pub(crate) use draw::damage::Damage;
pub(crate) use draw::font;
pub(crate) use draw::palette::{Palette, Rgba};
pub(crate) use draw::path::{Path, point};
pub(crate) use draw::pen::Pen;
pub(crate) use draw::rect::Rect;
pub(crate) use draw::shapes::{Align, Brush, Label, Layer, MITRE_LIMIT, Scene, Shape};
pub(crate) use draw::view::{Border, View};
pub(crate) use rooms::dressing::{Dressing, ThingKind, ThingLook, ThingState};
pub(crate) use rooms::room::Room;
pub(crate) use stage::{Ghost, Stage};
pub(crate) use wire::taut::BENDS_IN_A_STILL;
