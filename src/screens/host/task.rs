//! Background work: what is asked, what is answered, and the work itself.

use crate::campaign::endless_puzzle;
use crate::grid::Step;
use crate::level::{Mode, Puzzle};
use crate::rules::Position;
use crate::solve::{self, Advice, Budget, GaveUp, Tally, Wanted};

/// A search behind the window gets less than one from the command line.
const MAX_STATES: u64 = 20_000_000;
const MAX_BYTES: usize = 1 << 30;
const ENDINGS_KEPT: usize = 200;

#[derive(Debug)]
pub(crate) enum Task {
    /// Advice for the position that these moves lead to.
    Hint(Puzzle, Vec<Step>),
    Solve(Puzzle),
    /// All that the editor says of a draft, each part as soon as it is known.
    Analyse(Puzzle),
    /// The puzzle of endless mode from this seed on.
    Endless(u32),
}

#[derive(Debug)]
pub(crate) enum Answer {
    Advice(Result<Advice, GaveUp>),
    Shortest(Result<Option<Vec<Step>>, GaveUp>),
    /// The tightest length, if any is known to win.
    Least(Option<f64>),
    Census(Tally),
    Idle(Vec<String>),
    /// The stored solution is flawless. A rope level must have one.
    SolutionHolds(bool),
    Endless(Option<(u32, Box<Puzzle>)>),
    /// From the host: the work crashed or could not start, and nothing more will come.
    Failed,
}

impl Task {
    /// Does the work here and now, stopping soon after `is_wanted` says no.
    pub fn run(self, is_wanted: &(dyn Fn() -> bool + Sync), send: &dyn Fn(Answer)) {
        let watcher = |_, _| is_wanted();
        let budget = &mut Budget::new(MAX_STATES, MAX_BYTES).watched(&watcher);
        match self {
            Self::Hint(puzzle, played) => {
                send(Answer::Advice(solve::advise(&puzzle, &played, budget)))
            }
            Self::Solve(puzzle) => {
                send(Answer::Shortest(solve::shortest(&Position::new(&puzzle), budget)))
            }
            Self::Analyse(puzzle) => analyse(&puzzle, budget, send),
            Self::Endless(seed) => {
                let made = endless_puzzle(seed, is_wanted);
                send(Answer::Endless(made.map(|(seed, puzzle)| (seed, Box::new(puzzle)))));
            }
        }
    }
}

fn analyse(puzzle: &Puzzle, budget: &mut Budget<'_>, send: &dyn Fn(Answer)) {
    let holds = |par| solve::flaw_in_solution(puzzle, par).is_none();
    if puzzle.mode == Mode::Rope {
        return send(Answer::SolutionHolds(puzzle.solution.is_some() && holds(None)));
    }
    let shortest = solve::shortest(&Position::new(puzzle), budget);
    send(Answer::Shortest(shortest.clone()));
    if let Ok(Some(steps)) = &shortest {
        send(Answer::SolutionHolds(holds(Some(steps.len()))));
    }
    let least = puzzle.has_socket().then(|| solve::least_wire(puzzle, budget).ok().flatten());
    send(Answer::Least(least.flatten().map(solve::tightest_length)));
    let Ok(Some(steps)) = shortest else { return };
    let wanted = Wanted { endings: ENDINGS_KEPT, enough: None, known: Some(&steps) };
    let tally = solve::count_solutions(puzzle, wanted, budget);
    let solutions = tally.count.exact();
    send(Answer::Census(tally));
    let idle =
        solutions.and_then(|count| solve::idle_pieces(puzzle, steps.len(), count, budget).ok());
    send(Answer::Idle(idle.unwrap_or_default().iter().map(ToString::to_string).collect()));
}
