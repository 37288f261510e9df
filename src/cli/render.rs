//! `tautline render`

use std::path::PathBuf;

use super::input;
use super::output::{Failure, ProgressMeter, Verdict, message, write_file};
use super::sheet;
use super::trace::read_moves;
use crate::export::{GifWriter, Poster, png, svg};
use crate::level::input::PathContents;
use crate::level::moves::Walk;
use crate::level::{Mode, Puzzle, moves, printable};
use crate::picture::{Picture, WIDTHS};
use crate::rules::{Game, RopeGame};
use crate::scene::{Ambience, BENDS_IN_A_STILL, Scene, Stage};

/// How long a GIF shows a usual frame, the first and the last, in hundredths of a second.
const FRAME: u16 = 5;
const FIRST_FRAME: u16 = 70;
const LAST_FRAME: u16 = 200;
const FRAMES_A_MOVE: usize = 3;
const TICKS_A_FRAME: usize = 3;
/// The most frames in a GIF. A longer play is sped up to fit.
const MAX_FRAMES: usize = 900;
/// The most cells drawn over all frames. One frame of the largest map can take seconds, so large
/// maps get fewer frames.
const MAX_CELLS_DRAWN: usize = 8 << 20;

/// Draw a puzzle as SVG, PNG or animated GIF, with no display
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tautline render mine.toml -o mine.svg\n  \
    tautline render mine.toml U4RD -o walk.gif\n  tautline render my-puzzles -o sheet.png")]
pub(super) struct Args {
    /// A puzzle file or code; or a folder or zip, for a contact sheet
    file: PathBuf,
    /// A move string, or - for standard input. A GIF without one plays the file's solution
    moves: Option<String>,
    /// The picture to write: .svg, .png or .gif
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The width in pixels
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u32).range(i64::from(*WIDTHS.start())..=i64::from(*WIDTHS.end())))]
    width: Option<u32>,
}

/// A callback that gets each frame but the last, with the fraction of the play that is done.
type FrameSink<'a> = &'a mut dyn FnMut(&Scene, f64) -> std::io::Result<()>;

pub(super) fn run(args: &Args) -> Result<Verdict, Failure> {
    let name = printable(&args.output.to_string_lossy());
    let kind = args.output.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if !["svg", "png", "gif"].contains(&kind.as_str()) {
        return Err(Failure::Other(format!(
            "cannot tell what `{name}` is; end it in .svg, .png or .gif"
        )));
    }
    input::protect(&args.file, &args.output)?;
    let puzzle = match input::open(&args.file) {
        PathContents::One(entry) => entry.puzzle()?,
        PathContents::Collection(_) if kind == "gif" || args.moves.is_some() => {
            return Err(Failure::Other(
                "a contact sheet is a still, with no moves; write it as .svg or .png".into(),
            ));
        }
        PathContents::Collection(entries) => {
            let (scene, title, verdict) = sheet::draw(&args.file, entries, args.width)?;
            let bytes = if kind == "svg" { svg(&scene, &title).into_bytes() } else { png(&scene)? };
            write_file(&args.output, &bytes)?;
            return Ok(verdict);
        }
    };
    let moves = match &args.moves {
        Some(argument) => read_moves(argument)?,
        None => puzzle.solution.clone().filter(|_| kind == "gif").unwrap_or_default(),
    };
    let poster = Poster::new(&puzzle, args.width);
    let play = if puzzle.mode == Mode::Rope { play_rope } else { play_wire };
    let bytes = match kind.as_str() {
        "svg" => svg(&play(&puzzle, &moves, &poster, None)?, &puzzle.title).into_bytes(),
        "png" => png(&play(&puzzle, &moves, &poster, None)?)?,
        _ => {
            let (first, progress) =
                (play(&puzzle, "", &poster, None)?, ProgressMeter::new("rendering"));
            let mut gif_writer = GifWriter::new(&first)?;
            gif_writer.add(&first, FIRST_FRAME)?;
            let mut on_frame = |scene: &Scene, share| {
                progress.show(share, String::new);
                gif_writer.add(scene, FRAME)
            };
            let last = play(&puzzle, &moves, &poster, Some(&mut on_frame))?;
            gif_writer.add(&last, LAST_FRAME)?;
            gif_writer.finish()?
        }
    };
    write_file(&args.output, &bytes)?;
    Ok(Verdict::Fine)
}

