//! The winch in each command.

use serde_json::json;

use crate::desk::{Desk, in_repository, read};

fn island() -> Desk {
    Desk::with(&read(&in_repository("tests/cases/winch/island.toml")))
}

#[test]
fn a_code_keeps_the_winch() {
    let code = island().run("share a.toml").exits(0).out;
    let solved = Desk::new().run(&format!("solve {}", code.trim())).exits(0).out;
    assert!(solved.starts_with("par 22: ") && solved.contains('T'), "{solved}");
}

#[test]
fn refining_leaves_the_one_solution_that_tugs() {
    let refined = island().run("refine a.toml --unique").exits(0).out;
    let report = Desk::with(&refined).run("check a.toml --unique --json").exits(0).object();
    assert_eq!((&report["par"], &report["solutions"]), (&json!(22), &json!(1)), "{refined}");
}

#[test]
fn a_winch_that_makes_no_difference_is_idle() {
    let desk = Desk::with("winch = true\nmap = ['C@$_', '##X#']");
    let report = desk.run("check a.toml --json").exits(0).object();
    let message = "`winch = true` could be left out";
    assert_eq!(report["idle"], json!([{ "cells": [], "could_be": null, "message": message }]));
}

#[test]
fn a_generated_puzzle_has_one_solution_and_none_without_the_winch() {
    for others in ["", ",lamps", ",no-crossing", ",wrap", ",twins"] {
        let options = format!("--seed 1 --size 7x5 --difficulty 2 --mechanics winch{others}");
        let puzzle = Desk::new().run(&format!("generate {options}")).exits(0).out;
        let report = Desk::with(&puzzle).run("check a.toml --json").exits(0).object();
        assert_eq!((&report["solutions"], &report["idle"]), (&json!(1), &json!([])), "{puzzle}");
        let without = puzzle.replace("winch = true", "").replace("solution =", "#");
        Desk::with(&without).run("solve a.toml").exits(1);
    }
}
