//! Whose turn it is, through hand-overs, undo, redo and restarts.

use tautline::Direction::{Left, Right, Up};
use tautline::{Cell, Event, Game, Mover, Refusal};

use crate::start;

const YARD: &str = "map = ['......', 'X.&@.X', '......']";

fn after(moves: &str) -> Game {
    let mut game = start(YARD);
    assert_eq!(game.play(moves).unwrap(), []);
    game
}

fn state(game: &Game) -> (String, Mover) {
    (game.moves(), game.active())
}

#[test]
fn one_robot_has_nobody_to_hand_over_to() {
    let mut game = start("map = 'C@.X'");
    assert!(!game.hand_over());
    assert_eq!((game.active(), game.twin()), (Mover::Robot, None));
    assert!(game.play("R/R").is_err());
    assert_eq!(game.moves(), "");
}

#[test]
fn steps_and_strings_start_with_the_active_robot() {
    let mut game = after("/");
    assert_eq!(game.step(Left), Ok(vec![Event::Moved(Cell { x: 1, y: 1 })]));
    game.play("U/D").unwrap();
    assert_eq!((game.twin(), game.robot()), (Some(Cell { x: 1, y: 0 }), Cell { x: 3, y: 2 }));
    assert_eq!(game.moves(), "/LU/D");
}

#[test]
fn the_moves_replay_to_the_same_turn() {
    for moves in ["", "/", "U/", "U/U", "/U/", "U/UU/L/"] {
        let mut game = start(YARD);
        game.play(moves).unwrap();
        let replay = after(&game.moves());
        assert_eq!((state(&replay), replay.wire()), (state(&game), game.wire()), "{moves}");
        assert_eq!(game.active() == Mover::Twin, moves.matches('/').count() % 2 == 1);
    }
}

#[test]
fn a_hand_over_is_not_counted_among_refused_moves() {
    let refused = start(YARD).play("/U/UU").unwrap();
    assert_eq!((refused[0].number, refused.len()), (3, 1));
}

#[test]
fn undo_and_redo_give_the_turn_to_the_robot_that_they_move() {
    let mut game = after("R/L/");
    for moves in ["R/", ""] {
        assert!(game.undo());
        assert_eq!(game.moves(), moves);
    }
    assert!(game.hand_over() && !game.undo());
    for moves in ["R", "R/L"] {
        assert!(game.redo());
        assert_eq!(game.moves(), moves);
    }
}

#[test]
fn a_restart_gives_the_robot_the_turn_and_its_undo_gives_it_back() {
    for moves in ["/LU/R/", "/LU/"] {
        let mut game = after(moves);
        game.restart();
        assert_eq!(state(&game), (String::new(), Mover::Robot));
        assert!(game.undo());
        assert_eq!((game.moves().as_str(), game.wire()), (moves, after(moves).wire()));
        assert!(game.redo());
        assert_eq!(state(&game), (String::new(), Mover::Robot));
    }
    let mut game = after("/");
    game.restart();
    assert_eq!(game.active(), Mover::Robot);
}

#[test]
fn both_must_stand_on_sockets() {
    assert!(!after("RR").is_solved() && !after("/LL").is_solved());
    let mut game = after("/LL/R");
    assert!(game.step(Right).unwrap().contains(&Event::Won));
    assert!(game.hand_over());
    assert_eq!(game.step(Up), Err(Refusal::Solved));
}

#[test]
fn twins_may_meet_across_the_seam() {
    let mut game = start("wrap = true\nmap = '@..&'");
    assert_eq!(game.wire().to_string(), "-0.5 0.5\n0.5 0.5");
    assert_eq!(game.step(Left), Err(Refusal::Blocked));
}

#[test]
fn a_crate_may_cover_the_start_but_not_a_twin() {
    let mut game = start("map = ['.....', '&@$..']");
    assert_eq!(game.play("URRDL").unwrap(), []);
    assert_eq!(game.step(Left), Err(Refusal::Blocked));
}
