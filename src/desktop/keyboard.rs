//! From the window's key events to presses, and what the system knows of the layout.

use ggez::input::keyboard::KeyInput;
use ggez::winit::keyboard::{Key as Logical, NamedKey, PhysicalKey};

use crate::ui::{Key, KeyLayout, Press};

/// winit names keys as the W3C does.
pub(super) fn place_of(key: PhysicalKey) -> String {
    match key {
        PhysicalKey::Code(code) => format!("{code:?}"),
        PhysicalKey::Unidentified(code) => format!("{code:?}"),
    }
}

/// `None` for a modifier, which must not interrupt the repeat of the key that it modifies.
pub(super) fn press_of(KeyInput { event, mods }: &KeyInput) -> Option<Press> {
    use NamedKey::{Alt, AltGraph, CapsLock, Control, Shift, Super};
    let key = match &event.logical_key {
        Logical::Named(Shift | Control | Alt | AltGraph | Super | CapsLock) => return None,
        Logical::Named(name) => Key::named(&format!("{name:?}")),
        Logical::Character(text) => Key::named(text),
        Logical::Dead(_) | Logical::Unidentified(_) => Key::Other,
    };
    let text = event.text.as_deref().filter(|text| !text.contains(char::is_control));
    Some(Press {
        place: place_of(event.physical_key),
        key,
        text: text.unwrap_or_default().to_owned(),
        // Windows reports AltGr as Ctrl with Alt.
        ctrl: mods.control_key() && !mods.alt_key() || mods.super_key(),
        shift: mods.shift_key(),
        ..Press::default()
    })
}

/// winit tells what a key says only once it is pressed, but an X server tells of all at once.
/// Without one, the layout is learnt a press at a time.
pub(super) fn read_layout(layout: &mut KeyLayout) {
    for (place, says) in characters().unwrap_or_default() {
        layout.learn(&place_of(place), Key::Char(says));
    }
}

#[cfg(target_os = "linux")]
fn characters() -> Option<Vec<(PhysicalKey, char)>> {
    use ggez::winit::platform::scancode::PhysicalKeyExtScancode;
    use x11rb::protocol::xproto::ConnectionExt;

    /// X's key codes start here, and the keys that type characters come first.
    const FIRST: u8 = 8;
    const COUNT: u8 = 54;
    let (display, _) = x11rb::connect(None).ok()?;
    let map = display.get_keyboard_mapping(FIRST, COUNT).ok()?.reply().ok()?;
    let plain = map.keysyms.iter().step_by(map.keysyms_per_keycode.max(1).into());
    let character = |(scancode, &symbol)| {
        let says = xkeysym::Keysym::new(symbol).key_char().filter(|c| !c.is_control())?;
        Some((PhysicalKey::from_scancode(scancode), says))
    };
    Some((0..).zip(plain).filter_map(character).collect())
}

#[cfg(not(target_os = "linux"))]
fn characters() -> Option<Vec<(PhysicalKey, char)>> {
    None
}
