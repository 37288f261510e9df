//! A board in motion, for any screen that shows one.

mod animator;
mod demo;
mod effects;
mod sounds;

pub(super) use animator::{Animator, Cue, STRIDE};
pub(super) use demo::Demo;
pub(super) use effects::{Effect, Effects};
pub(super) use sounds::RopeMoment;
