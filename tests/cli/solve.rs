use serde_json::json;

use crate::desk::{Desk, ENDLESS, ROPE, WIRE, in_repository, puzzle_files, read};

#[test]
fn finds_the_par_and_counts_that_each_case_states() {
    let files = puzzle_files(&in_repository("tests/cases/puzzles"));
    assert!(files.len() >= 10);
    for file in files {
        let text = read(&file);
        let words = text.lines().next().unwrap().split([' ', ',']);
        let stated: Vec<u64> = words.filter_map(|word| word.parse().ok()).collect();
        let desk = Desk::with(&text);
        let answer = desk.run("solve a.toml --count --json").exits(0).object();
        let moves = answer["moves"].as_str().unwrap();
        let found = [json!(moves.len()), answer["solutions"].clone(), answer["states"].clone()];
        assert_eq!(json!(found), json!(stated), "{file:?}");

        let end = desk.run(&format!("trace a.toml {moves} --json")).object();
        assert_eq!((&end["solved"], &end["refusals"]), (&json!(true), &json!([])), "{file:?}");
        assert_eq!(desk.run("solve a.toml").out, format!("par {}: {moves}\n", moves.len()));
    }
}

#[test]
fn solutions_come_only_with_count() {
    let desk = Desk::with(WIRE);
    assert_eq!(desk.run("solve a.toml --json").exits(0).object().get("solutions"), None);
    assert!(desk.run("solve a.toml --count").exits(0).out.ends_with("\n2 solutions\n"));
}

#[test]
fn an_unsolvable_puzzle_is_a_no() {
    let desk = Desk::with(&format!("length = 12\n{ENDLESS}"));
    assert_eq!(desk.run("solve a.toml").exits(1).out, "unsolvable\n");
    let answer = desk.run("solve a.toml --count --json").exits(1).object();
    let known = json!([answer["solvable"], answer["moves"], answer["solutions"]]);
    assert_eq!(known, json!([false, null, 0]));
}

#[test]
fn a_search_that_gives_up_claims_nothing() {
    let desk = Desk::with(ENDLESS);
    assert_eq!(
        desk.run("solve a.toml --max-states 500").exits(3).out,
        "gave up after 500 states\n"
    );
    assert_eq!(
        desk.run("solve a.toml --max-states 500 --count --json").exits(3).object(),
        json!({"solvable": null, "moves": null, "solutions": null, "states": 500})
    );
}

#[test]
fn a_count_that_gives_up_keeps_the_solution() {
    let desk = Desk::with("map = ['.......', 'C@X.O..', '.......']");
    assert_eq!(
        desk.run("solve a.toml --max-states 500 --count --json").exits(3).object(),
        json!({"solvable": true, "moves": "R", "solutions": null, "states": 500})
    );
}

#[test]
fn a_rope_level_is_refused() {
    Desk::with(ROPE).run("solve a.toml --json").is_refused_with("a rope level cannot be solved");
}

#[test]
fn the_loop_chapter_needs_its_loop() {
    let texts = puzzle_files(&in_repository("puzzles/09-the-loop")).into_iter().map(|f| read(&f));
    let wrapping: Vec<_> = texts.filter(|text| text.contains("wrap = true")).collect();
    assert!(wrapping.len() >= 5);
    for text in wrapping {
        let run = Desk::with(&text.replace("wrap = true", "")).run("solve a.toml");
        assert_eq!(run.out, "unsolvable\n", "{text}");
    }
}
