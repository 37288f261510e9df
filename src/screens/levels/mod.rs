//! Level select: the thumbnails of one room of the house, or a plain list of all other chapters.

mod cards;
mod scroll;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::host::Request;
use super::prelude::*;
use crate::campaign::{LevelId, Lock, Shelf, shelving};
use crate::grid::Direction;
use crate::level::Theme;
use crate::rules::Game;
use crate::save::TrackedFile;
use crate::scene::Room;
use crate::ui::{Clipboard, Key, Press};
pub(super) use cards::draw_tally;
use cards::{Card, best_win, draw_heading, more_button};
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
    Organise,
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
    pub fn new(focus: Option<LevelId>, shared: &mut Shared) -> Self {
        shared.refresh_library();
        let focus = focus.filter(|&id| shared.library.level(id).is_some());
        let focus = focus.or(shared.journey().current());
        let room = focus.and_then(|id| shared.library.room_of(id));
        Self {
            room,
            wins: wins_in(room, shared),
            cards: Menu::new(focus),
            headings: Vec::new(),
            prompts: Menu::new(None),
            scroll: Scroll::default(),
            reveal: true,
        }
    }

    fn choose(id: LevelId, shared: &mut Shared) -> Transition {
        match shared.library.level(id).filter(|_| shared.journey().lock(id).is_none()) {
            Some(level) => Transition::Open(match level.file() {
                Some(file) if shared.library.chapters[id.0].shelf == Shelf::Drafts => {
                    Route::Editor(Subject::Draft(file.path.clone()))
                }
                Some(file) if level.puzzle.is_err() => Route::Editor(Subject::File(file.clone())),
                _ => Route::Level(id),
            }),
            None => {
                shared.sounds = vec![Sound::Refuse];
                // The footer, which says why, has only buttons then.
                if shared.device == Device::Touch {
                    shared.notices = Vec::from_iter(
                        shared.journey().lock(id).map(|lock| format!("{}.", how_to_open(lock))),
                    );
                }
                Transition::Stay
            }
        }
    }

    fn focused_file(&self, shared: &Shared) -> Option<TrackedFile> {
        shared.library.level(self.focused_own(shared)?)?.file().cloned()
    }

    /// The level with the focus, unless it is built in or a draft.
    fn focused_own(&self, shared: &Shared) -> Option<LevelId> {
        let id = self.cards.focus?;
        shared.library.level(id)?.holder.as_ref()?;
        (shared.library.chapters[id.0].shelf != Shelf::Drafts).then_some(id)
    }

    /// Ctrl with an arrow moves one of the author's own puzzles along.
    fn reorder(&mut self, way: Direction, shared: &mut Shared) {
        let is_own = |file: &PathBuf| file.starts_with(Shelf::Own.root(&*shared.storage));
        let Some(file) =
            self.focused_file(shared).and_then(|file| file.locate(&*shared.storage)).filter(is_own)
        else {
            return;
        };
        let places = (way.offset().0 + way.offset().1) as isize;
        match shelving::reorder(&file, places, &*shared.storage) {
            Ok(file) => self.follow(&file, shared),
            Err(error) => shared.notify(error.in_one_line()),
        }
    }

    /// Reads the files afresh, and keeps the focus on `file` or near where it was.
    fn follow(&mut self, file: &Path, shared: &mut Shared) {
        shared.refresh_library();
        let (library, (chapter, place)) = (&shared.library, self.cards.focus.unwrap_or_default());
        let chapter = chapter.min(library.chapters.len() - 1);
        let near = (chapter, place.min(library.chapters[chapter].levels.len() - 1));
        let held = library.held_in(file);
        self.cards.focus = held.first().copied().filter(|_| !held.contains(&near)).or(Some(near));
        self.reveal = true;
        self.wins = wins_in(self.room, shared);
    }

    /// Returns the bottom of the list.
    fn place_cards(&mut self, viewport: Viewport, shared: &Shared) -> f32 {
        let widest = if self.room.is_some() { WIDEST_IN_A_ROOM } else { f32::INFINITY };
        let width = (viewport.size.x - 2.0 * viewport.margin()).min(widest);
        let (left, mut top) = ((viewport.size.x - width) / 2.0, 0.0);
        let columns = (((width + GAP) / (CARD.x + GAP)) as usize).max(1);
        self.cards.clear();
        self.headings.clear();
        for (chapter, levels) in &shown(self.room, shared).chunk_by(|id| id.0) {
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

    fn footer_prompts(&self, shared: &Shared) -> Vec<Prompt<Footer>> {
        let lock = self.cards.focus.and_then(|id| shared.journey().lock(id));
        let mut prompts = vec![match lock {
            Some(lock) => Prompt::new("", how_to_open(lock), None),
            None => Prompt::new(shared.key_for(Command::Confirm), "Play", None),
        }];
        let key = |letter, name, other| {
            if shared.keys.is_free(letter, &shared.settings) { name } else { other }
        };
        if shared.device == Device::Touch {
            prompts.push(Prompt::new("", "Paste a link", Some(Footer::Paste)));
        } else if shared.device == Device::Keys {
            let edit = Prompt::new(key('e', "E", "F2"), "Edit", Some(Footer::Edit));
            let organise = Prompt::new(key('m', "M", "F3"), "More", Some(Footer::Organise));
            prompts.extend(self.focused_file(shared).map(|_| edit));
            prompts.extend(self.focused_own(shared).map(|_| organise));
            prompts.push(Prompt::new("Ctrl+V", "Paste a code", Some(Footer::Paste)));
        }
        prompts.push(Prompt::new(shared.key_for(Command::Back), "Back", Some(Footer::Back)));
        prompts
    }

    fn draw_frame(&self, ui: &mut Ui, shared: &Shared) {
        let (header, indent) = (ui.viewport.header(), ui.viewport.pick(250.0, 168.0, 190.0));
        let levels = shown(self.room, shared).filter_map(|id| shared.library.level(id));
        ui.new_layer();
        ui.heading(&self.name());
        let left = vec2(header.max.x - indent, header.centre().y + 1.0);
        draw_tally(ui, shared.journey().tally_of(levels), left);
        self.scroll.draw(ui);
        self.prompts.draw(ui);
    }
}

/// The levels of `room`, or with none, all that are not in the house.
fn shown(room: Option<Theme>, shared: &Shared) -> impl Iterator<Item = LevelId> {
    let ids = shared.library.with_ids().map(|(id, _)| id);
    ids.filter(move |&id| shared.library.room_of(id) == room)
}

fn wins_in(room: Option<Theme>, shared: &Shared) -> BTreeMap<LevelId, Game> {
    let win = |id| Some((id, best_win(shared.library.level(id)?, &shared.progress)?));
    shown(room, shared).filter_map(win).collect()
}

fn how_to_open(lock: Lock) -> &'static str {
    match lock {
        Lock::Chapter(_) => "Solve more of the room before to open this one",
        Lock::EarlierLevels => "Solve more of the levels before it to open this one",
        Lock::StarsHere(_) => "Stars in this room open it. A win at par earns one",
        Lock::StarsAnywhere(_) => "Stars from any room open it. A win at par earns one",
    }
}

