//! The house as the player's progress has left it, with lights that come on gradually.

use crate::campaign::{Journey, Level, Tally, Track};
use crate::level::Theme;
use crate::scene::{House, Lighting, Plot};
use crate::screens::prelude::*;

/// The most light that a room has before its last lamp is lit.
const ALMOST_LIT: f32 = 0.45;
/// Seconds for a room to come on.
const COMING_ON: f32 = 1.1;

pub(in crate::screens) struct HousePicture {
    /// As drawn, in the order of the house's places.
    pub rooms: Vec<Lighting>,
    /// The light that each is on its way to.
    pub goals: Vec<f32>,
    /// From 0, for night, to 1.
    pub dawn: f32,
}

impl HousePicture {
    pub fn new(journey: Journey<'_>) -> Self {
        let rooms: Vec<_> =
            House::get().places.iter().map(|place| lighting(place.theme, journey)).collect();
        let goals: Vec<_> = rooms.iter().map(|room| room.light).collect();
        let dawn = f32::from(goals.iter().all(|&light| light == 1.0));
        Self { rooms, goals, dawn }
    }

    pub fn update(&mut self, seconds: f32, app: &mut AppState) {
        // The first update may follow a long sleep.
        let step = if app.reduces_motion() { 1.0 } else { seconds.min(0.1) / COMING_ON };
        for (room, &goal) in self.rooms.iter_mut().zip(&self.goals) {
            app.redraw |= room.light != goal;
            room.light = goal.min(room.light + step);
        }
    }

    /// It gains voices as rooms come on.
    pub fn music(&self) -> Music {
        let lit = self.goals.iter().sum::<f32>() / self.goals.len() as f32;
        Music { light: 0.4 + 0.6 * lit, ..Music::HOUSE }
    }

    pub fn draw(&self, plot: Plot, frame: &mut Frame) {
        House::get().draw(&mut frame.scene, plot, &self.rooms, self.dawn, frame.palette);
        frame.new_layer();
    }
}

fn lighting(room: Theme, journey: Journey<'_>) -> Lighting {
    let Tally { solved, all, .. } = journey.lamps_of(room);
    let levels = journey.library.in_room(room).map(|(_, level)| level);
    let (main, optional): (Vec<_>, _) = levels.partition(|level| level.track == Track::Main);
    let wins =
        |levels: Vec<&Level>| levels.into_iter().map(|level| journey.is_won(level)).collect();
    Lighting {
        light: if solved == all { 1.0 } else { ALMOST_LIT * solved as f32 / all as f32 },
        is_open: journey.lock_on(room).is_none(),
        bulbs: wins(main),
        diamonds: wins(optional),
    }
}
