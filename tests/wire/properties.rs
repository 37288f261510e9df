//! Random walks on random boards, with the game and the reference side by side.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use fastrand::Rng;
use tautline::{Cell, Direction, Event, Game, Mover, Puzzle, Refusal, Wire};

use crate::boards::{DIRECTIONS, Level, Recipe, letter, offset, opposite};
use crate::invariants::{assert_agree, xy};
use crate::reference::Reference;
use crate::reference::geometry::{Xy, add};

const PILLARS: Recipe = Recipe {
    glyphs: "O",
    most_side: 14,
    most_density: 0.15,
    wrap: 0.0,
    no_crossing: 0.0,
    short_wire: 0.0,
    twins: 0.0,
    laps: 0.0,
    pushes: 0.0,
    tugs: 0.0,
};
const DENSE: Recipe = Recipe { glyphs: "O#-", most_density: 0.45, ..PILLARS };
const WRAPPING: Recipe = Recipe { most_side: 7, most_density: 0.25, wrap: 1.0, ..PILLARS };
const WIDE: Recipe =
    Recipe { glyphs: "O*$", most_side: 140, most_density: 0.02, wrap: 0.5, ..PILLARS };
const SENSORS: Recipe =
    Recipe { glyphs: "*()111!rRRgGbB~X", most_side: 9, wrap: 0.5, short_wire: 0.3, ..WRAPPING };
const CRATES: Recipe = Recipe { glyphs: "$$$O", most_side: 10, wrap: 0.4, ..WRAPPING };
const NUMBERS_AND_CRATES: Recipe = Recipe { glyphs: "$$$11*", most_density: 0.15, ..CRATES };
const NO_CROSSING: Recipe = Recipe { glyphs: "$$O", no_crossing: 1.0, ..CRATES };
const LONG_LEGS: Recipe =
    Recipe { glyphs: "$$$$O1", most_side: 6, most_density: 0.2, laps: 0.9, ..WRAPPING };
const EVERYTHING: Recipe = Recipe {
    glyphs: "OO#-*()111!rRgGbB~X$$$$$$$_%pPaA:",
    most_side: 11,
    most_density: 0.3,
    wrap: 0.4,
    no_crossing: 0.4,
    short_wire: 0.3,
    twins: 0.4,
    laps: 0.0,
    pushes: 0.0,
    tugs: 0.0,
};
const COLOURS: Recipe = Recipe {
    glyphs: "pPPaAA::$$$",
    most_side: 9,
    most_density: 0.3,
    wrap: 0.5,
    no_crossing: 0.15,
    twins: 0.5,
    pushes: 0.5,
    ..PILLARS
};
const TWINS: Recipe = Recipe { glyphs: "$$$O11)", no_crossing: 0.5, twins: 1.0, ..COLOURS };
const NINE_NUMBERS: Recipe = Recipe { glyphs: "111$", most_side: 10, twins: 0.8, ..COLOURS };
const TWIN_SOCKETS: Recipe = Recipe { glyphs: "XXXXXrR!", twins: 1.0, ..SENSORS };
const LONG_COLOURS: Recipe = Recipe { glyphs: "$$$paPA:1", twins: 0.6, ..LONG_LEGS };
const WINCH: Recipe =
    Recipe { glyphs: "$$$$$O~!**", most_side: 8, short_wire: 0.3, twins: 0.4, tugs: 0.5, ..CRATES };
const WINCH_NO_CROSSING: Recipe = Recipe {
    glyphs: "$$$$O",
    no_crossing: 1.0,
    wrap: 0.6,
    short_wire: 0.0,
    twins: 0.6,
    tugs: 0.3,
    ..WINCH
};
const WINCH_LONG_LEGS: Recipe = Recipe { no_crossing: 0.4, twins: 0.4, tugs: 0.2, ..LONG_LEGS };
const WINCH_AND_EVERYTHING: Recipe = Recipe { tugs: 0.6, ..EVERYTHING };

