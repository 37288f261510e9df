//! The shipped levels, through the public API. `tautline check puzzles` proves their pars.

use std::collections::HashMap;
use std::path::PathBuf;

use tautline::{Collection, Game, Mode, Puzzle, RopeGame};

fn levels() -> Vec<(PathBuf, Puzzle)> {
    let campaign = Collection::load("puzzles").unwrap();
    campaign.puzzles().map(|(path, puzzle)| (path.to_owned(), puzzle.clone())).collect()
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
    for (path, puzzle) in levels() {
        assert!(puzzle.hints().first().is_some_and(|hint| !hint.is_empty()), "{path:?}");
    }
}
