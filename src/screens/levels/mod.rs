//! Level select: a plain list of chapters, with a card for each level.

mod cards;
mod puzzle_menu;
mod section;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use itertools::Itertools;

use super::host::Request;
use super::prelude::*;
use crate::campaign::{LevelId, Shelf, shelving};
use crate::grid::Direction;
use crate::rules::Game;
use crate::save::TrackedFile;
use crate::ui::{Clipboard, Key, Press};
pub(super) use cards::tally;
use cards::{Item, OUT_OF_REACH, best_win, card, has_menu, paint_thumbnail};
pub(super) use puzzle_menu::PuzzleMenu;
use section::Section;

const CARD_WIDTH: f32 = 140.0;

pub(super) struct Levels {
    section: Section,
    /// How each solved wire puzzle was left.
    wins: BTreeMap<LevelId, Game>,
    /// The card that last had the focus.
    focus: Option<LevelId>,
}

impl Levels {
    pub fn new(focus: Option<LevelId>, app: &mut AppState) -> Self {
        app.refresh_library();
        let focus = focus.filter(|&id| app.library.level(id).is_some()).or(app.journey().current());
        let section = focus.map_or(Section::Own, |id| Section::of(id, app));
        Self { section, wins: wins_in(section, app), focus }
    }

    fn open(id: LevelId, app: &mut AppState) -> Transition {
        if !app.journey().is_open(id) {
            app.sounds = vec![Sound::Refuse];
            app.notify(OUT_OF_REACH.into());
            return Transition::Stay;
        } else if app.library.is_in_house(id) {
            return Transition::ToHouse(Some(id));
        }
        let level = &app.library.chapters[id.0].levels[id.1];
        Transition::Open(match level.file() {
            Some(file) if app.library.chapters[id.0].shelf == Shelf::Drafts => {
                Route::Editor(Subject::Draft(file.path.clone()))
            }
            Some(file) if level.puzzle.is_err() => Route::Editor(Subject::File(file.clone())),
            _ => Route::Level(id),
        })
    }

    /// The file of the level with the focus, if it is one that can be edited.
    fn focused_file(&self, app: &AppState) -> Option<TrackedFile> {
        let id = self.focus.filter(|id| app.library.chapters[id.0].shelf.is_played())?;
        app.library.level(id)?.file().cloned()
    }

    /// Ctrl with an arrow moves one of the author's own puzzles along.
    fn reorder(&mut self, way: Direction, app: &mut AppState) {
        let file = self.focused_file(app).and_then(|file| file.locate(&*app.storage));
        let Some(file) = file.filter(|file| file.starts_with(Shelf::Own.root(&*app.storage)))
        else {
            return;
        };
        match shelving::reorder(&file, (way.offset().0 + way.offset().1) as isize, &*app.storage) {
            Ok(file) => self.follow(&file, app),
            Err(error) => app.notify(error.in_one_line()),
        }
    }

    /// Reads the files afresh, and keeps the focus on `file` or near where it was.
    fn follow(&mut self, file: &Path, app: &mut AppState) {
        app.refresh_library();
        let (library, (chapter, place)) = (&app.library, self.focus.unwrap_or_default());
        let chapter = chapter.min(library.chapters.len() - 1);
        let near = (chapter, place.min(library.chapters[chapter].levels.len() - 1));
        let held = library.held_in(file);
        self.focus = held.first().copied().filter(|_| !held.contains(&near)).or(Some(near));
        self.wins = wins_in(self.section, app);
    }

    fn chapter(
        &self,
        index: usize,
        ids: impl Iterator<Item = LevelId>,
        open: &BTreeSet<LevelId>,
        app: &AppState,
    ) -> Node<Item> {
        let chapter = &app.library.chapters[index];
        let title =
            [heading(&chapter.heading.title, 19.0).most_lines(3), caption(&chapter.heading.note)];
        let title =
            row(title).wrapping().aligned().gap(6.0).padding(12.0, 4.0).on(Surface::Tag(None));
        let cards = ids.map(|id| {
            let is_open = open.contains(&id) || !app.library.is_in_house(id);
            card(id, &chapter.levels[id.1], is_open, app).wants_focus(self.focus == Some(id))
        });
        column([row([title]), grid(CARD_WIDTH * app.viewport.text_scale, cards).gap(12.0)]).gap(8.0)
    }

