//! From a gamepad's buttons and left stick to presses.

use super::{Command, Press};
use crate::grid::Direction;
use crate::save::Action;

/// The stick must come well back before it can press again, or it would chatter at the edge.
const STICK_ON: f32 = 0.6;
const STICK_OFF: f32 = 0.35;

/// Named as on an Xbox pad.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PadButton {
    Arrow(Direction),
    A,
    B,
    X,
    Y,
    Start,
    Select,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    /// Pressing a stick in.
    LeftStick,
    RightStick,
}

const BUTTONS: [(PadButton, &str, Command); 16] = [
    (PadButton::Arrow(Direction::Left), "←", Command::Do(Action::Left)),
    (PadButton::Arrow(Direction::Up), "↑", Command::Do(Action::Up)),
    (PadButton::Arrow(Direction::Right), "→", Command::Do(Action::Right)),
    (PadButton::Arrow(Direction::Down), "↓", Command::Do(Action::Down)),
    (PadButton::A, "A", Command::Do(Action::Jump)),
    (PadButton::X, "X", Command::Do(Action::Undo)),
    (PadButton::Y, "Y", Command::Do(Action::Hint)),
    (PadButton::Start, "Start", Command::Back),
    (PadButton::B, "B", Command::Back),
    (PadButton::Select, "Select", Command::Do(Action::Restart)),
    (PadButton::RightBumper, "RB", Command::Do(Action::Redo)),
    (PadButton::LeftBumper, "LB", Command::Do(Action::Tug)),
    (PadButton::RightTrigger, "RT", Command::Do(Action::ZoomIn)),
    (PadButton::LeftTrigger, "LT", Command::Do(Action::ZoomOut)),
    (PadButton::LeftStick, "LS", Command::Next),
    (PadButton::RightStick, "RS", Command::Do(Action::Describe)),
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Axis {
    Rightward,
    Upward,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum PadEvent {
    Down(PadButton),
    Up(PadButton),
    /// From -1 to 1.
    Stick(Axis, f32),
}

#[derive(Default)]
pub(crate) struct Pad {
    /// The direction that each axis of the stick is holding.
    leaning: [Option<Action>; 2],
}

impl Pad {
    pub fn label(command: Command) -> &'static str {
        let command = match command {
            Command::Confirm => Command::Do(Action::Jump),
            Command::Do(Action::Laps) => Command::Do(Action::Tug),
            Command::More => Command::Do(Action::Undo),
            other => other,
        };
        BUTTONS.iter().find(|entry| entry.2 == command).map_or("", |entry| entry.1)
    }

    /// The place that `event` lets go of, and then the press that it makes.
    pub fn translate(&mut self, event: PadEvent) -> (Option<&'static str>, Option<Press>) {
        let row = |button| BUTTONS.iter().find(|entry| entry.0 == button);
        match event {
            PadEvent::Down(button) => (None, row(button).map(|entry| press(entry.1, entry.2))),
            PadEvent::Up(button) => (row(button).map(|entry| entry.1), None),
            PadEvent::Stick(axis, value) => self.lean(axis, value),
        }
    }

    fn lean(&mut self, axis: Axis, value: f32) -> (Option<&'static str>, Option<Press>) {
        let (place, ways) = match axis {
            Axis::Rightward => ("stick x", [Action::Left, Action::Right]),
            Axis::Upward => ("stick y", [Action::Down, Action::Up]),
        };
        let (leaning, way) = (&mut self.leaning[axis as usize], ways[usize::from(value > 0.0)]);
        let released = leaning.take_if(|held| *held != way || value.abs() < STICK_OFF);
        let presses = leaning.is_none() && value.abs() > STICK_ON;
        if presses {
            *leaning = Some(way);
        }
        (released.map(|_| place), presses.then(|| press(place, Command::Do(way))))
    }
}

fn press(place: &str, command: Command) -> Press {
    Press { command: Some(command), place: place.to_owned(), from_pad: true, ..Press::default() }
}
