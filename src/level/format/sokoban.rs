//! Recognising a Sokoban level. It shares glyphs with a map but gives them other meanings, so the
//! usual advice on each bad glyph would turn it into a different puzzle.

use crate::level::{FileKey, Place, Problem, PuzzleError};

pub(crate) const CAUSE: &str = "this looks like Sokoban, whose glyphs mean other things here";
pub(crate) const HELP: &str = "in a `map`, write `_` for each goal `.`, `%` for a box on a goal \
    `*`, `@` for `+`, then `.` for each space and `-` outside the walls; add a charger `C` beside \
    `@`, and a socket `X`";

/// Whether `rows`, without their indents, look like a Sokoban level. It takes two signs, since one
/// alone, such as a missing charger or a stray space, may be a mistake in a real map.
pub(crate) fn is_level(rows: &[&str]) -> bool {
    let glyphs = || rows.iter().flat_map(|row| row.chars());
    let count = |wanted: &str| glyphs().filter(|&glyph| wanted.contains(glyph)).count();
    let (boxes, goals) = (count("$"), count(".+"));
    let signs =
        [glyphs().all(|glyph| "#@+$*. -_".contains(glyph)), count(" +") > 0, boxes == goals];
    rows.iter().all(|row| is_walled(row))
        && [boxes, goals, count("@+")].iter().all(|&count| count > 0)
        && signs.into_iter().filter(|&sign| sign).count() >= 2
}

/// The error for a file of Sokoban levels, which has rows among titles and comments, and no `map`.
pub(crate) fn refusal(text: &str) -> Option<PuzzleError> {
    let lines = || text.lines().map(str::trim);
    let rows: Vec<_> = lines().filter(|line| is_walled(line)).collect();
    let place = Place { line: lines().position(is_walled)? + 1, column: 1 };
    (is_level(&rows) && !FileKey::set_in(text).any(|key| key == FileKey::Map))
        .then(|| PuzzleError::new(vec![Problem::at(place, CAUSE, HELP).quoting(text, 1)]))
}

fn is_walled(row: &str) -> bool {
    row.starts_with(['#', '*']) && row.ends_with(['#', '*'])
}
