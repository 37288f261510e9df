//! How the robot handles, what wins, and the shipped rope levels.

use tautline::{Puzzle, RopeGame};

const FIELD: [&str; 6] = ["........", "........", "........", "........", ".@......", "#C######"];
/// A ledge whose edge is at x = 5, with its top at y = 4, over a deep drop.
const LEDGE: [&str; 16] = {
    let mut rows = ["......................"; 16];
    (rows[3], rows[4]) = ("C@....................", "#####.................");
    rows
};

fn after(keys: &str, rows: &[&str], moves: &str) -> RopeGame {
    let puzzle = format!("mode = 'rope'\n{keys}\nmap = {rows:?}").parse().unwrap();
    let mut game = RopeGame::new(&puzzle).unwrap();
    game.play(moves).unwrap();
    game
}

/// How far the robot rises while `keys` are held for a second.
fn rise(mut game: RopeGame, keys: impl Fn(usize) -> &'static str) -> f64 {
    let start = game.robot().1;
    let heights = (0..60).map(|tick| {
        game.play(&format!("1{}", keys(tick))).unwrap();
        start - game.robot().1
    });
    heights.fold(0.0, f64::max)
}

#[test]
fn the_robot_starts_on_its_feet_and_the_rope_at_the_outlet() {
    let game = after("", &FIELD, "");
    let nodes: Vec<_> = game.nodes().map(|node| (node.x, node.y)).collect();
    assert_eq!(
        (nodes[0], nodes[nodes.len() - 1], game.robot()),
        ((1.5, 5.0), (1.5, 4.6), (1.5, 4.6))
    );
    assert!((game.length() - 0.4).abs() < 1e-9);
}

#[test]
fn running_gathers_speed_and_stops_short() {
    let x = |moves| after("", &FIELD, moves).robot().0;
    assert!(x("2R") - x("1R") < 0.05);
    assert!((x("11R") - x("10R") - 0.125).abs() < 1e-9);
    assert!(x("30R 30.") - x("30R") < 0.3);
}

#[test]
fn a_jump_is_as_high_as_it_is_held() {
    let heights = [1, 6, 12, 30]
        .map(|held| rise(after("", &FIELD, ""), |tick| if tick < held { "J" } else { "." }));
    assert!(heights.is_sorted() && heights[0] < 1.0, "{heights:?}");
    assert!((2.4..2.6).contains(&heights[3]), "{heights:?}");
    assert_eq!(after("", &FIELD, "55J").robot().1, 4.6, "holding jump does not jump again");
}

#[test]
fn a_jump_just_past_an_edge_or_just_before_landing_counts() {
    // The robot leaves the ledge in tick 35, and lands from a full jump in tick 38.
    assert!(rise(after("", &LEDGE, "39R"), |_| "J") > 2.0);
    assert_eq!(rise(after("", &LEDGE, "43R"), |_| "J"), 0.0);
    assert!(after("", &FIELD, "30J 2. 25J").robot().1 < 3.0);
    assert_eq!(after("", &FIELD, "24J 2. 31J").robot().1, 4.6);
}

#[test]
fn the_robot_slips_round_a_corner_over_its_head() {
    let rows = ["......", "......", "..O...", "......", ".@....", "#C####"];
    assert!(rise(after("", &rows, "5R 9."), |_| "J") > 2.0);
    assert!(rise(after("", &rows, "11R 9."), |_| "J") < 1.3);
}

#[test]
fn the_robot_lowers_itself_hangs_and_climbs_back_over_the_ledge() {
    let mut game = after("", &LEDGE, "36R 60D 600.");
    let depth = game.robot().1;
    assert!((7.0..10.0).contains(&depth), "{depth}");
    game.play("600.").unwrap();
    assert!((game.robot().1 - depth).abs() < 0.01);
    game.play("150U").unwrap();
    assert_eq!(game.robot().1, 3.6);
    game.play("120R").unwrap();
    assert!(game.robot().0 > 15.0, "the winch is free again");
}

#[test]
fn jumping_up_the_rope_is_quicker_than_climbing_it() {
    let depth = |moves: &str| after("", &LEDGE, &format!("36R 130D 600. {moves}")).robot().1;
    let (climbed, jumped) = (depth("") - depth("63U"), depth("") - depth(&"20UJ 1U ".repeat(3)));
    assert!(jumped > 1.5 * climbed, "{jumped} against {climbed}");
}

