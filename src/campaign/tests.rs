//! The shipped campaign, and the way through it.

use super::endless::mechanics_met;
use super::*;
use crate::authoring::Mechanic;
use crate::level::{Mode, Puzzle};
use crate::rules::{Event, Game};
use crate::save::{Finder, LevelKey, Progress, Series};
use crate::solve::{Budget, Count, Wanted, count_solutions};

/// Each chapter of the first release, a line each, as the keys of its levels.
const FIRST_RELEASE: &str = include_str!("../../tests/fixtures/format-1/campaign.txt");

fn puzzle_of(level: &Level) -> &Puzzle {
    &level.puzzle.as_ref().unwrap().0
}

fn win(progress: &mut Progress, level: &Level, finder: Finder) {
    let puzzle = puzzle_of(level);
    progress.add_win(&LevelKey::of(puzzle), puzzle.mode, puzzle.solution().unwrap(), finder);
}

fn wire_levels(library: &Library) -> impl Iterator<Item = &Level> {
    library.levels().filter(|level| puzzle_of(level).mode == Mode::Wire)
}

#[test]
fn no_level_that_the_first_release_had_open_is_shut() {
    let (library, mut rng) = (Library::campaign(), fastrand::Rng::with_seed(5));
    let find = |key: &str| {
        let has_key =
            |level: &Level| toml::Value::try_from(level.key()).unwrap().as_str() == Some(key);
        library.with_ids().find(|(_, level)| has_key(level)).expect(key)
    };
    let chapters: Vec<Vec<_>> =
        FIRST_RELEASE.lines().map(|line| line.split(' ').map(find).collect()).collect();
    assert_eq!(chapters.concat().len(), 70);
    for _ in 0..8 {
        let mut progress = Progress::default();
        progress.from_format_1 = true;
        loop {
            // That release's rules.
            let is_won = |level: &Level| level.best(&progress).is_some();
            let open = chapters.iter().enumerate().filter(|&(index, _)| {
                let wins = |before: &Vec<(LevelId, &Level)>| {
                    before.iter().filter(|entry| is_won(entry.1)).count()
                };
                index % 10 == 0 || wins(&chapters[index - 1]) >= chapters[index - 1].len() / 2
            });
            let open =
                open.flat_map(|(_, levels)| levels.iter().filter(|entry| !is_won(entry.1)).take(3));
            let open: Vec<_> = open.collect();
            for (id, level) in &open {
                assert_eq!(
                    Journey { library: &library, progress: &progress }.lock(*id),
                    None,
                    "{}",
                    level.name
                );
            }
            let Some((_, level)) = rng.choice(open) else { break };
            win(&mut progress, level, Finder::Player);
        }
        assert_eq!(Journey { library: &library, progress: &progress }.tally().stars, 70);
    }
}

/// A new level's key goes at the end of the fixture, as it is released.
#[test]
fn every_released_level_is_still_there() {
    let library = Library::campaign();
    let keys: Vec<_> =
        library.levels().map(|level| toml::Value::try_from(level.key()).unwrap()).collect();
    for key in include_str!("../../tests/fixtures/format-2/campaign.txt").lines() {
        assert!(keys.contains(&key.into()), "{key}");
    }
}

#[test]
fn hard_levels_open_only_for_stars_and_all_of_them_can_be_opened() {
    let library = Library::campaign();
    let hard = library.levels().filter(|level| level.track == Track::Hard).count();
    for (finder, shut) in [(Finder::Solver, hard), (Finder::Player, 0)] {
        let mut progress = Progress::default();
        while let Some(level) = {
            let journey = Journey { library: &library, progress: &progress };
            journey
                .playable()
                .find(|(_, level)| !journey.is_won(level))
                .and_then(|(id, _)| library.level(id))
        } {
            win(&mut progress, level, finder);
        }
        let Tally { solved, all, .. } = Journey { library: &library, progress: &progress }.tally();
        assert_eq!(all - solved, shut);
    }
    assert!(hard >= 40, "{hard}");
}

#[test]
fn many_solutions_give_something_up_on_the_way() {
    let gives_up = |level: &&Level| {
        let puzzle = puzzle_of(level);
        let (mut game, mut is_given_up) = (Game::start(puzzle), false);
        for step in puzzle.read_walk(puzzle.solution().unwrap()).unwrap().steps {
            let bare_pads = game.position().bare_pads();
            game.step_with(step, |event| is_given_up |= matches!(event, Event::TurnedOff(_)))
                .unwrap();
            is_given_up |= game.position().bare_pads() > bare_pads;
        }
        is_given_up
    };
    let count = wire_levels(&Library::campaign()).filter(gives_up).count();
    println!("{count} levels give something up");
    assert!(count >= 30, "{count}");
}

#[test]
fn endless_mode_uses_each_mechanic_that_has_been_met_and_no_other() {
    let (library, mut progress) = (Library::campaign(), Progress::default());
    library.chapters[1].levels[..2]
        .iter()
        .for_each(|level| win(&mut progress, level, Finder::Player));
    assert_eq!(
        mechanics_met(Journey { library: &library, progress: &progress }),
        [Mechanic::Lamps]
    );
    let is_wanted = &|| true;
    for met in [&Mechanic::ALL[..2], &Mechanic::ALL] {
        for number in 1..=met.len() as u32 {
            let order = PuzzleRequest { series: Series::Easy, number, mechanics: met.into() };
            let (_, puzzle) = order.make(is_wanted).unwrap_or_else(|| panic!("{order:?}"));
            assert!(met[number as usize % met.len()].is_in(&puzzle), "{order:?}");
            assert!(Mechanic::ALL.iter().all(|other| met.contains(other) || !other.is_in(&puzzle)));
            let wanted = Wanted { enough: None, known: None };
            let tally = count_solutions(&puzzle, wanted, &mut Budget::new(1 << 24, 1 << 28));
            assert_eq!(tally.count, Count::Exactly(1));
        }
    }
}

/// Everyone must get the same, whichever release they have.
#[test]
fn the_daily_puzzle_depends_on_the_day_alone() {
    let (library, progress) = (Library::campaign(), Progress::default());
    let order = PuzzleRequest::next(
        Series::Daily,
        Journey { library: &library, progress: &progress },
        20_815,
    );
    insta::assert_snapshot!(order.make(&|| true).unwrap().1.to_toml(), @r#"
    title = "Monday's puzzle"
    note = "The same for everyone, with exactly one solution. The robot may not step over its wire."
    solution = "DDDDRRRRRUUUULLUURRDRRDDDLL"
    length = 18.5
    crossing = false
    map = '''
    -.......-
    .....*...
    C@.....*.
    ...---...
    .....*X..
    ...*.....
    -.......-
    '''
    "#);
}

#[test]
#[ignore = "minutes of generating"]
fn every_series_gives_a_puzzle_for_every_number() {
    for series in [Series::Easy, Series::Medium, Series::Hard, Series::Daily] {
        for number in 1..=14 {
            let mechanics =
                if series == Series::Daily { weekday(number).1 } else { &Mechanic::ALL };
            let order = PuzzleRequest { series, number, mechanics: mechanics.into() };
            assert!(order.make(&|| true).is_some(), "{series:?} {number}");
        }
    }
}
