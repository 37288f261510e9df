//! What the player has done, as move strings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::store::Saved;
use crate::level::{Mode, Puzzle, moves};

/// Names a puzzle by its rules and map, so that renaming or retitling it keeps its progress.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct LevelKey(String);

impl LevelKey {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self(fingerprint(puzzle.rules_toml().as_bytes()))
    }
}

/// A run of generated puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Series {
    Easy,
    Medium,
    Hard,
    Daily,
    /// The only one that format 1 had.
    Classic,
}

impl Series {
    pub fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard", "Today's puzzle", "Classic"][self as usize]
    }
}

/// Who found the moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Finder {
    #[default]
    Player,
    /// It has shown the way, in a hint or as the whole solution.
    Solver,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Record {
    /// The best win of the player's own, which alone can earn a star.
    #[serde(skip_serializing_if = "String::is_empty")]
    best: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    best_led: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    attempt: String,
    /// Of the next win. A restart does not change it.
    #[serde(skip_serializing_if = "is_player")]
    finder: Finder,
}

fn is_player(finder: &Finder) -> bool {
    *finder == Finder::Player
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    /// The level that was last played.
    pub current: Option<LevelKey>,
    /// It was begun in format 1, whose rules for opening levels then hold as well.
    pub from_format_1: bool,
    /// How many puzzles of the classic series are behind the player.
    endless: u32,
    /// Files saved from the editor, which level select lists.
    pub authored: BTreeSet<PathBuf>,
    /// The number of the last puzzle that is behind the player, in each other series.
    series: BTreeMap<Series, u32>,
    levels: BTreeMap<LevelKey, Record>,
}

impl Saved for Progress {
    const FORMAT: i64 = 2;

    fn migrate(&mut self, format: i64) {
        self.from_format_1 |= format == 1;
    }
}

impl Progress {
    /// The number of moves or ticks in the best win.
    pub fn best(&self, key: &LevelKey, mode: Mode) -> Option<usize> {
        let bests = [Finder::Player, Finder::Solver].map(|finder| self.best_by(finder, key, mode));
        bests.into_iter().flatten().min()
    }

    pub fn best_by(&self, finder: Finder, key: &LevelKey, mode: Mode) -> Option<usize> {
        let record = self.levels.get(key)?;
        let best = if finder == Finder::Player { &record.best } else { &record.best_led };
        count_moves(mode, best).filter(|&count| count > 0)
    }

    /// The moves of the player's own best win, or else of the one that was led.
    pub fn winning_moves(&self, key: &LevelKey) -> Option<&str> {
        let Record { best, best_led, .. } = self.levels.get(key)?;
        [best, best_led].into_iter().map(String::as_str).find(|moves| !moves.is_empty())
    }

    pub fn passed(&self, series: Series) -> u32 {
        match series {
            Series::Classic => self.endless,
            _ => self.series.get(&series).copied().unwrap_or(0),
        }
    }

    /// Puts the puzzle with this number behind the player.
    pub fn pass(&mut self, series: Series, number: u32) {
        let passed = match series {
            Series::Classic => &mut self.endless,
            _ => self.series.entry(series).or_default(),
        };
        *passed = number.max(*passed);
    }

    pub fn attempt(&self, key: &LevelKey) -> &str {
        self.levels.get(key).map_or("", |record| &record.attempt)
    }

    pub fn finder(&self, key: &LevelKey) -> Finder {
        self.levels.get(key).map(|record| record.finder).unwrap_or_default()
    }

    pub fn set_attempt(&mut self, key: &LevelKey, moves: &str, finder: Finder) {
        let record = self.levels.entry(key.clone()).or_default();
        record.attempt = moves.to_owned();
        record.finder = finder;
        self.levels.retain(|_, record| *record != Record::default());
    }

    pub fn add_win(&mut self, key: &LevelKey, mode: Mode, moves: &str, finder: Finder) {
        self.keep_if_best(key, mode, moves, finder);
        self.set_attempt(key, "", Finder::Player);
    }

    /// Takes each win of `other` that is new or better, and its place in each series if that is further on.
    pub fn add_wins_of(&mut self, other: &Self) {
        for (key, Record { best, best_led, .. }) in &other.levels {
            for (moves, finder) in [(best, Finder::Player), (best_led, Finder::Solver)] {
                // A record does not name its mode, but only a rope's moves are saved with counts.
                let is_rope = moves.contains(|c: char| c.is_ascii_digit());
                let mode = if is_rope { Mode::Rope } else { Mode::Wire };
                if count_moves(mode, moves).is_some_and(|count| count > 0) {
                    self.keep_if_best(key, mode, moves, finder);
                }
            }
        }
        self.pass(Series::Classic, other.endless);
        other.series.iter().for_each(|(&series, &number)| self.pass(series, number));
        self.from_format_1 |= other.from_format_1;
    }

    /// Adds progress from another device, and loses none of this. Its files stay behind.
    pub fn import(&mut self, other: &Self) {
        self.add_wins_of(other);
        self.current = other.current.clone().or(self.current.take());
        for (key, theirs) in &other.levels {
            // Help that was given on either device counts.
            let finder = if is_player(&theirs.finder) { self.finder(key) } else { theirs.finder };
            let attempt = Some(self.attempt(key)).filter(|moves| !moves.is_empty());
            let attempt = attempt.unwrap_or(&theirs.attempt).to_owned();
            self.set_attempt(key, &attempt, finder);
        }
    }

    pub fn win_count(&self) -> usize {
        self.levels.keys().filter_map(|key| self.winning_moves(key)).count()
    }

    fn keep_if_best(&mut self, key: &LevelKey, mode: Mode, moves: &str, finder: Finder) {
        let count = count_moves(mode, moves).unwrap_or(usize::MAX);
        if self.best_by(finder, key, mode).is_none_or(|best| count < best) {
            let record = self.levels.entry(key.clone()).or_default();
            let best =
                if finder == Finder::Player { &mut record.best } else { &mut record.best_led };
            *best = moves.to_owned();
        }
    }
}

/// A record does not say how many robots made it, and hand-overs do not count.
fn count_moves(mode: Mode, text: &str) -> Option<usize> {
    moves::count(mode, moves::Robots::Two, text).ok()
}

/// FNV-1a, in hexadecimal. Saved files are keyed by it, so it must never change.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, step))
}
