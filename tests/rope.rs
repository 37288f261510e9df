//! The rope's guarantees: it stays out of solids, keeps its length, rests, and replays exactly.

use tautline::{Puzzle, RopeGame};

const LINK: f64 = 0.25;

struct Level {
    rows: Vec<String>,
    game: RopeGame,
}

impl Level {
    fn new(keys: &str, rows: &[impl AsRef<str>]) -> Self {
        let rows: Vec<String> = rows.iter().map(|row| row.as_ref().to_owned()).collect();
        let puzzle = format!("mode = 'rope'\n{keys}\nmap = {rows:?}").parse().unwrap();
        Self { rows, game: RopeGame::new(&puzzle).unwrap() }
    }

    /// Any size from 3 by 3, with or without a floor, and the charger on any side.
    fn random(rng: &mut fastrand::Rng, length: f64) -> Self {
        let (width, height, density) = (rng.usize(3..24), rng.usize(3..16), rng.f64() / 4.0);
        let mut tile =
            || if rng.f64() < density { rng.choice(['#', 'O', '*']).unwrap() } else { '.' };
        let mut rows: Vec<Vec<_>> =
            (0..height).map(|_| (0..width).map(|_| tile()).collect()).collect();
        let (x, y) = (rng.usize(..width), rng.usize(1..height - 1));
        let sides = [(x + 1, y), (x + width - 1, y), (x, y - 1), (x, y + 1)];
        let (charger_x, charger_y) = rng.choice(sides).unwrap();
        (rows[y][x], rows[charger_y][charger_x % width]) = ('@', 'C');
        let rows: Vec<String> = rows.into_iter().map(String::from_iter).collect();
        Self::new(&format!("length = {length}"), &rows)
    }

    fn nodes(&self) -> Vec<(f64, f64)> {
        self.game.nodes().map(|node| (node.x, node.y)).collect()
    }

    fn is_solid(&self, x: f64, y: f64) -> bool {
        let row = self.rows.get(y as usize).filter(|_| y >= 0.0);
        row.is_none_or(|row| {
            !b".@X".contains(&row.as_bytes()[x.rem_euclid(row.len() as f64) as usize])
        })
    }

    /// The distance from a point to open air.
    fn depth(&self, x: f64, y: f64) -> f64 {
        if !self.is_solid(x.floor(), y.floor()) {
            return 0.0;
        }
        let around =
            (0..9).map(|at| (x.floor() + f64::from(at % 3 - 1), y.floor() + f64::from(at / 3 - 1)));
        let open = around.filter(|&(left, top)| !self.is_solid(left, top));
        let nearest = open.map(|(left, top)| (x.clamp(left, left + 1.0), y.clamp(top, top + 1.0)));
        nearest.map(|point| distance(point, (x, y))).fold(1.0, f64::min)
    }

    /// Plays tick by tick, checking every link after each. Links are sampled every 0.04 cell or
    /// less, so the true depth is at most 0.02 more than is seen.
    fn play_checked(&mut self, moves: &str, length: f64) {
        for run in moves.split(' ') {
            let (ticks, keys) = run.split_at(run.find(|c: char| !c.is_ascii_digit()).unwrap());
            for _ in 0..ticks.parse().unwrap() {
                self.game.play(&format!("1{keys}")).unwrap();
                let case = || format!("{:#?} after {}", self.rows, self.game.moves());
                for (index, link) in self.nodes().windows(2).enumerate() {
                    let (a, b) = (link[0], link[1]);
                    let shares = (0..8).map(|part| f64::from(part) / 8.0);
                    let mut depths =
                        shares.map(|t| self.depth(a.0 + (b.0 - a.0) * t, a.1 + (b.1 - a.1) * t));
                    assert!(depths.all(|depth| depth <= 0.08), "link {index} is deep: {}", case());
                    // The first link also spans the rope's clearance from the charger.
                    let most = LINK * 1.02 + if index == 0 { 0.0625 } else { 0.0 };
                    assert!(distance(a, b) <= most, "link {index} is long: {}", case());
                }
                assert!(self.game.length() <= length * 1.02, "stretched: {}", case());
                let (x, y) = self.game.robot();
                let corners = [(-0.349, -0.399), (0.349, -0.399), (-0.349, 0.399), (0.349, 0.399)];
                let in_solid = corners.iter().any(|(dx, dy)| self.depth(x + dx, y + dy) > 0.0);
                assert!(!in_solid, "the robot is in a solid: {}", case());
            }
        }
    }

