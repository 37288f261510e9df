//! The daily puzzle. A year of them is made ahead of time, by `scripts/daily`, so that each opens at
//! once and is the same on every device.

use super::endless::caption;
use crate::level::transform::{Transform, transformed};
use crate::level::{Puzzle, code};

/// One share code a line, in whole weeks from a Monday.
const CODES: &str = include_str!("../../assets/daily.txt");
const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// The puzzle of `day`, which counts from the first day of 1970. Each time that the list comes round
/// again, its boards are mirrored in another way.
pub(crate) fn daily_puzzle(day: u32) -> Puzzle {
    let codes: Vec<_> = CODES.lines().collect();
    let (round, index) = (since_monday(day) / codes.len(), since_monday(day) % codes.len());
    let mirrors = [Transform::MirrorUpDown, Transform::MirrorLeftRight].into_iter().enumerate();
    let mut mirrors = mirrors.filter(|(bit, _)| round >> bit & 1 == 1);
    let text = code::puzzle_text(codes[index])
        .and_then(|text| mirrors.try_fold(text, |text, (_, how)| transformed(&text, how)));
    let mut puzzle: Puzzle = text.and_then(|text| text.parse()).expect("a test opens every day");
    puzzle.title = format!("{}'s puzzle", weekday(day));
    puzzle.note = caption("The same for everyone", &puzzle);
    puzzle
}

pub(crate) fn weekday(day: u32) -> &'static str {
    WEEKDAYS[since_monday(day) % WEEKDAYS.len()]
}

/// The first day of 1970 was a Thursday.
fn since_monday(day: u32) -> usize {
    day.saturating_add(3) as usize
}
