use super::*;
use crate::solve::Limit;
use crate::solve::tests::{budget, shipped};

fn level(keys: &str, rows: &[&str]) -> Puzzle {
    format!("mode = 'rope'\n{keys}\nmap = {rows:?}").parse().unwrap()
}

fn assert_finds_a_win(level: &Puzzle) {
    let level = Puzzle { solution: None, ..level.clone() };
    let found = find_rope_win(&level, &mut budget()).unwrap().expect(&level.title);
    let mut game = RopeGame::start(&level);
    game.play(&found.moves()).unwrap();
    assert!(game.is_solved(), "{}", level.title);
    assert_eq!(game.tick_count(), found.tick_count());
}

#[test]
fn it_wins_levels_that_need_jumps_swings_laps_and_a_taut_rope() {
    for title in ["Garland", "Plumb line", "Under the pier", "Live wires", "Four floors"] {
        assert_finds_a_win(&shipped(title));
    }
}

#[test]
fn it_swings_into_a_notch_over_a_floor_of_fuses() {
    let rows = [
        ".@..........",
        "#C###.......",
        "#####.......",
        "#####.*.....",
        "#####.......",
        "#####.......",
        "####X.......",
        "#####.......",
        "#####!!!!!!!",
    ];
    assert_finds_a_win(&level("length = 14", &rows));
}

#[test]
fn a_socket_that_is_reached_with_a_lamp_dark_is_no_win() {
    let walled_in = level("length = 9", &["###...", "#*#...", "###...", "C@..X#", "######"]);
    assert!(find_rope_win(&walled_in, &mut budget()).unwrap().is_none());
}

#[test]
fn the_search_of_a_looping_world_ends() {
    let too_high = level("", &["..X.", "....", "....", "....", "....", "####", ".@..", "#C##"]);
    assert!(find_rope_win(&too_high, &mut budget()).unwrap().is_none());
}

#[test]
fn each_limit_stops_it() {
    let budgets = [
        (Budget::new(100, Budget::DEFAULT_BYTES), Limit::States),
        (Budget::of_work(10_000), Limit::Work),
        (Budget::usual(10_000), Limit::Memory),
    ];
    let garland = shipped("Garland");
    for (mut budget, limit) in budgets {
        assert_eq!(find_rope_win(&garland, &mut budget).err(), Some(GaveUp));
        assert_eq!(budget.limit, limit);
    }
}
