use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::desk::{Desk, PROGRAM, ROPE, WIRE};

fn keys(object: &Value) -> Vec<&str> {
    let mut keys: Vec<_> = object.as_object().unwrap().keys().map(String::as_str).collect();
    keys.sort_unstable();
    keys
}

#[test]
fn a_wire_as_text() {
    let run = Desk::with(WIRE).run("trace a.toml u4rd2r").exits(0);
    assert_eq!(run.out, "1 1.5\n4 1 cw\n5 1 cw\n7.5 1.5\n# length 6.590891, solved\n");
    assert_eq!(run.err, "");
}

#[test]
fn a_wire_as_json() {
    let expected = json!({
        "points": [
            {"x": 1.0, "y": 1.5},
            {"x": 4.0, "y": 1.0, "side": "cw"},
            {"x": 5.0, "y": 1.0, "side": "cw"},
            {"x": 7.5, "y": 1.5},
        ],
        "length": 6.590891, "solved": true, "refused": null,
        "lit": [[4, 1]], "switches": [], "crates": [], "refusals": [],
    });
    assert_eq!(Desk::with(WIRE).run("trace a.toml URRRRDRR --json").exits(0).object(), expected);
}

#[test]
fn json_has_switches_and_crates() {
    let desk = Desk::with("map = ['......$..', 'C@.r.....', '.......R.']");
    let state = desk.run("trace a.toml U5RD --json").exits(0).object();
    assert_eq!((&state["switches"], &state["crates"]), (&json!(["r"]), &json!([[7, 0]])));
}

#[test]
fn a_refused_move_is_reported_and_the_walk_goes_on() {
    let desk = Desk::with(WIRE);
    let state = desk.run("trace a.toml LU4RD2RU --json").exits(0).object();
    assert_eq!((&state["solved"], &state["refused"]), (&json!(true), &json!("solved")));
    let refusals = json!([{"move": 1, "reason": "blocked"}, {"move": 10, "reason": "solved"}]);
    assert_eq!(state["refusals"], refusals);
    let run = desk.run("trace a.toml LR").exits(0);
    assert_eq!(run.out, "1 1.5\n2.5 1.5\n# length 1.500000\n");
    assert_eq!(run.err, "move 1 was refused: blocked\n");
    assert!(desk.run("trace a.toml 25L").err.ends_with("and 5 more, which --json lists\n"));
}

#[test]
fn every_step_gives_the_state_after_each_move() {
    let (desk, walk) = (Desk::with(WIRE), "ULRRRRD");
    let states = desk.run(&format!("trace a.toml U{walk} --json --every-step")).exits(0).objects();
    assert_eq!(states.len(), walk.len() + 1);
    assert_eq!(states[1]["refused"], "blocked");
    for (done, state) in states.iter().enumerate() {
        let mut alone = desk.run(&format!("trace a.toml U{} --json", &walk[..done])).object();
        if done < walk.len() {
            alone.as_object_mut().unwrap().remove("refusals");
        }
        assert_eq!(*state, alone);
    }
    assert_eq!(
        desk.run("trace a.toml RL --every-step").out,
        "# move 1: R\n1 1.5\n2.5 1.5\n# length 1.500000\n\
         # move 2: L\n1 1.5\n1.5 1.5\n# length 0.500000\n"
    );
}

#[test]
fn a_rope_runs_from_the_outlet_to_the_robot_over_its_laps() {
    let desk = Desk::with(ROPE);
    let state = desk.run("trace a.toml 300R --json").exits(0).object();
    assert_eq!(keys(&state), ["fuse", "fuses", "length", "lit", "nodes", "robot", "solved"]);
    assert_eq!(keys(&state["robot"]), ["x", "y"]);
    assert_eq!(state["solved"], true);
    let nodes = state["nodes"].as_array().unwrap();
    assert_eq!(nodes[0], json!({"x": 1.5, "y": 1.0, "laps": 0}));
    let robot = &state["robot"];
    assert_eq!(nodes[nodes.len() - 1], json!({"x": robot["x"], "y": robot["y"], "laps": 2}));

    let number = |node: &Value, key: &str| node[key].as_f64().unwrap();
    let along = nodes.windows(2).map(|pair| {
        let change = |key| number(&pair[1], key) - number(&pair[0], key);
        change("x").hypot(change("y"))
    });
    assert!((along.sum::<f64>() - number(&state, "length")).abs() < 1e-5);

    let lines = nodes.iter().map(|node| {
        format!("{:.6} {:.6} lap {}\n", number(node, "x"), number(node, "y"), node["laps"])
    });
    let footer = format!("# length {:.6}, solved\n", number(&state, "length"));
    assert_eq!(desk.run("trace a.toml 300R").out, lines.collect::<String>() + &footer);
}

