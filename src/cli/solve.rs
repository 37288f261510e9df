//! `tautline solve`

use std::path::PathBuf;

use serde::Serialize;

use super::output::{Failure, Output, Progress, Verdict, plural};
use crate::level::{Mode, Puzzle, PuzzleError, moves};
use crate::rules::Position;
use crate::solve::{Budget, census, shortest};

/// Find a shortest solution, or prove that there is none
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tautline solve mine.toml --count")]
pub(super) struct Args {
    /// A wire puzzle
    file: PathBuf,
    /// Also count the solutions
    #[arg(long)]
    count: bool,
    /// Give up after this many states; it always gives up within 2 GiB of memory
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Answer {
    solvable: Option<bool>,
    moves: Option<String>,
    /// Absent without `--count`, and null when counting gave up.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Option<u64>>,
    states: u64,
}

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Verdict, Failure> {
    let puzzle = super::input::puzzle(&args.file)?;
    if puzzle.mode == Mode::Rope {
        let mend = "`tautline check` replays its `solution` instead";
        let error = PuzzleError::whole("a rope level cannot be solved by search", mend);
        return Err(error.in_file(&args.file).into());
    }
    let answer = search(&puzzle, args);
    let gave_up = format!("gave up after {}", plural(answer.states, "state"));
    if args.json {
        out.json(&answer)?;
    } else {
        out.line(match (&answer.moves, answer.solvable) {
            (Some(moves), _) => format!("par {}: {moves}", moves.len()),
            (None, Some(_)) => "unsolvable".to_owned(),
            (None, None) => gave_up.clone(),
        })?;
        match answer.solutions.filter(|_| answer.moves.is_some()) {
            Some(Some(count)) => out.line(plural(count, "solution"))?,
            Some(None) => out.line(format!("counting {gave_up}"))?,
            None => {}
        }
    }
    Ok(match (answer.solvable, answer.solutions) {
        (None, _) | (_, Some(None)) => Verdict::GaveUp,
        (Some(false), _) => Verdict::No,
        (Some(true), _) => Verdict::Fine,
    })
}

fn search(puzzle: &Puzzle, args: &Args) -> Answer {
    let progress = Progress::new("solving");
    let show_progress = |states, share| progress.show_search(states, share);
    let max_states = args.max_states.unwrap_or(u64::MAX);
    let mut budget = Budget::new(max_states, Budget::DEFAULT_BYTES).watched(&show_progress);
    let found = shortest(&Position::new(puzzle), &mut budget);
    let mut states = budget.states;
    let solutions = args.count.then(|| match found {
        Ok(Some(_)) => {
            let census = census(puzzle, 0, &mut budget);
            // Counting revisits every state that the first search saw.
            states = states.max(budget.states - states);
            census.ok().map(|census| census.solutions)
        }
        Ok(None) => Some(0),
        Err(_) => None,
    });
    let solvable = found.as_ref().ok().map(Option::is_some);
    Answer { solvable, moves: found.ok().flatten().map(moves::format_steps), solutions, states }
}
