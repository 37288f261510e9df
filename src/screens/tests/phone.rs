//! Play by touch, and the screens on the smallest phones.

use itertools::Itertools;

use super::*;
use crate::campaign::Library;
use crate::level::code;
use crate::scene::Rect;
use crate::ui::Device;

const UPRIGHT: Vec2 = vec2(360.0, 600.0);
const SIDEWAYS: Vec2 = vec2(690.0, 340.0);
const TABLET: Vec2 = vec2(800.0, 600.0);
const ROOM: &str = "map = ['.........', '.........', 'C@......X', '.........', '.........']";
/// On an upright phone: the middle of the board, and a place clear of it and of any button.
const MIDDLE: Vec2 = vec2(180.0, 285.0);
const CLEAR: Vec2 = vec2(180.0, 490.0);

impl Rig {
    fn on_phone(size: Vec2, text: &str, launch: impl Fn(PathBuf) -> Launch) -> Self {
        let mut rig = Self::new(text, launch);
        rig.machine.app.device = Device::Touch;
        rig.machine.app.page = Some("https://example.org/game/#old".into());
        rig.machine.resize(size, 1.0);
        rig.machine.layout();
        rig
    }

    fn stroke(&mut self, points: &[Vec2]) {
        self.machine.touch(0, Phase::Down, points[0]);
        points.iter().for_each(|&at| self.machine.touch(0, Phase::Move, at));
        self.machine.touch(0, Phase::Up, points[points.len() - 1]);
        self.advance(0.01);
    }

    #[track_caller]
    fn tap(&mut self, words: &str) {
        let at = self.find(words);
        self.stroke(&[at]);
    }

    fn attempt(&mut self) -> String {
        self.machine.save_all();
        let (library, progress) = (&self.machine.app.library, &self.machine.app.progress);
        progress.attempt(library.levels().next().unwrap().key().unwrap()).into()
    }

    /// Every word is whole and on the screen, and none on the top layer meets another.
    #[track_caller]
    fn assert_legible(&mut self) {
        let scene = self.machine.scene();
        let ink = |label: &crate::scene::Label| {
            let rect = label.bounds().grown(-0.5 * label.size - 2.0);
            Rect { min: rect.min + vec2(0.0, 0.3 * label.size), ..rect }
        };
        let top = scene.layers.iter().rfind(|(_, layer)| !layer.labels.is_empty()).unwrap();
        for label in &top.1.labels {
            assert!(!label.text.ends_with('…'), "{} at {}", label.text, scene.size);
            assert_eq!(ink(label).union(scene.bounds()), scene.bounds(), "{}", label.text);
        }
        for [a, b] in top.1.labels.iter().array_combinations() {
            assert!(
                ink(a).within(ink(b)).is_none(),
                "{} meets {} at {}",
                a.text,
                b.text,
                scene.size
            );
        }
    }
}

#[test]
fn a_swipe_is_one_step_however_long_and_curved_and_a_turn_is_another() {
    let mut rig = Rig::on_phone(UPRIGHT, ROOM, Launch::Play);
    let arc = (0..12).map(|at| CLEAR + vec2(14.0 * at as f32, 0.6 * (at * at) as f32));
    rig.stroke(&arc.collect_vec());
    assert_eq!(rig.attempt(), "R");
    rig.stroke(&[CLEAR, CLEAR + vec2(0.0, -30.0), CLEAR + vec2(50.0, -30.0)]);
    assert_eq!(rig.attempt(), "RUR");
}

#[test]
fn a_tap_walks_and_the_robot_can_be_dragged_on_and_back() {
    let mut rig = Rig::on_phone(UPRIGHT, ROOM, Launch::Play);
    rig.stroke(&[MIDDLE, MIDDLE + 3.0]);
    assert_eq!(rig.attempt(), "RRR");
    rig.stroke(&[
        MIDDLE,
        MIDDLE + vec2(0.0, 37.0),
        MIDDLE + vec2(0.0, 74.0),
        MIDDLE + vec2(0.0, 37.0),
    ]);
    assert_eq!(rig.attempt(), "RRRD");
    rig.tap("Undo");
    assert_eq!(rig.attempt(), "RRR");
}

#[test]
fn a_pinch_zooms_and_looks_around_but_moves_nothing() {
    let mut rig = Rig::on_phone(UPRIGHT, ROOM, Launch::Play);
    rig.machine.touch(1, Phase::Down, MIDDLE - vec2(20.0, 0.0));
    rig.stroke(&[MIDDLE + vec2(20.0, 0.0), MIDDLE + vec2(60.0, 0.0)]);
    rig.machine.touch(1, Phase::Up, MIDDLE - vec2(20.0, 0.0));
    assert_eq!(rig.attempt(), "");
    rig.machine.layout();
    // Cells are twice the size, so this is one row up, not two.
    rig.stroke(&[MIDDLE - vec2(0.0, 74.0)]);
    assert_eq!(rig.attempt().matches('U').count(), 1);
}

