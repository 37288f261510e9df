use serde_json::json;

use crate::desk::{Desk, ENDLESS, PROGRAM, ROPE, WIRE, in_repository, read};

#[test]
fn a_sound_puzzle_passes_with_its_figures() {
    let run = Desk::with(&format!("solution = 'U4RD2R'\n{WIRE}")).run("check a.toml --json");
    let expected = json!({
        "file": "a.toml", "ok": true, "status": "ok", "par": 8, "problems": [], "needs": [],
        "solutions": 2, "solutions_at_least": 2, "solutions_endless": false,
        "other_push_order": null, "why_not": null, "unfinished": [],
        "least_wire": 6.6, "difficulty": 1, "difficulty_score": 0.1, "greedy_wins": true,
        "idle": [{ "cells": [[4, 1]], "could_be": "O", "message": "the lamp at (4, 1) could be a pillar" }],
    });
    assert_eq!(run.exits(0).object(), expected);
}

#[test]
fn a_rope_level_is_proved_by_its_solution() {
    let run = Desk::with(&format!("solution = '160R'\n{ROPE}")).run("check a.toml");
    assert_eq!(run.exits(0).out, "a.toml: ok, par 160\n");
}

#[test]
fn each_failure_has_its_line_and_exit_code() {
    let solved_by = |puzzle: &str, moves: &str| format!("{puzzle}solution = '{moves}'");
    let cases = [
        (format!("{WIRE}titel = 'A'"), 2, 3, "unknown key `titel`"),
        (format!("{WIRE}title = “A"), 2, 3, "curly quotes"),
        (WIRE.replace('*', "?"), 2, 2, "`?`"),
        (solved_by(WIRE, "RQ"), 2, 3, "`Q`"),
        (WIRE.replace('X', "."), 1, 2, "this sandbox cannot be won"),
        (WIRE.replace('9', "6"), 1, 2, "it can with length = 6.6"),
        ("\nmap = 'C@#X'".to_owned(), 1, 2, "open a way to the socket"),
        (solved_by(WIRE, "RR"), 1, 3, "`solution` does not win"),
        (solved_by(WIRE, "UU4RD2R"), 1, 3, "move 2 of `solution` is refused: blocked"),
        (solved_by(WIRE, "U4RD2RL"), 1, 3, "move 9 of `solution` is refused: solved"),
        (solved_by(WIRE, "RLU4RD2R"), 1, 3, "takes 10 moves, but par is 8"),
        (ROPE.to_owned(), 1, 3, "a rope level needs a `solution`"),
        (solved_by(ROPE, "30R"), 1, 4, "`solution` does not win"),
        (solved_by(ROPE, "3000R"), 1, 4, "goes on after it has won"),
        (format!("{WIRE}needs = ['luck']"), 2, 3, "luck"),
        (format!("{WIRE}needs = ['let-go']"), 1, 3, "letting a lit lamp go out"),
        (format!("{WIRE}practice = 'C@X'"), 2, 3, "`practice` must be a table"),
        (format!("{WIRE}[practice]\ntheme = 'hall'\nmap = 'C@X'"), 2, 4, "has no `theme`"),
        (format!("{WIRE}[practice]\nmap = 'C@#X'"), 1, 4, "open a way to the socket"),
        (ENDLESS.to_owned(), 3, 1, "gave up after 5000 states"),
    ];
    for (text, code, line, words) in cases {
        let desk = Desk::with(&text);
        let run = desk.run("check a.toml --max-states 5000 --json").exits(code);
        let (report, problem) = (run.object(), &run.object()["problems"][0]);
        assert_eq!((&report["ok"], &problem["line"]), (&json!(false), &json!(line)), "{report}");
        assert!(problem["message"].as_str().unwrap().contains(words), "{report}");
        assert_eq!(report["status"], ["ok", "failed", "bad_input", "gave_up"][code as usize]);
        assert_eq!(run.err, "");

        let run = desk.run("check a.toml --max-states 5000").exits(code);
        assert!(run.err.contains(&format!("a.toml:{line}:{}", problem["column"])), "{run:#?}");
        assert!(run.err.contains(text.lines().nth(line - 1).unwrap()), "{run:#?}");
        assert!(run.out.starts_with(if code == 3 { "a.toml: gave up" } else { "a.toml: failed" }));
    }
}

