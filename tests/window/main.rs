//! The real program in a real window.
#![cfg(all(feature = "game", target_os = "linux"))]

mod audio;
mod desk;
mod keyboard;
mod monkey;
mod pixels;
mod wayland;

use std::os::unix::fs::PermissionsExt;

use desk::{Desk, cell_in};
use tautline::Puzzle;

const PLAY_PORT: [f32; 4] = [0.0, 71.0, 1209.0, 551.0];
const EDIT_PORT: [f32; 4] = [158.0, 113.0, 871.0, 460.0];
const FIRST_LEVEL_IN_THE_HOUSE: (f32, f32) = (160.0, 242.0);
const FIRST_LIGHT: &str =
    "title = 'First light'\nlength = 9\nmap = '''\n........\nC@..*..X\n........\n'''";

fn chapter(name: &str) -> Vec<std::path::PathBuf> {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("puzzles").join(name);
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.is_file() && !file.ends_with("chapter.toml"));
    files.sort();
    files
}

#[test]
fn a_puzzle_is_won_by_keys_with_an_undo_on_the_way_and_no_sound_device() {
    let mut desk = Desk::new();
    desk.write("a.toml", FIRST_LIGHT);
    desk.start(&["play", "a.toml"]);
    desk.keys("Down z w d Right Right z y r z Right Down Right Right");
    desk.expect_in("out", "solved in 8 moves: URRRRDRR\n");
    desk.expect_title("Solved - Tautline");
    desk.keys("Escape Escape");
    assert!(desk.ended_well());
    assert_eq!(desk.read("err"), "");
}

#[test]
fn the_first_chapter_and_the_attempt_under_way_survive_a_restart() {
    let load =
        |files: Vec<_>| files.iter().map(|file| Puzzle::load(file).unwrap()).collect::<Vec<_>>();
    let (first, next) = (load(chapter("01-cellar")), load(chapter("02-hall")).remove(0));
    let mut desk = Desk::new();
    desk.start(&[]);
    desk.keys("Return");
    desk.expect_title("The house");
    for puzzle in &first {
        desk.keys("Return");
        desk.expect_title(puzzle.title());
        desk.walk(puzzle.solution().unwrap());
        desk.expect_title("Solved");
    }
    desk.keys("Return");
    desk.expect_title("The house");
    desk.expect_title(next.title());
    let solution = next.solution().unwrap();
    desk.walk(&solution[..5]);
    desk.expect_in("home/progress.toml", &format!("attempt = \"{}\"", &solution[..5]));
    desk.start(&[]);
    desk.keys("Return");
    desk.expect_title(next.title());
    desk.keys("z z");
    desk.walk(&solution[3..]);
    desk.expect_in("out", &format!("solved in {} moves: {solution}\n", solution.len()));
    for puzzle in &first {
        desk.expect_in("home/progress.toml", &format!("best = \"{}\"", puzzle.solution().unwrap()));
    }
}

#[test]
fn the_mouse_alone_gets_from_the_title_to_a_win_and_on() {
    let files = chapter("01-cellar");
    let text = std::fs::read_to_string(&files[0]).unwrap();
    let rows: Vec<_> = text.split("'''").nth(1).unwrap().split_whitespace().collect();
    let place =
        |glyph| rows.iter().enumerate().find_map(|(y, row)| Some((row.find(glyph)?, y))).unwrap();
    let at = |cell| cell_in(PLAY_PORT, (rows[0].len() as f32, rows.len() as f32), cell);
    let mut desk = Desk::new();
    desk.start(&[]);
    desk.mouse((195.0, 284.0), "click 1");
    desk.expect_title("The house");
    desk.mouse(FIRST_LEVEL_IN_THE_HOUSE, "click 1");
    desk.expect_title(Puzzle::load(&files[0]).unwrap().title());
    let (x, y) = place('@');
    desk.mouse(at((x, y)), "mousedown 1");
    desk.mouse(at((x + 1, y)), "");
    desk.mouse(at((x + 2, y)), "mouseup 1 click 3");
    desk.expect_in("home/progress.toml", "attempt = \"R\"");
    desk.mouse(at(place('X')), "click 1");
    desk.expect_title("Solved");
    desk.mouse((918.0, 584.0), "click 1");
    desk.expect_title(Puzzle::load(&files[1]).unwrap().title());
}

