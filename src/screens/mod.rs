//! The state machine, and one file or folder a screen.
//!
//! Nothing here knows the platform. A host hands the [`Machine`] input, time and storage, and takes
//! from it scenes and [`Request`]s.

mod animation;
mod app_state;
mod editor;
mod host;
mod levels;
mod machine;
mod menus;
mod page;
mod play;
mod prelude;
mod screen;
mod stack;
#[cfg(test)]
mod tests;
mod transfer;

pub(crate) use app_state::StorageRisk;
pub(crate) use host::{Answer, JobId, Request, Task};
pub(crate) use machine::{Launch, Machine};
pub(crate) use play::SECONDS_A_PERFORMED_MOVE;
pub(crate) use screen::{Route, Transition};
