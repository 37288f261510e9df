//! The sound effects. Pitched ones are in the key of the room's music, and each varies slightly
//! every time.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::score::{Piece, SCORE};
use super::tone::Tone;

/// A sound effect. A number in a variant is a strength from 0 to 1, unless its comment says
/// otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Sound {
    Step,
    Undo,
    Restart,
    /// The other twin takes its turn.
    HandOver,
    Push,
    /// The winch winds, the wire snaps tight, and a crate scrapes along the floor.
    Tug,
    /// The winch spins with nothing to haul.
    Slack,
    /// A crate comes to rest on a pad.
    Seat,
    /// The wire catches on a corner, or lets go of one.
    Catch,
    Release,
    /// The wire is running out.
    Hum(f32),
    /// The note rises with the number of other lamps that are lit.
    Lamp(usize),
    Dark,
    Switch,
    GateOpens,
    GateShuts,
    /// Refusals: by a solid or a menu, a shut gate, the wire, and a fuse.
    Refuse,
    Rattle,
    Twang,
    Zap,
    Jump,
    Land(f32),
    /// One tooth of the winch's ratchet.
    ReelIn,
    PayOut,
    /// One puff of air during a swing. Successive puffs overlap into a continuous rush.
    Swing(f32),
    Win,
    Tick,
    Choose,
}

fn note(instrument: &str, hertz: f32, length: f32, level: f32, delay: f32) -> Vec<Tone> {
    SCORE.instruments[instrument].play(hertz, length, level).map(|tone| tone.after(delay)).collect()
}

/// A dull impact. The overtone is for speakers too small to play the fundamental.
fn thud(hertz: f32, ring: f32, level: f32) -> Vec<Tone> {
    vec![
        Tone::sine(1.5 * hertz, ring, level).gliding(1.0 / 1.5, 0.025),
        Tone::sine(2.7 * hertz, 0.6 * ring, 0.35 * level),
        Tone::noise(6.0 * hertz, 1.0, 0.3 * ring, 0.3 * level),
    ]
}

/// A small piece of metal that is struck: its overtones are those of a bar.
fn clink(hertz: f32, ring: f32, level: f32) -> Vec<Tone> {
    let overtones = [1.0, 2.76, 5.4].map(|n| Tone::sine(n * hertz, ring / n.sqrt(), level / n));
    [&overtones[..], &[Tone::noise(2400.0, 1.5, 0.03, 0.4 * level)]].concat()
}

/// The harmonics of the wire, each a little sharp and shorter than the last.
fn string(hertz: f32, harmonics: u8, ring: f32, level: f32) -> impl Iterator<Item = Tone> {
    (1..=harmonics)
        .map(f32::from)
        .map(move |n| Tone::sine(hertz * n * (1.0 + 0.0004 * n * n), ring / n.sqrt(), level / n))
}

fn later(seconds: f32, tones: Vec<Tone>) -> Vec<Tone> {
    tones.into_iter().map(|tone| tone.after(seconds)).collect()
}

/// A ratchet of `teeth` that takes `seconds`, with the pitch going from `hertz` by `ratio`.
fn ratchet(teeth: u8, seconds: f32, hertz: f32, ratio: f32, level: f32) -> Vec<Tone> {
    let tooth = |index| {
        let along = f32::from(index) / f32::from(teeth);
        later(seconds * along, clink(hertz * ratio.powf(along), 0.05, level))
    };
    (0..teeth).flat_map(tooth).collect()
}

/// The sound of a win: a plug going in, power rising, and a harp run up to a chord of chimes.
fn fanfare(piece: &Piece) -> Vec<Tone> {
    let mut tones = [thud(70.0, 0.5, 0.22), clink(900.0, 0.08, 0.08)].concat();
    for step in 0..10 {
        let along = step as f32 / 10.0;
        let pluck = note(
            "harp",
            piece.pentatonic_hertz(step),
            0.3,
            0.08 + 0.04 * along,
            0.06 + 0.45 * along,
        );
        tones.extend(pluck.into_iter().map(|tone| tone.panned(along - 0.5)));
    }
    for (degree, delay) in [(7, 0.52), (9, 0.54), (11, 0.56), (14, 0.58)] {
        tones.extend(note("chime", piece.hertz(degree), 2.0, 0.09, delay));
    }
    for degree in [-14, -7, -3, 2] {
        tones.extend(note("strings", piece.hertz(degree), 1.3, 0.06, 0.05));
    }
    tones
}

