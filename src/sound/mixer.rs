//! Joins the music and the effects into one stream that cannot clip.

use std::collections::VecDeque;
use std::mem::{Discriminant, discriminant};

use fastrand::Rng;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::composer::{Composer, ScheduledNote};
use super::effects::Sound;
use super::reverb::{self, Reverb};
use super::score::{Piece, SCORE};
use super::tone::{BLOCK, BLOCK_SECONDS, Frames, ToneBank};

/// The limit on every sample's amplitude, where 1 is full scale.
pub(super) const CEILING: f32 = 0.9;
/// The amplitude of a note whose voice has a level of 1.
const NOTE: f32 = 0.1;
/// The seconds over which the old room's music fades out, and the seconds before the new room's
/// begins.
const FADE_OUT: f32 = 3.5;
const GAP_BETWEEN_PIECES: f32 = 0.7;
/// The seconds for which the music is turned down during a win's fanfare.
const FANFARE: f32 = 1.8;

type PieceName = &'static str;

fn known_piece<'de, D: serde::Deserializer<'de>>(from: D) -> Result<PieceName, D::Error> {
    let known = SCORE.pieces.get_key_value(&String::deserialize(from)?);
    known.map(|(name, _)| name.as_str()).ok_or(serde::de::Error::custom("no such piece"))
}

/// Which piece should play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Music {
    /// Its name in `assets/music.toml`. Every theme's name is one.
    #[serde(deserialize_with = "known_piece")]
    pub piece: PieceName,
    /// How lit the room is, from 0 to 1. Instruments are added as it rises.
    pub light: f32,
}

impl Music {
    pub const HOUSE: Self = Self { piece: "house", light: 1.0 };
    pub const ENDING: Self = Self { piece: "ending", light: 1.0 };
}

/// The mixer's settings: which music to play, and the volumes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mix {
    pub music: Music,
    /// From 0 to 1.
    pub music_volume: f32,
    pub effects_volume: f32,
}

impl Mix {
    pub const SILENT: Self = Self { music: Music::HOUSE, music_volume: 0.0, effects_volume: 0.0 };
}

/// A piece being played.
struct Performance {
    composer: Composer,
    phrase: VecDeque<ScheduledNote>,
    /// The seconds played of the current phrase.
    time: f32,
    /// The phrase's duration in seconds.
    length: f32,
}

impl Performance {
    fn next_due(&mut self) -> Option<ScheduledNote> {
        if self.phrase.is_empty() && self.time >= self.length {
            self.time -= self.length;
            (self.phrase, self.length) = self.composer.next_phrase();
        }
        self.phrase.pop_front_if(|note| note.time <= self.time)
    }
}

/// Moves `value` towards `target`, most of the way in `seconds`.
fn approach(value: &mut f32, target: f32, seconds: f32) {
    let gap = target - *value;
    *value = if gap.abs() < 1e-4 { target } else { *value + gap * BLOCK_SECONDS / seconds };
}

fn peak(frames: &Frames) -> f32 {
    frames.iter().fold(Vec2::ZERO, |peak, frame| peak.max(frame.abs())).max_element()
}

/// A look-ahead limiter. It delays the sound by one block, so that the gain is already down when a
/// peak arrives.
struct Limiter {
    waiting: Frames,
    gain: f32,
}

impl Limiter {
    fn pass(&mut self, next: Frames) -> Frames {
        let mut frames = std::mem::replace(&mut self.waiting, next);
        let from = self.gain;
        approach(&mut self.gain, 1.0, 0.3);
        self.gain = self.gain.min(0.999 * CEILING / peak(&frames).max(peak(&next)));
        for (index, frame) in frames.iter_mut().enumerate() {
            *frame *= from + (self.gain - from) * index as f32 / BLOCK as f32;
        }
        frames
    }
}

pub(crate) struct Mixer {
    mix: Mix,
    piece: &'static Piece,
    rng: Rng,
    performance: Option<Performance>,
    music: ToneBank,
    effects: ToneBank,
    /// The wire's hum. It is separate from the other effects, because each hum replaces the last.
    hum: ToneBank,
    reverb: Reverb,
    limiter: Limiter,
    /// Smoothed copies of the mix's light, the piece's reverb time, and the gains (`x` for the
    /// music, `y` for the effects).
    light: f32,
    reverb_seconds: f32,
    gains: Vec2,
    /// The seconds left of a win's fanfare.
    fanfare: f32,
    /// The kinds of effect started in this block. Repeats are skipped, since they would only be
    /// louder.
    begun: Vec<Discriminant<Sound>>,
    /// The number of silent frames since the last sound.
    quiet_for: usize,
}

