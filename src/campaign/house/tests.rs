//! The house as a puzzle and as the campaign's map.

use itertools::Itertools;

use super::*;
use crate::authoring::Mechanic;
use crate::campaign::tests::{RELEASED_LEVELS, mechanics_of, puzzle_of, win};
use crate::campaign::{Journey, Library, Track};
use crate::save::{Finder, Progress};

fn played(puzzle: &Puzzle, moves: &str) -> Game {
    let mut game = Game::start(puzzle);
    assert_eq!(game.play(moves).unwrap(), [], "{moves}");
    game
}

fn wander(puzzle: &Puzzle, moves: usize, rng: &mut fastrand::Rng) -> Game {
    let steps = crate::solve::tests::plain::steps(&Game::start(puzzle));
    // Straight runs get further from the charger than single steps do.
    let runs = std::iter::repeat_with(|| vec![steps[rng.usize(..steps.len())]; rng.usize(1..6)]);
    Game::after(puzzle, runs.flatten().take(moves))
}

#[test]
fn each_level_of_each_chapter_has_a_thing_in_a_room_of_its_theme() {
    let (library, house) = (Library::campaign(), House::get());
    let ids = library.with_ids().map(|(id, _)| id).filter(|&id| library.is_in_house(id));
    assert_eq!(ids.collect_vec(), house.things().map(|(id, _)| id).collect_vec());
    for (id, _) in house.things() {
        let puzzle = puzzle_of(library.level(id).unwrap());
        assert!(puzzle.mode == Mode::Rope || puzzle.theme == house.rooms[id.0].theme, "{id:?}");
    }
    let main =
        library.with_ids().filter(|&(id, it)| library.is_in_house(id) && it.track == Track::Main);
    assert_eq!(house.lengths.len(), main.count() + 1);
}

#[test]
fn in_any_order_of_winning_there_is_a_choice_and_no_rule_comes_before_its_lesson() {
    let (library, mut rng) = (Library::campaign(), fastrand::Rng::with_seed(28));
    let levels = library.with_ids().filter(|&(id, _)| library.is_in_house(id)).collect_vec();
    let main = || levels.iter().filter(|(_, level)| level.track == Track::Main);
    let teacher = |rule: Mechanic| main().find(|(_, it)| rule.is_in(puzzle_of(it))).unwrap().0;
    let teachers = levels.iter().filter(|(_, level)| level.track != Track::Grounds);
    let teachers = teachers
        .flat_map(|&(id, level)| mechanics_of(level).into_iter().map(move |rule| (id, rule)))
        .map(|(id, rule)| (id, teacher(rule)))
        .collect_vec();
    for round in 0..40 {
        let mut progress = Progress::default();
        loop {
            let journey = Journey { library: &library, progress: &progress };
            let open = journey.playable().map(|(id, _)| id).collect_vec();
            for (id, teacher) in &teachers {
                assert!(!open.contains(id) || open.contains(teacher), "{id:?} before {teacher:?}");
            }
            let left = main().filter(|(_, level)| !journey.is_won(level)).collect_vec();
            let choice = left.iter().filter(|(id, _)| open.contains(id)).count();
            assert!(choice >= left.len().min(2), "{choice} of {} in reach", left.len());
            if left.is_empty() {
                assert!(journey.house().solution.is_some(), "the ending is out of reach");
                assert!(levels.iter().all(|(id, _)| open.contains(id)));
                break;
            }
            // Half of the players never try an optional level.
            let choices = levels.iter().filter(|(id, level)| {
                open.contains(id)
                    && !journey.is_won(level)
                    && (round % 2 == 0 || level.track == Track::Main)
            });
            let (_, level) = rng.choice(choices.collect_vec()).unwrap();
            win(&mut progress, level, [Finder::Player, Finder::Solver][rng.usize(..2)]);
        }
    }
}

#[test]
fn from_the_charger_the_robot_can_walk_to_just_what_is_in_reach() {
    let house = House::get();
    for wins in (0..house.lengths.len()).step_by(3) {
        let puzzle = house.puzzle(house.length_after(wins), false);
        let routes = Routes::from(&Position::new(&puzzle));
        for (id, thing) in house.things() {
            let steps = routes.beside(thing.cell);
            assert_eq!(steps.is_some(), Some(thing.reach) <= puzzle.length, "{id:?} after {wins}");
            let robot = steps
                .map(|steps| played(&puzzle, &crate::level::moves::format_steps(steps)).robot());
            assert!(robot.is_none_or(|robot| is_beside(robot, thing.cell)));
        }
    }
}

#[test]
fn reeling_home_recovers_from_any_state() {
    let (house, mut rng) = (&House::get().finished, fastrand::Rng::with_seed(3));
    for _ in 0..20 {
        let mut game = wander(house, 2000, &mut rng);
        game.restart();
        assert_eq!(game.play(house.solution().unwrap()).unwrap(), []);
        assert!(game.is_solved());
    }
}

#[test]
fn each_secret_and_the_ending_is_won_by_its_solution_and_not_by_walking_there() {
    let House { finished, secrets, .. } = House::get();
    let routes = Routes::from(&Position::new(finished));
    let walk_to = |cell| Game::after(finished, routes.beside(cell).unwrap_or_default());
    assert!(secrets.len() >= 8);
    for secret in secrets {
        assert!(
            secret.is_found_in(played(finished, &secret.solution).position()),
            "{}",
            secret.name
        );
        assert!(!secret.is_found_in(walk_to(secret.cell()).position()), "{}", secret.name);
        assert_eq!(secret.lack(finished), None);
    }
    let ending = played(finished, finished.solution().unwrap());
    assert!(ending.is_solved());
    let mut walker = walk_to(ending.robot());
    let way = Direction::ALL.into_iter().find(|&way| walker.robot().step(way) == ending.robot());
    walker.step_with(way.unwrap().into(), drop).unwrap();
    assert!(!walker.is_solved());
}

#[test]
fn a_long_walk_is_shortened_and_leaves_the_house_as_it_was() {
    let (house, mut rng) = (House::get().puzzle(30.0, true), fastrand::Rng::with_seed(8));
    let mut shorter = 0;
    for _ in 0..20 {
        let game = wander(&house, 3 * LONG_WALK, &mut rng);
        let fewer = Game::after(&house, shortened(&house, game.steps().collect()));
        assert_eq!((fewer.wire(), fewer.crates()), (game.wire(), game.crates()));
        shorter += usize::from(fewer.steps().count() < game.steps().count());
    }
    assert!(shorter > 0);
}

#[test]
fn a_released_save_keeps_each_win_and_attempt_open() {
    let library = Library::campaign();
    for key in RELEASED_LEVELS.iter().flat_map(|keys| keys.split_whitespace()) {
        let key = LevelKey::named(key);
        let (id, level) = library.with_ids().find(|(_, it)| it.key() == Some(&key)).unwrap();
        let (mut won, mut begun) = (Progress::default(), Progress::default());
        win(&mut won, level, Finder::Player);
        begun.set_attempt(&key, "R");
        assert!(level.has_star(&won));
        for progress in [&won, &begun] {
            assert!(Journey { library: &library, progress }.is_open(id), "{}", level.name);
        }
    }
}
