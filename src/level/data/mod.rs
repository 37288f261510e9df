//! A level as plain data: its settings, board and tiles, and the moves that are played on it.

pub(crate) mod board;
pub(crate) mod idea;
pub(crate) mod moves;
pub(crate) mod puzzle;
pub(crate) mod theme;
pub(crate) mod tile;
