//! The house, which is the campaign's map: choose a room.

mod picture;

use super::levels::tally;
use super::prelude::*;
use crate::campaign::LevelLock;
use crate::level::Theme;
use crate::scene::{House, Lighting, Palette, Pen, Robot, Room, draw_bulb, draw_diamond};
pub(super) use picture::HousePicture;

/// Any smaller and the names of the rooms would meet, so a phone shows a part, which can be dragged.
const LEAST_SCALE: f32 = 0.68;
/// A place in the earth beside the cellar, in the units of the house's art.
const LEGEND: [f32; 2] = [185.0, -56.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Item {
    Room(Theme),
    OwnPuzzles,
    Picture,
}

pub(super) struct HouseScreen {
    picture: HousePicture,
    focus: Item,
    /// Where the robot stands: the room of the level that is next.
    current: Option<Theme>,
    /// The room that has just come on. Its closing line shows until the focus moves.
    just_lit: Option<Theme>,
}

impl HouseScreen {
    pub fn new(just_lit: Option<Theme>, app: &mut AppState) -> Self {
        app.refresh_library();
        let mut picture = HousePicture::new(app.journey());
        for (place, room) in House::get().places.iter().zip(&mut picture.rooms) {
            if Some(place.theme) == just_lit {
                room.light = 0.0;
                app.sounds.push(Sound::Win);
                app.announce(&place.closing);
            }
        }
        let current = app.journey().current().and_then(|id| app.library.room_of(id));
        let focus = Item::Room(current.unwrap_or(House::get().places[0].theme));
        Self { picture, focus, current, just_lit }
    }

    fn room(&self, theme: Theme, state: &Lighting, app: &AppState) -> Node<Item> {
        let (room, item) = (Room::of(theme), Item::Room(theme));
        let name =
            if room.is_outdoors() { format!("{} · rope", room.name) } else { room.name.clone() };
        let robot = |pen: &mut Pen<'_>, palette: &Palette| {
            pen.glow(Vec2::ZERO, 2.4, palette.eyes.alpha(0.35));
            Robot::at(glam::DVec2::ZERO).draw(&mut pen.inner(Vec2::ZERO, 2.0), palette);
        };
        let sign = match state.is_open {
            false => Some(icon(18.0, icons::lock)),
            true => (self.current == Some(theme)).then(|| icon(30.0, robot)),
        };
        let face = column([space()]).and(sign).and([tag(&name, None)]).aligned().gap(2.0);
        let [title, line] = describe(item, app);
        let face = face.control(Role::Button, &room.name, item).hint(&format!("{title}. {line}"));
        face.value(if state.is_open { "" } else { "locked" }).wants_focus(self.focus == item)
    }

    /// As large as fits in the window above the footer, with each room over its place in the art.
    fn estate(&self, app: &AppState) -> Node<Item> {
        let (house, viewport) = (House::get(), app.viewport);
        let fit =
            ((viewport.size - vec2(0.0, 84.0 * viewport.text_scale)) / house.size()).min_element();
        let size = house.size() * fit.max(LEAST_SCALE * viewport.text_scale);
        let plot = house.plot(Rect { min: Vec2::ZERO, max: size }, true);
        let rooms = house.places.iter().zip(&self.picture.rooms).map(|(place, state)| {
            let Rect { min, max } = plot.rect_of(place);
            let room =
                self.room(place.theme, state, app).wants_view(self.just_lit == Some(place.theme));
            room.over(Rect { min: min / size, max: max / size })
        });
        column([space(), row(rooms).size(size.x, size.y).backdrop(Item::Picture)])
            .at_least(size.x, size.y)
    }
}

/// A heading for `item`, and a line to go under it.
fn describe(item: Item, app: &AppState) -> [String; 2] {
    let (library, journey) = (&app.library, app.journey());
    let Item::Room(room) = item else {
        return ["Your puzzles", "What you have made, and what you were sent."].map(String::from);
    };
    let chapter = library.in_room(room).next().map_or(0, |(id, _)| id.0);
    let place = House::get().place_of(room);
    let line = match journey.lock_on(room) {
        Some(LevelLock::Chapter(owed)) => {
            let before = library.room_of((chapter - 1, 0)).map_or("", |room| &Room::of(room).name);
            format!("Solve {owed} more in the {} to get the wire here.", before.to_lowercase())
        }
        Some(LevelLock::StarsAnywhere(owed) | LevelLock::StarsHere(owed)) => {
            format!("Earn {owed} more of the stars to open it. A win without the solver earns one.")
        }
        _ if journey.is_lit(room) => place.closing.clone(),
        _ => place.opening.clone(),
    };
    [format!("{} · {}", Room::of(room).name, library.chapters[chapter].heading.title), line]
}

