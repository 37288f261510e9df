//! Tests of rope mode's events, rewinding, checkpoints and clock.

use std::time::Duration;

use super::lamps::{LampMap, Lamps};
use super::{RopeEvent, RopeGame, TickClock};
use crate::grid::Cell;
use crate::level::Puzzle;
use crate::level::moves::{Held, parse_runs};

const COURSE: &str = include_str!("../../../tests/fixtures/physics-1/course.toml");

fn level(keys: &str, rows: &[&str]) -> RopeGame {
    RopeGame::start(&format!("mode = 'rope'\n{keys}\nmap = {rows:?}").parse().unwrap())
}

fn ticks(moves: &str) -> Vec<Held> {
    crate::level::moves::ticks(&parse_runs(moves).unwrap()).collect()
}

fn events(game: &mut RopeGame, moves: &str) -> Vec<RopeEvent> {
    ticks(moves).into_iter().flat_map(|held| game.tick(held)).collect()
}

fn course() -> (RopeGame, Vec<Held>) {
    let puzzle: Puzzle = COURSE.parse().unwrap();
    (RopeGame::start(&puzzle), ticks(puzzle.solution().unwrap()))
}

#[test]
fn every_frame_rate_gives_the_same_nodes_even_with_a_two_second_frame() {
    let (start, replay) = course();
    let mut direct = start.clone();
    direct.play(start.puzzle().solution().unwrap()).unwrap();
    for rate in [7, 24, 30, 60, 75, 144, 1000] {
        let (mut game, mut clock) = (start.clone(), TickClock::default());
        let mut replay = replay.iter();
        for frame in 0.. {
            let elapsed = Duration::from_secs(if frame == 40 { 2 * rate } else { 1 }) / rate as u32;
            replay.by_ref().take(clock.advance(elapsed)).for_each(|&held| drop(game.tick(held)));
            if replay.len() == 0 {
                break;
            }
        }
        assert_eq!(game.path(), direct.path(), "at {rate} frames a second");
    }
}

#[test]
fn the_clock_keeps_time_and_does_not_catch_up_after_a_stall() {
    for rate in [10, 30, 60, 144, 240] {
        let mut clock = TickClock::default();
        let ticks = (0..100 * rate).map(|_| clock.advance(Duration::from_secs(1) / rate));
        assert_eq!(ticks.sum::<usize>(), 6000, "at {rate} frames a second");
    }
    let mut clock = TickClock::default();
    assert_eq!(clock.advance(Duration::from_secs(2)), 6);
    assert_eq!(clock.advance(Duration::ZERO), 0);
    assert_eq!(clock.advance(Duration::MAX), 6);
}

#[test]
fn undo_and_redo_find_every_moment_again() {
    let (mut game, replay) = course();
    let look = |game: &RopeGame| (game.path(), game.body(), game.lamp_tally(), game.is_solved());
    let mut seen = vec![look(&game)];
    for held in replay {
        game.tick(held);
        seen.push(look(&game));
    }
    while game.undo_ticks(3) {
        assert_eq!(look(&game), seen[game.tick_count()]);
    }
    assert_eq!(game.tick_count(), 0);
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        game.redo_ticks(rng.usize(..400));
        assert_eq!(look(&game), seen[game.tick_count()]);
        game.undo_ticks(rng.usize(..300));
        assert_eq!(look(&game), seen[game.tick_count()]);
    }
    game.redo_ticks(usize::MAX);
    assert!(game.is_solved() && !game.redo_ticks(1));
}

#[test]
fn a_new_tick_forgets_what_was_undone() {
    let rows = ["......", "......", "C@..O.", "######"];
    let (mut game, mut direct) = (level("", &rows), level("", &rows));
    game.play("100RJ").unwrap();
    game.undo_ticks(90);
    game.play("80L").unwrap();
    assert!(!game.redo_ticks(1));
    game.undo_ticks(5);
    direct.play("10RJ 75L").unwrap();
    assert_eq!((game.moves(), game.path()), (direct.moves(), direct.path()));
}

#[test]
fn a_restart_can_be_undone_and_redone() {
    let mut game = level("", &[".@....", "#C####"]);
    game.restart();
    assert!(!game.undo_ticks(1));
    game.play("50R").unwrap();
    let before = game.path();
    game.restart();
    game.play("5L").unwrap();
    assert_eq!((game.moves().as_str(), game.tick_count()), ("5L", 5));
    assert!(game.undo_ticks(6));
    assert_eq!((game.moves().as_str(), game.path()), ("50R", before));
    assert!(game.redo_ticks(3));
    assert_eq!(game.moves(), "2L");
}

#[test]
fn events_tell_the_story_of_a_play() {
    use RopeEvent::*;
    let lamp = Cell::new(4, 3);
    let rows = [".........", ".........", "C@.....X.", "####*####"];
    let mut game = level("", &rows);
    assert_eq!(events(&mut game, "5J 40."), [Jumped, Landed]);
    assert_eq!(events(&mut game, "40R 60."), [TurnedOn(lamp)]);
    assert!(game.is_on(lamp.shifted(-9, 0)) && game.is_ready());
    assert_eq!(events(&mut game, "30U"), [TurnedOff(lamp)]);
    assert_eq!((game.lamp_tally(), game.is_ready()), ((0, 1), false));
    assert_eq!(events(&mut game, "30. 30R"), [TurnedOn(lamp), Won]);
    assert_eq!(events(&mut game, "9J"), []);
    assert_eq!(events(&mut level("length = 2", &rows), "60R"), [Taut]);
}

