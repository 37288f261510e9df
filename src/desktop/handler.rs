//! The game as ggez knows it: an `EventHandler` that feeds the machine and grants its requests.

use std::time::{Duration, UNIX_EPOCH};

use ggez::event::EventHandler;
use ggez::input::keyboard::KeyInput;
use ggez::winit::dpi::{PhysicalPosition, PhysicalSize};
use ggez::winit::event::{Ime, MouseButton, Touch, TouchPhase};
use ggez::winit::window::{Fullscreen, Window};
use ggez::{Context, GameResult};
use glam::vec2;

use super::clipboard::SystemClipboard;
use super::file_dialog::FileDialog;
use super::gamepad::Gamepads;
use super::paint::Painter;
use super::screen_reader::ScreenReader;
use super::speaker::Speaker;
use super::window::WindowError;
use super::workers::Workers;
use super::{keyboard, terminal};
use crate::scene::Rect;
use crate::screens::{Machine, Request, Task};
use crate::ui::{Button, Input, Phase};

/// How long the system has to say whether it asks for reduced motion.
const PREFERENCE_WAIT: Duration = Duration::from_millis(200);

/// What the window was last told.
#[derive(Default)]
struct WindowState {
    title: String,
    full_screen: bool,
    caret: Option<Rect>,
}

pub(super) struct Desktop {
    pub machine: Machine,
    painter: Painter,
    speaker: Speaker,
    clipboard: SystemClipboard,
    file_dialog: Option<FileDialog>,
    workers: Workers,
    gamepads: Gamepads,
    /// It can be made only once the event loop is running.
    pub screen_reader: Option<ScreenReader>,
    shown: WindowState,
    focused: bool,
}

impl Desktop {
    pub fn new(context: &Context, machine: Machine) -> Result<Self, WindowError> {
        let mut desktop = Self {
            machine,
            painter: Painter::new()?,
            speaker: Speaker::new(),
            clipboard: SystemClipboard::new(),
            file_dialog: None,
            workers: Workers::new(),
            gamepads: Gamepads::new(),
            screen_reader: None,
            shown: WindowState::default(),
            focused: true,
        };
        keyboard::read_layout(&mut desktop.machine.app.keys);
        let asked =
            mundy::Preferences::once_blocking(mundy::Interest::ReducedMotion, PREFERENCE_WAIT);
        desktop.machine.app.system_reduces_motion =
            asked.is_some_and(|it| it.reduced_motion.is_reduce());
        desktop.fit_window(context);
        Ok(desktop)
    }

    /// Whether input may come that does not wake the event loop: a key repeat or a gamepad's.
    pub fn must_poll(&self) -> bool {
        self.machine.app.held.any() || self.focused && self.gamepads.any()
    }

    /// ggez's handler has no call for this event.
    pub fn ime_event(&mut self, event: Ime) {
        match event {
            Ime::Preedit(text, _) => self.machine.input(&Input::Composing(text)),
            Ime::Commit(text) => self.machine.input(&Input::Text(text)),
            Ime::Disabled => self.machine.input(&Input::Composing(String::new())),
            Ime::Enabled => {}
        }
    }

    /// ggez's own call for this does not say which finger it is.
    pub fn finger_event(&mut self, Touch { id, phase, location, .. }: Touch) {
        let phase = match phase {
            TouchPhase::Started => Phase::Down,
            TouchPhase::Moved => Phase::Move,
            TouchPhase::Ended => Phase::Up,
            TouchPhase::Cancelled => Phase::Cancel,
        };
        self.machine.touch(id as i32, phase, vec2(location.x as f32, location.y as f32));
    }

    /// Saves all that can be saved. It may be called again.
    pub fn shut_down(&mut self, context: &Context) {
        const PAUSE: Duration = Duration::from_millis(2);
        self.machine.shut_down();
        while self.machine.is_saving() {
            std::thread::sleep(PAUSE);
            self.machine.update(PAUSE.as_secs_f32());
        }
        self.machine.update(0.0);
        self.grant_requests(context.gfx.window());
    }

    fn fit_window(&mut self, context: &Context) {
        let scale = context.gfx.window().scale_factor() as f32;
        self.machine.resize(context.gfx.drawable_size().into(), scale);
    }

    fn grant_requests(&mut self, window: &Window) {
        for request in self.machine.take_requests() {
            match request {
                Request::Play(sound) => self.speaker.play(sound),
                Request::Mix(mix) => self.speaker.set(mix),
                Request::Clipboard(request) => self.clipboard.ask(request),
                Request::ChooseFiles => {
                    self.file_dialog.get_or_insert_with(|| FileDialog::open(window));
                }
                // These mean something only in a browser.
                Request::KeepStorage | Request::OpenTab => {}
                Request::Announce(words) => {
                    self.screen_reader.iter_mut().for_each(|reader| reader.announce(words.clone()));
                    self.machine.app.redraw = true;
                }
                Request::Print(result) => terminal::print(&result),
                Request::Log(message) => terminal::log(&message),
                Request::Start(job, task) => self.workers.start(job, move |is_wanted, send| {
                    task.run(Task::USUAL_BYTES, is_wanted, send)
                }),
                Request::Cancel(job) => self.workers.cancel(job),
            }
        }
    }