#[test]
fn a_rope_that_runs_out_at_the_lip_of_a_wall_never_traps_the_robot() {
    for (thickness, forward, back) in [(1, "R", "L"), (2, "R", "L"), (1, "L", "R"), (3, "L", "R")] {
        let wall = "#".repeat(thickness);
        let rows =
            ["", "", "", &format!("......{wall}"), &format!("C@....{wall}"), &"#".repeat(14)];
        let mut rows = rows.map(|row| format!("{row:.<14}"));
        if forward == "L" {
            rows = rows.map(|row| row.chars().rev().collect());
        }
        let rows: Vec<_> = rows.iter().map(String::as_str).collect();
        for hundredths in (540..640).step_by(2) {
            let length = thickness as f64 + f64::from(hundredths) / 100.0;
            let length = format!("length = {length}");
            let moves = format!("20{forward} 20{forward}J 60{forward} 90U 60{back} 60.");
            let robot = after(&length, &rows, &moves).robot();
            assert_eq!(robot.1, 4.6, "{length}, {moves}: {robot:?}");
        }
    }
    let rows = ["..........", "..........", "..........", "......#...", "C@....#...", "##########"];
    for keys in ["600L", "1J 60L", "1U 60L"] {
        let moves = format!("48R 20RJ 60R {keys}");
        let x = |physics| after(&format!("length = 6.6\n{physics}"), &rows, &moves).robot().0;
        for physics in ["", "physics = 1", "physics = 2"] {
            assert!(x(physics) < 6.0, "{physics}: {keys}");
        }
    }
}

#[test]
fn pushing_in_time_builds_a_swing_and_a_jump_leaves_it() {
    let hanging = "36R 70D 900.";
    let x = |moves| after("", &LEDGE, &format!("{hanging} {moves}")).robot().0;
    assert!(x("60R 60L 65R") > x("60R") + 1.5);
    assert!(x("60R 60L 45R 40RJ") > x("60R 60L 65R") + 3.0);
}

#[test]
fn a_win_needs_the_lamps_and_the_lap_and_ends_the_record() {
    let rows = ["..*.....", "........", ".@...X..", "#C######"];
    assert!(!after("", &rows, "300R").is_solved());
    for (laps, key, x) in [(0, "R", 5.0), (2, "R", 21.0), (-1, "L", -3.0)] {
        let game = after(&format!("laps = {laps}"), &rows[1..], &format!("300{key} 9J"));
        assert!(game.is_solved() && game.robot().0.floor() == x, "lap {laps}");
        assert!(game.moves().ends_with(key));
    }
}

#[test]
fn mistakes_are_errors_and_change_nothing() {
    assert!(RopeGame::new(&"map = 'C@'".parse().unwrap()).is_err());
    let mut game = after("", &FIELD, "3R 2R");
    assert!(game.play("10R 5Q").is_err() && game.play("10000001R").is_err());
    assert_eq!(game.moves(), "5R");
}

#[test]
fn a_start_on_a_fuse_restarts_for_ever() {
    assert_eq!(after("", &["C@.", "#!#"], "5000R").robot(), (1.5, 0.6));
}

#[test]
fn a_game_can_be_sent_between_threads() {
    let game = after("", &FIELD, "9R");
    assert_eq!(std::thread::spawn(move || game.moves()).join().unwrap(), "9R");
}

fn levels() -> Vec<Puzzle> {
    let titles = "The long way round, Garland, Plumb line, Under the pier, Three strands, Live wires, \
        Two laps owing, Roof to roof, Four floors, Three wells, Skyhook, Full sail";
    let all = tautline::Collection::load("puzzles").unwrap();
    let titled = |title| all.puzzles().find(|(_, it)| it.title() == title).expect(title).1.clone();
    titles.split(", ").map(titled).collect()
}

fn played(puzzle: &Puzzle, moves: &str) -> RopeGame {
    let mut game = RopeGame::new(puzzle).unwrap();
    game.play(moves).unwrap();
    game
}

#[test]
fn every_solution_wins_on_its_last_tick() {
    for puzzle in levels() {
        let game = played(&puzzle, puzzle.solution().unwrap());
        assert!(game.is_solved(), "{}", puzzle.title());
        assert_eq!(game.moves(), puzzle.solution().unwrap());
    }
}

