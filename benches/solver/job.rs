//! One measured search. Each runs in a copy of this program, whose processor time can be read when it
//! ends.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use wait4::Wait4;

use crate::level::Puzzle;
use crate::rules::Game;
use crate::solve::tests::{budget, plain, solution_of};
use crate::{HEAP, baseline, solve};

/// The variable that gives a copy of this program its job.
const JOB: &str = "TAUTLINE_BENCH_JOB";
/// A job is repeated for this long, so that starting the program does not show.
const LEAST_TIME: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Method {
    /// The plain search in `baseline`.
    Baseline {
        count: bool,
    },
    /// The plain search of whole games that the solver's tests use, which knows every rule.
    Games,
    Solver {
        count: bool,
    },
    Rope,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Found {
    /// For a rope level, the ticks of the win that was found.
    pub par: Option<usize>,
    pub solutions: Option<u64>,
    pub states: u64,
    pub heap: usize,
    /// The processor time of one run.
    pub seconds: f64,
    runs: u32,
}

impl Method {
    pub fn measure(self, puzzle: &Puzzle) -> Found {
        let job = serde_json::to_string(&(self, puzzle.to_toml())).unwrap();
        let mut command = Command::new(std::env::current_exe().unwrap());
        let mut child = command.env(JOB, job).stdout(Stdio::piped()).spawn().unwrap();
        let found: Found = serde_json::from_reader(child.stdout.take().unwrap()).unwrap();
        let used = child.wait4().unwrap().rusage;
        Found { seconds: (used.utime + used.stime).as_secs_f64() / f64::from(found.runs), ..found }
    }

    fn run(self, puzzle: &Puzzle) -> Found {
        let mut found = Found::default();
        match self {
            Self::Baseline { count } => {
                let (par, solutions, states) = baseline::search(puzzle, count);
                found = Found { par, solutions: count.then_some(solutions), states, ..found };
            }
            Self::Games => {
                let moves = plain::search_within(&Game::start(puzzle), usize::MAX, 1).unwrap();
                found.par = moves.first().copied();
            }
            // Par first and then the count, as `solve --count` does.
            Self::Solver { count } => {
                found.par = solution_of(puzzle).map(|steps| steps.len());
                let tally = || solve::count_solutions(puzzle, Default::default(), &mut budget());
                found.solutions = count.then(|| tally().count.exact().unwrap());
            }
            Self::Rope => {
                let budget = &mut budget();
                let won = solve::find_rope_win(puzzle, budget).ok().flatten();
                found = Found {
                    par: won.map(|game| game.tick_count()),
                    states: budget.states,
                    ..found
                };
            }
        }
        found
    }
}

/// Does the job that this program was started for, and returns whether it had one.
pub fn serve() -> bool {
    let Ok(job) = std::env::var(JOB) else { return false };
    let (method, text): (Method, String) = serde_json::from_str(&job).unwrap();
    let (puzzle, start) = (text.parse().unwrap(), Instant::now());
    let mut found = Found::default();
    while start.elapsed() < LEAST_TIME {
        found = Found { runs: found.runs + 1, ..method.run(&puzzle) };
    }
    found.heap = HEAP.peak_usage();
    println!("{}", serde_json::to_string(&found).unwrap());
    true
}

pub fn geometric_mean(all: &[f64]) -> f64 {
    (all.iter().map(|ratio| ratio.ln()).sum::<f64>() / all.len() as f64).exp()
}
