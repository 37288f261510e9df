//! The hints that a player has been given, and the list on which they can be read again.

mod book;
mod list;

pub(super) use book::HintBook;
