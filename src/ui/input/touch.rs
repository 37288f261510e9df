//! From fingers to taps, drags, pinches and the keys that a screen puts under them.

use glam::Vec2;

use super::{Button, Command, Input, Press};
use crate::save::Action;
use crate::scene::Rect;

/// A finger that strays no further than this is a tap.
const SLOP: f32 = 10.0;
/// The stick does nothing this near its middle.
const DEAD_ZONE: f32 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    Down,
    Move,
    Up,
    /// The system has taken the finger for itself.
    Cancel,
}

/// Controls that work as keys do: from the first touch, for as long as they are held, and together.
#[derive(Clone, Default)]
pub(crate) struct Keypad {
    pub buttons: Vec<(Rect, Command)>,
    pub stick: Option<Rect>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Touched {
    Input(Input),
    Press(Press),
    /// Holds the `place` of the press that has ended.
    Release(String),
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Tap,
    Drag,
    Pinch,
    Button(Command),
    /// Holds the stick's centre.
    Stick(Vec2),
}

struct Finger {
    id: i32,
    role: Role,
    /// For a tap, where it came down.
    at: Vec2,
    holds: Vec<Command>,
}

impl Finger {
    fn is_on_a_key(&self) -> bool {
        matches!(self.role, Role::Button(_) | Role::Stick(_))
    }

    fn hold(&mut self, commands: Vec<Command>) -> Vec<Touched> {
        let old = std::mem::replace(&mut self.holds, commands);
        let place = |command| format!("finger {} {command:?}", self.id);
        let released = old.iter().filter(|command| !self.holds.contains(command));
        let pressed = self.holds.iter().filter(|command| !old.contains(command));
        let press = |&command| {
            Touched::Press(Press {
                command: Some(command),
                place: place(command),
                ..Press::default()
            })
        };
        released
            .map(|&command| Touched::Release(place(command)))
            .chain(pressed.map(press))
            .collect()
    }
}

#[derive(Default)]
pub(crate) struct Fingers(Vec<Finger>);

impl Fingers {
    /// `at` is in the units of a viewport.
    pub fn translate(&mut self, id: i32, phase: Phase, at: Vec2, keypad: &Keypad) -> Vec<Touched> {
        match (phase, self.0.iter().position(|finger| finger.id == id)) {
            (Phase::Down, _) => self.put_down(id, at, keypad),
            (Phase::Move, Some(index)) => self.slide(index, at),
            (_, Some(index)) => {
                let mut finger = self.0.remove(index);
                let click = Touched::Input(Input::Click(Button::Left, finger.at));
                match finger.role {
                    Role::Tap if phase == Phase::Up => vec![click, Touched::Input(Input::Lift)],
                    Role::Drag => vec![Touched::Input(Input::Lift)],
                    _ => finger.hold(Vec::new()),
                }
            }
            (_, None) => Vec::new(),
        }
    }

    fn put_down(&mut self, id: i32, at: Vec2, keypad: &Keypad) -> Vec<Touched> {
        self.0.retain(|finger| finger.id != id);
        let button = keypad.buttons.iter().find(|(rect, _)| rect.contains(at));
        let stick = keypad.stick.filter(|rect| rect.contains(at));
        let role = match (button, stick) {
            (Some(&(_, command)), _) => Role::Button(command),
            (None, Some(rect)) => Role::Stick(rect.centre()),
            (None, None) => match self.0.iter_mut().find(|finger| !finger.is_on_a_key()) {
                Some(first) => {
                    first.role = Role::Pinch;
                    Role::Pinch
                }
                None => Role::Tap,
            },
        };
        self.0.push(Finger { id, role, at, holds: Vec::new() });
        self.slide(self.0.len() - 1, at)
    }

    fn slide(&mut self, index: usize, to: Vec2) -> Vec<Touched> {
        let mut others = self.0.iter().enumerate().filter(|&(other, _)| other != index);
        let partner =
            others.find(|(_, other)| other.role == Role::Pinch).map(|(_, other)| other.at);
        let finger = &mut self.0[index];
        let (from, by) = (finger.at, to - finger.at);
        let inputs = match (finger.role, partner) {
            (Role::Button(command), _) => return finger.hold(vec![command]),
            (Role::Stick(middle), _) => return finger.hold(leaning(to - middle)),
            (Role::Tap, _) if by.length() <= SLOP => return Vec::new(),
            (Role::Tap, _) => {
                finger.role = Role::Drag;
                vec![Input::Grab(from), Input::Drag { to, by }]
            }
            (Role::Drag, _) => vec![Input::Drag { to, by }],
            (Role::Pinch, Some(other)) => {
                let spread = to.distance(other).max(SLOP) / from.distance(other).max(SLOP);
                vec![Input::Pinch { spread, by: by / 2.0 }]
            }
            (Role::Pinch, None) => Vec::new(),
        };
        finger.at = to;
        inputs.into_iter().map(Touched::Input).collect()
    }
}

/// Up and down take a firmer lean, since a stray one would brake the winch in the middle of a run.
fn leaning(offset: Vec2) -> Vec<Command> {
    let reach = offset.abs();
    let across = if offset.x < 0.0 { Action::Left } else { Action::Right };
    let along = if offset.y < 0.0 { Action::Up } else { Action::Down };
    let ways = [
        (reach.x > DEAD_ZONE.max(0.5 * reach.y)).then_some(across),
        (reach.y > (2.0 * DEAD_ZONE).max(0.75 * reach.x)).then_some(along),
    ];
    ways.into_iter().flatten().map(Command::Do).collect()
}
