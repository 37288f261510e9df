//! The screens that are open, and the one place that knows them all.

use super::editor::Editor;
use super::host::{Request, Supply};
use super::levels::{Levels, PuzzleMenu};
use super::menus::{Ask, Description, Ending, EndlessMenu, Help, Name, Pause, SettingsScreen};
use super::menus::{Solved, Title, Waiting};
use super::page::{AnyPage, page_of};
use super::play::{Bookmarks, HouseScreen, Play};
use super::prelude::*;
use super::transfer::{NOT_STORED, export_progress, import_progress};
use super::transfer::{set_damaged_file_aside, storage_warning};
use crate::campaign::{Import, Library, daily_puzzle};
use crate::level::PuzzleError;
use crate::save::{Generated, Series, Stored};

fn build(route: Route, app: &mut AppState) -> Result<Box<dyn AnyPage>, PuzzleError> {
    Ok(match route {
        Route::Title => {
            app.refresh_library();
            page_of(Title::new(app))
        }
        Route::House(level) => page_of(HouseScreen::new(level, app)),
        Route::Levels(focus) => page_of(Levels::new(focus, app)),
        Route::Level(id) => page_of(Play::level(id, app)?),
        Route::EndlessMenu => page_of(EndlessMenu),
        Route::Endless(series) => {
            let begun = app.progress.unfinished(series).map(|(_, generated)| generated);
            let begun = begun.filter(|it| series != Series::Daily || it.number == app.today);
            if let Some(generated) = begun.min_by_key(|generated| generated.number) {
                return build(Route::Unfinished(generated.clone()), app);
            }
            let supply = match series {
                Series::Daily => Supply::Ready(app.today, daily_puzzle(app.today).into()),
                _ => app.endless.take(app.next_of(series), &mut app.jobs),
            };
            match supply {
                Supply::Ready(number, puzzle) => page_of(Play::generated(
                    Generated { series, number, text: puzzle.to_toml() },
                    app,
                )?),
                Supply::Coming => page_of(Waiting::new(app.next_of(series))),
                Supply::Failed => page_of(Waiting::failed(series, app)),
            }
        }
        Route::Unfinished(generated) => page_of(Play::generated(generated, app)?),
        Route::Playtest(puzzle, moves) => page_of(Play::playtest(*puzzle, &moves)),
        Route::Practice(puzzle) => page_of(Play::practice(*puzzle)),
        Route::Replay(puzzle, moves) => page_of(Play::replay(*puzzle, moves.as_deref(), app)),
        Route::Editor(subject) => page_of(Editor::open(subject, app)?),
        Route::Pause(puzzle, extras) => page_of(Pause { puzzle, extras }),
        Route::Hints(list) => page_of(list),
        Route::Bookmarks(puzzle, marks, is_turned) => {
            page_of(Bookmarks::new(&puzzle, marks, is_turned))
        }
        Route::Solved(banner) => page_of(Solved::new(banner)),
        Route::Ask(question) => page_of(Ask(question)),
        Route::Name(naming) => page_of(Name(naming)),
        Route::PuzzleMenu(id) => page_of(PuzzleMenu::new(id, app)),
        Route::Help(puzzle) => page_of(Help::new(puzzle.as_deref(), app)),
        Route::Description(paragraphs) => page_of(Description(paragraphs)),
        Route::Settings => page_of(SettingsScreen::default()),
        Route::Ending => page_of(Ending::new(app)),
    })
}

pub(super) struct Stack {
    pages: Vec<Box<dyn AnyPage>>,
    /// The indexes in `pages` of each open house and level select. An imported puzzle may open one
    /// above the editor.
    level_selects: Vec<usize>,
}

impl Stack {
    pub fn new(first: Route, app: &mut AppState) -> Result<Self, PuzzleError> {
        Ok(Self { pages: vec![build(first, app)?], level_selects: Vec::new() })
    }

    /// From the bottom up.
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = &dyn AnyPage> {
        self.pages[self.first_visible()..].iter().map(|page| &**page)
    }

    /// How many screens are open above the first.
    pub fn depth(&self) -> usize {
        self.pages.len().saturating_sub(1)
    }

    pub fn top_mut(&mut self) -> Option<&mut Box<dyn AnyPage>> {
        self.pages.last_mut()
    }

    pub fn refresh(&mut self, app: &AppState) {
        let (first, count) = (self.first_visible(), self.pages.len());
        (first..count).for_each(|index| self.pages[index].refresh(index + 1 == count, app));
    }

    pub fn update(&mut self, seconds: f32, app: &mut AppState) -> Transition {
        let (first, count, mut transition) =
            (self.first_visible(), self.pages.len(), Transition::Stay);
        for (index, page) in self.pages.iter_mut().enumerate().skip(first) {
            app.redraw |= page.presenter_mut().update(seconds, app.reduces_motion());
            transition = page.screen_mut().update(seconds, index + 1 == count, app);
        }
        transition
    }

    /// Uncovers the first screen that has a question to ask, or else quits.
    pub fn before_quit(&mut self, app: &mut AppState) -> Transition {
        let mut pages = self.pages.iter_mut().enumerate();
        let asking =
            pages.find_map(|(index, page)| Some((index, page.screen_mut().before_quit()?)));
        let Some((index, question)) = asking else { return Transition::Quit };
        self.keep(index + 1, app);
        Transition::Open(Route::Ask(question))
    }

    pub fn music(&self, app: &AppState) -> Music {
        self.pages.iter().rev().find_map(|page| page.screen().music(app)).unwrap_or(Music::HOUSE)
    }

