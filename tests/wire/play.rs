//! Undo, redo, restart, events and refusals.

use tautline::Direction::{Down, Left, Right, Up};
use tautline::Event::{Caught, Moved, Pushed, Released, TurnedOff, TurnedOn, Won};
use tautline::{Cell, Game, Refusal};

use crate::start;

const LAMP: &str = "map = ['......', 'C@.*X.', '......']";

fn cell(x: i32, y: i32) -> Cell {
    Cell { x, y }
}

fn after(text: &str, moves: &str) -> Game {
    let mut game = start(text);
    assert_eq!(game.play(moves).unwrap(), []);
    game
}

/// The reason for refusing the last of `moves`, which must be the only one refused.
fn refusal(text: &str, moves: &str) -> Refusal {
    let refused = start(text).play(moves).unwrap();
    assert_eq!(refused.iter().map(|one| one.number).collect::<Vec<_>>(), [moves.len()]);
    refused[0].reason
}

#[test]
fn undo_and_redo_stop_at_the_ends() {
    let mut game = start(LAMP);
    assert!(!game.undo() && !game.redo());
    game.play("UR").unwrap();
    assert!(game.undo() && game.undo() && !game.undo());
    assert_eq!(game.wire(), start(LAMP).wire());
    assert!(game.redo() && game.redo() && !game.redo());
    assert_eq!((game.moves().as_str(), game.robot()), ("UR", cell(2, 0)));
}

#[test]
fn a_new_move_forgets_what_was_undone_but_a_refused_one_does_not() {
    let mut game = after(LAMP, "UR");
    game.undo();
    assert_eq!(game.step(Up), Err(Refusal::Blocked));
    assert!(game.redo() && game.undo());
    game.step(Left).unwrap();
    assert!(!game.redo());
    assert_eq!(game.moves(), "UL");
}

#[test]
fn a_win_can_be_undone_and_redone() {
    let mut game = after(LAMP, "URRRD");
    assert!(game.is_solved());
    game.undo();
    assert!(!game.is_solved());
    game.redo();
    assert!(game.is_solved());
}

#[test]
fn a_restart_can_be_undone_and_redone() {
    let text = "map = ['.......', 'C@...*.', '...$...', '.......']";
    let played = after(text, "URRRRRDDDLLLU");
    let mut game = played.clone();
    game.restart();
    assert_eq!((game.wire(), game.moves()), (start(text).wire(), String::new()));
    assert_eq!((game.crates(), game.lit()), (vec![cell(3, 2)], vec![]));
    assert!(game.undo());
    assert_eq!((game.wire(), game.moves()), (played.wire(), played.moves()));
    assert_eq!((game.crates(), game.lit()), (vec![cell(3, 1)], vec![cell(5, 1)]));
    assert!(game.redo());
    assert_eq!(game.moves(), "");
}

#[test]
fn undo_leads_back_through_every_attempt() {
    let mut game = after(LAMP, "UR");
    game.restart();
    game.restart();
    game.play("D").unwrap();
    game.restart();
    let back: Vec<_> = std::iter::from_fn(|| game.undo().then(|| game.moves())).collect();
    assert_eq!(back, ["D", "", "UR", "U", ""]);
    let forth: Vec<_> = std::iter::from_fn(|| game.redo().then(|| game.moves())).collect();
    assert_eq!(forth, ["U", "UR", "", "D", ""]);
}

#[test]
fn events_tell_what_a_move_did() {
    let mut game = after(LAMP, "URR");
    assert_eq!(game.step(Right).unwrap(), [Moved(cell(4, 0))]);
    let lamp = cell(3, 1);
    assert_eq!(game.step(Right).unwrap(), [Moved(cell(5, 0)), Caught(1), TurnedOn(lamp)]);
    assert_eq!(game.step(Left).unwrap(), [Moved(cell(4, 0)), Released(1), TurnedOff(lamp)]);
    assert_eq!(game.step(Down).unwrap(), [Moved(cell(4, 1)), Caught(2), TurnedOn(lamp), Won]);
}

