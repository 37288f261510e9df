//! Scales, chords and bars of notes, and the ways in which a tune is varied.
//!
//! A pitch here is a degree: 0 is the key note, 7 its octave, and -1 the note below it.

use fastrand::Rng;
use serde::Deserialize;

/// The musical modes, in the order of the notes of the major scale that they start on.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Scale {
    Major = 0,
    Dorian = 1,
    Lydian = 3,
    Mixolydian = 4,
    Minor = 5,
}

impl Scale {
    /// The semitones from the key note up to `degree`.
    pub fn semitones(self, degree: i32) -> i32 {
        let major = |degree: i32| {
            12 * degree.div_euclid(7) + [0, 2, 4, 5, 7, 9, 11][degree.rem_euclid(7) as usize]
        };
        major(self as i32 + degree) - major(self as i32)
    }

    /// The semitones from the key note up to `step` of this scale's pentatonic subset, in which no
    /// two notes clash.
    pub fn pentatonic(self, step: usize) -> i32 {
        let degrees = if self.semitones(2) == 4 { [0, 1, 2, 4, 5] } else { [0, 2, 3, 4, 6] };
        self.semitones(7 * (step / 5) as i32 + degrees[step % 5])
    }
}

/// A triad of the scale.
#[derive(Clone, Copy, Debug)]
pub(super) struct Chord {
    pub scale: Scale,
    pub root: i32,
}

impl Chord {
    /// The semitones from the root up to `degree`, within an octave.
    pub fn interval(self, degree: i32) -> i32 {
        (self.scale.semitones(degree) - self.scale.semitones(self.root)).rem_euclid(12)
    }

    pub fn has(self, degree: i32) -> bool {
        matches!((degree - self.root).rem_euclid(7), 0 | 2 | 4)
    }

    /// Whether `degree` is a semitone above one of its notes, or a tritone from its root.
    pub fn clashes(self, degree: i32) -> bool {
        let rubs = self.interval(degree) - self.interval(degree - 1) == 1 && self.has(degree - 1);
        rubs || self.interval(degree) == 6
    }

    /// Returns `degree` if it fits the chord, or else the chord note that it resolves to.
    pub fn resolve(self, degree: i32) -> i32 {
        degree - i32::from(self.clashes(degree))
    }

    /// A fourth note that softens it: the ninth of a major chord, or the seventh of a minor one.
    pub fn colour(self) -> i32 {
        self.root + if self.interval(self.root + 2) == 4 { 1 } else { 6 }
    }
}

/// A note in a bar. Times are in steps, and one step is a quaver (an eighth note).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Note {
    pub step: u32,
    pub length: u32,
    pub degree: i32,
}

impl Note {
    /// Whether the note is prominent. Other notes are passing notes, and may clash with the chord.
    pub fn stands_out(self) -> bool {
        self.step == 0 || self.length > 1
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bar {
    pub steps: u32,
    pub notes: Vec<Note>,
}

impl Bar {
    pub fn rest(steps: u32) -> Self {
        Self { steps, notes: Vec::new() }
    }

    pub fn held(steps: u32, degree: i32) -> Self {
        Self { steps, notes: vec![Note { step: 0, length: steps, degree }] }
    }

    /// Reads the notation that `assets/music.toml` explains.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut bar = Self::rest(0);
        for sign in text.chars() {
            let sounding = bar.notes.last_mut().filter(|note| note.step + note.length == bar.steps);
            match (sign, sounding) {
                ('1'..='9', _) => {
                    let degree = sign as i32 - '1' as i32;
                    bar.notes.push(Note { step: bar.steps, length: 1, degree });
                }
                ('\'', Some(note)) => note.degree += 7,
                (',', Some(note)) => note.degree -= 7,
                ('-', Some(note)) => note.length += 1,
                ('.', _) => {}
                _ => return Err(format!("`{sign}` is out of place in `{text}`")),
            }
            bar.steps += u32::from(!matches!(sign, '\'' | ','));
        }
        Ok(bar)
    }

    pub fn last_degree(&self) -> Option<i32> {
        self.notes.last().map(|note| note.degree)
    }

    /// Makes a small change, such as a player makes on a repeat.
    pub fn embellish(&mut self, rng: &mut Rng) {
        let Some(index) = rng.choice(1..self.notes.len()) else { return };
        let (before, next) = (self.notes[index - 1], self.notes[index]);
        let has_room = before.length > 1;
        match rng.u8(..3) {
            // Add a passing note, or a neighbour note if the two notes are already adjacent.
            0 | 1 if has_room => {
                let leap = next.degree - before.degree;
                let approach = if leap.abs() > 1 { -leap.signum() } else { 1 };
                let step = before.step + before.length - 1;
                self.notes[index - 1].length -= 1;
                self.notes.insert(index, Note { step, length: 1, degree: next.degree + approach });
            }
            // The next note comes early.
            2 if has_room => {
                self.notes[index - 1].length -= 1;
                self.notes[index] = Note { step: next.step - 1, length: next.length + 1, ..next };
            }
            // The next note is left out.
            _ => {
                self.notes[index - 1].length = next.step + next.length - before.step;
                self.notes.remove(index);
            }
        }
    }

    /// Varies the bar into a related idea. `other` is another bar of the same tune.
    pub fn develop(&mut self, other: &Self, rng: &mut Rng) {
        let degrees: Vec<_> = self.notes.iter().map(|note| note.degree).collect();
        match rng.u8(..4) {
            // Inversion: the melody upside down.
            0 => self.notes.iter_mut().for_each(|note| note.degree = 2 * degrees[0] - note.degree),
            // Retrograde: the pitches backwards, in the same rhythm.
            1 => self.set_degrees(degrees.into_iter().rev()),
            // The same pitches in the rhythm of `other`.
            2 if other.notes.len() > 1 => {
                self.notes.clone_from(&other.notes);
                self.set_degrees(degrees.into_iter().cycle());
            }
            _ => self.embellish(rng),
        }
    }

    fn set_degrees(&mut self, degrees: impl Iterator<Item = i32>) {
        self.notes.iter_mut().zip(degrees).for_each(|(note, degree)| note.degree = degree);
    }

    /// Transposes the bar within the scale to where it best fits `chord`, follows on from the
    /// degree `from`, and stays in a singer's range.
    pub fn fitted(&self, chord: Chord, from: i32) -> Self {
        let cost = |shift: &i32| {
            let note_cost = |note: &Note| {
                let degree = note.degree + shift;
                let weight = note.length.min(4) + 2 * u32::from(note.step == 0);
                let strain = u32::from(!chord.has(degree)) + u32::from(chord.clashes(degree));
                weight * strain + 4 * degree.abs_diff(degree.clamp(-1, 8))
            };
            let leap = self.notes.first().map_or(0, |note| (note.degree + shift).abs_diff(from));
            // A step is better than either a leap or the same note again.
            self.notes.iter().map(note_cost).sum::<u32>() + leap.abs_diff(1)
        };
        let shift = (-9..=9).min_by_key(cost).unwrap_or(0);
        let mut bar = self.clone();
        bar.notes.iter_mut().for_each(|note| note.degree += shift);
        bar.resolved(chord)
    }

    /// Moves each prominent note that clashes with `chord` to a chord note.
    pub fn resolved(mut self, chord: Chord) -> Self {
        for note in self.notes.iter_mut().filter(|note| note.stands_out()) {
            note.degree = chord.resolve(note.degree);
        }
        self
    }
}