#[test]
fn a_folder_is_checked_in_natural_order() {
    let desk = Desk::new();
    let names = [
        "p/2 é.toml",
        "p/03.toml",
        "p/10.TOML",
        "p/a.toml",
        "p/a-2.toml",
        "p/9-ch/1.toml",
        "p/10-ch/1.toml",
    ];
    names.iter().rev().for_each(|name| desk.write(name, WIRE));
    desk.write("p/9-ch/chapter.toml", "title = 'Nine'");
    desk.write("p/notes.txt", "not a puzzle");
    desk.write("p/.backup.toml", "not a puzzle");
    let reports = desk.run("check p --json").exits(0).objects();
    let files = reports.iter().map(|report| report["file"].as_str().unwrap().replace('\\', "/"));
    assert_eq!(files.collect::<Vec<_>>(), names);

    desk.write("p/9-ch/chapter.toml", "title = 'Nine'\nlength = 3");
    let run = desk.run("check p").exits(2);
    assert!(run.err.contains("chapter.toml:2:1") && run.out.contains("chapter.toml: failed"));
}

#[test]
fn every_path_is_checked_and_the_worst_result_is_the_exit_code() {
    let desk = Desk::with(WIRE);
    desk.write("endless.toml", ENDLESS);
    desk.write("no.toml", "map = 'C@#X'");
    desk.write("empty/chapter.toml", "title = 'Nothing yet'");
    for (paths, code) in [
        ("endless.toml a.toml", 3),
        ("no.toml endless.toml a.toml", 1),
        ("missing.toml no.toml a.toml", 2),
        ("empty a.toml", 2),
    ] {
        let reports = desk.run(&format!("check --json --max-states 500 {paths}")).exits(code);
        assert_eq!(reports.objects().len(), paths.split(' ').count());
    }
    assert!(desk.run("check empty").err.contains("this folder has no puzzle"));
}

