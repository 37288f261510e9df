//! What the program really sends to the sound device.

use std::io::Read;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::desk::Desk;

const RATE: usize = 48_000;
/// Samples to a reading: fine enough in time for a click, and in pitch for a thud.
const WINDOW: usize = 2048;

/// The greatest amplitude, as a share of full scale, that `hertz` has anywhere in `samples`.
fn strength(samples: &[i16], hertz: f32) -> f32 {
    let amplitude = |window: &[i16]| {
        let turn = |index: usize| {
            glam::Vec2::from_angle(std::f32::consts::TAU * hertz * index as f32 / RATE as f32)
        };
        let sum: glam::Vec2 =
            window.iter().enumerate().map(|(i, &sample)| turn(i) * f32::from(sample)).sum();
        sum.length() * 2.0 / WINDOW as f32 / 32_768.0
    };
    samples.windows(WINDOW).step_by(256).map(amplitude).fold(0.0, f32::max)
}

/// Gives the desk a sound device, which works for as long as the tape is kept. `around` makes
/// the device's ALSA definition from that of the bare recorder.
fn plug_in(desk: &Desk, name: &str, around: fn(&str) -> String) -> Arc<Mutex<Vec<i16>>> {
    let pipe = desk.path(name);
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let device = format!("{{ type file; file {pipe:?}; format raw; slave.pcm {{ type null }} }}");
    // By a rename, which ALSA notices however soon it comes.
    desk.write("new.conf", &format!("pcm.default {}", around(&device)));
    std::fs::rename(desk.path("new.conf"), desk.path("alsa.conf")).unwrap();
    let heard = Arc::new(Mutex::new(Vec::new()));
    let tape = heard.clone();
    // ALSA writes as fast as it can, so the reader sets the pace.
    std::thread::spawn(move || {
        let (mut pipe, mut bytes) = (
            std::fs::File::options().read(true).write(true).open(pipe).unwrap(),
            [0; 2 * RATE / 50],
        );
        while Arc::strong_count(&tape) > 1 && pipe.read_exact(&mut bytes).is_ok() {
            tape.lock()
                .unwrap()
                .extend(bytes.as_chunks().0.iter().map(|pair| i16::from_le_bytes(*pair)));
            std::thread::sleep(Duration::from_millis(10));
        }
    });
    heard
}

#[test]
fn sound_comes_when_a_device_does_and_comes_back_after_one_is_lost() {
    let mut desk = Desk::new();
    desk.write("a.toml", "map = 'C@...'");
    desk.start(&["play", "a.toml"]);
    for name in ["first", "second"] {
        // With no converter, since ALSA's aborts when the device behind it fails.
        let heard = plug_in(&desk, name, str::to_owned);
        desk.until(name, || {
            desk.keys("Right Left");
            heard.lock().unwrap().iter().any(|sample| sample.abs() > 500)
        });
    }
}

/// A device that gives one channel of plain samples, with the music's volume at `music`.
fn plug_in_recorder(desk: &Desk, music: u8) -> Arc<Mutex<Vec<i16>>> {
    std::fs::create_dir(desk.path("home")).unwrap();
    desk.write("home/settings.toml", &format!("format = 2\nmusic_volume = {music}"));
    plug_in(desk, "sound", |device| {
        format!("{{ type plug; slave {{ pcm {device}; format S16_LE; rate {RATE}; channels 1 }} }}")
    })
}

fn wait_for_silence(desk: &Desk, heard: &Mutex<Vec<i16>>) {
    desk.until("silence", || {
        let heard = heard.lock().unwrap();
        heard.rchunks_exact(RATE / 2).next().is_some_and(|last| last.iter().all(|s| s.abs() < 2))
    });
    heard.lock().unwrap().clear();
}

#[test]
fn music_plays_unasked_and_unbroken_until_it_is_turned_off() {
    let mut desk = Desk::new();
    let heard = plug_in_recorder(&desk, 10);
    desk.start(&[]);
    desk.until("six seconds", || heard.lock().unwrap().len() > 6 * RATE);
    let music = heard.lock().unwrap().clone();
    // The house's music opens with a low F.
    assert!(strength(&music, 87.3) > 0.02);
    assert!(music.iter().all(|sample| sample.abs() < 16_000));
    // A fourth difference has little of these pitches, and three times the height of a gap's edge.
    let jolt = |w: &[i16]| [1, -4, 6, -4, 1].iter().zip(w).map(|(k, &s)| k * i32::from(s)).sum();
    assert!(music.windows(5).map(jolt).all(|jolt: i32| jolt.abs() < 200));
    desk.keys("Up Up Return");
    desk.expect_title("Settings");
    desk.keys(&"Left ".repeat(10));
    wait_for_silence(&desk, &heard);
}

#[test]
fn each_effect_is_heard() {
    let mut desk = Desk::new();
    let heard = plug_in_recorder(&desk, 0);
    let play = |desk: &mut Desk, level: &str| {
        // The pitches below are those of the garden's key, which is G.
        desk.write("level.toml", &format!("theme = 'garden'\n{level}"));
        desk.start(&["play", "level.toml"]);
    };
    let hear = |desk: &Desk, keys: &str, effect: &str, hertz: f32, least: f32| {
        wait_for_silence(desk, &heard);
        desk.keys(keys);
        desk.until(effect, || strength(&heard.lock().unwrap().clone(), hertz) > least);
        heard.lock().unwrap().clone()
    };
    play(&mut desk, "map = ['.........', 'C@.*.r...', '.$...X...', '.........']");
    let step = hear(&desk, "Right", "step", 190.0, 0.01);
    // Each of the others is known by a pitch that a plain step has far less of.
    let hear_all = |desk: &Desk, effects: &[(&str, &str, f32, f32)]| {
        for &(keys, effect, hertz, least) in effects {
            assert!(strength(&step, hertz) < least / 1.5, "a step would pass for a {effect}");
            hear(desk, keys, effect, hertz, least);
        }
    };
    let effects = [
        ("Right", "refusal", 135.0, 0.03),
        ("Up Right Right Right", "lamp", 392.0, 0.06),
        ("Left", "lamp going dark", 375.0, 0.018),
        ("Right Right Right Down", "switch", 830.0, 0.018),
        ("Up", "gate", 90.0, 0.025),
        ("r Down", "push", 100.0, 0.03),
        ("Escape Down", "menu tick", 1175.0, 0.005),
        ("Up Return", "menu choice", 785.0, 0.015),
        ("Right Right Right Right", "win", 988.0, 0.03),
    ];
    hear_all(&desk, &effects);
    play(&mut desk, "length = 9\nmap = ['...........', 'C@.O.......']");
    let effects = [
        ("Up Right Right Right Right", "catch", 660.0, 0.012),
        ("Left", "release", 610.0, 0.004),
        ("Right Right Right Right Right", "hum", 995.0, 0.005),
        ("Right", "twang", 640.0, 0.01),
    ];
    hear_all(&desk, &effects);
    play(&mut desk, "mode = 'rope'\nmap = ['....', '....', '....', '....', 'C@!X', '####']");
    hear_all(&desk, &[("space", "jump", 315.0, 0.01), ("--delay 400 Right", "zap", 1730.0, 0.004)]);
}
