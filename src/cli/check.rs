//! `tautline check`

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::input::Input;
use super::output::{Failure, Output, Progress, Verdict, is_closed_pipe, message, plural};
use crate::level::collection::{Heading, is_chapter_file};
use crate::level::opened::Entry;
use crate::level::{Mode, Place, Problem, Puzzle, PuzzleError};
use crate::level::{decode, moves, printable};
use crate::rules::Position;
use crate::solve::{self, Budget, Flaw, GaveUp, Piece};

/// Advice is a courtesy, so each of its searches stops long before a proof would.
const ADVICE_STATES: u64 = 5_000_000;

/// Prove that each puzzle can be won, and that its `solution` wins in par
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tautline check mine.toml my-chapter/")]
pub(super) struct Args {
    /// Puzzle files or codes, or folders or zips of puzzles
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Give up on a puzzle after this many states
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// Print one JSON object a file
    #[arg(long)]
    json: bool,
}

/// What is not known, or does not apply, is `None`.
#[derive(Default, Serialize)]
struct Findings {
    file: String,
    ok: bool,
    status: Verdict,
    par: Option<usize>,
    problems: Vec<JsonProblem>,
    solutions: Option<u64>,
    least_wire: Option<f64>,
    difficulty: Option<u8>,
    greedy_wins: Option<bool>,
    idle: Option<Vec<JsonPiece>>,
}

#[derive(Serialize)]
struct JsonPiece {
    cells: Vec<[i32; 2]>,
    could_be: Option<char>,
    message: String,
}

impl From<&Piece> for JsonPiece {
    fn from(piece: &Piece) -> Self {
        let (cells, could_be) = match piece {
            Piece::Tiles { cells, plainer, .. } => (cells.as_slice(), Some(plainer.glyph())),
            Piece::NoCrossing => (&[][..], None),
        };
        let cells = cells.iter().map(|cell| [cell.x, cell.y]).collect();
        Self { cells, could_be, message: piece.to_string() }
    }
}

#[derive(Serialize)]
struct JsonProblem {
    line: usize,
    column: usize,
    message: String,
}

type Fault = (Verdict, Problem);

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Verdict, Failure> {
    let (mut worst, mut files) =
        (Verdict::Fine, args.paths.iter().flat_map(|path| Input::open(path).entries()));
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
            // Files that were never looked at have not passed.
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
    out: &mut Output,
) -> std::io::Result<()> {
    if args.json {
        findings.problems.extend(error.into_iter().flat_map(PuzzleError::problems).map(
            |problem| JsonProblem {
                line: problem.line(),
                column: problem.column(),
                message: problem.to_string(),
            },
        ));
        out.json(&findings)?;
    } else {
        error.iter().for_each(|error| message(format_args!("{error}\n")));
        out.line(summary(&findings))?;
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
        prove(&puzzle, args.max_states.unwrap_or(u64::MAX), findings)
    };
    let Some(verdict) = faults.iter().map(|fault| fault.0).max() else { return Ok(()) };
    let text = decode(&bytes).map_err(bad_input)?;
    let problems = faults.into_iter().map(|fault| fault.1.quoting(&text, 1)).collect();
    Err((verdict, PuzzleError::new(problems).in_file(file)))
}

fn fault(place: Place, cause: &str, mend: &str) -> Fault {
    (Verdict::No, Problem::at(place, cause, mend))
}

fn replay_rope(puzzle: &Puzzle, findings: &mut Findings) -> Option<Fault> {
    let mend = "win the level in `tautline edit`, and store that play as its solution";
    if puzzle.solution.is_none() {
        return Some(fault(puzzle.map_place, "a rope level needs a `solution` as its proof", mend));
    }
    let Some(flaw) = solve::flaw_in_solution(puzzle, None) else {
        findings.par = puzzle.par();
        return None;
    };
    let mend = match &flaw {
        Flaw::RunsOn { enough, .. } => &format!("write solution = \"{enough}\""),
        _ => mend,
    };
    Some(fault(puzzle.solution_place, &flaw.to_string(), mend))
}

