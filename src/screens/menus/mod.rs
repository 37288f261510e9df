//! The screens that are a menu, a dialog or a page of text.

mod ask;
mod ending;
mod endless;
mod help;
mod name;
mod pause;
mod settings;
mod solved;
mod title;
mod waiting;

pub(super) use ask::Ask;
pub(super) use ending::Ending;
pub(super) use endless::EndlessMenu;
pub(super) use help::{Description, Help};
pub(super) use name::Name;
pub(super) use pause::Pause;
pub(super) use settings::SettingsScreen;
pub(super) use solved::Solved;
pub(super) use title::Title;
pub(super) use waiting::Waiting;
