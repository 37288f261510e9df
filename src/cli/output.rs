//! A command's output: results go to standard output, and messages and progress to standard error.
//! This module also chooses the exit code.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::escape;
use crate::atomic::write_atomically;
use crate::level::{MovesError, PuzzleError, printable};
use crate::solve::{Budget, Limit};

/// The result of a command that ran to its end. It decides the exit code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Verdict {
    // Ordered from best to worst. With several files, the worst verdict is the command's.
    #[default]
    #[serde(rename = "ok")]
    Fine,
    GaveUp,
    #[serde(rename = "failed")]
    No,
    BadInput,
}

/// An error that stops a command. It is printed, and the exit code is 2.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
    #[cfg(feature = "game")]
    #[error(transparent)]
    Desktop(#[from] crate::desktop::DesktopError),
    #[error("error: in the moves, {0}")]
    Moves(#[from] MovesError),
    #[error("error: cannot write the result: {0}")]
    Write(#[from] io::Error),
    #[error("error: {0}")]
    Other(String),
}

pub(super) struct Printer(BufWriter<Stdout>);

impl Printer {
    pub fn new() -> Self {
        Self(BufWriter::new(io::stdout()))
    }

    pub fn line(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.0, "{line}")
    }

    /// Prints `text` with no line end, and flushes.
    pub fn start_line(&mut self, text: impl Display) -> io::Result<()> {
        write!(self.0, "{text}")?;
        self.flush()
    }

    /// Prints a line and flushes. A closed pipe is ignored, so that the command still reaches its
    /// verdict.
    pub fn line_now(&mut self, line: impl Display) -> io::Result<()> {
        match self.line(line).and_then(|()| self.flush()) {
            Err(error) if is_closed_pipe(&error) => Ok(()),
            written => written,
        }
    }

    pub fn json(&mut self, value: &impl serde::Serialize) -> io::Result<()> {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut self.0, escape::Json))?;
        self.line("")
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }

    pub fn finish(mut self, result: Result<Verdict, Failure>) -> ExitCode {
        let result = match (result, self.flush()) {
            // A closed pipe does not change the exit code of a command that has reached a verdict.
            (Ok(_), Err(error)) if !is_closed_pipe(&error) => Err(error.into()),
            (result, _) => result,
        };
        ExitCode::from(match result {
            Ok(Verdict::Fine) => 0,
            Ok(Verdict::No) => 1,
            Ok(Verdict::BadInput) => 2,
            Ok(Verdict::GaveUp) => 3,
            Err(Failure::Write(error)) if is_closed_pipe(&error) => 0,
            Err(failure) => {
                message(failure);
                2
            }
        })
    }
}

/// Writes a file atomically: `path` is replaced completely or not at all.
pub(super) fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    write_atomically(path, bytes).map_err(|error| {
        let name = printable(&path.to_string_lossy());
        let help = "name a file in a folder that you may write to";
        Failure::Other(format!("cannot write `{name}`: {error}; {help}"))
    })
}

pub(super) fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Prints a line to standard error. Unlike `eprintln!`, this does not panic on a closed pipe.
pub(super) fn message(text: impl Display) {
    let _ = writeln!(io::stderr(), "{text}");
}

pub(super) fn plural(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The states that one search visited, and the limit that stopped it if it gave up.
#[derive(Clone, Copy)]
pub(super) struct Spent {
    pub states: u64,
    pub limit: Limit,
}

impl Spent {
    pub fn of(budget: &Budget<'_>) -> Self {
        Self { states: budget.states, limit: budget.limit }
    }

    pub fn gave_up(self) -> String {
        let limit = match self.limit {
            Limit::States => "",
            Limit::Work => ", at the limit on work",
            Limit::Memory => ", at the limit of 2 GiB of memory",
        };
        format!("gave up after {}{limit}", plural(self.states, "state"))
    }
}

/// A progress bar that appears only on a terminal, and only after 300 ms.
pub(super) struct ProgressMeter(ProgressBar);

impl ProgressMeter {
    pub fn new(label: &str) -> Self {
        let style = ProgressStyle::with_template(&format!("{label} {{wide_bar}} {{msg}}"));
        Self(ProgressBar::new(1000).with_style(style.unwrap_or(ProgressStyle::default_bar())))
    }

    /// Updates the bar. It always returns `true` ("carry on"), so that it can be a search's
    /// progress callback.
    pub fn show(&self, share: f64, note: impl FnOnce() -> String) -> bool {
        if !self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(300) {
            self.0.set_position((share * 1000.0) as u64);
            self.0.set_message(note());
        }
        true
    }

    /// Hides the bar while `print` runs.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }

    pub fn show_search(&self, states: u64, share: f64) -> bool {
        self.show(share, || format!("{states} states, {:.0}% of the budget", share * 100.0))
    }
}

impl Drop for ProgressMeter {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn giving_up_names_the_limit() {
        let words = |limit| Spent { states: 9, limit }.gave_up();
        assert_eq!(words(Limit::States), "gave up after 9 states");
        assert_eq!(words(Limit::Work), "gave up after 9 states, at the limit on work");
        assert_eq!(words(Limit::Memory), "gave up after 9 states, at the limit of 2 GiB of memory");
    }
}
