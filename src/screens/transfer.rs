//! Files that leave the game, and progress that comes into it from another device.

use super::shared::Shared;
use crate::campaign::{Gift, shelving};
use crate::level::{Puzzle, decode};
use crate::save::{PathKind, Progress, Saved, parse};

/// Saves a file where the player will look for it.
pub(super) fn send_out(name: &str, bytes: &[u8], shared: &mut Shared) {
    let storage = &*shared.storage;
    let path = shelving::unused(&storage.outbox().join(name), storage);
    shared.notify(match storage.write_puzzle(&path, bytes) {
        Ok(()) => format!("Saved {}", path.display()),
        Err(error) => error.in_one_line(),
    });
}

pub(super) fn export_progress(shared: &mut Shared) {
    match shared.progress.to_file() {
        Ok(text) => send_out("tautline-progress.toml", text.as_bytes(), shared),
        Err(error) => shared.notify(format!("Your progress cannot be exported: {error}.")),
    }
}

/// Tells whether `gift` was meant as progress, rather than as puzzles.
pub(super) fn import_progress(gift: &Gift, shared: &mut Shared) -> bool {
    let bytes = match gift {
        Gift::Text(text) => text.clone().into_bytes(),
        Gift::Dropped(path) if shared.storage.kind(path) == PathKind::File => {
            shared.storage.read(path).unwrap_or_default()
        }
        Gift::Dropped(_) => return false,
    };
    let text = decode(&bytes).unwrap_or_default();
    let starts = ["[levels", "[series]", "endless ="];
    let has_signs = text.lines().any(|line| starts.iter().any(|start| line.starts_with(start)));
    if !has_signs || text.parse::<Puzzle>().is_ok() {
        return false;
    }
    match parse::<Progress>(&bytes) {
        Ok(other) => {
            let (before, theirs) = (shared.progress.win_count(), other.win_count());
            shared.progress.change(move |progress| progress.import(&other));
            let new = shared.progress.win_count().saturating_sub(before);
            shared.notify(format!("Progress imported. Levels won: {theirs}, with {new} new here."));
        }
        Err(trouble) => {
            shared.notify(format!("Nothing is imported: that progress {}.", trouble.cause()))
        }
    }
    true
}