impl Mixer {
    /// It is silent until it is given a mix.
    pub fn new(seed: u64) -> Self {
        let piece = &SCORE.pieces[Mix::SILENT.music.piece];
        Self {
            mix: Mix::SILENT,
            piece,
            rng: Rng::with_seed(seed),
            performance: None,
            music: ToneBank::default(),
            effects: ToneBank::default(),
            hum: ToneBank::default(),
            reverb: Reverb::new(),
            limiter: Limiter { waiting: [Vec2::ZERO; BLOCK], gain: 1.0 },
            light: 0.0,
            reverb_seconds: piece.reverb,
            gains: Vec2::ZERO,
            fanfare: 0.0,
            begun: Vec::new(),
            quiet_for: 0,
        }
    }

    pub fn set(&mut self, mix: Mix) {
        let is_on = mix.music_volume > 0.0;
        if mix.music.piece != self.mix.music.piece || is_on != self.performance.is_some() {
            self.piece = &SCORE.pieces[mix.music.piece];
            self.light = mix.music.light;
            self.performance = is_on.then(|| Performance {
                composer: Composer::new(self.piece, self.rng.fork()),
                phrase: VecDeque::new(),
                time: 0.0,
                length: if self.music.is_silent() { 0.0 } else { GAP_BETWEEN_PIECES },
            });
            self.music.damp(FADE_OUT);
        }
        self.mix = mix;
        if self.effects.is_silent() && self.hum.is_silent() {
            self.gains.y = mix.effects_volume.powi(2);
        }
    }

    pub fn play(&mut self, sound: Sound) {
        if self.mix.effects_volume == 0.0 || self.begun.contains(&discriminant(&sound)) {
            return;
        }
        self.begun.push(discriminant(&sound));
        let tones = sound.tones(self.piece, &mut self.rng);
        if let Sound::Hum(_) = sound {
            self.hum.damp(0.4);
            self.hum.add(tones);
        } else {
            self.effects.add(tones);
        }
        if sound == Sound::Win {
            self.fanfare = FANFARE;
        }
    }

    /// The next frames, each a left and a right sample, at [`RATE`](super::RATE).
    pub fn next_block(&mut self) -> [Vec2; BLOCK] {
        self.begun.clear();
        let from = self.gains;
        self.follow_mix();
        self.perform();
        let is_silent =
            [&self.music, &self.effects, &self.hum].into_iter().all(ToneBank::is_silent);
        if is_silent && self.quiet_for > reverb::MEMORY {
            return [Vec2::ZERO; BLOCK];
        }
        let [mut frames, effects, hum] = [&mut self.music, &mut self.effects, &mut self.hum]
            .map(|bank| bank.next_block(&mut self.rng));
        self.reverb.set_decay(self.reverb_seconds);
        for index in 0..BLOCK {
            let gains = from.lerp(self.gains, index as f32 / BLOCK as f32);
            let (music, effects) =
                (frames[index] * gains.x, (effects[index] + hum[index]) * gains.y);
            // Effects get less reverb, so that they seem nearer.
            let echo = self.reverb.echo((0.5 * music + 0.25 * effects).element_sum());
            frames[index] = music + effects + echo;
        }
        let is_quiet = is_silent && peak(&frames) < 1e-5;
        self.quiet_for = if is_quiet { self.quiet_for + BLOCK } else { 0 };
        self.limiter.pass(frames)
    }

    fn follow_mix(&mut self) {
        let Mix { music, music_volume, effects_volume } = self.mix;
        // Voices enter quickly but leave slowly, so that a flickering lamp does not make them
        // stutter.
        let seconds = if music.light > self.light { 0.1 } else { 2.5 };
        approach(&mut self.light, music.light, seconds);
        approach(&mut self.reverb_seconds, self.piece.reverb, 1.0);
        self.fanfare = (self.fanfare - BLOCK_SECONDS).max(0.0);
        let room_for_fanfare = 1.0 - 0.7 * self.fanfare.min(1.0);
        // Volumes are squared, since loudness is perceived roughly logarithmically.
        approach(&mut self.gains.x, music_volume.powi(2) * room_for_fanfare, 0.08);
        approach(&mut self.gains.y, effects_volume.powi(2), 0.02);
    }

    fn perform(&mut self) {
        let Some(performance) = &mut self.performance else { return };
        performance.time += BLOCK_SECONDS;
        while let Some(ScheduledNote { voice, instrument, length, hertz, level, .. }) =
            performance.next_due()
        {
            let presence = (1.0 + 10.0 * (self.light - voice.light)).min(1.0);
            if presence > 0.05 {
                let tones =
                    SCORE.instruments[instrument].play(hertz, length, NOTE * level * presence);
                self.music.add(tones.map(|tone| tone.panned(voice.pan)).collect());
            }
        }
    }
}
