//! The clipboard. Where the page may not use it, the player is asked to copy or paste by hand.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{ClipboardEvent, HtmlDocument};

use super::dom::{Deliver, document, window};
use crate::ui::{Clipboard, ClipboardResult};

pub(super) fn ask(request: Clipboard, deliver: Deliver) {
    // It is asked at once, while the key or tap that allows it is still fresh.
    let clipboard = Some(window().navigator().clipboard()).filter(|it| !it.is_undefined());
    match request {
        Clipboard::Copy(text) => {
            let asked = clipboard.map(|clipboard| JsFuture::from(clipboard.write_text(&text)));
            spawn_local(async move {
                let result = if answer(asked).await.is_some() || copy_by_command(&text) {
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

/// Copies in the older way, which a frame may use even if its page has not allowed the clipboard.
fn copy_by_command(text: &str) -> bool {
    let (document, text) = (document().unchecked_into::<HtmlDocument>(), text.to_owned());
    let supply = Closure::<dyn Fn(ClipboardEvent)>::new(move |event: ClipboardEvent| {
        event.prevent_default();
        event.clipboard_data().map(|data| data.set_data("text/plain", &text));
    });
    document.set_oncopy(Some(supply.as_ref().unchecked_ref()));
    let is_copied = document.exec_command("copy").unwrap_or(false);
    document.set_oncopy(None);
    is_copied
}
