//! Playing a rope level.

mod flag;
mod session;

pub(super) use session::RopeSession;
