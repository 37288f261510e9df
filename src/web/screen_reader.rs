//! Giving the screen to screen readers: an unseen element with an ARIA role over each thing on the
//! canvas, and a live region for announcements.

use std::collections::BTreeMap;

use wasm_bindgen::JsCast;
use web_sys::{Event, FocusOptions, HtmlElement};

use super::dom::{document, element, window};
use crate::ui::{Element, Outline, Role};

#[derive(Default)]
pub(super) struct ScreenReader {
    shown: Outline,
    /// An element lasts as long as its id does, so that a screen reader keeps its place.
    nodes: BTreeMap<String, HtmlElement>,
}

/// The id of the element that `event` is for, if it is for one.
pub(super) fn target_id(event: &Event) -> Option<String> {
    event.target()?.dyn_into::<HtmlElement>().ok()?.get_attribute("data-id")
}

/// Whether `event` is for an element that no real pointer could reach.
pub(super) fn is_for_unseen(event: &Event) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<HtmlElement>().ok());
    target.is_some_and(|target| target.class_name() == "unseen")
}

/// Each announcement is a new line of a log, so that one which repeats the last is read out too.
pub(super) fn announce(words: &str) {
    let (log, Ok(line)) =
        (element::<HtmlElement>("announcements"), document().create_element("div"))
    else {
        return;
    };
    line.set_text_content(Some(words));
    let _ = log.append_child(&line);
    log.first_element_child()
        .filter(|_| log.child_element_count() > 8)
        .inspect(|oldest| oldest.remove());
}

impl ScreenReader {
    pub fn show(&mut self, mut outline: Outline) {
        // The page has a real field for this.
        let field = outline.elements.extract_if(.., |it| it.role == Role::Field).last();
        if let Some(field) = &field {
            let _ = element::<HtmlElement>("field").set_attribute("aria-label", &field.label);
        }
        if outline == self.shown {
            return;
        }
        let mut old = std::mem::take(&mut self.nodes);
        let mut order = Vec::<web_sys::Node>::new();
        for (index, wanted) in outline.elements.iter().enumerate() {
            let fresh = || Some(document().create_element("div").ok()?.unchecked_into());
            let Some(node) = old.remove(&wanted.id).or_else(fresh) else { continue };
            if self.shown.elements.get(index) != Some(wanted) {
                dress(&node, wanted);
            }
            order.push(node.clone().into());
            self.nodes.insert(wanted.id.clone(), node);
        }
        // Moving the element that has the focus would make a screen reader name it again.
        old.values().for_each(|gone| gone.remove());
        let parent = element::<HtmlElement>("controls");
        let mut next = parent.first_child();
        for node in order {
            match next.as_ref() == Some(&node) {
                true => next = node.next_sibling(),
                false => drop(parent.insert_before(&node, next.as_ref())),
            }
        }
        let focus = outline.focus.as_ref().and_then(|id| self.nodes.get(id));
        // A game in a frame must not take the focus from the page round it.
        if let Some(node) =
            focus.filter(|_| field.is_none() && document().has_focus().unwrap_or(false))
        {
            let options = FocusOptions::new();
            options.set_prevent_scroll(true);
            let _ = node.focus_with_options(&options);
        }
        self.shown = outline;
    }
}

fn dress(node: &HtmlElement, element: &Element) {
    let (role, state): (_, &[_]) = match element.role {
        Role::Heading => ("heading", &[("aria-level", "1".into())]),
        Role::Text | Role::Entry | Role::Group | Role::Stick | Role::Field => ("paragraph", &[]),
        Role::Button => ("button", &[]),
        Role::Choice(is_on) => ("button", &[("aria-pressed", is_on.to_string())]),
        Role::Toggle(is_on) => ("switch", &[("aria-checked", is_on.to_string())]),
        Role::Slider { value, most } => {
            ("slider", &[("aria-valuenow", value.to_string()), ("aria-valuemax", most.to_string())])
        }
        Role::Board => ("application", &[]),
    };
    let (rect, scale) = (element.rect.unwrap_or_default(), window().device_pixel_ratio() as f32);
    let (at, size) = (rect.min / scale, (rect.size() / scale).max(glam::Vec2::ONE));
    let usual = [
        ("data-id", element.id.clone()),
        ("role", role.into()),
        ("aria-description", element.description()),
        ("tabindex", if element.is_focusable { "0" } else { "-1" }.into()),
        ("class", if element.rect.is_some() { "" } else { "unseen" }.into()),
    ];
    for (name, value) in usual.iter().chain(state) {
        let _ = node.set_attribute(name, value);
    }
    // These two roles take no name from their text.
    if matches!(element.role, Role::Board | Role::Slider { .. }) {
        let _ = node.set_attribute("aria-label", &element.label);
    }
    node.set_text_content(Some(&element.label));
    node.style().set_css_text(&format!(
        "left:{}px;top:{}px;width:{}px;height:{}px",
        at.x, at.y, size.x, size.y
    ));
}
