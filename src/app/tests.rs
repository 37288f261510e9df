//! The screens, driven with no window.

use ggez::event::{Axis, Button as PadButton};
use glam::vec2;

use super::Launch;
use super::gamepad::Pad;
use super::input::{Button, Command, Input, Press};
use super::machine::Machine;
use super::mesh::Triangles;
use super::synth::Sound;
use crate::save::{Action, Home, Settings};

pub(super) struct Rig {
    pub machine: Machine,
    pub folder: tempfile::TempDir,
}

impl Rig {
    /// `launch` is given the path of a file that holds `text`.
    pub fn new(text: &str, launch: impl Fn(std::path::PathBuf) -> Launch) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("puzzle.toml"), text).unwrap();
        Self::in_folder(folder, launch)
    }

    pub fn in_folder(
        folder: tempfile::TempDir,
        launch: impl Fn(std::path::PathBuf) -> Launch,
    ) -> Self {
        let home = Home { config: folder.path().join("home"), data: folder.path().join("home") };
        let mut machine = Machine::new(&launch(folder.path().join("puzzle.toml")), home).unwrap();
        machine.update(0.0);
        Self { machine, folder }
    }

    /// Key codes with spaces between; `^` holds Ctrl, and a single character is typed.
    pub fn keys(&mut self, keys: &str) {
        for key in keys.split(' ') {
            let (ctrl, key) = key.strip_prefix('^').map_or((false, key), |key| (true, key));
            let (code, text) = match key.chars().count() {
                1 => (format!("Key{}", key.to_uppercase()), key),
                _ => (key.to_owned(), if key == "Space" { " " } else { "" }),
            };
            self.machine.press(Press {
                code: code.clone(),
                text: text.into(),
                ctrl,
                ..Press::default()
            });
            self.machine.release(&code);
            self.machine.update(0.01);
        }
    }

    pub fn words(&mut self) -> String {
        let labels = self.machine.scene().layers.into_iter().flat_map(|(_, layer)| layer.labels);
        labels.map(|label| label.text).collect::<Vec<_>>().join(" ")
    }

    /// Lets time and background work run until the screen says `words`.
    #[track_caller]
    pub fn expect(&mut self, words: &str) {
        for _ in 0..6000 {
            if self.words().contains(words) {
                return;
            }
            self.machine.update(0.02);
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        panic!("`{words}` never appeared in: {}", self.words());
    }

    fn pad(&mut self, buttons: &[PadButton]) {
        for (&button, down) in buttons.iter().flat_map(|button| [(button, true), (button, false)]) {
            Pad::button(button, down, &mut self.machine);
        }
    }
}

const ONE_LAMP: &str = "length = 7\nmap = ['......', 'C@.(.X', '......']";

#[test]
fn hints_climb_from_the_wire_to_a_corner_to_a_move() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("w d d d d h");
    rig.expect("Walk back until the wire is straight");
    rig.keys("h");
    rig.expect("wrap the marked corner anticlockwise");
    rig.keys("h");
    rig.expect("Step left.");
}

#[test]
fn a_lamp_that_is_wrapped_the_wrong_way_says_so() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("w d d d d s");
    rig.expect("against its arrow");
}

#[test]
fn the_authors_hints_come_first() {
    let mut rig = Rig::new(&format!("hints = ['Look below.', 'Lower.']\n{ONE_LAMP}"), Launch::Play);
    for words in ["Look below.", "Lower.", "marked corner"] {
        rig.keys("h");
        rig.expect(words);
    }
}

#[test]
fn a_lost_position_is_named_and_a_second_press_undoes_to_a_winnable_one() {
    let mut rig = Rig::new("map = ['C@$_.', 'X....']", Launch::Play);
    rig.keys("d d s h");
    rig.expect("can no longer be won. Press H again to undo 2 moves");
    rig.keys("h h");
    rig.expect("Next, wrap the marked corner clockwise");
    rig.keys("s a a");
    rig.expect("Solved! 4 moves");
}

#[test]
fn the_whole_solution_is_shown_on_request_and_is_not_a_win() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("Escape ArrowDown ArrowDown ArrowDown Enter");
    rig.keys("Enter");
    rig.expect("Solution puzzle Enter Play");
    rig.keys("ArrowRight ArrowRight ArrowRight ArrowLeft");
    rig.expect("Moves 2 ");
    rig.keys("Space");
    rig.expect("Moves 6 Lamps 1/1");
    rig.keys("Escape");
    rig.expect("Moves 0 ");
    assert_eq!(rig.machine.shared.library.tally(&rig.machine.shared.progress), (0, 0, 1));
}

