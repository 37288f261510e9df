//! The loop round the `EventHandler`, after ggez's `eventloop` example.
//!
//! `ggez::event::run` would draw without pause, spin for ever on a hidden window, and drop the
//! events of input methods. This one draws only when the picture changes, and otherwise sleeps.

use std::time::{Duration, Instant};

use ggez::event::{EventHandler, process_window_event};
use ggez::input::keyboard::KeyInput;
use ggez::winit::application::ApplicationHandler;
use ggez::winit::event::{MouseScrollDelta, WindowEvent};
use ggez::winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use ggez::winit::window::WindowId;
use ggez::{Context, GameError, GameResult};

use super::handler::Desktop;
use super::paint::in_frame;
use super::screen_reader::ScreenReader;
use super::window::{WindowError, is_too_large};

/// The least time between frames while something moves, and while only pulses and ripples do.
const FRAME: Duration = Duration::from_millis(8);
const AMBIENT_FRAME: Duration = Duration::from_millis(33);
/// How often files, background work and gamepads are looked at when nothing is drawn.
const DOZE: Duration = Duration::from_millis(50);
const PIXELS_A_LINE: f32 = 50.0;

struct Loop {
    context: Context,
    game: Desktop,
    occluded: bool,
    last_frame: Instant,
    failure: Option<GameError>,
}

pub(super) fn run(
    context: Context,
    event_loop: EventLoop<()>,
    game: Desktop,
) -> Result<(), WindowError> {
    // Metal gives no frame until the window shows, which macOS then reports. Others say nothing.
    let occluded = cfg!(target_os = "macos");
    let mut state = Loop { context, game, occluded, last_frame: Instant::now(), failure: None };
    let ended = event_loop.run_app(&mut state);
    state.game.shut_down(&state.context);
    ended?;
    state.failure.map_or(Ok(()), |error| Err(error.into()))
}

impl Loop {
    fn can_draw(&self) -> bool {
        !self.occluded
            && self.context.gfx.window().is_minimized() != Some(true)
            && !is_too_large(&self.context)
    }

    /// How long after the last frame the next is due, if one is.
    fn frame_wanted(&self) -> Option<Duration> {
        let machine = &self.game.machine;
        let ambient = machine.is_lively().then_some(AMBIENT_FRAME);
        machine.app.redraw.then_some(FRAME).or(ambient).filter(|_| self.can_draw())
    }

    fn dispatch(&mut self, event: WindowEvent) -> GameResult {
        let must_draw = event == WindowEvent::RedrawRequested && self.can_draw();
        let (context, game) = (&mut self.context, &mut self.game);
        let pointer = context.mouse.position();
        match event {
            WindowEvent::RedrawRequested if must_draw => {
                self.last_frame = Instant::now();
                in_frame(context, |context| game.draw(context))?;
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                let (width, height) = context.gfx.drawable_size();
                game.resize_event(context, width, height)?;
            }
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                game.machine.app.redraw = true;
            }
            WindowEvent::CloseRequested => context.fields.continuing = game.quit_event(context)?,
            WindowEvent::Destroyed => game.shut_down(context),
            WindowEvent::Focused(gained) => game.focus_event(context, gained)?,
            WindowEvent::DroppedFile(path) => game.machine.take_dropped(path),
            WindowEvent::Ime(event) => game.ime_event(event),
            WindowEvent::Touch(touch) => game.finger_event(touch),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                let (is_down, repeated) = (event.state.is_pressed(), event.repeat);
                let input = KeyInput { event, mods: context.keyboard.active_modifiers };
                match is_down {
                    true => game.key_down_event(context, input, repeated)?,
                    false => game.key_up_event(context, input)?,
                }
            }
            WindowEvent::CursorMoved { .. } => {
                let moved = context.mouse.last_delta();
                game.mouse_motion_event(context, pointer.x, pointer.y, moved.x, moved.y)?;
            }
            WindowEvent::MouseInput { state, button, .. } => match state.is_pressed() {
                true => game.mouse_button_down_event(context, button, pointer.x, pointer.y)?,
                false => game.mouse_button_up_event(context, button, pointer.x, pointer.y)?,
            },
            WindowEvent::MouseWheel { delta, .. } => {
                let lines = match delta {
                    MouseScrollDelta::LineDelta(_, lines) => lines,
                    MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_LINE,
                };
                game.mouse_wheel_event(context, 0.0, lines)?;
            }
            _ => {}
        }
        Ok(())
    }
}

impl ApplicationHandler for Loop {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window = self.context.gfx.window();
        self.game.screen_reader.get_or_insert_with(|| ScreenReader::new(event_loop, window));
        window.set_visible(true);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, mut id: WindowId, mut event: WindowEvent) {
        let window = self.context.gfx.window();
        self.game.screen_reader.iter_mut().for_each(|reader| reader.window_event(window, &event));
        if !(matches!(event, WindowEvent::Resized(_)) && is_too_large(&self.context)) {
            process_window_event(&mut self.context, &mut id, &mut event);
        }
        self.failure = self.failure.take().or(self.dispatch(event).err());
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.context.time.tick();
        self.failure = self.failure.take().or(self.game.update(&mut self.context).err());
        if self.failure.is_some() || !self.context.fields.continuing {
            return event_loop.exit();
        }
        let (now, wanted) = (Instant::now(), self.frame_wanted());
        if wanted.is_some_and(|gap| now >= self.last_frame + gap) {
            // Wayland never says that a window is hidden; it holds back this request instead.
            self.context.gfx.window().request_redraw();
        }
        let pause = if wanted.is_some() || self.game.must_poll() { FRAME } else { DOZE };
        event_loop.set_control_flow(ControlFlow::WaitUntil(now + pause));
    }

    /// After Cmd+Q on macOS, nothing of ours runs later than this.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.game.shut_down(&self.context);
    }
}
