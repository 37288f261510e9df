//! Playing sounds, or keeping quiet where there is no device.
//!
//! This uses rodio, which ggez plays through, directly: ggez's own stream has no way to notice a
//! device that is unplugged, and would then spin and print errors for ever.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::buffer::SamplesBuffer;
use rodio::cpal::StreamError;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};
use rustc_hash::FxHashMap;

use super::hush::hushed;
use super::synth::{RATE, Sound};
use crate::save::MAX_VOLUME;

pub(super) struct Speaker {
    device: Option<MixerDeviceSink>,
    failed: Arc<AtomicBool>,
    made: FxHashMap<Sound, SamplesBuffer>,
}

impl Speaker {
    pub fn new() -> Self {
        let failed = Arc::new(AtomicBool::new(false));
        let flag = failed.clone();
        let on_error = move |error| {
            flag.fetch_or(!matches!(error, StreamError::BufferUnderrun), Ordering::Relaxed);
        };
        let open = || {
            DeviceSinkBuilder::from_default_device()?
                .with_error_callback(on_error)
                .open_sink_or_fallback()
        };
        let mut device = hushed(open).ok();
        device.iter_mut().for_each(|device| device.log_on_drop(false));
        Self { device, failed, made: FxHashMap::default() }
    }

    pub fn play(&mut self, sounds: impl Iterator<Item = Sound>, volume: u8) {
        self.device.take_if(|_| self.failed.load(Ordering::Relaxed));
        let Some(device) = self.device.as_ref().filter(|_| volume > 0) else { return };
        // Squared, since the ear hears ratios.
        let gain = (f32::from(volume.min(MAX_VOLUME)) / f32::from(MAX_VOLUME)).powi(2);
        for sound in sounds {
            let made = self
                .made
                .entry(sound)
                .or_insert_with(|| SamplesBuffer::new(NonZero::<u16>::MIN, RATE, sound.samples()));
            device.mixer().add(made.clone().amplify(gain));
        }
    }
}
