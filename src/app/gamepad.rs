//! From a gamepad's buttons and left stick to presses.

use ggez::event::{Axis, Button};
use ggez::input::gamepad::{GamepadContext, gilrs::EventType};

use super::input::{Command, Press};
use super::machine::Machine;
use crate::save::Action;

/// The stick must come well back before it can press again, or it would chatter at the edge.
const STICK_ON: f32 = 0.6;
const STICK_OFF: f32 = 0.35;

const BUTTONS: [(Button, &str, Command); 14] = [
    (Button::DPadLeft, "←", Command::Do(Action::Left)),
    (Button::DPadUp, "↑", Command::Do(Action::Up)),
    (Button::DPadRight, "→", Command::Do(Action::Right)),
    (Button::DPadDown, "↓", Command::Do(Action::Down)),
    (Button::South, "A", Command::Do(Action::Jump)),
    (Button::West, "X", Command::Do(Action::Undo)),
    (Button::North, "Y", Command::Do(Action::Hint)),
    (Button::Start, "Start", Command::Back),
    (Button::East, "B", Command::Back),
    (Button::Select, "Select", Command::Do(Action::Restart)),
    (Button::RightTrigger, "RB", Command::Do(Action::Redo)),
    (Button::LeftTrigger, "LB", Command::Do(Action::Laps)),
    (Button::RightTrigger2, "RT", Command::Do(Action::ZoomIn)),
    (Button::LeftTrigger2, "LT", Command::Do(Action::ZoomOut)),
];

pub(super) fn button_label(command: Command) -> &'static str {
    let command = if command == Command::Confirm { Command::Do(Action::Jump) } else { command };
    BUTTONS.iter().find(|entry| entry.2 == command).map_or("", |entry| entry.1)
}

#[derive(Default)]
pub(super) struct Pad {
    /// The direction that each axis of the stick is holding.
    leaning: [Option<Action>; 2],
}

impl Pad {
    pub fn poll(&mut self, context: &mut GamepadContext, machine: &mut Machine) {
        while let Some(event) = context.next_event() {
            match event.event {
                EventType::ButtonPressed(button, _) => Self::button(button, true, machine),
                EventType::ButtonReleased(button, _) => Self::button(button, false, machine),
                EventType::AxisChanged(axis, value, _) => self.stick(axis, value, machine),
                EventType::Disconnected => machine.release_all(),
                _ => {}
            }
        }
    }

    pub fn button(button: Button, down: bool, machine: &mut Machine) {
        match BUTTONS.iter().find(|entry| entry.0 == button) {
            Some(&(_, name, command)) if down => machine.press(press(name, command)),
            Some(&(_, name, _)) => machine.release(name),
            None => {}
        }
    }

    pub fn stick(&mut self, axis: Axis, value: f32, machine: &mut Machine) {
        let (name, leaning, ways) = match axis {
            Axis::LeftStickX => ("stick x", &mut self.leaning[0], [Action::Left, Action::Right]),
            Axis::LeftStickY => ("stick y", &mut self.leaning[1], [Action::Down, Action::Up]),
            _ => return,
        };
        let way = ways[usize::from(value > 0.0)];
        if leaning.take_if(|held| *held != way || value.abs() < STICK_OFF).is_some() {
            machine.release(name);
        }
        if leaning.is_none() && value.abs() > STICK_ON {
            *leaning = Some(way);
            machine.press(press(name, Command::Do(way)));
        }
    }
}

fn press(name: &str, command: Command) -> Press {
    Press { command: Some(command), code: name.to_owned(), from_pad: true, ..Press::default() }
}
