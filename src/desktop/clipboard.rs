//! The system's clipboard, on a thread of its own: the program that holds the text may be slow to give it.

use std::sync::mpsc::{Receiver, Sender, channel};

use crate::ui::Clipboard;

pub(super) struct SystemClipboard {
    requests: Sender<Clipboard>,
    pastes: Receiver<String>,
}

impl SystemClipboard {
    pub fn new() -> Self {
        let ((requests, asked), (paste, pastes)) = (channel(), channel());
        std::thread::spawn(move || {
            let Ok(mut clipboard) = arboard::Clipboard::new() else { return };
            for request in asked {
                match request {
                    Clipboard::Copy(text) => drop(clipboard.set_text(text)),
                    Clipboard::Paste => drop(clipboard.get_text().map(|text| paste.send(text))),
                }
            }
        });
        Self { requests, pastes }
    }

    pub fn ask(&self, request: Clipboard) {
        let _ = self.requests.send(request);
    }

    pub fn next_paste(&self) -> Option<String> {
        self.pastes.try_recv().ok()
    }
}