#[test]
fn rewinding_passes_back_through_a_fuse() {
    let mut game = level("", &[".@...!", "#C####"]);
    assert_eq!(events(&mut game, "20L"), [RopeEvent::Zapped(Cell::new(5, 0))]);
    assert_eq!((game.moves().as_str(), game.lap()), ("20L", 0));
    let after = game.robot().0;
    game.undo_ticks(8);
    assert!(game.robot().0 < 0.6 && after > 0.9, "{:?}, {after}", game.robot());
}

#[test]
fn lamps_under_sleeping_rope_agree_with_a_fresh_look() {
    let floor = "#C".to_owned() + &"###*".repeat(80);
    let gap = ".".repeat(floor.len() - 2);
    let mut game = level("", &[&format!("..{gap}"), &format!(".@{gap}"), &floor]);
    let board = game.puzzle().board.clone();
    let map = LampMap::new(&board);
    for moves in ["1500R", "600R 9RJ", "200U", "300L", "400R", "700.", "100U"] {
        game.play(moves).unwrap();
        let mut fresh = Lamps::default();
        fresh.update((&board, &map), &game.path(), 0, &mut drop);
        assert!(board.extent.cells().all(|cell| game.is_on(cell) == fresh.is_lit(cell)), "{moves}");
        assert!(moves != "1500R" || fresh.count() > 40);
    }
}

#[test]
fn a_checkpoint_needs_a_gain_some_time_and_safe_ground() {
    let air = ".".repeat(40);
    let place = |floor: &str, moves: &str| {
        let mut game = level("", &[&air, &air, &format!("C@{}", &air[2..]), floor, &air]);
        game.play(moves).unwrap();
        game.checkpoint().map(|checkpoint| (checkpoint.tick, checkpoint.at.x.floor()))
    };
    let floor = |from: usize, part: &str| format!("{:#<40}", "#".repeat(from) + part);
    assert_eq!(place(&floor(0, ""), "280R"), None);
    assert_eq!(place(&floor(5, "*"), "170R"), None);
    assert_eq!(place(&floor(5, "*"), "280R"), Some((180, 23.0)));
    // The time is up in mid-jump, and the robot lands just past the obstacle.
    for (obstacle, x) in [("##", 25.0), ("!!", 26.0)] {
        let floor = floor(5, &format!("*{}{obstacle}", "#".repeat(17)));
        let (tick, column) = place(&floor, "165R 30RJ 60R").unwrap();
        assert!(tick > 190 && column == x, "{obstacle}: tick {tick}, column {column}");
    }
}

#[test]
fn going_back_visits_each_checkpoint_and_redo_returns() {
    let mut game = level("", &[&format!("{:.<30}", ".@"), &format!("{:#<30}", "#C")]);
    game.play("900R").unwrap();
    let end = game.path();
    for lap in [3, 2, 1] {
        game.go_back();
        let mut direct = RopeGame::start(game.puzzle());
        direct.play(&game.moves()).unwrap();
        assert_eq!((game.robot().0.floor(), game.path()), (30.0 * f64::from(lap), direct.path()));
    }
    game.redo_ticks(usize::MAX);
    assert_eq!(game.path(), end);
    (0..4).for_each(|_| game.go_back());
    assert_eq!((game.tick_count(), game.checkpoint()), (0, None));
}

/// Plays `moves` up to and including the first tick that touches a fuse.
fn ticks_before_a_fuse(game: &mut RopeGame, moves: &str) -> usize {
    let is_zap = |event: &RopeEvent| matches!(event, RopeEvent::Zapped(_));
    ticks(moves).into_iter().position(|held| game.tick(held).iter().any(is_zap)).unwrap()
}

#[test]
fn a_fuse_before_any_checkpoint_restarts_the_clock_and_can_be_rewound() {
    let level = include_str!("../../../puzzles/15-garden/03-plumb-line.toml");
    let mut game = RopeGame::start(&level.parse().unwrap());
    let start = game.robot();
    let before = ticks_before_a_fuse(&mut game, "92R 20RJ 19R 20RJ 300R");
    game.retreat_from_fuse();
    assert_eq!((game.tick_count(), game.robot(), game.moves()), (0, start, String::new()));
    assert!(game.undo());
    assert_eq!(game.tick_count(), before);
    assert!(game.robot().1 > 12.0, "the robot is just above the fuse");
}

#[test]
fn a_fuse_after_a_checkpoint_is_not_touched_again_by_redo() {
    let mut game = level("", &["!!!!!!", "......", ".@....", "#C####"]);
    game.play("250R").unwrap();
    let flag = game.checkpoint().unwrap();
    let rising = ticks_before_a_fuse(&mut game, "30J");
    game.retreat_from_fuse();
    assert_eq!(game.tick_count(), flag.tick);
    game.redo_ticks(usize::MAX);
    assert_eq!((game.tick_count(), game.checkpoint()), (250 + rising, Some(flag)));
}
