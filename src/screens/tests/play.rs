//! Playing, and the screens round it.

use super::{ONE_LAMP, Rig};
use crate::campaign::Tally;
use crate::campaign::weekday;
use crate::grid::Direction;
use crate::save::{LevelKey, Series};
use crate::save::{Settings, Store};
use crate::screens::{Answer, Launch, Route, Transition};
use crate::ui::{Axis, PadButton, PadEvent, Press};

#[test]
fn a_level_is_played_with_a_hint_and_its_win_is_there_next_time() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("s d");
    rig.ask_the_solver();
    rig.expect("marked corner");
    rig.keys("h");
    rig.expect("Step right.");
    rig.keys("d d d w");
    rig.expect("Solved! 6 moves");
    assert_eq!(rig.printed, ["solved in 6 moves: DRRRRU"]);
    assert!(rig.read("home/progress.toml").contains("best_led = \"DRRRRU\""));
    let app = rig.restarted(Launch::Play).machine.app;
    assert_eq!(app.journey().tally(), Tally { solved: 1, stars: 0, all: 1 });
}

#[test]
fn a_search_that_crashes_gives_a_notice_and_ends_the_wait() {
    for (launch, key, waiting, after) in [
        (Launch::Play as fn(_) -> _, "h", "Thinking…", "The solver gave up"),
        (Launch::Edit, "Home", "Solving…", "The solver gave up"),
        (|_| Launch::Title, "ArrowDown ArrowDown Enter Enter", "Making a puzzle…", "One robot."),
    ] {
        let mut rig = Rig::new(ONE_LAMP, launch);
        rig.keys(key);
        assert!(rig.words().contains(waiting), "{}", rig.words());
        let (job, _) = rig.tasks.pop_first().unwrap();
        rig.machine.answer(job, Answer::Failed);
        rig.expect(after);
        rig.expect("stopped on a fault");
    }
}

#[test]
fn a_search_is_called_off_by_the_next_move() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("h");
    assert_eq!(rig.tasks.len(), 1);
    rig.keys("d");
    assert!(rig.tasks.is_empty());
}

#[test]
fn the_wait_for_an_endless_puzzle_can_be_left() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.click("Endless");
    rig.click("Hard");
    assert!(rig.words().contains("Making a puzzle…"));
    rig.keys("Escape");
    assert!(rig.words().contains("One robot."));
}

#[test]
fn help_explains_every_tile_that_can_be_seen() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.click("Help");
    rig.click("Show what I have not met");
    let words: String = rig.machine.outline().elements.into_iter().map(|it| it.label).collect();
    for tile in crate::level::Tile::all().filter(|tile| !".-".contains(tile.glyph())) {
        assert!(words.contains(tile.meaning()), "{tile:?}");
    }
}

#[test]
fn hints_climb_from_the_wire_to_a_corner_to_a_move() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("w d d d d h");
    rig.expect("This can still be won from here.");
    rig.keys("h");
    rig.click("Ask the solver");
    rig.expect("Walk back until the wire is straight");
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
fn a_lost_position_is_named_and_a_second_press_undoes_to_a_winnable_one() {
    let mut rig = Rig::new("map = ['C@$_.', 'X....']", Launch::Play);
    rig.keys("d d s h");
    rig.expect("can no longer be won. Press H again to undo 2 moves");
    rig.keys("h");
    rig.ask_the_solver();
    rig.expect("Take the robot along the dots: down 1, left 2.");
    rig.keys("s a a");
    rig.expect("Solved! 4 moves");
}

#[test]
fn the_whole_solution_is_shown_on_request_and_is_not_a_win() {
    let mut rig = Rig::new(ONE_LAMP, Launch::Play);
    rig.keys("Escape ArrowDown ArrowDown ArrowDown Enter ArrowRight Enter");
    rig.keys("Enter");
    rig.expect("Moves 0 Enter Play");
    rig.keys("ArrowRight ArrowRight ArrowRight ArrowLeft");
    rig.expect("Moves 2 ");
    rig.keys("Space");
    rig.expect("Lamps 1/1 Moves 6");
    rig.keys("Escape");
    rig.expect("Moves 0 ");
    assert_eq!(rig.machine.app.journey().tally(), Tally { solved: 0, stars: 0, all: 1 });
}

#[test]
fn a_gamepad_alone_works_the_menus_and_wins_a_puzzle() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.pad(&[PadButton::A, PadButton::RightBumper, PadButton::A]);
    rig.expect("1 of 4");
    rig.pad(&[PadButton::Arrow(Direction::Right), PadButton::X]);
    let puzzle = rig.machine.app.library.level((0, 0)).unwrap().puzzle.clone().unwrap().0;
    for step in puzzle.read_walk(puzzle.solution().unwrap()).unwrap().steps {
        let (axis, lean) = match step.direction().unwrap().offset() {
            (0, dy) => (Axis::Upward, -dy as f32),
            (dx, _) => (Axis::Rightward, dx as f32),
        };
        // It wavers round the threshold, and must still count once.
        for share in [0.5, 0.7, 0.55, 0.9, 0.1] {
            rig.machine.pad_event(PadEvent::Stick(axis, lean * share));
        }
    }
    rig.expect("right on par");
    rig.pad(&[PadButton::A]);
    rig.expect("right on par");
    rig.machine.update(1.0);
    rig.pad(&[PadButton::A]);
    rig.expect("2 of 4");
    rig.pad(&[PadButton::Start]);
    rig.expect("Paused");
}

