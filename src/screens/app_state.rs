//! What every screen can reach.

use std::rc::Rc;

use super::host::{EndlessSupply, Jobs, Request};
use crate::campaign::{Journey, Library, PuzzleRequest, migrate_drafts};
use crate::level::{Puzzle, code, printable};
use crate::save::{Progress, Series, Settings, Storage, Store};
use crate::solve::without_false_solution;
use crate::sound::Sound;
use crate::ui::widgets::{key_face, text};
use crate::ui::{Clipboard, Command, Device, HeldKeys, Ink, KeyLayout, Node, Pad, Viewport};

/// A notice younger than this many seconds has not been seen yet.
const UNSEEN_FOR: f32 = 0.25;

pub(crate) struct Notice {
    pub words: String,
    /// In seconds.
    pub age: f32,
}

/// Why a browser is going to delete what the game has saved.
#[derive(Clone, Copy, Debug)]
pub(crate) enum StorageRisk {
    /// Safari deletes the storage of a site that has not been visited for seven days of use.
    AfterAWeek,
    /// Safari keeps nothing for a page that is in a frame on another site.
    InAFrame,
}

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
    pub viewport: Viewport,
    /// The system asks programs for reduced motion.
    pub system_reduces_motion: bool,
    /// The address of the page, if the game is in one. Then it shares links, and has nothing to quit.
    pub page: Option<String>,
    /// The host sets it, and it is cleared once the player has been told.
    pub storage_risk: Option<StorageRisk>,
    /// Whether this window fills the screen. The saved setting says only how the next one opens.
    pub full_screen: bool,
    /// What to say once the host has copied the text that it was last given.
    pub copy_notice: Option<&'static str>,
    /// Waiting to be played.
    pub sounds: Vec<Sound>,
    pub notice: Option<Notice>,
    /// Waiting to be said by a screen reader.
    pub announcements: Vec<String>,
    /// Waiting for the host.
    pub requests: Vec<Request>,
    /// The level has just been read again, so what is said of it is out of date.
    pub reloaded: bool,
    /// A level of the house has been opened since the house was last shown.
    pub is_back_from_level: bool,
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
            storage_risk: None,
            sounds: Vec::new(),
            notice: None,
            announcements: Vec::new(),
            viewport: Viewport::new(glam::vec2(1280.0, 720.0), 1.0),
            system_reduces_motion: false,
            requests: Vec::new(),
            reloaded: false,
            is_back_from_level: false,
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
            Command::Next => "Tab".into(),
            Command::More => if self.keys.is_free('m', &self.settings) { "M" } else { "F3" }.into(),
            Command::Do(action) => {
                self.keys.labels(action, &self.settings).into_iter().next().unwrap_or_default()
            }
        }
    }

    /// A control that names the key for `command`, and does what that key does.
    pub fn key_button<I>(&self, label: &str, command: Command) -> Node<I> {
        key_face(self.viewport, &self.key_for(command), label).shortcut(command)
    }

    pub fn reduces_motion(&self) -> bool {
        self.settings.reduced_motion.unwrap_or(self.system_reduces_motion)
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
        PuzzleRequest::next(series, self.journey())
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

    /// Tells the player, in place of any notice that they have already seen.
    pub fn notify(&mut self, mut words: String) {
        self.log(printable(&words));
        self.announce(&words);
        self.drop_seen_notice();
        if let Some(unseen) = self.notice.take().filter(|unseen| !words.contains(&unseen.words)) {
            words = format!("{} {words}", unseen.words);
        }
        self.notice = Some(Notice { words, age: 0.0 });
        self.redraw = true;
    }

    pub fn drop_seen_notice(&mut self) {
        self.notice.take_if(|notice| notice.age > UNSEEN_FOR);
    }

    pub fn notice_text<I>(&self) -> Option<Node<I>> {
        self.notice.as_ref().map(|notice| text(&notice.words, 14.5).ink(Ink::Story).centred())
    }

    /// Has a screen reader say `words`.
    pub fn announce(&mut self, words: &str) {
        if !words.is_empty() && self.announcements.last().is_none_or(|last| last != words) {
            self.announcements.push(words.into());
        }
    }

    pub fn log(&mut self, message: impl ToString) {
        self.requests.push(Request::Log(message.to_string()));
    }
}
