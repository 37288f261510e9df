//! The house as the player's progress has left it.

use glam::DVec2;

use crate::campaign::house::House;
use crate::campaign::{Journey, Track};
use crate::rules::Game;
use crate::scene::{Dressing, Stage, ThingKind, ThingLook, ThingState, View};
use crate::screens::prelude::*;

pub(super) fn dressing(journey: Journey<'_>) -> Dressing {
    let (house, puzzle) = (House::get(), journey.house());
    let open: Vec<_> = journey.playable().map(|(id, _)| id).collect();
    let levels = house.things().enumerate().filter_map(|(number, (id, thing))| {
        let level = journey.library.level(id).filter(|_| journey.library.is_in_house(id))?;
        let kind = match level.track {
            Track::Main => ThingKind::Appliance(number),
            Track::Hard => ThingKind::SideDoor,
            Track::Grounds => ThingKind::Rope,
        };
        let state = match journey.is_won(level) {
            true if level.has_star(journey.progress) => ThingState::AwakeWithStar,
            true => ThingState::Awake,
            false if open.contains(&id) => ThingState::InReach,
            false => ThingState::OutOfReach,
        };
        Some(ThingLook { cell: thing.cell, kind, state })
    });
    let cats = house.secrets.iter().map(|secret| {
        let state = match secret.lack(&puzzle) {
            _ if journey.has_found(secret) => ThingState::Awake,
            Some(_) => ThingState::OutOfReach,
            None => ThingState::InReach,
        };
        ThingLook { cell: secret.cell(), kind: ThingKind::Cat, state }
    });
    let rooms =
        house.rooms.iter().enumerate().map(|(index, room)| (room.theme, journey.light_in(index)));
    Dressing {
        rooms: rooms.collect(),
        room_at: |cell| House::get().room_at(cell),
        things: levels.chain(cats).collect(),
    }
}

/// The house as a picture that nobody is playing in, for the title and the ending.
pub(in crate::screens) struct HousePicture {
    pub game: Game,
    pub dressing: Dressing,
}

impl HousePicture {
    pub fn after(moves: &str, journey: Journey<'_>) -> Self {
        let puzzle = journey.house();
        let steps = puzzle.read_walk(moves).unwrap_or_default().steps;
        Self { game: Game::after(&puzzle, steps), dressing: dressing(journey) }
    }

    /// Fills the window, with `centre` at the middle of the frame's canvas.
    pub fn draw(&self, centre: DVec2, scale: f32, frame: &mut Frame) {
        let port = frame.scene.bounds();
        let centre = centre + ((port.centre() - frame.canvas.centre()) / scale).as_dvec2();
        let mut stage = Stage::of_position(self.game.position());
        stage.dressing = Some(&self.dressing);
        frame.stage(&stage, &View { port, centre, scale });
        frame.new_layer();
    }

    /// The music gains voices as rooms come on.
    pub fn music(&self) -> Music {
        let rooms = &self.dressing.rooms;
        let lit = rooms.iter().map(|room| room.1).sum::<f32>() / rooms.len() as f32;
        Music { light: 0.4 + 0.6 * lit, ..Music::HOUSE }
    }
}
