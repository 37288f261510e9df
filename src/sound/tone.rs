//! The building block of every sound: a sine wave or a band of noise, with an attack and a decay.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec4, vec2};

/// The sample rate, in frames per second.
pub(crate) const RATE: u32 = 48_000;
/// The frames synthesised at a time. Levels change by ramps of this length, so that nothing clicks.
pub(crate) const BLOCK: usize = 128;
pub(super) const BLOCK_SECONDS: f32 = BLOCK as f32 / RATE as f32;

/// A tone ends when its amplitude falls below this.
const FAINT: f32 = 3e-5;
/// The highest frequency that is played, in hertz. Higher tones would only be shrill.
const HIGHEST: f32 = 9000.0;
/// The most tones in a bank, so that synthesis always keeps up with the device.
const MOST_TONES: usize = 384;
const VIBRATO_HERTZ: f32 = 5.0;

/// One block of stereo frames, each a left and a right sample.
pub(super) type Frames = [Vec2; BLOCK];
/// One block of one channel, in groups of four samples.
type MonoBlock = [Vec4; BLOCK / 4];

/// The description of one tone. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tone {
    pub hertz: f32,
    /// `None` for a sine. For noise, the filter's Q: its centre frequency divided by its bandwidth.
    pub noise: Option<f32>,
    pub level: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    pub delay: f32,
    pub attack: f32,
    /// How long it takes to fall by 60 dB.
    pub ring: f32,
    /// After `length` it is damped, and falls by a further 60 dB in each `release`.
    pub length: f32,
    pub release: f32,
    /// The ratio that the pitch changes by, and how long that takes.
    pub glide: (f32, f32),
    /// The depth of the vibrato, as a fraction of the frequency.
    pub vibrato: f32,
}

impl Tone {
    pub fn sine(hertz: f32, ring: f32, level: f32) -> Self {
        Self {
            hertz,
            noise: None,
            level,
            pan: 0.0,
            delay: 0.0,
            attack: BLOCK_SECONDS,
            ring,
            length: f32::INFINITY,
            release: ring,
            glide: (1.0, 1.0),
            vibrato: 0.0,
        }
    }

    pub fn noise(hertz: f32, sharpness: f32, ring: f32, level: f32) -> Self {
        Self { noise: Some(sharpness), ..Self::sine(hertz, ring, level) }
    }

    pub fn after(self, seconds: f32) -> Self {
        Self { delay: self.delay + seconds, ..self }
    }

    pub fn swelling(self, attack: f32) -> Self {
        Self { attack, ..self }
    }

    pub fn gliding(self, ratio: f32, seconds: f32) -> Self {
        Self { glide: (ratio, seconds), ..self }
    }

    pub fn panned(self, pan: f32) -> Self {
        Self { pan: (self.pan + pan).clamp(-1.0, 1.0), ..self }
    }
}

/// A tone that is playing.
struct ActiveTone {
    tone: Tone,
    /// The seconds since the tone began, which is negative until it does.
    age: f32,
    /// The decaying level.
    strength: f32,
    /// The level at the end of the last block.
    gain: f32,
    phase: f32,
    filters: [Vec2; 3],
}

impl ActiveTone {
    fn add_to(&mut self, [left, right]: &mut [MonoBlock; 2], rng: &mut Rng) {
        self.age += BLOCK_SECONDS;
        if self.age <= 0.0 {
            return;
        }
        let from = self.gain;
        self.advance_envelope();
        let wave = match self.tone.noise {
            Some(sharpness) => self.noise(sharpness, rng),
            None => self.sine(),
        };
        let slope = (self.gain - from) / BLOCK as f32;
        let mut gain = from + slope * Vec4::new(1.0, 2.0, 3.0, 4.0);
        let sides = [(1.0 - self.tone.pan).sqrt(), (1.0 + self.tone.pan).sqrt()];
        for index in 0..wave.len() {
            let samples = wave[index] * gain;
            left[index] += samples * sides[0];
            right[index] += samples * sides[1];
            gain += 4.0 * slope;
        }
    }

