//! One file or folder a screen.

mod ask;
mod editor;
mod ending;
mod help;
mod levels;
mod marks;
mod pause;
mod play;
mod settings;
mod solved;
mod title;

pub(super) use editor::Editor;
pub(super) use levels::Levels;
pub(super) use play::Play;
pub(super) use title::Title;

/// What every screen needs.
mod prelude {
    pub use glam::{Vec2, vec2};

    pub(in crate::app) use crate::app::input::{Button, Command, Input};
    pub(in crate::app) use crate::app::machine::{Go, Reply, Screen, Wish};
    pub(in crate::app) use crate::app::menu::Menu;
    pub(in crate::app) use crate::app::shared::Shared;
    pub(in crate::app) use crate::app::synth::Sound;
    pub(in crate::app) use crate::app::ui::{MARGIN, Ui};
    pub(crate) use crate::save::Action;
    pub(crate) use crate::scene::{Palette, Rect, font};
}