/// How often each kind of move came up, so that a test can show that it was not idle.
#[derive(Debug, Default)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn count(&mut self, kind: String) {
        *self.0.entry(kind).or_default() += 1;
    }

    fn count_move(&mut self, mover: Mover, kind: &str) {
        self.count("moves".to_owned());
        self.count(if mover == Mover::Twin { format!("twin {kind}") } else { kind.to_owned() });
    }

    fn assert_saw(&self, kinds: &[&str]) {
        for &kind in kinds {
            assert!(self.0.get(kind).is_some_and(|&count| count >= 20), "{kind} in {self:?}");
        }
    }
}

/// Prints a failing walk as a bug report.
struct Story<'a> {
    level: &'a Level,
    moves: String,
}

impl Drop for Story<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}moves: {}", self.level, self.moves);
        }
    }
}

impl Story<'_> {
    /// Records a move of `mover`, or with no letter only whose turn it is.
    fn tell(&mut self, mover: Mover, letter: Option<char>) {
        if (self.moves.matches('/').count() % 2 == 1) != (mover == Mover::Twin) {
            self.moves.push('/');
        }
        self.moves.extend(letter);
    }

    fn forget_move(&mut self) {
        self.moves.pop();
        self.moves.truncate(self.moves.trim_end_matches('/').len());
    }
}

fn observe(game: &Game) -> (Wire, Cell, Vec<Cell>, Vec<Cell>, bool) {
    (game.wire().clone(), game.robot(), game.lit(), game.crates(), game.is_solved())
}

fn assert_events(events: &[Event], before: &Reference, after: &Reference) {
    let (mut on, mut crates, mut points) =
        (before.on.clone(), before.crates.len(), before.wire.len());
    for &event in events {
        match event {
            Event::Moved(cell) => assert_eq!(xy(cell), after.mover()),
            Event::Pushed(cell) | Event::Hauled(cell) => {
                assert!(after.has_crate(xy(cell)) && !before.has_crate(xy(cell)));
                crates -= 1;
            }
            Event::Released(count) => points -= count,
            Event::Caught(count) => points += count,
            Event::TurnedOn(cell) => assert!(on.insert(xy(cell))),
            Event::TurnedOff(cell) => assert!(on.remove(&xy(cell))),
            _ => {}
        }
    }
    let unmoved = before.crates.iter().filter(|&&cell| after.has_crate(cell)).count();
    assert_eq!((&on, crates, points), (&after.on, unmoved, after.wire.len()));
    assert_eq!(events.contains(&Event::Won), after.is_solved());
}

/// Keeps a heading for a while and leans one way, so that walks circle pillars and lap the board.
fn wander(rng: &mut Rng) -> impl FnMut(&mut Rng) -> Direction + use<> {
    let (mut heading, drift) = (rng.usize(..4), rng.usize(..4));
    let (steady, spin) = (rng.f64() * 0.8, [1, 3][rng.usize(..2)]);
    move |rng| {
        if rng.f64() > steady {
            heading = [heading + spin, heading + spin, drift, rng.usize(..4)][rng.usize(..4)] % 4;
        }
        DIRECTIONS[heading]
    }
}

