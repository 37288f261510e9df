//! What every part of the host needs of the page.

use wasm_bindgen::prelude::*;
use web_sys::{Document, Window, console};

use crate::screens::Machine;

/// Hands the machine a result that has arrived asynchronously.
pub(super) type Deliver = fn(&dyn Fn(&mut Machine));

/// What a worker needs to run this same version, with no more asked of the network.
#[derive(Clone)]
pub(super) struct Program {
    pub script: String,
    pub module: JsValue,
}

pub(super) fn window() -> Window {
    web_sys::window().expect("the game is in a page")
}

pub(super) fn document() -> Document {
    window().document().expect("the game is in a page")
}

/// The element of `index.html` that has this id.
pub(super) fn element<T: JsCast>(id: &str) -> T {
    document().get_element_by_id(id).expect(id).unchecked_into()
}

pub(super) fn is_in_frame() -> bool {
    window().parent().is_ok_and(|parent| parent != Some(window()))
}

/// Whether a CSS media query is true.
pub(super) fn matches(query: &str) -> bool {
    window().match_media(query).is_ok_and(|list| list.is_some_and(|list| list.matches()))
}

pub(super) fn log_panics() {
    std::panic::set_hook(Box::new(|panic| console::error_1(&panic.to_string().into())));
}
