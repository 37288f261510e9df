//! Playing sounds, on a thread of its own because a device can be slow to open.
//!
//! Any fault of the stream closes the device, and the next sound opens whichever is then the
//! default. So sound comes back after an underrun, a suspend or a change of headphones.

use std::num::NonZero;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use rodio::buffer::SamplesBuffer;
use rodio::cpal::StreamError;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, Source};
use rustc_hash::FxHashMap;

use crate::save::MAX_VOLUME;
use crate::sound::{RATE, Sound};

/// The least time between two tries at opening a device.
const RETRY: Duration = Duration::from_secs(1);
/// After this much silence the device is closed, since a new default may come with no fault.
const REST: Duration = Duration::from_secs(30);

enum Message {
    Play(Sound, u8),
    Fault,
}

pub(super) struct Speaker(Sender<Message>);

impl Speaker {
    pub fn new() -> Self {
        let (sender, messages) = channel();
        let faults = sender.clone();
        std::thread::spawn(move || serve(&messages, &faults));
        Self(sender)
    }

    pub fn play(&self, sound: Sound, volume: u8) {
        if volume > 0 {
            let _ = self.0.send(Message::Play(sound, volume));
        }
    }
}

fn serve(messages: &Receiver<Message>, faults: &Sender<Message>) {
    let (mut device, mut last_try, mut made) = (open(faults), Instant::now(), FxHashMap::default());
    loop {
        let (sound, volume) = match messages.recv_timeout(REST) {
            Ok(Message::Play(sound, volume)) => (sound, volume),
            Ok(Message::Fault) | Err(RecvTimeoutError::Timeout) => {
                device = None;
                continue;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        };
        if device.is_none() && last_try.elapsed() > RETRY {
            device = open(faults);
            last_try = Instant::now();
        }
        let Some(device) = &device else { continue };
        let samples = made
            .entry(sound)
            .or_insert_with(|| SamplesBuffer::new(NonZero::<u16>::MIN, RATE, sound.samples()));
        // Squared, since the ear hears ratios.
        let gain = (f32::from(volume.min(MAX_VOLUME)) / f32::from(MAX_VOLUME)).powi(2);
        device.mixer().add(samples.clone().amplify(gain));
    }
}

fn open(faults: &Sender<Message>) -> Option<MixerDeviceSink> {
    // ALSA would grumble on the player's terminal as it probes.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    // A dead stream reports its fault over and over, and once is enough.
    let mut faults = Some(faults.clone());
    let on_error = move |error| {
        if let Some(faults) = faults.take_if(|_| !matches!(error, StreamError::BufferUnderrun)) {
            let _ = faults.send(Message::Fault);
        }
    };
    let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(on_error);
    let mut device = builder.open_sink_or_fallback().ok()?;
    device.log_on_drop(false);
    Some(device)
}
