//! The screens that are open, and the one place that knows them all.

use super::ask::Ask;
use super::editor::Editor;
use super::ending::Ending;
use super::endless::EndlessMenu;
use super::help::Help;
use super::host::Supply;
use super::house::HouseScreen;
use super::levels::Levels;
use super::name::Name;
use super::organise::Organise;
use super::pause::Pause;
use super::play::Play;
use super::prelude::*;
use super::settings::SettingsScreen;
use super::solved::Solved;
use super::title::Title;
use super::transfer::{NOT_STORED, import_progress, set_damaged_file_aside};
use super::waiting::Waiting;
use crate::campaign::{Gift, Library};
use crate::level::PuzzleError;
use crate::save::{Generated, Series, Stored};

fn build(route: Route, shared: &mut Shared) -> Result<Box<dyn Screen>, PuzzleError> {
    Ok(match route {
        Route::Title => Box::new(Title::new(shared)),
        Route::House(lit) => Box::new(HouseScreen::new(lit, shared)),
        Route::Levels(focus) => Box::new(Levels::new(focus, shared)),
        Route::Level(id) => Box::new(Play::level(id, shared)?),
        Route::EndlessMenu => Box::new(EndlessMenu::new()),
        Route::Endless(series) => {
            let begun = shared.progress.unfinished(series).map(|(_, generated)| generated);
            let begun = begun.filter(|it| series != Series::Daily || it.number == shared.today);
            if let Some(generated) = begun.min_by_key(|generated| generated.number) {
                return build(Route::Unfinished(generated.clone()), shared);
            }
            match shared.endless.take(shared.next_of(series), &mut shared.jobs) {
                Supply::Ready(number, puzzle) => Box::new(Play::generated(
                    Generated { series, number, text: puzzle.to_toml() },
                    shared,
                )?),
                Supply::Coming => Box::new(Waiting::new(shared.next_of(series))),
                Supply::Failed => Box::new(Waiting::in_vain(series, shared)),
            }
        }
        Route::Unfinished(generated) => Box::new(Play::generated(generated, shared)?),
        Route::Playtest(puzzle, moves) => Box::new(Play::playtest(*puzzle, &moves)),
        Route::Replay(puzzle, moves) => Box::new(Play::replay(*puzzle, moves.as_deref(), shared)),
        Route::Editor(subject) => Box::new(Editor::open(subject, shared)?),
        Route::Pause(extras) => Box::new(Pause::new(&extras, shared)),
        Route::Solved(banner) => Box::new(Solved::new(banner)),
        Route::Ask(question) => Box::new(Ask::new(question)),
        Route::Name(naming) => Box::new(Name::new(naming)),
        Route::Organise(id) => Box::new(Organise::new(id, shared)),
        Route::Help => Box::new(Help::new()),
        Route::Settings => Box::new(SettingsScreen::new()),
        Route::Ending => Box::new(Ending::new(shared)),
    })
}

pub(super) struct Stack {
    screens: Vec<Box<dyn Screen>>,
    /// Where the house and level select are open. There may be one over the editor, for what is pasted there.
    level_selects: Vec<usize>,
}

impl Stack {
    pub fn new(first: Route, shared: &mut Shared) -> Result<Self, PuzzleError> {
        Ok(Self { screens: vec![build(first, shared)?], level_selects: Vec::new() })
    }

    /// From the bottom up.
    pub fn visible(&self) -> impl DoubleEndedIterator<Item = &dyn Screen> {
        self.screens[self.first_visible()..].iter().map(|screen| &**screen)
    }

    pub fn layout(&mut self, viewport: Viewport, shared: &Shared) {
        let first = self.first_visible();
        self.screens[first..].iter_mut().for_each(|screen| screen.layout(viewport, shared));
    }

