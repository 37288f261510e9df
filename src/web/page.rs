//! The game in its page: it passes time, grants requests, and draws only when the picture changes.

use std::cell::RefCell;
use std::rc::Rc;

use wasm_bindgen::prelude::*;
use web_sys::console;
use web_sys::js_sys::Date;

use super::canvas::Canvas;
use super::clipboard;
use super::dom::{Program, document, element, matches, window};
use super::field::Field;
use super::files::{self, LocalStorage};
use super::gamepad::Gamepads;
use super::history::History;
use super::screen_reader::{self, ScreenReader};
use super::speaker::Speaker;
use super::workers::Workers;
use crate::save::Flat;
use crate::screens::{Launch, Machine, Request, Route, Transition};
use crate::ui::Device;

/// In milliseconds: the least time between frames while only pulses and ripples move, and the most
/// that one update may pass.
const AMBIENT_FRAME: f64 = 30.0;
const LONGEST_STEP: f64 = 250.0;
const DAY: f64 = 86_400_000.0;
pub(super) const REDUCED_MOTION: &str = "(prefers-reduced-motion: reduce)";
const BLOCKED: &str = "This browser does not let the page store anything. Play goes on; \
    to keep your wins, export them in Settings before you leave.";

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

pub(super) struct Page {
    pub machine: Machine,
    pub storage: Rc<Flat<LocalStorage>>,
    pub canvas: Canvas,
    pub speaker: Speaker,
    pub history: History,
    workers: Workers,
    field: Field,
    gamepads: Gamepads,
    screen_reader: ScreenReader,
    /// When a real pointer was last lifted, in milliseconds.
    pub last_lift: f64,
    last_update: f64,
    last_frame: f64,
    awaits_frame: bool,
    /// What the browser was last told.
    full_screen: bool,
    has_asked_to_keep_storage: bool,
}

pub(super) fn open(
    program: Program,
    address: String,
    collection: Option<Vec<u8>>,
) -> Result<(), JsValue> {
    let storage = Rc::new(Flat::new(LocalStorage::new(), ""));
    let launch = collection
        .map_or(Launch::Title, |zip| Launch::Play(storage.borrow_file("Puzzles.zip", &zip)));
    let mut machine =
        Machine::new(&launch, storage.clone()).map_err(|error| error.in_one_line())?;
    machine.app.page = Some(address);
    if storage.backend.is_blocked() {
        machine.app.notify(BLOCKED.into());
    } else {
        machine.app.storage_risk = files::storage_risk();
    }
    if matches("(pointer: coarse)") {
        machine.app.device = Device::Touch;
    }
    let mut canvas = Canvas::new()?;
    // A linked puzzle is laid out for the window as it opens.
    canvas.fit(&mut machine);
    PAGE.set(Some(Page {
        history: History::new(&mut machine)?,
        machine,
        storage,
        canvas,
        speaker: Speaker::new(program.clone()),
        workers: Workers::new(program, deliver),
        field: Field::new(),
        gamepads: Gamepads::default(),
        screen_reader: ScreenReader::default(),
        last_lift: f64::MIN,
        last_update: now(),
        last_frame: 0.0,
        awaits_frame: false,
        full_screen: false,
        has_asked_to_keep_storage: false,
    }));
    act(|page| {
        page.note_full_screen();
        page.note_motion_preference();
    });
    Ok(())
}

/// Does `action` at the present time, and then all that follows from it.
pub(super) fn act(action: impl FnOnce(&mut Page)) {
    PAGE.with(|page| {
        // The page is already borrowed if its own code fired this event, which is then ignored.
        if let Ok(Some(page)) = page.try_borrow_mut().as_deref_mut() {
            page.pass_time();
            action(page);
            page.settle();
        }
    });
}

pub(super) fn deliver(action: &dyn Fn(&mut Machine)) {
    act(|page| action(&mut page.machine));
}

fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

