//! The screens that are open, and the one place that knows them all.

use super::editor::Editor;
use super::host::Supply;
use super::house::HouseScreen;
use super::levels::Levels;
use super::levels::PuzzleMenu;
use super::menus::Ask;
use super::menus::Ending;
use super::menus::EndlessMenu;
use super::menus::Help;
use super::menus::Name;
use super::menus::Pause;
use super::menus::SettingsScreen;
use super::menus::Solved;
use super::menus::Title;
use super::menus::Waiting;
use super::play::Play;
use super::prelude::*;
use super::transfer::{NOT_STORED, import_progress, set_damaged_file_aside};
use crate::campaign::{Import, Library};
use crate::level::PuzzleError;
use crate::save::{Generated, Series, Stored};

fn build(route: Route, app: &mut AppState) -> Result<Box<dyn Screen>, PuzzleError> {
    Ok(match route {
        Route::Title => Box::new(Title::new(app)),
        Route::House(lit) => Box::new(HouseScreen::new(lit, app)),
        Route::Levels(focus) => Box::new(Levels::new(focus, app)),
        Route::Level(id) => Box::new(Play::level(id, app)?),
        Route::EndlessMenu => Box::new(EndlessMenu::new()),
        Route::Endless(series) => {
            let begun = app.progress.unfinished(series).map(|(_, generated)| generated);
            let begun = begun.filter(|it| series != Series::Daily || it.number == app.today);
            if let Some(generated) = begun.min_by_key(|generated| generated.number) {
                return build(Route::Unfinished(generated.clone()), app);
            }
            match app.endless.take(app.next_of(series), &mut app.jobs) {
                Supply::Ready(number, puzzle) => Box::new(Play::generated(
                    Generated { series, number, text: puzzle.to_toml() },
                    app,
                )?),
                Supply::Coming => Box::new(Waiting::new(app.next_of(series))),
                Supply::Failed => Box::new(Waiting::in_vain(series, app)),
            }
        }
        Route::Unfinished(generated) => Box::new(Play::generated(generated, app)?),
        Route::Playtest(puzzle, moves) => Box::new(Play::playtest(*puzzle, &moves)),
        Route::Replay(puzzle, moves) => Box::new(Play::replay(*puzzle, moves.as_deref(), app)),
        Route::Editor(subject) => Box::new(Editor::open(subject, app)?),
        Route::Pause(extras) => Box::new(Pause::new(&extras, app)),
        Route::Solved(banner) => Box::new(Solved::new(banner)),
        Route::Ask(question) => Box::new(Ask::new(question)),
        Route::Name(naming) => Box::new(Name::new(naming)),
        Route::PuzzleMenu(id) => Box::new(PuzzleMenu::new(id, app)),
        Route::Help => Box::new(Help::new()),
        Route::Settings => Box::new(SettingsScreen::new()),
        Route::Ending => Box::new(Ending::new(app)),
    })
}

pub(super) struct Stack {
    screens: Vec<Box<dyn Screen>>,
    /// Where the house and level select are open. There may be one over the editor, for what is pasted there.
    level_selects: Vec<usize>,
}

impl Stack {
    pub fn new(first: Route, app: &mut AppState) -> Result<Self, PuzzleError> {
        Ok(Self { screens: vec![build(first, app)?], level_selects: Vec::new() })
    }

    /// From the bottom up.
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = &dyn Screen> {
        self.screens[self.first_visible()..].iter().map(|screen| &**screen)
    }

    pub fn layout(&mut self, viewport: Viewport, app: &AppState) {
        let first = self.first_visible();
        self.screens[first..].iter_mut().for_each(|screen| screen.layout(viewport, app));
    }

