//! What the program really sends to the sound device.

use std::io::Read;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use crate::desk::Desk;

const RATE: usize = 44_100;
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

#[test]
fn each_effect_is_heard() {
    let mut desk = Desk::new();
    let heard = plug_in(&desk, "sound", |device| {
        format!("{{ type plug; slave {{ pcm {device}; format S16_LE; rate {RATE}; channels 1 }} }}")
    });
    let hear = |desk: &Desk, keys: &str, effect: &str, hertz: f32, least: f32| {
        desk.until("silence", || {
            heard
                .lock()
                .unwrap()
                .rchunks_exact(RATE)
                .next()
                .is_some_and(|last| last.iter().all(|s| s.abs() < 2))
        });
        heard.lock().unwrap().clear();
        desk.keys(keys);
        desk.until(effect, || strength(&heard.lock().unwrap().clone(), hertz) > least);
        heard.lock().unwrap().clone()
    };
    desk.write(
        "wire.toml",
        "length = 6.8\nmap = ['.........', 'C@.*.r...', '.$...X...', '.........']",
    );
    desk.start(&["play", "wire.toml"]);
    let step = hear(&desk, "Right", "step", 175.0, 0.01);
    // Each of the others is known by a pitch that a plain step has far less of.
    let effects = [
        ("Right", "refusal", 110.0, 0.03),
        ("Up Right Right Right", "catch", 640.0, 0.01),
        ("Left", "lamp going dark", 315.0, 0.02),
        ("Right", "lamp", 392.0, 0.06),
        ("Left", "release", 490.0, 0.008),
        ("Right Right Down", "switch", 440.0, 0.035),
        ("Right Right", "twang", 490.0, 0.012),
        ("r Down", "push", 90.0, 0.06),
        ("Escape Down", "menu tick", 875.0, 0.002),
        ("Up Return", "menu choice", 590.0, 0.008),
        ("Right Right Right Right", "win", 988.0, 0.04),
    ];
    for (keys, effect, hertz, least) in effects {
        assert!(strength(&step, hertz) < least / 1.5, "a step would pass for a {effect}");
        hear(&desk, keys, effect, hertz, least);
    }
    desk.write(
        "rope.toml",
        "mode = 'rope'\nmap = ['....', '....', '....', '....', 'C@!X', '####']",
    );
    desk.start(&["play", "rope.toml"]);
    hear(&desk, "space", "jump", 310.0, 0.01);
    hear(&desk, "--delay 400 Right", "zap", 1800.0, 0.002);
}
