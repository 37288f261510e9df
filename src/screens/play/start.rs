//! Choosing the session for a puzzle's mode.

use super::rope::RopeSession;
use super::session::Session;
use super::wire::WireSession;
use crate::level::{Mode, Puzzle};

/// Starts `puzzle` after `moves`, or at the start if they cannot be read.
pub(super) fn start_session(puzzle: &Puzzle, moves: &str) -> Box<dyn Session> {
    match puzzle.mode {
        Mode::Wire => Box::new(WireSession::new(puzzle, moves)),
        Mode::Rope => Box::new(RopeSession::new(puzzle, moves)),
    }
}
