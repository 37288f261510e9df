//! The whole list of what a host is asked to do.

use super::{JobId, Task};
use crate::sound::Sound;
use crate::ui::Clipboard;

#[derive(Debug)]
pub(crate) enum Request {
    /// At a volume up to [`MAX_VOLUME`](crate::save::MAX_VOLUME).
    Play(Sound, u8),
    Clipboard(Clipboard),
    /// A result, for standard output.
    Print(String),
    /// A message, for standard error.
    Log(String),
    /// Run the task away from the screen, and hand the machine each answer.
    Start(JobId, Box<Task>),
    Cancel(JobId),
}
