//! `tautline trace`

use std::fmt;
use std::io::{self, Read};
use std::path::PathBuf;

use itertools::Itertools;
use serde::Serialize;

use super::input;
use super::output::{Failure, Printer, Verdict, message};
use crate::grid::Cell;
use crate::level::{Mode, Puzzle, moves};
use crate::rules::{
    Game, Refused, RopeEvent, RopeGame, RopeNode, Summary, WalkError, six_decimals,
};

/// Room for the longest move string, even with a space after each letter or a count before it.
const MAX_INPUT_BYTES: u64 = 64 << 20;
/// The most refused moves or fuses that are listed, so that a long walk into a wall does not bury
/// the result.
const MAX_LISTED: usize = 20;

/// Print the wire's point list, or the rope's nodes, after a walk
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tautline trace mine.toml U4RD --json\n  \
    tautline trace ropes.toml '40R 12RJ 30.'")]
pub(super) struct Args {
    /// A puzzle file, code or link
    file: PathBuf,
    /// A move string, or - to read one from standard input
    moves: String,
    /// Print the state after each move or tick, not only the last
    #[arg(long)]
    every_step: bool,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct LastWireState<'a> {
    #[serde(flatten)]
    state: Summary<'a>,
    refusals: Vec<Refused>,
}

#[derive(Serialize)]
struct JsonRopeState<'a> {
    nodes: Vec<RopeNode>,
    robot: JsonPoint,
    length: f64,
    solved: bool,
    lit: Vec<Cell>,
    /// The fuse that the last tick touched.
    fuse: Option<Cell>,
    /// Only the last state has these.
    #[serde(skip_serializing_if = "Option::is_none")]
    fuses: Option<&'a [Zap]>,
}

/// A tick that touched a fuse.
#[derive(Clone, Copy, Serialize)]
struct Zap {
    tick: usize,
    fuse: Cell,
}

impl fmt::Display for Zap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tick, fuse } = *self;
        write!(f, "{}, and the level started again", WalkError::Zapped { tick, fuse })
    }
}

#[derive(Serialize)]
struct JsonPoint {
    x: f64,
    y: f64,
}

/// Returns the move string: the argument itself, or standard input if the argument is `-`.
pub(super) fn read_moves(argument: &str) -> Result<String, Failure> {
    if argument != "-" {
        return Ok(argument.to_owned());
    }
    let mut bytes = Vec::new();
    let read = io::stdin().take(MAX_INPUT_BYTES + 1).read_to_end(&mut bytes);
    match read.map_err(|error| Failure::Other(format!("cannot read the moves: {error}")))? as u64 {
        0..=MAX_INPUT_BYTES => {
            Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').into())
        }
        _ => Err(Failure::Other(
            "standard input is over 64 MiB, too much for the limit of 10 million moves".into(),
        )),
    }
}

pub(super) fn run(args: &Args, out: &mut Printer) -> Result<Verdict, Failure> {
    let (puzzle, text) = (input::puzzle(&args.file)?, read_moves(&args.moves)?);
    match puzzle.mode {
        Mode::Wire => trace_wire(&puzzle, &text, args, out)?,
        Mode::Rope => trace_rope(&puzzle, &text, args, out)?,
    }
    Ok(Verdict::Fine)
}

fn trace_wire(puzzle: &Puzzle, text: &str, args: &Args, out: &mut Printer) -> Result<(), Failure> {
    let mut game = Game::start(puzzle);
    if args.every_step {
        let trace = game.trace(text)?;
        let last = trace.len();
        for step in trace {
            if !args.json {
                out.line(step)?;
            } else if step.number() < last {
                out.json(&step)?;
            }
        }
    }
    let refusals = game.play(text)?;
    let tried = game.move_count() + refusals.len();
    let refused = refusals.last().filter(|last| last.number == tried).map(|last| last.reason);
    let state = Summary::of(game.position(), refused);
    if args.json {
        return Ok(out.json(&LastWireState { state, refusals })?);
    }
    if !args.every_step || tried == 0 {
        out.line(state)?;
    }
    Ok(list_mishaps(&refusals, out)?)
}

fn trace_rope(puzzle: &Puzzle, text: &str, args: &Args, out: &mut Printer) -> Result<(), Failure> {
    let (runs, mut game) = (moves::parse_runs(text)?, RopeGame::start(puzzle));
    let (last, mut zaps) = (runs.iter().map(|run| run.ticks).sum(), Vec::new());
    let zap = |tick, event| match event {
        RopeEvent::Zapped(fuse) => Some(Zap { tick, fuse }),
        _ => None,
    };
    if args.every_step {
        for (tick, held) in (1..).zip(moves::ticks(&runs)) {
            zaps.extend(game.tick(held).into_iter().filter_map(|event| zap(tick, event)));
            if !args.json {
                out.line(format_args!("# tick {tick}"))?;
            }
            if tick < last {
                print_rope(&game, tick, &zaps, false, args, out)?;
            }
        }
    } else {
        game.run_with(moves::ticks(&runs), |tick, event| zaps.extend(zap(tick, event)));
    }
    print_rope(&game, last, &zaps, true, args, out)?;
    Ok(if args.json { Ok(()) } else { list_mishaps(&zaps, out) }?)
}

/// Prints the state after `tick`, given all the fuses that have been touched so far.
fn print_rope(
    game: &RopeGame,
    tick: usize,
    zaps: &[Zap],
    is_last: bool,
    args: &Args,
    out: &mut Printer,
) -> io::Result<()> {
    let fuse = zaps.last().filter(|zap| zap.tick == tick).map(|zap| zap.fuse);
    if !args.json {
        for node in game.nodes() {
            out.line(format_args!("{:.6} {:.6} lap {}", node.x, node.y, node.laps))?;
        }
        let (lit, lamps) = game.lamp_tally();
        let facts = [
            Some(format!("# length {:.6}", game.length())),
            (lamps > 0).then(|| format!("lit {lit} of {lamps}")),
            fuse.map(|Cell { x, y }| format!("fuse at ({x}, {y})")),
            game.is_solved().then(|| "solved".to_owned()),
        ];
        return out.line(facts.into_iter().flatten().join(", "));
    }
    let (x, y) = game.robot();
    out.json(&JsonRopeState {
        nodes: game.nodes().collect(),
        robot: JsonPoint { x, y },
        length: six_decimals(game.length()),
        solved: game.is_solved(),
        lit: game.lit(),
        fuse,
        fuses: is_last.then_some(zaps),
    })
}

/// Lists refused moves or touched fuses on standard error, after the result.
fn list_mishaps(mishaps: &[impl fmt::Display], out: &mut Printer) -> io::Result<()> {
    out.flush()?;
    mishaps.iter().take(MAX_LISTED).for_each(|mishap| message(format_args!("{mishap}")));
    if let Some(more @ 1..) = mishaps.len().checked_sub(MAX_LISTED) {
        message(format_args!("and {more} more, which --json lists"));
    }
    Ok(())
}
