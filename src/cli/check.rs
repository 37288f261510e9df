//! `tautline check`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::input;
use super::output::{Failure, Printer, ProgressMeter, Spent, Verdict, is_closed_pipe, message};
use super::review::Review;
use crate::grid::Step;
use crate::level::collection::{Heading, is_chapter_file};
use crate::level::opened::Entry;
use crate::level::{Mode, Place, Problem, Puzzle, PuzzleError};
use crate::level::{decode, moves, printable};
use crate::solve::{self, Budget, Flaw, GaveUp, Solution, Solver};

/// Prove that each puzzle can be won, in the par of its `solution` and not without its `needs`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tautline check mine.toml my-chapter/")]
pub(super) struct Args {
    /// Puzzle files or codes, or folders or zips of puzzles
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Also fail a wire puzzle that has a second solution
    #[arg(long)]
    unique: bool,
    /// Give up on a puzzle after this many states, or their worth of work
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
}

impl Args {
    fn budget<'a>(&self) -> Budget<'a> {
        Solver::with_max_states(self.max_states).budget()
    }
}

/// What `check` found out about one file. A field is `None` if it is unknown or does not apply.
#[derive(Default, Serialize)]
struct Findings {
    file: String,
    ok: bool,
    status: Verdict,
    par: Option<usize>,
    problems: Vec<JsonProblem>,
    #[serde(flatten)]
    review: Review,
    /// Absent unless `--unique` found a second solution.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    list: Vec<Solution>,
    /// A puzzle that can be won and its shortest solution, to review once the verdict is out.
    #[serde(skip)]
    solved: Option<(Puzzle, Vec<Step>)>,
}

#[derive(Serialize)]
struct JsonProblem {
    line: usize,
    column: usize,
    message: String,
}

type Fault = (Verdict, Problem);

pub(super) const LESS_TO_SEARCH: &str = "a shorter `length` or fewer pieces leave less to search";

pub(super) fn run(args: &Args, out: &mut Printer) -> Result<Verdict, Failure> {
    let (mut worst, mut files) =
        (Verdict::Fine, args.paths.iter().flat_map(|path| input::open(path).entries()));
    while let Some(Entry { path: file, bytes }) = files.next() {
        let file_name = file.to_string_lossy().into_owned();
        let mut findings = Findings { file: file_name, ..Findings::default() };
        let (status, error) = match examine(&file, bytes, args, &mut findings) {
            Ok(()) if is_chapter_file(&file) => continue,
            Ok(()) => (Verdict::Fine, None),
            Err((verdict, error)) => (verdict, Some(error)),
        };
        (findings.ok, findings.status) = (status == Verdict::Fine, status);
        worst = worst.max(status);
        match report(findings, error.as_ref(), args, out) {
            // Some files were never checked, so a closed pipe must not exit with success.
            Err(error) if is_closed_pipe(&error) => {
                return Ok(worst.max(files.next().map_or(Verdict::Fine, |_| Verdict::GaveUp)));
            }
            reported => reported?,
        }
    }
    Ok(worst)
}

fn report(
    mut findings: Findings,
    error: Option<&PuzzleError>,
    args: &Args,
    out: &mut Printer,
) -> std::io::Result<()> {
    if args.json {
        findings.problems.extend(error.into_iter().flat_map(PuzzleError::problems).map(
            |problem| JsonProblem {
                line: problem.line(),
                column: problem.column(),
                message: problem.to_string(),
            },
        ));
    } else {
        error.iter().for_each(|error| message(format_args!("{error}\n")));
        out.start_line(verdict_in_words(&findings))?;
    }
    if let Some((puzzle, steps)) = &findings.solved {
        findings.review = Review::of_solvable(puzzle, steps, args.unique, &args.budget().brief());
    }
    if args.json {
        out.json(&findings)?;
    } else {
        out.line(&findings.review)?;
    }
    out.flush()
}

fn examine(
    file: &Path,
    bytes: Result<Vec<u8>, PuzzleError>,
    args: &Args,
    findings: &mut Findings,
) -> Result<(), (Verdict, PuzzleError)> {
    let bad_input = |error| (Verdict::BadInput, error);
    let bytes = bytes.map_err(bad_input)?;
    if is_chapter_file(file) {
        return Heading::from_file(file, &bytes).map(drop).map_err(bad_input);
    }
    let puzzle = Puzzle::from_file(file, &bytes).map_err(bad_input)?;
    let faults = if !puzzle.has_socket() {
        vec![fault(puzzle.map_place, "this sandbox cannot be won", "add a socket `X`")]
    } else if puzzle.mode == Mode::Rope {
        replay_rope(&puzzle, findings).into_iter().collect()
    } else {
        let practice =
            puzzle.practice().map(|board| prove(board, args, false, &mut Findings::default()));
        prove(&puzzle, args, args.unique, findings)
            .into_iter()
            .chain(practice.into_iter().flatten())
            .collect()
    };
    let Some(verdict) = faults.iter().map(|fault| fault.0).max() else { return Ok(()) };
    let text = decode(&bytes).map_err(bad_input)?;
    let problems = faults.into_iter().map(|fault| fault.1.quoting(&text, 1)).collect();
    Err((verdict, PuzzleError::new(problems).in_file(file)))
}

