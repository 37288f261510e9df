use std::collections::HashSet;

use serde_json::{Value, json};

use crate::desk::{Desk, in_repository, read};

fn map(puzzle: &str) -> &str {
    puzzle.split("'''").nth(1).unwrap()
}

/// The puzzle, and what `check` says of it.
fn sound_puzzle(options: &str) -> (String, Value) {
    let puzzle = Desk::new().run(&format!("generate {options}")).exits(0).out;
    let report = Desk::with(&puzzle).run("check a.toml --json").exits(0).object();
    assert_eq!((&report["solutions"], &report["idle"]), (&json!(1), &json!([])), "{puzzle}");
    (puzzle, report)
}

#[test]
fn a_seed_gives_the_same_puzzle_everywhere() {
    insta::assert_snapshot!(sound_puzzle("--seed 1").0, @r#"
    # tautline generate --seed 1 --size 9x7 --mechanics lamps,no-crossing --difficulty 3
    title = "Seed 1"
    solution = "RRRUUUULLDDLLUURRRRRRRDRDDDLLU"
    length = 20
    crossing = false
    map = '''
    .........
    .*.*.....
    ...*.....
    ......X*.
    C@.......
    .........
    .........
    '''
    "#);
}

#[test]
fn a_hundred_seeds_give_a_hundred_sound_puzzles() {
    let puzzles = (0..100).map(|seed| sound_puzzle(&format!("--seed {seed}")).0);
    assert_eq!(puzzles.map(|puzzle| map(&puzzle).to_owned()).collect::<HashSet<_>>().len(), 100);
}

#[test]
fn each_mechanic_works_alone() {
    let with = |mechanic| sound_puzzle(&format!("--seed 1 --mechanics {mechanic}")).0;
    for (mechanic, glyphs) in [
        ("lamps", "*"),
        ("fuses", "!"),
        ("water", "~"),
        ("spin", "()"),
        ("order", "2"),
        ("gates", "R"),
        ("crates", "$"),
        ("twins", "&"),
        ("dyes", "PA"),
        ("double", ":"),
    ] {
        assert!(map(&with(mechanic)).contains(|glyph| glyphs.contains(glyph)), "{mechanic}");
    }
    assert!(with("no-crossing").contains("crossing = false"));
    assert!(with("wrap").contains("wrap = true"));
}

#[test]
fn each_seed_gives_the_puzzle_that_it_gave_when_it_was_released() {
    let printed = read(&in_repository("tests/fixtures/seeds.txt"));
    let puzzles: Vec<_> = printed.split("# tautline ").skip(1).collect();
    assert!(puzzles.len() >= 20);
    for puzzle in puzzles {
        let command = puzzle.lines().next().unwrap();
        assert_eq!(Desk::new().run(command).out, format!("# tautline {puzzle}"));
    }
}

#[test]
fn a_higher_difficulty_gives_puzzles_that_check_grades_higher() {
    let total = |level| -> u64 {
        let report = |seed| sound_puzzle(&format!("--seed {seed} --difficulty {level}")).1;
        (1..=4).map(|seed| report(seed)["difficulty"].as_u64().unwrap()).sum()
    };
    let totals = [1, 2, 4].map(total);
    assert!(totals.is_sorted_by(|a, b| a < b), "{totals:?}");
}

#[test]
fn the_first_line_makes_the_puzzle_again() {
    let (puzzle, _) = sound_puzzle("--seed 4 --size 8x6 --mechanics SPIN,fuses --difficulty 2");
    assert_eq!(map(&puzzle).split_whitespace().map(str::len).collect::<Vec<_>>(), [8; 6]);
    let command = puzzle.lines().next().unwrap().strip_prefix("# tautline ").unwrap();
    assert_eq!(Desk::new().run(command).out, puzzle);
}

#[test]
fn bad_options_are_refused() {
    let desk = Desk::new();
    desk.run("generate").is_refused_with("--seed");
    desk.run("generate --seed 1 --size 4x9").is_refused_with("from 5 to 16");
    desk.run("generate --seed 1 --difficulty 6").is_refused_with("--difficulty");
    desk.run("generate --seed 1 --mechanics lasers").is_refused_with("no-crossing");
}