impl Page {
    /// The game follows the browser, which starts in a window and leaves full screen on Esc.
    pub fn note_full_screen(&mut self) {
        self.full_screen = document().fullscreen_element().is_some();
        self.machine.app.full_screen = self.full_screen;
        self.machine.app.redraw = true;
    }

    pub fn note_motion_preference(&mut self) {
        self.machine.app.system_reduces_motion = matches(REDUCED_MOTION);
        self.machine.app.redraw = true;
    }

    fn pass_time(&mut self) {
        let elapsed = now() - std::mem::replace(&mut self.last_update, now());
        self.canvas.fit(&mut self.machine);
        self.machine.app.today = (Date::now() / DAY) as u32;
        if self.gamepads.poll(&mut self.machine) {
            self.speaker.wake();
        }
        self.machine.update((elapsed.clamp(0.0, LONGEST_STEP) / 1000.0) as f32);
    }

    fn settle(&mut self) {
        // A page cannot close itself.
        if self.machine.is_over() {
            let is_campaign = self.machine.app.library.is_campaign();
            let home = if is_campaign { Route::Title } else { Route::Levels(None) };
            self.machine.go(Transition::Open(home));
        }
        self.grant_requests();
        self.update_browser();
        let app = &self.machine.app;
        if app.redraw || app.held.any() || self.machine.is_lively() || self.gamepads.any() {
            self.ask_for_frame();
        }
    }

    fn grant_requests(&mut self) {
        for request in self.machine.take_requests() {
            match request {
                Request::Play(sound) => self.speaker.play(sound),
                Request::Mix(mix) => self.speaker.set(mix),
                Request::Clipboard(request) => clipboard::ask(request, deliver),
                Request::ChooseFiles => files::chooser().click(),
                Request::KeepStorage => {
                    // Firefox puts the question to the player, so once in a visit is enough.
                    if !std::mem::replace(&mut self.has_asked_to_keep_storage, true) {
                        files::ask_to_keep_storage();
                    }
                }
                Request::OpenTab => {
                    let address = self.machine.app.page.clone().unwrap_or_default();
                    if !matches!(window().open_with_url(&address), Ok(Some(_))) {
                        self.machine
                            .app
                            .notify(format!("The browser refused. The game is at {address}"));
                    }
                }
                Request::Announce(words) => screen_reader::announce(&words),
                Request::Print(result) => console::log_1(&result.into()),
                Request::Log(message) => console::info_1(&message.into()),
                Request::Start(job, task) => self.workers.start(job, &task, &mut self.machine),
                Request::Cancel(job) => self.workers.cancel(job),
            }
        }
    }

    fn update_browser(&mut self) {
        let (document, title) = (document(), self.machine.title());
        if document.title() != title {
            document.set_title(&title);
        }
        self.field.follow(&self.machine);
        self.history.follow(&self.machine);
        let wanted = self.machine.app.full_screen;
        if wanted && !document.fullscreen_enabled() {
            self.machine.app.notify("This browser does not let the page fill the screen.".into());
            self.note_full_screen();
        } else if wanted != std::mem::replace(&mut self.full_screen, wanted) {
            match wanted {
                true => drop(element::<web_sys::Element>("page").request_fullscreen()),
                false => document.exit_fullscreen(),
            }
        }
    }

    /// The browser gives no frames to a hidden page.
    fn ask_for_frame(&mut self) {
        if !std::mem::replace(&mut self.awaits_frame, true) {
            let frame = Closure::once_into_js(|| act(Self::frame));
            let _ = window().request_animation_frame(frame.unchecked_ref());
        }
    }

    fn frame(&mut self) {
        self.awaits_frame = false;
        let is_due = self.machine.is_lively() && now() - self.last_frame >= AMBIENT_FRAME;
        if (std::mem::take(&mut self.machine.app.redraw) || is_due) && !document().hidden() {
            self.last_frame = now();
            self.canvas.paint(&self.machine.scene());
            self.screen_reader.show(self.machine.outline());
            // Only the next update can tell whether anything is still moving.
            self.ask_for_frame();
        }
    }
}