/// Every change of keys comes up to three ticks early or late, and the player corrects nothing.
#[test]
fn solutions_survive_sloppy_timing() {
    let mut rng = fastrand::Rng::with_seed(1);
    for puzzle in levels() {
        let mut attempt = || {
            let (mut moves, mut lateness, mut last_keys) = (String::new(), 0, "");
            for run in puzzle.solution().unwrap().split(' ') {
                let (ticks, keys) = run.split_at(run.find(|c: char| !c.is_ascii_digit()).unwrap());
                let due = ticks.parse::<i32>().unwrap() - lateness;
                let ticks = (due + rng.i32(-3..=3)).max(1);
                moves += &format!("{ticks}{keys} ");
                (lateness, last_keys) = (ticks - due, keys);
            }
            played(&puzzle, &format!("{moves}60{last_keys}")).is_solved()
        };
        // A very long rope is slow to simulate.
        let is_long = played(&puzzle, puzzle.solution().unwrap()).length() > 150.0;
        let tries = if is_long { 10 } else { 40 };
        let wins = (0..tries).filter(|_| attempt()).count();
        assert!(5 * wins >= 4 * tries, "{} was won {wins} times in {tries}", puzzle.title());
    }
}

#[test]
fn the_first_level_is_won_by_holding_right_and_tapping_jump() {
    let puzzle = &levels()[0];
    for (held, gap) in [(1, 9), (1, 60), (4, 20), (12, 45), (30, 5)] {
        assert!(
            played(puzzle, &format!("{gap}R {held}RJ ").repeat(60)).is_solved(),
            "{held}, {gap}"
        );
    }
}

#[test]
fn the_route_that_ignores_a_level_s_idea_fails() {
    // Each with the range of x that it ends in, so that it fails for the right reason.
    let routes = [
        ("straight at the tower", "20LJ 20L 20LJ 20L 40LJ", (7.0, 8.0)),
        ("under the arch", "400R", (34.0, 35.0)),
        ("falling through the socket", "92R 20RJ 19R 20RJ 45R 27.", (23.0, 25.0)),
        ("falling for the beach", "134R 26L", (13.0, 18.0)),
        ("along the lowest shelf on every lap", "20R 22RJ 218R 22RJ 218R 22RJ 178R", (88.0, 90.0)),
        ("with a slack rope", "26L 16LJ 100L 22LJ 15L 8LJ 43L 68D 53R 49L 25LJ 400L", (-8.0, -7.0)),
        (
            "straight up the stair",
            "55R 20RJ 7R 10. 8L 22LJ 14. 6R 29RJ 86R 20RJ 24R 14RJ 54R 20RJ 32R 14RJ 46R 20RJ \
             85R 20.",
            (67.0, 68.0),
        ),
        (
            "over the roof every other time",
            "20R 14RJ 294R 20RJ 8R 20RJ 8R 18RJ 8R 18RJ 8R 18RJ 33R 6RJ 22R 14RJ 59R 16RJ 219R \
             20RJ 8R 20RJ 8R 18RJ 8R 18RJ 8R 18RJ 18R 10. 60U",
            (118.0, 119.0),
        ),
        ("over every lamp", "285R 400L", (2.0, 3.0)),
        (
            "with no slack",
            "30R 14RJ 34R 14RJ 34R 14RJ 31R 10RJ 89R 14RJ 34R 14RJ 34R 14RJ 39R 24. 20L 200.",
            (57.0, 58.0),
        ),
        ("jumping for the lower tunnel", "86R 56D 52R 43L 20LJ 132L 21LJ 22L", (-16.0, -14.0)),
        (
            "one spar higher on each lap",
            "12R 20RJ 261R 20RJ 8R 20RJ 233R 20RJ 8R 20RJ 8R 20RJ 213R 20RJ 8R 20RJ 8R 20RJ 8R \
             20RJ 185R 20RJ 8R 20RJ 8R 20RJ 8R 20RJ 8R 20RJ 165R 20RJ 8R 20RJ 8R 20RJ 8R 20RJ \
             8R 20RJ 8R 20RJ 110R 10.",
            (203.0, 204.0),
        ),
    ];
    for (puzzle, (route, moves, (left, right))) in levels().iter().zip(routes) {
        let mut game = played(puzzle, moves);
        assert!((left..right).contains(&game.robot().0), "{route}: {:?}", game.robot());
        game.play("120.").unwrap();
        assert!(!game.is_solved(), "{route}");
    }
}
