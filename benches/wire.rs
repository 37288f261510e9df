//! How the cost of a move grows with the wire and the board, as ratios within one run.
//!
//! `cargo bench --no-default-features --bench wire`

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};
use peak_alloc::PeakAlloc;
use tautline::Direction::{self, Down, Left, Right, Up};
use tautline::Game;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

/// Four bends a lap, from the cell on the left of a solid.
const LAP: &str = "URRDDLLU";
const LAP_STEPS: [Direction; 8] = [Up, Right, Right, Down, Down, Left, Left, Up];

fn after(text: &str, moves: &str) -> Game {
    let mut game = Game::new(&text.parse().unwrap()).unwrap();
    assert_eq!(game.play(moves).unwrap(), []);
    game
}

/// A game that has made `first`, and then circled the solid on its right for about `bends` bends.
fn wound(text: &str, first: &str, bends: usize) -> Game {
    let game = after(text, &(first.to_owned() + &LAP.repeat(bends.div_ceil(4))));
    assert!(game.wire().points().len() > bends);
    game
}

fn pillar_on_board(side: usize) -> String {
    let row = |start: &str| format!("{start:.<side$}\n");
    format!("map = '''\n{}{}{}'''", row(""), row("C@.O"), row("").repeat(side - 2))
}

struct Bench {
    criterion: Criterion,
    lines: Vec<String>,
}

impl Bench {
    /// The seconds that `run` takes in the quickest sample, which a busy machine disturbs least.
    /// `None` when the command line filters it out.
    fn time(&mut self, name: &str, mut run: impl FnMut()) -> Option<f64> {
        let mut best: Option<f64> = None;
        let mut group = self.criterion.benchmark_group("wire");
        group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
            bencher.iter_custom(|runs| {
                let start = Instant::now();
                (0..runs).for_each(|_| run());
                let elapsed = start.elapsed();
                let each = elapsed.as_secs_f64() / runs as f64;
                best = Some(best.map_or(each, |best| best.min(each)));
                elapsed
            });
        });
        best
    }

    /// The seconds for one of `steps` and its undo.
    fn step(&mut self, name: &str, mut game: Game, steps: &[Direction]) -> Option<f64> {
        let seconds = self.time(name, || {
            steps.iter().for_each(|&step| drop(black_box(game.step(step).unwrap())));
            steps.iter().for_each(|_| assert!(game.undo()));
        });
        Some(seconds? / steps.len() as f64)
    }

    fn compare(&mut self, what: &str, goal: &str, seconds: [Option<f64>; 2]) {
        if let [Some(a), Some(b)] = seconds {
            let (a, b) = (a * 1e9, b * 1e9);
            self.lines.push(format!("{what:<62}{:>9.2}  {goal:<7}{a:.0} / {b:.0} ns", a / b));
        }
    }

    fn by_bends(
        &mut self,
        what: &str,
        goal: &str,
        steps: &[Direction],
        game: impl Fn(usize) -> Game,
    ) {
        let seconds =
            [100_000, 10].map(|n| self.step(&format!("{what}, {n} bends"), game(n), steps));
        self.compare(&format!("{what}: 100,000 bends / 10"), goal, seconds);
    }

    /// Time and peak memory for each move, over `first` and then many laps or few.
    fn by_laps(&mut self, what: &str, text: &str, (first, lap): (&str, &str), laps: [usize; 2]) {
        let walks = laps.map(|laps| first.to_owned() + &lap.repeat(laps));
        let seconds = walks.each_ref().map(|walk| {
            let name = format!("{what}, {} moves", walk.len());
            Some(self.time(&name, || drop(black_box(after(text, walk))))? / walk.len() as f64)
        });
        if seconds.contains(&None) {
            return;
        }
        self.compare(
            &format!("{what}: {} laps / {}, time a move", laps[0], laps[1]),
            "~ 1",
            seconds,
        );
        let [a, b] = walks.map(|walk| {
            let before = HEAP.current_usage();
            HEAP.reset_peak_usage();
            after(text, &walk);
            (HEAP.peak_usage() - before) as f64 / walk.len() as f64
        });
        // Vectors grow by doubling, so this ratio may lie anywhere from a half to two.
        let (what, goal) = ("  memory a move", "< 2");
        self.lines.push(format!("{what:<62}{:>9.2}  {goal:<7}{a:.0} / {b:.0} bytes", a / b));
    }
}

fn steps(bench: &mut Bench) {
    for (what, text, first) in [
        ("step", "map = ['.....', 'C@.O.', '.....']", "R"),
        ("step, lamps", "map = ['.....)', 'C@.*.1', '......']", "R"),
        ("step, numbered lamp", "map = ['.....2', 'C@.1..', '......']", "R"),
        ("step, round a crate", "map = ['.....', 'C@.$.', '.....']", "R"),
        // Only a spiral round the charger itself never crosses the first leg.
        ("step, no crossing", "crossing = false\nmap = ['...', '@C.', '...']", ""),
    ] {
        bench.by_bends(what, "<= 1.5", &LAP_STEPS, |bends| wound(text, first, bends));
    }

    let seconds = [1024, 8].map(|side| {
        let game = wound(&pillar_on_board(side), "R", 10);
        bench.step(&format!("step, {side} wide"), game, &LAP_STEPS)
    });
    bench.compare("step: board 1024 wide / 8", "<= 2", seconds);

    let game = wound(&pillar_on_board(8), "R", 1_000);
    let (fresh, walk) = (after(&pillar_on_board(8), ""), game.moves());
    let afresh =
        bench.time("whole walk, 1000 bends", || drop(black_box(fresh.clone().play(&walk))));
    let step = bench.step("step, 1000 bends", game, &LAP_STEPS);
    bench.compare("whole walk afresh / step, at 1,000 bends", ">= 100", [afresh, step]);
}

