//! Level select: the thumbnails of one room of the house, or a plain list of all other chapters.

mod cards;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::host::Request;
use super::prelude::*;
use crate::campaign::{LevelId, Lock, Shelf, shelving};
use crate::grid::Direction;
use crate::level::Theme;
use crate::rules::Game;
use crate::scene::Room;
use crate::ui::{Clipboard, Key, Press};
pub(super) use cards::draw_tally;
use cards::{Card, best_win, draw_heading};

const TOP: f32 = 72.0;
const BOTTOM: f32 = 52.0;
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
    /// `None` until the first layout has found the current level.
    scroll: Option<f32>,
    target: f32,
    /// The keys have moved the focus, so the list should show it.
    reveal: bool,
    /// The scroll bar is held.
    dragging: bool,
    window: Rect,
    height: f32,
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
            scroll: None,
            target: 0.0,
            reveal: true,
            dragging: false,
            window: Rect::default(),
            height: 0.0,
        }
    }

    fn choose(id: LevelId, shared: &mut Shared) -> Transition {
        match shared.library.level(id).filter(|_| shared.journey().lock(id).is_none()) {
            Some(level) => Transition::Open(match level.path() {
                Some(path) if level.puzzle.is_err() => Route::Editor(path.clone()),
                _ => Route::Level(id),
            }),
            None => {
                shared.sounds = vec![Sound::Refuse];
                Transition::Stay
            }
        }
    }

    fn focused_file(&self, shared: &Shared) -> Option<PathBuf> {
        shared.library.level(self.cards.focus?)?.path().cloned()
    }

    /// The level with the focus, unless it is built in.
    fn focused_own(&self, shared: &Shared) -> Option<LevelId> {
        self.cards
            .focus
            .filter(|&id| shared.library.level(id).is_some_and(|level| level.holder.is_some()))
    }

    /// Ctrl with an arrow moves one of the author's own puzzles along.
    fn reorder(&mut self, way: Direction, shared: &mut Shared) {
        let is_own = |file: &PathBuf| file.starts_with(Shelf::Own.root(&*shared.storage));
        let Some(file) = self.focused_file(shared).filter(is_own) else { return };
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
    fn place_cards(&mut self, shared: &Shared) -> f32 {
        let widest = if self.room.is_some() { WIDEST_IN_A_ROOM } else { f32::INFINITY };
        let width = (self.window.size().x - 2.0 * MARGIN).min(widest);
        let (left, mut top) = ((self.window.size().x - width) / 2.0, 0.0);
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
        let mut tops = self.headings.iter().map(|(_, heading)| heading.min.y);
        let room = self.window.size().y;
        self.height = bottom + GAP;
        if let Some(card) =
            self.cards.focus.and_then(|id| self.cards.rect_of(id)).filter(|_| self.reveal)
        {
            // It opens on a chapter's heading: the one before, where there is room.
            let heading = tops.find(|top| top + room >= card.max.y + 160.0);
            let wanted = self.scroll.map_or(heading.unwrap_or(card.min.y), |_| self.target);
            self.target = wanted.max(card.max.y + 60.0 - room).min(card.min.y - CHAPTER_HEAD);
        }
        self.reveal = false;
        self.target = self.target.min(self.height - room).max(0.0);
        self.scroll.get_or_insert(self.target);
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
        if !shared.on_pad {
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
        let (palette, width) = (ui.palette, ui.viewport.size.x);
        let levels = shown(self.room, shared).filter_map(|id| shared.library.level(id));
        ui.new_layer();
        ui.heading(&self.name());
        draw_tally(ui, shared.journey().tally_of(levels), vec2(width - 250.0, 38.0));
        let mut pen = ui.pen();
        for y in [self.window.min.y, self.window.max.y] {
            pen.rounded(Rect::new(0.0, y - 1.0, width, 1.5), 0.0, palette.rim);
        }
        let room = self.window.size().y;
        if self.height > room {
            let share = room / self.height;
            let thumb = Rect::new(
                width - 11.0,
                TOP + self.scroll.unwrap_or(0.0) * share,
                5.0,
                room * share,
            );
            pen.rounded(thumb, 2.5, palette.pillar);
        }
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
        if let Some(path) = self.focused_file(shared).filter(|_| asks(Footer::Edit, 'e', 2)) {
            return Transition::Open(Route::Editor(path));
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
        self.dragging = match input {
            Input::Click(_, at) => self.window.contains(*at) && at.x > self.window.max.x - MARGIN,
            Input::Point(_) => self.dragging,
            _ => false,
        };
        let in_list = |at: &Vec2| *at + vec2(0.0, self.scroll.unwrap_or(0.0) - TOP);
        let input = match input {
            Input::Point(at) | Input::Click(_, at) if self.dragging => {
                let room = self.window.size().y;
                self.target = (at.y - TOP) / room * self.height - room / 2.0;
                return Transition::Stay;
            }
            Input::Point(at) | Input::Click(_, at) if !self.window.contains(*at) => {
                return Transition::Stay;
            }
            Input::Point(at) => Input::Point(in_list(at)),
            Input::Click(button, at) => Input::Click(*button, in_list(at)),
            Input::Wheel(lines) => {
                self.target -= 60.0 * lines;
                return Transition::Stay;
            }
            other => other.clone(),
        };
        self.reveal |= input.direction().is_some();
        self.cards
            .chosen(&input, &mut shared.sounds)
            .map_or(Transition::Stay, |id| Self::choose(id, shared))
    }

    fn update(&mut self, seconds: f32, _: bool, shared: &mut Shared) -> Transition {
        if let Some(scroll) = self.scroll.as_mut().filter(|scroll| **scroll != self.target) {
            let gap = (self.target - *scroll) * (-16.0 * seconds).exp();
            *scroll = if gap.abs() < 1.0 || shared.settings.reduced_motion {
                self.target
            } else {
                self.target - gap
            };
            shared.redraw = true;
        }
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
        self.window = viewport.between(TOP, BOTTOM);
        let bottom = self.place_cards(shared);
        self.aim_scroll(bottom);
        self.prompts.clear();
        self.prompts.add_prompts(viewport.footer(BOTTOM).centre(), self.footer_prompts(shared));
    }

    fn draw(&self, ui: &mut Ui, shared: &Shared) {
        let shift = TOP - self.scroll.unwrap_or(0.0).round();
        let window = ui.viewport.pixels(self.window);
        if let Some(room) = self.room.filter(|_| ui.palette.scenery) {
            Room::of(room).draw(&mut ui.scene, window, f32::from(shared.journey().is_lit(room)));
            ui.new_layer();
        }
        let first_layer = ui.scene.layers.len() - 1;
        let in_view = |rect: Rect| {
            Some(rect.moved(vec2(0.0, shift))).filter(|rect| rect.within(self.window).is_some())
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
