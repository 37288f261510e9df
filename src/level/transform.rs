//! Mirroring or rotating a wire puzzle's text. Only its map and its solution are rewritten.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::syntax::parse_toml;
use super::{Key, MAX_SIDE, PuzzleError, Tile, quoted, values};
use crate::grid::Direction;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transform {
    MirrorLeftRight,
    MirrorUpDown,
    Clockwise,
    Anticlockwise,
}

type Value<'a> = Spanned<DeValue<'a>>;

/// `text` may be a draft with mistakes, as long as it is TOML with a map. Short rows are filled
/// with floor.
pub(crate) fn transformed(text: &str, how: Transform) -> Result<String, PuzzleError> {
    let table = parse_toml(text)?;
    let plain = |key| find(&table, key).and_then(|value| values::plain(value).ok());
    let mode = plain(Key::Mode).and_then(|mode| values::text("", &mode).ok());
    if mode.is_some_and(|mode| mode.trim().eq_ignore_ascii_case("rope")) {
        let cause = "a rope level cannot be mirrored or rotated";
        return Err(PuzzleError::whole(cause, "its solution would not follow; redraw it instead"));
    }
    let wraps = plain(Key::Wrap).is_some_and(|wrap| values::boolean("", &wrap) == Ok(true));
    if wraps && !how.is_mirror() {
        let cause = "a board that wraps cannot be turned on its side";
        return Err(PuzzleError::whole(cause, "mirror it, or stop it wrapping first"));
    }
    let no_map = || PuzzleError::whole("there is no map to move", "mend `map` first");
    let map = find(&table, Key::Map).ok_or_else(no_map)?;
    let rows = how.rows(&rows_of(map).ok_or_else(no_map)?);
    let mut edits = map_edits(text, map, &rows);
    edits.extend(find(&table, Key::Solution).and_then(|moves| solution_edit(text, moves, how)));
    edits.sort_by_key(|(span, _)| span.start);
    let mut text = text.to_owned();
    edits.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
    Ok(text)
}

impl Transform {
    fn is_mirror(self) -> bool {
        matches!(self, Self::MirrorLeftRight | Self::MirrorUpDown)
    }

    fn direction(self, old: Direction) -> Direction {
        let (x, y) = old.offset();
        let new = match self {
            Self::MirrorLeftRight => (-x, y),
            Self::MirrorUpDown => (x, -y),
            Self::Clockwise => (-y, x),
            Self::Anticlockwise => (y, -x),
        };
        Direction::ALL.into_iter().find(|way| way.offset() == new).expect("it is still a step")
    }

    fn glyph(self, old: u8) -> char {
        match Tile::from_glyph(old.into()) {
            Some(Tile::SpinLamp(side)) if self.is_mirror() => {
                Tile::SpinLamp(side.opposite()).glyph()
            }
            _ => old.into(),
        }
    }

    fn rows(self, old: &[&str]) -> Vec<String> {
        let (width, height) = (old.iter().map(|row| row.len()).max().unwrap_or(0), old.len());
        let glyph = |x: usize, y: usize| {
            let (x, y) = match self {
                Self::MirrorLeftRight => (width - 1 - x, y),
                Self::MirrorUpDown => (x, height - 1 - y),
                Self::Clockwise => (y, height - 1 - x),
                Self::Anticlockwise => (width - 1 - y, x),
            };
            old[y].as_bytes().get(x).map_or(Tile::Floor.glyph(), |&glyph| self.glyph(glyph))
        };
        let (columns, rows) = if self.is_mirror() { (width, height) } else { (height, width) };
        (0..rows).map(|y| (0..columns).map(|x| glyph(x, y)).collect()).collect()
    }

    /// Counts, hand-overs, spaces and letter case stay as they are.
    fn moves(self, old: &str) -> String {
        let moved = |letter: char| {
            let is_it = |way: &Direction| way.letter().eq_ignore_ascii_case(&letter);
            let new = self.direction(Direction::ALL.into_iter().find(is_it)?).letter();
            Some(if letter.is_lowercase() { new.to_ascii_lowercase() } else { new })
        };
        old.chars().map(|letter| moved(letter).unwrap_or(letter)).collect()
    }
}

fn find<'t, 'a>(table: &'t DeTable<'a>, key: Key) -> Option<&'t Value<'a>> {
    let found = table.iter().find(|(name, _)| Key::from_name(name.get_ref()) == Some(key));
    found.map(|(_, value)| value)
}

/// `None` unless they are known glyphs, within the limits.
fn rows_of<'t>(map: &'t Value<'_>) -> Option<Vec<&'t str>> {
    let strings = map.get_ref().as_array().map_or(std::slice::from_ref(map), |all| all);
    let texts: Option<Vec<_>> = strings.iter().map(|string| string.get_ref().as_str()).collect();
    let lines = texts?.into_iter().flat_map(str::lines).map(str::trim);
    let rows: Vec<_> = lines.filter(|row| !row.is_empty()).take(MAX_SIDE + 1).collect();
    let is_known =
        |row: &&str| row.len() <= MAX_SIDE && row.chars().all(|c| Tile::from_glyph(c).is_some());
    ((1..=MAX_SIDE).contains(&rows.len()) && rows.iter().all(is_known)).then_some(rows)
}

