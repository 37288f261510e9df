//! The system's dialog for choosing files. The game goes on running while it is open.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::{Duration, Instant};

use ggez::winit::window::Window;
use rfd::{AsyncFileDialog, FileHandle};

use crate::screens::Machine;

/// On Linux another program shows the dialog, and `rfd` gives the same answer when there is no such
/// program as when the player cancels. Nobody cancels within this time.
const TOO_QUICK: Duration = Duration::from_millis(500);
const NO_DIALOG: &str =
    "No file dialog opened. Install zenity, or copy the file's text and paste it here.";

pub(super) struct FileDialog {
    answer: Pin<Box<dyn Future<Output = Option<Vec<FileHandle>>>>>,
    opened: Instant,
}

impl FileDialog {
    pub fn open(window: &Window) -> Self {
        let dialog = AsyncFileDialog::new().set_title("Open puzzles or progress");
        Self { answer: Box::pin(dialog.set_parent(window).pick_files()), opened: Instant::now() }
    }

    /// Tells whether the dialog has closed. If so, it has handed the chosen files to the machine.
    pub fn poll(&mut self, machine: &mut Machine) -> bool {
        // The event loop calls this many times a second, so nothing has to wake it.
        match self.answer.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Pending => return false,
            Poll::Ready(Some(files)) => {
                files.iter().for_each(|file| machine.take_dropped(file.path().into()))
            }
            Poll::Ready(None) if cfg!(target_os = "linux") && self.opened.elapsed() < TOO_QUICK => {
                machine.app.notify(NO_DIALOG.into())
            }
            Poll::Ready(None) => {}
        }
        true
    }
}
