//! What helps the player to see a puzzle: refusals, the timeline, hints, help and a turned board.

mod hints;
mod refusals;
mod timeline;
mod turning;

use super::*;
use crate::campaign::Library;
use crate::level::Puzzle;
use crate::screens::{Route, Transition};

const PHONE: Vec2 = vec2(390.0, 844.0);

fn shipped(title: &str) -> Puzzle {
    let library = Library::campaign();
    let level = library.levels().find(|level| level.name == title).expect("a shipped level");
    level.puzzle.clone().unwrap().0
}

impl Rig {
    /// Lets the picture catch up and come to rest.
    fn settle(&mut self) {
        (0..80).for_each(|_| self.advance(0.1));
    }

    /// The timeline's position and its length.
    fn timeline(&mut self) -> (u32, u32) {
        let Role::Slider { value, most } = self.control("Timeline").role else { panic!() };
        (value, most)
    }
}

#[test]
fn help_shows_what_has_been_met_and_what_the_level_in_play_uses() {
    let topics = |rig: &mut Rig| {
        rig.click("Help");
        let entries =
            rig.machine.outline().elements.into_iter().filter(|it| it.role == Role::Entry);
        let titles = entries.map(|it| it.label.split('.').next().unwrap().to_owned());
        titles.take_while(|title| title != "Star and par").collect::<Vec<_>>().join(", ")
    };
    let basics = "Charger and robot, Socket, Wall and pillar";
    assert_eq!(topics(&mut Rig::new("", |_| Launch::Title)), basics);
    let mut rig = Rig::new("winch = true\nmap = ['X&@X', '.$_.']", Launch::Play);
    rig.keys("Escape");
    assert_eq!(topics(&mut rig), format!("{basics}, Crate, Pad, Twins, Swap, Winch"));
    rig.expect("Press Swap");
}

#[test]
fn the_first_level_tells_a_touch_player_how_to_move() {
    let mut rig = Rig::on_phone(PHONE, "", |_| Launch::Title);
    rig.tap("Play");
    rig.tap("Next level");
    rig.expect("Swipe to step");
    rig.keys("z");
    assert!(!rig.words().contains("Swipe"));
}

#[test]
fn the_gauge_empties_as_its_label_counts_down() {
    let mut rig = Rig::new("length = 8\nmap = 'C@........'", Launch::Play);
    let mut share_filled = |moves, label| {
        rig.walk(moves);
        rig.expect(label);
        let all = &rig.machine.presenter().unwrap().widgets;
        let gauge = all[1 + all.iter().position(|it| it.label.starts_with("Wire:")).unwrap()].rect;
        let gauge = rig.machine.app.viewport.pixels(gauge);
        let layers = rig.machine.scene().layers;
        let mut boxes = layers.iter().flat_map(|(_, layer)| &layer.shapes).map(|it| it.bounds());
        let bar = boxes.rfind(|it| gauge.grown(3.0).union(*it) == gauge.grown(3.0));
        (bar.unwrap().size().x / gauge.size().x * 4.0).round() / 4.0
    };
    assert_eq!([share_filled("RR", "5.5 left"), share_filled("RRRR", "1.5 left")], [0.75, 0.25]);
}

#[test]
fn a_notice_keeps_off_the_board_and_ends_with_its_level() {
    for size in [vec2(320.0, 500.0), vec2(844.0, 390.0)] {
        let mut rig = Rig::on_phone(size, "", |_| Launch::Title);
        rig.tap("Play");
        rig.machine.app.notify("Look here.".into());
        (0..3).for_each(|_| rig.advance(0.2));
        let board = rig.control("Board").rect.unwrap();
        let notice = rig.machine.outline().elements.into_iter().find(|it| it.label == "Look here.");
        assert!(notice.unwrap().rect.unwrap().within(board).is_none());
        rig.machine.go(Transition::Swap(Route::Level((0, 1))));
        assert_eq!(rig.last_notice(), "");
    }
}

#[test]
fn on_an_upright_phone_the_ground_goes_on_down_behind_the_stick() {
    let mut rig = Rig::on_phone(PHONE, &shipped("Garland").to_toml(), Launch::Play);
    let picture = crate::export::rasterise(&rig.machine.scene());
    let foot = rig.control("Board").rect.unwrap().max.y as u16;
    let is_earth = |y| picture.sample(2, y).r > picture.sample(2, y).b;
    assert!((foot - 4..844).all(is_earth) && !is_earth(2));
}

#[test]
fn the_smallest_phone_shows_the_timeline_and_the_whole_stick() {
    let mut rig = Rig::on_phone(vec2(320.0, 500.0), &shipped("Garland").to_toml(), Launch::Play);
    let [timeline, stick] = ["Timeline", "Stick"].map(|it| rig.control(it).rect.unwrap().size());
    assert_eq!((timeline.y, stick.y), (44.0, stick.x));
}

#[test]
fn no_flag_is_planted_at_the_foot_of_a_missed_jump() {
    let puzzle = shipped("Garland");
    let flag_after = |moves: &str| {
        let mut game = crate::rules::RopeGame::start(&puzzle);
        game.play(moves).unwrap();
        assert!(game.lamp_tally().0 > 0);
        (game.robot().1 as i32, game.checkpoint().map(|flag| flag.at.y as i32))
    };
    assert_eq!(flag_after("21R 22RJ 40R 200."), (8, None), "it ran off the first stone");
    assert_eq!(flag_after("21R 22RJ 12R 22RJ 4R 200."), (4, Some(4)), "it stands on the second");
}
