//! The screen state machine, as a host sees it: a stack of screens, of which the top one gets the input.

use std::path::PathBuf;
use std::rc::Rc;

use glam::Vec2;
use itertools::Itertools;

use super::app_state::AppState;
use super::host::{Answer, JobId, Request};
use super::screen::{Choice, Question, Route, Subject, Transition};
use super::stack::Stack;
use super::transfer::damage_question;
use crate::campaign::{Import, Library};
use crate::level::{Puzzle, PuzzleError, code, printable};
use crate::save::{Channel, MAX_VOLUME, Progress, Storage, TrackedFile};
use crate::scene::{Ambience, Palette, Scene, font};
use crate::sound::Mix;
use crate::ui::{Clipboard, ClipboardResult, Device, Event, Fingers, Frame, Gesture, Input, Key};
use crate::ui::{Command, Viewport};
use crate::ui::{KeyLayout, Outline, Pad, PadEvent, Phase, Presenter, Press, Role, Touched, Typed};

/// Seconds after the last input at which pulses and ripples have faded, and drawing stops.
const LIVELY_FOR: f32 = 6.0;
const NOTICE_SECONDS: f32 = 10.0;
/// A second tap within this many seconds and units of one that changed the screen is ignored.
const DOUBLE_TAP: (f32, f32) = (0.35, 24.0);
/// A long walk by mouse makes many announcements at once, and only the last few are of use.
const MOST_ANNOUNCED: usize = 4;
/// Seconds between looks at what other copies of the game have saved.
const CATCH_UP_EVERY: f32 = 1.0;

/// Where the game opens.
pub(crate) enum Launch {
    Title,
    Play(PathBuf),
    Edit(PathBuf),
}

pub(crate) struct Machine {
    stack: Stack,
    pub app: AppState,
    pad: Pad,
    fingers: Fingers,
    ambience: Ambience,
    /// What the host was last told.
    mix: Mix,
    /// Where the tap that last changed the screen was, and the seconds since.
    last_tap: (Vec2, f32),
    /// Seconds since the last input.
    idle: f32,
    since_catch_up: f32,
}

impl Machine {
    pub fn new(launch: &Launch, storage: Rc<dyn Storage>) -> Result<Self, PuzzleError> {
        let library = match launch {
            Launch::Play(path) => Library::open(path, &*storage)?,
            Launch::Title | Launch::Edit(_) => Library::campaign(),
        };
        let errors = library.levels().filter_map(|level| level.puzzle.as_ref().err());
        let requests = errors.map(|error| Request::Log(error.to_string())).collect();
        let mut app = AppState { requests, ..AppState::new(storage, library) };
        let first = match launch {
            Launch::Title => Route::Title,
            Launch::Edit(path) => {
                let path = match path.to_str() {
                    Some(text) if code::is_meant(text) && !app.storage.exists(path) => {
                        Import::Text(text.into()).keep(&*app.storage)?.0
                    }
                    _ => path.clone(),
                };
                Route::Editor(Subject::File(TrackedFile::at(&path, &*app.storage)))
            }
            Launch::Play(_) => app.journey().current().map_or(Route::Levels(None), Route::Level),
        };
        let mut machine = Self {
            stack: Stack::new(first, &mut app)?,
            app,
            pad: Pad::default(),
            fingers: Fingers::default(),
            ambience: Ambience::default(),
            mix: Mix::SILENT,
            idle: 0.0,
            last_tap: (Vec2::ZERO, f32::INFINITY),
            since_catch_up: 0.0,
        };
        machine.layout();
        Ok(machine)
    }

    pub fn resize(&mut self, pixels: Vec2, dpi_scale: f32) {
        self.app.viewport = Viewport::new(pixels, dpi_scale);
        self.app.redraw = true;
    }

    pub fn in_units(&self, pixel: Vec2) -> Vec2 {
        pixel / self.app.viewport.unit
    }

