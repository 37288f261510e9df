//! `tautline trace`

use std::fmt::Display;
use std::io::{self, Read};
use std::path::PathBuf;

use serde::{Serialize, Serializer};

use super::input;
use super::output::{Failure, Output, Verdict, message};
use crate::grid::{Cell, Mover, Side};
use crate::level::{Colour, Mode, Puzzle, moves};
use crate::rules::{Game, Refusal, RopeGame};
use crate::wire::Wire;

/// Room for the longest move string, even with a space after each letter or a count before it.
const MAX_INPUT_BYTES: u64 = 64 << 20;
/// A long walk into a wall would otherwise bury the result.
const MAX_LISTED_REFUSALS: usize = 20;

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
struct JsonPoint {
    x: f64,
    y: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<Word<Side>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    laps: Option<i32>,
}

#[derive(Serialize)]
struct JsonRefusal {
    #[serde(rename = "move")]
    number: u32,
    reason: Word<Refusal>,
}

#[derive(Serialize)]
struct WireState<'a> {
    #[serde(serialize_with = "as_points")]
    points: &'a Wire,
    length: f64,
    solved: bool,
    refused: Option<Word<Refusal>>,
    lit: Vec<[i32; 2]>,
    switches: Vec<char>,
    crates: Vec<[i32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    refusals: Option<&'a [JsonRefusal]>,
}

#[derive(Serialize)]
struct RopeState {
    nodes: Vec<JsonPoint>,
    robot: JsonPoint,
    length: f64,
    solved: bool,
}

/// Written as it prints.
struct Word<T>(T);

impl<T: Display> Serialize for Word<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub(super) fn as_points<S: Serializer>(wire: &Wire, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(wire.points().map(|point| JsonPoint {
        x: point.x,
        y: point.y,
        side: point.side.map(Word),
        laps: None,
    }))
}

fn six_decimals(number: f64) -> f64 {
    (number * 1e6).round() / 1e6
}

/// The move string that an argument stands for.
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

pub(super) fn run(args: &Args, out: &mut Output) -> Result<Verdict, Failure> {
    let (puzzle, text) = (input::puzzle(&args.file)?, read_moves(&args.moves)?);
    match puzzle.mode {
        Mode::Wire => trace_wire(&puzzle, &text, args, out)?,
        Mode::Rope => trace_rope(&puzzle, &text, args, out)?,
    }
    Ok(Verdict::Fine)
}

fn trace_wire(puzzle: &Puzzle, text: &str, args: &Args, out: &mut Output) -> Result<(), Failure> {
    let (steps, mut game) = (puzzle.read_walk(text)?.steps, Game::start(puzzle));
    let (mut refusals, mut refused) = (Vec::new(), None);
    for (number, &step) in (1..).zip(&steps) {
        refused = game.step_with(step, drop).err().map(|(reason, _)| reason);
        refusals.extend(refused.map(|reason| JsonRefusal { number, reason: Word(reason) }));
        if args.every_step && !args.json {
            let who = if step.mover == Mover::Twin { " (twin)" } else { "" };
            out.line(format_args!("# move {number}: {}{who}", step.direction.letter()))?;
        }
        if args.every_step && (number as usize) < steps.len() {
            print_wire(&game, refused, None, args, out)?;
        }
    }
    print_wire(&game, refused, Some(&refusals), args, out)?;
    out.flush()?;
    if !args.json {
        for JsonRefusal { number, reason: Word(reason) } in
            refusals.iter().take(MAX_LISTED_REFUSALS)
        {
            message(format_args!("move {number} was refused: {reason}"));
        }
        if let Some(more @ 1..) = refusals.len().checked_sub(MAX_LISTED_REFUSALS) {
            message(format_args!("and {more} more, which --json lists"));
        }
    }
    Ok(())
}

fn print_wire(
    game: &Game,
    refused: Option<Refusal>,
    refusals: Option<&[JsonRefusal]>,
    args: &Args,
    out: &mut Output,
) -> io::Result<()> {
    let (wire, solved) = (game.wire(), game.is_solved());
    if !args.json {
        out.line(wire)?;
        return out.line(footer(wire.length(), solved, refused));
    }
    let pairs = |cells: Vec<Cell>| cells.into_iter().map(|cell| [cell.x, cell.y]).collect();
    let on = Colour::ALL.into_iter().filter(|&colour| game.position().switch_is_on(colour));
    out.json(&WireState {
        points: wire,
        length: six_decimals(wire.length()),
        solved,
        refused: refused.map(Word),
        lit: pairs(game.lit()),
        switches: on.map(Colour::letter).collect(),
        crates: pairs(game.crates()),
        refusals,
    })
}

fn footer(length: f64, solved: bool, refused: Option<Refusal>) -> String {
    let refused = refused.map(|reason| format!(", refused: {reason}")).unwrap_or_default();
    format!("# length {length:.6}{}{refused}", if solved { ", solved" } else { "" })
}

fn trace_rope(puzzle: &Puzzle, text: &str, args: &Args, out: &mut Output) -> Result<(), Failure> {
    let (runs, mut game) = (moves::parse_runs(text)?, RopeGame::start(puzzle));
    if !args.every_step || runs.is_empty() {
        game.run(moves::ticks(&runs));
        return Ok(print_rope(&game, args, out)?);
    }
    for (number, held) in (1..).zip(moves::ticks(&runs)) {
        game.tick(held);
        if !args.json {
            out.line(format_args!("# tick {number}"))?;
        }
        print_rope(&game, args, out)?;
    }
    Ok(())
}

fn print_rope(game: &RopeGame, args: &Args, out: &mut Output) -> io::Result<()> {
    if !args.json {
        for node in game.nodes() {
            out.line(format_args!("{:.6} {:.6} lap {}", node.x, node.y, node.laps))?;
        }
        return out.line(footer(game.length(), game.is_solved(), None));
    }
    let point = |(x, y), laps| JsonPoint { x, y, side: None, laps };
    out.json(&RopeState {
        nodes: game.nodes().map(|node| point((node.x, node.y), Some(node.laps))).collect(),
        robot: point(game.robot(), None),
        length: six_decimals(game.length()),
        solved: game.is_solved(),
    })
}
