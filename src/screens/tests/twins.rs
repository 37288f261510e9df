//! Playing with two robots.

use super::Rig;
use crate::screens::Launch;
use crate::ui::PadButton;

const TWINS: &str = "length = 7\nmap = ['......', 'X.&@.X', '......']";

#[test]
fn a_key_or_a_button_hands_over_and_undo_goes_back_across_it() {
    let mut rig = Rig::new(TWINS, Launch::Play);
    rig.keys("a");
    rig.expect("The other robot is in the way.");
    rig.keys("w Space s z z d d");
    rig.expect("The other robot needs a socket too.");
    rig.pad(&[PadButton::A]);
    rig.keys("a a");
    rig.expect("Solved! 4 moves");
    assert_eq!(rig.printed, ["solved in 4 moves: RR/LL"]);
}

#[test]
fn a_saved_attempt_knows_whose_turn_it_is() {
    let mut rig = Rig::new(TWINS, Launch::Play);
    rig.keys("d d Space Escape");
    assert!(rig.read("home/progress.toml").contains("attempt = \"RR/\""));
    let mut rig = rig.restarted(Launch::Play);
    rig.keys("a a");
    rig.expect("Solved! 4 moves");
}

#[test]
fn a_stored_solution_plays_itself_with_both_robots() {
    let mut rig = Rig::new(&format!("solution = 'R/LL/R'\n{TWINS}"), Launch::Play);
    rig.keys("Escape ArrowDown ArrowDown ArrowDown Enter ArrowRight Enter");
    rig.expect("That is the whole of it.");
}

#[test]
fn a_colour_lamp_under_plain_wire_says_why_it_is_dark() {
    let mut rig = Rig::new("map = ['.....p', 'C@.P.X', '......']", Launch::Play);
    rig.keys("s d d d w");
    rig.expect("not of its colour");
}

#[test]
fn hints_say_which_robot_and_then_where_and_then_how() {
    let mut rig = Rig::new(TWINS, Launch::Play);
    rig.keys("d d");
    rig.ask_the_solver();
    rig.expect("Take the round robot along the dots: left 2.");
    rig.keys("h");
    rig.expect("Step left with the round robot.");
}
