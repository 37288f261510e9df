//! What the player has done, as move strings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::de::IgnoredAny;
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

    /// A key by name, for the house and its secrets, whose rules change as the player wins.
    pub fn named(name: &str) -> Self {
        Self(name.into())
    }
}

/// A run of generated puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Series {
    Easy,
    /// A stored puzzle of the Classic series, which no longer exists, is finished in this one.
    #[serde(alias = "classic")]
    Medium,
    Hard,
    Daily,
}

impl Series {
    pub fn name(self) -> &'static str {
        ["Easy", "Medium", "Hard", "Today's puzzle"][self as usize]
    }
}

/// Who found the moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Finder {
    #[default]
    Player,
    /// The solver showed the way, in a hint or as the whole solution.
    Solver,
}

/// A generated puzzle that has been begun. It is stored whole, because what the generator makes
/// depends on what the player has won, and on the release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Generated {
    pub series: Series,
    /// From 1. For the daily puzzle, days since 1970.
    pub number: u32,
    /// As a puzzle file.
    pub text: String,
}

/// What replaying a recorded win has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WinCheck {
    Wins,
    Fails,
    Unknown,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Record {
    /// The best win of the player's own, which alone can earn a star.
    #[serde(skip_serializing_if = "String::is_empty")]
    best: String,
    /// The best win that had the solver's help.
    #[serde(skip_serializing_if = "String::is_empty")]
    best_led: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    attempt: String,
    /// The moves that lead to each bookmarked position. They are dropped when the attempt ends.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    bookmarks: BTreeSet<String>,
    /// How many of the author's hints the player has read.
    #[serde(skip_serializing_if = "is_zero")]
    hints_seen: usize,
    /// Who gets the credit for the next win. A restart does not change it.
    #[serde(skip_serializing_if = "is_player")]
    finder: Finder,
    #[serde(skip_serializing_if = "Option::is_none")]
    generated: Option<Generated>,
}

impl Record {
    fn best_by(&mut self, finder: Finder) -> &mut String {
        if finder == Finder::Player { &mut self.best } else { &mut self.best_led }
    }

    fn is_won(&self) -> bool {
        !self.best.is_empty() || !self.best_led.is_empty()
    }

    /// What is kept after a win or a skip: the best wins and the count of hints read.
    fn wins_only(&self) -> Self {
        let Self { best, best_led, hints_seen, .. } = self.clone();
        Self { best, best_led, hints_seen, ..Self::default() }
    }

    fn is_under_way(&self) -> bool {
        !self.attempt.is_empty() || !self.bookmarks.is_empty()
    }
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

fn is_player(finder: &Finder) -> bool {
    *finder == Finder::Player
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    /// The level that was last played.
    pub current: Option<LevelKey>,
    /// Format 2 has this key, which no longer means anything.
    #[serde(skip_serializing)]
    from_format_1: IgnoredAny,
    /// How many puzzles the player passed in the old Classic series. It is kept, but never used.
    pub endless: u32,
    /// Files outside the data folder that were saved from the editor, which level select lists.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub authored: BTreeSet<PathBuf>,
    /// The number of the last puzzle that was won or skipped, in each series.
    series: BTreeMap<Series, u32>,
    levels: BTreeMap<LevelKey, Record>,
}

impl Saved for Progress {
    const FORMAT: i64 = 3;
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

    /// The moves of the player's own best win, or else of the best win with the solver's help.
    pub fn winning_moves(&self, key: &LevelKey) -> Option<&str> {
        let Record { best, best_led, .. } = self.levels.get(key)?;
        [best, best_led].into_iter().map(String::as_str).find(|moves| !moves.is_empty())
    }

    pub fn passed(&self, series: Series) -> u32 {
        self.series.get(&series).copied().unwrap_or(0)
    }

    /// Records that the puzzle with this number has been won or skipped.
    pub fn pass(&mut self, series: Series, number: u32) {
        let passed = self.series.entry(series).or_default();
        *passed = number.max(*passed);
    }

    pub fn attempt(&self, key: &LevelKey) -> &str {
        self.levels.get(key).map_or("", |record| &record.attempt)
    }

    pub fn finder(&self, key: &LevelKey) -> Finder {
        self.levels.get(key).map(|record| record.finder).unwrap_or_default()
    }

    pub fn set_attempt(&mut self, key: &LevelKey, moves: &str) {
        self.edit(key, |record| record.attempt = moves.to_owned());
    }

    pub fn bookmarks(&self, key: &LevelKey) -> impl Iterator<Item = &String> {
        self.levels.get(key).into_iter().flat_map(|record| &record.bookmarks)
    }

    pub fn set_bookmark(&mut self, key: &LevelKey, moves: &str, is_set: bool) {
        self.edit(key, |record| {
            record.bookmarks.retain(|other| other != moves);
            record.bookmarks.extend(is_set.then(|| moves.to_owned()));
        });
    }

    pub fn hints_seen(&self, key: &LevelKey) -> usize {
        self.levels.get(key).map_or(0, |record| record.hints_seen)
    }

    /// The player has read the first `count` of the author's hints.
    pub fn see_hints(&mut self, key: &LevelKey, count: usize) {
        self.edit(key, |record| record.hints_seen = record.hints_seen.max(count));
    }

    /// The solver has shown the way, so the next win is not the player's own.
    pub fn mark_helped(&mut self, key: &LevelKey) {
        self.edit(key, |record| record.finder = Finder::Solver);
    }

