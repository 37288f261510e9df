//! The browser's history and address bar.
//!
//! So that Back goes back a screen, the game adds an entry to the history for each screen that is
//! open above the first. Each entry's state is the number of the game's entries below it. One entry
//! that is added again after each Back would not do, because Chrome skips an entry that was not
//! added in answer to a key or a tap.

use wasm_bindgen::JsValue;
use web_sys::js_sys::decode_uri_component;

use super::dom::{is_in_frame, window};
use crate::screens::Machine;

pub(super) struct History {
    browser: web_sys::History,
    /// The state of the current entry.
    depth: usize,
    /// The game has asked to return to its first entry, and the browser has not yet done so.
    is_returning: bool,
    /// The name of the puzzle that a link opened, and the link's `#` part, while that puzzle is open.
    link: Option<(String, String)>,
}

impl History {
    pub fn new(machine: &mut Machine) -> Result<Self, JsValue> {
        let mut history =
            Self { browser: window().history()?, depth: 0, is_returning: false, link: None };
        history.depth = history.state().unwrap_or(0);
        history.follow_link(machine);
        Ok(history)
    }

    /// The browser has moved to another entry of this page.
    pub fn arrive(&mut self, machine: &mut Machine) {
        let state = self.state();
        let before = std::mem::replace(&mut self.depth, state.unwrap_or(0));
        let was_returning = std::mem::take(&mut self.is_returning);
        if state.is_none() {
            // The game did not make this entry, so the player has followed a link.
            self.follow_link(machine);
        } else if self.depth < before && !was_returning && machine.depth() > 0 {
            machine.go_back();
        }
    }

    /// Makes the entries and the address match the screens that are open.
    pub fn follow(&mut self, machine: &Machine) {
        if self.is_returning {
            return;
        }
        // A frame shares its history with the page round it, which must keep its own Back.
        let wanted = if is_in_frame() { 0 } else { machine.depth() };
        while self.depth < wanted && self.browser.push_state(&(self.depth + 1).into(), "").is_ok() {
            self.depth += 1;
        }
        // Otherwise a reload would bring back a puzzle that the player has left.
        self.link.take_if(|(name, _)| *name != machine.subject());
        let hash = self.link.as_ref().map_or("", |(_, hash)| hash);
        if window().location().hash().is_ok_and(|shown| shown != hash) {
            self.replace_entry(hash);
        }
        // Spare entries do no harm until the first screen, where Back must leave the site.
        if wanted == 0 && self.depth > 0 {
            self.is_returning = self.browser.go_with_delta(-(self.depth as i32)).is_ok();
        }
    }

    fn follow_link(&mut self, machine: &mut Machine) {
        let hash = window().location().hash().unwrap_or_default();
        self.replace_entry("");
        if hash.len() > 1 {
            machine.follow_link(&decode_uri_component(&hash).map_or(hash.clone(), String::from));
            self.link = Some((machine.subject(), hash));
        }
    }

    fn state(&self) -> Option<usize> {
        Some(self.browser.state().ok()?.as_f64()? as usize)
    }

    fn replace_entry(&self, hash: &str) {
        let address = window().location().href().unwrap_or_default();
        let address = format!("{}{hash}", address.split('#').next().unwrap_or_default());
        // Safari refuses a page that does this too often. The next update tries again.
        let _ = self.browser.replace_state_with_url(&self.depth.into(), "", Some(&address));
    }
}
