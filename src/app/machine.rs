//! The screen state machine: a stack of screens, of which the top one gets the input.

use glam::{Vec2, vec2};

use super::Launch;
use super::input::{Input, Press};
use super::library::Library;
use super::screens::{Editor, Levels, Play, Title};
use super::shared::{Shared, log};
use super::ui::{Ui, unit_for};
use crate::level::PuzzleError;
use crate::save::Home;
use crate::scene::{Ambience, Palette, Scene};

/// Seconds after the last input at which pulses and ripples have faded, and drawing stops.
const LIVELY_FOR: f32 = 6.0;
const NOTICE_SECONDS: f32 = 8.0;

/// What a screen that closes tells the one beneath it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Reply {
    Nothing,
    /// The button of a dialogue, counted from 0.
    Choice(usize),
    Wish(Wish),
    /// The moves of a won playtest.
    Played(String),
}

/// What the player asks of a level from its pause or solved screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wish {
    Undo,
    Next,
    /// Another puzzle of endless mode.
    Skip,
    Restart,
    Replay,
    ShowSolution,
    Edit,
    Levels,
}

pub(super) enum Go {
    Stay,
    Open(Box<dyn Screen>),
    Swap(Box<dyn Screen>),
    Close(Reply),
    /// Closes this screen, and shows level select.
    Levels,
    /// Closes all but the first screen.
    Home,
    Quit,
}

impl Go {
    pub const BACK: Self = Self::Close(Reply::Nothing);

    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }

    pub fn swap(screen: impl Screen + 'static) -> Self {
        Self::Swap(Box::new(screen))
    }
}

pub(super) trait Screen {
    /// For the window's title.
    fn name(&self) -> String;
    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go;
    /// This also lays out whatever can be clicked.
    fn draw(&mut self, ui: &mut Ui, shared: &Shared);

    /// Called for every screen that can be seen; only the top one's answer counts.
    fn update(&mut self, _seconds: f32, _on_top: bool, _shared: &mut Shared) -> Go {
        Go::Stay
    }

    /// The screen above has closed.
    fn resume(&mut self, _reply: Reply, _shared: &mut Shared) -> Go {
        Go::Stay
    }

    /// The screen is closing, or the program is: save what should be.
    fn leave(&mut self, _shared: &mut Shared) {}

    /// A question that must be answered before the program may end.
    fn before_quit(&mut self) -> Option<Go> {
        None
    }

    fn is_overlay(&self) -> bool {
        false
    }

    fn is_level_select(&self) -> bool {
        false
    }

    /// Whether it shows pulses or ripples.
    fn is_lively(&self) -> bool {
        false
    }
}

pub(super) struct Machine {
    stack: Vec<Box<dyn Screen>>,
    pub shared: Shared,
    /// In pixels.
    size: Vec2,
    unit: f32,
    ambience: Ambience,
    idle: f32,
    notice_age: f32,
}

impl Machine {
    pub fn new(launch: &Launch, home: Home) -> Result<Self, PuzzleError> {
        let library = if let Launch::Play(path) = launch {
            Library::open(path)?
        } else {
            Library::campaign()
        };
        library.entries().filter_map(|entry| entry.puzzle.as_ref().err()).for_each(log);
        let mut shared = Shared::new(home, library);
        let first = match launch {
            Launch::Title => Go::open(Title::new(&mut shared)),
            Launch::Edit(path) => Go::open(Editor::open(path, &shared)?),
            Launch::Play(_) => Play::current(&mut shared).map_or(Go::Stay, Go::open),
        };
        let (size, ambience) = (vec2(1280.0, 720.0), Ambience::default());
        let mut machine = Self {
            stack: Vec::new(),
            shared,
            size,
            unit: 1.0,
            ambience,
            idle: 0.0,
            notice_age: 0.0,
        };
        machine.go(first);
        Ok(machine)
    }

