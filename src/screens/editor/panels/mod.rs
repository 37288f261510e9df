//! The controls round the board.

pub(super) mod brushes;
pub(super) mod rules;
pub(super) mod toolbar;
