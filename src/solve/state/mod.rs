//! How the solver stores states, and makes moves between them.

pub(crate) mod layouts;
pub(crate) mod seen;
pub(crate) mod space;
pub(crate) mod swing_cache;
pub(crate) mod touches;
pub(crate) mod tree;
mod tug;
