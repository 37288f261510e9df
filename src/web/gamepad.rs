//! Gamepads, which a page must poll.

use std::collections::BTreeMap;

use wasm_bindgen::JsCast;
use web_sys::{Gamepad, GamepadButton, GamepadMappingType};

use super::dom::window;
use crate::grid::Direction;
use crate::screens::Machine;
use crate::ui::{Axis, PadButton, PadEvent};

/// By their numbers in the W3C's standard layout.
const BUTTONS: [(u32, PadButton); 16] = [
    (0, PadButton::A),
    (1, PadButton::B),
    (2, PadButton::X),
    (3, PadButton::Y),
    (4, PadButton::LeftBumper),
    (5, PadButton::RightBumper),
    (6, PadButton::LeftTrigger),
    (7, PadButton::RightTrigger),
    (8, PadButton::Select),
    (9, PadButton::Start),
    (10, PadButton::LeftStick),
    (11, PadButton::RightStick),
    (12, PadButton::Arrow(Direction::Up)),
    (13, PadButton::Arrow(Direction::Down)),
    (14, PadButton::Arrow(Direction::Left)),
    (15, PadButton::Arrow(Direction::Right)),
];

/// A pad that the browser does not know numbers its buttons in its own way. Nearly all of them start
/// with the four face buttons and the two bumpers, so the game reads only that many.
const BUTTONS_OF_ANY_PAD: u32 = 6;

/// All the pads act as one.
#[derive(Default)]
pub(super) struct Gamepads {
    is_down: BTreeMap<u32, bool>,
    count: usize,
}

fn connected() -> Vec<Gamepad> {
    let pads = window().navigator().get_gamepads().into_iter().flatten();
    pads.filter(|pad| pad.is_object()).map(JsCast::unchecked_into).collect()
}

impl Gamepads {
    pub fn any(&self) -> bool {
        self.count > 0
    }

    /// Tells whether a button has just been pressed.
    pub fn poll(&mut self, machine: &mut Machine) -> bool {
        let (pads, mut has_pressed) = (connected(), false);
        self.count = pads.len();
        for (number, button) in BUTTONS {
            let has_it = |pad: &&Gamepad| {
                number < BUTTONS_OF_ANY_PAD || pad.mapping() == GamepadMappingType::Standard
            };
            let buttons = pads.iter().filter(has_it).map(|pad| pad.buttons().get(number));
            let is_down = buttons
                .filter(|it| it.is_object())
                .any(|it| it.unchecked_into::<GamepadButton>().pressed());
            if self.is_down.insert(number, is_down).unwrap_or(false) != is_down {
                has_pressed |= is_down;
                machine.pad_event(if is_down {
                    PadEvent::Down(button)
                } else {
                    PadEvent::Up(button)
                });
            }
        }
        for (number, axis, sign) in [(0, Axis::Rightward, 1.0), (1, Axis::Upward, -1.0)] {
            let lean: f64 = pads.iter().filter_map(|pad| pad.axes().get(number).as_f64()).sum();
            machine.pad_event(PadEvent::Stick(axis, sign * lean as f32));
        }
        has_pressed
    }
}