    pub fn takes_text(&self) -> bool {
        self.pages.last().is_some_and(|top| top.screen().takes_text())
    }

    pub fn save_all(&mut self, app: &mut AppState) {
        for page in &mut self.pages {
            page.screen_mut().rescue();
            page.screen_mut().leave(app);
        }
        app.progress.flush();
        app.settings.flush();
    }

    pub fn go(&mut self, transition: Transition, app: &mut AppState) {
        let below_top = self.depth();
        match (transition, self.level_selects.last().copied()) {
            (Transition::Stay, _) => {}
            (Transition::Open(route @ Route::Solved(_)), _) => {
                self.open(route, app);
                app.requests.push(Request::KeepStorage);
                if let Some(warning) = storage_warning(app) {
                    self.open(Route::Ask(warning), app);
                }
            }
            (Transition::Open(route), _) => self.open(route, app),
            (Transition::Swap(route), _) => {
                self.keep(below_top, app);
                self.open(route, app);
            }
            (Transition::Close(Reply::Answered(Choice::TitleScreen)), _) => {
                self.keep(below_top, app);
                self.go(Transition::Home, app)
            }
            // These answer questions about saved files, which the screen beneath did not ask.
            (
                Transition::Close(Reply::Answered(
                    choice @ (Choice::NotNow
                    | Choice::SetAside
                    | Choice::DownloadAndSetAside
                    | Choice::ExportProgress
                    | Choice::OpenTab),
                )),
                _,
            ) => {
                self.keep(below_top, app);
                match choice {
                    Choice::SetAside => set_damaged_file_aside(false, app),
                    Choice::DownloadAndSetAside => set_damaged_file_aside(true, app),
                    Choice::ExportProgress => export_progress(app),
                    Choice::OpenTab => app.requests.push(Request::OpenTab),
                    _ => {}
                }
            }
            (Transition::Close(reply), _) => self.resume(below_top, reply, app),
            (Transition::ToLevels, Some(index)) => self.resume(index + 1, Reply::Nothing, app),
            (Transition::ToLevels, None) => self.go(Transition::Swap(Route::Levels(None)), app),
            (Transition::ToHouse(level), _) => {
                let above_editor = |index: &usize| *index >= self.up_to_editor();
                let house = self.level_selects.iter().copied().find(above_editor);
                self.keep(house.unwrap_or(below_top), app);
                self.open(Route::House(level), app);
            }
            (Transition::Home, _) => self.resume(self.up_to_editor().max(1), Reply::Nothing, app),
            (Transition::Receive(import), _) => self.receive(&import, app),
            (Transition::Quit, _) => self.keep(0, app),
        }
    }

    fn receive(&mut self, import: &Import, app: &mut AppState) {
        if import_progress(import, app) {
            // The house and level select show wins as they were when they opened.
            let is_on_top = self.level_selects.last() == Some(&self.pages.len().wrapping_sub(1));
            if is_on_top {
                self.resume(self.pages.len(), Reply::Nothing, app);
            }
            return;
        }
        let kept = match import.keep(&*app.storage) {
            Ok((kept, Stored::Lasting)) => kept,
            Ok((kept, Stored::UntilExit)) => {
                app.notify(NOT_STORED.into());
                kept
            }
            Err(error) => return app.notify(error.in_one_line()),
        };
        self.keep(self.up_to_editor(), app);
        if !app.library.is_campaign() {
            app.library = Library::campaign();
        }
        if self.pages.is_empty() {
            self.open(Route::Title, app);
        }
        app.refresh_library();
        let levels = app.library.held_in(&kept);
        self.open(Route::Levels(levels.first().copied()), app);
        if let [only] = levels[..] {
            self.open(Route::Level(only), app);
        }
    }

    /// The number of screens up to and including the editor, or 0 if it is not open. They must stay
    /// open, so that a draft is never closed without a question.
    pub fn up_to_editor(&self) -> usize {
        let editor = self
            .pages
            .iter()
            .rposition(|page| page.screen().takes_text() && !page.screen().is_overlay());
        editor.map_or(0, |index| index + 1)
    }

    fn open(&mut self, route: Route, app: &mut AppState) {
        if let Route::House(_) | Route::Levels(_) = route {
            self.level_selects.push(self.pages.len());
        }
        match build(route, app) {
            Ok(page) => {
                forget_notice_with(page.screen(), app);
                self.pages.push(page)
            }
            Err(error) => app.notify(error.in_one_line()),
        }
    }

    fn resume(&mut self, count: usize, reply: Reply, app: &mut AppState) {
        self.keep(count, app);
        let next = self
            .pages
            .last_mut()
            .map_or(Transition::Stay, |top| top.screen_mut().resume(reply, app));
        self.go(next, app);
    }

    /// Closes all but the first `count`.
    fn keep(&mut self, count: usize, app: &mut AppState) {
        for mut page in self.pages.drain(count..).rev() {
            forget_notice_with(page.screen(), app);
            page.screen_mut().leave(app);
        }
        self.level_selects.retain(|&index| index < count);
        // Retry any save that failed, since its cause may have been fixed.
        app.progress.flush();
        app.settings.flush();
    }

    fn first_visible(&self) -> usize {
        self.pages.iter().rposition(|page| !page.screen().is_overlay()).unwrap_or(0)
    }
}

/// Drops a notice that has been seen when a full screen opens or closes. A dialog leaves it up.
fn forget_notice_with(changing: &dyn Screen, app: &mut AppState) {
    if !changing.is_overlay() {
        app.drop_seen_notice();
    }
}
