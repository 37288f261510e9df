//! The browser's host. The page, each search's worker and the sound's worklet all run this one
//! program, and come in through `start`, `work` and `Loudspeaker`. `assets/web/` has their glue.

mod canvas;
mod clipboard;
mod dom;
mod events;
mod field;
mod files;
mod gamepad;
mod history;
mod page;
mod screen_reader;
mod speaker;
mod workers;

use wasm_bindgen::prelude::*;

use crate::level::Puzzle;
use crate::rules::RopeGame;
use crate::save::fingerprint;
use dom::Program;

/// `script` is the address of the glue, `address` is the page that shared links name, and
/// `collection` is a zip to play in place of the campaign.
#[wasm_bindgen]
pub async fn start(
    script: String,
    address: String,
    collection: Option<Vec<u8>>,
) -> Result<(), JsValue> {
    dom::log_panics();
    canvas::load_font().await?;
    page::open(Program { script, module: wasm_bindgen::module() }, address, collection)?;
    events::listen();
    Ok(())
}

/// For the tests: the hash that `tests/rope.rs` pins, if a rope level's solution wins.
#[wasm_bindgen]
pub fn replay_hash(text: &str) -> Option<String> {
    let puzzle: Puzzle = text.parse().ok()?;
    let (mut game, mut bytes) = (RopeGame::new(&puzzle).ok()?, Vec::new());
    for run in puzzle.solution()?.split_whitespace() {
        game.play(run).ok()?;
        bytes.extend(game.nodes().flat_map(|node| [node.x, node.y]).flat_map(f64::to_le_bytes));
    }
    game.is_solved().then(|| fingerprint(&bytes))
}