fn play_random_level(seed: u64, recipe: Recipe, moves: usize, tally: &mut Tally) {
    let mut rng = Rng::with_seed(seed);
    let level = Level::random(&mut rng, recipe);
    let mut story = Story { level: &level, moves: String::new() };
    let mut game = crate::start(&level.to_string());
    let mut past = vec![(Reference::new(&level), observe(&game))];
    let (mut next_direction, onward) = (wander(&mut rng), DIRECTIONS[2 * rng.usize(..2)]);
    let mut stuck = false;
    for _ in 0..moves {
        let (before, seen) = past.last_mut().unwrap();
        if level.has_twin() && rng.u8(..if stuck { 3 } else { 12 }) == 0 {
            assert!(game.hand_over());
            before.hand_over();
        }
        let is_push = |&way: &Direction| before.has_crate(add(before.mover(), offset(way)));
        let direction = if let Some(push) = DIRECTIONS.into_iter().find(is_push)
            && recipe.pushes > 0.0
            && !stuck
            && rng.f64() < recipe.pushes
        {
            push
        } else if !stuck && rng.f64() < recipe.laps {
            // Twins part, so that their wire grows.
            if before.active == Mover::Twin { opposite(onward) } else { onward }
        } else {
            // Most walls are avoided, or a walk would spend half its moves on them.
            let is_wall = |way| {
                let cell = add(before.mover(), offset(way));
                before.is_solid(cell) && !before.has_crate(cell)
            };
            let open = (0..6).map(|_| next_direction(&mut rng)).find(|&way| !is_wall(way));
            open.unwrap_or_else(|| DIRECTIONS[rng.usize(..4)])
        };
        let is_futile = || matches!(before.after_tug(), Err(Refusal::Slack | Refusal::Blocked));
        let tugs = level.winch && rng.f64() < recipe.tugs && (rng.u8(..20) == 0 || !is_futile());
        story.tell(before.active, Some(if tugs { 'T' } else { letter(direction) }));
        let (outcome, expected) = match tugs {
            true => (game.tug(), before.after_tug()),
            false => (game.step(direction), before.after(direction)),
        };
        assert_eq!(outcome.as_ref().err(), expected.as_ref().err());
        stuck = outcome.is_err();
        if let (Ok(events), Ok(after)) = (&outcome, expected) {
            assert_agree(&game, &after);
            assert_events(events, before, &after);
            let pushed = is_push(&direction);
            let is_kept = match before.active {
                Mover::Robot => after.wire.starts_with(&before.wire[..before.wire.len() - 1]),
                Mover::Twin => after.wire.ends_with(&before.wire[1..]),
            };
            let dragged = pushed && !is_kept;
            let is_long = |leg: &[Xy]| (leg[1].0 - leg[0].0).abs() > 12 * level.width();
            let kind = match dragged {
                _ if tugs && before.wire.windows(2).any(is_long) => "long tug",
                _ if tugs && level.wrap => "wrapping tug",
                _ if tugs => "tug",
                true if before.wire.windows(2).any(is_long) => "long drag",
                true => "drag",
                false => "step",
            };
            tally.count_move(before.active, kind);
            for &cell in before.on.symmetric_difference(&after.on) {
                tally.count(format!("{kind} turns {}", level.glyph(cell)));
                if before.active == Mover::Twin {
                    tally.count(format!("twin turns {}", level.glyph(cell)));
                }
            }
            past.push((after, observe(&game)));
        } else {
            assert_eq!(&observe(&game), seen, "a refused move changed something");
            let kind = if tugs { "tug " } else { "" };
            tally.count_move(before.active, &format!("{kind}{}", outcome.unwrap_err()));
            story.forget_move();
        }
        // Playing on after an undo shows that the hidden indexes were restored too.
        let undos = if rng.u8(..25) == 0 { rng.usize(..past.len().min(8)) } else { 0 };
        for _ in 0..undos {
            assert!(game.undo());
            story.forget_move();
            past.pop();
            let (reference, seen) = &past[past.len() - 1];
            assert_eq!((&observe(&game), game.active()), (seen, reference.active), "after an undo");
        }
    }
    story.tell(past[past.len() - 1].0.active, None);
    assert_eq!(game.moves(), story.moves);
    for (_, seen) in past.iter().rev().skip(1) {
        assert!(game.undo());
        assert_eq!(&observe(&game), seen, "after an undo");
    }
    for (_, seen) in &past[1..] {
        assert!(game.redo());
        assert_eq!(&observe(&game), seen, "after a redo");
    }
}

fn play_random_levels(recipe: Recipe, seeds: Range<u64>) -> Tally {
    let mut tally = Tally::default();
    seeds.for_each(|seed| play_random_level(seed, recipe, 250, &mut tally));
    tally
}

#[test]
fn sparse_boards() {
    play_random_levels(PILLARS, 0..150).assert_saw(&["step"]);
}

