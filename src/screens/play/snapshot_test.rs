//! Saving the present play as a snapshot test that is ready to run.

use crate::level::{Mode, Puzzle};
use crate::rules::{Game, RopeGame};
use crate::screens::shared::Shared;

pub(super) fn save(puzzle: &Puzzle, moves: &str, shared: &mut Shared) {
    let words =
        puzzle.title.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let stem =
        ["play"].into_iter().chain(words.take(5)).collect::<Vec<_>>().join("_").to_lowercase();
    let folder = shared.storage.home().data.join("tests");
    let path = shared.storage.unused_path(&|number| folder.join(format!("{stem:.60}_{number}.rs")));
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let written = shared.storage.write(&path, source(&name, puzzle, moves).as_bytes());
    shared.notify(match written {
        Ok(()) => format!("Saved this play as a snapshot test: {}", path.display()),
        Err(error) => format!("Cannot save {}: {error}", path.display()),
    });
}

/// Only the rules and the map are written, so no text of an author's ends up in the code.
fn source(name: &str, puzzle: &Puzzle, moves: &str) -> String {
    let (kind, value, expected) = if puzzle.mode == Mode::Rope {
        let mut game = RopeGame::start(puzzle);
        let _ = game.play(moves);
        ("RopeGame", "game", game.to_string())
    } else {
        let mut game = Game::start(puzzle);
        let _ = game.play(moves);
        ("Game", "game.wire()", game.wire().to_string())
    };
    let (rules, expected) =
        (puzzle.rules_toml().replace('"', "'"), expected.replace('\n', "\n    "));
    format!(
        r#"#[test]
fn {name}() -> Result<(), Box<dyn std::error::Error>> {{
    let text = r"
{rules}";
    let mut game = tautline::{kind}::new(&text.parse()?)?;
    game.play("{moves}")?;
    insta::assert_snapshot!({value}, @"
    {expected}
    ");
    Ok(())
}}
"#
    )
}
