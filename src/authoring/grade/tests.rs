//! The model player on puzzles whose order of difficulty is plain, and on mirrored boards.

use super::*;
use crate::solve::tests::{budget, load};

fn grade_of(puzzle: &Puzzle) -> Grade {
    grade(puzzle, &mut budget()).unwrap()
}

#[test]
fn difficulty_goes_by_what_misleads_and_not_by_size() {
    let row = ".".repeat(60);
    let room = format!("map = ['C@{row}', {} '{row}.X']", format!("'{row}..',").repeat(60));
    assert_eq!(grade_of(&room.parse().unwrap()).difficulty(), 1);
    assert_eq!(grade_of(&load("tests/cases/slow/easy-crates")).difficulty(), 1);
    let score = |name: &str| grade_of(&load(&format!("tests/cases/graded/{name}"))).score;
    assert!(score("heartbeat") > score("fairy-lights").max(score("the-maze")));
}

#[test]
fn the_chance_of_a_forced_line_is_the_players_patience() {
    // Three pushes and the walk to the socket are four plans, and none has an alternative.
    let corridor = "map = ['C@$.._#', '#X#####']";
    let expected = -4.0 * (31.0_f64 / 32.0).log2();
    assert!((grade_of(&corridor.parse().unwrap()).score - expected).abs() <= 0.005);
}

#[test]
fn a_score_is_some_way_from_each_difficulty_but_its_own() {
    for score in [0.0, 1.49, 1.5, 3.5, 7.99, 8.0, 30.0] {
        let grade = Grade { score, greedy_wins: None };
        for difficulty in 1..=5 {
            assert_eq!(grade.distance_from(difficulty) > 0.0, grade.difficulty() != difficulty);
        }
    }
}

#[cfg(any(feature = "cli", feature = "screens"))]
#[test]
fn no_grade_changes_when_a_board_is_mirrored_flipped_or_turned() {
    use crate::level::Mode;
    use crate::level::collection::shipped_texts;
    use crate::level::transform::Transform::*;
    use crate::level::transform::transformed;
    use crate::solve::tests::boards::{random_puzzles, winch_puzzles};
    use crate::solve::tests::solution_of;

    let random = random_puzzles(21, 400).chain(winch_puzzles(22, 40));
    let random = random.filter(|puzzle| solution_of(puzzle).is_some());
    // The shipped puzzles are the ones on which the player cannot follow every state.
    let shipped =
        shipped_texts().into_iter().step_by(7).map(|text| text.parse::<Puzzle>().unwrap());
    let mut difficulties = [0; 5];
    for puzzle in random.chain(shipped.filter(|puzzle| puzzle.mode == Mode::Wire)) {
        let (text, expected) = (puzzle.to_toml(), grade_of(&puzzle));
        let ways = [MirrorLeftRight, MirrorUpDown, Clockwise];
        for &how in &ways[..if puzzle.wraps() { 2 } else { 3 }] {
            let moved = transformed(&text, how).unwrap().parse().unwrap();
            assert_eq!(grade_of(&moved), expected, "{how:?}\n{text}");
        }
        difficulties[usize::from(expected.difficulty()) - 1] += 1;
    }
    assert!(difficulties.iter().all(|&count| count > 0), "{difficulties:?}");
}
