//! The shipped levels, through the public API. `tautline check puzzles` proves their pars.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use tautline::{Game, Mode, Puzzle, RopeGame};

fn is_level(path: &Path) -> bool {
    path.extension() == Some("toml".as_ref()) && !path.ends_with("chapter.toml")
}

fn levels() -> Vec<(PathBuf, Puzzle)> {
    let entries =
        |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let chapters = entries(Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles"));
    let files =
        chapters.filter(|path| path.is_dir()).flat_map(entries).filter(|path| is_level(path));
    files.map(|path| (path.clone(), Puzzle::load(&path).unwrap())).collect()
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
    insta::glob!("../puzzles", "*/*.toml", |path| {
        let puzzle = is_level(path).then(|| Puzzle::load(path).unwrap());
        if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.mode() == Mode::Wire) {
            insta::assert_snapshot!("wire", won(&puzzle).wire());
        }
    });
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
    assert!(of_mode(Mode::Wire).count() >= 60);
    assert!(of_mode(Mode::Rope).count() >= 6);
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