    pub fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        self.screens.last_mut().map_or(Transition::Stay, |top| top.input(input, shared))
    }

    pub fn update(&mut self, seconds: f32, shared: &mut Shared) -> Transition {
        let (first, count, mut transition) =
            (self.first_visible(), self.screens.len(), Transition::Stay);
        for (index, screen) in self.screens.iter_mut().enumerate().skip(first) {
            transition = screen.update(seconds, index + 1 == count, shared);
        }
        transition
    }

    /// Uncovers the first screen that has a question to ask, or else quits.
    pub fn before_quit(&mut self, shared: &mut Shared) -> Transition {
        let mut screens = self.screens.iter_mut().enumerate();
        let Some((index, question)) =
            screens.find_map(|(index, screen)| Some((index, screen.before_quit()?)))
        else {
            return Transition::Quit;
        };
        self.keep(index + 1, shared);
        Transition::Open(Route::Ask(question))
    }

    pub fn music(&self, shared: &Shared) -> Music {
        self.screens.iter().rev().find_map(|screen| screen.music(shared)).unwrap_or(Music::HOUSE)
    }

    pub fn takes_text(&self) -> bool {
        self.screens.last().is_some_and(|top| top.takes_text())
    }

    pub fn save_all(&mut self, shared: &mut Shared) {
        for screen in &mut self.screens {
            screen.rescue();
            screen.leave(shared);
        }
        shared.progress.flush();
        shared.settings.flush();
    }

    pub fn go(&mut self, transition: Transition, shared: &mut Shared) {
        let below_top = self.screens.len().saturating_sub(1);
        match (transition, self.level_selects.last().copied()) {
            (Transition::Stay, _) => {}
            (Transition::Open(route), _) => self.open(route, shared),
            (Transition::Swap(route), _) => {
                self.keep(below_top, shared);
                self.open(route, shared);
            }
            (Transition::Close(Reply::Answered(Choice::TitleScreen)), _) => {
                self.keep(below_top, shared);
                self.go(Transition::Home, shared)
            }
            // The screen beneath did not ask about a damaged file, so it gets no answer.
            (Transition::Close(Reply::Answered(Choice::NotNow)), _) => self.keep(below_top, shared),
            (
                Transition::Close(Reply::Answered(
                    choice @ (Choice::SetAside | Choice::DownloadAndSetAside),
                )),
                _,
            ) => {
                self.keep(below_top, shared);
                set_damaged_file_aside(choice == Choice::DownloadAndSetAside, shared)
            }
            (Transition::Close(reply), _) => self.resume(below_top, reply, shared),
            (Transition::ToLevels, Some(index)) => self.resume(index + 1, Reply::Nothing, shared),
            (Transition::ToLevels, None) if shared.library.is_campaign() => {
                self.go(Transition::ToHouse(None), shared)
            }
            (Transition::ToLevels, None) => self.go(Transition::Swap(Route::Levels(None)), shared),
            (Transition::ToHouse(lit), _) => {
                let above_editor = |index: &usize| *index >= self.up_to_editor();
                let house = self.level_selects.iter().copied().find(above_editor);
                self.keep(house.unwrap_or(below_top), shared);
                self.open(Route::House(lit), shared);
            }
            (Transition::Home, _) => self.keep(self.up_to_editor().max(1), shared),
            (Transition::Receive(gift), _) => self.receive(&gift, shared),
            (Transition::Quit, _) => self.keep(0, shared),
        }
    }

    fn receive(&mut self, gift: &Gift, shared: &mut Shared) {
        if import_progress(gift, shared) {
            // The house and level select show wins as they were when they opened.
            let is_on_top = self.level_selects.last() == Some(&self.screens.len().wrapping_sub(1));
            if is_on_top {
                self.resume(self.screens.len(), Reply::Nothing, shared);
            }
            return;
        }
        let kept = match gift.keep(&*shared.storage) {
            Ok((kept, Stored::Lasting)) => kept,
            Ok((kept, Stored::UntilExit)) => {
                shared.notify(NOT_STORED.into());
                kept
            }
            Err(error) => return shared.notify(error.in_one_line()),
        };
        self.keep(self.up_to_editor(), shared);
        if !shared.library.is_campaign() {
            shared.library = Library::campaign();
        }
        if self.screens.is_empty() {
            self.open(Route::Title, shared);
        }
        shared.refresh_library();
        let levels = shared.library.held_in(&kept);
        self.open(Route::Levels(levels.first().copied()), shared);
        if let [only] = levels[..] {
            self.open(Route::Level(only), shared);
        }
    }

    /// How many screens must stay open for no draft to be closed unasked.
    pub fn up_to_editor(&self) -> usize {
        let editor =
            self.screens.iter().rposition(|screen| screen.takes_text() && !screen.is_overlay());
        editor.map_or(0, |index| index + 1)
    }

    fn open(&mut self, route: Route, shared: &mut Shared) {
        if let Route::House(_) | Route::Levels(_) = route {
            self.level_selects.push(self.screens.len());
        }
        match build(route, shared) {
            Ok(screen) => self.screens.push(screen),
            Err(error) => shared.notify(error.in_one_line()),
        }
    }

    fn resume(&mut self, count: usize, reply: Reply, shared: &mut Shared) {
        self.keep(count, shared);
        let next =
            self.screens.last_mut().map_or(Transition::Stay, |top| top.resume(reply, shared));
        self.go(next, shared);
    }

    /// Closes all but the first `count`.
    fn keep(&mut self, count: usize, shared: &mut Shared) {
        self.screens.drain(count..).rev().for_each(|mut screen| screen.leave(shared));
        self.level_selects.retain(|&index| index < count);
        // Whatever kept a change from being saved may have been mended since.
        shared.progress.flush();
        shared.settings.flush();
    }

    fn first_visible(&self) -> usize {
        self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }
}
