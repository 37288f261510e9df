//! A board in motion, for any screen that shows one.

mod animator;
mod effects;
mod sounds;

pub(super) use animator::{Animator, Cue, STRIDE};
pub(super) use effects::{Effect, Effects};
pub(super) use sounds::RopeMoment;
