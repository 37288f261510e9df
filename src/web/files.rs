//! Files in the browser's local storage, and files that come from and go to the player's own.

use std::io;
use std::path::{Path, PathBuf};

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::js_sys::{Array, Reflect, Uint8Array};
use web_sys::{Blob, BlobPropertyBag, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::dom::{document, element, is_in_frame, matches, window};
use crate::level::MAX_BYTES;
use crate::save::Backend;
use crate::screens::StorageRisk;

/// The start of each storage key, since other pages of the site share the storage.
const PREFIX: &str = "tautline/";

/// A byte is stored as the character of that number, so plain text stays as it is.
pub(super) struct LocalStorage(Option<web_sys::Storage>);

fn key_of(name: &Path) -> String {
    format!("{PREFIX}{}", name.display())
}

fn refused(_: JsValue) -> io::Error {
    io::Error::other("the browser refused")
}

impl LocalStorage {
    pub fn new() -> Self {
        Self(window().local_storage().ok().flatten())
    }

    pub fn is_blocked(&self) -> bool {
        self.0.is_none()
    }
}

impl Backend for LocalStorage {
    fn names(&self) -> Vec<PathBuf> {
        let keys =
            self.0.iter().flat_map(|local| (0..).map_while(|index| local.key(index).ok()?));
        keys.filter_map(|key| key.strip_prefix(PREFIX).map(PathBuf::from)).collect()
    }

    fn get(&self, name: &Path) -> Option<Vec<u8>> {
        let text = self.0.as_ref()?.get_item(&key_of(name)).ok()??;
        Some(text.chars().map(|c| c as u8).collect())
    }

    fn set(&self, name: &Path, bytes: &[u8]) -> io::Result<()> {
        let local = self.0.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        let text: String = bytes.iter().copied().map(char::from).collect();
        let full = |_| io::Error::new(io::ErrorKind::StorageFull, "the browser's storage is full");
        local.set_item(&key_of(name), &text).map_err(full)
    }

    fn unset(&self, name: &Path) -> io::Result<()> {
        self.0.iter().try_for_each(|local| local.remove_item(&key_of(name)).map_err(refused))
    }

    fn download(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let parts = Array::of1(&Uint8Array::from(bytes));
        // With no type, a phone takes the file for plain text and adds `.txt` to its name.
        let options = BlobPropertyBag::new();
        options.set_type("application/octet-stream");
        let blob =
            Blob::new_with_u8_array_sequence_and_options(&parts, &options).map_err(refused)?;
        let link: HtmlAnchorElement =
            document().create_element("a").map_err(refused)?.unchecked_into();
        link.set_href(&Url::create_object_url_with_blob(&blob).map_err(refused)?);
        link.set_download(name);
        link.click();
        Ok(())
    }
}

/// No browser tells a page that its storage will be deleted, so this goes by WebKit's published
/// rules. WebKit is the engine of Safari, and of the other browsers on an iPhone too.
pub(super) fn storage_risk() -> Option<StorageRisk> {
    let vendor = Reflect::get(&window().navigator(), &"vendor".into()).ok()?.as_string()?;
    // A frame can reach its own `<iframe>` element only if the page round it has the same origin.
    let is_embedded = is_in_frame() && !matches!(window().frame_element(), Ok(Some(_)));
    let is_installed = matches("(display-mode: standalone)");
    match vendor.starts_with("Apple") {
        true if is_embedded => Some(StorageRisk::InAFrame),
        true if !is_installed => Some(StorageRisk::AfterAWeek),
        _ => None,
    }
}

/// Asks the browser not to delete the site's storage when the disk is short of room.
pub(super) fn ask_to_keep_storage() {
    // Over plain HTTP there is no manager.
    let manager = Some(window().navigator().storage()).filter(|it| !it.is_undefined());
    if let Some(Ok(answer)) = manager.map(|manager| manager.persist()) {
        spawn_local(async { drop(JsFuture::from(answer).await) });
    }
}

pub(super) fn chooser() -> HtmlInputElement {
    element("files")
}

/// Stops a byte past the size limit.
pub(super) async fn read(file: &File) -> Result<Vec<u8>, JsValue> {
    let start = file.slice_with_i32_and_i32(0, MAX_BYTES as i32 + 1)?;
    Ok(Uint8Array::new(&JsFuture::from(start.array_buffer()).await?).to_vec())
}
