//! Drawing what is on the board: its pieces, robots and lights.

pub(crate) mod block;
pub(crate) mod light;
pub(crate) mod pieces;
pub(crate) mod robot;
pub(crate) mod seams;
pub(crate) mod winch;
