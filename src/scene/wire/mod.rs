//! Drawing the wire and the rope.

pub(crate) mod cord;
pub(crate) mod motion;
pub(crate) mod range_arc;
pub(crate) mod taut;
pub(crate) mod wire_path;
