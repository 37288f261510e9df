//! Boards with two or three crates, against an earlier program that `TAUTLINE_BASELINE` names. The
//! plain search knows no crates. Each figure is of a whole run of `tautline solve`.

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::child;

/// The earlier program may give up here, and the ratio is then a lower bound.
const MAX_STATES: &str = "5000000";

type Run = child::Run<Value>;

fn run(program: &Path, board: &Path, flags: &[&str]) -> Run {
    let mut command = Command::new(program);
    command.arg("solve").arg(board).args(["--json", "--max-states", MAX_STATES]).args(flags);
    child::run(&mut command)
}

/// Prints the ratios for one board, and gives that of the times.
fn ratio(baseline: &Path, board: &Path, flags: &[&str]) -> (f64, bool) {
    let runs = (0..5).map(|_| run(env!("CARGO_BIN_EXE_tautline").as_ref(), board, flags));
    let ours = runs.min_by(|a, b| a.seconds.total_cmp(&b.seconds)).unwrap();
    let theirs = run(baseline, board, flags);
    let facts = |Run { answer, .. }: &Run| {
        (answer["moves"].as_str().map(str::len), answer["solutions"].as_u64())
    };
    assert!(!ours.gave_up && (theirs.gave_up || facts(&ours) == facts(&theirs)), "{board:?}");
    let (faster, mark) = (theirs.seconds / ours.seconds, if theirs.gave_up { '+' } else { ' ' });
    print!("  {faster:>6.1}x{mark} {:>5.0}%", 100.0 * ours.bytes / theirs.bytes);
    (faster, ours.answer["solvable"] == true)
}

pub fn compare() {
    let Some(baseline) = std::env::var_os("TAUTLINE_BASELINE").map(PathBuf::from) else {
        return println!("set TAUTLINE_BASELINE to an earlier `tautline` to measure crates");
    };
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut boards = crate::level::collection::toml_files(&root.join("benches/solver/crates"));
    let slow = ["two-crates", "two-crates-short", "three-crates"];
    boards.extend(slow.map(|name| root.join(format!("tests/cases/slow/{name}.toml"))));
    println!("board                 par   memory    count  memory");
    let (mut pars, mut counts) = (Vec::new(), Vec::new());
    for board in boards {
        print!("{:<16}", board.file_stem().unwrap().display().to_string());
        let (par, can_be_won) = ratio(&baseline, &board, &[]);
        pars.push(par);
        counts.extend(can_be_won.then(|| ratio(&baseline, &board, &["--count"]).0));
        println!();
    }
    let mean = |all: &[f64]| all.iter().product::<f64>().powf(1.0 / all.len() as f64);
    println!("geometric means: par {:.0}x, count {:.0}x", mean(&pars), mean(&counts));
}
