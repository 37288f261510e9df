//! What outlasts a moment of play: progress, bookmarks, the level's file and saved tests.

mod bookmarks;
mod recorder;
pub(super) mod snapshot_test;
mod watch;

pub(in crate::screens) use bookmarks::Bookmarks;
pub(super) use recorder::Recorder;
pub(super) use watch::Watch;
