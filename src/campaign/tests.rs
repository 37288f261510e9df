//! The shipped campaign, and the way through it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::endless::mechanics_met;
use super::*;
use crate::authoring::{Mechanic, grade};
use crate::level::{Idea, Puzzle};
use crate::rules::Game;
use crate::save::{Finder, LevelKey, Progress, Series};
use crate::solve::{Advice, Budget, Count, Wanted, advise, count_solutions};

/// The keys of the levels that the releases have had. A later file need not repeat an earlier key.
pub(super) const RELEASED_LEVELS: [&str; 3] = [
    include_str!("../../tests/fixtures/format-1/campaign.txt"),
    include_str!("../../tests/fixtures/format-2/campaign.txt"),
    include_str!("../../tests/fixtures/format-3/campaign.txt"),
];

pub(super) fn puzzle_of(level: &Level) -> &Puzzle {
    &level.puzzle.as_ref().unwrap().0
}

pub(super) fn win(progress: &mut Progress, level: &Level, finder: Finder) {
    let puzzle = puzzle_of(level);
    progress.add_win(&LevelKey::of(puzzle), puzzle.mode, puzzle.solution().unwrap(), finder);
}

pub(super) fn mechanics_of(level: &Level) -> Vec<Mechanic> {
    Mechanic::ALL.into_iter().filter(|mechanic| mechanic.is_in(puzzle_of(level))).collect()
}

fn in_house(library: &Library, track: Track) -> Vec<(LevelId, &Level)> {
    library
        .with_ids()
        .filter(|&(id, level)| library.is_in_house(id) && level.track == track)
        .collect()
}

/// Wins are stored under these keys. A new level's key goes at the end of the newest fixture.
#[test]
fn every_released_level_is_still_there() {
    let library = Library::campaign();
    let released = RELEASED_LEVELS.iter().flat_map(|keys| keys.split_whitespace());
    let released: BTreeSet<_> = released.map(LevelKey::named).collect();
    let shipped: BTreeSet<_> = library.levels().flat_map(Level::key).cloned().collect();
    assert_eq!(released.symmetric_difference(&shipped).collect_vec(), [] as [&LevelKey; 0]);
}

/// `tautline check puzzles` proves each level's `needs`.
#[test]
fn each_level_of_the_main_path_brings_something_new() {
    let library = Library::campaign();
    let path = in_house(&library, Track::Main);
    let (mut taught, mut seen) = (Vec::new(), Vec::new());
    for &((room, _), level) in &path {
        let (rules, needs) = (mechanics_of(level), puzzle_of(level).needs());
        let teaches = rules.iter().any(|rule| !taught.contains(rule));
        assert!(room == 0 || teaches || !needs.is_empty(), "{} has no point", level.name);
        assert!(!teaches || !puzzle_of(level).note.is_empty(), "{} needs a note", level.name);
        taught.extend(rules.clone());
        assert!(room == 0 || !seen.contains(&(rules.clone(), needs)), "{} repeats", level.name);
        seen.push((rules, needs));
    }
    let first_with = |rule| seen.iter().position(|(rules, _)| rules.contains(&rule)).unwrap() + 1;
    assert!(first_with(Mechanic::Crates) <= 15 && first_with(Mechanic::Twins) <= 25);
    let needing = |ideas: &[Idea]| {
        seen.iter().filter(|(_, needs)| ideas.iter().any(|idea| needs.contains(idea))).count()
    };
    assert!((55..=65).contains(&path.len()) && needing(&[Idea::Haul]) >= 15);
    assert!(2 * needing(&[Idea::LetGo, Idea::OffPad, Idea::Post, Idea::Haul]) >= path.len());
}

#[test]
fn the_difficulty_climbs_in_each_room_and_never_jumps() {
    let library = Library::campaign();
    let graded = in_house(&library, Track::Main).into_iter().map(|((room, _), level)| {
        let grade = grade(puzzle_of(level), &mut Budget::new(u64::MAX, 1 << 30)).unwrap();
        (room, grade.difficulty(), &level.name)
    });
    let graded = graded.collect_vec();
    for [(room, before, _), (next_room, after, name)] in graded.array_windows() {
        assert!(before.abs_diff(*after) <= 1 && (room != next_room || before <= after), "{name}");
    }
    assert_eq!((graded[0].1, graded[graded.len() - 1].1), (1, 5));
}

#[test]
fn each_hard_level_has_a_small_practice_board_with_its_idea() {
    let library = Library::campaign();
    let hard = in_house(&library, Track::Hard);
    assert!(hard.len() >= 30);
    for (_, level) in hard {
        let (puzzle, name) = (puzzle_of(level), &level.name);
        let practice = puzzle.practice().expect(name);
        assert!(!practice.needs().is_empty() && practice.needs() == puzzle.needs(), "{name}");
        assert!(practice.board.extent.area() <= 30, "{name}");
    }
}

#[test]
fn hints_from_random_positions_win_every_level_of_the_main_path() {
    let (library, mut rng) = (Library::campaign(), fastrand::Rng::with_seed(27));
    for (_, level) in in_house(&library, Track::Main) {
        let puzzle = puzzle_of(level);
        let all = crate::solve::tests::plain::steps(&Game::start(puzzle));
        let mut game = Game::after(puzzle, (0..25).map(|_| all[rng.usize(..all.len())]));
        while !game.is_solved() {
            let mut budget = Budget::new(u64::MAX, 1 << 30);
            match advise(puzzle, &game.steps().collect_vec(), &mut budget).unwrap() {
                Advice::Winnable { steps, .. } => {
                    steps.into_iter().for_each(|step| game.step_with(step, drop).unwrap());
                    assert!(game.is_solved(), "{}", level.name);
                }
                Advice::Lost { undo } => (0..undo).for_each(|_| assert!(game.undo())),
                advice => panic!("{}: {advice:?}", level.name),
            }
        }
    }
}

#[test]
fn endless_mode_uses_each_mechanic_that_has_been_met_and_no_other() {
    let (library, mut progress) = (Library::campaign(), Progress::default());
    library.chapters[0].levels[2..]
        .iter()
        .for_each(|level| win(&mut progress, level, Finder::Player));
    assert_eq!(
        mechanics_met(Journey { library: &library, progress: &progress }),
        [Mechanic::Lamps]
    );
    let is_wanted = &|| true;
    for met in [&Mechanic::ALL[..2], &Mechanic::ALL] {
        for number in 1..=met.len() as u32 {
            let request = PuzzleRequest { series: Series::Easy, number, mechanics: met.into() };
            let puzzle = request.make(is_wanted).unwrap_or_else(|| panic!("{request:?}"));
            assert!(met[number as usize % met.len()].is_in(&puzzle), "{request:?}");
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
    let (days, mut keys) = (52 * 7 * 4, BTreeSet::new());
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
            let request = PuzzleRequest { series, number, mechanics: Mechanic::ALL.into() };
            assert!(request.make(&|| true).is_some(), "{series:?} {number}");
        }
    }
}