#[test]
fn dense_boards() {
    play_random_levels(DENSE, 0..150).assert_saw(&["step", "blocked"]);
}

#[test]
fn wrapping_boards() {
    play_random_levels(WRAPPING, 0..150).assert_saw(&["step"]);
}

#[test]
fn boards_wider_than_one_word_of_the_row_index() {
    play_random_levels(WIDE, 0..20).assert_saw(&["step"]);
}

#[test]
fn tall_boards_whose_swings_are_scanned_by_column() {
    let recipe = Recipe { glyphs: "OO$", most_side: 30, most_density: 0.06, wrap: 0.3, ..PILLARS };
    play_random_levels(recipe, 0..100).assert_saw(&["step", "drag"]);
}

#[test]
fn lamps_gates_fuses_and_length() {
    play_random_levels(SENSORS, 0..300).assert_saw(&["solved", "gate", "length", "fuse"]);
}

#[test]
fn crates() {
    play_random_levels(CRATES, 0..400).assert_saw(&["drag", "pinch"]);
}

#[test]
fn crates_against_legs_many_laps_long() {
    play_random_levels(LONG_LEGS, 0..300).assert_saw(&["long drag", "pinch"]);
}

#[test]
fn long_walks_among_crates_and_numbered_lamps() {
    let mut tally = Tally::default();
    (0..30).for_each(|seed| play_random_level(seed, NUMBERS_AND_CRATES, 1_200, &mut tally));
    tally.assert_saw(&["drag", "pinch"]);
}

#[test]
fn no_crossing() {
    play_random_levels(NO_CROSSING, 0..300).assert_saw(&["drag", "pinch", "crossing"]);
}

#[test]
fn twins_among_crates_and_lamps_that_mind_direction() {
    let kinds = ["twin drag", "twin pinch", "twin crossing", "twin blocked", "drag", "crossing"];
    let tally = play_random_levels(TWINS, 0..200);
    tally.assert_saw(&kinds);
    tally.assert_saw(&["twin turns 2", "twin turns )"]);
}

#[test]
fn twins_win_together() {
    let kinds = ["solved", "twin solved", "twin gate", "twin length", "twin fuse"];
    play_random_levels(TWIN_SOCKETS, 0..150).assert_saw(&kinds);
}

#[test]
fn dyes_and_double_lamps() {
    let kinds = ["twin turns P", "twin turns A", "twin turns :", "drag", "twin drag", "crossing"];
    play_random_levels(COLOURS, 0..400).assert_saw(&kinds);
}

#[test]
fn up_to_nine_numbers() {
    play_random_levels(NINE_NUMBERS, 0..50).assert_saw(&["step turns 2", "twin turns 1"]);
}

#[test]
fn twins_dyes_and_double_lamps_on_legs_many_laps_long() {
    play_random_levels(LONG_COLOURS, 0..200).assert_saw(&["long drag", "twin long drag"]);
}

#[test]
fn tugs() {
    let tally = play_random_levels(WINCH, 0..1_200);
    tally.assert_saw(&["tug", "twin tug", "wrapping tug", "twin wrapping tug"]);
    tally.assert_saw(&["tug slack", "tug balanced", "tug blocked", "tug pinch"]);
    tally.assert_saw(&["tug fuse", "twin tug balanced", "twin tug blocked", "twin tug pinch"]);
}