#[test]
fn a_gamepad_alone_works_the_menus_and_wins_a_puzzle() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.pad(&[PadButton::DPadDown, PadButton::South, PadButton::South]);
    let solution = rig
        .machine
        .shared
        .library
        .entry((0, 0))
        .unwrap()
        .puzzle
        .as_ref()
        .unwrap()
        .0
        .solution
        .clone();
    let mut pad = Pad::default();
    rig.pad(&[PadButton::DPadRight, PadButton::West]);
    for step in crate::level::moves::parse_steps(&solution.unwrap()).unwrap() {
        let (axis, lean) = match step.offset() {
            (0, dy) => (Axis::LeftStickY, -dy as f32),
            (dx, _) => (Axis::LeftStickX, dx as f32),
        };
        // It wavers round the threshold, and must still count once.
        for share in [0.5, 0.7, 0.55, 0.9, 0.1] {
            pad.stick(axis, lean * share, &mut rig.machine);
        }
    }
    rig.expect("right on par");
    rig.pad(&[PadButton::South]);
    rig.expect("right on par");
    rig.machine.update(1.0);
    rig.pad(&[PadButton::South]);
    rig.expect("2 of 6");
    rig.pad(&[PadButton::Start]);
    rig.expect("Paused");
}

#[test]
fn a_held_key_repeats_evenly_at_any_frame_rate_and_a_long_frame_adds_nothing() {
    let moves_after = |frames: u32, seconds: f32| {
        let mut rig = Rig::new(&format!("map = 'C@{}'", ".".repeat(40)), Launch::Play);
        rig.machine.press(Press { code: "ArrowRight".into(), ..Press::default() });
        (0..frames).for_each(|_| rig.machine.update(seconds / frames as f32));
        rig.words().split("Moves ").nth(1).unwrap().split(' ').next().unwrap().to_owned()
    };
    assert_eq!(
        [moves_after(30, 1.05), moves_after(240, 1.05), moves_after(1, 2.0)],
        ["9", "9", "1"]
    );
}

#[test]
fn moves_go_by_position_and_undo_by_letter() {
    let command = |code: &str, text: &str| {
        Press { code: code.into(), text: text.into(), ..Press::default() }
            .bound_command(&Settings::default())
    };
    let (azerty, qwertz, russian) =
        (command("KeyW", "z"), command("KeyY", "z"), command("KeyZ", "я"));
    assert_eq!(
        [azerty, qwertz, russian],
        [Action::Up, Action::Undo, Action::Undo].map(|a| Some(Command::Do(a)))
    );
    assert_eq!(command("KeyZ", "w"), Some(Command::Do(Action::Undo)));
}

#[test]
fn several_levels_are_open_all_the_way_to_the_ending() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.keys("Enter");
    loop {
        let (library, progress) = (&rig.machine.shared.library, &rig.machine.shared.progress);
        let id = library.current(progress).unwrap();
        let ids = (0..library.chapters.len())
            .flat_map(|c| (0..library.chapters[c].entries.len()).map(move |l| (c, l)));
        let unsolved: Vec<_> =
            ids.filter(|&id| library.entry(id).unwrap().best(progress).is_none()).collect();
        let open = unsolved.iter().filter(|&&id| library.is_open(id, progress)).count();
        assert!(open >= 3, "{open} open at {id:?}");
        let (is_finale, puzzle) =
            (library.is_finale(id), &library.entry(id).unwrap().puzzle.as_ref().unwrap().0);
        let keys = puzzle
            .solution()
            .unwrap()
            .chars()
            .map(|step| &"awds"["LURD".find(step).unwrap()..][..1]);
        rig.keys(&keys.collect::<Vec<_>>().join(" "));
        rig.keys("Enter");
        rig.expect("right on par");
        rig.keys("Enter");
        if is_finale {
            break;
        }
    }
    rig.expect("Thank you for playing");
    (0..400).for_each(|_| rig.machine.update(0.05));
}

#[test]
fn endless_mode_shows_its_seed_and_can_skip_through_every_mix() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.keys("ArrowDown ArrowDown Enter");
    for seed in 1..=7 {
        rig.expect(&format!("Seed {seed} "));
        rig.keys("Escape ArrowDown Enter");
    }
}

#[test]
fn a_saved_play_is_the_test_that_the_library_suite_runs() {
    let mut rig = Rig::new(&format!("title = 'One \"lamp\"'\n{ONE_LAMP}"), Launch::Play);
    rig.keys("s d d d d F8");
    let saved =
        std::fs::read_to_string(rig.folder.path().join("home/tests/play_one_lamp_1.rs")).unwrap();
    assert_eq!(saved, std::fs::read_to_string("tests/saved_play.rs").unwrap());
}

#[test]
fn a_setting_merges_with_a_file_that_was_mended_meanwhile() {
    let mut rig = Rig::new("", |_| Launch::Title);
    let path = rig.folder.path().join("home/settings.toml");
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, "format = 1\nhigh_contrast = true").unwrap();
    rig.keys("ArrowUp ArrowUp Enter ArrowRight");
    let saved = crate::save::Store::<Settings>::open(path);
    assert_eq!((saved.volume, saved.high_contrast), (8, true));
}

