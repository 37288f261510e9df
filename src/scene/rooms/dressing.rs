//! What makes one board look like a house: several rooms, and things that stand for levels.

use glam::{Vec2, vec2};

use crate::grid::Cell;
use crate::level::Theme;
use crate::scene::art::Look;
use crate::scene::board::pieces::piece;
use crate::scene::{Palette, Pen};

const APPLIANCES: [&str; 8] =
    ["radio", "alarm-clock", "television", "kettle", "fan", "fish-tank", "toaster", "telephone"];

#[derive(Clone)]
pub(crate) struct Dressing {
    /// Each room's theme, and its light from 0 to 1.
    pub rooms: Vec<(Theme, f32)>,
    /// The index of the room that a cell belongs to.
    pub room_at: fn(Cell) -> usize,
    /// Each is drawn in place of the pillar on its cell.
    pub things: Vec<ThingLook>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ThingLook {
    pub cell: Cell,
    pub kind: ThingKind,
    pub state: ThingState,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum ThingKind {
    /// The number picks one of [`APPLIANCES`].
    Appliance(usize),
    SideDoor,
    Rope,
    Cat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThingState {
    OutOfReach,
    InReach,
    Awake,
    AwakeWithStar,
}

impl ThingLook {
    pub fn is_awake(&self) -> bool {
        matches!(self.state, ThingState::Awake | ThingState::AwakeWithStar)
    }

    /// Draws it in the cell from (0, 0) to (1, 1).
    pub fn draw(&self, pen: &mut Pen<'_>, palette: &Palette) {
        let (name, tint) = match self.kind {
            ThingKind::Appliance(number) => (APPLIANCES[number % APPLIANCES.len()], palette.eyes),
            ThingKind::SideDoor => ("side-door", palette.danger),
            ThingKind::Rope => ("rope-coil", palette.eyes),
            ThingKind::Cat => ("cat-basket", palette.twin),
        };
        let light = if self.state == ThingState::OutOfReach { 0.3 } else { 1.0 };
        let look = Look { light, power: f32::from(self.is_awake()), tint };
        piece(name).draw(&mut pen.inner(Vec2::Y, 0.01), look);
        let badge = match (self.state, self.kind) {
            (ThingState::InReach, ThingKind::Cat) => "question",
            (ThingState::InReach, _) => "pointer",
            (ThingState::AwakeWithStar, _) => "star-badge",
            (ThingState::OutOfReach | ThingState::Awake, _) => return,
        };
        piece(badge).draw(&mut pen.inner(vec2(0.5, -0.1), 0.01), look);
    }
}
