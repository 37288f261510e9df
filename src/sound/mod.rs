//! Sound as samples, for a host to play.

mod effects;

pub(crate) use effects::{RATE, Sound};
