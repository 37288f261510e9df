//! The whole list of what a host is asked to do.

use super::{JobId, Task};
use crate::sound::{Mix, Sound};
use crate::ui::Clipboard;

#[derive(Debug)]
pub(crate) enum Request {
    Play(Sound),
    /// The music or a volume has changed.
    Mix(Mix),
    Clipboard(Clipboard),
    /// Let the player choose files, and hand each to the machine as if it were dropped.
    ChooseFiles,
    /// The player now has something to lose, so ask the browser not to delete what is stored.
    KeepStorage,
    /// Open the game's page in a new tab of the browser.
    OpenTab,
    /// For a screen reader to say.
    Announce(String),
    /// A result, for standard output.
    Print(String),
    /// A message, for standard error.
    Log(String),
    /// Run the task away from the screen, and hand the machine each answer.
    Start(JobId, Box<Task>),
    Cancel(JobId),
}