fn fault(place: Place, cause: &str, help: &str) -> Fault {
    (Verdict::No, Problem::at(place, cause, help))
}

fn replay_rope(puzzle: &Puzzle, findings: &mut Findings) -> Option<Fault> {
    let help = "win the level in `tautline edit`, and store that play as its solution";
    if puzzle.solution.is_none() {
        return Some(fault(puzzle.map_place, "a rope level needs a `solution` as its proof", help));
    }
    let Some(flaw) = solve::flaw_in_solution(puzzle, None) else {
        findings.par = puzzle.solution_length();
        return None;
    };
    let help = match &flaw {
        Flaw::RunsOn { enough, .. } => &format!("write solution = \"{enough}\""),
        _ => help,
    };
    Some(fault(puzzle.solution_place, &flaw.to_string(), help))
}

fn prove(
    puzzle: &Puzzle,
    args: &Args,
    must_be_unique: bool,
    findings: &mut Findings,
) -> Vec<Fault> {
    let progress = ProgressMeter::new("checking");
    let show_progress = |states, share| progress.show_search(states, share);
    let mut proof = args.budget().watched(&show_progress);
    let found = Solver::solve_within(puzzle, &mut proof);
    let mut faults = Vec::new();
    match &found {
        Ok(Some(best)) => {
            findings.par = Some(best.move_count());
            findings.solved = Some((puzzle.clone(), best.steps.clone()));
            faults.extend(prove_needs(puzzle, &mut args.budget().watched(&show_progress)));
            if must_be_unique {
                let mut budget = args.budget().watched(&show_progress);
                faults.extend(prove_unique(puzzle, &mut budget, findings));
            }
        }
        Ok(None) => {
            let reason = solve::why_not(puzzle, &mut args.budget().brief().watched(&show_progress));
            findings.review = Review::of_unsolvable(puzzle, &reason);
            faults.push(fault(puzzle.map_place, "this puzzle cannot be won", &reason.to_string()));
        }
        Err(_) => {
            let cause = Spent::of(&proof).gave_up();
            faults.push((Verdict::GaveUp, Problem::at(puzzle.map_place, &cause, LESS_TO_SEARCH)));
        }
    }
    faults.extend(replay_wire(puzzle, found.ok().flatten()));
    faults
}

fn prove_needs(puzzle: &Puzzle, budget: &mut Budget<'_>) -> Option<Fault> {
    match solve::dodge(puzzle, budget) {
        Ok(dodge) => dodge.map(|(idea, steps)| {
            let moves = moves::format_steps(steps);
            let cause = format!("it can be won without {} (`{idea}`): {moves}", idea.in_words());
            fault(puzzle.needs_place, &cause, "block that route, or take the idea out of `needs`")
        }),
        Err(GaveUp) => {
            let cause = format!("cannot tell if it needs these: {}", Spent::of(budget).gave_up());
            Some((Verdict::GaveUp, Problem::at(puzzle.needs_place, &cause, LESS_TO_SEARCH)))
        }
    }
}

fn prove_unique(
    puzzle: &Puzzle,
    budget: &mut Budget<'_>,
    findings: &mut Findings,
) -> Option<Fault> {
    let Ok(list) = Solver::list_within(puzzle, 2, budget, |_| {}) else {
        let cause =
            format!("cannot tell if there is a second solution: {}", Spent::of(budget).gave_up());
        return Some((Verdict::GaveUp, Problem::at(puzzle.map_place, &cause, LESS_TO_SEARCH)));
    };
    let [first, second] = list.as_slice() else { return None };
    let cause = format!("there is a second solution: both {first} and {second} win");
    let help = "store the one that you mean as `solution`, and run `tautline refine --unique`";
    findings.list = list;
    Some(fault(puzzle.map_place, &cause, help))
}

fn replay_wire(puzzle: &Puzzle, best: Option<Solution>) -> Option<Fault> {
    let cause =
        solve::flaw_in_solution(puzzle, best.as_ref().map(Solution::move_count))?.to_string();
    let help = best.map_or("remove it".to_owned(), |best| format!("write solution = \"{best}\""));
    Some(fault(puzzle.solution_place, &cause, &help))
}

fn verdict_in_words(findings: &Findings) -> String {
    let status = match findings.status {
        Verdict::Fine => "ok",
        Verdict::GaveUp => "gave up",
        Verdict::No | Verdict::BadInput => "failed",
    };
    let par = findings.par.map(|par| format!(", par {par}")).unwrap_or_default();
    format!("{}: {status}{par}", printable(&findings.file))
}
