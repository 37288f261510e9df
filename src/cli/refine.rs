//! `tautline refine`

use std::path::{Path, PathBuf};

use super::output::{Failure, Printer, ProgressMeter, Verdict, message, write_file};
use super::{escape, input};
use crate::authoring::{self, Effort, PuzzleEdit, Variation};
use crate::grid::Step;
use crate::level::opened::Entry;
use crate::level::{Document, FileKey, Mode, Place, Problem, Puzzle, PuzzleError};
use crate::level::{decode, moves, read_limited};
use crate::rules::Position;
use crate::solve::{self, Budget, GaveUp};

const DEFAULT_EFFORT: u32 = 30;
/// How many other edits are named when one is enough.
const OTHERS_NAMED: usize = 5;

/// Print a puzzle changed to have one solution, or to be harder
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tautline refine mine.toml --unique -o tight.toml",
    group = clap::ArgGroup::new("aim").required(true)
)]
pub(super) struct Args {
    /// A wire puzzle; the file is not changed unless --output names it
    file: PathBuf,
    /// Make as few edits as it can, so that the stored `solution` is the only one
    #[arg(long, group = "aim")]
    unique: bool,
    /// Move the pieces about, for the hardest version with one solution and no idle piece
    #[arg(long, group = "aim")]
    harder: bool,
    /// The same seed and effort give the same version [default: 0]
    #[arg(long, value_name = "N", conflicts_with = "unique")]
    seed: Option<u64>,
    /// How long to look for a harder version, in about seconds of one core [default: 30]
    #[arg(long, value_name = "N", conflicts_with = "unique")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    effort: Option<u32>,
    /// Write the result to this file instead of printing it; it may be the puzzle's own file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &Args, out: &mut Printer) -> Result<Verdict, Failure> {
    let Entry { path, bytes } = input::entry(&args.file)?;
    let refuse = |cause, help| PuzzleError::whole(cause, help).in_file(&path);
    let bytes = bytes?;
    let puzzle = Puzzle::from_file(&path, &bytes)?;
    let text = decode(&bytes)?;
    if let Some(output) = &args.output {
        protect_all_but(&bytes, &args.file, output)?;
    }
    if puzzle.mode == Mode::Rope {
        return Err(refuse("a rope level cannot be refined by search", "name a wire puzzle").into());
    }
    let Some(mut document) = Document::parse(&text) else {
        let help = "write the map with one plain glyph for each cell";
        return Err(refuse("this file cannot be rewritten", help).into());
    };
    let refined = if args.unique {
        let keep = route_to_keep(&puzzle).map_err(|(place, cause)| {
            let help = "store the one to keep as `solution`; `tautline solve --list 5` shows some";
            let problem = Problem::at(place, &cause, help).quoting(&text, 1);
            PuzzleError::new(vec![problem]).in_file(&path)
        })?;
        unique(&puzzle, &keep)
    } else {
        let amount = args.effort.unwrap_or(DEFAULT_EFFORT);
        harder(&puzzle, Effort { seed: args.seed.unwrap_or(0), amount })
    };
    let Some(refined) = refined else { return Ok(Verdict::GaveUp) };
    rewrite(&mut document, &puzzle, &refined);
    let text = escape::toml(document.text().trim_end());
    match &args.output {
        Some(output) => {
            // The author may have saved the file again during a long search.
            protect_all_but(&bytes, &args.file, output)?;
            write_file(output, format!("{text}\n").as_bytes())?;
        }
        None => out.line(text)?,
    }
    Ok(Verdict::Fine)
}

/// Refuses to overwrite the input unless it contains only the `puzzle` being refined. A zip, or a
/// message with a code in it, contains more and would be lost.
fn protect_all_but(puzzle: &[u8], source: &Path, output: &Path) -> Result<(), Failure> {
    input::protect(source, output).or_else(|refusal| {
        if read_limited(output).is_ok_and(|held| held == puzzle) { Ok(()) } else { Err(refusal) }
    })
}

fn route_to_keep(puzzle: &Puzzle) -> Result<Vec<Step>, (Place, String)> {
    let Some(walk) = puzzle.solution().and_then(|text| puzzle.read_walk(text).ok()) else {
        return Err((puzzle.map_place, "this puzzle has no `solution`".to_owned()));
    };
    match solve::flaw_in_solution(puzzle, None) {
        Some(flaw) => Err((puzzle.solution_place, flaw.to_string())),
        None => Ok(walk.steps),
    }
}

fn unique(puzzle: &Puzzle, keep: &[Step]) -> Option<Puzzle> {
    let progress = ProgressMeter::new("refining");
    let show_progress = |states, share| progress.show_search(states, share);
    let budget = || Budget::usual(Budget::DEFAULT_BYTES).watched(&show_progress);
    let say = |text: String| progress.aside(|| message(text));
    let Ok(edits) = authoring::make_unique(puzzle, keep, &mut budget()) else {
        say("gave up: no edits were found that leave only the stored solution".to_owned());
        return None;
    };
    if edits.is_empty() {
        say("no edit: the stored solution is already the only one".to_owned());
    }
    edits.iter().for_each(|edit| say(format!("edit: {edit}")));
    if let [made] = edits[..] {
        let mut others = Vec::new();
        let mut note = |edit| others.extend((edit != made).then_some(edit));
        // The edits proved so far are worth naming, even if the search gives up.
        let (Ok(()) | Err(GaveUp)) =
            authoring::lone_edits(puzzle, keep, &mut budget().brief(), &mut note);
        others.iter().take(OTHERS_NAMED).for_each(|edit| say(format!("  or else: {edit}")));
    }
    let mut refined = PuzzleEdit::all_applied_to(&edits, puzzle);
    let shortest = solve::shortest(&Position::new(&refined), &mut budget()).ok().flatten();
    if let Some(steps) = shortest.filter(|steps| steps.len() < keep.len()) {
        let moves = refined.solution.insert(moves::format_steps(steps));
        say(format!("edit: solution = \"{moves}\", a shorter way to the same ending"));
    }
    Some(refined)
}

fn harder(puzzle: &Puzzle, effort: Effort) -> Option<Puzzle> {
    let progress = ProgressMeter::new("refining");
    let mut hardest: Option<Variation> = None;
    let show_progress = |share| progress.show(share, String::new);
    authoring::harder(puzzle, effort, &show_progress, &mut |version| hardest = Some(version));
    drop(progress);
    let Some(Variation { puzzle, par, grade, .. }) = hardest else {
        message("gave up: no harder version turned up; try another --seed, or more --effort");
        return None;
    };
    message(format!("par {par}, 1 solution, difficulty about {} of 5", grade.difficulty()));
    if !puzzle.hints.is_empty() {
        message("note: the `hints` were written for the old map");
    }
    Some(puzzle)
}

/// Writes only the changed values to `document`, so that the author's comments and layout stay.
fn rewrite(document: &mut Document, old: &Puzzle, new: &Puzzle) {
    if let Some(length) = new.length.filter(|_| new.length != old.length) {
        let is_whole = length.fract() == 0.0;
        document
            .set(FileKey::Length, if is_whole { (length as i64).into() } else { length.into() });
    }
    if new.crossing != old.crossing {
        document.remove(FileKey::Crossing);
    }
    if new.winch != old.winch {
        document.remove(FileKey::Winch);
    }
    if let Some(solution) = new.solution().filter(|_| new.solution != old.solution) {
        document.set(FileKey::Solution, solution.into());
    }
    if new.board != old.board {
        document.set_board(&new.board);
    }
}
