//! Level select: the thumbnails of one room of the house, or a plain list of all other chapters.

mod cards;
mod puzzle_menu;
mod scroll;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::host::Request;
use super::prelude::*;
use crate::campaign::{LevelId, LevelLock, Shelf, shelving};
use crate::grid::Direction;
use crate::level::Theme;
use crate::rules::Game;
use crate::save::TrackedFile;
use crate::scene::Room;
use crate::ui::{Clipboard, Key, Press};
pub(super) use cards::draw_tally;
use cards::{Card, best_win, draw_heading, more_button};
pub(super) use puzzle_menu::PuzzleMenu;
use scroll::Scroll;

const BOTTOM: f32 = 56.0;
const CHAPTER_HEAD: f32 = 50.0;
const CARD: Vec2 = vec2(146.0, 134.0);
const GAP: f32 = 12.0;
/// In a room, the cards keep to this width, so that its furniture shows.
const WIDEST_IN_A_ROOM: f32 = 780.0;

#[derive(Clone, Copy, PartialEq)]
enum Footer {
    Edit,
    PuzzleMenu,
    Paste,
    Back,
}

pub(super) struct Levels {
    room: Option<Theme>,
    /// How each solved wire puzzle was left.
    wins: BTreeMap<LevelId, Game>,
    /// Laid out from the top of the list, whatever the scroll.
    cards: Menu<LevelId>,
    /// Each chapter, and its heading's place.
    headings: Vec<(usize, Rect)>,
    prompts: Menu<Footer>,
    scroll: Scroll,
    /// The keys have moved the focus, so the list should show it.
    reveal: bool,
}

impl Levels {
    pub fn new(focus: Option<LevelId>, app: &mut AppState) -> Self {
        app.refresh_library();
        let focus = focus.filter(|&id| app.library.level(id).is_some());
        let focus = focus.or(app.journey().current());
        let room = focus.and_then(|id| app.library.room_of(id));
        Self {
            room,
            wins: wins_in(room, app),
            cards: Menu::new(focus),
            headings: Vec::new(),
            prompts: Menu::new(None),
            scroll: Scroll::default(),
            reveal: true,
        }
    }

    fn choose(id: LevelId, app: &mut AppState) -> Transition {
        match app.library.level(id).filter(|_| app.journey().lock(id).is_none()) {
            Some(level) => Transition::Open(match level.file() {
                Some(file) if app.library.chapters[id.0].shelf == Shelf::Drafts => {
                    Route::Editor(Subject::Draft(file.path.clone()))
                }
                Some(file) if level.puzzle.is_err() => Route::Editor(Subject::File(file.clone())),
                _ => Route::Level(id),
            }),
            None => {
                app.sounds = vec![Sound::Refuse];
                // The footer, which says why, has only buttons then.
                if app.device == Device::Touch {
                    app.notices = Vec::from_iter(
                        app.journey().lock(id).map(|lock| format!("{}.", how_to_open(lock))),
                    );
                }
                Transition::Stay
            }
        }
    }

    fn focused_file(&self, app: &AppState) -> Option<TrackedFile> {
        app.library.level(self.focused_own(app)?)?.file().cloned()
    }

    /// The level with the focus, unless it is built in or a draft.
    fn focused_own(&self, app: &AppState) -> Option<LevelId> {
        let id = self.cards.focus?;
        app.library.level(id)?.holder.as_ref()?;
        (app.library.chapters[id.0].shelf != Shelf::Drafts).then_some(id)
    }

    /// Ctrl with an arrow moves one of the author's own puzzles along.
    fn reorder(&mut self, way: Direction, app: &mut AppState) {
        let is_own = |file: &PathBuf| file.starts_with(Shelf::Own.root(&*app.storage));
        let Some(file) =
            self.focused_file(app).and_then(|file| file.locate(&*app.storage)).filter(is_own)
        else {
            return;
        };
        let places = (way.offset().0 + way.offset().1) as isize;
        match shelving::reorder(&file, places, &*app.storage) {
            Ok(file) => self.follow(&file, app),
            Err(error) => app.notify(error.in_one_line()),
        }
    }

    /// Reads the files afresh, and keeps the focus on `file` or near where it was.
    fn follow(&mut self, file: &Path, app: &mut AppState) {
        app.refresh_library();
        let (library, (chapter, place)) = (&app.library, self.cards.focus.unwrap_or_default());
        let chapter = chapter.min(library.chapters.len() - 1);
        let near = (chapter, place.min(library.chapters[chapter].levels.len() - 1));
        let held = library.held_in(file);
        self.cards.focus = held.first().copied().filter(|_| !held.contains(&near)).or(Some(near));
        self.reveal = true;
        self.wins = wins_in(self.room, app);
    }

