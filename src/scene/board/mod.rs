//! Drawing the board: its terrain, pieces, robots and lighting.

pub(crate) mod block;
pub(crate) mod faces;
pub(crate) mod light;
pub(crate) mod pieces;
pub(crate) mod robot;
pub(crate) mod swatch;
pub(crate) mod terrain;
pub(crate) mod winch;
