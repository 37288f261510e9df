//! Effects and music, as samples for a host to play.
//!
//! A host tells a [`Mixer`] what the screens ask for, and pulls blocks of samples from it. Time
//! passes only as they are pulled, and all chance comes from the host's seed.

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
