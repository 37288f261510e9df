//! The house, which is the campaign's map: choose a room.

mod picture;

use super::levels::draw_tally;
use super::prelude::*;
use crate::campaign::LevelLock;
use crate::level::Theme;
use crate::scene::{House, Pen, Robot, Room, draw_bulb, draw_diamond};
use crate::ui::icons;
pub(super) use picture::HousePicture;

/// Any smaller and the names of the rooms would meet, so a phone shows a part, which can be dragged.
const LEAST_SCALE: f32 = 0.68;
/// In the units of the house's art. Both lie in the earth beside the cellar.
const LEGEND: [f32; 2] = [185.0, -56.0];
const OWN_PUZZLES: [f32; 2] = [725.0, -56.0];

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Room(Theme),
    OwnPuzzles,
}

pub(super) struct HouseScreen {
    picture: HousePicture,
    menu: Menu<Item>,
    prompts: Menu<Command>,
    /// Where the robot stands: the room of the level that is next.
    current: Option<Theme>,
    /// The room that has just come on. Its closing line shows until the focus moves.
    just_lit: Option<Theme>,
    /// How far the house is from the middle. With `None`, the next layout brings the focus there.
    pan: Option<Vec2>,
}

impl HouseScreen {
    pub fn new(just_lit: Option<Theme>, app: &mut AppState) -> Self {
        app.refresh_library();
        let mut picture = HousePicture::new(app.journey());
        for (place, room) in House::get().places.iter().zip(&mut picture.rooms) {
            if Some(place.theme) == just_lit {
                room.light = 0.0;
                app.sounds.push(Sound::Win);
            }
        }
        let current = app.journey().current().and_then(|id| app.library.room_of(id));
        let menu = Menu::new(Some(Item::Room(current.unwrap_or(House::get().places[0].theme))));
        Self { picture, menu, prompts: Menu::new(None), current, just_lit, pan: None }
    }

    fn enter(item: Item, app: &mut AppState) -> Transition {
        let (library, journey) = (&app.library, app.journey());
        let first = match item {
            Item::OwnPuzzles => library.first_authored(),
            Item::Room(room) => {
                let open = library.in_room(room).filter(|&(id, _)| journey.lock(id).is_none());
                let current = journey.current();
                let best =
                    open.min_by_key(|&(id, level)| (Some(id) != current, journey.is_won(level)));
                best.map(|(id, _)| id)
            }
        };
        if first.is_none() {
            app.sounds = vec![Sound::Refuse];
            return Transition::Stay;
        }
        Transition::Open(Route::Levels(first))
    }

    /// A heading, and a line under it.
    fn caption(&self, app: &AppState) -> [String; 2] {
        let (library, journey) = (&app.library, app.journey());
        let room = match (self.just_lit, self.menu.focus) {
            (Some(room), _) => {
                let heading = format!("The {} is lit", Room::of(room).name.to_lowercase());
                return [heading, House::get().place_of(room).closing.clone()];
            }
            (None, Some(Item::Room(room))) => room,
            _ => {
                return ["Your puzzles", "What you have made, and what you were sent."]
                    .map(String::from);
            }
        };
        let chapter = library.in_room(room).next().map_or(0, |(id, _)| id.0);
        let heading =
            format!("{} · {}", Room::of(room).name, library.chapters[chapter].heading.title);
        let place = House::get().place_of(room);
        let line = match journey.lock_on(room) {
            Some(LevelLock::Chapter(owed)) => {
                let before =
                    library.room_of((chapter - 1, 0)).map_or("", |room| &Room::of(room).name);
                format!("Solve {owed} more in the {} to get the wire here.", before.to_lowercase())
            }
            Some(LevelLock::StarsAnywhere(owed) | LevelLock::StarsHere(owed)) => {
                format!("Earn {owed} more of the stars to open it. A win at par earns one.")
            }
            _ if journey.is_lit(room) => place.closing.clone(),
            _ => place.opening.clone(),
        };
        [heading, line]
    }

    fn draw_rooms(&self, frame: &mut Frame) {
        let (palette, mut pen) = (frame.palette, frame.pen());
        for (place, state) in House::get().places.iter().zip(&self.picture.rooms) {
            let (item, room) = (Item::Room(place.theme), Room::of(place.theme));
            let Some(rect) = self.menu.rect_of(item) else { continue };
            let is_focused = self.menu.focus == Some(item);
            if is_focused {
                pen.frame(rect.grown(1.0), 5.0, 3.5, palette.text);
            }
            let name =
                if room.is_outdoors() { &format!("{} · rope", room.name) } else { &room.name };
            let size = vec2(font::width(name, 11.5, true) + 12.0, 16.0);
            let plate = Rect::around(vec2(rect.centre().x, rect.max.y - 4.0), size);
            let (face, ink) = match (is_focused, state.is_open) {
                (true, _) => (palette.text, palette.background),
                (false, true) => (palette.background, palette.text),
                (false, false) => (palette.background, palette.muted),
            };
            pen.rounded(plate, 8.0, face);
            pen.text(name, plate.centre(), 11.5, ink).bold();
            let spot = vec2(rect.centre().x, plate.min.y - 0.15 * rect.size().y);
            if !state.is_open {
                icons::lock(&mut pen, spot, 0.1 * rect.size().y, palette.muted);
            } else if self.current == Some(place.theme) {
                let mut pen = pen.inner(spot, 0.36 * rect.size().y);
                pen.glow(Vec2::ZERO, 1.2, palette.eyes.alpha(0.35));
                Robot::at(glam::DVec2::ZERO).draw(&mut pen, palette);
            }
        }
    }
}

