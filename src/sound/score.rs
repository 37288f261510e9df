//! The written music, read from `assets/music.toml`, which says what each field means.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::instrument::{Instrument, hertz};
use super::melody::{Bar, Chord, Scale};

pub(super) static SCORE: LazyLock<Score> = LazyLock::new(|| {
    toml::from_str(include_str!("../../assets/music.toml")).expect("the tests read the music")
});

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Score {
    pub instruments: BTreeMap<String, Instrument>,
    pub pieces: BTreeMap<String, Piece>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Piece {
    key: i32,
    pub away: i32,
    pub scale: Scale,
    pub tempo: f32,
    #[serde(default)]
    pub swing: f32,
    pub reverb: f32,
    pub tunes: Vec<Tune>,
    pub voices: Vec<Voice>,
}

impl Piece {
    /// The number of steps in a bar.
    pub fn steps(&self) -> u32 {
        self.tunes[0].bars[0].steps
    }

    /// The chord on a degree of the scale. `number` counts from 1, as musicians do.
    pub fn chord(&self, number: i32) -> Chord {
        Chord { scale: self.scale, root: number - 1 }
    }

    pub fn hertz(&self, degree: i32) -> f32 {
        hertz(self.key + self.scale.semitones(degree))
    }

    /// The frequency of `step` of the piece's pentatonic scale, where step 0 is the key note. These
    /// notes fit any moment of the piece.
    pub fn pentatonic_hertz(&self, step: usize) -> f32 {
        hertz(self.key + self.scale.pentatonic(step))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tune {
    pub chords: [i32; 4],
    #[serde(deserialize_with = "four_bars")]
    pub bars: [Bar; 4],
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Voice {
    pub light: f32,
    pub on: String,
    pub plays: VoicePart,
    pub level: f32,
    #[serde(default)]
    pub octave: i32,
    #[serde(default)]
    pub pan: f32,
    #[serde(default)]
    pub gaps: f32,
    #[serde(default)]
    pub steady: bool,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub(super) enum VoicePart {
    Tune,
    Answer,
    Chords,
    /// One of these bars, over and over.
    Figures(Vec<Bar>),
}

impl TryFrom<String> for VoicePart {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Ok(match text.as_str() {
            "tune" => Self::Tune,
            "answer" => Self::Answer,
            "chords" => Self::Chords,
            figures => Self::Figures(bars(figures)?),
        })
    }
}

fn bars(text: &str) -> Result<Vec<Bar>, String> {
    text.split(' ').map(Bar::parse).collect()
}

fn four_bars<'de, D: Deserializer<'de>>(input: D) -> Result<[Bar; 4], D::Error> {
    let bars = bars(&String::deserialize(input)?).map_err(Error::custom)?;
    bars.try_into().map_err(|_| Error::custom("a tune has four bars"))
}