impl Sound {
    pub(super) fn tones(self, piece: &Piece, rng: &mut Rng) -> Vec<Tone> {
        let (force, pan) = (0.85 + 0.3 * rng.f32(), 0.2 * rng.f32() - 0.1);
        let tones = self.parts(piece, rng).concat().into_iter();
        tones.map(|tone| Tone { level: tone.level * force, ..tone }.panned(pan)).collect()
    }

    fn parts(self, piece: &Piece, rng: &mut Rng) -> Vec<Vec<Tone>> {
        let mut about = |value: f32| value * (0.9 + 0.2 * rng.f32());
        let (sine, noise) = (Tone::sine, Tone::noise);
        match self {
            // Heel, then toe.
            Self::Step => vec![
                thud(about(170.0), about(0.15), 0.11),
                vec![noise(about(2000.0), 2.0, 0.06, about(0.018)).after(about(0.03))],
            ],
            Self::Undo => vec![vec![
                sine(about(250.0), 0.06, 0.06).swelling(0.05).gliding(1.3, 0.06),
                noise(about(900.0), 2.0, 0.04, 0.02).swelling(0.05),
            ]],
            Self::Restart => vec![
                ratchet(7, 0.24, 620.0, 1.7, 0.04),
                vec![noise(500.0, 2.0, 0.15, 0.04).swelling(0.2).gliding(3.0, 0.25)],
                later(0.26, thud(150.0, 0.2, 0.13)),
            ],
            Self::HandOver => vec![
                note("drip", piece.pentatonic_hertz(5), 0.1, 0.08, 0.0),
                note("drip", piece.pentatonic_hertz(8), 0.1, 0.08, 0.07),
            ],
            Self::Push => vec![
                thud(about(95.0), 0.35, 0.2),
                vec![
                    noise(about(330.0), 2.5, 0.4, 0.11).swelling(0.06).gliding(0.8, 0.15),
                    noise(about(1100.0), 1.5, 0.3, 0.03).swelling(0.07),
                ],
            ],
            Self::Tug => vec![
                ratchet(3, 0.07, about(820.0), 1.4, 0.035),
                string(piece.pentatonic_hertz(2) / 1.2, 5, 0.3, 0.09)
                    .map(|tone| tone.gliding(1.2, 0.035).after(0.03))
                    .collect(),
                later(0.05, thud(about(90.0), 0.25, 0.11)),
                vec![
                    noise(about(300.0), 2.5, 0.4, 0.1)
                        .swelling(0.08)
                        .gliding(1.25, 0.2)
                        .after(0.05),
                    noise(about(1300.0), 1.5, 0.3, 0.035).swelling(0.09).after(0.05),
                ],
            ],
            Self::Slack => {
                vec![ratchet(5, 0.2, about(900.0), 0.6, 0.05), later(0.2, thud(140.0, 0.2, 0.1))]
            }
            Self::Seat => vec![
                thud(120.0, 0.2, 0.14),
                note("marimba", piece.pentatonic_hertz(0), 0.2, 0.11, 0.02),
                note("marimba", piece.hertz(4), 0.4, 0.11, 0.11),
            ],
            Self::Catch => vec![
                string(piece.pentatonic_hertz(4) / 1.05, 3, 0.3, 0.09)
                    .map(|tone| tone.gliding(1.05, 0.03))
                    .collect(),
            ],
            Self::Release => vec![
                string(piece.pentatonic_hertz(4), 2, 0.25, 0.07)
                    .map(|tone| tone.gliding(0.75, 0.08))
                    .collect(),
                vec![noise(1500.0, 2.0, 0.08, 0.012).swelling(0.02)],
            ],
            // Two slightly detuned strings, which beat against each other.
            Self::Hum(tightness) => {
                let hertz = piece.pentatonic_hertz((5.0 * tightness) as usize) / 2.0;
                let level = 0.012 + 0.04 * tightness;
                let swell = |tone: Tone| {
                    Tone { hertz: tone.hertz / 1.04, ..tone }.gliding(1.04, 0.1).swelling(0.08)
                };
                [(1.0, level), (1.012, 0.5 * level)]
                    .map(|(ratio, level)| {
                        string(hertz * ratio, 6, 1.2 + 1.6 * tightness, level).map(swell).collect()
                    })
                    .into()
            }
            Self::Lamp(others) => {
                // After two octaves, repeat the upper octave.
                let hertz =
                    piece.pentatonic_hertz(if others < 10 { others } else { 5 + others % 5 });
                vec![
                    clink(1500.0, 0.03, 0.03),
                    note("chime", hertz, 1.5, 0.17, 0.0),
                    note("glass", 2.0 * hertz, 0.25, 0.04, 0.03),
                ]
            }
            Self::Dark => vec![
                clink(1100.0, 0.03, 0.02),
                string(piece.pentatonic_hertz(0), 2, 0.55, 0.09)
                    .map(|tone| tone.gliding(0.5, 0.35))
                    .collect(),
            ],
            Self::Switch => vec![clink(1250.0, 0.09, 0.11), later(0.045, clink(830.0, 0.18, 0.14))],
            Self::GateOpens => vec![
                later(0.08, ratchet(5, 0.2, 330.0, 1.5, 0.045)),
                vec![noise(300.0, 3.0, 0.2, 0.07).swelling(0.15).gliding(2.5, 0.25).after(0.06)],
                note("marimba", piece.hertz(4), 0.3, 0.1, 0.29),
            ],
            Self::GateShuts => vec![
                vec![noise(750.0, 3.0, 0.1, 0.06).swelling(0.12).gliding(0.4, 0.16).after(0.04)],
                later(0.19, [thud(90.0, 0.4, 0.2), clink(290.0, 0.5, 0.1)].concat()),
            ],
            // Two knocks, the second lower, like a shake of the head.
            Self::Refuse => vec![thud(165.0, 0.25, 0.2), later(0.085, thud(131.0, 0.32, 0.19))],
            Self::Rattle => vec![
                thud(110.0, 0.14, 0.13),
                clink(about(410.0), 0.35, 0.12),
                later(about(0.06), clink(about(470.0), 0.25, 0.08)),
                later(about(0.13), clink(about(390.0), 0.35, 0.06)),
            ],
            // A string that is plucked hard starts sharp.
            Self::Twang => {
                let pluck = |tone: Tone| Tone { vibrato: 0.05, ..tone }.gliding(1.0 / 1.12, 0.09);
                vec![
                    string(1.12 * piece.pentatonic_hertz(0) / 2.0, 9, 1.3, 0.16)
                        .map(pluck)
                        .collect(),
                    vec![noise(1800.0, 1.0, 0.04, 0.04)],
                ]
            }
            Self::Zap => vec![
                string(100.0, 12, 0.9, 0.1).collect(),
                [1.0, 1.43].map(|n| sine(1900.0 * n, 0.4, 0.08).gliding(0.12, 0.14)).into(),
                [0.0, 0.035, 0.06, 0.11, 0.17]
                    .map(|at| noise(about(3000.0), 1.5, 0.08, 0.09 - 0.35 * at).after(about(at)))
                    .into(),
            ],
            Self::Jump => vec![
                string(about(250.0), 2, 0.4, 0.11).map(|tone| tone.gliding(1.9, 0.11)).collect(),
                vec![noise(700.0, 1.5, 0.12, 0.02).swelling(0.02).gliding(2.0, 0.1)],
            ],
            Self::Land(speed) => vec![
                thud(about(160.0 - 60.0 * speed), 0.18 + 0.25 * speed, 0.1 + 0.2 * speed),
                later(0.03, clink(about(950.0), 0.06, 0.005 + 0.025 * speed)),
            ],
            Self::ReelIn => vec![
                clink(about(1150.0), 0.05, 0.035),
                vec![noise(420.0, 5.0, 0.2, 0.025).swelling(0.03)],
            ],
            Self::PayOut => vec![
                clink(about(760.0), 0.04, 0.025),
                vec![noise(280.0, 5.0, 0.2, 0.025).swelling(0.03)],
            ],
            Self::Swing(speed) => {
                vec![vec![noise(300.0 + 800.0 * speed, 1.6, 0.6, 0.06 * speed).swelling(0.12)]]
            }
            Self::Win => vec![fanfare(piece)],
            Self::Tick => vec![note("block", 2.0 * piece.pentatonic_hertz(3), 0.1, 0.09, 0.0)],
            Self::Choose => vec![
                note("kalimba", piece.hertz(4), 0.05, 0.06, 0.0),
                note("kalimba", piece.hertz(7), 0.1, 0.07, 0.06),
            ],
        }
    }
}
