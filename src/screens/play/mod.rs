//! A level being played, in either mode.

mod controls;
mod hints;
mod house;
mod hud;
mod keeping;
mod rope;
mod screen;
mod session;
mod source;
mod start;
mod timeline;
mod turn;
mod view;
mod wire;

pub(super) use house::{HousePicture, HouseScreen};
pub(super) use keeping::Bookmarks;
pub(super) use screen::Play;
pub(crate) use wire::SECONDS_A_PERFORMED_MOVE;
pub(super) use wire::{place, tile_name};
