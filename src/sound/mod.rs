//! Synthesises effects and music, as samples for a host to play.
//!
//! A host passes the screens' requests to a [`Mixer`], and pulls blocks of samples from it. Time
//! advances only as blocks are pulled, and all randomness comes from the host's seed.

mod composer;
mod effects;
mod instrument;
mod melody;
mod mixer;
mod reverb;
mod score;
#[cfg(test)]
mod tests;
mod tone;

pub(crate) use effects::Sound;
pub(crate) use mixer::{Mix, Mixer, Music};
pub(crate) use tone::{BLOCK, RATE};
