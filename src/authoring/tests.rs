//! Tests of the author's tools, mostly against the solver's plain reference search.

use super::*;
use crate::grid::Cell;
use crate::level::{Puzzle, Tile};
use crate::rules::Game;
use crate::solve::tests::boards::random_puzzles;
use crate::solve::tests::{assert_wins, budget, count_of, load, plain, solution_of};
use crate::solve::{Budget, Count, flaw_in_solution, list_solutions};

#[test]
fn edits_leave_the_chosen_solution_and_no_other() {
    let (mut fixed, mut with_pieces, mut tried) = (0, 0, 0);
    for puzzle in random_puzzles(13, 250) {
        if plain::search(&Game::start(&puzzle)).is_none_or(|truth| !(2..8).contains(&truth.len())) {
            continue;
        }
        let mut routes = Vec::new();
        list_solutions(&puzzle, 2, &mut budget(), &mut |found| routes.push(found.steps)).unwrap();
        let keep = &routes[tried % 2];
        tried += 1;
        let assert_unique = |edits: &[PuzzleEdit]| {
            let game = Game::start(&PuzzleEdit::all_applied_to(edits, &puzzle));
            let is_unique = plain::search(&game).is_none_or(|truth| truth.len() == 1);
            assert!(is_unique, "{edits:?}\n{}", puzzle.to_toml());
            assert_wins(game, keep);
        };
        let mut lone = Vec::new();
        lone_edits(&puzzle, keep, &mut budget(), &mut |edit| lone.push(edit)).unwrap();
        lone.iter().take(3).for_each(|&edit| assert_unique(&[edit]));
        if let Ok(edits) = make_unique(&puzzle, keep, &mut Budget::of_work(20_000_000)) {
            assert_unique(&edits);
            assert!(lone.is_empty() || edits.len() == 1, "{edits:?}\n{}", puzzle.to_toml());
            fixed += 1;
            with_pieces +=
                usize::from(edits.iter().any(|edit| matches!(edit, PuzzleEdit::Tile(..))));
        }
    }
    assert!(fixed > 15 && with_pieces > 8, "{fixed} of {tried}, {with_pieces} with pieces");
}

#[test]
fn every_cell_where_one_piece_would_do_is_found() {
    let puzzle: Puzzle = "length = 6\nmap = ['.....', 'C@.O.', '....X']".parse().unwrap();
    let keep = puzzle.read_walk("URRRDD").unwrap().steps;
    let mut found = Vec::new();
    lone_edits(&puzzle, &keep, &mut budget(), &mut |edit| found.push(edit)).unwrap();
    let floor = puzzle.board.find(|tile| tile == Tile::Floor);
    let all = floor.flat_map(|at| {
        [Tile::Pillar, Tile::Water, Tile::Fuse].map(|tile| PuzzleEdit::Tile(at, tile))
    });
    for edit in all {
        let edited = edit.applied_to(&puzzle);
        let end = Game::after(&edited, keep.iter().copied());
        let would_do = end.is_solved()
            && end.move_count() == keep.len()
            && plain::search(&Game::start(&edited)).unwrap().len() == 1;
        assert_eq!(found.contains(&edit), would_do, "{edit}");
    }
    assert!(found.contains(&PuzzleEdit::Tile(Cell::new(3, 2), Tile::Water)));
}

#[test]
fn each_harder_version_is_sound_and_harder_than_the_last() {
    for map in [
        "length = 9\nmap = ['#.....', 'C@.$_.', '..*...', '.....X']",
        "length = 6\nmap = ['#....X', '&@.*..', '.*.~..', '....!X']",
    ] {
        let puzzle: Puzzle = map.parse().unwrap();
        let versions = |seed| {
            let mut all = Vec::new();
            let is_early = |share| share < 0.5;
            harder(&puzzle, Effort { seed, amount: 1 }, &is_early, &mut |found| all.push(found));
            all
        };
        let all = versions(1);
        assert!(all.is_sorted_by(|a, b| (a.grade.score, a.par) < (b.grade.score, b.par)));
        assert!(all.last().unwrap().grade.difficulty() > 1);
        for Variation { puzzle: version, par, .. } in &all {
            assert_eq!(count_of(version), Count::Exactly(1));
            assert_eq!((version.par(), flaw_in_solution(version, Some(*par))), (Some(*par), None));
            assert!(idle_pieces(version, *par, 1, &mut budget()).unwrap().is_empty());
            assert!(version.board.find(|tile| tile == Tile::Wall).eq([Cell::new(0, 0)]));
            assert_eq!(version.to_toml().parse::<Puzzle>().unwrap().board, version.board);
        }
    }
}

#[test]
fn another_order_of_pushes_is_found_only_where_there_is_one() {
    let other = |puzzle: &Puzzle| {
        let steps = solution_of(puzzle).unwrap();
        let other = other_push_order(puzzle, &steps, &mut budget()).unwrap()?;
        let ends = [&steps, &other].map(|steps| assert_wins(Game::start(puzzle), steps));
        assert_eq!((ends[0].wire(), ends[0].crates()), (ends[1].wire(), ends[1].crates()));
        Some(other)
    };
    assert!(other(&load("tests/cases/slow/easy-crates")).is_some());
    // The first crate bars the way to the second.
    let in_turn = "length = 12\nmap = ['C@$_###', '##.####', '##.$_##', '##X####']";
    assert_eq!(other(&in_turn.parse().unwrap()), None);
}

fn difficulty(puzzle: &Puzzle) -> u8 {
    grade(puzzle, &mut budget()).unwrap().difficulty()
}

#[test]
fn difficulty_goes_by_what_misleads_and_not_by_size() {
    let row = ".".repeat(60);
    let room = format!("map = ['C@{row}', {} '{row}.X']", format!("'{row}..',").repeat(60));
    assert_eq!(difficulty(&room.parse().unwrap()), 1);
    assert_eq!(difficulty(&load("tests/cases/slow/easy-crates")), 1);
    let heartbeat = difficulty(&load("tests/cases/graded/heartbeat"));
    assert!(heartbeat > difficulty(&load("tests/cases/graded/fairy-lights")));
    assert!(heartbeat > difficulty(&load("tests/cases/graded/the-maze")));
}

#[test]
fn each_case_has_the_par_the_count_and_the_states_that_it_says() {
    for entry in std::fs::read_dir("tests/cases/puzzles").unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let puzzle: Puzzle = text.parse().unwrap();
        let par = solution_of(&puzzle).unwrap().len();
        let solutions = count_of(&puzzle).exact().unwrap();
        let survey = generate::search::survey(&puzzle, &mut budget()).unwrap();
        let states = survey.states;
        let found = format!("# Par {par}, {solutions} solution(s), {states} reachable states.");
        assert_eq!((Some(found.as_str()), survey.solutions), (text.lines().next(), solutions));
    }
}
