//! The state machine, and one file or folder a screen.
//!
//! Nothing here knows the platform. A host hands the [`Machine`] input, time and storage, and takes
//! from it scenes and [`Request`]s.

mod animation;
mod ask;
mod editor;
mod ending;
mod endless;
mod help;
mod host;
mod house;
mod levels;
mod machine;
mod name;
mod organise;
mod pause;
mod play;
mod prelude;
mod screen;
mod settings;
mod shared;
mod solved;
mod stack;
#[cfg(test)]
pub(crate) mod tests;
mod title;
mod transfer;
mod waiting;

pub(crate) use host::{Answer, JobId, Request, Task};
pub(crate) use machine::{Launch, Machine};
pub(crate) use play::SECONDS_A_PERFORMED_MOVE;
pub(crate) use screen::{Route, Transition};
