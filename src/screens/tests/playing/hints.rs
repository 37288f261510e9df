//! The list of hints, and the price of the solver's.

use super::*;

fn is_helped(rig: &Rig) -> bool {
    rig.storage
        .read("home/progress.toml".as_ref())
        .is_ok_and(|_| rig.read("home/progress.toml").contains("solver"))
}

#[test]
fn the_authors_hints_come_first_and_can_be_read_again_after_a_restart_of_the_game() {
    let mut rig = Rig::new(&format!("hints = ['Look below.', 'Lower.']\n{ONE_LAMP}"), Launch::Play);
    rig.keys("h");
    let mut rig = rig.restarted(Launch::Play);
    rig.keys("Escape");
    rig.click("Hints so far");
    rig.expect("Hint 1 Look below. The author's hints are free.");
    rig.click("Next hint");
    rig.expect("Lower.");
    rig.keys("h h h h");
    rig.expect("Hint 1 Look below. Hint 2 Lower. With the solver's help");
    rig.keys("Enter");
    rig.settle();
    assert!(!is_helped(&rig), "no run of the usual keys spends the star");
    rig.keys("h");
    rig.click("Ask the solver");
    rig.expect("marked corner");
    assert!(is_helped(&rig));
    rig.keys("s Escape");
    rig.click("Hints so far");
    rig.expect("The solver, at the start Next, wrap the marked corner");
}

#[test]
fn a_lost_position_skips_no_hint_of_the_authors_and_takes_no_star() {
    let mut rig = Rig::new("hints = ['One.', 'Two.']\nmap = ['C@$_.', 'X....']", Launch::Play);
    rig.keys("d d s h");
    rig.expect("One. This can no longer be won. Press H again to undo 2 moves");
    rig.keys("h h");
    rig.expect("Two.");
    rig.keys("h");
    rig.expect("your next win here earns no star");
    assert_eq!((is_helped(&rig), rig.attempt().as_str()), (false, "R"));
}

#[test]
fn the_solution_asks_before_it_takes_the_star() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("Escape");
    rig.click("Show the solution");
    rig.expect("earns no star");
    rig.keys("Enter s d d d d w");
    rig.expect("Solved!");
    assert_eq!(rig.machine.app.journey().tally().stars, 1);
}

#[test]
fn a_star_needs_no_par_and_par_is_a_further_mark() {
    let mut rig = Rig::new(&format!("solution = 'DRRRRU'\n{ONE_LAMP}"), Launch::Play);
    for (moves, verdict, state) in [
        ("UDDRRRRU", "8 moves; par is 6", "solved with a star"),
        ("DRRRRU", "right on par Par", "solved with a star, in par"),
    ] {
        rig.walk(moves);
        rig.expect(verdict);
        rig.click("Levels");
        assert_eq!(rig.control("puzzle").value, state);
        rig.click("puzzle");
    }
}

#[test]
fn the_solver_never_marks_a_corner_of_the_charger() {
    let mut rig = Rig::new("map = ['X....', '.*#..', '..C@.', '.....']", Launch::Play);
    rig.ask_the_solver();
    rig.expect("(H for more)");
    assert!(!rig.words().contains("column 3, row 3"), "{}", rig.words());
    let mut rig = Rig::new("map = ['.###', 'X.C@', '....']", Launch::Play);
    rig.ask_the_solver();
    rig.expect("Take the robot along the dots: down 1, left");
}
