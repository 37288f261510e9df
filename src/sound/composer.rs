//! Composes endless music from a piece's few tunes.
//!
//! It picks a tune and a form, such as "state it, develop it, close, rest", and writes one phrase
//! for each part of the form. Then it picks another tune, form and manner. Every voice is always
//! written; the mixer adds voices as more lamps are lit.

use std::collections::VecDeque;

use fastrand::Rng;

use super::melody::{Bar, Chord, Note};
use super::score::{Piece, Voice, VoicePart};
use Phrase::{Close, Develop, Interlude, Rest, State};

#[derive(Clone, Copy, PartialEq)]
enum Phrase {
    /// One bar of accompaniment, to begin with.
    LeadIn,
    /// The tune over its own chords, a little embellished.
    State,
    /// An idea from the tune, changed and carried through other chords.
    Develop,
    /// The idea once more, coming home to the key note.
    Close,
    /// The accompaniment alone.
    Interlude,
    /// One chord, left to die away.
    Rest,
}

const FORMS: [&[Phrase]; 7] = [
    &[State, Develop, Close, Rest],
    &[State, Develop, Interlude],
    &[State, Close, Interlude, Rest],
    &[State, Develop, Develop, Close, Rest],
    &[State, Interlude, Develop, Close],
    &[Develop, State, Close, Rest],
    &[Interlude, Develop, Develop, Rest],
];
/// The first this many forms open with the tune itself. A room's music starts with one of them.
const OPENING_FORMS: usize = 5;

/// How a whole form is played.
#[derive(Clone, Copy, PartialEq)]
enum Manner {
    Plain,
    /// Slower and softer, with gaps in the accompaniment.
    Hushed,
    /// The tune and the answer change instruments.
    Swapped,
    /// In the piece's alternative key.
    Away,
}

/// How much louder a tune is than its answer.
const LEAD: f32 = 2.0;

/// A note to play. Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct ScheduledNote {
    pub voice: &'static Voice,
    pub instrument: &'static str,
    /// The start time, from the start of the phrase.
    pub time: f32,
    pub length: f32,
    pub hertz: f32,
    pub level: f32,
}

pub(super) struct Composer {
    piece: &'static Piece,
    rng: Rng,
    form: VecDeque<Phrase>,
    manner: Manner,
    /// The index of the current tune.
    tune: usize,
    /// The bar of that tune that is being developed.
    idea: Bar,
    /// The scale degree that the melody last reached.
    degree: i32,
}

impl Composer {
    pub fn new(piece: &'static Piece, mut rng: Rng) -> Self {
        let (tune, form) = (rng.usize(..piece.tunes.len()), FORMS[rng.usize(..OPENING_FORMS)]);
        let form = [Phrase::LeadIn].iter().chain(form).copied().collect();
        let idea = piece.tunes[tune].bars[0].clone();
        Self { piece, rng, form, manner: Manner::Plain, tune, idea, degree: 0 }
    }

    /// Returns the next phrase's notes in order of time, and its duration in seconds.
    pub fn next_phrase(&mut self) -> (VecDeque<ScheduledNote>, f32) {
        let phrase = self.form.pop_front().unwrap_or(Rest);
        let bars = self.write(phrase);
        let (pace, softness) = if self.manner == Manner::Hushed { (0.85, 0.8) } else { (1.0, 1.0) };
        // Slow down slightly for a closing phrase, as players do.
        let ease = if phrase == Close { 0.96 } else { 1.0 };
        let step_seconds = 30.0 / (self.piece.tempo * pace * ease);
        let (steps, swell) = (self.piece.steps(), softness * (0.85 + 0.15 * self.rng.f32()));
        let key = if self.manner == Manner::Away { self.piece.away } else { 0 };
        let mut scheduled = Vec::new();
        for voice in &self.piece.voices {
            let (instrument, octave, level) = self.instrument_of(voice);
            for (bar, note) in self.arrange(voice, phrase, &bars) {
                let step =
                    (bar * steps + note.step) as f32 + self.piece.swing * (note.step % 2) as f32;
                let accent = if note.stands_out() { 1.0 } else { 0.85 };
                // Vary timing and loudness a little, as a human player would.
                scheduled.push(ScheduledNote {
                    voice,
                    instrument,
                    time: step * step_seconds + 0.016 * self.rng.f32(),
                    length: note.length as f32 * step_seconds,
                    hertz: self.piece.hertz(note.degree + 7 * octave) * (key as f32 / 12.0).exp2(),
                    level: level * swell * accent * (0.9 + 0.2 * self.rng.f32()),
                });
            }
        }
        scheduled.sort_by(|a, b| a.time.total_cmp(&b.time));
        if self.form.is_empty() {
            self.take_another_tune(phrase == Rest);
        }
        let silent_bars = if phrase == Rest { self.rng.u32(1..=2) } else { 0 };
        (scheduled.into(), ((bars.len() as u32 + silent_bars) * steps) as f32 * step_seconds)
    }