#[test]
fn twins_are_won_by_keys_and_by_the_mouse_alone() {
    let at = |cell| cell_in(PLAY_PORT, (7.0, 3.0), cell);
    let mut desk = Desk::new();
    desk.write("a.toml", "length = 8\nmap = ['.......', 'X.&@.*X', '.......']");
    desk.start(&["play", "a.toml"]);
    desk.keys("Up Right space Down z Left Left space Right Right Down");
    desk.expect_in("out", "solved in 7 moves: UR/LL/RRD\n");
    desk.start(&["play", "a.toml"]);
    for cell in [(2, 1), (0, 1), (3, 1), (3, 2), (6, 2), (6, 1)] {
        desk.mouse(at(cell), "click 1");
    }
    desk.expect_in("out", "solved in 7 moves: /LL/DRRRU\n");
}

#[test]
fn a_winch_puzzle_is_won_by_keys_and_by_the_mouse_alone() {
    let at = |cell| cell_in(PLAY_PORT, (6.0, 3.0), cell);
    let mut desk = Desk::new();
    desk.write("a.toml", "winch = true\nmap = ['......', 'C@.$.X', '..~_~.']");
    desk.start(&["play", "a.toml"]);
    desk.keys("Up Right Right Right Down t Right");
    desk.expect_in("out", "solved in 7 moves: URRRDTR\n");
    desk.start(&["play", "a.toml"]);
    for cell in [(2, 1), (2, 0), (4, 0), (4, 1), (3, 1), (5, 1)] {
        desk.mouse(at(cell), "click 1");
    }
    desk.expect_in("out", "solved in 7 moves: RURRDTR\n");
}

#[test]
fn a_rope_level_is_won() {
    let mut desk = Desk::new();
    desk.start(&["play", chapter("15-garden")[0].to_str().unwrap()]);
    desk.xdotool("keydown Right");
    desk.until("a win", || {
        desk.xdotool("keydown space sleep 0.2 keyup space sleep 0.2");
        desk.read("out").contains('\n')
    });
    let mut replay =
        tautline::RopeGame::new(&Puzzle::load(&chapter("15-garden")[0]).unwrap()).unwrap();
    replay.play(desk.read("out").split_once("moves: ").unwrap().1).unwrap();
    assert!(replay.is_solved());
}

#[test]
fn a_new_puzzle_is_painted_playtested_saved_and_passes_check() {
    let at = |cell| cell_in(EDIT_PORT, (11.0, 7.0), cell);
    let swatch = |column: f32, row: f32| (30.0 + 40.0 * column, 75.0 + 38.0 * row);
    let mut desk = Desk::new();
    desk.start(&["edit", "new puzzle.toml"]);
    desk.expect_title("(editor)");
    desk.mouse(swatch(1.0, 0.0), "click 1");
    desk.mouse(at((3, 5)), "mousedown 1");
    desk.mouse(at((7, 5)), "mouseup 1");
    desk.mouse(at((5, 5)), "click 3");
    desk.mouse(swatch(0.0, 3.0), "click 1");
    desk.mouse(at((5, 3)), "click 1");
    desk.keys("F5");
    desk.expect_title("(playtest)");
    desk.walk("URRRRRRRRD");
    desk.expect_title("Solved");
    desk.keys("F5");
    desk.expect_title("* (editor)");
    desk.keys("ctrl+s");
    desk.expect_in("new puzzle.toml", "C@...*...X.\n...........\n...##.##...\n");
    let check = desk.command(&["check", "new puzzle.toml"]).output().unwrap();
    assert!(check.status.success(), "{check:?}");
}

