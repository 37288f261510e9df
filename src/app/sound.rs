//! Playing sounds, or keeping quiet where there is no device.

use std::mem::ManuallyDrop;

use filedescriptor::{FileDescriptor, StdioDescriptor};
use ggez::audio::{AudioContext, SoundData, SoundSource, Source};
use ggez::filesystem::Filesystem;
use rustc_hash::FxHashMap;

use super::synth::Sound;
use crate::save::MAX_VOLUME;

pub(super) struct Speaker {
    /// Never dropped, because rodio prints a line when it is.
    device: Option<ManuallyDrop<AudioContext>>,
    made: FxHashMap<Sound, Option<SoundData>>,
}

impl Speaker {
    pub fn new(filesystem: &Filesystem) -> Self {
        let device = hushed(|| AudioContext::new(filesystem)).ok().map(ManuallyDrop::new);
        Self { device, made: FxHashMap::default() }
    }

    pub fn play(&mut self, sound: Sound, volume: u8) {
        let Some(device) = self.device.as_deref().filter(|_| volume > 0) else { return };
        let data = self
            .made
            .entry(sound)
            .or_insert_with(|| SoundData::from_bytes(&sound.wav().ok()?).ok());
        if let Some(mut source) = data.clone().and_then(|data| Source::from_data(device, data).ok())
        {
            // Squared, since the ear hears ratios.
            source.set_volume((f32::from(volume.min(MAX_VOLUME)) / f32::from(MAX_VOLUME)).powi(2));
            source.play_detached();
        }
    }
}

/// Runs `work` with standard error shut: ALSA and the graphics drivers grumble there as they probe.
pub(super) fn hushed<T>(work: impl FnOnce() -> T) -> T {
    let null = std::fs::File::options().write(true).open("/dev/null").ok();
    let saved =
        null.and_then(|null| FileDescriptor::redirect_stdio(&null, StdioDescriptor::Stderr).ok());
    let result = work();
    if let Some(saved) = saved {
        let _ = FileDescriptor::redirect_stdio(&saved, StdioDescriptor::Stderr);
    }
    result
}
