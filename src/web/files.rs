//! Files in the browser's local storage, and files that come from and go to the player's own.

use std::cell::Cell;
use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::{Array, Uint8Array};
use web_sys::{Blob, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::dom::{document, element, window};
use crate::level::MAX_BYTES;
use crate::save::{Files, Memory, OUTBOX};

/// Before each file's name, since other pages of the site share the storage.
const PREFIX: &str = "tautline/";
const BLOCKED: &str = "This browser does not let the page store anything. Play goes on; \
    to keep your wins, export them in Settings before you leave.";
const FULL: &str = "There is no room to store this, so it lasts only until you leave the page.";

/// A byte is stored as the character of that number, so plain text stays as it is.
pub(super) struct BrowserFiles {
    local: Option<web_sys::Storage>,
    /// What is not stored.
    memory: Memory,
    notice: Cell<Option<&'static str>>,
}

fn key_of(name: &Path) -> String {
    format!("{PREFIX}{}", name.display())
}

impl BrowserFiles {
    pub fn new() -> Self {
        let local = window().local_storage().ok().flatten();
        Self { notice: local.is_none().then_some(BLOCKED).into(), local, memory: Memory::default() }
    }

    pub fn take_notice(&self) -> Option<&'static str> {
        self.notice.take()
    }

    /// Gives a path to a file from outside, without storing it.
    pub fn borrow_file(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = Path::new("opened").join(name);
        self.memory.borrow_mut().insert(path.clone(), bytes.into());
        path
    }
}

impl Files for BrowserFiles {
    fn names(&self) -> Vec<PathBuf> {
        let keys =
            self.local.iter().flat_map(|local| (0..).map_while(|index| local.key(index).ok()?));
        let stored = keys.filter_map(|key| key.strip_prefix(PREFIX).map(PathBuf::from));
        stored.chain(self.memory.names()).collect()
    }

    fn get(&self, name: &Path) -> Option<Vec<u8>> {
        let stored = || self.local.as_ref()?.get_item(&key_of(name)).ok()?;
        self.memory.get(name).or_else(|| Some(stored()?.chars().map(|c| c as u8).collect()))
    }

    fn set(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        if name.starts_with(OUTBOX) || name.starts_with("tests") {
            return download(name, bytes).map_err(|_| io::Error::other("the browser refused"));
        }
        let Some(local) = &self.local else { return self.memory.set(name, bytes) };
        let text: String = bytes.iter().copied().map(char::from).collect();
        if local.set_item(&key_of(name), &text).is_ok() {
            self.memory.unset(name);
            Ok(())
        } else if name.starts_with("received") {
            // A puzzle from a friend is played all the same.
            self.notice.set(Some(FULL));
            self.memory.set(name, bytes)
        } else {
            Err(io::Error::other("the browser's storage is full"))
        }
    }

    fn unset(&self, name: &Path) {
        self.memory.unset(name);
        if let Some(local) = &self.local {
            let _ = local.remove_item(&key_of(name));
        }
    }
}

fn download(name: &Path, bytes: &[u8]) -> Result<(), JsValue> {
    let blob = Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes)))?;
    let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    link.set_href(&Url::create_object_url_with_blob(&blob)?);
    link.set_download(&name.file_name().unwrap_or_default().to_string_lossy());
    link.click();
    Ok(())
}

pub(super) fn chooser() -> HtmlInputElement {
    element("files")
}

/// Stops a byte past the size limit.
pub(super) async fn read(file: &File) -> Result<Vec<u8>, JsValue> {
    let start = file.slice_with_i32_and_i32(0, MAX_BYTES as i32 + 1)?;
    Ok(Uint8Array::new(&JsFuture::from(start.array_buffer()).await?).to_vec())
}
