//! Keeping the system's libraries off the player's terminal.

use filedescriptor::{FileDescriptor, StdioDescriptor};

/// Runs `work` with standard error shut: ALSA and the graphics drivers grumble there as they probe.
pub(super) fn hushed<T>(work: impl FnOnce() -> T) -> T {
    let null = std::fs::File::options().write(true).open("/dev/null").ok();
    let saved =
        null.and_then(|null| FileDescriptor::redirect_stdio(&null, StdioDescriptor::Stderr).ok());
    let result = work();
    if let Some(saved) = saved {
        let _ = FileDescriptor::redirect_stdio(&saved, StdioDescriptor::Stderr);
    }
    result
}