    /// The generated puzzles of `series` that have been begun, and neither won nor skipped.
    pub fn unfinished(&self, series: Series) -> impl Iterator<Item = (&LevelKey, &Generated)> {
        let all =
            self.levels.iter().filter_map(|(key, record)| Some((key, record.generated.as_ref()?)));
        all.filter(move |(_, generated)| generated.series == series)
    }

    /// Stores a generated puzzle, and drops earlier ones of its series that are not under way.
    pub fn begin(&mut self, key: &LevelKey, generated: &Generated) {
        for record in self.levels.values_mut().filter(|record| !record.is_under_way()) {
            record
                .generated
                .take_if(|old| old.series == generated.series && old.number < generated.number);
        }
        self.edit(key, |record| record.generated = Some(generated.clone()));
    }

    /// Forgets the attempt, its bookmarks, any help with it, and a generated puzzle's board.
    pub fn end_attempt(&mut self, key: &LevelKey) {
        self.edit(key, |record| *record = record.wins_only());
    }

    pub fn add_win(&mut self, key: &LevelKey, mode: Mode, moves: &str, finder: Finder) {
        self.edit(key, |record| {
            if is_better(mode, moves, record.best_by(finder)) {
                *record.best_by(finder) = moves.to_owned();
            }
        });
        self.end_attempt(key);
    }

    /// Drops each recorded win of a level that does not win, so that it cannot keep out a real one.
    pub fn drop_false_wins(&mut self, key: &LevelKey, check: impl Fn(&str) -> WinCheck) {
        self.edit(key, |record| {
            for best in [&mut record.best, &mut record.best_led] {
                if !best.is_empty() && check(best) == WinCheck::Fails {
                    best.clear();
                }
            }
        });
    }

    /// Adds the wins, hints read and places in series that `mine` has and `self` lacks.
    pub fn restore_wins(&mut self, mine: &Self) {
        self.add_wins_of(mine, |_, _| WinCheck::Wins);
    }

    /// Adds progress from another device, and makes nothing here worse.
    pub fn import(&mut self, other: &Self, check: impl Fn(&LevelKey, &str) -> WinCheck) {
        for (key, theirs) in &other.levels {
            let mine = self.levels.get(key).cloned().unwrap_or_default();
            let is_passed = |old: &Generated| {
                old.series != Series::Daily && old.number <= self.passed(old.series)
            };
            // An old export may hold an attempt, and help, that a win or a skip here has ended.
            let is_out_of_date = mine.is_won() && !(theirs.is_won() && is_player(&theirs.finder))
                || theirs.generated.as_ref().is_some_and(is_passed);
            if is_out_of_date || !theirs.is_under_way() {
                continue;
            }
            let record = self.levels.entry(key.clone()).or_default();
            if mine.attempt.is_empty() && !theirs.attempt.is_empty() {
                record.attempt.clone_from(&theirs.attempt);
                record.finder = if is_player(&theirs.finder) { mine.finder } else { theirs.finder };
            }
            record.generated = mine.generated.or(theirs.generated.clone());
            record.bookmarks.extend(theirs.bookmarks.iter().cloned());
        }
        self.add_wins_of(other, check);
        self.current = self.current.take().or(other.current.clone());
    }

    /// What may be carried to another device: all but the paths of local files.
    pub fn exported(&self) -> Self {
        Self { authored: BTreeSet::new(), ..self.clone() }
    }

    /// A win that is proved replaces a worse one. One that cannot be checked only fills a gap.
    fn add_wins_of(&mut self, other: &Self, check: impl Fn(&LevelKey, &str) -> WinCheck) {
        for (key, Record { best, best_led, hints_seen, .. }) in &other.levels {
            let seen = &mut self.levels.entry(key.clone()).or_default().hints_seen;
            *seen = *hints_seen.max(seen);
            for (moves, finder) in [(best, Finder::Player), (best_led, Finder::Solver)] {
                let mine = self.levels.entry(key.clone()).or_default().best_by(finder);
                // A record does not name its mode, but only a rope's moves are saved with counts.
                let is_rope = moves.contains(|c: char| c.is_ascii_digit());
                let is_taken =
                    is_better(if is_rope { Mode::Rope } else { Mode::Wire }, moves, mine)
                        && match check(key, moves) {
                            WinCheck::Wins => true,
                            WinCheck::Fails => false,
                            WinCheck::Unknown => mine.is_empty(),
                        };
                if is_taken {
                    mine.clone_from(moves);
                }
            }
        }
        self.drop_empty_records();
        self.endless = self.endless.max(other.endless);
        other.series.iter().for_each(|(&series, &number)| self.pass(series, number));
    }

    fn edit(&mut self, key: &LevelKey, edit: impl FnOnce(&mut Record)) {
        edit(self.levels.entry(key.clone()).or_default());
        self.drop_empty_records();
    }

    fn drop_empty_records(&mut self) {
        self.levels.retain(|_, record| *record != Record::default());
    }
}

/// Whether `moves` can be read, and are fewer than those of `best`, which may be empty.
fn is_better(mode: Mode, moves: &str, best: &str) -> bool {
    let count = |moves: &str| count_moves(mode, moves).filter(|&count| count > 0);
    count(moves).is_some_and(|new| count(best).is_none_or(|old| new < old))
}

/// A record does not say which moves its puzzle has, so all are read. Hand-overs do not count.
fn count_moves(mode: Mode, text: &str) -> Option<usize> {
    moves::count(mode, moves::MoveSet { hand_over: true, tug: true }, text).ok()
}

/// FNV-1a, in hexadecimal. Saved files are keyed by it, so it must never change.
pub(crate) fn fingerprint(bytes: &[u8]) -> String {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, step))
}
