//! The screen state machine, as a host sees it: a stack of screens, of which the top one gets the input.

use std::path::PathBuf;
use std::rc::Rc;

use glam::{Vec2, vec2};

use super::host::{Answer, JobId, Request};
use super::screen::{Choice, Question, Route, Subject, Transition};
use super::shared::Shared;
use super::stack::Stack;
use super::transfer::damage_question;
use crate::campaign::{Gift, Library};
use crate::level::{Puzzle, PuzzleError, code, printable};
use crate::save::{Channel, MAX_VOLUME, Progress, Storage, TrackedFile};
use crate::scene::{Ambience, Palette, Scene, font};
use crate::sound::Mix;
use crate::ui::{Clipboard, Device, Fingers, Input, Key, KeyLayout, Pad, PadEvent, Phase, Press};
use crate::ui::{ClipboardResult, Touched, Typed, Ui, Viewport};

/// Seconds after the last input at which pulses and ripples have faded, and drawing stops.
const LIVELY_FOR: f32 = 6.0;
const NOTICE_SECONDS: f32 = 8.0;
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
    pub shared: Shared,
    viewport: Viewport,
    pad: Pad,
    fingers: Fingers,
    ambience: Ambience,
    /// What the host was last told.
    mix: Mix,
    /// Seconds since the last input, and since the first notice was shown.
    idle: f32,
    notice_age: f32,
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
        let mut shared = Shared { requests, ..Shared::new(storage, library) };
        let first = match launch {
            Launch::Title => Route::Title,
            Launch::Edit(path) => {
                let path = match path.to_str() {
                    Some(text) if code::is_meant(text) && !shared.storage.exists(path) => {
                        Gift::Text(text.into()).keep(&*shared.storage)?.0
                    }
                    _ => path.clone(),
                };
                Route::Editor(Subject::File(TrackedFile::at(&path, &*shared.storage)))
            }
            Launch::Play(_) => shared.journey().current().map_or(Route::Levels(None), Route::Level),
        };
        let mut machine = Self {
            stack: Stack::new(first, &mut shared)?,
            shared,
            viewport: Viewport::new(vec2(1280.0, 720.0), 1.0),
            pad: Pad::default(),
            fingers: Fingers::default(),
            ambience: Ambience::default(),
            mix: Mix::SILENT,
            idle: 0.0,
            notice_age: 0.0,
            since_catch_up: 0.0,
        };
        machine.layout();
        Ok(machine)
    }

    pub fn resize(&mut self, pixels: Vec2, dpi_scale: f32) {
        self.viewport = Viewport::new(pixels, dpi_scale);
        self.shared.redraw = true;
    }

    pub fn in_units(&self, pixel: Vec2) -> Vec2 {
        pixel / self.viewport.unit
    }

    pub fn press(&mut self, mut press: Press) {
        // A phone's keyboard is no sign that it has keys to play with.
        if self.typed().is_none() {
            self.shared.device = if press.from_pad { Device::Pad } else { Device::Keys };
        }
        let shared = &mut self.shared;
        if !(press.from_pad || press.shift || press.ctrl) {
            shared.keys.learn(&press.place, press.key);
        }
        press.command =
            press.command.or(KeyLayout::command(&press.place, press.key, &shared.settings));
        if press.key == Key::Function(11) {
            shared.toggle_full_screen();
        } else {
            shared.held.press(&press);
            self.input(&Input::Press(press));
        }
    }

    pub fn release(&mut self, place: &str) {
        self.shared.held.release(place);
    }

    pub fn release_all(&mut self) {
        self.shared.held = Default::default();
        self.fingers = Fingers::default();
    }

    pub fn pad_event(&mut self, event: PadEvent) {
        let (released, press) = self.pad.translate(event);
        released.into_iter().for_each(|place| self.release(place));
        press.into_iter().for_each(|press| self.press(press));
    }

    pub fn touch(&mut self, finger: i32, phase: Phase, pixel: Vec2) {
        let keypad = self.stack.visible().last().map(|top| top.keypad()).unwrap_or_default();
        let touches = self.fingers.translate(finger, phase, self.in_units(pixel), &keypad);
        for touched in touches {
            match touched {
                Touched::Input(input) => self.input(&input),
                Touched::Press(press) => {
                    self.shared.held.press(&press);
                    self.input(&Input::Press(press));
                }
                Touched::Release(place) => self.release(&place),
            }
            // Only now, so that a first tap is on what the player saw.
            self.shared.device = Device::Touch;
            self.shared.redraw = true;
        }
    }

    pub fn input(&mut self, input: &Input) {
        self.idle = 0.0;
        self.shared.redraw = true;
        let transition = match input {
            _ if self.stack.takes_text() => self.stack.input(input, &mut self.shared),
            Input::Text(text) => Transition::Receive(Gift::Text(text.clone())),
            _ if input.is_shortcut('v') => {
                return self.shared.requests.push(Request::Clipboard(Clipboard::Paste));
            }
            _ => self.stack.input(input, &mut self.shared),
        };
        self.go(transition);
    }

    /// A file, folder or zip has been dropped on the window.
    pub fn take_dropped(&mut self, path: PathBuf) {
        self.idle = 0.0;
        self.go(Transition::Receive(Gift::Dropped(path)));
    }

    /// Opens the puzzle in a link, or says what is wrong with the link.
    pub fn follow_link(&mut self, link: &str) {
        self.idle = 0.0;
        self.go(match code::puzzle_text(link).and_then(|text| text.parse::<Puzzle>()) {
            Ok(_) => Transition::Receive(Gift::Text(link.into())),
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
            self.shared.notify("The solver stopped on a fault in Tautline. Play goes on.".into());
        }
        self.shared.jobs.deliver(job, answer);
    }

    /// Takes the answer to a [`Request::Clipboard`].
    pub fn clipboard_result(&mut self, result: ClipboardResult) {
        let shared = &mut self.shared;
        match result {
            ClipboardResult::Pasted(text) => self.input(&Input::Text(text)),
            ClipboardResult::Copied => {
                if let Some(notice) = shared.copy_notice.take() {
                    shared.notify(notice.into());
                }
            }
            ClipboardResult::NotCopied(text) => {
                shared.copy_notice = None;
                shared.notify("The clipboard refused, so the game has copied nothing.".into());
                shared.log(text);
            }
        }
    }

    /// Takes in what other copies of the game have saved.
    pub fn catch_up(&mut self) {
        self.since_catch_up = 0.0;
        let shared = &mut self.shared;
        shared.redraw |= shared.settings.catch_up(|_, _| {});
        shared.redraw |= shared.progress.catch_up(Progress::restore_wins);
    }

    pub fn update(&mut self, seconds: f32) {
        self.since_catch_up += seconds;
        if self.since_catch_up > CATCH_UP_EVERY {
            self.catch_up();
        }
        if let Some(repeat) = self.shared.held.advance(seconds) {
            self.input(&Input::Press(repeat));
        }
        let transition = self.stack.update(seconds, &mut self.shared);
        self.go(transition);
        self.update_ambience(seconds);
        self.shared.settings.update(seconds);
        self.shared.progress.update(seconds);
        self.update_notices(seconds);
    }

    pub fn take_requests(&mut self) -> Vec<Request> {
        let mix = self.wanted_mix();
        let Shared { requests, sounds, jobs, .. } = &mut self.shared;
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
        let palette = Palette::get(self.shared.settings.high_contrast);
        let mut ui = Ui::new(self.viewport, palette, self.ambience);
        for screen in self.stack.visible() {
            ui.new_layer();
            screen.draw(&mut ui, &self.shared);
        }
        if let Some(notice) = self.shared.notices.first() {
            ui.notice(notice);
        }
        ui.scene
    }

    pub fn title(&self) -> String {
        let name = self.stack.visible().last().map(|screen| screen.name()).unwrap_or_default();
        let name = printable(&name.chars().take(80).collect::<String>());
        if name.is_empty() { "Tautline".into() } else { format!("{name} - Tautline") }
    }

    /// The name of the lowest screen that can be seen, whatever menu is over it.
    pub fn subject(&self) -> String {
        self.stack.visible().next().map(|screen| screen.name()).unwrap_or_default()
    }

    /// In pixels. While there is one, the host should let an input method work on it.
    pub fn typed(&self) -> Option<Typed> {
        let Typed { text, line, caret } = self.stack.visible().last()?.typed()?;
        Some(Typed { text, line: self.viewport.pixels(line), caret: self.viewport.pixels(caret) })
    }

    /// Whether the editor is open, with its many shortcuts, if only under a playtest.
    pub fn is_editing(&self) -> bool {
        self.stack.up_to_editor() > 0
    }

    /// Whether pulses or ripples want another frame.
    pub fn is_lively(&self) -> bool {
        self.ambience.energy > 0.0 && self.stack.visible().any(|screen| screen.is_lively())
    }

    /// Whether the last screen has closed.
    pub fn is_over(&self) -> bool {
        self.stack.visible().next().is_none()
    }

    /// Whether a save is waiting for another copy of the game. More updates will end the wait.
    pub fn is_saving(&self) -> bool {
        self.shared.progress.is_queued() || self.shared.settings.is_queued()
    }

    /// The player has closed the window.
    pub fn ask_to_quit(&mut self) {
        let transition = self.stack.before_quit(&mut self.shared);
        self.go(transition);
    }

    /// Keeps all that would be lost if the program were to end now, unannounced.
    pub fn save_all(&mut self) {
        self.stack.save_all(&mut self.shared);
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
        self.stack.go(transition, &mut self.shared);
        self.shared.held.stop_repeating();
        self.shared.redraw = true;
        // The next input may come before the next frame.
        self.layout();
    }

    pub fn layout(&mut self) {
        self.viewport.is_touched = self.shared.device == Device::Touch;
        self.stack.layout(self.viewport, &self.shared);
    }

    fn wanted_mix(&self) -> Mix {
        let [music_volume, effects_volume] = [Channel::Music, Channel::Effects]
            .map(|channel| f32::from(self.shared.settings.volume(channel)) / f32::from(MAX_VOLUME));
        Mix { music: self.stack.music(&self.shared), music_volume, effects_volume }
    }

    fn update_ambience(&mut self, seconds: f32) {
        self.idle += seconds;
        let is_still = self.shared.settings.reduced_motion;
        let energy = if is_still { 0.0 } else { (LIVELY_FOR - self.idle).clamp(0.0, 1.0) };
        self.shared.redraw |= energy == 0.0 && self.ambience.energy > 0.0;
        self.ambience = Ambience { time: (self.ambience.time + seconds * energy) % 3600.0, energy };
    }

    fn update_notices(&mut self, seconds: f32) {
        let Shared { settings, progress, .. } = &mut self.shared;
        let failures = [
            (settings.take_notice(), settings.is_damaged()),
            (progress.take_notice(), progress.is_damaged()),
        ];
        for (notice, is_damaged) in failures {
            match notice {
                Some(notice) if is_damaged => {
                    self.go(Transition::Open(Route::Ask(damage_question(notice, &self.shared))))
                }
                Some(notice) => self.shared.notify(notice),
                None => {}
            }
        }
        let shared = &mut self.shared;
        self.notice_age = if shared.notices.is_empty() { 0.0 } else { self.notice_age + seconds };
        if self.notice_age * shared.notices.len() as f32 > NOTICE_SECONDS {
            shared.notices.remove(0);
            shared.redraw = true;
            self.notice_age = 0.0;
        }
    }
}
