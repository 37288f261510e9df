//! Standard output and error. A closed pipe must not end the game.

use std::io::Write;

use filedescriptor::{FileDescriptor, StdioDescriptor};

pub(super) fn print(result: &str) {
    let _ = writeln!(std::io::stdout(), "{result}");
}

pub(super) fn log(message: &str) {
    let _ = writeln!(std::io::stderr(), "{message}");
}

/// Runs `work` with standard error shut: the graphics drivers grumble there as they probe.
pub(super) fn without_stderr<T>(work: impl FnOnce() -> T) -> T {
    let null = std::fs::File::options().write(true).open("/dev/null").ok();
    let saved =
        null.and_then(|null| FileDescriptor::redirect_stdio(&null, StdioDescriptor::Stderr).ok());
    let result = work();
    if let Some(saved) = saved {
        let _ = FileDescriptor::redirect_stdio(&saved, StdioDescriptor::Stderr);
    }
    result
}