fn footer(viewport: Viewport) -> Rect {
    let height = if viewport.is_for_thumbs() { viewport.pick(62.0, 92.0, 54.0) } else { 92.0 };
    viewport.footer(height)
}

fn draw_legend(pen: &mut Pen<'_>, palette: &Palette) {
    for (x, y, is_lit, words) in [(0.0, -11.0, true, "Solved"), (0.0, 11.0, false, "To solve")] {
        draw_bulb(&mut pen.inner(vec2(x, y), 5.0), is_lit, palette.text, palette);
        pen.text(words, [x + 13.0, y], 12.5, palette.muted).left();
    }
    draw_diamond(&mut pen.inner(vec2(90.0, 11.0), 5.0), false, palette.text, palette);
    pen.text("Optional", [103.0, 11.0], 12.5, palette.muted).left();
}

impl Screen for HouseScreen {
    fn name(&self) -> String {
        "The house".into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        if self.prompts.clicked(input).is_some() || input.is(Command::Back) {
            return Transition::BACK;
        }
        match (input, &mut self.pan) {
            (Input::Drag { by, .. } | Input::Pinch { by, .. }, Some(pan)) => *pan += by,
            (Input::Press(_), pan) => *pan = None,
            _ => {}
        }
        let before = self.menu.focus;
        let chosen = self.menu.chosen(input, &mut app.sounds);
        self.just_lit.take_if(|_| self.menu.focus != before);
        chosen.map_or(Transition::Stay, |item| Self::enter(item, app))
    }

    fn update(&mut self, seconds: f32, _: bool, app: &mut AppState) -> Transition {
        self.picture.update(seconds, app);
        Transition::Stay
    }

    fn resume(&mut self, _: Reply, app: &mut AppState) -> Transition {
        let (focus, current, pan) = (self.menu.focus, self.current, self.pan);
        *self = Self::new(None, app);
        let is_gone = focus == Some(Item::OwnPuzzles) && app.library.first_authored().is_none();
        if self.current == current && !is_gone {
            self.menu.focus = focus;
            self.pan = pan;
        }
        Transition::Stay
    }

    fn music(&self, _: &AppState) -> Option<Music> {
        Some(self.picture.music())
    }

    fn layout(&mut self, viewport: Viewport, app: &AppState) {
        let window = viewport.between(8.0, footer(viewport).size().y);
        let size = window.size().max(House::get().size() * LEAST_SCALE);
        let plot_at = |pan| {
            House::get().plot(viewport.pixels(Rect::around(window.centre() + pan, size)), true)
        };
        let in_units =
            |Rect { min, max }| Rect { min: min / viewport.unit, max: max / viewport.unit };
        let focus = match self.just_lit.map(Item::Room).or(self.menu.focus) {
            Some(Item::Room(room)) => {
                plot_at(Vec2::ZERO).rect_of(House::get().place_of(room)).centre()
            }
            _ => plot_at(Vec2::ZERO).pixel(OWN_PUZZLES),
        };
        let (slack, pan) = ((size - window.size()) / 2.0, window.centre() - focus / viewport.unit);
        let plot = plot_at(*self.pan.insert(self.pan.unwrap_or(pan).clamp(-slack, slack)));
        self.picture.plot = plot;
        let places = &House::get().places;
        self.menu.clear();
        self.menu.add(
            places.iter().map(|place| in_units(plot.rect_of(place))),
            places.iter().map(|place| Item::Room(place.theme)),
        );
        if app.library.first_authored().is_some() {
            let button = Rect::around(plot.pixel(OWN_PUZZLES) / viewport.unit, vec2(116.0, THUMB));
            self.menu.add_buttons([button], &[(Item::OwnPuzzles, "Your puzzles")]);
        }
        let prompts = vec![
            Prompt::new(
                app.key_for(Command::Confirm),
                self.just_lit.map_or("Go in", |_| "Go on"),
                None,
            ),
            Prompt::new(app.key_for(Command::Back), "Back", Some(Command::Back)),
        ];
        self.prompts.clear();
        let corner = Rect::new(viewport.size.x - 108.0, 0.0, 104.0, viewport.header().max.y);
        let strip = if viewport.is_for_thumbs() { corner } else { viewport.footer(40.0) };
        self.prompts.add_prompts(viewport, strip, prompts);
    }

    fn draw(&self, frame: &mut Frame, app: &AppState) {
        self.picture.draw(frame);
        self.draw_rooms(frame);
        let (palette, viewport, footer) = (frame.palette, frame.viewport, footer(frame.viewport));
        let legend = self.picture.plot.pixel(LEGEND) / viewport.unit;
        draw_legend(&mut frame.pen().inner(legend, 1.0), palette);
        self.menu.draw(frame);
        frame.new_layer();
        frame.pen().rounded(footer, 0.0, palette.background);
        if viewport.form == Form::Sideways {
            frame.pen().rounded(Rect::new(-12.0, -12.0, 212.0, 90.0), 12.0, palette.background);
        }
        frame.heading("The house");
        let tally = vec2(viewport.margin(), viewport.pick(70.0, 62.0, 58.0));
        draw_tally(frame, app.journey().tally(), tally);
        let ([heading, line], (top, rest)) = (self.caption(app), footer.narrowed(12.0).cut(30.0));
        frame.pen().text(&heading, top.centre() + vec2(0.0, 2.0), 17.0, palette.text).bold();
        frame.paragraph(&line, rest.cut(viewport.pick(22.0, 50.0, 22.0)).0, 15.0, palette.light);
        self.prompts.draw(frame);
    }
}
