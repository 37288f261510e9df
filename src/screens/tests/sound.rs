//! What the screens ask to be heard.

use itertools::Itertools;

use super::Rig;
use super::rope::{hold, wait};
use crate::screens::{Launch, Route, Transition};
use crate::sound::{Music, Sound};

/// The kinds of sound since the last call, once the picture has caught up.
fn heard(rig: &mut Rig) -> String {
    wait(rig, 30);
    let name = |sound| format!("{sound:?}").split('(').next().unwrap().to_owned();
    rig.heard.drain(..).map(name).unique().join(" ")
}

#[test]
fn the_music_follows_the_room_and_its_lamps_and_is_asked_for_only_when_it_changes() {
    let level = "theme = 'attic'\nmap = ['.......', 'C@.*.*.', '......X']";
    let mut rig = Rig::new(level, Launch::Play);
    rig.keys("w d d d s s Escape");
    wait(&mut rig, 60);
    rig.click("Settings");
    rig.keys("Escape Escape z z z");
    rig.machine.go(Transition::Swap(Route::Ending));
    wait(&mut rig, 1);
    rig.machine.go(Transition::Swap(Route::Title));
    wait(&mut rig, 600);
    let attic = |light| Music { piece: "attic", light };
    assert_eq!(
        rig.mixes.iter().map(|mix| mix.music).collect_vec(),
        [attic(0.0), attic(0.5), attic(0.0), Music::ENDING, Music::HOUSE]
    );
}

#[test]
fn a_dark_house_has_only_some_of_its_voices() {
    let rig = Rig::new("", |_| Launch::Title);
    assert_eq!(rig.mixes[0].music, Music { light: 0.4, ..Music::HOUSE });
}

#[test]
fn the_music_plays_on_with_nothing_asked_for_and_nothing_drawn() {
    let mut rig = Rig::new("map = 'C@..X'", Launch::Play);
    wait(&mut rig, 600);
    assert!(rig.mixes.last().unwrap().music_volume > 0.0);
    rig.machine.app.redraw = false;
    rig.machine.update(60.0);
    assert!(rig.machine.take_requests().is_empty());
    assert!(!rig.machine.app.redraw && !rig.machine.is_lively());
}

#[test]
fn each_volume_turns_by_itself() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.click("Settings");
    rig.keys("ArrowLeft ArrowDown ArrowRight ArrowRight ArrowRight ArrowRight");
    rig.click("Music");
    assert_eq!(
        rig.mixes.iter().map(|mix| (mix.music_volume, mix.effects_volume)).collect_vec(),
        [(0.7, 0.7), (0.6, 0.7), (0.6, 0.8), (0.6, 0.9), (0.6, 1.0), (0.0, 1.0)]
    );
}

#[test]
fn the_wire_hums_harder_as_it_runs_out_and_not_as_it_comes_back() {
    let mut rig = Rig::new("length = 9\nmap = 'C@..........'", Launch::Play);
    rig.keys("d d d d");
    assert_eq!(heard(&mut rig), "Step");
    rig.keys("d d d d");
    wait(&mut rig, 30);
    let hums = rig.heard.iter().filter_map(|sound| match sound {
        Sound::Hum(tightness) => Some((100.0 * tightness).round()),
        _ => None,
    });
    assert_eq!(hums.collect_vec(), [3.0, 31.0, 58.0, 86.0]);
    rig.heard.clear();
    rig.keys("d a z");
    assert_eq!(heard(&mut rig), "Twang Step Undo");
}

#[test]
fn crates_and_gates_have_their_sounds() {
    let level = "map = ['.....', 'C@.r.', '.$R..', '._...']";
    let mut rig = Rig::new(level, Launch::Play);
    for (keys, sounds) in [
        ("d s", "Step Rattle"),
        ("a s", "Step Push Seat"),
        ("w w d d d s", "Step GateOpens Catch Switch"),
        ("w a", "Step GateShuts Release Switch"),
        ("r", "Restart"),
    ] {
        rig.keys(keys);
        assert_eq!(heard(&mut rig), sounds, "{keys}");
    }
}

#[test]
fn a_landing_the_winch_a_swing_and_feet_have_their_sounds() {
    let air = "'.................',".repeat(7);
    let rows = format!("'........C........', '........@........', {air} '#################'");
    let mut rig = Rig::new(&format!("mode = 'rope'\nmap = [{rows}]"), Launch::Play);
    let mut so_far = String::new();
    for (keys, sound) in [
        (&[("Space", 90)][..], "Land"),
        (&[("ArrowUp", 60)], "ReelIn"),
        (&[("ArrowDown", 10)], "PayOut"),
        (&[("ArrowLeft", 60)], "Swing"),
        (&[("ArrowDown", 120), ("ArrowRight", 30)], "Step"),
    ] {
        assert!(!so_far.contains(sound), "{sound} came early");
        keys.iter().for_each(|&(key, ticks)| hold(&mut rig, key, ticks));
        so_far += &heard(&mut rig);
        assert!(so_far.contains(sound), "no {sound} in {so_far}");
    }
}
