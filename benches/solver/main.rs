//! The solver against a plain search, as ratios from one run: `cargo bench --bench solver`. Name
//! parts of it after `--` to run only those.
//!
//! The solver is not public, so its modules are compiled in here. Times are processor time, over
//! all threads: a clock would flatter a short run on a busy machine.
#![allow(dead_code, unused_imports)]

#[path = "../../src/authoring/mod.rs"]
mod authoring;
mod baseline;
#[path = "../../src/grid/mod.rs"]
mod grid;
mod job;
#[path = "../../src/level/mod.rs"]
mod level;
mod par;
#[path = "../../src/rope/mod.rs"]
mod rope;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/solve/mod.rs"]
mod solve;
#[path = "../../src/wire/mod.rs"]
mod wire;

use job::{Method, geometric_mean};
use level::{Mode, Puzzle};

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

const BOARDS: [(&str, &str); 5] = [
    ("bench-open", include_str!("../../tests/cases/puzzles/bench-open.toml")),
    ("bench-no-crossing", include_str!("../../tests/cases/puzzles/bench-no-crossing.toml")),
    (
        "orchard",
        "length = 23\nmap = ['..............', '..O...*...O...', '............O.', '....O...O.....',
        'C@.........*..', '..O...O.......', '.........O..O.', '...O.*........', '.......O..O..X',
        '..............']",
    ),
    (
        "pond",
        "length = 27\nmap = ['.............', '..*...O..O...', '....~~.....*.', 'C@..~~.O.....',
        '..O.......!..', '.....O.......', '...O....*..O.', '......O.....X', '.............']",
    ),
    (
        "cloister",
        "length = 44\ncrossing = false\nmap = ['............', '.O...*...O..', '............',
        '...*...O..*.', 'C@..........', '.....!..O...', '..O........X', '....*...*...',
        '............']",
    ),
];

fn main() {
    if job::serve() {
        return;
    }
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let parts: [(&str, fn()); 5] = [
        ("count", counts),
        ("twins", par::twins),
        ("winch", par::winch),
        ("crates", par::crates),
        ("rope", rope_levels),
    ];
    for (name, run) in parts {
        if wanted.is_empty() || wanted.iter().any(|part| part == name) {
            run();
        }
    }
}

fn counts() {
    println!("board             solutions  states  baseline        count   memory     par");
    let mut without_crossing = Vec::new();
    for (name, text) in BOARDS {
        let board: Puzzle = text.parse().unwrap();
        let both = |count| {
            [Method::Baseline { count }, Method::Solver { count }]
                .map(|method| method.measure(&board))
        };
        let ([plain, ours], [plain_par, our_par]) = (both(true), both(false));
        assert_eq!((ours.par, ours.solutions), (plain.par, plain.solutions));
        let (states, faster) = (plain.states as f64, plain.seconds / ours.seconds);
        println!(
            "{name:<18} {:>8} {states:>7}  {:.2} M/s {:>3.0} B  {faster:>5.0}x  {:>6.1}%  {:>5.0}x",
            ours.solutions.unwrap(),
            states / plain.seconds / 1e6,
            plain.heap as f64 / states,
            100.0 * ours.heap as f64 / plain.heap as f64,
            plain_par.seconds / our_par.seconds,
        );
        without_crossing.extend((!board.crossing).then_some(faster));
    }
    println!(
        "geometric mean of the counts with no crossing: {:.1}x",
        geometric_mean(&without_crossing)
    );
}

fn rope_levels() {
    println!("rope level              ticks    states   seconds    heap");
    for level in solve::tests::all_shipped().into_iter().filter(|level| level.mode == Mode::Rope) {
        let found = Method::Rope.measure(&Puzzle { solution: None, ..level.clone() });
        let ticks = found.par.map_or("no win".to_owned(), |ticks| ticks.to_string());
        println!(
            "{:<22} {ticks:>6} {:>9} {:>9.2} {:>4} MB",
            level.title,
            found.states,
            found.seconds,
            found.heap >> 20
        );
    }
}
