//! Mirroring or rotating a wire puzzle's text. Only its map and its solution are rewritten.

use super::document::Document;
use crate::grid::{Cell, Direction, Extent};
use crate::level::{Board, FileKey, Mode, PuzzleError, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Transform {
    MirrorLeftRight,
    MirrorUpDown,
    Clockwise,
    Anticlockwise,
}

/// `text` may be a draft with mistakes, as long as it is TOML with a map. Short rows are filled
/// with floor.
pub(crate) fn transformed(text: &str, how: Transform) -> Result<String, PuzzleError> {
    let no_map = || PuzzleError::whole("there is no map to move", "mend the file first");
    let mut document = Document::parse(text).ok_or_else(no_map)?;
    if document.mode() == Mode::Rope {
        let cause = "a rope level cannot be mirrored or rotated";
        return Err(PuzzleError::whole(cause, "its solution would not follow; redraw it instead"));
    }
    if document.is(FileKey::Wrap, "true") && !how.is_mirror() {
        let cause = "a board that wraps cannot be turned on its side";
        return Err(PuzzleError::whole(cause, "mirror it, or stop it wrapping first"));
    }
    document.set_board(&how.board(&document.board()));
    if let Some(old) = document.get(FileKey::Solution).and_then(|solution| solution.as_str()) {
        document.set(FileKey::Solution, how.moves(old).into());
    }
    Ok(document.text())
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

    fn board(self, old: &Board) -> Board {
        let Extent { width, height, .. } = old.extent;
        let on_its_side = Extent { width: height, height: width, ..old.extent };
        Board::from_fn(if self.is_mirror() { old.extent } else { on_its_side }, |Cell { x, y }| {
            let tile = old.tile(match self {
                Self::MirrorLeftRight => Cell::new(width - 1 - x, y),
                Self::MirrorUpDown => Cell::new(x, height - 1 - y),
                Self::Clockwise => Cell::new(y, height - 1 - x),
                Self::Anticlockwise => Cell::new(width - 1 - y, x),
            });
            if let Tile::SpinLamp(side) = tile
                && self.is_mirror()
            {
                return Tile::SpinLamp(side.opposite());
            }
            tile
        })
    }

    /// Transforms the directions in a move string. Counts, tugs, hand-overs, spaces and letter case
    /// are kept.
    fn moves(self, old: &str) -> String {
        let moved = |letter: char| {
            let is_it = |way: &Direction| way.letter().eq_ignore_ascii_case(&letter);
            let new = self.direction(Direction::ALL.into_iter().find(is_it)?).letter();
            Some(if letter.is_lowercase() { new.to_ascii_lowercase() } else { new })
        };
        old.chars().map(|letter| moved(letter).unwrap_or(letter)).collect()
    }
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
        assert_eq!(transformed(old, how).unwrap().trim_end(), new.trim_end());
    }

    #[test]
    fn the_map_spin_lamps_and_solution_follow_and_all_else_stays() {
        let file = |solution, rows| {
            format!(
                "# Up\nSolution = \"{solution}\" # R\nmap = '''\n{rows}  ''' # (\n[meta]\nmap = 'L('\n"
            )
        };
        let old = file("U2r/D L", "   &@)\n   X..\n");
        assert_becomes(&old, MirrorLeftRight, &file("U2l/D R", "   (@&\n   ..X\n"));
        assert_becomes(&old, MirrorUpDown, &file("D2r/U L", "   X..\n   &@(\n"));
        assert_becomes(&old, Clockwise, &file("R2d/L U", "   X&\n   .@\n   .)\n"));
        assert_becomes(&old, Anticlockwise, &file("L2u/R D", "   ).\n   @.\n   &X\n"));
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
                    let mut budget = Budget::usual(Budget::DEFAULT_BYTES);
                    let best = shortest(game.position(), &mut budget).unwrap();
                    assert_eq!(best.map(|steps| steps.len()), old.par(), "{how:?}\n{text}");
                }
                assert_eq!(game.play(new.solution().unwrap()).unwrap(), [], "{how:?}\n{text}");
                assert!(game.is_solved() && new.par() == old.par(), "{how:?}\n{text}");
            }
        }
    }

    #[test]
    fn a_solution_with_tugs_still_wins() {
        let text = include_str!("../../../tests/cases/winch/two-crates.toml");
        for how in [MirrorLeftRight, MirrorUpDown, Clockwise, Anticlockwise] {
            let new: Puzzle = transformed(text, how).unwrap().parse().unwrap();
            assert_eq!(crate::solve::flaw_in_solution(&new, Some(46)), None, "{how:?}");
        }
    }

    #[test]
    fn an_array_stays_one_with_its_comments() {
        let old = "map = [ # all\n  \"C@X\", # top\n  \"#.\",\n]";
        assert_becomes(old, MirrorLeftRight, "map = [ # all\n  \"X@C\", # top\n  \"..#\",\n]");
        let turned = "map = [ # all\n  \"#C\", # top\n  \".@\",\n  \".X\",\n]";
        assert_becomes(old, Clockwise, turned);
        assert_becomes("map = ['C@']", Clockwise, "map = ['C', '@']");
    }

    #[test]
    fn escapes_in_a_solution_are_read_first() {
        let new = "solution = \"LL\"\nmap = '''\n@C\n'''";
        assert_becomes("solution = \"R\\u0052\"\nmap = 'C@'", MirrorLeftRight, new);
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