    /// Returns the bottom of the list.
    fn place_cards(&mut self, viewport: Viewport, app: &AppState) -> f32 {
        let widest = if self.room.is_some() { WIDEST_IN_A_ROOM } else { f32::INFINITY };
        let width = (viewport.size.x - 2.0 * viewport.margin()).min(widest);
        let (left, mut top) = ((viewport.size.x - width) / 2.0, 0.0);
        let columns = (((width + GAP) / (CARD.x + GAP)) as usize).max(1);
        self.cards.clear();
        self.headings.clear();
        for (chapter, levels) in &shown(self.room, app).chunk_by(|id| id.0) {
            let levels: Vec<_> = levels.collect();
            let first =
                Rect::new(left, top + CHAPTER_HEAD, (width + GAP) / columns as f32 - GAP, CARD.y);
            self.headings.push((chapter, Rect::new(left, top, width, CHAPTER_HEAD)));
            top += CHAPTER_HEAD + (CARD.y + GAP) * levels.len().div_ceil(columns) as f32;
            self.cards.add(layout::grid(first, columns, GAP), levels);
        }
        top
    }

    fn aim_scroll(&mut self, bottom: f32) {
        let focus = self.cards.focus.and_then(|id| self.cards.rect_of(id));
        if let Some(card) = focus.filter(|_| std::mem::take(&mut self.reveal)) {
            if !self.scroll.is_placed() {
                // It opens on a chapter's heading: the one before, where there is room.
                let mut tops = self.headings.iter().map(|(_, heading)| heading.min.y);
                let room = self.scroll.window.size().y;
                let heading = tops.find(|top| top + room >= card.max.y + 160.0);
                self.scroll.aim_at(heading.unwrap_or(card.min.y));
            }
            self.scroll.reveal(card.min.y - CHAPTER_HEAD, card.max.y + 60.0);
        }
        self.scroll.set_height(bottom + GAP);
    }

    fn footer_prompts(&self, app: &AppState) -> Vec<Prompt<Footer>> {
        let lock = self.cards.focus.and_then(|id| app.journey().lock(id));
        let mut prompts = vec![match lock {
            Some(lock) => Prompt::new("", how_to_open(lock), None),
            None => Prompt::new(app.key_for(Command::Confirm), "Play", None),
        }];
        let key = |letter, name, other| {
            if app.keys.is_free(letter, &app.settings) { name } else { other }
        };
        if app.device == Device::Touch {
            prompts.push(Prompt::new("", "Paste a link", Some(Footer::Paste)));
        } else if app.device == Device::Keys {
            let edit = Prompt::new(key('e', "E", "F2"), "Edit", Some(Footer::Edit));
            let organise = Prompt::new(key('m', "M", "F3"), "More", Some(Footer::PuzzleMenu));
            prompts.extend(self.focused_file(app).map(|_| edit));
            prompts.extend(self.focused_own(app).map(|_| organise));
            prompts.push(Prompt::new("Ctrl+V", "Paste a code", Some(Footer::Paste)));
        }
        prompts.push(Prompt::new(app.key_for(Command::Back), "Back", Some(Footer::Back)));
        prompts
    }

    fn draw_frame(&self, frame: &mut Frame, app: &AppState) {
        let (header, indent) = (frame.viewport.header(), frame.viewport.pick(250.0, 168.0, 190.0));
        let levels = shown(self.room, app).filter_map(|id| app.library.level(id));
        frame.new_layer();
        frame.heading(&self.name());
        let left = vec2(header.max.x - indent, header.centre().y + 1.0);
        draw_tally(frame, app.journey().tally_of(levels), left);
        self.scroll.draw(frame);
        self.prompts.draw(frame);
    }
}

/// The levels of `room`, or with none, all that are not in the house.
fn shown(room: Option<Theme>, app: &AppState) -> impl Iterator<Item = LevelId> {
    let ids = app.library.with_ids().map(|(id, _)| id);
    ids.filter(move |&id| app.library.room_of(id) == room)
}

fn wins_in(room: Option<Theme>, app: &AppState) -> BTreeMap<LevelId, Game> {
    let win = |id| Some((id, best_win(app.library.level(id)?, &app.progress)?));
    shown(room, app).filter_map(win).collect()
}

fn how_to_open(lock: LevelLock) -> &'static str {
    match lock {
        LevelLock::Chapter(_) => "Solve more of the room before to open this one",
        LevelLock::EarlierLevels => "Solve more of the levels before it to open this one",
        LevelLock::StarsHere(_) => "Stars in this room open it. A win at par earns one",
        LevelLock::StarsAnywhere(_) => "Stars from any room open it. A win at par earns one",
    }
}

