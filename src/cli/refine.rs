//! `tautline refine`

use std::path::{Path, PathBuf};

use super::check::LESS_TO_SEARCH;
use super::output::{Failure, Printer, ProgressMeter, Spent, Verdict, message, write_file};
use super::{escape, input};
use crate::authoring::{self, Keep, NoEdits, PuzzleEdit, Variation};
use crate::grid::{Cell, Step};
use crate::level::opened::Entry;
use crate::level::{Document, FileKey, Mode, Place, Problem, Puzzle, PuzzleError};
use crate::level::{decode, moves, printable, read_limited};
use crate::rules::Position;
use crate::solve::proofs::needs::ideas_used;
use crate::solve::{self, Budget, GaveUp, Limit};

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
    /// Leave this cell as it is, or with X,Y:X,Y this rectangle; may be repeated
    #[arg(long, value_name = "X,Y", value_parser = corners)]
    pin: Vec<[Cell; 2]>,
    /// Write the result to this file instead of printing it; it may be the puzzle's own file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// Reads a cell, or two opposite corners of a rectangle.
fn corners(text: &str) -> Result<[Cell; 2], &'static str> {
    let cell = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Cell::new(x.trim().parse::<u16>().ok()?.into(), y.trim().parse::<u16>().ok()?.into()))
    };
    let (first, last) = text.split_once(':').unwrap_or((text, text));
    let corners = cell(first).zip(cell(last)).map(Into::into);
    corners
        .ok_or("write a cell as 5,2 or a rectangle as 5,2:7,4, counting from 0,0 at the top left")
}

/// The cells of each of `rectangles`, or else a corner that is off the board.
fn pinned_cells(rectangles: &[[Cell; 2]], puzzle: &Puzzle) -> Result<Vec<Cell>, Cell> {
    let (width, height) = puzzle.size();
    if let Some(&corner) = rectangles.iter().flatten().find(|it| it.x >= width || it.y >= height) {
        return Err(corner);
    }
    let between = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
    let is_pinned = |at: &Cell| {
        rectangles.iter().any(|[a, b]| between(at.x, a.x, b.x) && between(at.y, a.y, b.y))
    };
    Ok(puzzle.board.extent.cells().filter(is_pinned).collect())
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
    let pinned = pinned_cells(&args.pin, &puzzle).map_err(|Cell { x, y }| {
        let (width, height) = puzzle.size();
        let help = format!("name cells from 0,0 to {},{}", width - 1, height - 1);
        PuzzleError::whole(&format!("--pin {x},{y} is off the board"), &help).in_file(&path)
    })?;
    let refined = if args.unique {
        let keep = route_to_keep(&puzzle).map_err(|(place, cause)| {
            let help = "store the one to keep as `solution`; `tautline solve --list 5` shows some";
            let problem = Problem::at(place, &cause, help).quoting(&text, 1);
            PuzzleError::new(vec![problem]).in_file(&path)
        })?;
        unique(&puzzle, Keep { pinned: &pinned, ..Keep::route(&keep) })
    } else {
        harder(&puzzle, &pinned, args.seed.unwrap_or(0), args.effort.unwrap_or(DEFAULT_EFFORT))
    };
    let Some(refined) = refined else { return Ok(Verdict::GaveUp) };
    rewrite(&mut document, &puzzle, &refined);
    let text = escape::toml(document.text().trim_end());
    match &args.output {
        Some(output) => save(&text, &bytes, &args.file, output)?,
        None => out.line(text)?,
    }
    Ok(Verdict::Fine)
}

