//! The page's own text field, laid over the game's while that is open. It brings a phone's
//! keyboard, input methods and the browser's ways of editing.

use web_sys::HtmlInputElement;

use super::dom::{element, window};
use crate::screens::Machine;

pub(super) struct Field(HtmlInputElement);

impl Field {
    pub fn new() -> Self {
        Self(element("field"))
    }

    pub fn follow(&self, machine: &Machine) {
        let (field, typed) = (&self.0, machine.typed());
        let was_hidden = field.hidden();
        if was_hidden != typed.is_none() {
            field.set_hidden(typed.is_none());
        }
        let Some(typed) = typed else { return };
        let scale = window().device_pixel_ratio() as f32;
        let (at, size) = (typed.line.min / scale, typed.line.size() / scale);
        let place = format!(
            "left:{}px;top:{}px;width:{}px;height:{}px;font-size:{}em",
            at.x, at.y, size.x, size.y, machine.app.viewport.text_scale
        );
        field.style().set_css_text(&place);
        if was_hidden || field.value() != typed.text {
            field.set_value(&typed.text);
            let _ = field.focus();
            field.select();
        }
    }
}