    pub fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        self.screens.last_mut().map_or(Transition::Stay, |top| top.input(input, app))
    }

    pub fn update(&mut self, seconds: f32, app: &mut AppState) -> Transition {
        let (first, count, mut transition) =
            (self.first_visible(), self.screens.len(), Transition::Stay);
        for (index, screen) in self.screens.iter_mut().enumerate().skip(first) {
            transition = screen.update(seconds, index + 1 == count, app);
        }
        transition
    }

    /// Uncovers the first screen that has a question to ask, or else quits.
    pub fn before_quit(&mut self, app: &mut AppState) -> Transition {
        let mut screens = self.screens.iter_mut().enumerate();
        let Some((index, question)) =
            screens.find_map(|(index, screen)| Some((index, screen.before_quit()?)))
        else {
            return Transition::Quit;
        };
        self.keep(index + 1, app);
        Transition::Open(Route::Ask(question))
    }

    pub fn music(&self, app: &AppState) -> Music {
        self.screens.iter().rev().find_map(|screen| screen.music(app)).unwrap_or(Music::HOUSE)
    }

    pub fn takes_text(&self) -> bool {
        self.screens.last().is_some_and(|top| top.takes_text())
    }

    pub fn save_all(&mut self, app: &mut AppState) {
        for screen in &mut self.screens {
            screen.rescue();
            screen.leave(app);
        }
        app.progress.flush();
        app.settings.flush();
    }

    pub fn go(&mut self, transition: Transition, app: &mut AppState) {
        let below_top = self.screens.len().saturating_sub(1);
        match (transition, self.level_selects.last().copied()) {
            (Transition::Stay, _) => {}
            (Transition::Open(route), _) => self.open(route, app),
            (Transition::Swap(route), _) => {
                self.keep(below_top, app);
                self.open(route, app);
            }
            (Transition::Close(Reply::Answered(Choice::TitleScreen)), _) => {
                self.keep(below_top, app);
                self.go(Transition::Home, app)
            }
            // The screen beneath did not ask about a damaged file, so it gets no answer.
            (Transition::Close(Reply::Answered(Choice::NotNow)), _) => self.keep(below_top, app),
            (
                Transition::Close(Reply::Answered(
                    choice @ (Choice::SetAside | Choice::DownloadAndSetAside),
                )),
                _,
            ) => {
                self.keep(below_top, app);
                set_damaged_file_aside(choice == Choice::DownloadAndSetAside, app)
            }
            (Transition::Close(reply), _) => self.resume(below_top, reply, app),
            (Transition::ToLevels, Some(index)) => self.resume(index + 1, Reply::Nothing, app),
            (Transition::ToLevels, None) if app.library.is_campaign() => {
                self.go(Transition::ToHouse(None), app)
            }
            (Transition::ToLevels, None) => self.go(Transition::Swap(Route::Levels(None)), app),
            (Transition::ToHouse(lit), _) => {
                let above_editor = |index: &usize| *index >= self.up_to_editor();
                let house = self.level_selects.iter().copied().find(above_editor);
                self.keep(house.unwrap_or(below_top), app);
                self.open(Route::House(lit), app);
            }
            (Transition::Home, _) => self.keep(self.up_to_editor().max(1), app),
            (Transition::Receive(import), _) => self.receive(&import, app),
            (Transition::Quit, _) => self.keep(0, app),
        }
    }

    fn receive(&mut self, import: &Import, app: &mut AppState) {
        if import_progress(import, app) {
            // The house and level select show wins as they were when they opened.
            let is_on_top = self.level_selects.last() == Some(&self.screens.len().wrapping_sub(1));
            if is_on_top {
                self.resume(self.screens.len(), Reply::Nothing, app);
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
        if self.screens.is_empty() {
            self.open(Route::Title, app);
        }
        app.refresh_library();
        let levels = app.library.held_in(&kept);
        self.open(Route::Levels(levels.first().copied()), app);
        if let [only] = levels[..] {
            self.open(Route::Level(only), app);
        }
    }

    /// How many screens must stay open for no draft to be closed unasked.
    pub fn up_to_editor(&self) -> usize {
        let editor =
            self.screens.iter().rposition(|screen| screen.takes_text() && !screen.is_overlay());
        editor.map_or(0, |index| index + 1)
    }

    fn open(&mut self, route: Route, app: &mut AppState) {
        if let Route::House(_) | Route::Levels(_) = route {
            self.level_selects.push(self.screens.len());
        }
        match build(route, app) {
            Ok(screen) => self.screens.push(screen),
            Err(error) => app.notify(error.in_one_line()),
        }
    }

    fn resume(&mut self, count: usize, reply: Reply, app: &mut AppState) {
        self.keep(count, app);
        let next = self.screens.last_mut().map_or(Transition::Stay, |top| top.resume(reply, app));
        self.go(next, app);
    }

    /// Closes all but the first `count`.
    fn keep(&mut self, count: usize, app: &mut AppState) {
        self.screens.drain(count..).rev().for_each(|mut screen| screen.leave(app));
        self.level_selects.retain(|&index| index < count);
        // Whatever kept a change from being saved may have been mended since.
        app.progress.flush();
        app.settings.flush();
    }

    fn first_visible(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }
}
