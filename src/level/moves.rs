//! Move strings: one notation for solutions, saves, replays, tests and bug reports.

use std::fmt::Write;

use super::{Mode, printable};
use crate::grid::Direction;

pub(crate) const MAX_MOVES: usize = 10_000_000;

/// A move string that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} (character {}); {mend}", .position + 1)]
pub struct MovesError {
    /// Counted in characters, from 0.
    pub(crate) position: usize,
    pub(crate) cause: String,
    pub(crate) mend: &'static str,
}

/// The keys held during one tick of rope mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Held {
    pub left: bool,
    pub right: bool,
    pub up: bool,
    pub down: bool,
    pub jump: bool,
}

/// The same keys, held for a number of ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run {
    pub ticks: usize,
    pub held: Held,
}

/// The keys of each tick, in order.
pub(crate) fn ticks(runs: &[Run]) -> impl DoubleEndedIterator<Item = Held> + Clone {
    runs.iter().flat_map(|run| std::iter::repeat_n(run.held, run.ticks))
}

/// The number of moves or ticks in `text`.
pub(crate) fn count(mode: Mode, text: &str) -> Result<usize, MovesError> {
    match mode {
        Mode::Wire => scan_steps(text, |_, _| {}),
        Mode::Rope => parse_runs(text).map(|runs| runs.iter().map(|run| run.ticks).sum()),
    }
}

/// Reads a wire-mode string such as `U3RD`.
pub(crate) fn parse_steps(text: &str) -> Result<Vec<Direction>, MovesError> {
    let mut steps = Vec::new();
    scan_steps(text, |direction, count| steps.resize(steps.len() + count, direction))?;
    Ok(steps)
}

/// Visits each letter with its count, and gives the total.
fn scan_steps(text: &str, mut visit: impl FnMut(Direction, usize)) -> Result<usize, MovesError> {
    let (mut scanner, mut total) = (Scanner::new(text), 0_usize);
    while scanner.skip_space() {
        let start = scanner.position;
        let count = scanner.number().unwrap_or(1);
        let direction = match scanner.peek().map(|letter| letter.to_ascii_uppercase()) {
            Some(letter) if !letter.is_whitespace() => {
                let found = Direction::ALL.into_iter().find(|step| step.letter() == letter);
                found.ok_or_else(|| scanner.unexpected("use L, U, R and D, as in U3RD"))?
            }
            _ => {
                let mend = "put a letter directly after it, as in 3R";
                return Err(error(start, "a count has no move", mend));
            }
        };
        scanner.advance();
        total = total.saturating_add(count);
        check_total(total, start)?;
        visit(direction, count);
    }
    Ok(total)
}

pub(crate) fn format_steps(steps: impl IntoIterator<Item = Direction>) -> String {
    steps.into_iter().map(Direction::letter).collect()
}

/// Reads a rope-mode string such as `40R 12RJ 30.`.
pub(crate) fn parse_runs(text: &str) -> Result<Vec<Run>, MovesError> {
    const MEND: &str =
        "write ticks and then keys from L, R, U, D and J, or . for none: 40R 12RJ 30.";
    let (mut runs, mut total) = (Vec::<Run>::new(), 0_usize);
    let mut scanner = Scanner::new(text);
    while scanner.skip_space() {
        let start = scanner.position;
        let Some(ticks) = scanner.number() else {
            return Err(error(start, "keys have no number of ticks before them", MEND));
        };
        let (keys_start, mut held) = (scanner.position, Held::default());
        while let Some(letter) = scanner.peek().filter(|letter| !letter.is_whitespace()) {
            match letter.to_ascii_uppercase() {
                'L' => held.left = true,
                'R' => held.right = true,
                'U' => held.up = true,
                'D' => held.down = true,
                'J' => held.jump = true,
                '.' => {}
                '0'..='9' => return Err(error(scanner.position, "a space is missing", MEND)),
                _ => return Err(scanner.unexpected(MEND)),
            }
            scanner.advance();
        }
        if scanner.position == keys_start {
            return Err(error(start, "a number of ticks has no keys", MEND));
        }
        total = total.saturating_add(ticks);
        check_total(total, start)?;
        if ticks > 0 {
            runs.push(Run { ticks, held });
        }
    }
    Ok(runs)
}

/// Writes one entry for each tick as the shortest rope-mode string.
pub(crate) fn format_ticks(ticks: &[Held]) -> String {
    let mut text = String::new();
    for run in ticks.chunk_by(|a, b| a == b) {
        let Held { left, right, up, down, jump } = run[0];
        let flags = [left, right, up, down, jump, run[0] == Held::default()];
        let keys: String = "LRUDJ.".chars().zip(flags).filter(|k| k.1).map(|k| k.0).collect();
        let space = if text.is_empty() { "" } else { " " };
        let _ = write!(text, "{space}{}{keys}", run.len());
    }
    text
}

fn error(position: usize, cause: &str, mend: &'static str) -> MovesError {
    MovesError { position, cause: cause.to_owned(), mend }
}

fn check_total(total: usize, position: usize) -> Result<(), MovesError> {
    if total > MAX_MOVES {
        return Err(error(position, "over the limit of 10 million moves or ticks", "use fewer"));
    }
    Ok(())
}

struct Scanner<'a> {
    rest: std::str::Chars<'a>,
    position: usize,
}

impl<'a> Scanner<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: text.trim_start_matches('\u{feff}').chars(), position: 0 }
    }

    fn peek(&self) -> Option<char> {
        self.rest.clone().next()
    }

    fn advance(&mut self) {
        self.rest.next();
        self.position += 1;
    }

    /// Whether anything follows the white space.
    fn skip_space(&mut self) -> bool {
        while self.peek().is_some_and(char::is_whitespace) {
            self.advance();
        }
        self.peek().is_some()
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while let Some(digit) = self.peek().and_then(|digit| digit.to_digit(10)) {
            number = Some(number.unwrap_or(0_usize).saturating_mul(10).saturating_add(digit as _));
            self.advance();
        }
        number
    }

    fn unexpected(&self, mend: &'static str) -> MovesError {
        let found = printable(&self.peek().map(String::from).unwrap_or_default());
        error(self.position, &format!("`{found}` is not a move"), mend)
    }
}
