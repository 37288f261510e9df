//! Move strings: one notation for solutions, saves, replays, tests and bug reports.

use std::fmt::{self, Write};

use crate::grid::{Mover, Step, StepKind};
use crate::level::{Mode, printable};

pub(crate) const MAX_MOVES: usize = 10_000_000;

/// A move string that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause} (character {}); {help}", .position + 1)]
pub struct MovesError {
    /// Where the mistake is, in characters from 0.
    pub(crate) position: usize,
    pub(crate) cause: String,
    pub(crate) help: &'static str,
}

pub(crate) const TICKS_PER_SECOND: u8 = 60;

/// The keys held during one tick of rope mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
pub(crate) fn count(mode: Mode, move_set: MoveSet, text: &str) -> Result<usize, MovesError> {
    let mut moves = 0;
    match mode {
        Mode::Wire => {
            scan_steps(text, move_set, Mover::Robot, |_, count| moves += count).map(|_| moves)
        }
        Mode::Rope => parse_runs(text).map(|runs| runs.iter().map(|run| run.ticks).sum()),
    }
}

/// What a puzzle's move strings may hold besides the four directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveSet {
    /// Whether `/` hands over to a twin.
    pub hand_over: bool,
    /// Whether `T` tugs with a winch.
    pub tug: bool,
}

impl MoveSet {
    /// The advice for a letter that is not a move.
    fn help(self) -> &'static str {
        match (self.hand_over, self.tug) {
            (false, false) => "use L, U, R and D, as in U3RD",
            (true, false) => "use L, U, R and D, and / to hand over, as in U3R/D",
            (false, true) => "use L, U, R and D, and T to tug, as in U3RDT",
            (true, true) => "use L, U, R and D, T to tug and / to hand over, as in U3R/DT",
        }
    }
}

/// A parsed wire-mode move string such as `U3R/D`. It prints without counts or needless hand-overs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Walk {
    pub steps: Vec<Step>,
    /// The robot whose turn it is after the last step.
    pub active: Mover,
}

impl Walk {
    /// `first` is whose turn it is before the string.
    pub fn parse(text: &str, move_set: MoveSet, first: Mover) -> Result<Self, MovesError> {
        let mut steps = Vec::new();
        let add = |step, count| steps.resize(steps.len() + count, step);
        let active = scan_steps(text, move_set, first, add)?;
        Ok(Self { steps, active })
    }
}

impl fmt::Display for Walk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let last = self.steps.last().map_or(Mover::Robot, |step| step.mover);
        let hand_over = if self.active == last { "" } else { "/" };
        write!(f, "{}{hand_over}", format_steps(self.steps.iter().copied()))
    }
}

/// Calls `visit` for each letter with its count, and returns whose turn it is at the end.
fn scan_steps(
    text: &str,
    move_set: MoveSet,
    mut mover: Mover,
    mut visit: impl FnMut(Step, usize),
) -> Result<Mover, MovesError> {
    let (mut scanner, mut total) = (Scanner::new(text), 0_usize);
    while scanner.skip_space() {
        let start = scanner.position;
        let count = scanner.number();
        match scanner.peek().map(|letter| letter.to_ascii_uppercase()) {
            Some('/') if !move_set.hand_over => {
                let cause = "`/` hands over to a twin, but this puzzle has one robot";
                return Err(error(scanner.position, cause, "remove it"));
            }
            Some('/') if count.is_none() => mover = mover.other(),
            Some('T') if !move_set.tug => {
                let cause = "`T` is a tug, but this puzzle has no winch";
                let help = "add `winch = true` to the puzzle, or remove the `T`";
                return Err(error(scanner.position, cause, help));
            }
            Some(letter) if !letter.is_whitespace() && letter != '/' => {
                let found = StepKind::ALL.into_iter().find(|kind| kind.letter() == letter);
                let kind = found.ok_or_else(|| scanner.unexpected(move_set.help()))?;
                let count = count.unwrap_or(1);
                total = total.saturating_add(count);
                check_total(total, start)?;
                visit(Step { mover, kind }, count);
            }
            _ => {
                let help = "put a letter directly after it, as in 3R";
                return Err(error(start, "a count has no move", help));
            }
        }
        scanner.advance();
    }
    Ok(mover)
}

/// Writes moves that are played from the start, with `/` wherever the mover changes.
pub(crate) fn format_steps(steps: impl IntoIterator<Item = impl Into<Step>>) -> String {
    let (mut text, mut active) = (String::new(), Mover::Robot);
    for Step { mover, kind } in steps.into_iter().map(Into::into) {
        if mover != active {
            text.push('/');
        }
        active = mover;
        text.push(kind.letter());
    }
    text
}

/// Reads a rope-mode string such as `40R 12RJ 30.`.
pub(crate) fn parse_runs(text: &str) -> Result<Vec<Run>, MovesError> {
    const HELP: &str =
        "write ticks and then keys from L, R, U, D and J, or . for none: 40R 12RJ 30.";
    let (mut runs, mut total) = (Vec::<Run>::new(), 0_usize);
    let mut scanner = Scanner::new(text);
    while scanner.skip_space() {
        let start = scanner.position;
        let Some(ticks) = scanner.number() else {
            return Err(error(start, "keys have no number of ticks before them", HELP));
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
                '0'..='9' => return Err(error(scanner.position, "a space is missing", HELP)),
                _ => return Err(scanner.unexpected(HELP)),
            }
            scanner.advance();
        }
        if scanner.position == keys_start {
            return Err(error(start, "a number of ticks has no keys", HELP));
        }
        total = total.saturating_add(ticks);
        check_total(total, start)?;
        if ticks > 0 {
            runs.push(Run { ticks, held });
        }
    }
    Ok(runs)
}

/// Formats the keys of each tick as the shortest rope-mode string.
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

fn error(position: usize, cause: &str, help: &'static str) -> MovesError {
    MovesError { position, cause: cause.to_owned(), help }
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

    /// Skips white space, and returns whether any text is left.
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

    fn unexpected(&self, help: &'static str) -> MovesError {
        let found = printable(&self.peek().map(String::from).unwrap_or_default());
        error(self.position, &format!("`{found}` is not a move"), help)
    }
}
