//! The tabs of level select.

use crate::campaign::{LevelId, Shelf};
use crate::screens::prelude::*;

/// The campaign's levels are in three lists. A collection that was opened has only its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    House,
    Own,
    Archive,
}

impl Section {
    pub fn of(id: LevelId, app: &AppState) -> Self {
        match app.library.chapters[id.0].shelf {
            Shelf::House => Self::House,
            Shelf::Archive => Self::Archive,
            _ => Self::Own,
        }
    }

    pub fn name(self) -> &'static str {
        ["The house", "Your puzzles", "Archive"][self as usize]
    }
}
