//! Opening the window, and saying what is missing when that fails.

use ggez::conf::{Backend, WindowMode, WindowSetup};
use ggez::winit::dpi::{LogicalSize, PhysicalSize};
use ggez::winit::error::EventLoopError;
use ggez::winit::event_loop::EventLoop;
use ggez::winit::window::Icon;
use ggez::{Context, ContextBuilder, GameError, GameResult};
use vello_cpu::peniko::ImageAlphaType;

use super::terminal::without_stderr;
use crate::export::{icon, rasterise};

/// ggez asks for textures no larger than this, and panics on a window that needs one.
const LARGEST_SIDE: u32 = 8192;
const ICON_SIDE: u32 = 128;
const LIBRARIES: &str =
    "on Debian or Ubuntu, install libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1";

#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error(
        "there is no display to open a window on; start Tautline from a desktop, or set DISPLAY. \
         `trace`, `solve`, `check` and `render` need none"
    )]
    NoDisplay,
    #[error(
        "cannot reach the display; check that DISPLAY names one that is running, and {LIBRARIES}"
    )]
    Unreachable,
    #[error(
        "there is no Vulkan driver to draw with; \
         on Debian or Ubuntu, install mesa-vulkan-drivers, which needs no graphics card"
    )]
    NoDriver,
    #[error("cannot open the window ({0}); if a library is missing, {LIBRARIES}")]
    Open(String),
    #[error("cannot draw the window: {0}")]
    Draw(#[from] GameError),
    #[error("lost the display: {0}")]
    Lost(#[from] EventLoopError),
}

pub(super) fn open(vsync: bool) -> Result<(Context, EventLoop<()>), WindowError> {
    // winit panics where a system library is missing.
    let opened = without_stderr(|| std::panic::catch_unwind(|| build(vsync))).map_err(|panic| {
        WindowError::Open(
            panic.downcast_ref::<String>().map_or("no reason given", String::as_str).into(),
        )
    })?;
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    opened.map_err(|error| match error {
        GameError::EventLoopError(_) if is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") => {
            WindowError::Unreachable
        }
        GameError::EventLoopError(_) => WindowError::NoDisplay,
        GameError::GraphicsInitializationError => WindowError::NoDriver,
        error => WindowError::Open(error.to_string()),
    })
}

pub(super) fn is_too_large(context: &Context) -> bool {
    let size = context.gfx.window().inner_size();
    size.width.max(size.height) > LARGEST_SIDE
}

fn build(vsync: bool) -> GameResult<(Context, EventLoop<()>)> {
    let mode =
        WindowMode { logical_size: Some(LogicalSize::new(1280.0, 720.0)), ..WindowMode::default() };
    let (context, event_loop) = ContextBuilder::new("tautline", "tautline")
        .window_setup(WindowSetup::default().title("Tautline").vsync(vsync))
        // A screen reader must be told of the window before it is shown.
        .window_mode(mode.visible(false).resizable(true).resize_on_scale_factor_change(true))
        .backend(Backend::OnlyPrimary)
        .with_conf_file(false)
        .build()?;
    let (window, icon) = (context.gfx.window(), rasterise(&icon(ICON_SIDE as f32)));
    let pixels = icon.take_rgba8(ImageAlphaType::Alpha);
    window.set_window_icon(Icon::from_rgba(pixels, ICON_SIDE, ICON_SIDE).ok());

    window.set_min_inner_size(Some(LogicalSize::new(320.0, 340.0)));
    window.set_max_inner_size(Some(PhysicalSize::new(LARGEST_SIDE, LARGEST_SIDE)));
    if let Some(screen) = window.current_monitor().map(|monitor| monitor.size()) {
        let size = window.inner_size();
        if screen.width > 0 && (screen.width < size.width || screen.height < size.height) {
            let _ = window.request_inner_size(screen);
        }
    }
    Ok((context, event_loop))
}