    fn advance_envelope(&mut self) {
        let Tone { attack, ring, length, release, .. } = self.tone;
        let ringing = if self.age > attack { 1.0 / ring } else { 0.0 };
        let damping = if self.age > length { 1.0 / release } else { 0.0 };
        self.strength *= 0.001_f32.powf(BLOCK_SECONDS * (ringing + damping));
        if self.strength < FAINT {
            self.strength = 0.0;
        }
        let risen = (self.age / attack).min(1.0);
        self.gain = self.strength * risen * risen * (3.0 - 2.0 * risen);
    }

    /// The current frequency, in radians per sample.
    fn pitch(&self) -> f32 {
        let Tone { hertz, glide: (ratio, seconds), vibrato, .. } = self.tone;
        // The vibrato fades in over the first second, as it does on a real instrument.
        let waver = vibrato * self.age.min(1.0) * (TAU * VIBRATO_HERTZ * self.age).sin();
        TAU * hertz * ratio.powf((self.age / seconds).min(1.0)) * (1.0 + waver) / RATE as f32
    }

    /// Generates a sine by the recurrence sin(a + b) = 2 cos(b) sin(a) - sin(a - b), which needs
    /// few calls to `sin`.
    fn sine(&mut self) -> MonoBlock {
        let pitch = self.pitch();
        let phases = self.phase + pitch * Vec4::new(0.0, 1.0, 2.0, 3.0);
        let (mut before, mut now) = ((phases - 4.0 * pitch).map(f32::sin), phases.map(f32::sin));
        let twice_cosine = 2.0 * (4.0 * pitch).cos();
        let mut wave = [Vec4::ZERO; _];
        for samples in &mut wave {
            *samples = now;
            now = twice_cosine * now - before;
            before = *samples;
        }
        self.phase = (self.phase + pitch * BLOCK as f32) % TAU;
        wave
    }

    /// White noise through three state-variable band-pass filters, about as loud as a sine.
    fn noise(&mut self, sharpness: f32, rng: &mut Rng) -> MonoBlock {
        let (pitch, width) = (self.pitch(), 1.0 / sharpness);
        let tuning = (pitch / 2.0).tan();
        let feedback = 1.0 / (1.0 + tuning * (tuning + width));
        let boost = (8.0 * sharpness / pitch).sqrt();
        let mut wave = [Vec4::ZERO; _];
        for index in 0..BLOCK {
            let mut sample = boost * (2.0 * rng.f32() - 1.0);
            for state in &mut self.filters {
                let band = feedback * (state.x + tuning * (sample - state.y));
                *state = vec2(2.0 * band - state.x, state.y + 2.0 * tuning * band);
                sample = band * width;
            }
            wave[index / 4][index % 4] = sample;
        }
        wave
    }
}

/// Tones that sound together.
#[derive(Default)]
pub(super) struct ToneBank(Vec<ActiveTone>);

impl ToneBank {
    pub fn is_silent(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds one sound's tones. If the bank is full the new sound is dropped, since cutting an old
    /// one short would click.
    pub fn add(&mut self, tones: Vec<Tone>) {
        if self.0.len() + tones.len() > MOST_TONES {
            return;
        }
        self.0.extend(tones.into_iter().filter(|tone| tone.hertz < HIGHEST).map(|tone| {
            ActiveTone {
                tone,
                age: -tone.delay,
                strength: tone.level,
                gain: 0.0,
                phase: 0.0,
                filters: [Vec2::ZERO; 3],
            }
        }));
    }

    /// Fades out every playing tone within `seconds`.
    pub fn damp(&mut self, seconds: f32) {
        for ActiveTone { tone, .. } in &mut self.0 {
            tone.length = 0.0;
            tone.release = tone.release.min(seconds);
        }
    }

    pub fn next_block(&mut self, rng: &mut Rng) -> Frames {
        let mut channels = [[Vec4::ZERO; _]; 2];
        self.0.retain_mut(|sounding| {
            sounding.add_to(&mut channels, rng);
            sounding.strength > 0.0
        });
        let [left, right] = &channels;
        std::array::from_fn(|index| vec2(left[index / 4][index % 4], right[index / 4][index % 4]))
    }
}
