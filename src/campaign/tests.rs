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
            let puzzle = order.make(is_wanted).unwrap_or_else(|| panic!("{order:?}"));
            assert!(met[number as usize % met.len()].is_in(&puzzle), "{order:?}");
            assert!(Mechanic::ALL.iter().all(|other| met.contains(other) || !other.is_in(&puzzle)));
            let wanted = Wanted { enough: None, known: None };
            let tally = count_solutions(&puzzle, wanted, &mut Budget::new(1 << 24, 1 << 28));
            assert_eq!(tally.count, Count::Exactly(1));
        }
    }
}

#[test]
fn the_daily_puzzle_depends_on_the_day_alone() {
    insta::assert_snapshot!(daily_puzzle(20_815).to_toml(), @r#"
    title = "Monday's puzzle"
    note = "The same for everyone, with exactly one solution. The robot may not step over its wire."
    solution = "RRRURRUUULLLDDDLLUUURRRR"
    length = 17
    crossing = false
    map = '''
    ......X..
    .....*...
    ...O..*..
    .........
    -C@.....-
    --.....--
    ---...---
    '''
    "#);
}

#[test]
fn four_years_of_daily_puzzles_all_differ_and_each_has_one_solution() {
    let (days, mut keys) = (52 * 7 * 4, std::collections::BTreeSet::new());
    for day in (20_000..20_000 + days).chain([0, u32::MAX]) {
        let puzzle = daily_puzzle(day);
        assert_eq!(crate::solve::flaw_in_solution(&puzzle, None), None, "{day}");
        assert!(puzzle.solution.is_some() && puzzle.title.starts_with(weekday(day)));
        if day % 4 == 0 {
            assert_eq!(crate::solve::tests::count_of(&puzzle), Count::Exactly(1), "{day}");
        }
        keys.insert(LevelKey::of(&puzzle));
    }
    assert_eq!(keys.len(), days as usize);
}

#[test]
fn the_winch_is_offered_once_a_level_with_it_is_won() {
    let (mut library, mut progress) = (Library::campaign(), Progress::default());
    let (puzzle, key) = library.chapters[0].levels[0].puzzle.as_mut().unwrap();
    puzzle.winch = true;
    *key = LevelKey::of(puzzle);
    let met = |library: &Library, progress: &Progress| mechanics_met(Journey { library, progress });
    assert!(!met(&library, &progress).contains(&Mechanic::Winch));
    win(&mut progress, &library.chapters[0].levels[0], Finder::Player);
    assert!(met(&library, &progress).contains(&Mechanic::Winch));
}

#[test]
#[ignore = "a minute of generating"]
fn every_series_gives_a_puzzle_for_every_number() {
    for series in [Series::Easy, Series::Medium, Series::Hard] {
        for number in 1..=14 {
            let order = PuzzleRequest { series, number, mechanics: Mechanic::ALL.into() };
            assert!(order.make(&|| true).is_some(), "{series:?} {number}");
        }
    }
}
