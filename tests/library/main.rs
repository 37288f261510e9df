//! What the library gives a programmer who tests with it. Their snapshots hold the forms that are
//! pinned here, so none may change.

mod collections;
mod forms;
mod manual;
#[cfg(feature = "pictures")]
mod pictures;
mod rope;
mod solver;

use tautline::{Game, Puzzle};

fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

fn game(text: &str) -> Game {
    Game::new(&puzzle(text)).unwrap()
}

fn json(value: impl serde::Serialize) -> String {
    serde_json::to_string(&value).unwrap()
}
