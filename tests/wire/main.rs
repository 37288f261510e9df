//! The wire and the rules, against fixed cases and a slow reference that shares no code with them.

mod boards;
mod cases;
mod invariants;
mod laps;
mod maze;
mod play;
mod properties;
mod reference;
mod splices;
mod twins;
mod winch;

use tautline::Game;

fn start(text: &str) -> Game {
    Game::new(&text.parse().unwrap()).unwrap()
}
