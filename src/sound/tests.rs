//! Nobody can listen in a test, so these measure: the notes, and then the samples.

use std::collections::BTreeSet;

use fastrand::Rng;
use glam::Vec2;
use itertools::Itertools;

use super::composer::Composer;
use super::mixer::CEILING;
use super::score::{SCORE, VoicePart};
use super::tone::BLOCK_SECONDS;
use super::{Mix, Mixer, Music, RATE, Sound};
use crate::level::Theme;

/// A step in the wave of this much of full scale counts as a click.
const CLICK: f32 = 0.004;

const EFFECTS: [Sound; 32] = {
    use Sound::*;
    [
        Step,
        Undo,
        Restart,
        HandOver,
        Push,
        Tug,
        Slack,
        Seat,
        Catch,
        Release,
        Hum(0.0),
        Hum(1.0),
        Lamp(0),
        Lamp(9),
        Lamp(999),
        Dark,
        Switch,
        GateOpens,
        GateShuts,
        Refuse,
        Rattle,
        Twang,
        Zap,
        Jump,
        Land(0.0),
        Land(1.0),
        ReelIn,
        PayOut,
        Swing(1.0),
        Win,
        Tick,
        Choose,
    ]
};

fn pieces() -> impl Iterator<Item = &'static str> {
    SCORE.pieces.keys().map(String::as_str)
}

fn mix(piece: &'static str, light: f32, music_volume: f32) -> Mix {
    Mix { music: Music { piece, light }, music_volume, effects_volume: 1.0 }
}

fn mixer(mix: Mix) -> Mixer {
    let mut mixer = Mixer::new(1);
    mixer.set(mix);
    mixer
}

fn record(mixer: &mut Mixer, seconds: f32) -> Vec<Vec2> {
    let mut frames = Vec::new();
    (0..(seconds / BLOCK_SECONDS) as usize).for_each(|_| frames.extend(mixer.next_block()));
    frames
}

fn peak(frames: &[Vec2]) -> f32 {
    assert!(frames.iter().all(|frame| frame.is_finite()));
    frames.iter().fold(Vec2::ZERO, |peak, frame| peak.max(frame.abs())).max_element()
}

/// The root mean square, in decibels of full scale.
fn loudness(frames: &[Vec2]) -> f32 {
    let power: f64 = frames.iter().map(|frame| f64::from(frame.length_squared())).sum();
    10.0 * (power / 2.0 / frames.len() as f64).log10() as f32
}

/// The greatest step in the wave. Its eighth difference has next to nothing of any pitch that is
/// played, and 35 times the height of a step.
fn worst_click(frames: &[Vec2]) -> f32 {
    let difference = |w: &[Vec2; 9]| {
        w[0] + w[8] - 8.0 * (w[1] + w[7]) + 28.0 * (w[2] + w[6]) - 56.0 * (w[3] + w[5])
            + 70.0 * w[4]
    };
    let greatest = |most: Vec2, window| most.max(difference(window).abs());
    frames.array_windows().fold(Vec2::ZERO, greatest).max_element() / 35.0
}

#[track_caller]
fn assert_clean(frames: &[Vec2], what: &str) {
    assert!(peak(frames) <= CEILING, "{what} peaks at {}", peak(frames));
    assert!(worst_click(frames) < CLICK, "{what} clicks by {}", worst_click(frames));
}

#[test]
fn a_dropped_sample_would_be_found() {
    let mut frames = record(&mut mixer(mix("house", 1.0, 1.0)), 5.0);
    assert_clean(&frames, "the house");
    let steepest = frames
        .array_windows()
        .position_max_by(|[a, b], [c, d]| (a.x - b.x).abs().total_cmp(&(c.x - d.x).abs()));
    frames.remove(steepest.unwrap());
    assert!(worst_click(&frames) > CLICK);
}

#[test]
fn every_theme_has_a_piece_that_is_well_formed() {
    let wanted = Theme::all().map(Theme::name).chain([Music::HOUSE.piece, Music::ENDING.piece]);
    assert_eq!(pieces().collect_vec(), wanted.sorted().collect_vec());
    for (name, piece) in &SCORE.pieces {
        let mut bars = piece.tunes.iter().flat_map(|tune| &tune.bars).collect_vec();
        for voice in &piece.voices {
            assert!(SCORE.instruments.contains_key(&voice.on), "{name}: {}", voice.on);
            if let VoicePart::Figures(figures) = &voice.plays {
                bars.extend(figures);
            }
        }
        assert!(bars.iter().all(|bar| bar.steps == piece.steps()), "{name} has an odd bar");
        assert!(piece.tunes.len() >= 2 && bars.iter().all(|bar| !bar.notes.is_empty()), "{name}");
        for tune in &piece.tunes {
            assert!(tune.chords.iter().filter(|&&chord| chord != 1).count() >= 2, "{name}");
            for (number, bar) in tune.chords.into_iter().zip(&tune.bars) {
                let chord = piece.chord(number);
                assert_eq!(chord.interval(chord.root + 4), 7, "{name}: {number} is diminished");
                assert_eq!(&bar.clone().resolved(chord), bar, "{name}: a clash with {number}");
            }
        }
        let away = (0..7).map(|degree| (piece.away + piece.scale.semitones(degree)).rem_euclid(12));
        let fits = |step| away.clone().contains(&piece.scale.pentatonic(step));
        assert!((0..5).all(fits), "{name}: lamps would be out of tune with the other key");
        let lights: BTreeSet<_> = piece.voices.iter().map(|voice| voice.light.to_bits()).collect();
        assert!(lights.len() >= 4 && lights.contains(&0), "{name} hardly changes with the light");
    }
}

