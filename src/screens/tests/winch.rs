//! Playing with the winch.

use super::Rig;
use crate::save::{Action, Settings};
use crate::screens::Launch;
use crate::sound::Sound;
use crate::ui::PadButton;

const WINCH: &str = "winch = true\nmap = ['......', 'C@.$.X', '..~_~.']";

#[test]
fn a_key_or_a_pad_button_tugs_and_a_tug_is_undone_and_redone() {
    let mut rig = Rig::new(WINCH, Launch::Play);
    rig.keys("t");
    rig.expect("There is nothing to haul.");
    rig.keys("w d d d s");
    assert!(rig.announced.last().unwrap().contains("haul the crate at column 4, row 2 down."));
    rig.pad(&[PadButton::LeftBumper]);
    rig.advance(0.01);
    assert!(
        rig.announced.last().unwrap().starts_with("Tugged. Crate on a pad at column 4, row 3.")
    );
    rig.keys("z y z t d");
    rig.expect("Solved! 7 moves");
    assert_eq!(rig.printed, ["solved in 7 moves: URRRDTR"]);
    assert!([Sound::Slack, Sound::Tug, Sound::Seat].iter().all(|it| rig.heard.contains(it)));
}

#[test]
fn a_click_on_the_crate_with_the_arrow_tugs_and_a_drag_into_it_pushes() {
    let mut rig = Rig::new(WINCH, Launch::Play);
    let [above, corner, beside, on_crate, socket] =
        [(2.0, 0.0), (4.0, 0.0), (4.0, 1.0), (3.0, 1.0), (5.0, 1.0)]
            .map(|(x, y)| rig.cell((6, 3), x, y));
    [above, corner, beside].into_iter().for_each(|at| rig.drag(&[at]));
    rig.drag(&[beside, on_crate]);
    rig.keys("Escape Escape");
    assert!(rig.read("home/progress.toml").contains("DL\""), "{}", rig.read("home/progress.toml"));
    rig.keys("z");
    [on_crate, socket].into_iter().for_each(|at| rig.drag(&[at]));
    rig.expect("Solved! 7 moves");
}

#[test]
fn a_saved_attempt_keeps_its_tugs() {
    let mut rig = Rig::new(WINCH, Launch::Play);
    rig.keys("w d d d s t Escape");
    let mut rig = rig.restarted(Launch::Play);
    rig.keys("d");
    rig.expect("Solved! 7 moves");
}

#[test]
fn hints_name_the_haul_and_then_the_tug() {
    let mut rig = Rig::new(WINCH, Launch::Play);
    rig.keys("w d d d s d");
    rig.ask_the_solver();
    rig.expect("Haul the marked crate (column 4, row 2) down, with a tug from the ring");
    rig.keys("h");
    rig.expect("Tug.");
}

#[test]
fn without_a_winch_the_key_does_nothing_and_the_editor_can_add_one() {
    let mut rig = Rig::new(&WINCH.replace("winch = true", ""), Launch::Play);
    rig.keys("t");
    assert!(!rig.words().contains("Tug") && !rig.words().contains("haul"));
    let mut rig = rig.restarted(Launch::Edit);
    rig.click("Winch");
    rig.keys("^s");
    assert!(rig.read("puzzle.toml").contains("winch = true"));
}

#[test]
fn a_key_that_the_player_chose_before_there_was_a_winch_stays_theirs() {
    let settings: Settings = toml::from_str("keys.undo = ['KeyT']").unwrap();
    assert_eq!(settings.action_of("KeyT"), Some(Action::Undo));
    assert_eq!(settings.keys_of(Action::Tug), ["KeyQ"]);
}
