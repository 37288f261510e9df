//! Controls do what the player meant, and nothing else.

use super::sharing::{chapters, choose, titled, with_own};
use super::*;
use crate::save::Action;

const PHONE: Vec2 = vec2(390.0, 844.0);

#[test]
fn the_second_tap_of_a_double_tap_does_not_reach_the_next_screen() {
    let mut rig =
        Rig::on_phone(PHONE, &format!("map = [{}'C@...X']", "'......', ".repeat(12)), Launch::Play);
    let board = rig.find("Board");
    rig.tap("Menu");
    let resume = rig.control("Resume").rect.unwrap();
    let at = board.clamp(resume.min + 2.0, resume.max - 2.0);
    (0..2).for_each(|_| rig.advance(0.2));
    (0..2).for_each(|_| rig.stroke(&[at]));
    assert_eq!(rig.attempt(), "");
    (0..2).for_each(|_| rig.advance(0.2));
    rig.stroke(&[at]);
    assert_ne!(rig.attempt(), "");
}

#[test]
fn a_notice_replaces_the_last_keeps_off_the_board_and_goes_with_its_screen() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("F8");
    (0..2).for_each(|_| rig.advance(0.2));
    rig.keys("F6");
    assert!(rig.last_notice().starts_with("The puzzle's code is copied"));
    let board = rig.control("Board").rect.unwrap();
    let notice = rig.machine.outline().elements.into_iter().find(|it| it.label.contains("copied"));
    assert_eq!(notice.unwrap().rect.unwrap().within(board), None);
    rig.keys("Escape");
    rig.click("Levels");
    assert_eq!(rig.last_notice(), "");
}

#[test]
fn a_tap_on_the_board_closes_the_keyboard_and_paints_nothing() {
    let mut rig = Rig::on_phone(PHONE, ONE_LAMP, Launch::Edit);
    rig.tap("Rules");
    rig.tap("Title");
    rig.machine.input(&Input::Retyped("Mine".into()));
    rig.tap("Board");
    rig.keys("^s");
    assert!(rig.machine.typed().is_none());
    assert_eq!(rig.read("puzzle.toml").replace("title = \"Mine\"\n", "").trim(), ONE_LAMP);
}

#[test]
fn a_rope_level_by_touch_has_redo_and_no_button_near_the_stick() {
    for size in [vec2(320.0, 500.0), vec2(844.0, 390.0)] {
        let mut rig = Rig::on_phone(size, "mode = 'rope'\nmap = ['C@.X', '####']", Launch::Play);
        let near_the_stick = rig.control("Stick").rect.unwrap().grown(44.0);
        for label in ["Undo", "Redo", "Restart"] {
            assert_eq!(rig.control(label).rect.unwrap().within(near_the_stick), None);
        }
    }
}

#[test]
fn only_a_sliders_track_sets_it() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.click("Settings");
    rig.advance(1.0);
    let row = rig.control("Music").rect.unwrap();
    for (x, volume) in [(row.min.x + 30.0, 7), (row.max.x - 20.0, 10)] {
        rig.drag(&[rig.machine.in_units(row.centre().with_x(x))]);
        assert_eq!(rig.machine.app.settings.music_volume, volume);
    }
}

#[test]
fn an_arrow_that_is_bound_to_jump_still_moves_the_focus_in_menus() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.machine.app.settings.change(|settings| settings.bind(Action::Jump, "ArrowUp"));
    rig.keys("ArrowDown ArrowDown ArrowUp Space");
    assert_eq!(rig.machine.title(), "Levels - Tautline");
}

#[test]
fn settings_from_another_tab_arrive_as_they_are_made_but_for_full_screen() {
    let mut here = Rig::new("", |_| Launch::Title);
    let mut there = here.another();
    ["Settings", "High contrast", "Full screen"].into_iter().for_each(|label| there.click(label));
    here.advance(1.1);
    assert!(here.machine.app.settings.high_contrast && !here.machine.app.full_screen);
}

#[test]
fn motion_is_reduced_if_the_system_asks_until_the_player_chooses() {
    let rig = Rig::new("", |_| Launch::Title);
    rig.write("home/settings.toml", "format = 2\nreduced_motion = false");
    let mut rig = rig.another();
    rig.machine.app.system_reduces_motion = true;
    assert!(rig.machine.app.reduces_motion());
    ["Settings", "Reduced motion"].into_iter().for_each(|label| rig.click(label));
    assert!(!rig.machine.app.reduces_motion());
}

#[test]
fn each_card_has_its_own_menu_with_edit_unless_it_is_deleted() {
    let mut rig = with_own(&["a", "b"]);
    let card = rig.find("a");
    rig.machine.input(&Input::Click(Button::Right, rig.machine.in_units(card)));
    rig.control("Edit");
    rig.click("Delete");
    rig.expect("0 of 1");
    rig.click("More for a");
    assert!(!rig.machine.outline().elements.iter().any(|it| it.label == "Edit"));
    rig.keys("Escape e");
    assert!(!rig.machine.is_editing());
}

#[test]
fn a_new_chapter_comes_last_and_chapters_can_be_reordered_with_their_drafts() {
    let rig = with_own(&["a", "b"]);
    rig.write("home/puzzles/old/c.toml", &titled("c"));
    let mut rig = rig.another();
    ["Make a puzzle", "Your puzzles", "More for c", "Edit", "Note"]
        .into_iter()
        .for_each(|it| rig.click(it));
    rig.enter("Unsaved");
    let mut rig = rig.another();
    ["Make a puzzle", "Your puzzles", "More for a", "Put in a chapter", "New chapter"]
        .into_iter()
        .for_each(|it| rig.click(it));
    rig.enter("New");
    assert!(chapters(&mut rig).ends_with("Your puzzles [b] old [c] New [a]"));
    choose(&mut rig, "Move the chapter up");
    assert!(chapters(&mut rig).ends_with("Your puzzles [b] New [a] old [c]"));
    ["More for c", "Edit", "Recover"].into_iter().for_each(|it| rig.click(it));
    rig.expect("Unsaved");
}

#[test]
fn deleting_a_whole_chapter_asks_first() {
    let mut rig = with_own(&["a", "b"]);
    choose(&mut rig, "Delete the chapter");
    assert_eq!(chapters(&mut rig), "Your puzzles [a, b]");
    rig.click("Delete");
    assert_eq!(chapters(&mut rig), "Deleted [a, b]");
}

#[test]
fn switching_mode_says_that_the_solution_is_gone() {
    let mut rig = Rig::new("solution = 'R'\nmap = 'C@X'", Launch::Edit);
    rig.click("Mode");
    rig.expect("The stored solution was for the other mode");
}

#[test]
fn a_pad_alone_paints_in_the_editor_and_saves() {
    let mut rig = Rig::new("map = ['...', 'C@X']", Launch::Edit);
    let [up, left] =
        [crate::grid::Direction::Up, crate::grid::Direction::Left].map(PadButton::Arrow);
    rig.pad(&[up, left, PadButton::A, PadButton::B, PadButton::A]);
    assert_eq!(rig.read("puzzle.toml").trim(), "map = ['O..', 'C@X']");
}