/// A tug seldom lengthens the wire, so random limits are seldom met. This finds tugs that make the
/// wire longer than it has yet been, and then sets the limit just under that.
#[test]
fn a_tug_that_would_overstretch_the_wire_is_refused() {
    let recipe =
        Recipe { glyphs: "$", most_side: 6, short_wire: 0.0, wrap: 0.8, twins: 0.0, ..WINCH };
    let mut refused = 0;
    for seed in 0..6_000 {
        let mut rng = Rng::with_seed(seed);
        let mut level = Level::random(&mut rng, recipe);
        let (mut game, mut next_direction) = (crate::start(&level.to_string()), wander(&mut rng));
        let mut longest = 1.0_f64;
        for _ in 0..60 {
            let _ = game.step(next_direction(&mut rng));
            longest = longest.max(game.wire().length());
            let mut tugged = game.clone();
            if tugged.tug().is_ok() && tugged.wire().length() > longest + 0.02 {
                level.length = Some((100.0 * longest).floor() / 100.0 + 0.01);
                let mut limited = crate::start(&level.to_string());
                assert_eq!(limited.play(&game.moves()).unwrap(), []);
                assert_eq!(limited.tug(), Err(Refusal::Length), "{level}{}", game.moves());
                assert_eq!(observe(&limited), observe(&game));
                refused += 1;
                break;
            }
        }
    }
    assert!(refused >= 20, "{refused}");
}

#[test]
fn tugs_with_no_crossing() {
    let kinds = ["tug", "twin tug", "wrapping tug", "tug crossing", "twin tug crossing"];
    play_random_levels(WINCH_NO_CROSSING, 0..1_000).assert_saw(&kinds);
}

#[test]
fn tugs_on_legs_many_laps_long() {
    play_random_levels(WINCH_LONG_LEGS, 0..300).assert_saw(&["long tug", "twin long tug"]);
}

#[test]
fn tugs_among_every_other_mechanic() {
    play_random_levels(WINCH_AND_EVERYTHING, 0..400).assert_saw(&["tug", "twin wrapping tug"]);
}

#[test]
fn random_boards_have_every_glyph_that_the_reader_knows() {
    let report = "map = 'C@?'".parse::<Puzzle>().unwrap_err().to_string();
    let (_, listed) = report.split_once("use one of").unwrap();
    let known: BTreeSet<_> = listed.chars().filter(|glyph| !glyph.is_whitespace()).collect();
    let played =
        (0..400).map(|seed| (seed, EVERYTHING)).chain((0..50).map(|seed| (seed, NINE_NUMBERS)));
    let levels = played.map(|(seed, recipe)| Level::random(&mut Rng::with_seed(seed), recipe));
    assert_eq!(levels.flat_map(|level| level.rows.concat()).collect::<BTreeSet<_>>(), known);
}

#[test]
fn every_mechanic_at_once() {
    let kinds = ["drag", "blocked", "gate", "pinch", "crossing", "length", "fuse"];
    play_random_levels(EVERYTHING, 0..400).assert_saw(&kinds);
}

#[test]
#[ignore = "takes minutes"]
fn ten_million_moves() {
    let recipes = [PILLARS, DENSE, WRAPPING, SENSORS, CRATES, LONG_LEGS, NO_CROSSING, EVERYTHING];
    let winches = [WINCH, WINCH_NO_CROSSING, WINCH_LONG_LEGS, WINCH_AND_EVERYTHING];
    let recipes = [&recipes[..], &[COLOURS, TWINS, LONG_COLOURS], &winches].concat();
    let mut tally = Tally::default();
    for (seed, recipe) in (1_000..41_000).zip(recipes.into_iter().cycle()) {
        play_random_level(seed, if seed % 101 == 0 { WIDE } else { recipe }, 250, &mut tally);
    }
    println!("{tally:?}");
    assert_eq!(tally.0["moves"], 10_000_000);
}

#[test]
fn a_walk_and_its_reverse_leave_no_bend() {
    for (seed, recipe) in (0..300).zip([PILLARS, DENSE, WRAPPING].into_iter().cycle()) {
        let mut rng = Rng::with_seed(seed);
        let level = Level::random(&mut rng, recipe);
        let mut game = crate::start(&level.to_string());
        let (fresh, mut next_direction) = (game.wire().clone(), wander(&mut rng));
        let tried = (0..1_000).map(|_| next_direction(&mut rng));
        let made: Vec<_> = tried.filter(|&direction| game.step(direction).is_ok()).collect();
        for &direction in made.iter().rev() {
            game.step(opposite(direction)).unwrap();
        }
        assert_eq!(game.wire(), &fresh, "{level}moves: {}", game.moves());
    }
}
