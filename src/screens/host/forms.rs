//! How public types are serialised for a worker. They do not implement serde themselves, because
//! the format would then be part of the public API.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::level::{Puzzle, Tile};
use crate::solve::Count;

/// A puzzle that is serialised as its TOML text.
#[derive(Debug)]
pub(crate) struct SentPuzzle(pub Box<Puzzle>);

impl From<Puzzle> for SentPuzzle {
    fn from(puzzle: Puzzle) -> Self {
        Self(Box::new(puzzle))
    }
}

impl Serialize for SentPuzzle {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.0.to_toml().serialize(to)
    }
}

impl<'de> Deserialize<'de> for SentPuzzle {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        String::deserialize(from)?.parse::<Puzzle>().map(Self::from).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Count")]
pub(super) enum SentCount {
    Exactly(u64),
    AtLeast(u64),
    Endless,
}

pub(super) fn to_glyph<S: Serializer>(tile: &Tile, to: S) -> Result<S::Ok, S::Error> {
    tile.glyph().serialize(to)
}

pub(super) fn from_glyph<'de, D: Deserializer<'de>>(from: D) -> Result<Tile, D::Error> {
    Tile::from_glyph(char::deserialize(from)?).ok_or(D::Error::custom("no such tile"))
}
