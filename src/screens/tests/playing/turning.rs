//! A wide board on an upright phone.

use super::*;
use crate::level::Mode;

const WIDE: &str = "note = 'Go right.'\nhints = ['Stay below it.', 'Think.']\n\
    map = ['..............', 'C@....(......X', '..............']";
const SIDEWAYS: Vec2 = vec2(844.0, 390.0);

fn turn_phone(rig: &mut Rig, size: Vec2) {
    rig.machine.resize(size, 1.0);
    rig.advance(0.01);
}

/// The moves that make `moves` on a board that has been turned clockwise.
fn as_shown(moves: &str) -> String {
    let turn = |letter| "LURD".find(letter).map_or(letter, |at| char::from(b"URDL"[at]));
    moves.chars().map(turn).collect()
}

#[test]
fn the_attempt_its_redo_its_bookmarks_and_its_hints_survive_turning_the_phone() {
    let mut rig = Rig::on_phone(PHONE, WIDE, Launch::Play);
    rig.expect("Go right. (Board turned: right is down.)");
    rig.keys("d r a s s k s z h");
    assert_eq!(rig.attempt(), "DRR");
    assert!(rig.read("home/progress.toml").contains("bookmarks = [\"DRR\"]"));
    rig.expect("Stay below it. (Board turned: down is left.)");
    turn_phone(&mut rig, SIDEWAYS);
    rig.expect("Stay below it.  (H for more)");
    assert_eq!((rig.timeline(), rig.control("Bookmark").role), ((3, 4), Role::Toggle(true)));
    rig.keys("y d h");
    assert_eq!(rig.attempt(), "DRRRR");
    rig.ask_the_solver();
    rig.expect("marked corner");
    rig.keys("h");
    rig.expect("Step right.");
    turn_phone(&mut rig, PHONE);
    rig.expect("Step down.");
    rig.keys("z z z z z z");
    assert_eq!(rig.attempt(), "U", "even the attempt before the restart is there");
}

#[test]
fn only_a_board_that_gains_much_is_turned() {
    let square = "note = 'Go right.'\nmap = ['.....', 'C@..X', '.....', '.....']";
    let rope = WIDE.replace('(', ".") + "\nmode = 'rope'";
    for text in [square, &format!("wrap = true\n{WIDE}"), &rope] {
        let mut rig = Rig::on_phone(PHONE, text, Launch::Play);
        assert!(!rig.words().contains("Board turned"), "{text}");
    }
}

#[test]
fn every_shipped_solution_wins_turned_and_is_kept_as_it_was_drawn() {
    let library = Library::campaign();
    let puzzles = library.levels().map(|level| level.puzzle.clone().unwrap().0);
    for puzzle in puzzles.filter(|it| it.mode == Mode::Wire && !it.wraps()) {
        // Empty columns make any board wide enough to be turned, and change nothing else.
        let (width, height) = puzzle.size();
        let extent = Extent { width: width.max(2 * height).max(12), height, wrap: false };
        let board = crate::level::Board::from_fn(extent, |cell| puzzle.tile(cell)).into();
        let puzzle = Puzzle { board, note: "Up.".into(), ..puzzle };
        let mut rig = Rig::on_phone(vec2(390.0, 1400.0), &puzzle.to_toml(), Launch::Play);
        assert!(rig.words().contains("Board turned"), "{}", puzzle.title);
        let walk = puzzle.read_walk(puzzle.solution().unwrap()).unwrap();
        rig.walk(&as_shown(&walk.to_string()));
        assert_eq!(rig.printed, [format!("solved in {} moves: {walk}", walk.steps.len())]);
    }
}
