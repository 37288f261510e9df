//! Playing without sight.

use super::*;
use crate::screens::Route;

/// Chooses a control as a screen reader would, and returns what is then announced.
fn choose(rig: &mut Rig, label: &str) -> String {
    let id = rig.control(label).id;
    rig.announced.clear();
    rig.machine.perform(&id, Gesture::Click);
    rig.advance(0.01);
    rig.announced.join(" ")
}

#[test]
fn each_move_refusal_undo_and_hint_is_announced() {
    let mut rig = Rig::new(
        "hints = ['Go under.']\nlength = 6\nmap = ['......', 'C@.*.X', '..$_..']",
        Launch::Play,
    );
    let steps = [
        "Move left",
        "Move left",
        "Hint",
        "Move down",
        "Move right",
        "Undo",
        "Move up",
        "Move right",
        "Move up",
        "Move right",
        "Move right",
        "Move down",
    ];
    insta::assert_snapshot!(steps.map(|label| choose(&mut rig, label)).join("\n"), @"
    The way is blocked.
    The way is blocked.
    Go under.
    Down to floor at column 2, row 3. 4.8 of wire left.
    Right to floor at column 3, row 3. Crate on a pad at column 4, row 3. 4.1 of wire left.
    Undone. The robot is on the floor at column 2, row 3.
    Up to floor at column 2, row 2. 5.5 of wire left.
    Right to floor at column 3, row 2. 4.5 of wire left.
    Up to floor at column 3, row 1. 4.1 of wire left.
    Right to floor at column 4, row 1. 3.3 of wire left.
    Right to floor at column 5, row 1. 2.3 of wire left.
    Down to floor at column 5, row 2. The wire catches 2 corners. Now a lit lamp at column 4, row 2. 2.2 of wire left.
    ");
}

#[test]
fn one_key_describes_the_whole_board() {
    let mut rig = Rig::new(
        "crossing = false\nlength = 9\nmap = ['....r#', 'C@.(RX', '~~$_..']",
        Launch::Play,
    );
    rig.keys("w d d d b");
    let entries = rig.machine.outline().elements.into_iter().filter(|it| it.role == Role::Entry);
    insta::assert_snapshot!(entries.map(|it| it.label).collect::<Vec<_>>().join("\n"), @"
    The robot is on the floor at column 4, row 1. Left: floor. Up: edge. Right: red switch. Down: dark anticlockwise lamp.
    The board has 6 columns and 3 rows. The robot may not step over its wire. Lamps lit: 0 of 1. Pads without a crate: 1.
    The wire is 2.7 long. Bends: 0. 6.3 of wire left.
    Row 1, from column 1: 3 floor, robot on floor, red switch, wall.
    Row 2, from column 1: charger, 2 floor, dark anticlockwise lamp, shut red gate, socket.
    Row 3, from column 1: 2 water, crate, pad, 2 floor.
    ");
    rig.keys("b");
    assert_eq!(rig.machine.title(), "puzzle - Tautline");
}

#[test]
fn a_dialog_is_read_out_as_it_opens_and_nothing_beneath_it_is_offered() {
    let mut rig = Rig::new("map = 'C@X'", Launch::Play);
    choose(&mut rig, "Move right");
    rig.expect("Solved!");
    assert_eq!(rig.announced.last().unwrap(), "A star. Solved! 1 move.");
    let labels: Vec<_> = rig.machine.outline().elements.into_iter().map(|it| it.label).collect();
    assert_eq!(labels, ["A star", "Solved!", "1 move", "Levels", "Watch", "Try again", "Share"]);
}

#[test]
fn sliders_and_switches_say_their_state_and_can_be_changed() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.machine.go(crate::screens::Transition::Open(Route::Settings));
    let size = rig.control("Text size").id;
    (0..9).for_each(|_| rig.machine.perform(&size, Gesture::Nudge(1)));
    choose(&mut rig, "High contrast");
    assert_eq!(rig.control("Text size").role, Role::Slider { value: 6, most: 6 });
    assert_eq!(rig.control("High contrast").role, Role::Toggle(true));
    assert_eq!(rig.another().machine.app.viewport.text_scale, 1.5);
}