    pub fn press(&mut self, mut press: Press) {
        // Typing in a field does not change the device, since a phone's keyboard sends keys too.
        if self.typed().is_none() {
            self.app.device = if press.from_pad { Device::Pad } else { Device::Keys };
        }
        let app = &mut self.app;
        if !(press.from_pad || press.shift || press.ctrl) {
            app.keys.learn(&press.place, press.key);
        }
        press.command =
            press.command.or(KeyLayout::command(&press.place, press.key, &app.settings));
        if press.key == Key::Function(11) {
            app.toggle_full_screen();
        } else {
            app.held.press(&press);
            self.input(&Input::Press(press));
        }
    }

    pub fn release(&mut self, place: &str) {
        self.app.held.release(place);
    }

    pub fn release_all(&mut self) {
        self.app.held = Default::default();
        self.fingers = Fingers::default();
    }

    pub fn pad_event(&mut self, event: PadEvent) {
        let (released, press) = self.pad.translate(event);
        released.into_iter().for_each(|place| self.release(place));
        press.into_iter().for_each(|press| self.press(press));
    }

    pub fn touch(&mut self, finger: i32, phase: Phase, pixel: Vec2) {
        if phase == Phase::Down && self.is_double_tap(self.in_units(pixel)) {
            return;
        }
        let keypad = self.presenter().map(Presenter::keypad).unwrap_or_default();
        let touches = self.fingers.translate(finger, phase, self.in_units(pixel), &keypad);
        for touched in touches {
            match touched {
                Touched::Input(input) => self.input(&input),
                Touched::Press(press) => {
                    self.app.held.press(&press);
                    self.input(&Input::Press(press));
                }
                Touched::Release(place) => self.release(&place),
            }
            // Switching to touch changes the layout, so it waits until the tap has been handled.
            self.app.device = Device::Touch;
            self.app.redraw = true;
        }
    }

    pub fn input(&mut self, input: &Input) {
        let takes_text = self.stack.takes_text();
        let is_captured =
            self.stack.visible().last().is_some_and(|top| top.screen().captures(input));
        let transition = match input {
            Input::Click(_, at) if self.is_double_tap(*at) => return,
            Input::Text(text) if !takes_text => Transition::Receive(Import::Text(text.clone())),
            _ if input.is_shortcut('v') && !takes_text => {
                return self.app.requests.push(Request::Clipboard(Clipboard::Paste));
            }
            _ if is_captured => self.act(&|_| vec![Event::Input(input.clone())]),
            _ => self.act(&|presenter| presenter.input(input)),
        };
        if let (Input::Click(_, at), false) = (input, matches!(transition, Transition::Stay)) {
            self.last_tap = (*at, 0.0);
        }
        self.go(transition);
    }

    /// The browser's Back button. It does what Esc does, except that it leaves a level, where Esc
    /// would only open and close the menu.
    pub fn go_back(&mut self) {
        match self.act(&|_| vec![Event::Input(Input::of(Command::Back))]) {
            Transition::Open(Route::Pause(..)) => self.go(Transition::BACK),
            transition => self.go(transition),
        }
    }

    /// How many screens there are to go back to.
    pub fn depth(&self) -> usize {
        self.stack.depth()
    }

    /// A screen reader has done something to the element with this id.
    pub fn perform(&mut self, id: &str, gesture: Gesture) {
        let transition = self.act(&|presenter| presenter.perform(id, gesture));
        self.go(transition);
    }

    fn act(&mut self, act: &dyn Fn(&mut Presenter) -> Vec<Event>) -> Transition {
        (self.idle, self.app.redraw) = (0.0, true);
        // The screen may have changed since the last frame.
        self.layout();
        let transition = self.stack.top_mut().map(|top| top.act(act, &mut self.app));
        // A field may have opened or closed, which the host needs to know at once.
        if self.stack.takes_text() {
            self.layout();
        }
        transition.unwrap_or(Transition::Stay)
    }

    fn is_double_tap(&self, at: Vec2) -> bool {
        let (last, age) = self.last_tap;
        age < DOUBLE_TAP.0 && last.distance(at) < DOUBLE_TAP.1
    }

    /// A file, folder or zip has been dropped on the window, or chosen in a dialog.
    pub fn take_dropped(&mut self, path: PathBuf) {
        self.idle = 0.0;
        self.go(Transition::Receive(Import::Dropped(path)));
    }

