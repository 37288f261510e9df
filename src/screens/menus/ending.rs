//! The end of the campaign: the house comes on room by room, and then the sun comes up.

use crate::campaign::Tally;
use crate::scene::{House, Lighting};
use crate::screens::house::HousePicture;
use crate::screens::prelude::*;

/// In seconds: before the first room, between rooms, and for the dawn.
const DARKNESS: f32 = 1.2;
const ROOM_TO_ROOM: f32 = 0.42;
const DAWN: f32 = 3.5;

pub(in crate::screens) struct Ending {
    house: HousePicture,
    age: f32,
}

impl Ending {
    pub fn new(app: &AppState) -> Self {
        let mut house = HousePicture::new(app.journey());
        for room in &mut house.rooms {
            set_lamps(room, false);
            room.light = 0.0;
        }
        house.goals.fill(0.0);
        house.dawn = 0.0;
        Self { house, age: 0.0 }
    }

    fn is_all_lit(&self) -> bool {
        self.house.goals.iter().all(|&light| light == 1.0)
    }
}

fn set_lamps(room: &mut Lighting, on: bool) {
    room.is_open = on;
    room.bulbs.fill(on);
    room.diamonds.clear();
}

impl Tree for Ending {
    type Item = ();

    fn view(&self, app: &AppState) -> Node<()> {
        let (Tally { solved, stars, all }, is_over) = (app.journey().tally(), self.is_all_lit());
        let story = match is_over {
            false => "The clock strikes, and the main switch drops.",
            true => "Every light is on. Down in the lane, someone is coming home.",
        };
        let thanks =
            format!("{solved} of {all} solved, {stars} with a star. Thank you for playing.");
        let footer = column([
            text(story, 19.0).ink(Ink::Story).centred(),
            text(&thanks, 15.0).ink(Ink::Muted).centred().hidden(!is_over),
            command_button("Back to the house", Command::Confirm).hidden(!is_over),
        ]);
        let title = column([heading("The end", 26.0).hidden(!is_over)])
            .padding(app.viewport.margin(), 18.0);
        let house = space().backdrop(()).and([title.floating()]).at_least(0.0, 100.0);
        column([house, footer.aligned().gap(8.0).padding(12.0, 12.0).on(Surface::Background)])
    }

    fn paint(&self, _: &(), frame: &mut Frame, _: &AppState) {
        self.house.draw(House::get().plot(frame.canvas, true), frame);
    }
}

impl Screen for Ending {
    fn name(&self) -> String {
        "The end of the line".into()
    }

    fn input(&mut self, input: &Input, _: &mut AppState) -> Transition {
        if !input.confirms() && !input.is(Command::Back) {
            Transition::Stay
        } else if self.is_all_lit() {
            Transition::ToHouse(None)
        } else {
            // One press too many after the last level must not skip the ending whole.
            self.age = self.age.max(DARKNESS + ROOM_TO_ROOM * self.house.goals.len() as f32);
            Transition::Stay
        }
    }

    fn update(&mut self, seconds: f32, _: bool, app: &mut AppState) -> Transition {
        self.age += if app.reduces_motion() { 60.0 } else { seconds.min(0.1) };
        let HousePicture { rooms, goals, dawn, .. } = &mut self.house;
        let reached = (self.age - DARKNESS) / ROOM_TO_ROOM;
        let mut newest = None;
        for (index, (room, goal)) in rooms.iter_mut().zip(&mut *goals).enumerate() {
            if *goal == 0.0 && index as f32 <= reached {
                *goal = 1.0;
                set_lamps(room, true);
                newest = Some(index);
            }
        }
        app.sounds.extend(newest.map(Sound::Lamp));
        app.redraw |= *dawn < 1.0;
        *dawn = ((reached - goals.len() as f32) * ROOM_TO_ROOM / DAWN).clamp(0.0, 1.0);
        self.house.update(seconds, app);
        Transition::Stay
    }

    fn music(&self, _: &AppState) -> Option<Music> {
        Some(Music::ENDING)
    }
}