#[test]
fn the_stick_and_the_jump_button_work_together() {
    let level = format!(
        "mode = 'rope'\nmap = ['{0}', '{0}', '{0}', 'C@{1}', '{2}']",
        ".".repeat(30),
        ".".repeat(28),
        "#".repeat(30)
    );
    let mut rig = Rig::on_phone(SIDEWAYS, &level, Launch::Play);
    let jump = rig.find("Jump");
    let stick = jump.with_x(SIDEWAYS.x - jump.x);
    let mut hold = |finger, phase, at| {
        rig.machine.touch(finger, phase, at);
        (0..6).for_each(|_| rig.advance(0.02));
    };
    hold(0, Phase::Down, stick + vec2(50.0, 10.0));
    hold(1, Phase::Down, jump);
    hold(0, Phase::Move, stick + vec2(-50.0, -50.0));
    hold(1, Phase::Up, jump);
    hold(0, Phase::Cancel, stick);
    assert_eq!(rig.attempt().replace(|c: char| c.is_ascii_digit(), ""), "R RJ LUJ LU .");
}

#[test]
fn a_list_follows_a_finger_and_opens_nothing() {
    let mut rig = Rig::on_phone(UPRIGHT, "", |_| Launch::Title);
    rig.tap("The house");
    rig.tap("Cellar");
    let before = rig.find("Plug in");
    rig.machine.touch(0, Phase::Down, before);
    rig.machine.touch(0, Phase::Move, before - vec2(0.0, 40.0));
    assert_eq!(rig.find("Plug in"), before - vec2(0.0, 40.0));
    rig.machine.touch(0, Phase::Up, before - vec2(0.0, 40.0));
    assert_eq!(rig.machine.subject(), "Cellar");
}

#[test]
fn a_puzzle_is_drawn_named_and_shared_by_touch() {
    let mut rig = Rig::on_phone(UPRIGHT, ROOM, Launch::Edit);
    let middle = vec2(180.0, 170.0);
    rig.stroke(&[middle, middle + vec2(37.0, 0.0)]);
    // A second finger calls off what the first has begun.
    rig.machine.touch(1, Phase::Down, middle - vec2(0.0, 37.0));
    rig.machine.touch(1, Phase::Move, middle - vec2(37.0, 37.0));
    rig.stroke(&[middle]);
    rig.machine.touch(1, Phase::Up, middle);
    rig.tap("Rules");
    rig.tap("Title");
    rig.machine.input(&Input::Retyped("By thumb".into()));
    assert_eq!(rig.machine.typed().unwrap().text, "By thumb");
    rig.keys("Enter");
    rig.tap("File");
    rig.tap("Share");
    assert!(rig.clipboard.starts_with("https://example.org/game/#tautline1-"), "{}", rig.clipboard);
    let app = code::puzzle_text(&rig.clipboard).unwrap();
    assert!(app.contains("By thumb") && app.contains("C@..OO..X"), "{app}");
    assert_eq!(app.matches('O').count(), 2);
    rig.tap("Download");
    assert!(String::from_utf8(rig.downloaded("puzzle.toml")).unwrap().contains("By thumb"));
}

#[test]
fn every_menu_is_legible_on_the_smallest_screens() {
    for size in [UPRIGHT, SIDEWAYS, TABLET] {
        let mut rig = Rig::on_phone(size, "", |_| Launch::Title);
        let tour = "Settings Back Endless Back Play Menu Help Back Main_menu The_house Cellar Back Back \
            Make_a_puzzle Tools Rules Solver File Save_as Cancel Close Help";
        for button in tour.split_whitespace() {
            rig.tap(&button.replace('_', " "));
            if rig.words().contains("Solving…") {
                rig.expect("Solvable");
            }
            rig.assert_legible();
        }
        while !rig.words().contains("Tiles") {
            rig.keys("Enter");
            rig.assert_legible();
        }
    }
}

#[test]
fn every_note_and_hint_of_the_campaign_is_whole_on_the_smallest_screens() {
    let library = Library::campaign();
    for (size, level) in
        [UPRIGHT, SIDEWAYS].into_iter().cartesian_product(library.levels().collect_vec())
    {
        let puzzle = &level.puzzle.as_ref().unwrap().0;
        let mut rig = Rig::on_phone(size, &puzzle.to_toml(), Launch::Play);
        rig.assert_legible();
        for _ in puzzle.hints() {
            rig.tap("Hint");
            rig.assert_legible();
        }
    }
}

#[test]
fn a_broken_link_says_why_and_leads_to_the_title() {
    let mut rig = Rig::on_phone(UPRIGHT, "", |_| Launch::Title);
    let link = code::encode(&ROOM.parse().unwrap()).unwrap();
    rig.machine.follow_link(&link);
    rig.expect("Undo");
    rig.machine.follow_link(&link[..30]);
    rig.expect("This link is broken This code is cut short");
    rig.assert_legible();
    rig.tap("Title screen");
    rig.expect("One robot.");
}