    /// Opens the puzzle in a link, or says what is wrong with the link.
    pub fn follow_link(&mut self, link: &str) {
        self.idle = 0.0;
        self.go(match code::puzzle_text(link).and_then(|text| text.parse::<Puzzle>()) {
            Ok(_) => Transition::Receive(Import::Text(link.into())),
            Err(error) => Transition::Open(Route::Ask(Question {
                heading: "This link is broken",
                detail: font::capitalised(&error.problems()[0].to_string()) + ".",
                choices: &[Choice::TitleScreen],
            })),
        });
    }

    /// Takes an answer to a [`Request::Start`].
    pub fn answer(&mut self, job: JobId, answer: Answer) {
        if let Answer::Failed = answer {
            self.app.notify("The solver stopped on a fault in Tautline. Play goes on.".into());
        }
        self.app.jobs.deliver(job, answer);
    }

    /// Takes the answer to a [`Request::Clipboard`].
    pub fn clipboard_result(&mut self, result: ClipboardResult) {
        let app = &mut self.app;
        match result {
            ClipboardResult::Pasted(text) => self.input(&Input::Text(text)),
            ClipboardResult::Copied => {
                if let Some(notice) = app.copy_notice.take() {
                    app.notify(notice.into());
                }
            }
            ClipboardResult::NotCopied(text) => {
                app.copy_notice = None;
                app.notify("The clipboard refused, so the game has copied nothing.".into());
                app.log(text);
            }
        }
    }

    /// Takes in what other copies of the game have saved.
    pub fn catch_up(&mut self) {
        self.since_catch_up = 0.0;
        let app = &mut self.app;
        app.redraw |= app.settings.catch_up(|_, _| {});
        app.redraw |= app.progress.catch_up(Progress::restore_wins);
    }

    pub fn update(&mut self, seconds: f32) {
        self.last_tap.1 += seconds;
        self.since_catch_up += seconds;
        if self.since_catch_up > CATCH_UP_EVERY {
            self.catch_up();
        }
        if let Some(repeat) = self.app.held.advance(seconds) {
            self.input(&Input::Press(repeat));
        }
        let transition = self.stack.update(seconds, &mut self.app);
        self.go(transition);
        self.update_ambience(seconds);
        self.app.settings.update(seconds);
        self.app.progress.update(seconds);
        self.update_notices(seconds);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        let mix = self.wanted_mix();
        let AppState { requests, sounds, jobs, announcements, .. } = &mut self.app;
        let speech = announcements.drain(..).tail(MOST_ANNOUNCED).join(" ");
        requests.extend((!speech.is_empty()).then(|| Request::Announce(printable(&speech))));
        if mix != std::mem::replace(&mut self.mix, mix) {
            requests.push(Request::Mix(mix));
        }
        requests.extend(sounds.drain(..).map(Request::Play));
        requests.extend(jobs.take_dropped().into_iter().map(Request::Cancel));
        requests.extend(jobs.take_started().map(|(id, task)| Request::Start(id, Box::new(task))));
        std::mem::take(requests)
    }

    pub fn scene(&mut self) -> Scene {
        self.layout();
        let palette = Palette::get(self.app.settings.high_contrast);
        let mut frame = Frame::new(self.app.viewport, palette, self.ambience);
        self.stack.visible().for_each(|page| page.draw(&mut frame, &self.app));
        frame.scene
    }

    /// The top screen for a screen reader, as it was last laid out.
    pub fn outline(&self) -> Outline {
        self.presenter().map(|top| top.outline(self.app.viewport)).unwrap_or_default()
    }

    /// The top screen's presenter.
    pub fn presenter(&self) -> Option<&Presenter> {
        self.stack.visible().last().map(|top| top.presenter())
    }

    pub fn title(&self) -> String {
        let name = self.stack.visible().last().map(|top| top.screen().name()).unwrap_or_default();
        let name = printable(&name.chars().take(80).collect::<String>());
        if name.is_empty() { "Tautline".into() } else { format!("{name} - Tautline") }
    }

