//! Playing a wire puzzle.

mod adviser;
mod describe;
mod pointer;
mod refusal;
mod remarks;
mod session;

pub(in crate::screens) use describe::{place, tile_name};
pub(crate) use session::SECONDS_A_PERFORMED_MOVE;
pub(super) use session::WireSession;