#[test]
fn a_puzzle_is_drawn_tightened_and_won_from_its_code_in_a_second_copy() {
    let at = |cell| cell_in(EDIT_PORT, (11.0, 7.0), cell);
    let mut desk = Desk::new();
    desk.start(&["edit", "gift.toml"]);
    desk.mouse(at((5, 3)), "key asterisk key u");
    // The marks come when the solver has them; until then a click does nothing.
    let copies = || desk.read("err").matches("code is copied").count();
    desk.until("a piece that kills the way over the lamp", || {
        // The copy shows that the save is done. A click after the one that works would paint a lamp.
        let before = copies();
        desk.mouse(at((5, 2)), "click 1 key ctrl+s key F6");
        desk.until("the code", || copies() > before);
        desk.read("gift.toml").contains("solution")
    });
    let check = desk.command(&["check", "--unique", "gift.toml"]).output().unwrap();
    assert!(check.status.success(), "{check:?}");
    desk.start_another("friend");
    desk.keys("ctrl+v");
    desk.expect_title("gift");
    desk.walk("DRRRRRRRRU");
    desk.expect_in("friend/progress.toml", "best = \"DRRRRRRRRU\"");
}

#[test]
fn a_file_is_opened_through_the_systems_dialog_or_the_lack_of_one_is_explained() {
    let mut desk = Desk::new();
    desk.write("a.toml", FIRST_LIGHT);
    desk.spawn(desk.command(&[]).env("PATH", desk.path("")));
    desk.focus();
    desk.keys("Down Down Down Down Down Return");
    desk.expect_in("err", "No file dialog opened");
    // It stands in for the real program, whose window cannot be worked reliably with no desktop.
    desk.write("zenity", &format!("#!/bin/sh\necho '{}'", desk.path("a.toml").display()));
    std::fs::set_permissions(desk.path("zenity"), PermissionsExt::from_mode(0o755)).unwrap();
    desk.keys("Return");
    desk.expect_title("First light");
}

#[test]
fn a_draft_is_offered_by_whatever_path_its_file_is_opened() {
    let mut desk = Desk::new();
    desk.write("a.toml", FIRST_LIGHT);
    std::fs::create_dir(desk.path("sub")).unwrap();
    std::os::unix::fs::symlink("../a.toml", desk.path("sub/link.toml")).unwrap();
    desk.start(&["edit", "a.toml"]);
    desk.keys("Up asterisk");
    desk.expect_title("* (editor)");
    for path in ["sub/../a.toml", "sub/link.toml"] {
        desk.start(&["edit", path]);
        desk.expect_title("Recover your draft?");
    }
}

#[test]
fn a_file_reloads_when_saved_in_place_or_by_rename_and_survives_a_mistake() {
    let titled = |title| FIRST_LIGHT.replace("First light", title);
    let mut desk = Desk::new();
    desk.write("a.toml", FIRST_LIGHT);
    desk.start(&["play", "a.toml"]);
    desk.walk("URRRR");
    desk.expect_in("home/progress.toml", "URRRR");
    desk.write("a.toml", &titled("In place"));
    desk.expect_title("In place");
    desk.write("a.toml", &titled("Broken").replace('*', "?"));
    desk.expect_in("err", "a.toml:5:5");
    desk.expect_title("In place");
    desk.write("new.tmp", &titled("Renamed").replace("..X", ".X."));
    std::fs::rename(desk.path("new.tmp"), desk.path("a.toml")).unwrap();
    desk.expect_title("Renamed");
    desk.walk("DR");
    desk.expect_in("out", "solved in 7 moves: URRRRDR\n");
}

#[test]
fn a_window_larger_than_any_texture_is_survived() {
    let mut desk = Desk::new();
    desk.write("a.toml", FIRST_LIGHT);
    desk.start(&["play", "a.toml"]);
    desk.expect_title("First light");
    desk.xdotool(&format!(
        "windowsize {0} 8300 700 sleep 0.5 windowsize {0} 1 1 sleep 0.5",
        desk.window
    ));
    desk.walk("URRRRDRR");
    desk.expect_in("out", "solved in 8 moves");
}

#[test]
fn it_says_when_the_display_or_the_driver_is_missing() {
    let desk = Desk::new();
    let no_display = desk.command(&[]).env_remove("DISPLAY").output();
    let no_driver = desk
        .command(&[])
        .envs(["VK_ICD_FILENAMES", "VK_DRIVER_FILES"].map(|name| (name, desk.path("none.json"))))
        .output();
    for (output, words) in [(no_display, "there is no display"), (no_driver, "no Vulkan driver")] {
        let output = output.unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
        assert_eq!(output.status.code(), Some(2));
    }
}