    /// The name of the lowest screen that can be seen, whatever menu is over it.
    pub fn subject(&self) -> String {
        self.stack.visible().next().map(|page| page.screen().name()).unwrap_or_default()
    }

    /// The open field, in pixels. While there is one, the host should let an input method work on it.
    pub fn typed(&self) -> Option<Typed> {
        let (Typed { text, line, caret }, viewport) =
            (self.presenter()?.typed()?, self.app.viewport);
        Some(Typed { text, line: viewport.pixels(line), caret: viewport.pixels(caret) })
    }

    /// Whether the editor is open, even if a playtest is on top of it.
    pub fn is_editing(&self) -> bool {
        self.stack.up_to_editor() > 0
    }

    /// Whether pulses or ripples want another frame.
    pub fn is_lively(&self) -> bool {
        self.ambience.energy > 0.0 && self.stack.visible().any(|page| page.screen().is_lively())
    }

    /// Whether the last screen has closed.
    pub fn is_over(&self) -> bool {
        self.stack.visible().next().is_none()
    }

    /// Whether a save is waiting for another copy of the game. More updates will end the wait.
    pub fn is_saving(&self) -> bool {
        self.app.progress.is_queued() || self.app.settings.is_queued()
    }

    /// The player has closed the window.
    pub fn ask_to_quit(&mut self) {
        let transition = self.stack.before_quit(&mut self.app);
        self.go(transition);
    }

    /// Keeps all that would be lost if the program were to end now, unannounced.
    pub fn save_all(&mut self) {
        self.stack.save_all(&mut self.app);
    }

    /// The program is ending whatever the screens say.
    pub fn shut_down(&mut self) {
        self.save_all();
        self.go(Transition::Quit);
    }

    pub fn go(&mut self, transition: Transition) {
        if matches!(transition, Transition::Stay) {
            return;
        }
        self.stack.go(transition, &mut self.app);
        self.app.held.stop_repeating();
        self.app.redraw = true;
        self.layout();
        // A screen reader would otherwise name only the control that has the focus.
        let elements = self.outline().elements.into_iter();
        let lead = elements.take_while(|it| matches!(it.role, Role::Heading | Role::Text));
        let lead = lead
            .map(|it| if it.label.ends_with(['.', '!', '?']) { it.label } else { it.label + "." })
            .join(" ");
        self.app.announce(&lead);
    }

    pub fn layout(&mut self) {
        self.app.viewport.is_touched = self.app.device == Device::Touch;
        self.app.viewport.text_scale = f32::from(self.app.settings.text_size()) / 100.0;
        self.stack.refresh(&self.app);
    }

    fn wanted_mix(&self) -> Mix {
        let [music_volume, effects_volume] = [Channel::Music, Channel::Effects]
            .map(|channel| f32::from(self.app.settings.volume(channel)) / f32::from(MAX_VOLUME));
        Mix { music: self.stack.music(&self.app), music_volume, effects_volume }
    }

    fn update_ambience(&mut self, seconds: f32) {
        self.idle += seconds;
        let is_still = self.app.reduces_motion();
        let energy = if is_still { 0.0 } else { (LIVELY_FOR - self.idle).clamp(0.0, 1.0) };
        self.app.redraw |= energy == 0.0 && self.ambience.energy > 0.0;
        self.ambience = Ambience { time: (self.ambience.time + seconds * energy) % 3600.0, energy };
    }

    fn update_notices(&mut self, seconds: f32) {
        let AppState { settings, progress, .. } = &mut self.app;
        let failures = [
            (settings.take_notice(), settings.is_damaged()),
            (progress.take_notice(), progress.is_damaged()),
        ];
        for (notice, is_damaged) in failures {
            match notice {
                Some(notice) if is_damaged => {
                    self.go(Transition::Open(Route::Ask(damage_question(notice, &self.app))))
                }
                Some(notice) => self.app.notify(notice),
                None => {}
            }
        }
        // The first update after an input may follow a long sleep.
        self.app.notice.iter_mut().for_each(|notice| notice.age += seconds.min(0.2));
        self.app.redraw |= self.app.notice.take_if(|notice| notice.age > NOTICE_SECONDS).is_some();
    }
}
