//! The timeline and its bookmarks.

use super::*;
use crate::grid::Direction;
use crate::screens::tests::rope::hold;

const ROOM: &str = "map = ['.........', '.........', 'C@......X', '.........', '.........']";
const ROPE: &str = "mode = 'rope'\nmap = ['..........', '..........', '.@........', '#C########']";

/// The point that is `share` of the way along the timeline, in units.
fn along(rig: &mut Rig, share: f32) -> Vec2 {
    let rect = rig.control("Timeline").rect.unwrap();
    let [min, max] = [rect.min, rect.max].map(|corner| rig.machine.in_units(corner));
    vec2(min.x + 12.0 + share * (max.x - min.x - 24.0), min.midpoint(max).y)
}

fn bookmarks(rig: &Rig) -> Vec<&String> {
    let app = &rig.machine.app;
    app.progress.bookmarks(app.library.levels().next().unwrap().key().unwrap()).collect()
}

#[test]
fn every_device_scrubs_through_the_attempt_and_what_redo_would_bring_back() {
    let mut rig = Rig::new(ROOM, Launch::Play);
    rig.keys("w d d d d s z z");
    assert_eq!(rig.timeline(), (4, 6));
    let path = [0.5, 0.0, 1.0].map(|share| along(&mut rig, share));
    rig.drag(&path);
    assert_eq!(rig.attempt(), "URRRRD");
    rig.keys("Tab Tab Tab ArrowLeft Escape");
    assert_eq!(rig.attempt(), "URRRR");
    let [left, right] = [Direction::Left, Direction::Right].map(PadButton::Arrow);
    rig.pad(&[PadButton::LeftStick, right, right, left, PadButton::B]);
    assert_eq!(rig.attempt(), "URRR");
    rig.machine.perform("Timeline", Gesture::Nudge(-1));
    assert_eq!(rig.control("Timeline").hint, "3 of 6 moves");
    rig.keys("Escape s");
    assert_eq!(rig.timeline(), (4, 4));
    rig.keys("r");
    assert_eq!(rig.timeline(), (0, 0));
    rig.keys("z");
    assert_eq!(rig.timeline(), (4, 4));
}

#[test]
fn a_finger_keeps_hold_of_the_timeline_while_the_screen_changes() {
    let mut rig = Rig::on_phone(vec2(844.0, 390.0), "", |_| Launch::Title);
    rig.tap("Play");
    rig.tap("Next level");
    rig.expect("1 of 4");
    rig.walk("RRRR");
    rig.machine.app.device = crate::ui::Device::Touch;
    rig.settle();
    // At the start, the room's line of story appears.
    let path = [1.0, 0.0, 0.5].map(|share| along(&mut rig, share));
    rig.stroke(&path);
    assert_eq!(rig.timeline(), (2, 4));
}

#[test]
fn a_replay_and_a_rope_level_are_scrubbed_too() {
    for (text, moves, length) in [(ROOM, "URRRRD", 6), (ROPE, "60R", 10)] {
        let mut rig = Rig::new(text, Launch::Play);
        let puzzle = Box::new(text.parse().unwrap());
        rig.machine.go(Transition::Open(Route::Replay(puzzle, Some(moves.into()))));
        let path = [1.0, 0.5].map(|share| along(&mut rig, share));
        rig.drag(&path);
        rig.settle();
        assert_eq!(rig.timeline(), (length / 2, length));
        rig.keys("Enter");
        rig.settle();
        assert_eq!(rig.timeline(), (length, length));
    }
    let mut rig = Rig::new(ROPE, Launch::Play);
    hold(&mut rig, "ArrowRight", 60);
    let (end, middle) = (rig.attempt(), along(&mut rig, 0.5));
    rig.keys("k");
    rig.drag(&[middle]);
    assert_eq!(rig.attempt(), "30R");
    hold(&mut rig, "ArrowLeft", 12);
    rig.keys("j Enter");
    assert_eq!(rig.attempt(), end);
}

#[test]
fn a_bookmark_is_returned_to_after_other_play_and_a_restart_of_the_game() {
    let mut rig = Rig::new(ROOM, Launch::Play);
    rig.keys("w d d k z z z s s k Escape");
    let mut rig = rig.restarted(Launch::Play);
    assert_eq!(rig.control("Bookmark").role, Role::Toggle(true));
    rig.click("Bookmarks");
    rig.click("Move 3");
    assert_eq!(rig.attempt(), "URR");
    rig.keys("z z z z");
    assert_eq!(rig.attempt(), "DD", "the play that was left can be had back");
    rig.click("Bookmark");
    assert_eq!(bookmarks(&rig), ["URR"]);
    rig.keys("j");
    rig.click("Remove");
    assert!(bookmarks(&rig).is_empty());
}

#[test]
fn two_copies_and_an_import_keep_each_others_bookmarks_and_hints() {
    let text = format!("hints = ['One.', 'Two.']\n{ROOM}");
    let mut first = Rig::new(&text, Launch::Play);
    let mut second = Rig::start(first.storage.clone(), Launch::Play);
    first.keys("w k h h");
    second.keys("s k h");
    first.machine.catch_up();
    assert_eq!(bookmarks(&first), ["D", "U"]);
    let mut elsewhere = Rig::new(&text, Launch::Play);
    elsewhere.keys("d k");
    elsewhere.machine.input(&Input::Text(first.read("home/progress.toml")));
    assert_eq!(bookmarks(&elsewhere), ["D", "R", "U"]);
    assert!(elsewhere.read("home/progress.toml").contains("hints_seen = 2"));
}
