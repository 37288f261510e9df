//! Playing the mixer, from a thread of its own because a device can be slow to open.
//!
//! Any fault of the stream closes the device, and whichever is then the default is opened as soon
//! as there is something to hear. So sound comes back after a suspend or a change of headphones.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZero;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use glam::Vec2;
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, DeviceId, StreamError};
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use crate::sound::{BLOCK, Mix, Mixer, RATE, Sound};

/// The least time between two tries at opening a device.
const RETRY: Duration = Duration::from_secs(1);
/// How often the default device is looked at, since it may come or change with no fault.
const LOOK: Duration = Duration::from_secs(5);
/// With the music off, the device is closed after this much silence.
const REST: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
enum Message {
    Play(Sound),
    Set(Mix),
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

    pub fn play(&self, sound: Sound) {
        let _ = self.0.send(Message::Play(sound));
    }

    pub fn set(&self, mix: Mix) {
        let _ = self.0.send(Message::Set(mix));
    }
}

fn serve(messages: &Receiver<Message>, faults: &Sender<Message>) {
    let (mut output, mut mix) = (None::<Output>, Mix::SILENT);
    let (mut next_try, mut last_heard) = (Instant::now(), Instant::now());
    loop {
        let message = messages.recv_timeout(LOOK);
        match message {
            Ok(Message::Play(_)) => last_heard = Instant::now(),
            Ok(Message::Set(new)) => {
                mix = new;
                last_heard = Instant::now();
            }
            Ok(Message::Fault) => output = None,
            Err(RecvTimeoutError::Timeout) => drop(output.take_if(|output| !output.is_default())),
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if mix.music_volume == 0.0 && last_heard.elapsed() > REST {
            output = None;
        } else if output.is_none()
            && mix.music_volume + mix.effects_volume > 0.0
            && Instant::now() >= next_try
        {
            output = Output::open(mix, faults.clone());
            next_try = Instant::now() + RETRY;
        }
        if let (Some(output), Ok(message)) = (&output, message) {
            let _ = output.stream.send(message);
        }
    }
}

/// An open device, which is playing a [`Stream`].
struct Output {
    _sink: MixerDeviceSink,
    device: Option<DeviceId>,
    stream: Sender<Message>,
}

impl Output {
    fn open(mix: Mix, faults: Sender<Message>) -> Option<Self> {
        // ALSA would grumble on the player's terminal as it probes.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        // A dead stream reports its fault over and over, and once is enough.
        let mut faults = Some(faults);
        let on_error = move |error| {
            if let Some(faults) = faults.take_if(|_| !matches!(error, StreamError::BufferUnderrun))
            {
                let _ = faults.send(Message::Fault);
            }
        };
        let builder = DeviceSinkBuilder::from_default_device().ok()?.with_error_callback(on_error);
        let mut sink = builder.open_sink_or_fallback().ok()?;
        sink.log_on_drop(false);
        let (stream, messages) = channel();
        let mut mixer = Mixer::new(RandomState::new().hash_one(()));
        mixer.set(mix);
        sink.mixer().add(Stream { mixer, messages, block: [Vec2::ZERO; BLOCK], taken: 0 });
        Some(Self { _sink: sink, device: default_device(), stream })
    }

    fn is_default(&self) -> bool {
        self.device == default_device()
    }
}

fn default_device() -> Option<DeviceId> {
    cpal::default_host().default_output_device()?.id().ok()
}

/// The mixer's samples, left and right by turns, as the device's own thread pulls them.
struct Stream {
    mixer: Mixer,
    messages: Receiver<Message>,
    block: [Vec2; BLOCK],
    taken: usize,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.taken == 2 * BLOCK {
            for message in self.messages.try_iter() {
                match message {
                    Message::Play(sound) => self.mixer.play(sound),
                    Message::Set(mix) => self.mixer.set(mix),
                    Message::Fault => {}
                }
            }
            self.block = self.mixer.next_block();
            self.taken = 0;
        }
        let sample = self.block[self.taken / 2][self.taken % 2];
        self.taken += 1;
        Some(sample)
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
