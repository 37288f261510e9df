//! Saving the present play as a snapshot test that is ready to run.

use crate::level::{Mode, Puzzle};
use crate::rules::{Game, RopeGame};
use crate::screens::app_state::AppState;
use crate::screens::transfer::send_out;

pub(in crate::screens::play) fn save(puzzle: &Puzzle, moves: &str, app: &mut AppState) {
    let words =
        puzzle.title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem =
        ["play"].into_iter().chain(words.take(5)).collect::<Vec<_>>().join("_").to_lowercase();
    let folder = app.storage.real_path(&app.storage.home().data.join("tests"));
    let names = (1..).map(|number| format!("{stem:.60}_{number}"));
    let mut paths = names.map(|name| (folder.join(&name).with_extension("rs"), name));
    let (path, name) = paths.find(|(path, _)| !app.storage.exists(path)).unwrap_or_default();
    send_out(&path, source(&name, puzzle, moves).as_bytes(), app);
}

/// Only the rules and the map are written, so no text of an author's ends up in the code.
fn source(name: &str, puzzle: &Puzzle, moves: &str) -> String {
    let (kind, call, value, expected) = if puzzle.mode == Mode::Rope {
        let mut game = RopeGame::start(puzzle);
        // A replay that was made elsewhere can touch a fuse, at which `walk` would stop.
        let call = if game.clone().walk(moves).is_ok() { "walk" } else { "play" };
        let _ = game.play(moves);
        ("RopeGame", call, "game", game.to_string())
    } else {
        let mut game = Game::start(puzzle);
        let _ = game.play(moves);
        ("Game", "walk", "game.wire()", game.wire().to_string())
    };
    let (rules, expected) =
        (puzzle.rules_toml().replace('"', "'"), expected.replace('\n', "\n    "));
    format!(
        r#"#[test]
fn {name}() -> Result<(), Box<dyn std::error::Error>> {{
    let text = r"
{rules}";
    let mut game = tautline::{kind}::new(&text.parse()?)?;
    game.{call}("{moves}")?;
    insta::assert_snapshot!({value}, @"
    {expected}
    ");
    Ok(())
}}
"#
    )
}
