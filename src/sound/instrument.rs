//! Turns a note into tones. `assets/music.toml` says what each field means.

use serde::Deserialize;

use super::tone::Tone;

const MIDDLE_C: f32 = 261.63;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Instrument {
    partials: Vec<(f32, f32)>,
    attack: f32,
    ring: f32,
    damping: f32,
    release: f32,
    vibrato: f32,
    scoop: f32,
    spread: f32,
    noise: Option<(f32, f32, f32)>,
}

/// The frequency of the note that is `semitones` above middle C.
pub(super) fn hertz(semitones: i32) -> f32 {
    MIDDLE_C * (semitones as f32 / 12.0).exp2()
}

impl Instrument {
    /// A note that is held for `length` seconds.
    pub fn play(&self, hertz: f32, length: f32, level: f32) -> impl Iterator<Item = Tone> {
        // As on a real instrument, high notes die sooner and have fewer overtones.
        let height = hertz / MIDDLE_C;
        let whole = self.partials.iter().map(|(_, share)| share * share).sum::<f32>().sqrt();
        let partials = self.partials.iter().enumerate().map(move |(index, &(ratio, share))| {
            let ring = self.ring / height.sqrt() / ratio.powf(self.damping);
            let mellowing = 1.0 / (hertz * ratio / 3000.0).hypot(1.0);
            let side = if index % 2 == 0 { -1.0 } else { 1.0 };
            let pitch = hertz * ratio / (1.0 + self.scoop);
            Tone {
                vibrato: self.vibrato,
                ..Tone::sine(pitch, ring, level * mellowing * share / whole)
            }
            .gliding(1.0 + self.scoop, 0.04)
            .panned(side * self.spread)
        });
        let noise =
            self.noise.map(|(hertz, share, ring)| Tone::noise(hertz, 1.2, ring, level * share));
        partials.chain(noise).map(move |tone| Tone {
            attack: tone.attack.max(self.attack),
            length,
            release: self.release,
            ..tone
        })
    }
}
