//! The ggez window and its event loop, which draws only when the picture changes.

use std::io::Write;
use std::time::{Duration, Instant};

use ggez::GameError;
use ggez::conf::{Backend, Conf, WindowMode, WindowSetup};
use ggez::context::{ContextFields, HasMut};
use ggez::filesystem::Filesystem;
use ggez::graphics::GraphicsContext;
use ggez::input::{gamepad::GamepadContext, keyboard::KeyboardContext, mouse::MouseContext};
use ggez::winit::application::ApplicationHandler;
use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::event::{MouseButton, MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use ggez::winit::window::{Fullscreen, Icon, WindowId};
use glam::{Vec2, vec2};

use super::gamepad::Pad;
use super::hush::hushed;
use super::input::{Button, Input};
use super::keyboard::press_of;
use super::machine::{Go, Machine};
use super::paint::Painter;
use super::sound::Speaker;
use super::ui::SMALLEST;
use crate::export::rasterise;

/// The least time between frames while something moves, and while only pulses and ripples do.
const FRAME: Duration = Duration::from_millis(8);
const AMBIENT_FRAME: Duration = Duration::from_millis(33);
/// How often files, background work and gamepads are looked at when nothing is drawn.
const DOZE: Duration = Duration::from_millis(50);
/// ggez asks for textures no larger than this, and panics on a window that needs one.
const LARGEST_SIDE: u32 = 8192;
const ICON_SIDE: u32 = 128;

/// The parts of ggez's `Context` that cannot do without; that one also insists on sound and gamepads.
pub(super) struct Display {
    pub gfx: GraphicsContext,
    pub painter: Painter,

    fields: ContextFields,
    keyboard: KeyboardContext,
    mouse: MouseContext,
}

macro_rules! lend {
    ($($field:ident: $part:ty),*) => {$(
        impl HasMut<$part> for Display {
            fn retrieve_mut(&mut self) -> &mut $part {
                &mut self.$field
            }
        }
    )*};
}
lend!(gfx: GraphicsContext, fields: ContextFields, keyboard: KeyboardContext, mouse: MouseContext);

impl Display {
    /// The error says what is missing and how to get it.
    pub fn open(vsync: bool) -> Result<(Self, EventLoop<()>), String> {
        // winit panics where a system library is missing.
        let opened = hushed(|| std::panic::catch_unwind(|| Self::try_open(vsync)));
        let libraries =
            "on Debian or Ubuntu, install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1";
        let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
            .iter()
            .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
        match opened {
            Ok(Ok(opened)) => Ok(opened),
            Ok(Err(GameError::EventLoopError(_))) if !has_display => Err("there is no display to open a window on; \
                start Tautline from a desktop, or set DISPLAY. `trace`, `solve`, `check` and `render` need none".into()),
            Ok(Err(GameError::EventLoopError(_))) => Err(format!("cannot reach the display; check that DISPLAY names one that is running, and {libraries}")),
            Ok(Err(GameError::GraphicsInitializationError)) => Err("there is no Vulkan driver to draw with; \
                on Debian or Ubuntu, install mesa-vulkan-drivers, which needs no graphics card".into()),
            Ok(Err(error)) => Err(format!("cannot open the window: {error}")),
            Err(panic) => {
let cause = panic.downcast_ref::<String>().map_or("no reason given", String::as_str);
Err(format!("cannot open the window ({cause}); if a library is missing, {libraries}"))
}
        }
    }

    fn try_open(vsync: bool) -> Result<(Self, EventLoop<()>), GameError> {
        let event_loop = EventLoop::new().map_err(GameError::EventLoopError)?;
        let window_mode = WindowMode {
            logical_size: Some(LogicalSize::new(1280.0, 720.0)),
            resizable: true,
            ..WindowMode::default()
        };
        let window_setup = WindowSetup::default().title("Tautline").vsync(vsync);
        let conf = Conf { window_mode, window_setup, backend: Backend::OnlyPrimary };
        let filesystem = Filesystem::new("tautline", "tautline", "resources", "resources.zip")?;
        let gfx = GraphicsContext::new("tautline", &event_loop, &conf, &filesystem)?;
        let (window, icon) = (gfx.window(), rasterise(&crate::scene::icon(ICON_SIDE as f32)));
        window
            .set_window_icon(Icon::from_rgba(icon.take_demultiplied(), ICON_SIDE, ICON_SIDE).ok());
        window.set_min_inner_size(Some(LogicalSize::new(SMALLEST.x * 0.8, SMALLEST.y * 0.8)));
        window.set_max_inner_size(Some(PhysicalSize::new(LARGEST_SIDE, LARGEST_SIDE)));
        if let Some(screen) = window.current_monitor().map(|monitor| monitor.size()) {
            let size = window.inner_size();
            if screen.width > 0 && (screen.width < size.width || screen.height < size.height) {
                let _ = window.request_inner_size(screen);
            }
        }
        let fields = ContextFields { conf, continuing: true, quit_requested: false };
        let (painter, keyboard, mouse) =
            (Painter::new(&gfx)?, KeyboardContext::default(), MouseContext::default());
        Ok((Self { gfx, painter, fields, keyboard, mouse }, event_loop))
    }
}

struct App {
    machine: Machine,
    display: Display,
    speaker: Speaker,
    gamepads: Option<GamepadContext>,
    pad: Pad,
    modifiers: ggez::winit::keyboard::ModifiersState,
    pointer: Vec2,
    title: String,
    full_screen: bool,
    focused: bool,
    occluded: bool,
    last_update: Instant,
    last_frame: Instant,
    failure: Option<String>,
}

pub(super) fn run(machine: Machine) -> Result<(), String> {
    let (display, event_loop) = Display::open(true)?;
    let mut app = App {
        machine,
        speaker: Speaker::new(),
        display,
        gamepads: GamepadContext::new().ok(),
        pad: Pad::default(),
        modifiers: Default::default(),
        pointer: Vec2::ZERO,
        title: String::new(),
        full_screen: false,
        focused: true,
        occluded: false,
        last_update: Instant::now(),
        last_frame: Instant::now(),
        failure: None,
    };
    app.resize();
    let ended = event_loop.run_app(&mut app);
    app.machine.go(Go::Quit);
    ended.map_err(|error| format!("lost the display: {error}"))?;
    app.failure.map_or(Ok(()), Err)
}

impl App {
    fn resize(&mut self) {
        let gfx = &self.display.gfx;
        self.machine.resize(gfx.drawable_size().into(), gfx.window().scale_factor() as f32);
    }

    /// Makes the window, the speaker and standard output agree with the game.
    fn follow_machine(&mut self) {
        let (window, title, shared) =
            (self.display.gfx.window(), self.machine.title(), &mut self.machine.shared);
        for result in shared.results.drain(..) {
            // A closed pipe must not end the game.
            let _ = writeln!(std::io::stdout(), "{result}");
        }
        shared.sounds.dedup();
        self.speaker.play(shared.sounds.drain(..), shared.settings.volume);
        if self.full_screen != shared.settings.full_screen {
            self.full_screen = shared.settings.full_screen;
            window.set_fullscreen(self.full_screen.then_some(Fullscreen::Borderless(None)));
        }
        if self.title != title {
            window.set_title(&title);
            self.title = title;
        }
    }

    fn is_too_large(&self) -> bool {
        let size = self.display.gfx.window().inner_size();
        size.width.max(size.height) > LARGEST_SIDE
    }

    /// ggez retries for ever to start a frame on a hidden window.
    fn can_draw(&self) -> bool {
        !self.occluded
            && self.display.gfx.window().is_minimized() != Some(true)
            && !self.is_too_large()
    }

    /// How long after the last frame the next is due, if one is.
    fn frame_wanted(&self) -> Option<Duration> {
        let ambient = self.machine.is_lively().then_some(AMBIENT_FRAME);
        self.machine.shared.redraw.then_some(FRAME).or(ambient).filter(|_| self.can_draw())
    }

    fn draw(&mut self) {
        (self.machine.shared.redraw, self.last_frame) = (false, Instant::now());
        if let Err(error) = self.display.painter.frame(&mut self.display.gfx, &self.machine.scene())
        {
            self.failure = Some(format!("cannot draw the window: {error}"));
            self.machine.go(Go::Quit);
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        if matches!(event, WindowEvent::Resized(_)) && !self.is_too_large() {
            ggez::event::process_window_event(&mut self.display, &mut id, &mut event);
        }
        match event {
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.resize(),
            WindowEvent::RedrawRequested if self.can_draw() => self.draw(),
            WindowEvent::CloseRequested => self.machine.ask_to_quit(),
            WindowEvent::Destroyed => self.machine.go(Go::Quit),
            WindowEvent::Occluded(occluded) => {
                (self.occluded, self.machine.shared.redraw) = (occluded, true)
            }
            WindowEvent::Focused(focused) => {
                self.focused = focused;
                self.machine.release_all();
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if !event.repeat => {
                match press_of(&event, self.modifiers) {
                    Some(press) if event.state.is_pressed() => self.machine.press(press),
                    Some(press) => self.machine.release(&press.code),
                    None => {}
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = self.machine.in_units(vec2(position.x as f32, position.y as f32));
                self.machine.input(&Input::Point(self.pointer));
            }
            WindowEvent::MouseInput { state, button, .. } => self.machine.input(&match button {
                _ if !state.is_pressed() => Input::Lift,
                MouseButton::Left => Input::Click(Button::Left, self.pointer),
                MouseButton::Right => Input::Click(Button::Right, self.pointer),
                _ => return,
            }),
            WindowEvent::MouseWheel { delta, .. } => {
                self.machine.input(&Input::Wheel(match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / 50.0,
                }))
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        match &mut self.gamepads {
            Some(gamepads) if self.focused => self.pad.poll(gamepads, &mut self.machine),
            Some(gamepads) => while gamepads.next_event().is_some() {},
            None => {}
        }
        let now = Instant::now();
        self.machine.update((now - std::mem::replace(&mut self.last_update, now)).as_secs_f32());
        self.follow_machine();
        if self.machine.is_over() {
            return event_loop.exit();
        }
        let wanted = self.frame_wanted();
        if wanted.is_some_and(|gap| now >= self.last_frame + gap) {
            // Wayland never says that a window is hidden; it holds back this request instead.
            self.display.gfx.window().request_redraw();
        }
        let has_pad = self.gamepads.as_ref().is_some_and(|pads| pads.gamepads().next().is_some());
        let alert = wanted.is_some() || self.machine.shared.held.any() || has_pad && self.focused;
        event_loop.set_control_flow(ControlFlow::WaitUntil(now + if alert { FRAME } else { DOZE }));
    }
}
