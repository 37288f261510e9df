//! What a tug reports, and the winch's rules that the fixed cases do not show.

use tautline::Event::{Caught, Hauled, Released, Won};
use tautline::{Cell, Direction, Game, Refusal};

use crate::start;

fn after(text: &str, moves: &str) -> Game {
    let mut game = start(&format!("winch = true\n{text}"));
    assert_eq!(game.play(moves).unwrap(), []);
    game
}

#[test]
fn a_tug_moves_no_robot_and_can_win() {
    let mut game = after("map = ['.....', 'C@.$X', '..._.']", "U3RD");
    assert_eq!(game.tug().unwrap(), [Hauled(Cell { x: 3, y: 2 }), Released(2), Won]);
    assert_eq!((game.robot(), game.moves().as_str()), (Cell { x: 4, y: 1 }, "URRRDT"));
    assert_eq!(game.tug(), Err(Refusal::Solved));
}

#[test]
fn a_tug_across_the_seam_keeps_counting_in_events_but_not_in_crates() {
    let mut game = after("wrap = true\nmap = ['......', '$.C@..', '......']", "U4R2D2L");
    let hauled = Hauled(Cell { x: 5, y: 1 });
    assert_eq!(game.tug().unwrap(), [hauled, Released(2), Caught(2)]);
    assert_eq!(game.crates(), [Cell { x: 5, y: 1 }]);
}

#[test]
fn each_twin_hauls_the_crate_that_is_nearer_along_the_wire() {
    let yard = "map = ['........', '.$.&@.$.', '........']";
    for (turn, hauled) in [("/", 6), ("", 1)] {
        let mut game = after(yard, &format!("U3RD/U3LD{turn}"));
        assert_eq!(game.tug().unwrap()[0], Hauled(Cell { x: hauled, y: 2 }));
    }
}

#[test]
fn without_a_winch_a_tug_is_slack_and_its_letter_names_the_key() {
    let mut game = start("map = ['.....', 'C@.$.', '.....']");
    let error = game.play("U3RDt").unwrap_err().to_string();
    insta::assert_snapshot!(error, @"`T` is a tug, but this puzzle has no winch (character 5); add `winch = true` to the puzzle, or remove the `T`");
    game.play("U3RD").unwrap();
    assert_eq!(game.tug(), Err(Refusal::Slack));
}

#[test]
fn a_trace_gives_a_tug_its_letter_and_the_direction_of_the_crate() {
    let game = after("map = ['.....', 'C@.$.', '.....']", "U3RD");
    let steps: Vec<_> = game.trace("2t").unwrap().collect();
    assert_eq!((steps[0].is_tug(), steps[0].direction()), (true, Direction::Down));
    insta::assert_snapshot!(steps[1], @"
    # move 2: T
    1 1.5
    4.5 1.5
    # length 3.500000, refused: slack
    ");
}
