//! Tiles as text: rows of glyphs, just as a file has them.

use itertools::Itertools;

use crate::level::transform::{Transform, transformed};
use crate::level::{Board, Document, decode};

pub(crate) fn text_of(tiles: &Board) -> String {
    tiles.rows().join("\n") + "\n"
}

/// From rows of glyphs, or from a whole file.
pub(crate) fn tiles_in(text: &str) -> Option<Board> {
    let text = decode(text.as_bytes()).ok()?;
    let rows = || Document::parse(&decode(as_file(&text).as_bytes()).ok()?);
    Some(Document::parse(&text).or_else(rows)?.board())
}

pub(crate) fn transform(tiles: &Board, how: Transform) -> Board {
    let text = transformed(&as_file(&text_of(tiles)), how).ok();
    text.and_then(|text| tiles_in(&text)).unwrap_or(tiles.clone())
}

fn as_file(rows: &str) -> String {
    format!("map = '''\n{rows}\n'''")
}
