//! The effects, made from sine waves.

use std::f32::consts::TAU;
use std::num::NonZero;

pub(crate) const RATE: NonZero<u32> = NonZero::new(44_100).unwrap();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sound {
    Step,
    Push,
    Catch,
    Release,
    /// The note rises with the number of lamps that are lit.
    Lamp(usize),
    Dark,
    Switch,
    Refuse,
    Twang,
    Zap,
    Jump,
    Win,
    Tick,
    Choose,
}

/// A sine that glides from one pitch to another as it dies away.
#[derive(Clone, Copy)]
struct Note {
    start: f32,
    seconds: f32,
    hertz: (f32, f32),
    level: f32,
}

fn glide(from: f32, to: f32, seconds: f32, level: f32) -> Note {
    Note { start: 0.0, seconds, hertz: (from, to), level }
}

/// A soft bell on a step of the pentatonic scale, in which no two notes clash.
fn bell(step: usize, start: f32, seconds: f32, level: f32) -> [Note; 2] {
    let semitones = 12 * (step / 5) + [0, 2, 4, 7, 9][step % 5];
    let hertz = 392.0 * (semitones as f32 / 12.0).exp2();
    [(1.0, 1.0), (2.0, 0.25)].map(|(overtone, share)| Note {
        start,
        ..glide(hertz * overtone, hertz * overtone, seconds / overtone, level * share)
    })
}

impl Sound {
    fn notes(self) -> Vec<Note> {
        match self {
            Self::Step => vec![glide(190.0, 130.0, 0.06, 0.16)],
            Self::Push => vec![glide(95.0, 70.0, 0.16, 0.35), glide(143.0, 110.0, 0.12, 0.15)],
            Self::Catch => vec![glide(620.0, 700.0, 0.07, 0.15), glide(1240.0, 1400.0, 0.04, 0.05)],
            Self::Release => vec![glide(520.0, 380.0, 0.08, 0.11)],
            Self::Lamp(lit) => bell(lit.min(12), 0.0, 0.6, 0.26).to_vec(),
            Self::Dark => vec![glide(330.0, 247.0, 0.2, 0.13)],
            Self::Switch => vec![
                glide(294.0, 294.0, 0.08, 0.2),
                Note { start: 0.06, ..glide(440.0, 440.0, 0.14, 0.2) },
            ],
            Self::Refuse => vec![glide(120.0, 85.0, 0.12, 0.3)],
            Self::Twang => {
                [1.0, 2.01, 3.03].map(|n| glide(165.0 * n, 147.0 * n, 0.4 / n, 0.25 / n)).to_vec()
            }
            Self::Zap => {
                [1.0, 1.43, 2.17, 3.7].map(|n| glide(900.0 * n, 140.0 * n, 0.16, 0.08)).to_vec()
            }
            Self::Jump => vec![glide(260.0, 480.0, 0.12, 0.16)],
            Self::Win => (0..)
                .zip([0, 2, 3, 5, 7])
                .flat_map(|(i, step)| bell(step, 0.09 * i as f32, 1.1, 0.17))
                .collect(),
            Self::Tick => vec![glide(880.0, 860.0, 0.03, 0.06)],
            Self::Choose => vec![glide(523.0, 784.0, 0.09, 0.13)],
        }
    }

    pub fn samples(self) -> Vec<f32> {
        let (notes, rate) = (self.notes(), RATE.get() as f32);
        let seconds = notes.iter().map(|note| note.start + note.seconds).fold(0.0, f32::max);
        let sample = |time: f32, note: &Note| {
            let (time, (from, to)) = (time - note.start, note.hertz);
            let share = (time / note.seconds).clamp(0.0, 1.0);
            // A short attack and a fall to exactly nothing, so that neither end clicks.
            let envelope = (time / 0.004).clamp(0.0, 1.0) * (1.0 - share).powi(3);
            note.level * envelope * (TAU * time * (from + (to - from) * share / 2.0)).sin()
        };
        (0..(seconds * rate) as u32)
            .map(|i| notes.iter().map(|note| sample(i as f32 / rate, note)).sum())
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sound_clips_or_clicks() {
        use Sound::*;
        for sound in [
            Step,
            Push,
            Catch,
            Release,
            Lamp(0),
            Lamp(99),
            Dark,
            Switch,
            Refuse,
            Twang,
            Zap,
            Jump,
            Win,
            Tick,
            Choose,
        ] {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.03..0.7).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs().max(samples[samples.len() - 1].abs()) < 1e-3, "{sound:?}");
        }
    }
}