fn prove(puzzle: &Puzzle, max_states: u64, findings: &mut Findings) -> Vec<Fault> {
    let progress = Progress::new("checking");
    let show_progress = |states, share| progress.show_search(states, share);
    let mut proof = Budget::new(max_states, Budget::DEFAULT_BYTES).watched(&show_progress);
    let found = solve::shortest(&Position::new(puzzle), &mut proof);
    let mut budget =
        Budget::new(max_states.min(ADVICE_STATES), Budget::DEFAULT_BYTES).watched(&show_progress);
    if found.is_ok() {
        let least = solve::least_wire(puzzle, &mut budget).ok().flatten();
        findings.least_wire = least.map(solve::tightest_length);
    }
    let mut faults = Vec::new();
    match &found {
        Ok(Some(steps)) => {
            findings.par = Some(steps.len());
            // Whatever was found before the budget ran out is still reported.
            let _ = advise(puzzle, steps.len(), findings, &mut budget);
        }
        Ok(None) => {
            findings.solutions = Some(0);
            let mend = match findings.least_wire {
                Some(least) => format!("it can with length = {least}"),
                None => "open a way to the socket, or take a piece away".to_owned(),
            };
            faults.push(fault(puzzle.map_place, "this puzzle cannot be won", &mend));
        }
        Err(GaveUp) => {
            let cause = format!("gave up after {}", plural(proof.states, "state"));
            let mend = "a shorter `length` or fewer pieces leave less to search";
            faults.push((Verdict::GaveUp, Problem::at(puzzle.map_place, &cause, mend)));
        }
    }
    let best = found.ok().flatten().map(moves::format_steps);
    faults.extend(replay_wire(puzzle, best.as_deref()));
    faults
}

fn advise(
    puzzle: &Puzzle,
    par: usize,
    findings: &mut Findings,
    budget: &mut Budget<'_>,
) -> Result<(), GaveUp> {
    let census = solve::census(puzzle, 0, budget)?;
    findings.solutions = Some(census.solutions);
    let grade = solve::grade(puzzle, &census, budget)?;
    findings.difficulty = Some(grade.difficulty);
    findings.greedy_wins = Some(grade.greedy_stuck.is_none());
    let idle = solve::idle_pieces(puzzle, par, census.solutions, budget)?;
    findings.idle = Some(idle.iter().map(JsonPiece::from).collect());
    Ok(())
}

fn replay_wire(puzzle: &Puzzle, best: Option<&str>) -> Option<Fault> {
    let cause = solve::flaw_in_solution(puzzle, best.map(str::len))?.to_string();
    let mend = best.map_or("remove it".to_owned(), |best| format!("write solution = \"{best}\""));
    Some(fault(puzzle.solution_place, &cause, &mend))
}

fn summary(findings: &Findings) -> String {
    let status = match findings.status {
        Verdict::Fine => "ok",
        Verdict::GaveUp => "gave up",
        Verdict::No | Verdict::BadInput => "failed",
    };
    let uncounted = findings.least_wire.and(findings.par).map(|_| "solutions not counted".into());
    let facts = [
        Some(status.to_owned()),
        findings.par.map(|par| format!("par {par}")),
        findings.solutions.map(|count| plural(count, "solution")).or(uncounted),
        findings.least_wire.map(|least| format!("least wire {least}")),
        findings.difficulty.map(|grade| format!("difficulty about {grade} of 5")),
        findings.greedy_wins.filter(|&wins| wins).map(|_| "the nearest-lamp route wins".into()),
    ];
    let facts: Vec<_> = facts.into_iter().flatten().collect();
    let idle =
        findings.idle.iter().flatten().map(|idle| format!("\n  no difference: {}", idle.message));
    format!("{}: {}{}", printable(&findings.file), facts.join(", "), idle.collect::<String>())
}
