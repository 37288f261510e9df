//! Random keys, clicks and resizes: `cargo test --test window -- --ignored --nocapture`.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use crate::desk::Desk;

const KEYS: &str = "Left Up Right Down Left Up Right Down Return Return Escape space Tab z y r h l p t k n m F5 u e f s i q \
    asterisk dollar numbersign 1 ctrl+z ctrl+y ctrl+s ctrl+Right ctrl+Up plus minus BackSpace F8 F11";

#[test]
#[ignore = "takes ten minutes"]
fn ten_minutes_of_random_input_neither_crash_nor_hang_it() {
    let (keys, mut rng) =
        (KEYS.split_whitespace().collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    let (mut desk, mut screens) = (Desk::new(), BTreeSet::new());

    let [rope, finale] = ["15-garden", "14-clock-tower"].map(crate::chapter);
    for file in rope.iter().chain(&finale) {
        std::fs::copy(file, desk.path("").join(file.file_name().unwrap())).unwrap();
    }
    play_the_main_path(&mut desk);
    let start = Instant::now();

    // Each starts the program afresh and presses some keys; the first goes on from the finished house.
    let launches: [(&[&str], &str); 7] = [
        (&[], "shift"),
        (&["play", "rope.toml"], "shift"),
        (&["edit", "new.toml"], "shift"),
        (&["edit", "short.toml"], "F5"),
        (&["play", "."], "Escape Down Return"),
        (&["play", "short.toml"], "shift"),
        (&[], "Up Up Return"),
    ];
    let rounds = launches.iter().cycle().take_while(|_| start.elapsed() < Duration::from_secs(600));
    for (round, (args, first_keys)) in rounds.enumerate() {
        // The last round may have edited these and saved them.
        desk.write("short.toml", "map = ['.X.', 'C@X', '.X.']");
        std::fs::copy(&rope[round % rope.len()], desk.path("rope.toml")).unwrap();
        if round > 0 {
            desk.start(args);
        }
        desk.keys(first_keys);
        screens.insert(desk.title());
        for _ in 0..250 {
            let (window, x, y) = (&desk.window, rng.u32(..1300), rng.u32(..760));
            desk.xdotool(&match rng.u8(..30) {
                0 => format!("windowsize {window} {} {}", 1 + x * 3 / 2, 1 + y * 3 / 2),
                1 => format!("windowsize {window} 1280 720"),
                2..8 => format!("mousemove {x} {y} click {}", [1, 1, 1, 3, 4, 5][rng.usize(..6)]),
                8..10 => format!("mousedown 1 mousemove {x} {y} mouseup 1"),
                10..13 => format!("key --delay 300 {}", keys[rng.usize(..4)]),
                _ => format!("key {}", keys[rng.usize(..keys.len())]),
            });
            screens.insert(desk.title());
            if !desk.is_running() {
                assert!(desk.ended_well(), "{}", desk.read("err"));
                break;
            }
        }
        // If it still answers, Esc changes the screen, or Down and Enter do on the title.
        let before = desk.title();
        desk.until("an answer", || {
            desk.keys("Escape");
            desk.title() != before
                || before.is_empty()
                || before == "Tautline" && {
                    desk.keys("Down Return");
                    false
                }
        });
        assert!(!desk.read("err").contains("panicked"), "{}", desk.read("err"));
    }
    println!("screens visited: {screens:?}");
}

fn play_the_main_path(desk: &mut Desk) {
    let folders = std::fs::read_dir("puzzles").unwrap().map(|entry| entry.unwrap().file_name());
    let mut files: Vec<_> =
        folders.flat_map(|name| crate::chapter(name.to_str().unwrap())).collect();
    files.sort();
    let puzzles = files.iter().map(|file| tautline::Puzzle::load(file).unwrap());
    desk.start(&[]);
    desk.keys("Return");
    desk.expect_title("The house");
    for puzzle in puzzles.filter(|puzzle| puzzle.mode() == tautline::Mode::Wire) {
        desk.keys("Return");
        desk.expect_title(puzzle.title());
        desk.walk(puzzle.solution().unwrap());
        desk.expect_title("Solved");
    }
    desk.keys("Return");
    desk.expect_title("The house");
}
