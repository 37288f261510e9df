//! A level being played, in either mode.

mod controls;
mod describe;
mod flag;
mod hints;
mod hud;
mod pointer;
mod recorder;
mod remarks;
mod rope;
mod screen;
mod session;
mod snapshot_test;
mod source;
mod view;
mod watch;
mod wire;

pub(super) use describe::{place, tile_name};
pub(super) use screen::Play;
pub(crate) use wire::SECONDS_A_PERFORMED_MOVE;