impl Screen for Levels {
    fn name(&self) -> String {
        self.room.map_or("Levels", |room| &Room::of(room).name).into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        let clicked = self.prompts.clicked(input);
        if clicked == Some(Footer::Back) || input.is(Command::Back) {
            return Transition::BACK;
        }
        let asks = |item, letter, function| {
            let is_key = |press: &Press| press.command.is_none() && press.is_letter(letter);
            clicked == Some(item)
                || input.fresh().is_some_and(is_key)
                || input.is_function(function)
        };
        if let Some(file) = self.focused_file(app).filter(|_| asks(Footer::Edit, 'e', 2)) {
            return Transition::Open(Route::Editor(Subject::File(file)));
        }
        let organises =
            asks(Footer::PuzzleMenu, 'm', 3) || matches!(input, Input::Click(Button::Right, _));
        if let Some(id) = self.focused_own(app).filter(|_| organises) {
            return Transition::Open(Route::PuzzleMenu(id));
        }
        if clicked == Some(Footer::Paste) {
            app.requests.push(Request::Clipboard(Clipboard::Paste));
        }
        if let Input::Press(Press { key: Key::Arrow(way), ctrl: true, .. }) = input {
            self.reorder(*way, app);
            return Transition::Stay;
        }
        let Some(input) = self.scroll.input(input, app.device) else { return Transition::Stay };
        self.reveal |= input.direction().is_some();
        let Some(id) = self.cards.chosen(&input, &mut app.sounds) else {
            return Transition::Stay;
        };
        let more = self.focused_own(app).and(self.cards.rect_of(id)).map(more_button);
        match (input, more.filter(|_| app.device == Device::Touch)) {
            (Input::Click(_, at), Some(more)) if more.contains(at) => {
                Transition::Open(Route::PuzzleMenu(id))
            }
            _ => Self::choose(id, app),
        }
    }

    fn update(&mut self, seconds: f32, _: bool, app: &mut AppState) -> Transition {
        self.scroll.update(seconds, app);
        Transition::Stay
    }

    fn resume(&mut self, reply: Reply, app: &mut AppState) -> Transition {
        if let Reply::Shelved(file) = reply {
            self.follow(&file, app);
        } else {
            // The focus follows the player's progress, but never out of this room or list.
            let is_here = |id: &LevelId| app.library.room_of(*id) == self.room;
            let is_own = self.room.is_none() && app.library.is_campaign();
            let next = app.journey().current().filter(|id| is_here(id) && !is_own);
            *self = Self::new(next.or(self.cards.focus), app);
        }
        let is_empty = shown(self.room, app).next().is_none();
        if is_empty { Transition::BACK } else { Transition::Stay }
    }

    fn music(&self, app: &AppState) -> Option<Music> {
        let room = self.room?;
        Some(Music { piece: room.name(), light: f32::from(app.journey().is_lit(room)) })
    }

    fn layout(&mut self, viewport: Viewport, app: &AppState) {
        self.scroll.window = viewport.between(viewport.header().max.y, BOTTOM);
        let bottom = self.place_cards(viewport, app);
        self.aim_scroll(bottom);
        self.prompts.clear();
        self.prompts.add_prompts(viewport, viewport.footer(BOTTOM), self.footer_prompts(app));
    }

    fn draw(&self, frame: &mut Frame, app: &AppState) {
        let window = frame.viewport.pixels(self.scroll.window);
        if let Some(room) = self.room.filter(|_| frame.palette.scenery) {
            Room::of(room).draw(&mut frame.scene, window, f32::from(app.journey().is_lit(room)));
            frame.new_layer();
        }
        let first_layer = frame.scene.layers.len() - 1;
        let in_view = |rect: Rect| {
            Some(rect.moved(self.scroll.shift()))
                .filter(|rect| rect.within(self.scroll.window).is_some())
        };
        for &(chapter, rect) in &self.headings {
            in_view(rect).into_iter().for_each(|rect| draw_heading(frame, chapter, rect, app));
        }
        for (rect, id) in self.cards.targets() {
            if let Some((rect, level)) = in_view(rect).zip(app.library.level(id)) {
                let (lock, win) = (app.journey().lock(id), self.wins.get(&id));
                let is_focused = self.cards.focus == Some(id);
                Card { level, lock, win, is_focused }.draw(frame, rect, app);
            }
        }
        for (clip, _) in &mut frame.scene.layers[first_layer..] {
            *clip = Rect { min: clip.min.max(window.min), max: clip.max.min(window.max) };
        }
        self.draw_frame(frame, app);
    }
}