    fn prompts(&self, app: &AppState) -> Vec<Node<Item>> {
        let edit_key = if app.keys.is_free('e', &app.settings) { "E" } else { "F2" };
        let reminders = [
            (true, prompt(&app.key_for(Command::Confirm), "Play")),
            (
                app.device == Device::Keys && self.focused_file(app).is_some(),
                prompt(edit_key, "Edit"),
            ),
            (
                self.focus.is_some_and(|id| has_menu(id, app)),
                prompt(&app.key_for(Command::More), "More"),
            ),
        ];
        let reminders =
            reminders.into_iter().filter(|(applies, _)| *applies && app.device != Device::Touch);
        let label = if app.page.is_some() { "Paste a link" } else { "Paste a code" };
        let paste =
            key_face(app.viewport, if app.device == Device::Keys { "Ctrl+V" } else { "" }, label);
        let controls = [
            paste.control(Role::Button, label, Item::Paste),
            app.key_button("Back", Command::Back),
        ];
        reminders.map(|(_, prompt)| prompt).chain(controls).collect()
    }
}

fn shown(section: Section, app: &AppState) -> impl Iterator<Item = LevelId> {
    app.library.with_ids().map(|(id, _)| id).filter(move |&id| Section::of(id, app) == section)
}

fn wins_in(section: Section, app: &AppState) -> BTreeMap<LevelId, Game> {
    let win = |id| Some((id, best_win(app.library.level(id)?, &app.progress)?));
    shown(section, app).filter_map(win).collect()
}

impl Tree for Levels {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let counted =
            shown(self.section, app).filter(|id| app.library.chapters[id.0].shelf.is_played());
        let wins = app.journey().tally_of(counted.filter_map(|id| app.library.level(id)));
        let sections = [Section::House, Section::Own, Section::Archive].into_iter();
        let tabs = sections
            .filter(|&section| app.library.is_campaign() && shown(section, app).next().is_some())
            .map(|section| {
                let role = Role::Choice(section == self.section);
                small_button(section.name(), Item::Section(section)).spoken(role, section.name())
            });
        let tabs = row(tabs).wrapping().gap(6.0).grow();
        let header = row([heading(&self.name(), 26.0), tabs, tally(wins)]);
        let chapters = shown(self.section, app).chunk_by(|id| id.0);
        let open: BTreeSet<_> = app.journey().playable().map(|(id, _)| id).collect();
        let list =
            column(chapters.into_iter().map(|(index, ids)| self.chapter(index, ids, &open, app)))
                .gap(18.0);
        let body = column([list]);
        page(app.viewport, header, body, self.prompts(app))
    }

    fn choose(&mut self, item: Item, app: &mut AppState) -> Transition {
        match item {
            Item::Card(id) => return Self::open(id, app),
            Item::More(id) => return Transition::Open(Route::PuzzleMenu(id)),
            Item::Paste => app.requests.push(Request::Clipboard(Clipboard::Paste)),
            Item::Section(section) => {
                *self =
                    Self { section, wins: wins_in(section, app), focus: shown(section, app).next() }
            }
            Item::Thumbnail(_) => {}
        }
        Transition::Stay
    }

    fn point(&mut self, item: Option<&Item>, _: &str) {
        if let Some(&Item::Card(id)) = item {
            self.focus = Some(id);
        }
    }

    fn paint(&self, item: &Item, frame: &mut Frame, app: &AppState) {
        if let &Item::Thumbnail(id) = item {
            paint_thumbnail(id, self.wins.get(&id), frame, app);
        }
    }
}

impl Screen for Levels {
    fn name(&self) -> String {
        "Levels".into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        let is_e =
            input.fresh().is_some_and(|press| press.command.is_none() && press.is_letter('e'));
        match (input, self.focused_file(app)) {
            _ if input.is(Command::Back) => return Transition::BACK,
            (_, Some(file)) if is_e || input.is_function(2) => {
                return Transition::Open(Route::Editor(Subject::File(file)));
            }
            (Input::Press(Press { key: Key::Arrow(way), ctrl: true, .. }), _) => {
                self.reorder(*way, app)
            }
            _ => {}
        }
        Transition::Stay
    }

    fn resume(&mut self, reply: Reply, app: &mut AppState) -> Transition {
        if let Reply::Shelved(file) = reply {
            self.follow(&file, app);
        } else {
            // The focus follows the player's progress through a collection that was opened.
            let next = app.journey().current().filter(|_| !app.library.is_campaign());
            app.refresh_library();
            let kept = self.focus.filter(|&id| app.library.level(id).is_some());
            self.focus = next.or(kept).or(shown(self.section, app).next());
            self.wins = wins_in(self.section, app);
        }
        if shown(self.section, app).next().is_none() { Transition::BACK } else { Transition::Stay }
    }
}