fn max_frames(puzzle: &Puzzle) -> usize {
    MAX_FRAMES.min(MAX_CELLS_DRAWN / puzzle.board.extent.area())
}

fn ambience(frame: usize) -> Ambience {
    Ambience { time: frame as f32 * f32::from(FRAME) / 100.0, energy: 1.0 }
}

fn play_wire(
    puzzle: &Puzzle,
    text: &str,
    poster: &Poster<'_>,
    mut on_frame: Option<FrameSink<'_>>,
) -> Result<Scene, Failure> {
    let (Walk { steps, active }, mut game) = (puzzle.read_walk(text)?, Game::start(puzzle));
    let stride = (steps.len() * FRAMES_A_MOVE).div_ceil(max_frames(puzzle));
    let mut first_refusal = None;
    for (index, &step) in steps.iter().enumerate() {
        let frames = (index * FRAMES_A_MOVE..(index + 1) * FRAMES_A_MOVE)
            .filter(|frame| frame % stride == 0);
        for frame in frames {
            let Some(on_frame) = &mut on_frame else { break };
            if game.preview(&[step], |_, allowed| allowed == 1) {
                let progress = (frame % FRAMES_A_MOVE) as f64 / FRAMES_A_MOVE as f64;
                let stage = Stage::of_move(game.position(), step, progress);
                let status = Picture::of(&game).status();
                let scene = poster.scene(&stage, &status, ambience(frame / stride));
                on_frame(&scene, index as f64 / steps.len() as f64)?;
            }
        }
        first_refusal =
            first_refusal.or(game.step_with(step, drop).err().map(|(why, _)| (index + 1, why)));
    }
    if let Some((number, reason)) = first_refusal {
        message(format_args!(
            "move {number} was refused: {reason}; `tautline trace` lists every refusal"
        ));
    }
    match (puzzle.twin(), game.wire().bend_count()) {
        (None, bends) if bends > BENDS_IN_A_STILL => {
            message(format_args!("only the wire's last {BENDS_IN_A_STILL} bends are drawn"));
        }
        (Some(_), bends) if bends > 2 * BENDS_IN_A_STILL + 1 => {
            message(format_args!("only the {BENDS_IN_A_STILL} bends nearest each twin are drawn"));
        }
        _ => {}
    }
    game.set_active(active);
    Ok(Picture::of(&game).scene(poster, Ambience::default()))
}

fn play_rope(
    puzzle: &Puzzle,
    text: &str,
    poster: &Poster<'_>,
    mut on_frame: Option<FrameSink<'_>>,
) -> Result<Scene, Failure> {
    let (runs, mut game) = (moves::parse_runs(text)?, RopeGame::start(puzzle));
    let ticks: Vec<_> = moves::ticks(&runs).collect();
    let frames = if on_frame.is_some() { max_frames(puzzle) } else { 1 };
    let stride = ticks.len().div_ceil(frames).max(TICKS_A_FRAME);
    let scene = |game: &RopeGame, ambience| Picture::of_rope(game).scene(poster, ambience);
    for (frame, held) in ticks.chunks(stride).enumerate() {
        game.run(held.iter().copied());
        if let Some(on_frame) = on_frame.as_mut().filter(|_| !game.is_solved()) {
            on_frame(&scene(&game, ambience(frame)), (frame * stride) as f64 / ticks.len() as f64)?;
        }
    }
    Ok(scene(&game, Ambience::default()))
}
