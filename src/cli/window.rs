//! `tautline`, `tautline play` and `tautline edit`: the commands that open a window.

use std::path::PathBuf;

use super::output::{Failure, Printer, Verdict};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Go straight into a puzzle or a folder of them, reloading a file when it is saved
    #[command(
        after_help = "On a win it prints `solved in N moves: MOVES`.\n\nExample:\n  tautline play mine.toml"
    )]
    Play {
        /// A puzzle file, or a folder of them
        path: PathBuf,
    },
    /// Open the editor; a new name starts a new puzzle
    #[command(after_help = "Example:\n  tautline edit mine.toml")]
    Edit {
        /// The puzzle file
        file: PathBuf,
    },
    /// Measure the frame rate of the busiest levels against that of an empty frame
    #[command(hide = true)]
    MeasureFrames,
}

#[cfg(feature = "game")]
pub(super) fn run(command: Option<Command>, out: &mut Printer) -> Result<Verdict, Failure> {
    use crate::{desktop, screens::Launch};
    match command {
        None => desktop::run(&Launch::Title)?,
        Some(Command::Play { path }) => desktop::run(&Launch::Play(path))?,
        Some(Command::Edit { file }) => desktop::run(&Launch::Edit(file))?,
        Some(Command::MeasureFrames) => out.line(desktop::measure_frames()?.join("\n"))?,
    }
    Ok(Verdict::Fine)
}

#[cfg(not(feature = "game"))]
pub(super) fn run(_: Option<Command>, _: &mut Printer) -> Result<Verdict, Failure> {
    Err(Failure::Other(
        "this build has no window; install Tautline with its default features to play".into(),
    ))
}