    fn assert_comes_to_rest(&mut self) {
        self.game.play("1200.").unwrap();
        for _ in 0..60 {
            let before = self.nodes();
            self.game.play("1.").unwrap();
            let after = self.nodes();
            assert_eq!(before.len(), after.len());
            let most =
                before.into_iter().zip(after).map(|(a, b)| distance(a, b)).fold(0.0, f64::max);
            assert!(most <= 0.005, "moved {most}: {:#?} after {}", self.rows, self.game.moves());
        }
    }
}

fn distance(a: (f64, f64), b: (f64, f64)) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn random_moves(rng: &mut fastrand::Rng, runs: usize) -> String {
    let rightward = rng.f64();
    let mut run = || {
        let way = if rng.f64() < rightward { "R" } else { "L" };
        let keys = [(way, 0.85), ("U", 0.2), ("D", 0.1), ("J", 0.5)];
        let keys: String = keys.iter().filter(|key| rng.f64() < key.1).map(|key| key.0).collect();
        format!("{}{keys}.", rng.u32(1..30))
    };
    (0..runs).map(|_| run()).collect::<Vec<_>>().join(" ")
}

/// A charger in the roof of an empty shaft.
fn shaft(height: usize) -> Vec<&'static str> {
    let mut rows = vec!["........."; height];
    rows[..2].copy_from_slice(&["....C....", "....@...."]);
    rows
}

#[test]
fn under_random_input_links_stay_out_of_solids_and_then_rest() {
    for seed in 0..72 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let length = [0.5, 1.0, 2.5, 8.0, 30.0, 10_000.0][seed as usize % 6];
        let mut level = Level::random(&mut rng, length);
        level.play_checked(&random_moves(&mut rng, 80), length);
        level.assert_comes_to_rest();
    }
}

#[test]
fn a_hard_pull_over_a_single_tile_does_not_cut_it() {
    let mut rows = vec!["................"; 30];
    rows[4..6].copy_from_slice(&["C@..............", "##..O..........."]);
    let mut level = Level::new("length = 20", &rows);
    // Over the tile, a fall at full speed to the end of the rope, wild swings, and a climb.
    level.play_checked("4R 20RJ 40R 60.", 20.0);
    assert!(level.game.robot().1 > 20.0 && level.game.length() > 19.9);
    assert!(level.nodes().iter().any(|&(x, y)| (4.0..5.0).contains(&x) && y < 5.0));
    level.play_checked("100R 110L 110R 5RJ 100L 10J 60. 100U", 20.0);
}

#[test]
fn ropes_of_10_and_200_links_catch_a_falling_robot_and_never_let_it_sink() {
    for links in [10, 200] {
        let length = f64::from(links) * LINK;
        let mut level = Level::new(&format!("length = {length}"), &shaft(60));
        level.play_checked("400.", length);
        assert_eq!(level.nodes().len(), links as usize + 1);
        level.play_checked("90R 90L 10J 200.", length);
        level.assert_comes_to_rest();
        level.game.play("100000.").unwrap();
        assert!((distance(level.game.robot(), (4.5, 1.0)) - length).abs() < 1e-6);
    }
}

