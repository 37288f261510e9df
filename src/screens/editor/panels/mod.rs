//! The controls round the board.

pub(super) mod bars;
pub(super) mod brushes;
pub(super) mod drawer;
pub(super) mod panel;
pub(super) mod toolbar;
