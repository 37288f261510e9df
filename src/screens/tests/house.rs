//! The house as the player meets it: walking to levels, waking cats, and the ending.

use super::Rig;
use crate::campaign::Track;
use crate::campaign::house::House;
use crate::grid::Direction;
use crate::level::moves::format_steps;
use crate::save::Finder;
use crate::screens::{Launch, Transition};
use crate::ui::{Input, PadButton};

impl Rig {
    /// The title screen, with the first `wins` levels of the main path won.
    pub fn after_wins(wins: usize) -> Self {
        let mut rig = Self::new("", |_| Launch::Title);
        let app = &mut rig.machine.app;
        let main = app.library.levels().filter(|level| level.track == Track::Main);
        for (puzzle, key) in main.take(wins).flat_map(|level| level.puzzle.clone()) {
            let moves = puzzle.solution().unwrap().to_owned();
            app.progress.change(move |it| it.add_win(&key, puzzle.mode, &moves, Finder::Player));
        }
        rig
    }
}

/// Lets the robot walk until a level opens, and returns its name.
fn arrive(rig: &mut Rig) -> String {
    for _ in 0..600 {
        if rig.machine.subject() != "The house" {
            return rig.machine.subject();
        }
        rig.advance(0.05);
    }
    panic!("no level opened: {}", rig.words());
}

fn win_level(rig: &mut Rig) {
    let name = arrive(rig);
    let level = rig.machine.app.library.levels().find(|level| level.name == name).expect(&name);
    rig.walk(level.puzzle.clone().unwrap().0.solution().unwrap());
    rig.expect("right on par");
}

fn walk_in_house(rig: &mut Rig, moves: &str) {
    rig.walk(&format_steps(House::get().finished.read_walk(moves).unwrap().steps));
}

fn walked(rig: &Rig) -> String {
    rig.machine.app.progress.attempt(&House::key()).into()
}

#[test]
fn one_press_leads_from_each_win_to_the_next_level_and_then_the_house_is_threaded() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.keys("Enter");
    rig.expect("something wakes");
    rig.keys("Enter");
    while rig.machine.app.journey().house().solution.is_none() {
        win_level(&mut rig);
        rig.keys("Enter");
    }
    assert_eq!(rig.machine.subject(), "The house");
    rig.expect("There is wire enough to finish");
    rig.keys("r");
    rig.expect("First dark lamp: Cellar");
    walk_in_house(&mut rig, House::get().finished.solution().unwrap());
    rig.expect("The current starts to climb");
    (0..200).for_each(|_| rig.advance(0.1));
    rig.expect("56 of 101 levels solved, 56 with a star");
    rig.machine.app.redraw = false;
    rig.advance(0.1);
    assert!(!rig.machine.app.redraw);
    rig.keys("Enter");
    rig.expect("Levels still to solve: 45. Cats still asleep:");

    let mut rig = rig.restarted(|_| Launch::Title);
    rig.click("See the ending again");
    rig.expect("The current starts to climb");
}

#[test]
fn a_level_is_reached_by_walking_by_the_pad_and_from_the_list() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.keys("Enter");
    rig.pad(&[Direction::Up, Direction::Right].map(PadButton::Arrow));
    rig.keys("d");
    rig.expect("Plug in");
    rig.pad(&[PadButton::A]);
    assert_eq!(rig.machine.subject(), "Plug in");

    let mut rig = Rig::after_wins(9);
    rig.click("Levels");
    rig.click("Harpoon");
    assert!(rig.last_notice().contains("reach"), "{}", rig.last_notice());
    rig.click("Chicane");
    assert_eq!(arrive(&mut rig), "Chicane");
}

#[test]
fn a_rooms_last_win_shows_it_coming_on_and_leads_to_the_next() {
    let mut rig = Rig::after_wins(3);
    rig.keys("Enter Enter");
    win_level(&mut rig);
    rig.expect("Room lit!");
    rig.keys("Enter");
    rig.expect("The boiler coughs");
    rig.expect("Coats on their hooks");
    assert_eq!(arrive(&mut rig), "Mooring");
    rig.machine.go(Transition::Home);
    rig.advance(0.0);
    let [dark, .., lit] = rig.mixes[..] else { panic!("{:?}", rig.mixes) };
    assert_eq!(lit.music.piece, "house");
    assert!(lit.music.light > dark.music.light);
}

#[test]
fn the_wire_crates_and_cats_survive_a_restart_a_second_tab_and_an_export() {
    let mut rig = Rig::after_wins(56);
    let mut idle = rig.another();
    rig.keys("Enter");
    idle.keys("Enter");
    let secret = House::get().secrets.iter().find(|it| it.solution.contains('T')).unwrap();
    walk_in_house(&mut rig, &secret.solution);
    rig.expect(&format!("A secret: {}", secret.name));
    rig.advance(1.0);
    let moves = walked(&rig);
    assert!(moves.contains('T'));
    idle.machine.go(Transition::Home);
    idle.advance(1.0);

    let mut restarted = rig.restarted(|_| Launch::Title);
    restarted.click("Settings");
    restarted.click("Export progress");
    let mut elsewhere = Rig::new("", |_| Launch::Title);
    let export = String::from_utf8(restarted.downloaded("tautline-progress.toml")).unwrap();
    elsewhere.machine.input(&Input::Text(export));
    for mut rig in [restarted.another(), elsewhere] {
        rig.keys("Enter");
        rig.expect("this cat is awake");
        assert_eq!(walked(&rig), moves);
    }
}

#[test]
fn the_header_names_the_room_that_the_robot_is_seen_in() {
    let mut rig = Rig::after_wins(4);
    rig.click("Levels");
    rig.click("Chicane");
    rig.advance(0.0);
    assert!(rig.words().contains("Cellar") && !rig.words().contains("Hall"), "{}", rig.words());
    rig.expect("Hall");
}

#[test]
fn a_walk_that_has_to_reel_home_says_so() {
    let mut rig = Rig::after_wins(56);
    rig.keys("Enter");
    // The robot never walks through a gate by itself, and this cat is behind one.
    let shut_in = House::get().secrets.iter().find(|it| it.name == "Shut in").unwrap();
    walk_in_house(&mut rig, &shut_in.solution);
    rig.click("Levels");
    rig.click("Harpoon");
    assert!(rig.last_notice().contains("reeled home"), "{}", rig.last_notice());
}

#[test]
fn a_win_says_what_its_wire_has_brought_within_reach() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.keys("Enter Space");
    for news in ["wire reaches", "wire now reaches the hall"] {
        win_level(&mut rig);
        rig.expect(news);
        rig.keys("Enter");
    }
}
