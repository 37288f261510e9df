//! `tautline solve`

use std::io;
use std::path::PathBuf;

use serde::Serialize;

use super::output::{Failure, Printer, ProgressMeter, Spent, Verdict, plural};
use crate::level::{Mode, Puzzle, PuzzleError};
use crate::solve::{Budget, Count, Limit, Solution, SolveError, Solver, find_rope_win};

/// Find a shortest solution, or prove that there is none; for a rope level, look for any win
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tautline solve mine.toml --count")]
pub(super) struct Args {
    /// A wire puzzle or a rope level
    file: PathBuf,
    /// Also count the solutions
    #[arg(long)]
    count: bool,
    /// Also list up to this many solutions, shortest first
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    list: Option<u32>,
    /// Give up after this many states, or their worth of work; memory stays within 2 GiB
    #[arg(long, value_name = "N")]
    max_states: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(Default, Serialize)]
struct JsonAnswer {
    solvable: Option<bool>,
    moves: Option<String>,
    /// Absent without `--count`, and null when there is no number to give.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Option<u64>>,
    /// These two are absent unless it can be won and `solutions` is null.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions_at_least: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions_endless: Option<bool>,
    /// These two are absent without `--list`.
    #[serde(skip_serializing_if = "Option::is_none")]
    list: Option<Vec<Solution>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    list_gave_up: Option<bool>,
    /// The states visited by the largest search, since the limit applies to each search separately.
    states: u64,
    /// What stopped the last search that gave up. It is absent if none did.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<Limit>,
}

pub(super) fn run(args: &Args, out: &mut Printer) -> Result<Verdict, Failure> {
    let puzzle = super::input::puzzle(&args.file)?;
    if puzzle.mode == Mode::Rope && (args.count || args.list.is_some()) {
        let help = "leave out `--count` and `--list` to look for one win";
        let error =
            PuzzleError::whole("a rope level's solutions cannot be counted or listed", help);
        return Err(error.in_file(&args.file).into());
    }
    let mut run = SolveRun { puzzle, args, out, answer: JsonAnswer::default() };
    let best = match run.puzzle.mode {
        Mode::Wire => run.find_par()?,
        Mode::Rope => run.find_rope_win().map(|()| None)?,
    };
    if args.count {
        run.count(best.as_ref())?;
    }
    if let Some(most) = args.list {
        run.list(most as usize)?;
    }
    let SolveRun { answer, .. } = run;
    if args.json {
        out.json(&answer)?;
    }
    Ok(match (answer.solvable, answer.solutions, answer.list_gave_up) {
        (None, ..) | (_, Some(None), _) | (.., Some(true)) => Verdict::GaveUp,
        (Some(false), ..) => Verdict::No,
        (Some(true), ..) => Verdict::Fine,
    })
}

/// One run of the command. Text is printed as each part is known, and JSON at the end.
struct SolveRun<'a> {
    puzzle: Puzzle,
    args: &'a Args,
    out: &'a mut Printer,
    answer: JsonAnswer,
}

impl SolveRun<'_> {
    fn find_par(&mut self) -> io::Result<Option<Solution>> {
        let (found, spent) =
            search(self.args, "solving", |budget, _| Solver::solve_within(&self.puzzle, budget));
        self.answer.states = spent.states;
        self.answer.solvable = found.as_ref().ok().map(Option::is_some);
        let text = match &found {
            Ok(Some(best)) => {
                self.answer.moves = Some(best.moves());
                format!("par {}: {best}", best.move_count())
            }
            Ok(None) => "unsolvable".to_owned(),
            Err(_) => self.give_up(spent),
        };
        self.say(text)?;
        Ok(found.ok().flatten())
    }

    fn find_rope_win(&mut self) -> io::Result<()> {
        let (found, spent) =
            search(self.args, "solving", |budget, _| find_rope_win(&self.puzzle, budget));
        self.answer.states = spent.states;
        let text = match found {
            Ok(Some(game)) => {
                self.answer.solvable = Some(true);
                let moves = self.answer.moves.insert(game.moves());
                format!("a win in {}: {moves}", plural(game.tick_count() as u64, "tick"))
            }
            Ok(None) if !self.puzzle.has_socket() => {
                self.answer.solvable = Some(false);
                "unsolvable".to_owned()
            }
            Ok(None) => format!(
                "gave up after {}, with nothing left to try; a player may still find a win",
                plural(spent.states, "state")
            ),
            Err(_) => self.give_up(spent),
        };
        self.say(text)
    }

    fn count(&mut self, best: Option<&Solution>) -> io::Result<()> {
        let Some(best) = best else {
            self.answer.solutions = Some(self.answer.solvable.map(|_| 0));
            return Ok(());
        };
        let (counted, spent) = search(self.args, "counting", |budget, _| {
            Solver::count_within(&self.puzzle, best, budget)
        });
        self.answer.states = self.answer.states.max(spent.states);
        self.answer.solutions = Some(counted.count.exact());
        if counted.count.exact().is_none() {
            self.answer.solutions_at_least = Some(counted.found);
            self.answer.solutions_endless = Some(counted.count == Count::Endless);
        }
        let text = match counted.count {
            Count::AtLeast(_) => format!("counting {}: {}", self.give_up(spent), counted.count),
            count => count.to_string(),
        };
        self.say(text)
    }

    fn list(&mut self, most: usize) -> io::Result<()> {
        self.answer.list = Some(Vec::new());
        self.answer.list_gave_up = Some(self.answer.solvable.is_none());
        if self.answer.solvable != Some(true) {
            return Ok(());
        }
        let (puzzle, mut number, mut said) = (self.puzzle.clone(), 0, Ok(()));
        let (outcome, spent) = search(self.args, "listing", |budget, progress| {
            Solver::list_within(&puzzle, most, budget, |solution| {
                number += 1;
                let length = plural(solution.move_count() as u64, "move");
                if said.is_ok() {
                    said = progress.aside(|| self.say(format!("{number}. {length}: {solution}")));
                }
            })
        });
        said?;
        self.answer.states = self.answer.states.max(spent.states);
        self.answer.list_gave_up = Some(outcome.is_err());
        match &outcome {
            Err(_) => {
                let text = format!("listing {}", self.give_up(spent));
                self.say(text)?;
            }
            Ok(list) if list.len() < most => self.say("there are no more".to_owned())?,
            Ok(_) => {}
        }
        if let Ok(found) | Err(SolveError::GaveUp { found, .. }) = outcome {
            self.answer.list = Some(found);
        }
        Ok(())
    }

    /// Records the limit for the JSON output, and returns the message for the text output.
    fn give_up(&mut self, spent: Spent) -> String {
        self.answer.limit = Some(spent.limit);
        spent.gave_up()
    }

    fn say(&mut self, text: String) -> io::Result<()> {
        if self.args.json { Ok(()) } else { self.out.line_now(text) }
    }
}

/// The result of `run`, and what it took.
fn search<T>(
    args: &Args,
    label: &str,
    run: impl FnOnce(&mut Budget<'_>, &ProgressMeter) -> T,
) -> (T, Spent) {
    let progress = ProgressMeter::new(label);
    let show_progress = |states, share| progress.show_search(states, share);
    let mut budget = Solver::with_max_states(args.max_states).budget().watched(&show_progress);
    (run(&mut budget, &progress), Spent::of(&budget))
}