#[test]
fn a_push_across_the_seam_keeps_counting_in_events_but_not_in_crates() {
    let mut game = after("wrap = true\nmap = ['C@..', '....', '...$']", "DDR");
    assert_eq!(game.step(Right).unwrap(), [Moved(cell(3, 2)), Pushed(cell(4, 2))]);
    assert_eq!(game.crates(), [cell(0, 2)]);
}

#[test]
fn play_goes_on_past_refused_moves_and_numbers_them() {
    let mut game = start("map = 'C@..'");
    let refused = game.play("L 3r u").unwrap();
    assert_eq!(refused.iter().map(|one| one.number).collect::<Vec<_>>(), [1, 4, 5]);
    assert_eq!(game.moves(), "RR");
}

#[test]
fn a_move_string_with_a_mistake_makes_no_move() {
    let mut game = start("map = 'C@..'");
    assert!(game.play("RR?").is_err());
    assert_eq!(game.moves(), "");
}

#[test]
fn a_crate_goes_only_onto_floor_or_a_pad() {
    for beyond in ["#", "$", "~", "X", "Rr", "*", ""] {
        assert_eq!(refusal(&format!("map = 'C@${beyond}'"), "R"), Refusal::Blocked, "{beyond}");
    }
    for beyond in [".", "_"] {
        assert_eq!(after(&format!("map = 'C@${beyond}'"), "R").crates(), [cell(3, 0)]);
    }
}

#[test]
fn solved_blocked_and_gate_come_before_length() {
    assert_eq!(refusal("length = 1.5\nmap = 'C@X#'", "RR"), Refusal::Solved);
    assert_eq!(refusal("length = 1.5\nmap = 'C@.#'", "RR"), Refusal::Blocked);
    assert_eq!(refusal("length = 1.5\nmap = 'C@.Rr'", "RR"), Refusal::Gate);
}

#[test]
fn gate_comes_before_crossing() {
    let map =
        |gate| format!("crossing = false\nmap = ['...{gate}...#r', 'C@...O.##', '.......##']");
    assert_eq!(refusal(&map('.'), "RRRURRDDLLLUU"), Refusal::Crossing);
    assert_eq!(refusal(&map('R'), "RRRURRDDLLLUU"), Refusal::Gate);
}

#[test]
fn crossing_comes_before_length() {
    let map = "length = 8\nmap = ['......', 'C@..O.', '......']";
    assert_eq!(refusal(map, "URRRRDDLLLUU"), Refusal::Length);
    assert_eq!(refusal(&format!("crossing = false\n{map}"), "URRRRDDLLLUU"), Refusal::Crossing);
}

#[test]
fn pinch_comes_before_length() {
    let map = "length = 9\nmap = ['.......', 'C@...O.', '...$...', '.......']";
    assert_eq!(refusal(map, "URRRRRDDDLLLUU"), Refusal::Pinch);
}

#[test]
fn length_comes_before_fuse() {
    let map = "map = ['.......', 'C@.!...']";
    assert_eq!(refusal(map, "URRRR"), Refusal::Fuse);
    assert_eq!(refusal(&format!("length = 4\n{map}"), "URRRR"), Refusal::Length);
}

#[test]
fn the_robot_stays_within_a_million_cells_of_its_start() {
    for (way, x) in [(Right, 1_000_001), (Left, -999_999)] {
        let moves = format!("D 1000000{}", crate::boards::letter(way));
        let mut game = after("wrap = true\nmap = ['C@.', '...']", &moves);
        assert_eq!(game.step(way), Err(Refusal::Limit));
        assert_eq!(game.robot(), cell(x, 1));
        assert!(game.step(crate::boards::opposite(way)).is_ok());
    }
}

#[test]
fn the_wire_holds_four_million_bends() {
    let mut game = after("map = ['.....', 'C@.O.', '.....']", "R");
    assert_eq!(game.play(&"URRDDLLU".repeat(1_000_000)).unwrap(), []);
    assert_eq!(game.wire().points().len(), 4_000_002);
    assert_eq!(game.step(Up), Ok(vec![Moved(cell(2, 0))]));
    assert_eq!(game.step(Right), Err(Refusal::Limit));
    assert_eq!(game.wire().points().len(), 4_000_002);
}
