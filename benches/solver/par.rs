//! Par on boards with twins, crates or a winch, against the plain search that the solver's tests use.

use std::path::Path;

use crate::job::{Method, geometric_mean};
use crate::level::Puzzle;
use crate::level::collection::toml_files;
use crate::solve::tests::{all_shipped, load};

/// Each is a file in `tests/cases/winch`, and a length. More wire gives a far larger search.
const WINCH_BOARDS: [(&str, f64); 8] = [
    ("along-the-shore", 6.0),
    ("gate", 6.0),
    ("island", 18.0),
    ("past-the-fuse", 6.0),
    ("two-crates", 8.0),
    ("along-the-shore", 14.0),
    ("past-the-fuse", 14.0),
    ("two-crates", 12.0),
];

pub fn winch() {
    let boards = WINCH_BOARDS.map(|(name, length)| {
        let board = load(&format!("tests/cases/winch/{name}"));
        Puzzle { title: name.to_owned(), length: Some(length), ..board }
    });
    compare("small winch boards", boards);
    compare("large winch boards", boards_in("winch"));
}

pub fn crates() {
    compare("two or three crates", boards_in("crates"));
}

pub fn twins() {
    compare("shipped twins", all_shipped().into_iter().filter(|level| level.twin().is_some()));
    compare("large twins", boards_in("twins"));
}

fn boards_in(folder: &str) -> impl Iterator<Item = Puzzle> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/solver").join(folder);
    toml_files(&folder).into_iter().map(|path| Puzzle::load(path).unwrap())
}

fn compare(heading: &str, boards: impl IntoIterator<Item = Puzzle>) {
    println!("{heading:<18} length  par       plain     solver   faster  memory");
    let ratios = boards.into_iter().map(|board| {
        let [plain, ours] =
            [Method::Games, Method::Solver { count: false }].map(|method| method.measure(&board));
        assert_eq!(ours.par, plain.par, "{}", board.title);
        let (faster, memory) = (plain.seconds / ours.seconds, ours.heap as f64 / plain.heap as f64);
        println!(
            "{:<20} {:>4} {:>4} {:>8.1} ms {:>7.2} ms {faster:>7.1}x {:>6.1}%",
            board.title,
            board.length.unwrap_or(f64::INFINITY),
            ours.par.map_or("none".to_owned(), |par| par.to_string()),
            plain.seconds * 1e3,
            ours.seconds * 1e3,
            100.0 * memory,
        );
        faster
    });
    println!("geometric mean: {:.1}x", geometric_mean(&ratios.collect::<Vec<_>>()));
}
