//! Tests of the author's tools, mostly against the solver's plain reference search.

use std::collections::HashSet;

use super::*;
use crate::grid::Cell;
use crate::level::{Idea, Puzzle, Tile};
use crate::rules::Game;
use crate::solve::state::space::Space;
use crate::solve::tests::boards::random_puzzles;
use crate::solve::tests::{assert_wins, budget, count_of, load, plain, solution_of};
use crate::solve::{Budget, Count, dodge, flaw_in_solution, list_solutions};

#[test]
fn edits_leave_the_chosen_solution_and_no_other() {
    let (mut fixed, mut with_pieces, mut tried) = (0, 0, 0);
    for puzzle in random_puzzles(13, 250) {
        if plain::search(&Game::start(&puzzle)).is_none_or(|truth| !(2..8).contains(&truth.len())) {
            continue;
        }
        let mut routes = Vec::new();
        list_solutions(&puzzle, 2, &mut budget(), &mut |found| routes.push(found.steps)).unwrap();
        let keep = Keep::route(&routes[tried % 2]);
        tried += 1;
        let assert_unique = |edits: &[PuzzleEdit]| {
            let game = Game::start(&PuzzleEdit::all_applied_to(edits, &puzzle));
            let is_unique = plain::search(&game).is_none_or(|truth| truth.len() == 1);
            assert!(is_unique, "{edits:?}\n{}", puzzle.to_toml());
            assert_eq!(solution_of(game.position().puzzle()).unwrap().len(), keep.steps.len());
            assert_wins(game, keep.steps);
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
    lone_edits(&puzzle, Keep::route(&keep), &mut budget(), &mut |edit| found.push(edit)).unwrap();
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
fn a_board_with_no_length_is_made_unique_with_little_work() {
    let puzzle = load("tests/cases/refine/refine-slow");
    let keep = puzzle.read_walk(puzzle.solution().unwrap()).unwrap().steps;
    let mut budget = budget();
    let edits = make_unique(&puzzle, Keep::route(&keep), &mut budget).unwrap();
    assert_eq!(count_of(&PuzzleEdit::all_applied_to(&edits, &puzzle)), Count::Exactly(1));
    assert!(budget.work < effort_budget(1).max_work(), "{}", budget.work);
}

fn harder_versions(puzzle: &Puzzle, pinned: &[Cell], budget: &mut Budget<'_>) -> Vec<Variation> {
    let mut all = Vec::new();
    harder(puzzle, pinned, 1, budget, &mut |found| all.push(found)).unwrap_err();
    all
}

#[test]
fn each_harder_version_is_sound_and_harder_than_the_last() {
    for map in [
        "length = 9\nmap = ['#.....', 'C@.$_.', '..*...', '.....X']",
        "length = 6\nmap = ['#....X', '&@.*..', '.*.~..', '....!X']",
    ] {
        let all = harder_versions(&map.parse().unwrap(), &[], &mut Budget::of_work(50_000_000));
        assert!(all.is_sorted_by(|a, b| (a.grade.score, a.par()) < (b.grade.score, b.par())));
        assert!(all.last().unwrap().grade.difficulty() > 1);
        for (version, par) in all.iter().map(|it| (&it.puzzle, it.par())) {
            assert_eq!(count_of(version), Count::Exactly(1));
            assert_eq!((version.par(), flaw_in_solution(version, Some(par))), (Some(par), None));
            assert!(idle_pieces(version, par, 1, &mut budget()).unwrap().is_empty());
            assert!(version.board.find(|tile| tile == Tile::Wall).eq([Cell::new(0, 0)]));
            assert_eq!(version.to_toml().parse::<Puzzle>().unwrap().board, version.board);
        }
    }
}

#[test]
fn a_harder_version_keeps_its_needs_and_its_pinned_cells() {
    let mut puzzle: Puzzle =
        "length = 9\nmap = ['#.....', 'C@.$_.', '..*...', '.....X']".parse().unwrap();
    let pinned = [Cell::new(5, 3), Cell::new(2, 0), Cell::new(3, 0)];
    let needs_post = |version: &Variation| {
        let version = Puzzle { needs: vec![Idea::Post], ..version.puzzle.clone() };
        dodge(&version, &mut budget()).unwrap().is_none()
    };
    let versions =
        |puzzle: &Puzzle| harder_versions(puzzle, &pinned, &mut Budget::of_work(30_000_000));
    assert!(!versions(&puzzle).iter().all(needs_post));
    puzzle.needs = vec![Idea::Post];
    let all = versions(&puzzle);
    assert!(!all.is_empty() && all.iter().all(needs_post));
    for version in all {
        assert_eq!(pinned.map(|at| version.puzzle.tile(at)), pinned.map(|at| puzzle.tile(at)));
    }
}

#[test]
fn the_search_for_a_harder_version_keeps_to_its_effort() {
    let mut budget = effort_budget(1);
    harder_versions(&load("tests/cases/refine/effort-overrun"), &[], &mut budget);
    assert!(budget.work < budget.max_work() / 2 * 3, "{}", budget.work);
}

#[test]
fn an_easy_recipe_with_twins_and_double_lamps_takes_little_work() {
    let mechanics = vec![Mechanic::Double, Mechanic::Twins];
    let recipe = Recipe { mechanics, difficulty: 1, ..Recipe::new(40) };
    let puzzle = generate(&recipe, &mut effort_budget(3)).unwrap();
    assert!(recipe.mechanics.iter().all(|mechanic| mechanic.is_in(&puzzle)));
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

fn reachable_states(puzzle: &Puzzle) -> usize {
    let space = &mut Space::new(puzzle);
    let (mut open, mut seen) = (vec![space.start()], HashSet::from([space.start()]));
    while let Some(state) = open.pop() {
        if !space.is_won(state) {
            let next = space.steps().iter().filter_map(|&step| space.step(state, step));
            open.extend(next.filter(|&next| seen.insert(next)));
        }
    }
    seen.len()
}

#[test]
fn each_case_has_the_par_the_count_and_the_states_that_it_says() {
    for entry in std::fs::read_dir("tests/cases/puzzles").unwrap() {
        let text = std::fs::read_to_string(entry.unwrap().path()).unwrap();
        let puzzle: Puzzle = text.parse().unwrap();
        let par = solution_of(&puzzle).unwrap().len();
        let solutions = count_of(&puzzle).exact().unwrap();
        let states = reachable_states(&puzzle);
        let found = format!("# Par {par}, {solutions} solution(s), {states} reachable states.");
        assert_eq!(Some(found.as_str()), text.lines().next());
    }
}