#[test]
fn a_quoted_line_cannot_control_the_terminal() {
    let run =
        Desk::with(&format!("title = \"\x1b[2J\x07 <&> Провод\"\n{WIRE}")).run("check a.toml");
    let run = run.exits(2);
    assert!(run.err.contains("<&> Провод"), "{run:#?}");
    assert!(!(run.err + &run.out).contains(|c: char| c.is_control() && c != '\n'));
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_control_the_terminal() {
    let desk = Desk::new();
    desk.write("p/\x1b[2J.toml", "map = 'C@#X'");
    let run = desk.run("check p").exits(1);
    assert!(!(run.err + &run.out).contains('\x1b'));
}

#[test]
fn a_closed_pipe_does_not_turn_a_failure_into_a_pass() {
    let desk = Desk::with(WIRE);
    desk.write("no.toml", "map = 'C@#X'");
    for (line, code) in [
        ("check --json a.toml", 0),
        ("check --json no.toml a.toml", 1),
        ("check --json a.toml no.toml", 3),
        ("solve no.toml", 1),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = std::process::Command::new(PROGRAM);
        let run = command.args(line.split(' ')).current_dir(desk.path("")).stdout(closed).output();
        let run = run.unwrap();
        assert_eq!((run.status.code(), run.stderr.len()), (Some(code), 0), "{line}");
    }
}

#[test]
fn a_chapter_file_is_read_as_strictly_as_a_puzzle() {
    let desk = Desk::with(WIRE);
    for (text, code, words) in [
        ("format = 1\nTitle = 'A'\n[meta]\nany = 1", 0, ""),
        ("format = 4\nmusic = 'calm'", 2, "upgrade Tautline"),
        ("title = 'A'\nTitle = 'B'", 2, "in another spelling"),
        ("wrap = true", 2, "a chapter has no `wrap`"),
    ] {
        desk.write("chapter.toml", text);
        assert!(desk.run("check .").exits(code).err.contains(words), "{text}");
    }
}

#[test]
fn a_solution_that_does_not_win_says_where_it_ended_and_what_was_missing() {
    let cases = [
        (
            "RR",
            "map = ['C@...X', '......', '*_$*..', '**.**.']".to_owned(),
            "it ends with the robot at (3, 0), off the socket at (5, 0); the lamps at (0, 2), (3, 2), (0, 3) and 3 more are dark; the pad at (1, 2) is bare",
        ),
        (
            "R",
            "map = 'X&@X'".into(),
            "the robot on the socket at (3, 0) and the twin at (1, 0), off the socket at (0, 0)",
        ),
        (
            "5.",
            ROPE.into(),
            "it ends at tick 5 on lap 0, with the robot at (1, 0), off the socket at (5, 0); the socket works only on lap 2",
        ),
        (
            "60R",
            "mode = 'rope'\nmap = ['*......', '.......', '.@.!.X.', '#C#####']".into(),
            "the fuse at (3, 2) sent it back to the start; the lamp at (0, 0) is dark",
        ),
    ];
    for (moves, puzzle, words) in cases {
        let desk = Desk::with(&format!("solution = '{moves}'\n{puzzle}"));
        let run = desk.run("check a.toml --max-states 100").exits(1);
        assert!(run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn a_misnamed_puzzle_gets_a_note_and_other_files_get_none() {
    let (desk, slips) = (Desk::new(), ["b.toml.txt", "c.TOML.rtf", "d.tmol", "e.txt", "sub/f.tml"]);
    for name in slips.iter().chain(&["a.toml", "a.toml~", "a.toml.bak", "__MACOSX/a.toml"]) {
        desk.write(&format!("p/{name}"), WIRE);
    }
    desk.write("p/notes.txt", "Draw a map = a good start");
    let run = desk.run("check p --json").exits(0);
    assert_eq!((run.objects().len(), run.err.lines().count()), (1, slips.len()), "{run:#?}");
    for (line, name) in run.err.replace('\\', "/").lines().zip(slips) {
        assert!(line.starts_with(&format!("note: p/{name} is skipped")), "{line}");
    }
}

#[test]
fn unique_fails_a_second_solution_and_gives_both() {
    let desk = Desk::with(WIRE);
    let report = desk.run("check a.toml --unique --json").exits(1).object();
    let [first, second] = [0, 1].map(|index| report["list"][index]["moves"].as_str().unwrap());
    assert_ne!(report["list"][0]["points"], report["list"][1]["points"]);
    let run = desk.run("check a.toml --unique").exits(1);
    assert!(run.err.contains(&format!("both {first} and {second} win")), "{run:#?}");

    desk.write("a.toml", &WIRE.replacen("....", "...#", 1));
    assert_eq!(desk.run("check a.toml --unique --json").exits(0).object()["solutions"], 1);
}

#[test]
fn unique_gives_up_when_it_cannot_tell() {
    let desk = Desk::with("map = ['.......', 'C@X.O..', '.......']");
    let run = desk.run("check a.toml --unique --max-states 4").exits(3);
    assert!(run.err.contains("cannot tell if there is a second solution"), "{run:#?}");
}

#[test]
fn what_was_not_finished_is_said_with_what_was_learnt() {
    let desk = Desk::with(&read(&in_repository("tests/cases/slow/orchard-loose.toml")));
    let report = desk.run("check a.toml --max-states 300000 --json").exits(0).object();
    assert!(report["solutions"].is_null() && report["solutions_at_least"].as_u64() > Some(1));
    assert_eq!((&report["unfinished"][0], &report["idle"]), (&json!("solutions"), &json!(null)));
    let text = desk.run("check a.toml --max-states 300000").out;
    assert!(text.contains(", at least ") && text.contains("not finished: counting"), "{text}");
}

#[test]
fn the_reason_for_a_no_has_its_cells() {
    let desk = Desk::with(&read(&in_repository("tests/cases/slow/walled-in-lamp.toml")));
    let report = desk.run("check a.toml --json").exits(1).object();
    assert_eq!(report["why_not"]["cells"], json!([[1, 4]]));
}

#[test]
fn a_flipped_board_gets_the_same_grade() {
    let grade = |name: &str| {
        let text = read(&in_repository(&format!("tests/cases/graded/{name}.toml")));
        let report = Desk::with(&text).run("check a.toml --json").object();
        (report["difficulty"].as_u64().unwrap(), report["difficulty_score"].as_f64().unwrap())
    };
    assert_eq!(grade("flip-a"), grade("flip-b"));
}

#[test]
fn an_obvious_route_is_named_only_if_it_wins_and_by_what_the_board_has() {
    let advice = |text: &str| Desk::with(text).run("check a.toml").out;
    let post = advice(&read(&in_repository("tests/cases/graded/only-a-post.toml")));
    assert!(post.contains("difficulty about 4") && !post.contains("wins"), "{post}");
    assert!(advice("map = 'C@.X'").contains("heading for a socket wins"));
    assert!(advice("map = ['C@$_', '#X##']").contains("the nearest-task route wins"));
    assert!(advice(WIRE).contains("the nearest-lamp route wins"));
}