/// Writes the refined `text`, unless that would replace an input which no longer holds the bytes
/// that were read from it. The author may have saved the file again during a long search.
fn save(text: &str, read: &[u8], source: &Path, output: &Path) -> Result<(), Failure> {
    protect_all_but(read, source, output).map_err(|_| {
        let name = printable(&source.to_string_lossy());
        Failure::Other(format!(
            "`{name}` changed during the search, so it was left as it is; run `refine` again"
        ))
    })?;
    write_file(output, format!("{text}\n").as_bytes())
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
    if let Some(flaw) = solve::flaw_in_solution(puzzle, None) {
        return Err((puzzle.solution_place, flaw.to_string()));
    }
    let used = ideas_used(puzzle, &walk.steps);
    match puzzle.needs.iter().find(|idea| !used.contains(idea)) {
        Some(idea) => {
            let cause =
                format!("`needs` has `{idea}`, but `solution` wins without {}", idea.in_words());
            Err((puzzle.solution_place, cause))
        }
        None => Ok(walk.steps),
    }
}

fn unique(puzzle: &Puzzle, mut keep: Keep<'_>) -> Option<Puzzle> {
    let progress = ProgressMeter::new("refining");
    let show_progress = |states, share| progress.show_search(states, share);
    let budget = || Budget::usual(Budget::DEFAULT_BYTES).watched(&show_progress);
    let say = |text: String| progress.aside(|| message(text));
    let mut search = budget();
    let mut found = authoring::make_unique(puzzle, keep, &mut budget().brief());
    if found.is_err() {
        keep.is_exact = false;
        found = authoring::make_unique(puzzle, keep, &mut search);
    }
    let edits = found.inspect_err(|&why| say(why_no_edits(why, keep, &search))).ok()?;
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
    if let Some(steps) = shortest.filter(|steps| steps.len() < keep.steps.len()) {
        say("note: no edits were found that make the stored route a shortest one".to_owned());
        let moves = refined.solution.insert(moves::format_steps(steps));
        say(format!("edit: solution = \"{moves}\", a shorter way to the same ending"));
    }
    Some(refined)
}

fn why_no_edits(why: NoEdits, keep: Keep<'_>, budget: &Budget<'_>) -> String {
    let pins = if keep.pinned.is_empty() { "" } else { ", or pin fewer cells" };
    match why {
        NoEdits::NoneHelps => format!(
            "gave up: every edit that stops another way to win stops the stored solution too; \
             make room for a piece between them{pins}"
        ),
        NoEdits::TooMany(most) => format!(
            "gave up at the limit of {most} edits, with other ways to win still left; \
             rule some out by hand{pins}"
        ),
        NoEdits::GaveUp => format!("{}; {LESS_TO_SEARCH}", Spent::of(budget).gave_up()),
    }
}

fn harder(puzzle: &Puzzle, pinned: &[Cell], seed: u64, effort: u32) -> Option<Puzzle> {
    let progress = ProgressMeter::new("refining");
    let show_progress = |_, share| progress.show(share, String::new);
    let budget = &mut authoring::effort_budget(effort).watched(&show_progress);
    let mut hardest: Option<Variation> = None;
    let ended = authoring::harder(puzzle, pinned, seed, budget, &mut |it| hardest = Some(it));
    let say = |text: String| progress.aside(|| message(text));
    let Some(hardest) = hardest else {
        say(match (ended, budget.limit) {
            (Ok(()), _) => "gave up: no piece can move; add one, or pin fewer cells".to_owned(),
            (Err(GaveUp), Limit::Memory) => Spent::of(budget).gave_up(),
            (Err(GaveUp), _) => format!(
                "gave up at the limit of --effort {effort}, with no harder version; \
                 try more effort, or another --seed"
            ),
        });
        return None;
    };
    let (par, Variation { puzzle, grade, .. }) = (hardest.par(), hardest);
    say(format!("par {par}, 1 solution, difficulty about {} of 5", grade.difficulty()));
    if !puzzle.hints.is_empty() {
        say("note: the `hints` were written for the old map".to_owned());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_changed_during_the_search_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.toml");
        std::fs::write(&path, "map = 'C@..X'").unwrap();
        let refusal = save("refined", b"map = 'C@.X'", &path, &path);
        assert!(matches!(refusal, Err(Failure::Other(why)) if why.contains("changed during")));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "map = 'C@..X'");
        assert!(save("refined", b"map = 'C@..X'", &path, &path).is_ok());
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "refined\n");
    }
}
