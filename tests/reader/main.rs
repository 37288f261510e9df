//! The puzzle reader: what it forgives, what it refuses, and how it says so.

mod accepted;
mod docs;
mod limits;
mod mistakes;
mod move_strings;
mod pasted;
mod places;

use tautline::{Puzzle, PuzzleError};

fn refusal(text: &str) -> PuzzleError {
    text.parse::<Puzzle>().expect_err("the puzzle should be refused")
}

/// Loads `bytes` from a real file called `name`.
fn load(name: &str, bytes: &[u8]) -> Result<Puzzle, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    Puzzle::load(&path).map_err(|error| error.to_string().replace(path.to_str().unwrap(), name))
}
