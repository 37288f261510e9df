//! Drawing on the board.

pub(super) mod board_editor;
pub(super) mod clipboard;
pub(super) mod gesture;
pub(super) mod guides;
pub(super) mod region;
