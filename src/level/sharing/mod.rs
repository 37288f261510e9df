//! The forms in which puzzles are passed around: share codes, zips, and folders of chapters.

pub(crate) mod chapters;
pub(crate) mod code;
pub(crate) mod collection;
pub(crate) mod folders;
pub(crate) mod input;
pub(crate) mod opened;
pub(crate) mod pack;