/// One twin goes round a pair of solids at a distance, while the other waits beside them.
fn twins(bench: &mut Bench) {
    let lap = [[Up; 2].as_slice(), &[Right; 5], &[Down; 4], &[Left; 5], &[Up; 2]].concat();
    for (who, ends, first) in [("robot", "@&", ""), ("twin", "&@", "/")] {
        for (what, rule, pair) in [
            ("", "", "OO"),
            (", dye and its lamp", "", "pP"),
            (", two dyes", "", "pa"),
            (", double lamp", "", ":O"),
            (", numbered lamps", "", "12"),
            (", round a crate", "", "$O"),
            (", no crossing", "crossing = false", "OO"),
        ] {
            let open = "'......', '......'";
            let text = format!("{rule}\nmap = [{open}, '{ends}{pair}..', {open}]");
            bench.by_bends(&format!("{who}'s step{what}"), "<= 1.5", &lap, |bends| {
                after(&text, &(first.to_owned() + &"2U5R4D5L2U".repeat(bends.div_ceil(4))))
            });
        }
    }
    // The twin touches a dye, which recolours the whole coil round the lamp.
    let text = "map = ['........', '.p.&@.P.', '........']";
    let far = ("twin's step, dyeing all the wire", text, "R", "/UL", &[Left, Left, Down][..]);
    let text = "map = ['.........', '.$..&@.O.', '.........', '.........']";
    let push = ("twin's push on its own leg", text, "R", "/U4LD", &[Right][..]);
    for (what, text, first, approach, steps) in [far, push] {
        bench.by_bends(what, "<= 1.5", steps, |bends| {
            let mut game = wound(text, first, bends);
            assert_eq!(game.play(approach).unwrap(), []);
            game
        });
    }
}

fn pushes(bench: &mut Bench) {
    let late = "map = ['.........', 'C@.O..$..', '.........']";
    let early = "map = ['........', 'C@.$..O.', '........']";
    for (what, goal, text, first, approach) in [
        ("push on the last leg", "<= 1.5", late, "R", "U5RD"),
        ("push on the first leg", "~ 1", early, "U4RD", "L"),
    ] {
        bench.by_bends(what, goal, &[Left], |bends| {
            let mut game = wound(text, first, bends);
            assert_eq!(game.play(approach).unwrap(), []);
            game
        });
    }
}

/// Tugs and a push that each move a crate down, and drag one strand with it.
fn tugs(bench: &mut Bench) {
    let after_coil = |row: &str, first, bends, approach| {
        let open = "'.........', '.........'";
        let mut game =
            wound(&format!("winch = true\nmap = [{open}, '{row}', {open}]"), first, bends);
        assert_eq!(game.play(approach).unwrap(), []);
        game
    };
    // The wire stays on the crate while the robot pushes only if a pillar further on holds it there.
    let push = bench.step(
        "push, to compare with a tug",
        after_coil("C@.$..O..", "U4RD", 100_000, "U2L"),
        &[Down],
    );
    for (what, row, first, approach) in [
        ("bends behind the crate", "C@.O..$..", "R", "U5RDD"),
        ("bends before the crate", "C@.$..O..", "U4RD", ""),
    ] {
        let [many, few] = [100_000, 10].map(|bends| {
            let mut game = after_coil(row, first, bends, approach);
            bench.time(&format!("tug, {bends} {what}"), || {
                black_box(game.tug().unwrap());
                assert!(game.undo());
            })
        });
        bench.compare(&format!("tug: 100,000 {what} / 10"), "<= 1.5", [many, few]);
        bench.compare(&format!("tug / push, with 100,000 {what}"), "~ 1", [many, push]);
    }
}

fn laps(bench: &mut Bench) {
    bench.by_laps("one pillar", &pillar_on_board(8), ("R", LAP), [250_000, 25_000]);
    // Each lap adds bends at the wire's end, and pushes a crate that only its first leg is on.
    let yard = "map = ['........', 'C@.$..O.', '........', '........']";
    bench.by_laps(
        "a push on the first leg each lap",
        yard,
        ("U4RD", &format!("{LAP}LLDLLURDRRRU")),
        [100_000, 10_000],
    );
    let straight = "RRRRR";
    for (what, rule, map, moves) in [
        ("wrap", "", "'.....', 'C@.O.', '.....'", ("U", straight)),
        ("wrap, weaving", "", "'.....', 'C@.O.', '.....'", ("R", "URRDDRRRU")),
        ("wrap, lamps", "", "'.....', 'C@1*2', '.....'", ("U", straight)),
        ("wrap, no pillars", "", "'##C##', '..@..', '.....'", ("D", straight)),
        ("wrap, no crossing", "crossing = false", "'.....', 'C@.O.', '.....'", ("U", straight)),
        ("wrap, pushing a crate", "", "'C@...', '.....', '...$.', '.....'", ("DD", straight)),
    ] {
        let text = format!("wrap = true\n{rule}\nmap = [{map}]");
        bench.by_laps(what, &text, moves, [100_000, 10_000]);
    }
}

fn main() {
    let criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .nresamples(2_000)
        .configure_from_args();
    let mut bench = Bench { criterion, lines: Vec::new() };
    steps(&mut bench);
    twins(&mut bench);
    pushes(&mut bench);
    tugs(&mut bench);
    laps(&mut bench);
    println!("\n{:<62}{:>9}  {:<7}each\n{}", "", "ratio", "goal", bench.lines.join("\n"));
}
