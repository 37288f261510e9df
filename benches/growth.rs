//! What ten times the input costs the whole program, in time and in peak memory.
//!
//! `cargo bench --no-default-features --features cli --bench growth [-- PART-OF-A-NAME]`

use std::fs::{self, File};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

const PILLAR: &str = "map = ['........', 'C@.$..O.', '........', '........']";
const LOOP: &str = "wrap = true\nmap = ['.....', 'C@1*2', '.....']";
const ROPE: &str = "mode = 'rope'\nmap = ['.@......', '#C######']";
const PEGS: &str = "mode = 'rope'\nmap = ['........', '........', '.@...O..', '#C######']";
/// The lamp is walled in, and the wire can wind round the pillars for ever.
const ENDLESS: &str = "map = ['r......##', '.......RX', 'C@.O.O.##', '.......##']";
const LAP: &str = "URRDDLLU";

/// The arguments, the text of `a.toml`, and standard input.
type Input = (String, String, String);
/// A name, the larger size, and the input of any size.
type Case = (&'static str, usize, fn(usize) -> Input);

fn input(line: &str, text: impl Into<String>, moves: impl Into<String>) -> Input {
    (line.to_owned(), text.into(), moves.into())
}

fn trace(text: impl Into<String>, moves: impl Into<String>) -> Input {
    input("trace a.toml - --json", text, moves)
}

/// A square of about `cells` cells with `glyph` on every other row and column.
fn field(cells: usize, glyph: char) -> String {
    let side = cells.isqrt() / 2 * 2;
    let tile = |x, y| match (x, y) {
        (0, 0) => 'C',
        (1, 0) => '@',
        _ if x + 1 == side && y + 1 == side => 'X',
        _ if x % 2 == 0 && y % 2 == 1 && x + 1 < side && y + 1 < side => glyph,
        _ => '.',
    };
    let rows = (0..side).map(|y| (0..side).map(|x| tile(x, y)).chain(['\n']).collect::<String>());
    format!("map = '''\n{}'''", rows.collect::<String>())
}

/// Down and up each column of a field.
fn mow(cells: usize) -> String {
    let run = cells.isqrt() / 2 * 2 - 2;
    format!("{run}D RR {run}U RR ").repeat(run / 4)
}

fn wound(laps: usize) -> String {
    format!("U4RD{}", LAP.repeat(laps))
}

const CASES: &[Case] = &[
    ("map of lamps, cells", 1 << 20, |n| trace(field(n, '*'), "")),
    ("map of bad glyphs, cells", 1 << 20, |n| trace(field(n, '?'), "")),
    ("note, bytes", 8_000_000, |n| trace(format!("note = '{}'\n{LOOP}", "a".repeat(n)), "")),
    ("comments, lines", 2_000_000, |n| trace("# a\n".repeat(n) + LOOP, "")),
    ("unknown keys", 30_000, |n| {
        trace((0..n).map(|i| format!("k{i} = 1\n")).collect::<String>(), "")
    }),
    ("to and fro, moves", 10_000_000, |n| trace(PILLAR, "RL".repeat(n / 2))),
    ("refusals", 10_000_000, |n| trace(PILLAR, format!("{n}L"))),
    ("laps of a pillar", 990_000, |n| trace(PILLAR, wound(n))),
    ("laps of a wrapping board", 190_000, |n| trace(LOOP, format!("U{}R", 5 * n))),
    ("laps, each with two pushes", 490_000, |n| {
        trace(PILLAR, format!("U4RD{}", format!("{LAP}LLDLLURDRRRU").repeat(n)))
    }),
    ("laps of a crate, then a push", 990_000, |n| trace(PILLAR, format!("R{}R", LAP.repeat(n)))),
    // Each push moves every bend, so the work is the product of the two.
    ("laps of a crate, and as many pushes", 1_000, |n| {
        trace(
            "wrap = true\nmap = ['C@...', '.....', '...$.', '.....']",
            format!("DDR{}{n}R", LAP.repeat(n)),
        )
    }),
    ("no crossing over a field, cells", 1 << 20, |n| {
        trace(format!("crossing = false\n{}", field(n, '*')), mow(n))
    }),
    ("a field of crates, cells", 1 << 20, |n| trace(field(n, '$'), mow(n))),
    ("every step, moves", 1_000_000, |n| {
        input("trace a.toml - --json --every-step", PILLAR, "RL".repeat(n / 2))
    }),
    ("rope, running to its end", 1_000_000, |n| trace(ROPE, format!("{n}R"))),
    ("rope a million long, running", 1_000_000, |n| {
        trace(format!("length = 1e6\n{ROPE}"), format!("{n}R"))
    }),
    ("rope, jumping pegs", 300_000, |n| trace(PEGS, "20RJ 10R ".repeat(n / 30))),
    ("rope, running and resting", 8_000_000, |n| {
        trace(format!("length = 1e6\n{ROPE}"), format!("{}R {n}.", n / 100))
    }),
    ("solve, states", 10_000_000, |n| {
        input(&format!("solve a.toml --count --max-states {n}"), ENDLESS, "")
    }),
    ("solve a field, cells", 1 << 20, |n| input("solve a.toml", field(n, '.'), "")),
    ("PNG, laps", 100_000, |n| input("render a.toml - -o a.png", PILLAR, wound(n))),
    ("PNG of a field, cells", 1 << 20, |n| {
        input("render a.toml - -o a.png", field(n, '*'), mow(n))
    }),
    ("SVG of a field, cells", 1 << 20, |n| {
        input("render a.toml - -o a.svg", field(n, '*'), mow(n))
    }),
    ("GIF, laps", 10_000, |n| input("render a.toml - -o a.gif --width 200", PILLAR, wound(n))),
];

/// A child's peak memory starts at its parent's, so each run is started by a fresh copy of this.
const RUN_ONCE: &str = "--run-once";

fn run_once(line: &str) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tautline"));
    command.args(line.split(' ')).stdin(File::open("moves").unwrap());
    let start = Instant::now();
    let used =
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap().wait4().unwrap();
    assert!(matches!(used.status.code(), Some(0..=3)), "{line}: {}", used.status);
    println!("[{}, {}]", start.elapsed().as_secs_f64(), used.rusage.maxrss as f64 / 1e6);
}

