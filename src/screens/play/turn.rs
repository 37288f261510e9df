//! Turning a wide board a quarter clockwise on an upright phone. The session then plays a turned
//! copy of the puzzle, and turns each move back before it is kept.

use itertools::Itertools;

use crate::grid::{Direction, Extent, Step};
use crate::level::Puzzle;
use crate::level::transform::{Transform, transformed};
use crate::scene::{Border, View};
use crate::screens::prelude::*;
use crate::ui::Viewport;

/// An upright window that is narrower than this many units is taken for a phone.
const PHONE_WIDTH: f32 = 600.0;
/// About the height of all that is above and below the board. The real height changes with the
/// message, and the board must not turn to and fro with it.
const SURROUNDINGS: f32 = 290.0;
/// A board is turned if its cells grow by this factor, unless they are large enough already.
const GAIN: f32 = 1.25;
const LARGE_ENOUGH: f32 = 44.0;
/// A board whose cells would still be smaller than this is too large to be shown whole.
const SMALLEST: f32 = 15.0;

/// The words that name each direction, in the order of [`Direction::ALL`].
const WORDS: [&[&str]; 4] = [
    &["left", "leftmost", "leftward", "leftwards", "west"],
    &["up", "top", "above", "over", "upper", "upward", "upwards", "higher", "north"],
    &["right", "rightmost", "rightward", "rightwards", "east"],
    &["down", "bottom", "below", "under", "beneath", "lower", "downward", "downwards", "south"],
];

/// Whether a board is much larger on its side. Every rope level wraps, so none is.
pub(super) fn is_better_turned(extent: Extent, viewport: Viewport) -> bool {
    let port = Rect::new(0.0, 0.0, viewport.size.x, (viewport.size.y - SURROUNDINGS).max(1.0));
    let on_its_side = Extent { width: extent.height, height: extent.width, ..extent };
    let [upright, turned] =
        [extent, on_its_side].map(|extent| View::fitting(extent, Border::TIGHT, port).scale);
    let is_phone = viewport.is_tall() && viewport.size.x < PHONE_WIDTH;
    is_phone && !extent.wrap && upright < LARGE_ENOUGH && turned >= (GAIN * upright).max(SMALLEST)
}

/// It is `None` for a puzzle that cannot be turned.
pub(super) fn turned_puzzle(puzzle: &Puzzle) -> Option<Puzzle> {
    transformed(&puzzle.to_toml(), Transform::Clockwise).ok()?.parse().ok()
}

/// `step` on a board that is turned clockwise by `quarters`, which is negative to turn it back.
pub(super) fn turned_step(step: Step, quarters: i32) -> Step {
    let turn = |way| (0..quarters.rem_euclid(4)).fold(way, |way: Direction, _| way.clockwise());
    step.direction().map_or(step, |way| Step::walk(step.mover, turn(way)))
}

pub(super) fn way_name(way: Direction) -> &'static str {
    WORDS[way as usize][0]
}

/// An author's `words`. On a turned board, a note is added for each direction that they name, such
/// as "(Board turned: left is up.)"
pub(super) fn with_reminder(words: &str, is_turned: bool) -> String {
    let lower = words.to_lowercase();
    let way_of = |word| Direction::ALL.into_iter().find(|&way| WORDS[way as usize].contains(&word));
    let ways = lower.split(|c: char| !c.is_alphabetic()).filter_map(way_of).map(|way| way as usize);
    let changes = ways.unique().map(|index| Direction::ALL[index]);
    let changes =
        changes.map(|way| format!("{} is {}", way_name(way), way_name(way.clockwise()))).join(", ");
    if is_turned && !changes.is_empty() {
        format!("{words} (Board turned: {changes}.)")
    } else {
        words.into()
    }
}
