//! From the window's key events to presses.

use ggez::winit::event::KeyEvent;
use ggez::winit::keyboard::{Key, ModifiersState, NamedKey, PhysicalKey};

use super::input::Press;

/// `None` for a modifier, which must not interrupt the repeat of the key that it modifies.
pub(super) fn press_of(event: &KeyEvent, modifiers: ModifiersState) -> Option<Press> {
    let text = match &event.logical_key {
        Key::Named(NamedKey::Shift | NamedKey::Control | NamedKey::Alt | NamedKey::AltGraph) => {
            return None;
        }
        Key::Named(NamedKey::Super | NamedKey::CapsLock) => return None,
        // `text` has accents composed, but is a control character while Ctrl is down.
        key => {
            event.text.as_deref().filter(|text| !text.contains(char::is_control)).or(match key {
                Key::Character(text) => Some(text.as_str()),
                _ => None,
            })
        }
    };
    Some(Press {
        code: match event.physical_key {
            PhysicalKey::Code(code) => format!("{code:?}"),
            PhysicalKey::Unidentified(code) => format!("{code:?}"),
        },
        text: text.unwrap_or_default().to_owned(),
        // Windows reports AltGr as Ctrl with Alt.
        ctrl: modifiers.control_key() && !modifiers.alt_key() || modifiers.super_key(),
        shift: modifiers.shift_key(),
        ..Press::default()
    })
}
