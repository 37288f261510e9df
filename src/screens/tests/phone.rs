//! Play by touch, and the screens on the smallest phones.

use itertools::Itertools;

use super::*;
use crate::level::code;
use crate::screens::StorageRisk;
use crate::ui::Device;

const UPRIGHT: Vec2 = vec2(360.0, 600.0);
const SIDEWAYS: Vec2 = vec2(690.0, 340.0);
const ROOM: &str = "map = ['.........', '.........', 'C@......X', '.........', '.........']";
/// On an upright phone, a place that is clear of the board and of any button.
const CLEAR: Vec2 = vec2(180.0, 490.0);

impl Rig {
    pub(super) fn on_phone(size: Vec2, text: &str, launch: impl Fn(PathBuf) -> Launch) -> Self {
        let mut rig = Self::new(text, launch);
        rig.machine.app.device = Device::Touch;
        rig.machine.app.page = Some("https://example.org/game/#old".into());
        rig.machine.resize(size, 1.0);
        rig.machine.layout();
        rig
    }

    pub(super) fn stroke(&mut self, points: &[Vec2]) {
        self.machine.touch(0, Phase::Down, points[0]);
        points.iter().for_each(|&at| self.machine.touch(0, Phase::Move, at));
        self.machine.touch(0, Phase::Up, points[points.len() - 1]);
        self.advance(0.01);
    }

    #[track_caller]
    pub(super) fn tap(&mut self, words: &str) {
        let at = self.find(words);
        self.stroke(&[at]);
    }

    pub(super) fn attempt(&mut self) -> String {
        self.machine.save_all();
        let (library, progress) = (&self.machine.app.library, &self.machine.app.progress);
        progress.attempt(library.levels().next().unwrap().key().unwrap()).into()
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
    let middle = rig.cell((9, 5), 4.0, 2.0);
    rig.stroke(&[middle, middle + 3.0]);
    assert_eq!(rig.attempt(), "RRR");
    rig.stroke(&[
        middle,
        middle + vec2(0.0, 37.0),
        middle + vec2(0.0, 74.0),
        middle + vec2(0.0, 37.0),
    ]);
    assert_eq!(rig.attempt(), "RRRD");
    rig.tap("Undo");
    assert_eq!(rig.attempt(), "RRR");
}

#[test]
fn a_pinch_zooms_and_looks_around_but_moves_nothing() {
    let mut rig = Rig::on_phone(UPRIGHT, ROOM, Launch::Play);
    let middle = rig.find("Board");
    rig.machine.touch(1, Phase::Down, middle - vec2(20.0, 0.0));
    rig.stroke(&[middle + vec2(20.0, 0.0), middle + vec2(60.0, 0.0)]);
    rig.machine.touch(1, Phase::Up, middle - vec2(20.0, 0.0));
    assert_eq!(rig.attempt(), "");
    rig.machine.layout();
    // Cells are twice the size, so this is one row below the robot's, not two.
    rig.stroke(&[middle + vec2(0.0, 110.0)]);
    assert_eq!(rig.attempt().matches('D').count(), 1);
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
    rig.tap("Levels");
    let before = rig.find("Pendants");
    rig.machine.touch(0, Phase::Down, before);
    rig.machine.touch(0, Phase::Move, before - vec2(0.0, 40.0));
    assert_eq!(rig.control("Pendants").rect.unwrap().centre(), before - vec2(0.0, 40.0));
    rig.machine.touch(0, Phase::Up, before - vec2(0.0, 40.0));
    assert_eq!(rig.machine.subject(), "Levels");
}

#[test]
fn a_puzzle_is_drawn_named_and_shared_by_touch() {
    let mut rig = Rig::on_phone(UPRIGHT, ROOM, Launch::Edit);
    let [middle, right] = [4.0, 5.0].map(|x| rig.cell((9, 5), x, 2.0));
    rig.stroke(&[middle, right]);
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
    assert!(String::from_utf8(rig.downloaded("by-thumb.toml")).unwrap().contains("By thumb"));
}

#[test]
fn a_broken_link_says_why_and_leads_to_the_title() {
    let mut rig = Rig::on_phone(UPRIGHT, "", |_| Launch::Title);
    let link = code::encode(&ROOM.parse().unwrap()).unwrap();
    rig.machine.follow_link(&link);
    rig.expect("Undo");
    rig.machine.follow_link(&link[..30]);
    rig.expect("This link is broken This code is cut short");

    rig.tap("Title screen");
    rig.expect("One robot.");
}

#[test]
fn the_browsers_back_closes_one_screen_at_a_time_and_keeps_the_attempt() {
    let mut rig = Rig::on_phone(UPRIGHT, "", |_| Launch::Title);
    rig.machine.follow_link(&code::encode(&ROOM.parse().unwrap()).unwrap());
    rig.walk("RR");
    for label in ["Menu", "Settings"] {
        rig.click(label);
    }
    for (depth, words) in [(3, "Paused"), (2, "Undo"), (1, "Sent to you"), (0, "One robot.")] {
        rig.machine.go_back();
        rig.expect(words);
        assert_eq!(rig.machine.depth(), depth);
    }
    assert!(rig.read("home/progress.toml").contains("attempt = \"RR\""));
}

#[test]
fn a_browser_that_will_delete_the_progress_is_warned_of_once_at_the_first_win() {
    let win = |rig: &mut Rig| {
        rig.machine.app.storage_risk = Some(StorageRisk::AfterAWeek);
        rig.keys("r d d");
        (0..30).for_each(|_| rig.advance(0.1));
    };
    let mut rig = Rig::on_phone(UPRIGHT, "map = ['....', 'C@.X', '....']", Launch::Play);
    win(&mut rig);
    rig.expect("if you stay away for a week");
    rig.click("Export progress");
    assert!(String::from_utf8(rig.downloaded("tautline-progress.toml")).unwrap().contains("RR"));
    rig.expect("Solved!");
    let mut rig = rig.restarted(Launch::Play);
    win(&mut rig);
    assert_eq!(rig.machine.title(), "Solved - Tautline");
}