    fn take_another_tune(&mut self, has_rested: bool) {
        let tunes = &self.piece.tunes;
        self.tune = (self.tune + self.rng.usize(1..tunes.len())) % tunes.len();
        self.idea = tunes[self.tune].bars[2 * self.rng.usize(..2)].clone();
        self.form.extend(FORMS[self.rng.usize(..FORMS.len())]);
        // With no rest between, a change of key or tempo would be a jolt.
        self.manner = match (self.manner, has_rested) {
            (Manner::Away | Manner::Hushed, false) => self.manner,
            (Manner::Plain, false) => Manner::Swapped,
            (Manner::Plain, true) => {
                [Manner::Hushed, Manner::Swapped, Manner::Away][self.rng.usize(..3)]
            }
            (Manner::Swapped, true) => {
                [Manner::Hushed, Manner::Plain, Manner::Away][self.rng.usize(..3)]
            }
            (Manner::Swapped, false) | (Manner::Away | Manner::Hushed, true) => Manner::Plain,
        };
    }

    /// The instrument, octave and level that `voice` has for now.
    fn instrument_of(&self, voice: &'static Voice) -> (&'static str, i32, f32) {
        let swap = match voice.plays {
            VoicePart::Tune => Some((VoicePart::Answer, LEAD)),
            VoicePart::Answer => Some((VoicePart::Tune, 1.0 / LEAD)),
            VoicePart::Chords | VoicePart::Figures(_) => None,
        };
        if self.manner == Manner::Swapped
            && let Some((part, gain)) = swap
            && let Some(other) = self.piece.voices.iter().find(|other| other.plays == part)
        {
            return (&other.on, other.octave.min(0), other.level * gain);
        }
        (&voice.on, voice.octave, voice.level)
    }

    /// Composes the chord and the melody for each bar of `phrase`.
    fn write(&mut self, phrase: Phrase) -> Vec<(Chord, Bar)> {
        let (piece, rng) = (self.piece, &mut self.rng);
        let (tune, rest) = (&piece.tunes[self.tune], Bar::rest(piece.steps()));
        let other = &piece.tunes[rng.usize(..piece.tunes.len())];
        let bars: Vec<_> = match phrase {
            Phrase::LeadIn | Rest => vec![(1, rest)],
            Interlude => other.chords.map(|chord| (chord, rest.clone())).into(),
            State => {
                let mut bars = tune.bars.clone();
                (0..rng.u8(1..4)).for_each(|_| bars[rng.usize(..3)].embellish(rng));
                tune.chords.into_iter().zip(bars).collect()
            }
            Develop => {
                self.idea.develop(&tune.bars[rng.usize(..3)], rng);
                let mut again = self.idea.clone();
                again.embellish(rng);
                let reply = [tune, other][rng.usize(..2)].bars[1].clone();
                let bars = [self.idea.clone(), reply, again, other.bars[3].clone()];
                other.chords.into_iter().zip(bars).collect()
            }
            Close => {
                // Each tune's last chords are written to lead back to the key.
                let away: Vec<_> = other.chords.into_iter().filter(|&chord| chord != 1).collect();
                let chords = away[away.len() - 2..].iter().copied().chain([1, 1]);
                let home = Bar::held(piece.steps(), 0);
                chords.zip([self.idea.clone(), tune.bars[2].clone(), home, rest]).collect()
            }
        };
        let place = |(index, (chord, bar)): (usize, (i32, Bar))| {
            let chord = piece.chord(chord);
            let bar = match phrase {
                State => bar.resolved(chord),
                Close if index == 2 => Bar::held(bar.steps, if self.degree > 3 { 7 } else { 0 }),
                _ => bar.fitted(chord, self.degree),
            };
            self.degree = bar.last_degree().unwrap_or(self.degree);
            (chord, bar)
        };
        bars.into_iter().enumerate().map(place).collect()
    }

