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
        let par = moves.replace('/', "").len();
        assert_eq!(json!([par, answer["solutions"]]), json!(stated[..2]), "{file:?}");

        let end = desk.run(&format!("trace a.toml {moves} --json")).object();
        assert_eq!((&end["solved"], &end["refusals"]), (&json!(true), &json!([])), "{file:?}");
        assert_eq!(desk.run("solve a.toml").out, format!("par {par}: {moves}\n"));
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
        json!({"solvable": null, "moves": null, "solutions": null, "states": 500, "limit": "states"})
    );
}

#[test]
fn a_count_with_no_number_keeps_the_solution_and_says_what_it_knows() {
    let map = "map = ['.......', 'C@X.O..', '.......']";
    for (length, is_endless, words) in
        [("length = 200", false, "500 states: at least"), ("", true, "endlessly many solutions")]
    {
        let desk = Desk::with(&format!("{length}\n{map}"));
        let answer = desk.run("solve a.toml --max-states 500 --count --json").exits(3).object();
        let known = json!([answer["moves"], answer["solutions"], answer["solutions_endless"]]);
        assert_eq!(known, json!(["R", null, is_endless]));
        assert!(answer["solutions_at_least"].as_u64() >= Some(1));
        assert!(desk.run("solve a.toml --max-states 500 --count").out.contains(words));
    }
}

#[test]
fn each_listed_solution_has_the_points_that_trace_gives() {
    let twins = "length = 7\nwrap = true\nmap = ['..X..', '&@.O.', '...X.']";
    for (text, asked, given) in [(WIRE, 5, 2), (WIRE, 1, 1), (twins, 6, 6)] {
        let desk = Desk::with(text);
        let answer = desk.run(&format!("solve a.toml --list {asked} --json")).exits(0).object();
        let list = answer["list"].as_array().unwrap();
        assert_eq!((list.len(), &answer["list_gave_up"]), (given, &json!(false)));
        for solution in list {
            let moves = solution["moves"].as_str().unwrap();
            let end = desk.run(&format!("trace a.toml {moves} --json")).object();
            assert_eq!((&end["solved"], &end["points"]), (&json!(true), &solution["points"]));
        }
    }
}

#[test]
fn a_list_that_is_cut_short_says_so() {
    let desk = Desk::with("map = ['.......', 'C@X.O..', '.......']");
    let run = desk.run("solve a.toml --list 1000 --max-states 500").exits(3);
    assert!(run.out.contains("\n2. ") && run.out.ends_with("listing gave up after 500 states\n"));
    desk.run("solve a.toml --list 0").is_refused_with("--list");
}

#[test]
fn a_rope_level_gets_a_win_that_replays() {
    let desk = Desk::with(ROPE);
    let answer = desk.run("solve a.toml --json").exits(0).object();
    assert_eq!(answer["solvable"], true);
    let moves = answer["moves"].as_str().unwrap();
    assert!(desk.run("solve a.toml").exits(0).out.ends_with(&format!(" ticks: {moves}\n")));
    Desk::with(&format!("solution = '{moves}'\n{ROPE}")).run("check a.toml").exits(0);
    desk.run("solve a.toml --count").is_refused_with("cannot be counted or listed");
}

#[test]
fn a_rope_search_that_finds_nothing_gives_up_and_says_why() {
    let answer = Desk::with(ROPE).run("solve a.toml --max-states 50 --json").exits(3).object();
    assert_eq!(answer, json!({"solvable": null, "moves": null, "states": 50, "limit": "states"}));
    let walled_off = Desk::with("mode = 'rope'\nmap = ['######', 'C@.#X#', '######']");
    assert!(walled_off.run("solve a.toml").exits(3).out.contains("nothing left to try"));
}

#[test]
fn the_gallery_needs_its_loop() {
    let texts = puzzle_files(&in_repository("puzzles/09-gallery")).into_iter().map(|f| read(&f));
    let wrapping: Vec<_> = texts.filter(|text| text.contains("wrap = true")).collect();
    assert!(wrapping.len() >= 5);
    for text in wrapping {
        let run = Desk::with(&text.replace("wrap = true", "")).run("solve a.toml");
        assert_eq!(run.out, "unsolvable\n", "{text}");
    }
}