/// Keeps the map's form: a string with its indent, or an array with its comments.
fn map_edits(text: &str, map: &Value<'_>, rows: &[String]) -> Vec<(Range<usize>, String)> {
    let old = &text[map.span()];
    let indent =
        |line: &str| line[..line.len() - line.trim_start_matches([' ', '\t']).len()].to_owned();
    let row_indent = old.lines().skip(1).find(|line| !line.trim().is_empty()).map(indent);
    let line = |row: &str| format!("{}{row}\n", row_indent.as_deref().unwrap_or_default());
    let last_indent = old.lines().last().map(indent).unwrap_or_default();
    let Some(items) = map.get_ref().as_array() else {
        let lines: String = rows.iter().map(|row| line(row)).collect();
        return vec![(map.span(), format!("'''\n{lines}{last_indent}'''"))];
    };
    let quote = items.first().map_or("'", |item| &text[item.span()][..1]);
    let strings = rows.iter().map(|row| format!("{quote}{row}{quote}"));
    if items.len() == rows.len() {
        return items.iter().map(Spanned::span).zip(strings).collect();
    }
    if !old.contains('\n') {
        return vec![(map.span(), format!("[{}]", Vec::from_iter(strings).join(", ")))];
    }
    // The rows that the comments stood beside are gone, so they go to the top.
    let tokens =
        toml_parser::Source::new(old).lex().filter(|token| token.kind() == TokenKind::Comment);
    let comments = tokens.map(|token| line(&old[token.span().start()..token.span().end()]));
    let lines: String = comments.chain(strings.map(|string| line(&(string + ",")))).collect();
    vec![(map.span(), format!("[\n{lines}{last_indent}]"))]
}

fn solution_edit(text: &str, moves: &Value<'_>, how: Transform) -> Option<(Range<usize>, String)> {
    let (written, meant) = (&text[moves.span()], moves.get_ref().as_str()?);
    // The letters of an escape are not moves.
    let new = if written.contains('\\') { quoted(&how.moves(meant)) } else { how.moves(written) };
    Some((moves.span(), new))
}

#[cfg(test)]
mod tests {
    use super::Transform::*;
    use super::*;
    use crate::level::collection::shipped_texts;
    use crate::level::{Mode, Puzzle};
    use crate::rules::Game;
    use crate::solve::{Budget, shortest};

    #[track_caller]
    fn assert_becomes(old: &str, how: Transform, new: &str) {
        assert_eq!(transformed(old, how).unwrap(), new);
    }

    #[test]
    fn the_map_spin_lamps_and_solution_follow_and_all_else_stays() {
        let file = |solution, rows| {
            format!(
                "# Up\nSolution = '{solution}' # R\nmap = '''\n{rows}  ''' # (\n[meta]\nmap = 'L('\n"
            )
        };
        let old = file("U2r/D L", "   &@)\n   x..\n");
        assert_becomes(&old, MirrorLeftRight, &file("U2l/D R", "   (@&\n   ..x\n"));
        assert_becomes(&old, MirrorUpDown, &file("D2r/U L", "   x..\n   &@(\n"));
        assert_becomes(&old, Clockwise, &file("R2d/L U", "   x&\n   .@\n   .)\n"));
        assert_becomes(&old, Anticlockwise, &file("L2u/R D", "   ).\n   @.\n   &x\n"));
    }

    /// Each solution is replayed all four ways. Searching is slower, so each puzzle gets one way.
    #[test]
    fn every_shipped_wire_puzzle_keeps_its_par() {
        for (index, text) in shipped_texts().iter().enumerate() {
            let old: Puzzle = text.parse().unwrap();
            let ways = [MirrorLeftRight, MirrorUpDown, Clockwise, Anticlockwise];
            let ways = match old.mode {
                Mode::Rope => continue,
                Mode::Wire => &ways[..if old.board.extent.wrap { 2 } else { 4 }],
            };
            for &how in ways {
                let new: Puzzle = transformed(text, how).unwrap().parse().unwrap();
                let mut game = Game::start(&new);
                if how == ways[index % ways.len()] {
                    let mut budget = Budget::new(u64::MAX, Budget::DEFAULT_BYTES);
                    let best = shortest(game.position(), &mut budget).unwrap();
                    assert_eq!(best.map(|steps| steps.len()), old.par(), "{how:?}\n{text}");
                }
                assert_eq!(game.play(new.solution().unwrap()).unwrap(), [], "{how:?}\n{text}");
                assert!(game.is_solved() && new.par() == old.par(), "{how:?}\n{text}");
            }
        }
    }

    #[test]
    fn an_array_stays_one_with_its_comments() {
        let old = "map = [ # all\n  \"C@X\", # top\n  \"#.\",\n]";
        assert_becomes(old, MirrorLeftRight, "map = [ # all\n  \"X@C\", # top\n  \"..#\",\n]");
        let turned = "map = [\n  # all\n  # top\n  \"#C\",\n  \".@\",\n  \".X\",\n]";
        assert_becomes(old, Clockwise, turned);
        assert_becomes("map = ['C@']", Clockwise, "map = ['C', '@']");
    }

    #[test]
    fn escapes_in_a_solution_are_read_first() {
        let new = "solution = \"LL\\n\"\nmap = '''\n@C\n'''";
        assert_becomes("solution = \"R\\u0052\\n\"\nmap = 'C@'", MirrorLeftRight, new);
    }

    #[test]
    fn what_cannot_be_moved_is_refused() {
        let cause = |text, how| transformed(text, how).unwrap_err().problems()[0].cause.clone();
        assert!(cause("Wrap = 'true'\nmap = 'C@X'", Clockwise).contains("on its side"));
        assert!(cause("mode = 'Rope'\nmap = 'C@X'", MirrorLeftRight).contains("rope level"));
        for text in ["", "map = 3", "map = []", "map = 'C@é'"] {
            assert_eq!(cause(text, MirrorUpDown), "there is no map to move");
        }
    }
}
