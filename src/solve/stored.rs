//! Checks the `solution` that is stored in a puzzle, and removes one that does not win.

use crate::level::{Mode, Puzzle, moves};
use crate::rules::{Game, Refused, RopeGame, rope_shortfall, wire_shortfall};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("move {} of `solution` is refused: {}", .0.number, .0.reason)]
    Refused(Refused),
    #[error("`solution` does not win: {0}")]
    NoWin(String),
    #[error("`solution` takes {moves} moves, but par is {par}")]
    OverPar { moves: usize, par: usize },
    /// `enough` is the part up to the win.
    #[error("`solution` goes on after it has won, at tick {tick}")]
    RunsOn { tick: usize, enough: String },
}

/// Replays the puzzle's `solution`, and returns `None` if it is sound or there is none. `par` is a
/// wire puzzle's true par, if that is known.
pub(crate) fn flaw_in_solution(puzzle: &Puzzle, par: Option<usize>) -> Option<Flaw> {
    let solution = puzzle.solution()?;
    if puzzle.mode == Mode::Rope {
        let mut game = RopeGame::start(puzzle);
        game.play(solution).ok()?;
        let tick = game.tick_count();
        return match game.is_solved() {
            false => Some(Flaw::NoWin(rope_shortfall(puzzle, &moves::parse_runs(solution).ok()?))),
            true => (puzzle.solution_length() != Some(tick))
                .then(|| Flaw::RunsOn { tick, enough: game.moves() }),
        };
    }
    let mut game = Game::start(puzzle);
    let (refused, moves) = (game.play(solution).ok()?, game.move_count());
    match refused.first() {
        Some(&first) => Some(Flaw::Refused(first)),
        None if !game.is_solved() => Some(Flaw::NoWin(wire_shortfall(&game))),
        None => par.filter(|&par| moves > par).map(|par| Flaw::OverPar { moves, par }),
    }
}

/// Returns `puzzle` without its `solution` if that does not win, since it would give a friend a par
/// that may be impossible to meet.
pub(crate) fn without_false_solution(puzzle: &Puzzle) -> Puzzle {
    let is_false =
        matches!(flaw_in_solution(puzzle, None), Some(Flaw::Refused(_) | Flaw::NoWin(_)));
    Puzzle { solution: puzzle.solution.clone().filter(|_| !is_false), ..puzzle.clone() }
}

/// As [`without_false_solution`], for the bytes of a file. A file that is not a puzzle, or whose
/// solution wins, is returned unchanged.
#[cfg(any(feature = "cli", feature = "screens"))]
pub(crate) fn fit_to_send(bytes: Vec<u8>) -> Vec<u8> {
    use crate::level::{Document, FileKey, decode};
    let text = decode(&bytes).unwrap_or_default();
    let loses_solution =
        |puzzle: Puzzle| without_false_solution(&puzzle).solution != puzzle.solution;
    let is_stale = text.parse().is_ok_and(loses_solution);
    let Some(mut document) = Document::parse(&text).filter(|_| is_stale) else { return bytes };
    document.remove(FileKey::Solution);
    document.text().into_bytes()
}
