//! What the player has done, as move strings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::level::{Mode, Puzzle, moves};

/// Names a puzzle by its rules and map, so that renaming or retitling it keeps its progress.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct LevelKey(String);

impl LevelKey {
    pub fn of(puzzle: &Puzzle) -> Self {
        Self(fingerprint(puzzle.rules_toml().as_bytes()))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Record {
    #[serde(skip_serializing_if = "String::is_empty")]
    best: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    attempt: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    /// The level that was last played.
    pub current: Option<LevelKey>,
    /// How many puzzles of endless mode are behind the player.
    pub endless: u32,
    /// Files saved from the editor, which level select lists.
    pub authored: BTreeSet<PathBuf>,
    levels: BTreeMap<LevelKey, Record>,
}

impl Progress {
    /// The number of moves or ticks in the best win.
    pub fn best(&self, key: &LevelKey, mode: Mode) -> Option<usize> {
        let best = &self.levels.get(key)?.best;
        count_moves(mode, best).filter(|&count| count > 0)
    }

    /// Puts endless mode's puzzle `seed` behind the player.
    pub fn pass_endless(&mut self, seed: u32) {
        self.endless = self.endless.max(seed);
    }

    pub fn attempt(&self, key: &LevelKey) -> &str {
        self.levels.get(key).map_or("", |record| &record.attempt)
    }

    pub fn set_attempt(&mut self, key: &LevelKey, moves: &str) {
        self.levels.entry(key.clone()).or_default().attempt = moves.to_owned();
        self.levels.retain(|_, record| *record != Record::default());
    }

    pub fn add_win(&mut self, key: &LevelKey, mode: Mode, moves: &str) {
        let count = count_moves(mode, moves).unwrap_or(usize::MAX);
        if self.best(key, mode).is_none_or(|best| count < best) {
            self.levels.entry(key.clone()).or_default().best = moves.to_owned();
        }
        self.set_attempt(key, "");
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
