//! What every screen can reach.

use std::rc::Rc;

use super::host::{EndlessSupply, Jobs, Request};
use crate::campaign::{Journey, Library, PuzzleRequest, migrate_drafts};
use crate::level::{Puzzle, code, printable};
use crate::save::{Progress, Series, Settings, Storage, Store};
use crate::solve::without_false_solution;
use crate::sound::Sound;
use crate::ui::{Clipboard, Command, Device, HeldKeys, KeyLayout, Pad};

pub(crate) struct AppState {
    pub storage: Rc<dyn Storage>,
    pub settings: Store<Settings>,
    pub progress: Store<Progress>,
    pub library: Library,
    pub jobs: Jobs,
    pub endless: EndlessSupply,
    /// Days since 1970 in UTC, so that it is the same day for everyone. The host keeps it.
    pub today: u32,
    pub keys: KeyLayout,
    pub held: HeldKeys,
    pub device: Device,
    /// The address of the page, if the game is in one. Then it shares links, and has nothing to quit.
    pub page: Option<String>,
    /// Of this window. The setting says only how the next one opens.
    pub full_screen: bool,
    /// What to say once the host has copied the text that it was last given.
    pub copy_notice: Option<&'static str>,
    /// Waiting to be played.
    pub sounds: Vec<Sound>,
    /// Waiting to be shown.
    pub notices: Vec<String>,
    /// Waiting for the host.
    pub requests: Vec<Request>,
    /// The level has just been read again, so what is said of it is out of date.
    pub reloaded: bool,
    /// Set by whatever changes the picture without any input.
    pub redraw: bool,
}

impl AppState {
    pub fn new(storage: Rc<dyn Storage>, library: Library) -> Self {
        let home = storage.home();
        let settings = Store::<Settings>::open(storage.clone(), home.config.join("settings.toml"));
        let progress = Store::open(storage.clone(), home.data.join("progress.toml"));
        migrate_drafts(&*storage, &progress);
        Self {
            full_screen: settings.full_screen,
            copy_notice: None,
            settings,
            progress,
            storage,
            library,
            jobs: Jobs::default(),
            endless: EndlessSupply::default(),
            today: 0,
            keys: KeyLayout::default(),
            held: HeldKeys::default(),
            device: Device::Keys,
            page: None,
            sounds: Vec::new(),
            notices: Vec::new(),
            requests: Vec::new(),
            reloaded: false,
            redraw: true,
        }
    }

    /// The key or button to name for `command`.
    pub fn key_for(&self, command: Command) -> String {
        match command {
            _ if self.device == Device::Pad => Pad::label(command).into(),
            Command::Do(action) if self.device == Device::Touch => action.name().into(),
            Command::Confirm => "Enter".into(),
            Command::Back => "Esc".into(),
            Command::Do(action) => {
                self.keys.labels(action, &self.settings).into_iter().next().unwrap_or_default()
            }
        }
    }

    pub fn toggle_full_screen(&mut self) {
        self.full_screen ^= true;
        let full_screen = self.full_screen;
        self.settings.change(move |settings| settings.full_screen = full_screen);
    }

    pub fn journey(&self) -> Journey<'_> {
        Journey { library: &self.library, progress: &self.progress }
    }

    pub fn next_of(&self, series: Series) -> PuzzleRequest {
        PuzzleRequest::next(series, self.journey(), self.today)
    }

    pub fn refresh_library(&mut self) {
        self.library.refresh(&*self.storage, &self.progress);
    }

    /// What to call a button that does [`Self::share`].
    pub fn share_label(&self) -> &'static str {
        if self.page.is_some() { "Copy its link" } else { "Copy its code" }
    }

    pub fn share(&mut self, puzzle: &Puzzle) {
        let code = code::encode(&without_false_solution(puzzle));
        let (text, notice) = match (code, &self.page) {
            (Err(error), _) => return self.notify(error.in_one_line()),
            (Ok(code), Some(page)) => (code::link(page, &code), "A link to the puzzle is copied."),
            (Ok(code), None) => {
                (code, "The puzzle's code is copied. A friend pastes it into Tautline.")
            }
        };
        self.requests.push(Request::Clipboard(Clipboard::Copy(text)));
        self.copy_notice = Some(notice);
    }

    /// Tells the player, on the screen and in the log.
    pub fn notify(&mut self, notice: String) {
        self.log(printable(&notice));
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
        self.redraw = true;
    }

    pub fn log(&mut self, message: impl ToString) {
        self.requests.push(Request::Log(message.to_string()));
    }
}