    pub fn is_over(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn title(&self) -> String {
        let name = self.stack.last().map(|screen| screen.name()).filter(|name| !name.is_empty());
        let name =
            name.map(|name| crate::level::printable(&name.chars().take(80).collect::<String>()));
        name.map_or("Tautline".into(), |name| format!("{name} - Tautline"))
    }

    pub fn resize(&mut self, size: Vec2, dpi_scale: f32) {
        self.size = size.max(Vec2::splat(64.0));
        self.unit = unit_for(self.size, dpi_scale);
        self.shared.redraw = true;
    }

    pub fn in_units(&self, pixel: Vec2) -> Vec2 {
        pixel / self.unit
    }

    pub fn press(&mut self, mut press: Press) {
        press.command = press.command.or(press.bound_command(&self.shared.settings));
        self.shared.on_pad = press.from_pad;
        if press.code == "F11" {
            let full_screen = !self.shared.settings.full_screen;
            return self.shared.settings.change(move |settings| settings.full_screen = full_screen);
        }
        self.shared.held.press(&press);
        self.input(&Input::Press(press));
    }

    pub fn release(&mut self, code: &str) {
        self.shared.held.release(code);
    }

    pub fn release_all(&mut self) {
        self.shared.held = Default::default();
    }

    pub fn input(&mut self, input: &Input) {
        (self.idle, self.shared.redraw) = (0.0, true);
        let go = self.stack.last_mut().map_or(Go::Stay, |top| top.input(input, &mut self.shared));
        self.go(go);
    }

    pub fn update(&mut self, seconds: f32) {
        if let Some(repeat) = self.shared.held.advance(seconds) {
            self.input(&Input::Press(repeat));
        }
        let (mut go, count, first) = (Go::Stay, self.stack.len(), self.first_visible());
        for (index, screen) in self.stack.iter_mut().enumerate().skip(first) {
            go = screen.update(seconds, index + 1 == count, &mut self.shared);
        }
        self.go(go);
        self.idle += seconds;
        let energy = if self.shared.settings.reduced_motion {
            0.0
        } else {
            (LIVELY_FOR - self.idle).clamp(0.0, 1.0)
        };
        self.shared.redraw |= energy == 0.0 && self.ambience.energy > 0.0;
        self.ambience = Ambience { time: (self.ambience.time + seconds * energy) % 3600.0, energy };
        self.update_notices(seconds);
    }

    /// Whether pulses or ripples want another frame.
    pub fn is_lively(&self) -> bool {
        self.ambience.energy > 0.0
            && self.stack[self.first_visible()..].iter().any(|screen| screen.is_lively())
    }

    pub fn scene(&mut self) -> Scene {
        let palette = Palette::get(self.shared.settings.high_contrast);
        let (mut ui, first) =
            (Ui::new(self.size, self.unit, palette, self.ambience), self.first_visible());
        for screen in &mut self.stack[first..] {
            ui.new_layer();
            screen.draw(&mut ui, &self.shared);
        }
        if let Some(notice) = self.shared.notices.first() {
            ui.notice(notice);
        }
        ui.scene
    }

    /// The player has closed the window.
    pub fn ask_to_quit(&mut self) {
        let mut screens = self.stack.iter_mut().enumerate();
        let Some((index, question)) =
            screens.find_map(|(index, screen)| Some((index, screen.before_quit()?)))
        else {
            return self.go(Go::Quit);
        };
        self.close_above(index + 1);
        self.go(question);
    }

    pub fn go(&mut self, go: Go) {
        let below_top = self.stack.len().saturating_sub(1);
        match go {
            Go::Stay => return,
            Go::Open(screen) => self.stack.push(screen),
            Go::Swap(screen) => {
                self.close_above(below_top);
                self.stack.push(screen);
            }
            Go::Close(reply) => {
                self.close_above(below_top);
                let next = self.stack.last_mut().map(|top| top.resume(reply, &mut self.shared));
                self.go(next.unwrap_or(Go::Stay));
            }
            Go::Levels => {
                if let Some(open) = self.stack.iter().position(|screen| screen.is_level_select()) {
                    self.close_above(open + 2);
                    return self.go(Go::BACK);
                }
                self.close_above(below_top);
                self.stack.push(Box::new(Levels::new(&mut self.shared)));
            }
            Go::Home => self.close_above(1),
            Go::Quit => self.close_above(0),
        }
        self.shared.held.stop_repeating();
        self.shared.redraw = true;
        // The next input may come before the next frame, and must find the new screen laid out.
        self.scene();
    }

    fn close_above(&mut self, keep: usize) {
        for mut screen in self.stack.drain(keep..).rev() {
            screen.leave(&mut self.shared);
        }
        // Whatever kept a change from being saved may have been mended since.
        self.shared.progress.flush();
        self.shared.settings.flush();
    }

    fn first_visible(&self) -> usize {
        self.stack.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0)
    }

    fn update_notices(&mut self, seconds: f32) {
        let shared = &mut self.shared;
        for notice in
            [shared.settings.take_notice(), shared.progress.take_notice()].into_iter().flatten()
        {
            shared.notify(notice);
            shared.redraw = true;
        }
        self.notice_age = if shared.notices.is_empty() { 0.0 } else { self.notice_age + seconds };
        if self.notice_age * shared.notices.len() as f32 > NOTICE_SECONDS {
            shared.notices.remove(0);
            (self.notice_age, shared.redraw) = (0.0, true);
        }
    }
}