    fn update_window(&mut self, window: &Window) {
        let full_screen = self.machine.app.full_screen;
        let caret = self.machine.typed().map(|typed| typed.caret);
        let wanted = WindowState { title: self.machine.title(), full_screen, caret };
        if wanted.title != self.shown.title {
            window.set_title(&wanted.title);
        }
        if wanted.full_screen != self.shown.full_screen {
            window.set_fullscreen(full_screen.then_some(Fullscreen::Borderless(None)));
        }
        // An input method would swallow the keys of play, so it works only in a text field.
        if wanted.caret.is_some() != self.shown.caret.is_some() {
            window.set_ime_allowed(wanted.caret.is_some());
        }
        if let Some(caret) = wanted.caret.filter(|_| wanted.caret != self.shown.caret) {
            let (at, size) = (caret.min, caret.size());
            window.set_ime_cursor_area(
                PhysicalPosition::new(at.x, at.y),
                PhysicalSize::new(size.x, size.y),
            );
        }
        self.shown = wanted;
    }
}

impl EventHandler for Desktop {
    fn update(&mut self, context: &mut Context) -> GameResult {
        let since_1970 = UNIX_EPOCH.elapsed().unwrap_or_default();
        self.machine.app.today = (since_1970.as_secs() / (24 * 60 * 60)) as u32;
        self.gamepads.poll(&mut self.machine, self.focused);
        self.screen_reader.iter_mut().for_each(|reader| reader.poll(&mut self.machine));
        while let Some((job, answer)) = self.workers.next_answer() {
            self.machine.answer(job, answer);
        }
        while let Some(result) = self.clipboard.next_result() {
            self.machine.clipboard_result(result);
        }
        self.file_dialog.take_if(|dialog| dialog.poll(&mut self.machine));
        self.machine.update(context.time.delta().as_secs_f32());
        self.grant_requests(context.gfx.window());
        self.update_window(context.gfx.window());
        context.fields.continuing = !self.machine.is_over();
        Ok(())
    }

    fn draw(&mut self, context: &mut Context) -> GameResult {
        self.machine.app.redraw = false;
        let scene = self.machine.scene();
        self.screen_reader.iter_mut().for_each(|reader| reader.show(&self.machine));
        self.painter.paint(&mut context.gfx, &scene)
    }

    fn key_down_event(&mut self, _: &mut Context, input: KeyInput, repeated: bool) -> GameResult {
        if let Some(press) = keyboard::press_of(&input).filter(|_| !repeated) {
            self.machine.press(press);
        }
        Ok(())
    }

    fn key_up_event(&mut self, _: &mut Context, input: KeyInput) -> GameResult {
        self.machine.release(&keyboard::place_of(input.event.physical_key));
        Ok(())
    }

    fn mouse_motion_event(
        &mut self,
        _: &mut Context,
        x: f32,
        y: f32,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.machine.input(&Input::Point(self.machine.in_units(vec2(x, y))));
        Ok(())
    }

    fn mouse_button_down_event(
        &mut self,
        _: &mut Context,
        button: MouseButton,
        x: f32,
        y: f32,
    ) -> GameResult {
        let at = self.machine.in_units(vec2(x, y));
        match button {
            MouseButton::Left => self.machine.input(&Input::Click(Button::Left, at)),
            MouseButton::Right => self.machine.input(&Input::Click(Button::Right, at)),
            _ => {}
        }
        Ok(())
    }

    fn mouse_button_up_event(
        &mut self,
        _: &mut Context,
        _: MouseButton,
        _: f32,
        _: f32,
    ) -> GameResult {
        self.machine.input(&Input::Lift);
        Ok(())
    }

    fn mouse_wheel_event(&mut self, _: &mut Context, _: f32, lines: f32) -> GameResult {
        self.machine.input(&Input::Wheel(lines));
        Ok(())
    }

    fn focus_event(&mut self, _: &mut Context, gained: bool) -> GameResult {
        self.focused = gained;
        self.machine.release_all();
        // The layout may have been switched in another window.
        if gained {
            keyboard::read_layout(&mut self.machine.app.keys);
            self.machine.catch_up();
            self.machine.app.redraw = true;
        }
        Ok(())
    }

    fn resize_event(&mut self, context: &mut Context, _: f32, _: f32) -> GameResult {
        self.fit_window(context);
        Ok(())
    }

    /// Always calls the quit off: the machine ends itself, once any question is answered.
    fn quit_event(&mut self, _: &mut Context) -> GameResult<bool> {
        self.machine.ask_to_quit();
        Ok(true)
    }
}
