//! Rope levels, as they are played: checkpoints, par and the finish.

use super::Rig;
use crate::screens::Launch;
use crate::ui::{Key, Press};

/// Four seconds a lap, with a fuse overhead all the way.
fn tunnel(keys: &str) -> Rig {
    let rows = ["!".repeat(30), ".".repeat(30), format!(".@{}X.", ".".repeat(26))];
    let floor = format!("#C{}", "#".repeat(28));
    let map = format!("{}\n{floor}", rows.join("\n"));
    Rig::new(&format!("mode = 'rope'\n{keys}\nmap = '''\n{map}'''"), Launch::Play)
}

pub(super) fn wait(rig: &mut Rig, ticks: usize) {
    (0..ticks).for_each(|_| rig.advance(1.0 / 60.0));
}

pub(super) fn hold(rig: &mut Rig, name: &str, ticks: usize) {
    let key = Key::named(name);
    let place = key.code().unwrap();
    rig.machine.press(Press { place: place.clone(), key, ..Press::default() });
    wait(rig, ticks);
    rig.machine.release(&place);
}

#[track_caller]
fn says(rig: &mut Rig, words: &str) {
    let all = rig.words();
    assert!(all.contains(words), "`{words}` is not in: {all}");
}

#[test]
fn restart_goes_back_a_flag_at_a_time_even_in_a_saved_attempt() {
    let mut rig = tunnel("laps = 9");
    hold(&mut rig, "ArrowRight", 600);
    wait(&mut rig, 240);
    let mut rig = rig.restarted(Launch::Play);
    for time in ["Time 7.9", "Time 3.9", "Time 0.0"] {
        rig.keys("r");
        says(&mut rig, time);
        assert_eq!(rig.words().contains("Back at the flag"), time != "Time 0.0");
    }
}

#[test]
fn a_fuse_sends_the_robot_to_the_flag_or_else_to_the_start() {
    for (run, place, time) in
        [(100, "back to the start", "Time 0.0"), (350, "back to the flag", "Time 3.9")]
    {
        let mut rig = tunnel("laps = 9");
        hold(&mut rig, "ArrowRight", run);
        hold(&mut rig, "Space", 40);
        says(&mut rig, place);
        says(&mut rig, time);
    }
}

#[test]
fn a_time_earns_the_mark_for_par_exactly_when_it_reads_no_higher_than_par() {
    // The run takes 216 ticks, so par is 6 seconds. Holding down only passes time.
    for (idle, verdict) in [
        (138, "5.9 s: under par"),
        (139, "6.0 s: right on par"),
        (144, "6.0 s: right on par"),
        (145, "6.1 s; par is 6.0"),
    ] {
        let mut rig = tunnel("solution = '216R'");
        hold(&mut rig, "ArrowDown", idle);
        hold(&mut rig, "ArrowRight", 230);
        rig.expect(verdict);
        let app = &rig.machine.app;
        let level = app.library.level((0, 0)).unwrap();
        assert_eq!(level.has_par(&app.progress), idle <= 144);
    }
}

#[test]
fn the_result_stays_while_jump_is_tapped_and_try_again_starts_over() {
    let mut rig = tunnel("laps = 1");
    hold(&mut rig, "ArrowRight", 470);
    for _ in 0..20 {
        rig.keys("Space");
        wait(&mut rig, 20);
    }
    says(&mut rig, "Solved!");
    rig.keys("r");
    says(&mut rig, "Time 0.0");
    hold(&mut rig, "ArrowRight", 470);
    wait(&mut rig, 150);
    rig.keys("Space");
    assert!(!rig.words().contains("Solved!"), "after a pause, jump chooses");
}
