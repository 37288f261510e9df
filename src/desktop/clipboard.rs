//! The system's clipboard. It has its own thread, because the program that holds the text may be
//! slow to give it.

use std::sync::mpsc::{Receiver, Sender, channel};

use crate::ui::{Clipboard, ClipboardResult};

pub(super) struct SystemClipboard {
    requests: Sender<Clipboard>,
    results: Receiver<ClipboardResult>,
}

impl SystemClipboard {
    pub fn new() -> Self {
        let ((requests, asked), (report, results)) = (channel(), channel());
        std::thread::spawn(move || {
            let mut clipboard = arboard::Clipboard::new().ok();
            for request in asked {
                let result = match (request, clipboard.as_mut()) {
                    (Clipboard::Copy(text), clipboard) => {
                        let is_copied = clipboard.is_some_and(|it| it.set_text(&text).is_ok());
                        if is_copied {
                            ClipboardResult::Copied
                        } else {
                            ClipboardResult::NotCopied(text)
                        }
                    }
                    (Clipboard::Paste, clipboard) => ClipboardResult::Pasted(
                        clipboard.and_then(|it| it.get_text().ok()).unwrap_or_default(),
                    ),
                };
                let _ = report.send(result);
            }
        });
        Self { requests, results }
    }

    pub fn ask(&self, request: Clipboard) {
        let _ = self.requests.send(request);
    }

    pub fn next_result(&self) -> Option<ClipboardResult> {
        self.results.try_recv().ok()
    }
}