#[test]
fn in_ten_minutes_no_tune_runs_the_same_way_for_long_and_all_stays_in_range() {
    for (seed, (name, piece)) in (0..).zip(&SCORE.pieces) {
        let mut composer = Composer::new(piece, Rng::with_seed(seed));
        let (mut time, mut phrases, mut rests) = (0.0, Vec::new(), 0.0);
        while time < 600.0 {
            let (scheduled, seconds) = composer.next_phrase();
            for note in &scheduled {
                let hertz = note.hertz;
                assert!((40.0..4200.0).contains(&hertz), "{name}: {} at {hertz}", note.voice.on);
                assert!(note.time < seconds);
            }
            // Only the written notes count, and not the small chances of timing and force.
            let tune = scheduled.iter().filter(|note| note.voice.plays == VoicePart::Tune);
            let steps = |seconds: f32| (seconds * piece.tempo / 30.0).round() as i32;
            let tune = tune.map(|note| (note.hertz as i32, steps(note.length))).collect_vec();
            time += seconds;
            match tune.is_empty() {
                true => rests += seconds,
                false => phrases.push(tune),
            }
        }
        assert!(phrases.windows(3).all_unique(), "{name} repeats three phrases");
        assert!(phrases.iter().unique().count() * 4 > phrases.len() * 3, "{name} is samey");
        assert!((60.0..240.0).contains(&rests), "{name}'s tune rests for {rests} s");
    }
}

#[test]
fn every_piece_is_clean_and_quiet_and_gains_from_the_light() {
    for piece in pieces() {
        let [dark, lit] = [0.0, 1.0].map(|light| record(&mut mixer(mix(piece, light, 1.0)), 6.0));
        assert_clean(&lit, piece);
        let (dark, lit) = (loudness(&dark), loudness(&lit));
        assert!(-36.0 < dark && dark + 1.0 < lit && lit < -18.0, "{piece}: {dark} and {lit} dB");
    }
}

#[test]
fn every_effect_is_clean_and_ends_in_silence_and_is_never_the_same_twice() {
    let mut mixer = mixer(mix("pantry", 0.0, 0.0));
    record(&mut mixer, 10.0);
    for sound in EFFECTS {
        let [first, second] = [0, 1].map(|_| {
            mixer.play(sound);
            record(&mut mixer, if sound == Sound::Win { 6.0 } else { 4.0 })
        });
        assert_clean(&first, &format!("{sound:?}"));
        assert!((0.015..0.7).contains(&peak(&first)), "{sound:?} peaks at {}", peak(&first));
        assert_eq!(first.last(), Some(&Vec2::ZERO), "{sound:?}");
        assert_ne!(first, second, "{sound:?}");
    }
}

#[test]
fn nothing_clips_or_clicks_as_effects_pile_up_and_rooms_and_volumes_change() {
    let (mut rng, mut mixer, mut frames) = (Rng::with_seed(3), mixer(Mix::SILENT), Vec::new());
    let pieces = pieces().collect_vec();
    for round in 0..150 {
        if rng.u8(..5) == 0 {
            let [music_volume, effects_volume] =
                [0, 1].map(|_| [0.0, 0.5, 1.0, 1.0][rng.usize(..4)]);
            let music = Music { piece: pieces[rng.usize(..pieces.len())], light: rng.f32() };
            mixer.set(Mix { music, music_volume, effects_volume });
        }
        for _ in 0..[1, 2, 5, 60][round % 4] {
            mixer.play(EFFECTS[rng.usize(..EFFECTS.len())]);
        }
        frames.extend(record(&mut mixer, 0.2 * rng.f32()));
    }
    assert!(peak(&frames) > 0.98 * CEILING, "the pile is too small to tell");
    assert_clean(&frames, "the pile");
}

#[test]
fn one_room_gives_way_to_the_next_with_no_gap_and_music_that_is_off_is_silent() {
    let mut mixer = mixer(mix("cellar", 1.0, 1.0));
    let before = loudness(&record(&mut mixer, 7.0));
    mixer.set(mix("garden", 1.0, 1.0));
    let change = record(&mut mixer, 3.0);
    assert_clean(&change, "the change");
    for moment in change.chunks(RATE as usize / 10) {
        let rise = loudness(moment) - before;
        assert!((-24.0..9.0).contains(&rise), "{rise} dB");
    }
    mixer.set(mix("garden", 1.0, 0.0));
    record(&mut mixer, 8.0);
    assert_eq!(peak(&record(&mut mixer, 1.0)), 0.0);
}

#[test]
#[ignore = "takes a few minutes"]
fn ten_minutes_of_each_room_have_no_clipping_click_or_repeat() {
    for piece in pieces() {
        let frames = record(&mut mixer(mix(piece, 1.0, 1.0)), 600.0);
        assert_clean(&frames, piece);
        assert!(peak(&frames) < 0.8 * CEILING, "{piece} leans on the limiter");
        // Any stretch that came twice would have its crests twice.
        let crests = frames.array_windows().filter(|[a, b, c]| b.x > a.x.max(c.x).max(0.01));
        let mut crests = crests.map(|crest| crest.map(|frame| frame.to_array().map(f32::to_bits)));
        assert!(crests.all_unique(), "{piece} repeats");
    }
}