#[test]
fn a_rope_half_over_a_ledge_comes_to_rest_there() {
    let mut rows = vec!["######.............."; 12];
    rows[0] = "C@..................";
    for moves in ["60R", "110R 70L", "45R 60D"] {
        let mut level = Level::new("", &rows);
        level.play_checked(moves, 10_000.0);
        level.assert_comes_to_rest();
        let (on, over): (Vec<_>, Vec<_>) = level.nodes().into_iter().partition(|node| node.0 < 6.0);
        assert!(on.len() > 15 && over.len() > 15, "{moves}");
    }
}

#[test]
fn after_20_laps_the_rope_spans_20_laps() {
    for (key, sign) in [("R", 1), ("L", -1)] {
        let mut level =
            Level::new("", &["................", ".@......O.......", "#C##############"]);
        while (level.game.robot().0 - 1.5).abs() < 20.0 * 16.0 {
            level.game.play(&format!("1{key}J 3{key}")).unwrap();
        }
        level.play_checked("1.", 10_000.0);
        let mut laps: Vec<_> = level.game.nodes().map(|node| node.laps).collect();
        laps.dedup();
        assert_eq!(laps, (0..=20).map(|lap| sign * lap).collect::<Vec<_>>());
        assert!(level.game.nodes().all(|node| f64::from(node.laps) == (node.x / 16.0).floor()));
        assert!(level.game.length() > 320.0);
    }
}

#[test]
fn a_long_rope_that_sleeps_still_gives_up_its_slack() {
    let rows = [".........", ".........", ".........", ".@...O...", "#C#######"];
    let mut level = Level::new("length = 400", &rows);
    level.game.play(&"20RJ 20R ".repeat(75)).unwrap();
    level.play_checked(&["20RJ 20R"; 20].join(" "), 400.0);
    assert!(level.game.length() > 398.0);
    level.play_checked("20LJ 20L 20LJ 20L 60U 20RJ", 400.0);
    level.assert_comes_to_rest();
}

#[test]
fn the_largest_map_plays() {
    let mut rows = vec![".".repeat(1024); 1024];
    rows[0].replace_range(..2, "C@");
    let mut level = Level::new("length = 1e300", &rows);
    level.game.play("3200R 9J 20U").unwrap();
    level.play_checked("5L", 1e300);
    assert!(level.game.robot().1 > 1000.0 && level.game.length() > 1000.0);
}

/// A failure here means that stored solutions and saved attempts no longer play as they did.
#[test]
fn a_replay_is_pinned_bit_for_bit() {
    let puzzle: Puzzle = include_str!("fixtures/physics-1/course.toml").parse().unwrap();
    let mut game = RopeGame::new(&puzzle).unwrap();
    // FNV-1a, over the nodes after each run of the replay.
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for run in puzzle.solution().unwrap().split_whitespace() {
        game.play(run).unwrap();
        for byte in game.nodes().flat_map(|node| [node.x, node.y]).flat_map(f64::to_le_bytes) {
            hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    assert!(game.is_solved());
    assert_eq!(format!("{hash:016x}"), "1017d89c09807402");
}

#[test]
fn every_value_of_the_physics_key_plays_the_same() {
    let played = |text: &str| {
        let puzzle: Puzzle = text.parse().unwrap();
        let mut game = RopeGame::new(&puzzle).unwrap();
        game.play(puzzle.solution().unwrap()).unwrap();
        game
    };
    let course = include_str!("fixtures/physics-1/course.toml");
    assert!(
        played(course).nodes().eq(played(&course.replace("physics = 1", "physics = 2")).nodes())
    );
    let lip = include_str!("fixtures/physics-2/lip.toml");
    assert_eq!(played(lip).moves(), "48R 20RJ 60R 10U 33L");
    assert!(played(lip).is_solved());
    for key in ["physics = 1", ""] {
        let game = played(&lip.replace("physics = 2", key));
        assert!(game.is_solved() && game.nodes().eq(played(lip).nodes()), "{key}");
    }
}
