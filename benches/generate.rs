//! Times `generate` on every pair of mechanics:
//! `cargo bench --no-default-features --features cli --bench generate`.
//!
//! Each pair gets 20 orders, with seeds 1 to 20 and difficulties 1 to 3 in turn. Times are processor
//! time over all threads. A name after `--` keeps only the pairs that have that mechanic.

use std::process::{Command, Stdio};

use itertools::Itertools;
use wait4::Wait4;

const MECHANICS: &str =
    "lamps no-crossing fuses water spin order gates crates wrap twins dyes double winch";
const ORDERS: usize = 20;
const SLOW_SECONDS: f64 = 5.0;

/// The seconds that an order takes, which are infinite if it gives up.
fn seconds(mechanics: &str, seed: usize) -> f64 {
    let line = format!("--mechanics {mechanics} --seed {seed} --difficulty {}", 1 + seed % 3);
    let mut command = Command::new(env!("CARGO_BIN_EXE_tautline"));
    command.arg("generate").args(line.split(' ')).stdout(Stdio::null());
    let ended = command.spawn().unwrap().wait4().unwrap();
    let seconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    if ended.status.success() { seconds } else { f64::INFINITY }
}

fn main() {
    let only = std::env::args().skip(1).find(|arg| !arg.starts_with("--")).unwrap_or_default();
    let pairs = MECHANICS.split(' ').combinations(2).map(|pair| pair.join(","));
    let mut slow_pairs = 0;
    println!("pair                 median   19th  slowest");
    for pair in pairs.filter(|pair| pair.contains(&only)) {
        let times = (1..=ORDERS).map(|seed| seconds(&pair, seed)).sorted_by(f64::total_cmp);
        let times = times.collect_vec();
        let [median, nineteenth, slowest] =
            [ORDERS / 2, ORDERS - 2, ORDERS - 1].map(|at| times[at]);
        println!("{pair:<20} {median:>6.2} {nineteenth:>6.2} {slowest:>8.2}");
        slow_pairs += usize::from(nineteenth >= SLOW_SECONDS);
    }
    println!("{slow_pairs} pairs take {SLOW_SECONDS} s or more in over one order of {ORDERS}");
}
