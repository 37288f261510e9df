//! The shipped levels, through the public API. `tautline check puzzles` proves their pars.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use tautline::{Game, Mode, Puzzle, RopeGame};

fn is_level(path: &Path) -> bool {
    path.extension() == Some("toml".as_ref()) && !path.ends_with("chapter.toml")
}

fn levels() -> Vec<(PathBuf, Puzzle)> {
    let (mut open, mut levels) =
        (vec![Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles")], Vec::new());
    while let Some(path) = open.pop() {
        open.extend(fs::read_dir(&path).into_iter().flatten().map(|entry| entry.unwrap().path()));
        levels.extend(is_level(&path).then(|| (path.clone(), Puzzle::load(&path).unwrap())));
    }
    levels
}

fn of_mode(mode: Mode) -> impl Iterator<Item = Puzzle> {
    levels().into_iter().map(|level| level.1).filter(move |puzzle| puzzle.mode() == mode)
}

fn won(puzzle: &Puzzle) -> Game {
    let mut game = Game::new(puzzle).unwrap();
    assert_eq!(game.play(puzzle.solution().unwrap()).unwrap(), [], "{}", puzzle.title());
    assert!(game.is_solved(), "{}", puzzle.title());
    game
}

#[test]
fn each_solution_wins_with_its_known_wire() {
    for (path, puzzle) in levels().into_iter().filter(|level| level.1.mode() == Mode::Wire) {
        // Without its number or folder, so that a level can be moved.
        let name = path.file_stem().unwrap().to_str().unwrap().split_once('-').unwrap().1;
        insta::with_settings!({ snapshot_suffix => name }, {
            insta::assert_snapshot!("wire", won(&puzzle).wire());
        });
    }
}

#[test]
fn each_rope_solution_wins() {
    for puzzle in of_mode(Mode::Rope) {
        let mut game = RopeGame::new(&puzzle).unwrap();
        game.play(puzzle.solution().unwrap()).unwrap();
        assert!(game.is_solved(), "{}", puzzle.title());
    }
}

#[test]
fn the_campaign_is_full_length() {
    assert!(of_mode(Mode::Wire).count() >= 130);
    assert!(of_mode(Mode::Rope).count() >= 12);
}

#[test]
fn some_solution_holds_forty_bends() {
    let bends = |puzzle| won(&puzzle).wire().points().filter(|point| point.side.is_some()).count();
    assert!(of_mode(Mode::Wire).map(bends).max() >= Some(40));
}

#[test]
fn titles_are_distinct() {
    let mut owners = HashMap::new();
    for (path, puzzle) in levels() {
        assert_eq!(owners.insert(puzzle.title().to_lowercase(), path.clone()), None, "{path:?}");
    }
}

#[test]
fn every_level_has_a_hint() {
    for (path, _) in levels() {
        let table: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
        let first = table.get("hints").and_then(|hints| hints.get(0)?.as_str());
        assert!(first.is_some_and(|hint| !hint.is_empty()), "{path:?}");
    }
}
