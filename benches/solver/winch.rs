//! Par on boards with a winch, against the plain search that the solver's tests use.

use crate::Job;
use crate::level::Puzzle;
use crate::rules::Game;
use crate::solve::tests::{load, plain, solution_of};

/// Each is a file in `tests/cases/winch`, and a length. More wire gives a far larger search.
const BOARDS: [(&str, f64); 8] = [
    ("along-the-shore", 6.0),
    ("gate", 6.0),
    ("island", 18.0),
    ("past-the-fuse", 6.0),
    ("two-crates", 8.0),
    ("along-the-shore", 14.0),
    ("past-the-fuse", 14.0),
    ("two-crates", 12.0),
];

pub fn par(board: usize, is_plain: bool) -> Option<usize> {
    let (name, length) = BOARDS[board];
    let puzzle = Puzzle { length: Some(length), ..load(&format!("tests/cases/winch/{name}")) };
    if is_plain {
        plain::search_within(&Game::start(&puzzle), usize::MAX, 1)?.first().copied()
    } else {
        solution_of(&puzzle).map(|steps| steps.len())
    }
}

pub fn compare() {
    println!("with a winch     length  par       plain     solver   faster");
    for (board, (name, length)) in BOARDS.into_iter().enumerate() {
        let [(plain, plain_time), (ours, time)] =
            [true, false].map(|is_plain| Job::Winch { board, is_plain }.measure());
        assert_eq!(ours.par, plain.par);
        let (par, faster) = (ours.par.unwrap(), plain_time / time);
        let [plain_ms, ms] = [plain_time, time].map(|seconds| seconds * 1e3);
        println!("{name:<18} {length:>4} {par:>4} {plain_ms:>8.1} ms {ms:>7.1} ms {faster:>7.1}x");
    }
}