impl Screen for Levels {
    fn name(&self) -> String {
        self.room.map_or("Levels", |room| &Room::of(room).name).into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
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
        if let Some(file) = self.focused_file(shared).filter(|_| asks(Footer::Edit, 'e', 2)) {
            return Transition::Open(Route::Editor(Subject::File(file)));
        }
        let organises =
            asks(Footer::Organise, 'm', 3) || matches!(input, Input::Click(Button::Right, _));
        if let Some(id) = self.focused_own(shared).filter(|_| organises) {
            return Transition::Open(Route::Organise(id));
        }
        if clicked == Some(Footer::Paste) {
            shared.requests.push(Request::Clipboard(Clipboard::Paste));
        }
        if let Input::Press(Press { key: Key::Arrow(way), ctrl: true, .. }) = input {
            self.reorder(*way, shared);
            return Transition::Stay;
        }
        let Some(input) = self.scroll.input(input, shared.device) else { return Transition::Stay };
        self.reveal |= input.direction().is_some();
        let Some(id) = self.cards.chosen(&input, &mut shared.sounds) else {
            return Transition::Stay;
        };
        let more = self.focused_own(shared).and(self.cards.rect_of(id)).map(more_button);
        match (input, more.filter(|_| shared.device == Device::Touch)) {
            (Input::Click(_, at), Some(more)) if more.contains(at) => {
                Transition::Open(Route::Organise(id))
            }
            _ => Self::choose(id, shared),
        }
    }

    fn update(&mut self, seconds: f32, _: bool, shared: &mut Shared) -> Transition {
        self.scroll.update(seconds, shared);
        Transition::Stay
    }

    fn resume(&mut self, reply: Reply, shared: &mut Shared) -> Transition {
        if let Reply::Shelved(file) = reply {
            self.follow(&file, shared);
        } else {
            // The focus follows the player's progress, but never out of this room or list.
            let is_here = |id: &LevelId| shared.library.room_of(*id) == self.room;
            let is_own = self.room.is_none() && shared.library.is_campaign();
            let next = shared.journey().current().filter(|id| is_here(id) && !is_own);
            *self = Self::new(next.or(self.cards.focus), shared);
        }
        let is_empty = shown(self.room, shared).next().is_none();
        if is_empty { Transition::BACK } else { Transition::Stay }
    }

    fn music(&self, shared: &Shared) -> Option<Music> {
        let room = self.room?;
        Some(Music { piece: room.name(), light: f32::from(shared.journey().is_lit(room)) })
    }

    fn layout(&mut self, viewport: Viewport, shared: &Shared) {
        self.scroll.window = viewport.between(viewport.header().max.y, BOTTOM);
        let bottom = self.place_cards(viewport, shared);
        self.aim_scroll(bottom);
        self.prompts.clear();
        self.prompts.add_prompts(viewport, viewport.footer(BOTTOM), self.footer_prompts(shared));
    }

    fn draw(&self, ui: &mut Ui, shared: &Shared) {
        let window = ui.viewport.pixels(self.scroll.window);
        if let Some(room) = self.room.filter(|_| ui.palette.scenery) {
            Room::of(room).draw(&mut ui.scene, window, f32::from(shared.journey().is_lit(room)));
            ui.new_layer();
        }
        let first_layer = ui.scene.layers.len() - 1;
        let in_view = |rect: Rect| {
            Some(rect.moved(self.scroll.shift()))
                .filter(|rect| rect.within(self.scroll.window).is_some())
        };
        for &(chapter, rect) in &self.headings {
            in_view(rect).into_iter().for_each(|rect| draw_heading(ui, chapter, rect, shared));
        }
        for (rect, id) in self.cards.targets() {
            if let Some((rect, level)) = in_view(rect).zip(shared.library.level(id)) {
                let (lock, win) = (shared.journey().lock(id), self.wins.get(&id));
                let is_focused = self.cards.focus == Some(id);
                Card { level, lock, win, is_focused }.draw(ui, rect, shared);
            }
        }
        for (clip, _) in &mut ui.scene.layers[first_layer..] {
            *clip = Rect { min: clip.min.max(window.min), max: clip.max.min(window.max) };
        }
        self.draw_frame(ui, shared);
    }
}