#[test]
fn a_reload_that_undoes_a_win_takes_its_banner_away() {
    let mut rig = Rig::new("map = 'C@X.'", Launch::Play);
    rig.keys("d");
    rig.expect("Solved!");
    std::fs::write(rig.folder.path().join("puzzle.toml"), "title = 'Moved'\nmap = 'C@.X'").unwrap();
    rig.expect("Moved");
    assert!(!rig.words().contains("Solved!"));
}

#[test]
fn a_title_is_only_ever_text() {
    let mut rig =
        Rig::new(&format!("title = \"<b>&\\\"\\u001b[31m Привет 電線\"\n{ONE_LAMP}"), Launch::Play);
    rig.expect("<b>&\"␛[31m Привет 電線");
    assert_eq!(rig.machine.title(), "<b>&\"␛[31m Привет 電線 - Tautline");
}

#[test]
fn a_huge_board_costs_only_what_is_in_view() {
    let shapes = |side: usize| {
        let rows = (0..side).map(|y| if y % 2 == 0 { ".." } else { "O." }.repeat(side / 2));
        let map = rows.collect::<Vec<_>>().join("\n").replacen("..", "C@", 1);
        let scene = Rig::new(&format!("map = '''\n{map}'''"), Launch::Play).machine.scene();
        scene.layers.iter().map(|(_, layer)| layer.shapes.len()).sum::<usize>()
    };
    assert_eq!(shapes(1024), shapes(128));
}

#[test]
fn the_game_comes_to_rest_when_left_alone() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("d d");
    (0..500).for_each(|_| rig.machine.update(0.02));
    rig.machine.shared.redraw = false;
    rig.machine.update(0.02);
    assert!(!rig.machine.shared.redraw && !rig.machine.is_lively());
}

#[test]
fn no_sound_clips_or_clicks() {
    use Sound::*;
    for sound in [
        Step,
        Push,
        Catch,
        Release,
        Lamp(0),
        Lamp(99),
        Dark,
        Switch,
        Refuse,
        Twang,
        Zap,
        Jump,
        Win,
        Tick,
        Choose,
    ] {
        let samples = sound.samples();
        let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        assert!((0.03..0.7).contains(&peak), "{sound:?} peaks at {peak}");
        assert!(samples[0].abs().max(samples[samples.len() - 1].abs()) < 1e-3, "{sound:?}");
    }
}

#[test]
fn random_input_never_panics_or_draws_nonsense() {
    let keys = "ArrowLeft ArrowUp ArrowRight ArrowDown ArrowRight ArrowDown Enter Escape Space Tab z y r h l p t k n m \
        * $ # 1 é ^z ^y ^s ^ArrowRight ^ArrowUp ^ArrowLeft Equal Minus Backspace BracketRight Home";
    let keys: Vec<_> = keys.split_whitespace().collect();
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..24 {
        let rope = "mode = 'rope'\nlength = 9\nmap = ['......', '...*..', 'C@..X!', '###.##']";
        let mut rig = match round % 4 {
            0 => Rig::new("", |_| Launch::Title),
            1 => Rig::new("wrap = true\nmap = ['......', 'C@.$._', '.*..X.']", Launch::Play),
            2 => Rig::new(rope, Launch::Play),
            _ => Rig::new(ONE_LAMP, Launch::Edit),
        };
        for _ in 0..300 {
            let at = vec2(rng.f32() * 1200.0, rng.f32() * 700.0);
            match rng.u8(..20) {
                0 => rig.machine.resize(at * 2.0, 1.0 + rng.f32()),
                1 => rig.machine.input(&Input::Wheel(rng.f32() * 20.0 - 10.0)),
                2..5 => rig.machine.input(&Input::Click(
                    if rng.u8(..5) == 0 { Button::Right } else { Button::Left },
                    at,
                )),
                5..7 => rig.machine.input(&Input::Point(at)),
                7..9 => rig.machine.input(&Input::Lift),
                9 => rig.machine.update(rng.f32() * 2.0),
                _ => rig.keys(keys[rng.usize(..keys.len())]),
            }
            let mut triangles = Triangles::default();
            rig.machine
                .scene()
                .layers
                .iter()
                .flat_map(|(_, layer)| &layer.shapes)
                .for_each(|shape| triangles.add(shape));
            assert!(
                triangles
                    .vertices
                    .iter()
                    .all(|vertex| vertex.position.iter().all(|n| n.is_finite()))
            );
        }
    }
}

#[test]
fn a_win_that_could_not_be_saved_is_saved_on_quitting() {
    let mut rig = Rig::new("map = 'C@X'", Launch::Play);
    let progress = rig.folder.path().join("home/progress.toml");
    std::fs::create_dir_all(&progress).unwrap();
    rig.keys("d");
    rig.expect("move it away");
    std::fs::remove_dir(&progress).unwrap();
    rig.machine.ask_to_quit();
    assert!(std::fs::read_to_string(progress).unwrap().contains("best = \"R\""));
}
