use std::collections::HashSet;

use serde_json::{Value, json};

use crate::desk::Desk;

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
    solution = "DDDDRRRRUUULLLUURRRRDDDDDLLLLLU"
    length = 21
    crossing = false
    map = '''
    .........
    .........
    C@.*.*...
    .........
    ..*.*....
    .X.O.....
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
fn check_reports_the_difficulty_that_was_asked_for() {
    for (seed, mechanics) in ["lamps,no-crossing", "order,wrap"].iter().enumerate() {
        for level in 1..=5 {
            let options = format!("--seed {seed} --mechanics {mechanics} --difficulty {level}");
            assert_eq!(sound_puzzle(&options).1["difficulty"], level, "{options}");
        }
    }
}

#[test]
fn a_puzzle_needs_the_ideas_that_were_asked_for() {
    for needs in ["let-go", "post,tow", "haul", "borrow"] {
        let (puzzle, report) = sound_puzzle(&format!("--seed 1 --size 7x6 --needs {needs}"));
        let names: Vec<_> = needs.split(',').collect();
        assert!(puzzle.contains(&format!("needs = {names:?}")), "{puzzle}");
        let proved = report["needs"].as_array().unwrap();
        assert!(names.iter().all(|name| proved.contains(&json!(name))), "{report}");
        let command = puzzle.lines().next().unwrap().strip_prefix("# tautline ").unwrap();
        assert_eq!(Desk::new().run(command).out, puzzle);
    }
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
    desk.run("generate --seed 1 --needs luck").is_refused_with("let-go");
    desk.run("generate --seed 1 --needs cross --mechanics no-crossing").is_refused_with("forbids");
}