    /// What `voice` plays, each note with the number of its bar.
    fn arrange(
        &mut self,
        voice: &Voice,
        phrase: Phrase,
        bars: &[(Chord, Bar)],
    ) -> Vec<(u32, Note)> {
        let (mut notes, choice) = (Vec::new(), self.rng.usize(..1 << 16));
        for (index, (chord, tune)) in (0..).zip(bars) {
            let bar = match &voice.plays {
                VoicePart::Tune => tune.notes.clone(),
                VoicePart::Answer => self.answer(*chord, tune),
                VoicePart::Chords => chord_notes(*chord, tune.steps, self.rng.bool()),
                VoicePart::Figures(figures) => {
                    // The last bar of a phrase uses a different figure, as a turnaround.
                    let figure = &figures[(choice + usize::from(index == 3)) % figures.len()];
                    let mut notes = if voice.steady {
                        figure.notes.clone()
                    } else {
                        transposed(*chord, figure)
                    };
                    notes.retain(|note| {
                        phrase != Rest || voice.steady || note.step < tune.steps / 2
                    });
                    notes
                }
            };
            let is_thinned =
                self.manner == Manner::Hushed && voice.plays != VoicePart::Tune && !voice.steady;
            let gaps = if is_thinned { voice.gaps.max(0.45) } else { voice.gaps };
            // The first beat is left out only by a voice that is mostly silent.
            let is_kept = |note: &Note| note.step == 0 && gaps < 0.5 || self.rng.f32() >= gaps;
            notes.extend(bar.into_iter().filter(is_kept).map(|note| (index, note)));
        }
        notes
    }

    /// Writes a counter-melody: the first notes of the idea where the tune pauses, or else one long
    /// harmony note.
    fn answer(&mut self, chord: Chord, tune: &Bar) -> Vec<Note> {
        let waits_from = tune.notes.last().map_or(0, |note| note.step + 2);
        let room = tune.steps.saturating_sub(waits_from);
        if room < 3 {
            let first = tune.notes[0].degree;
            let third = chord.root + 2;
            let is_doubled = (first - third).rem_euclid(7) == 0;
            return Bar::held(tune.steps, (if is_doubled { third + 2 } else { third }) % 7).notes;
        }
        let mut echo = self.idea.clone();
        echo.notes.truncate(room.min(4) as usize - self.rng.usize(..2));
        let pace = if room >= 2 * echo.notes.len() as u32 { 2 } else { 1 };
        for (index, note) in (0..).zip(&mut echo.notes) {
            // These notes ring on, so they must all fit the chord.
            *note = Note { step: waits_from + pace * index, length: 2, ..*note };
        }
        echo.fitted(chord, self.rng.i32(2..7)).notes
    }
}

/// Voices `chord` within one octave, so that each note moves as little as possible to the next
/// chord.
fn chord_notes(chord: Chord, steps: u32, is_coloured: bool) -> Vec<Note> {
    let place = |degree: i32| (degree - 2).rem_euclid(7) + 2;
    let triad = [0, 2, 4].map(|third| place(chord.root + third));
    // Put the added note an octave higher, since it would sound muddy among the others.
    let colour = is_coloured.then(|| place(chord.colour()) + 7);
    triad.into_iter().chain(colour).map(|degree| Note { step: 0, length: steps, degree }).collect()
}

/// Transposes `figure` to the root of `chord` that is nearest the key note.
fn transposed(chord: Chord, figure: &Bar) -> Vec<Note> {
    let root = (chord.root + 2) % 7 - 2;
    let place = |note: &Note| Note { degree: chord.resolve(root + note.degree), ..*note };
    figure.notes.iter().map(place).collect()
}
