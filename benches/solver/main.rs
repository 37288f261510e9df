//! The solver against a plain search, as ratios from one run: `cargo bench --bench solver`.
//!
//! The solver is not public, so its modules are compiled in here. Times are processor time, over
//! all threads: a clock would flatter a short run on a busy machine.
#![allow(dead_code, unused_imports)]

#[path = "../../src/authoring/mod.rs"]
mod authoring;
mod baseline;
mod child;
mod crates;
#[path = "../../src/grid/mod.rs"]
mod grid;
#[path = "../../src/level/mod.rs"]
mod level;
#[path = "../../src/rope/mod.rs"]
mod rope;
#[path = "../../src/rules/mod.rs"]
mod rules;
#[path = "../../src/solve/mod.rs"]
mod solve;
mod winch;
#[path = "../../src/wire/mod.rs"]
mod wire;

use std::process::Command;

use serde::{Deserialize, Serialize};

use level::Puzzle;
use solve::Budget;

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

/// Names the job of a copy of this program. A child's processor time can be read when it ends.
const JOB: &str = "TAUTLINE_BENCH_JOB";

#[derive(Clone, Copy, Serialize, Deserialize)]
enum Job {
    Plain { board: usize, count: bool },
    Solver { board: usize, count: bool },
    Generate { seed: u64 },
    Winch { board: usize, is_plain: bool },
}

#[derive(Default, Serialize, Deserialize)]
struct Found {
    par: Option<usize>,
    solutions: Option<u64>,
    states: u64,
    heap: usize,
}

impl Job {
    /// The solver's runs are so short that starting the program would show in one alone.
    fn runs(self) -> u32 {
        match self {
            Self::Solver { .. } => 10,
            Self::Winch { is_plain: false, .. } => 20,
            Self::Winch { is_plain: true, .. } => 2,
            Self::Plain { .. } | Self::Generate { .. } => 1,
        }
    }

    fn run(self) -> Found {
        let puzzle = |board: usize| BOARDS[board].1.parse::<Puzzle>().unwrap();
        let budget = || Budget::usual(Budget::DEFAULT_BYTES);
        let (par, solutions, states) = match self {
            Self::Plain { board, count } => {
                let (par, solutions, states) = baseline::search(&puzzle(board), count);
                (par, Some(solutions), states)
            }
            // Par first and then the count, as `solve --count` does.
            Self::Solver { board, count } => {
                let puzzle = puzzle(board);
                let steps = solve::shortest(&rules::Position::new(&puzzle), &mut budget()).unwrap();
                let tally = || solve::count_solutions(&puzzle, Default::default(), &mut budget());
                (steps.map(|steps| steps.len()), count.then(|| tally().count.exact().unwrap()), 0)
            }
            Self::Winch { board, is_plain } => (winch::par(board, is_plain), None, 0),
            Self::Generate { seed } => {
                assert!(authoring::generate(&authoring::Recipe::new(seed), &mut budget()).is_ok());
                (None, None, 0)
            }
        };
        Found { par, solutions, states, heap: HEAP.peak_usage() }
    }

    /// What it finds, and the seconds that a run takes.
    fn measure(self) -> (Found, f64) {
        let mut copy = Command::new(std::env::current_exe().unwrap());
        let run = child::run(copy.env(JOB, serde_json::to_string(&self).unwrap()));
        (run.answer, run.seconds / f64::from(self.runs()))
    }
}

fn main() {
    if let Ok(job) = std::env::var(JOB) {
        let job: Job = serde_json::from_str(&job).unwrap();
        let found = (0..job.runs()).fold(Found::default(), |_, _| job.run());
        return println!("{}", serde_json::to_string(&found).unwrap());
    }
    winch::compare();
    crates::compare();
    println!("board             solutions  states  baseline        count   memory     par");
    for (board, (name, _)) in BOARDS.into_iter().enumerate() {
        let both = |count| [Job::Plain { board, count }, Job::Solver { board, count }];
        let [(plain, plain_time), (ours, time)] = both(true).map(Job::measure);
        assert_eq!((ours.par, ours.solutions), (plain.par, plain.solutions));
        let [plain_par_time, par_time] = both(false).map(|job| job.measure().1);
        let states = plain.states as f64;
        println!(
            "{name:<18} {:>8} {states:>7}  {:.2} M/s {:>3.0} B  {:>5.0}x  {:>6.1}%  {:>5.0}x",
            ours.solutions.unwrap(),
            states / plain_time / 1e6,
            plain.heap as f64 / states,
            plain_time / time,
            100.0 * ours.heap as f64 / plain.heap as f64,
            plain_par_time / par_time,
        );
    }
    let times: Vec<_> = (0..100).map(|seed| Job::Generate { seed }.measure().1).collect();
    let mean = times.iter().sum::<f64>() / times.len() as f64;
    let slowest = times.into_iter().fold(0.0, f64::max);
    println!("generate, 100 seeds at the defaults: mean {mean:.3} s, slowest {slowest:.3} s");
}
