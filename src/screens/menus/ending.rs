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
    menu: Menu<()>,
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
        Self { house, menu: Menu::new(Some(())), age: 0.0 }
    }

    fn is_all_lit(&self) -> bool {
        self.house.goals.iter().all(|&light| light == 1.0)
    }
}

fn footer(viewport: Viewport) -> Rect {
    viewport.footer(viewport.pick(128.0, 186.0, 116.0))
}

fn set_lamps(room: &mut Lighting, on: bool) {
    room.is_open = on;
    room.bulbs.fill(on);
    room.diamonds.clear();
}

impl Screen for Ending {
    fn name(&self) -> String {
        "The end of the line".into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        if self.menu.chosen(input, &mut app.sounds).is_none() && !input.is(Command::Back) {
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
        self.age += if app.settings.reduced_motion { 60.0 } else { seconds.min(0.1) };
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

    fn layout(&mut self, viewport: Viewport, _: &AppState) {
        let port = viewport.between(8.0, footer(viewport).size().y);
        self.house.plot = House::get().plot(viewport.pixels(port), true);
        let button = layout::buttons(viewport.footer(60.0), 1, 200.0);
        self.menu.clear();
        if self.is_all_lit() {
            self.menu.add_buttons(button, &[((), "Back to the house")]);
        }
    }

    fn draw(&self, frame: &mut Frame, app: &AppState) {
        self.house.draw(frame);
        let (palette, footer) = (frame.palette, footer(frame.viewport));
        let Tally { solved, stars, all } = app.journey().tally();
        let lines = match self.is_all_lit() {
            false => ["The clock strikes, and the main switch drops.".into(), String::new()],
            true => [
                "Every light is on. Down in the lane, someone is coming home.".into(),
                format!("{solved} of {all} solved, {stars} with a star. Thank you for playing."),
            ],
        };
        frame.pen().rounded(footer, 0.0, palette.background);
        let (first, rest) = footer.narrowed(12.0).cut(frame.viewport.pick(40.0, 72.0, 34.0));
        frame.paragraph(&lines[0], first, 19.0, palette.light);
        frame.paragraph(&lines[1], rest.cut(-62.0).0, 15.0, palette.muted);
        if self.is_all_lit() {
            frame.heading("The end");
        }
        self.menu.draw(frame);
    }

    fn music(&self, _: &AppState) -> Option<Music> {
        Some(Music::ENDING)
    }
}