/// Seconds and megabytes for each of `inputs`: the least of a few turns, which is the least disturbed.
fn measure(inputs: [Input; 2]) -> [[f64; 2]; 2] {
    let runs = inputs.map(|(line, text, moves)| {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.toml"), text).unwrap();
        fs::write(folder.path().join("moves"), moves).unwrap();
        move || -> [f64; 2] {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.args([RUN_ONCE, &line]).current_dir(&folder).stderr(Stdio::inherit());
            serde_json::from_slice(&command.output().unwrap().stdout).unwrap()
        }
    });
    let (start, mut least) = (Instant::now(), [[f64::INFINITY; 2]; 2]);
    for _ in (0..5).take_while(|_| start.elapsed().as_secs() < 8) {
        for (least, run) in least.iter_mut().zip(&runs) {
            let used = run();
            *least = [0, 1].map(|index| least[index].min(used[index]));
        }
    }
    least
}

fn main() {
    let words: Vec<_> = std::env::args().skip(1).collect();
    if let [flag, line] = &words[..]
        && flag == RUN_ONCE
    {
        return run_once(line);
    }
    let wanted = words.into_iter().find(|word| !word.starts_with('-')).unwrap_or_default();
    println!("{:<37}{:>10}{:>9}{:>7}{:>9}{:>7}", "", "size", "seconds", "ratio", "MB", "ratio");
    for &(name, size, make) in CASES.iter().filter(|case| case.0.contains(&wanted)) {
        let [small, large] = measure([size / 10, size].map(make));
        let ([seconds, megabytes], [time, memory]) = (large, [0, 1].map(|i| large[i] / small[i]));
        println!("{name:<37}{size:>10}{seconds:>9.2}{time:>7.1}{megabytes:>9.0}{memory:>7.1}");
    }
}
