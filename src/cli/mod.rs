//! The command line. Each command has its own file, and `input` and `output` hold what they share.

mod check;
mod escape;
mod generate;
mod input;
mod output;
mod refine;
mod render;
mod review;
mod schema;
mod share;
mod sheet;
mod solve;
mod trace;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::level::is_printable;
use output::{Failure, Printer, Verdict, message};

const EXAMPLES: &str = "\
Examples:
  tautline                                  play the campaign
  tautline edit mine.toml                   make a puzzle
  tautline check mine.toml                  prove it
  tautline share mine.toml                  print a code for a friend
  tautline trace mine.toml U4RD             print the wire after a walk

Exit codes: 0 fine, 1 the answer is no, 2 bad input or usage, 3 the search gave up.
Progress and settings go in the usual folders, or under TAUTLINE_HOME if that is set.";

/// A puzzle game about a robot and its taut wire. With no command, opens the game.
#[derive(Parser)]
#[command(name = "tautline", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Window(window::Command),
    Trace(trace::Args),
    Solve(solve::Args),
    Check(check::Args),
    Refine(refine::Args),
    Render(render::Args),
    Share(share::Args),
    Generate(generate::Args),
    /// Print the JSON Schema of a puzzle file, for completion in TOML editors
    #[command(after_help = "Example:\n  tautline schema > puzzle.schema.json")]
    Schema,
    /// Print the licences of Tautline and of its typeface
    #[command(after_help = "Example:\n  tautline licences")]
    Licences,
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(tautline completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// The whole of the `tautline` program. It is not part of the library's interface.
#[doc(hidden)]
pub fn run_program() -> ExitCode {
    let command = Cli::try_parse().unwrap_or_else(|error| exit_with_usage(&error)).command;
    let mut out = Printer::new();
    let result = match command {
        None => window::run(None, &mut out),
        Some(Command::Window(command)) => window::run(Some(command), &mut out),
        Some(Command::Trace(args)) => trace::run(&args, &mut out),
        Some(Command::Solve(args)) => solve::run(&args, &mut out),
        Some(Command::Check(args)) => check::run(&args, &mut out),
        Some(Command::Generate(args)) => generate::run(args, &mut out),
        Some(Command::Refine(args)) => refine::run(&args, &mut out),
        Some(Command::Render(args)) => render::run(&args),
        Some(Command::Share(args)) => share::run(&args, &mut out),
        Some(Command::Schema) => schema::run(&mut out),
        Some(Command::Licences) => licences(&mut out),
        Some(Command::Completions { shell }) => completions(shell, &mut out),
    };
    out.finish(result)
}

/// Prints clap's error and exits. The error quotes the arguments, which a shell wildcard may have
/// filled with untrusted file names, so characters that a terminal would act on are escaped.
fn exit_with_usage(error: &clap::Error) -> ! {
    if std::env::args_os().all(|argument| argument.to_string_lossy().chars().all(is_printable))
        || !error.use_stderr()
    {
        error.exit();
    }
    message(escape::text(error.render().to_string().trim_end()));
    std::process::exit(error.exit_code())
}

fn licences(out: &mut Printer) -> Result<Verdict, Failure> {
    out.line(format_args!("Tautline\n\n{}", include_str!("../../LICENSE")))?;
    out.line(format_args!("The typeface, Inter\n\n{}", crate::scene::font::LICENCE.trim_end()))?;
    Ok(Verdict::Fine)
}

fn completions(shell: clap_complete::Shell, out: &mut Printer) -> Result<Verdict, Failure> {
    // clap_complete panics on a closed pipe, so let it write to memory first.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "tautline", &mut script);
    out.line(String::from_utf8_lossy(&script).trim_end())?;
    Ok(Verdict::Fine)
}
