//! The solver against a plain search, as ratios from one run: `cargo bench --bench solver`.
//!
//! The solver is not public, so its modules are compiled in here.
#![allow(dead_code, unused_imports)]

mod baseline;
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
#[path = "../../src/wire/mod.rs"]
mod wire;

use std::time::Instant;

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

/// The result, the best of `runs` times in seconds, and the peak heap in bytes.
fn measure<T>(runs: usize, work: impl Fn() -> T) -> (T, f64, f64) {
    let before = HEAP.current_usage();
    HEAP.reset_peak_usage();
    let timed = || {
        let start = Instant::now();
        (work(), start.elapsed().as_secs_f64())
    };
    let (result, time) = (0..runs).map(|_| timed()).min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    (result, time, (HEAP.peak_usage() - before) as f64)
}

fn main() {
    // First, since a child's peak memory starts at its parent's.
    crates::compare();
    println!("board             solutions  states  baseline       count    memory    par");
    for (name, text) in BOARDS {
        let puzzle: Puzzle = text.parse().unwrap();
        let budget = || Budget::new(u64::MAX, Budget::DEFAULT_BYTES);
        let par = || {
            let found = solve::shortest(&rules::Position::new(&puzzle), &mut budget());
            found.unwrap().map(|steps| steps.len())
        };
        // Par first and then the count, as `solve --count` does when there is a solution to count.
        let count = || (par(), solve::count_solutions(&puzzle, Default::default(), &mut budget()));
        let (plain, plain_time, plain_bytes) = measure(2, || baseline::search(&puzzle, true));
        let ((found, tally), time, bytes) = measure(3, count);
        assert_eq!((found, tally.count.exact()), (plain.0, Some(plain.1)));
        let par_ratio = measure(2, || baseline::search(&puzzle, false)).1 / measure(3, par).1;
        let states = plain.2 as f64;
        println!(
            "{name:<18} {:>8} {states:>7}  {:.2} M/s {:>3.0} B  {:>4.1}x  {:>6.1}%  {par_ratio:>5.0}x",
            tally.found,
            states / plain_time / 1e6,
            plain_bytes / states,
            plain_time / time,
            100.0 * bytes / plain_bytes,
        );
    }
    let start = Instant::now();
    let times =
        (0..100).map(|seed| measure(1, || solve::generate(&solve::Recipe::new(seed), &|_| true)).1);
    let slowest = times.fold(0.0, f64::max);
    let mean = start.elapsed().as_secs_f64() / 100.0;
    println!("generate, 100 seeds at the defaults: mean {mean:.3} s, slowest {slowest:.3} s");
}
