//! Gamepads, through gilrs directly, so that the game still starts where gilrs cannot.

use gilrs::{Axis as Stick, Button, EventType, Gilrs};

use crate::grid::Direction;
use crate::screens::Machine;
use crate::ui::{Axis, PadButton, PadEvent};

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn new() -> Self {
        Self(Gilrs::new().ok())
    }

    pub fn any(&self) -> bool {
        self.0.as_ref().is_some_and(|pads| pads.gamepads().next().is_some())
    }

    /// What happens while the window is not `focused` is for another program.
    pub fn poll(&mut self, machine: &mut Machine, focused: bool) {
        while let Some(gilrs::Event { event, .. }) = self.0.as_mut().and_then(Gilrs::next_event) {
            if event == EventType::Disconnected {
                machine.release_all();
            } else if let Some(event) = translate(event).filter(|_| focused) {
                machine.pad_event(event);
            }
        }
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::ButtonPressed(pressed, _) => PadEvent::Down(button(pressed)?),
        EventType::ButtonReleased(released, _) => PadEvent::Up(button(released)?),
        EventType::AxisChanged(Stick::LeftStickX, value, _) => {
            PadEvent::Stick(Axis::Rightward, value)
        }
        EventType::AxisChanged(Stick::LeftStickY, value, _) => PadEvent::Stick(Axis::Upward, value),
        _ => return None,
    })
}

fn button(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadLeft => PadButton::Arrow(Direction::Left),
        Button::DPadUp => PadButton::Arrow(Direction::Up),
        Button::DPadRight => PadButton::Arrow(Direction::Right),
        Button::DPadDown => PadButton::Arrow(Direction::Down),
        Button::South => PadButton::A,
        Button::East => PadButton::B,
        Button::West => PadButton::X,
        Button::North => PadButton::Y,
        Button::LeftThumb => PadButton::LeftStick,
        Button::RightThumb => PadButton::RightStick,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::LeftTrigger => PadButton::LeftBumper,
        Button::RightTrigger => PadButton::RightBumper,
        Button::LeftTrigger2 => PadButton::LeftTrigger,
        Button::RightTrigger2 => PadButton::RightTrigger,
        _ => return None,
    })
}