#[test]
fn every_step_gives_the_state_after_each_tick() {
    let desk = Desk::with(ROPE);
    let states = desk.feed(&["trace", "a.toml", "5R 2.", "--json", "--every-step"], "").objects();
    assert_eq!(states.len(), 7);
    let mut fifth = desk.run("trace a.toml 5R --json").object();
    assert_eq!(fifth.as_object_mut().unwrap().remove("fuses"), Some(json!([])));
    assert_eq!(states[4], fifth);
    assert_eq!(desk.run("trace a.toml 3R --every-step").out.matches("# tick ").count(), 3);
}

#[test]
fn a_rope_reports_its_lit_lamps_and_each_fuse() {
    let desk = Desk::with("mode = 'rope'\nmap = ['........', '........', '.@..*..!', '#C######']");
    let state = |moves| desk.feed(&["trace", "a.toml", moves, "--json"], "").object();
    assert_eq!(state("16R 16RJ 16R")["lit"], json!([[4, 2]]));
    assert!(desk.feed(&["trace", "a.toml", "16R 16RJ 16R"], "").out.ends_with(", lit 1 of 1\n"));

    let moves = "16R 16RJ 40R";
    let states = desk.feed(&["trace", "a.toml", moves, "--json", "--every-step"], "").objects();
    let tick = states.iter().position(|state| state["fuse"] == json!([7, 2])).unwrap() + 1;
    assert_eq!(states.last(), Some(&state(moves)));
    assert_eq!(state(moves)["fuses"], json!([{"tick": tick, "fuse": [7, 2]}]));
    let run = desk.feed(&["trace", "a.toml", moves, "--every-step"], "").exits(0);
    assert!(run.out.contains(&format!("lit 0 of 1, fuse at (7, 2)\n# tick {}\n", tick + 1)));
    let told = format!("tick {tick} touched the fuse at (7, 2), and the level started again\n");
    assert_eq!([run.err, desk.feed(&["trace", "a.toml", moves], "").err], [told.as_str(); 2]);
}

#[test]
fn a_dash_reads_the_moves_from_standard_input() {
    for (puzzle, piped, typed) in [(WIRE, "U\r\n4R D\n", "U4RD"), (ROPE, "9R\n4LJ\n", "9R 4LJ")] {
        let desk = Desk::with(puzzle);
        let expected = desk.feed(&["trace", "a.toml", typed], "").exits(0);
        assert_eq!(desk.feed(&["trace", "a.toml", "-"], piped), expected);
        // As saved by Notepad.
        assert_eq!(desk.feed(&["trace", "a.toml", "-"], &format!("\u{feff}{piped}")), expected);
    }
}

#[test]
fn bad_input_is_refused_before_any_result() {
    let desk = Desk::with(WIRE);
    desk.write("rope.toml", ROPE);
    desk.run("trace a.toml RRQ --every-step").is_refused_with("character 3");
    desk.run("trace a.toml 10000001R").is_refused_with("10 million");
    desk.run("trace rope.toml R").is_refused_with("no number of ticks");
    desk.feed(&["trace", "rope.toml", "-"], "9999999R 2L").is_refused_with("10 million");
    desk.run("trace missing.toml R").is_refused_with("missing.toml");
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::with(WIRE);
    for format in [&["--every-step"][..], &["--every-step", "--json"]] {
        let mut command = Command::new(PROGRAM);
        command.arg("trace").arg(desk.path("a.toml")).arg("1000000L").args(format);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn twins_are_the_first_and_last_points_and_a_hand_over_prints_nothing() {
    let desk = Desk::with("map = 'X&@X'");
    let run = desk.run("trace a.toml R/L/ --every-step").exits(0);
    let first = "# move 1: R\n1.5 0.5\n3.5 0.5\n# length 2.000000\n";
    let second = "# move 2: L (twin)\n0.5 0.5\n3.5 0.5\n# length 3.000000, solved\n";
    assert_eq!(run.out, format!("{first}{second}"));
    let state = desk.run("trace a.toml //L/R --json").exits(0).object();
    let refusals = json!([{"move": 1, "reason": "blocked"}, {"move": 2, "reason": "blocked"}]);
    assert_eq!(state["refusals"], refusals);
}

#[test]
fn one_robot_cannot_hand_over() {
    let run = Desk::with(WIRE).run("trace a.toml U/R").exits(2);
    assert!(run.err.contains("this puzzle has one robot (character 2)"), "{}", run.err);
}