fn draw_legend(pen: &mut Pen<'_>, palette: &Palette) {
    for (x, y, is_lit, words) in [(0.0, -11.0, true, "Solved"), (0.0, 11.0, false, "To solve")] {
        draw_bulb(&mut pen.inner(vec2(x, y), 5.0), is_lit, palette.text, palette);
        pen.text(words, [x + 13.0, y], 12.5, palette.muted).left();
    }
    draw_diamond(&mut pen.inner(vec2(90.0, 11.0), 5.0), false, palette.text, palette);
    pen.text("Optional", [103.0, 11.0], 12.5, palette.muted).left();
}

impl Tree for HouseScreen {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let viewport = app.viewport;
        let [title, line] = match self.just_lit {
            Some(room) => [
                format!("The {} is lit", Room::of(room).name.to_lowercase()),
                House::get().place_of(room).closing.clone(),
            ],
            None => describe(self.focus, app),
        };
        let words =
            [text(&title, 17.0).bold().centred(), text(&line, 15.0).ink(Ink::Story).centred()];
        // It has room for two lines of story where they may be needed, so that the house keeps still.
        let words =
            column(words).centred().at_least(0.0, 62.0 * viewport.text_scale).grow_from(260.0);
        let own =
            app.library.first_authored().map(|_| small_button("Your puzzles", Item::OwnPuzzles));
        let name = column([heading("The house", 22.0), tally(app.journey().tally())]).gap(2.0);
        let buttons =
            row(own).and([app.key_button("Back", Command::Back)]).wrapping().aligned().gap(8.0);
        let bar = |parts| {
            row(parts)
                .wrapping()
                .aligned()
                .gap(8.0)
                .padding(viewport.margin(), 8.0)
                .on(Surface::Background)
        };
        let estate =
            row([self.estate(app)]).centred().grow_from(0.0).at_least(0.0, 120.0).scrolling();
        match viewport.size.x < 700.0 * viewport.text_scale {
            true => column([bar(vec![name.grow(), buttons]), estate, bar(vec![words])]),
            false => column([estate, bar(vec![name, words, buttons])]),
        }
    }

    fn choose(&mut self, item: Item, app: &mut AppState) -> Transition {
        let (library, journey) = (&app.library, app.journey());
        let Item::Room(room) = item else {
            return Transition::Open(Route::Levels(library.first_authored()));
        };
        let (open, current) = (
            library.in_room(room).filter(|&(id, _)| journey.lock(id).is_none()),
            journey.current(),
        );
        match open.min_by_key(|&(id, level)| (Some(id) != current, journey.is_won(level))) {
            Some((id, _)) => Transition::Open(Route::Levels(Some(id))),
            None => {
                app.sounds = vec![Sound::Refuse];
                app.announce(&describe(item, app)[1]);
                Transition::Stay
            }
        }
    }

    fn point(&mut self, item: Option<&Item>, _: &str) {
        (self.focus, self.just_lit) = (item.copied().unwrap_or(self.focus), None);
    }

    fn paint(&self, _: &Item, frame: &mut Frame, _: &AppState) {
        let (plot, palette, unit) =
            (House::get().plot(frame.canvas, true), frame.palette, frame.viewport.unit);
        self.picture.draw(plot, frame);
        draw_legend(&mut frame.pen().inner(plot.pixel(LEGEND) / unit, 1.0), palette);
    }
}

impl Screen for HouseScreen {
    fn name(&self) -> String {
        "The house".into()
    }

    fn update(&mut self, seconds: f32, _: bool, app: &mut AppState) -> Transition {
        self.picture.update(seconds, app);
        Transition::Stay
    }

    fn resume(&mut self, _: Reply, app: &mut AppState) -> Transition {
        let old = std::mem::replace(self, Self::new(None, app));
        let is_gone = old.focus == Item::OwnPuzzles && app.library.first_authored().is_none();
        if self.current == old.current && !is_gone {
            self.focus = old.focus;
        }
        Transition::Stay
    }

    fn music(&self, _: &AppState) -> Option<Music> {
        Some(self.picture.music())
    }
}
