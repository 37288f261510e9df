//! The clipboard. Where the page may not use it, as in a frame, the player is asked to.

use wasm_bindgen::JsValue;
use wasm_bindgen_futures::{JsFuture, spawn_local};

use super::dom::{Deliver, window};
use crate::ui::{Clipboard, ClipboardResult};

pub(super) fn ask(request: Clipboard, deliver: Deliver) {
    // It is asked at once, while the key or tap that allows it is still fresh.
    let clipboard = Some(window().navigator().clipboard()).filter(|it| !it.is_undefined());
    match request {
        Clipboard::Copy(text) => {
            let asked = clipboard.map(|clipboard| JsFuture::from(clipboard.write_text(&text)));
            spawn_local(async move {
                let result = if answer(asked).await.is_some() {
                    ClipboardResult::Copied
                } else {
                    let _ = window().prompt_with_message_and_default("Copy this:", &text);
                    ClipboardResult::NotCopied(text)
                };
                deliver(&|machine| machine.clipboard_result(result.clone()));
            })
        }
        Clipboard::Paste => {
            let asked = clipboard.map(|clipboard| JsFuture::from(clipboard.read_text()));
            spawn_local(async move {
                let text = answer(asked).await.and_then(|text| text.as_string());
                if let Some(text) =
                    text.or_else(|| window().prompt_with_message("Paste here:").ok()?)
                {
                    deliver(&|machine| {
                        machine.clipboard_result(ClipboardResult::Pasted(text.clone()))
                    });
                }
            })
        }
    }
}

async fn answer(asked: Option<JsFuture>) -> Option<JsValue> {
    asked?.await.ok()
}