#[test]
fn a_held_key_repeats_evenly_at_any_frame_rate_and_a_long_frame_adds_nothing() {
    let moves_after = |frames: u32, seconds: f32| {
        let mut rig = Rig::new(&format!("map = 'C@{}'", ".".repeat(40)), Launch::Play);
        rig.machine.press(Press { place: "ArrowRight".into(), ..Press::default() });
        (0..frames).for_each(|_| rig.machine.update(seconds / frames as f32));
        rig.words().split("Moves ").nth(1).unwrap().split(' ').next().unwrap().to_owned()
    };
    assert_eq!(
        [moves_after(30, 1.05), moves_after(240, 1.05), moves_after(1, 2.0)],
        ["9", "9", "1"]
    );
}

#[test]
fn a_stored_puzzle_of_the_classic_series_can_still_be_finished() {
    let rig = Rig::new("", |_| Launch::Title);
    let text = "title = 'Seed 5'\nmap = 'C@.X'";
    let key = toml::Value::try_from(LevelKey::of(&text.parse().unwrap())).unwrap();
    let generated = format!("{{ series = 'classic', number = 5, text = {text:?} }}");
    let record = format!("[levels.{key}]\nattempt = 'R'\ngenerated = {generated}");
    rig.write("home/progress.toml", &format!("format = 3\nendless = 4\n{record}"));
    let mut rig = rig.restarted(|_| Launch::Title);
    rig.click("Endless");
    rig.click("Medium");
    rig.expect("Seed 5");
    rig.keys("d");
    rig.expect("Solved!");
    assert_eq!(rig.machine.app.progress.endless, 4);
}

#[test]
fn the_daily_puzzle_opens_with_no_search_on_every_day_of_the_week() {
    let mut rig = Rig::new("", |_| Launch::Title);
    for day in 20_815..20_822 {
        rig.machine.app.today = day;
        rig.machine.go(Transition::Open(Route::Endless(Series::Daily)));
        assert!(rig.machine.title().starts_with(weekday(day)));
    }
}

#[test]
fn a_saved_play_is_the_test_that_the_library_suite_runs() {
    let mut rig = Rig::new(&format!("title = 'One \"lamp\"'\n{ONE_LAMP}"), Launch::Play);
    rig.keys("s d d d d F8");
    assert_eq!(
        rig.downloaded("play_one_lamp_1.rs"),
        include_bytes!("../../../tests/saved_play.rs")
    );
}

#[test]
fn a_setting_merges_with_a_file_that_was_mended_meanwhile() {
    let mut rig = Rig::new("", |_| Launch::Title);
    rig.write("home/settings.toml", "format = 1\nhigh_contrast = true");
    rig.keys("ArrowUp ArrowUp Enter ArrowRight");
    let saved = Store::<Settings>::open(rig.storage, "home/settings.toml".into());
    assert_eq!((saved.music_volume, saved.high_contrast), (8, true));
}

#[test]
fn a_reload_that_undoes_a_win_takes_its_banner_away() {
    let mut rig = Rig::new("map = 'C@X.'", Launch::Play);
    rig.keys("d");
    rig.expect("Solved!");
    rig.write("puzzle.toml", "title = 'Moved'\nmap = 'C@.X'");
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
        let mut map = rows.collect::<Vec<_>>().join("\n").replacen("..", "C@", 1);
        // What hangs on the north wall depends on its length, so both walls end here, out of view.
        map.replace_range(60..61, "-");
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
    rig.machine.app.redraw = false;
    rig.machine.update(0.02);
    assert!(!rig.machine.app.redraw && !rig.machine.is_lively());
}

#[test]
fn a_win_that_could_not_be_saved_is_saved_on_quitting() {
    let mut rig = Rig::new("map = 'C@X'", Launch::Play);
    rig.write("home/progress.toml", "<<<<<<<");
    rig.keys("d");
    rig.expect("cannot be read (line 1");
    rig.machine.app.storage.remove("home/progress.toml".as_ref()).unwrap();
    rig.machine.ask_to_quit();
    assert!(rig.read("home/progress.toml").contains("best = \"R\""));
}

#[test]
fn a_star_is_for_a_win_that_the_solver_did_not_lead_to() {
    let text = format!("solution = 'DRRRRU'\nhints = ['Go under.']\n{ONE_LAMP}");
    let stars = |rig: &Rig| rig.machine.app.journey().tally().stars;
    let mut rig = Rig::new(&text, Launch::Play);
    rig.keys("h");
    rig.expect("Go under.");
    rig.keys("s d d d d w");
    assert_eq!(stars(&rig), 1);

    for (keys, seen) in [
        ("h h ArrowRight Enter", "marked corner"),
        ("Escape ArrowDown ArrowDown ArrowDown Enter ArrowRight Enter", "the whole of it"),
    ] {
        let mut rig = Rig::new(&text, Launch::Play);
        rig.keys(keys);
        rig.expect(seen);
        let mut rig = rig.restarted(Launch::Play);
        rig.keys("d r s d d d d w z y r z");
        rig.expect("6 moves, with help: no star");
        assert_eq!(stars(&rig), 0);
        rig.click("Try again");
        rig.keys("z s d d d d w");
        rig.expect("right on par");
        assert_eq!(stars(&rig), 1);
    }
}
