//! The document with its undo history, and what the reader makes of it.

use std::collections::VecDeque;

use crate::grid::Extent;
use crate::level::Document;
use crate::level::{Board, Key, MAX_SIDE, Mode, Puzzle, PuzzleError, Tile};

/// Past this much history, the oldest steps are forgotten.
const HISTORY_BYTES: usize = 256 << 20;

pub(super) struct Draft {
    pub document: Document,
    /// Ahead of the document while a stroke is under way.
    pub board: Board,
    pub text: String,
    pub puzzle: Result<Puzzle, PuzzleError>,
    /// What to tell the author of the last thing that they did.
    pub remark: Option<String>,
    undo: VecDeque<String>,
    redo: Vec<String>,
}

impl Draft {
    /// The reader's error, for a text that the editor cannot show without losing some of it.
    pub fn new(text: &str) -> Result<Self, PuzzleError> {
        let puzzle = text.parse::<Puzzle>();
        let Some(document) = Document::parse(text) else {
            return Err(puzzle.err().unwrap_or(PuzzleError::whole(
                "the editor cannot show this file",
                "edit it as text",
            )));
        };
        let (board, text) = (document.board(), text.to_owned());
        Ok(Self {
            document,
            board,
            text,
            puzzle,
            remark: None,
            undo: VecDeque::new(),
            redo: Vec::new(),
        })
    }

    /// Makes one step of history from `edit` and any painting since the last.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Document)) {
        let mut document = self.document.clone();
        if self.board != document.board() {
            document.set_board(&self.board);
        }
        edit(&mut document);
        let text = document.text();
        if text != self.document.text() {
            self.replace(&text);
        }
    }

    pub fn replace(&mut self, text: &str) {
        if let Some(old) = self.show(text) {
            self.undo.push_back(old);
            self.redo.clear();
        }
        while self.undo.len() * self.text.len() > HISTORY_BYTES {
            self.undo.pop_front();
        }
    }

    pub fn undo(&mut self) {
        let newer = self.undo.pop_back().and_then(|text| self.show(&text));
        self.redo.extend(newer);
    }

    pub fn redo(&mut self) {
        let older = self.redo.pop().and_then(|text| self.show(&text));
        self.undo.extend(older);
    }

    /// Keeps the top left. New cells are floor.
    pub fn resize(&mut self, width: i32, height: i32) {
        let side = |side: i32| side.clamp(1, MAX_SIDE as i32);
        let (old, extent) =
            (&self.board, Extent { width: side(width), height: side(height), wrap: false });
        self.board = Board::from_fn(extent, |cell| {
            old.extent.index(cell).map_or(Tile::Floor, |_| old.tile(cell))
        });
        self.edit(|_| {});
    }

    /// The other mode's keys and solution go, as they would be mistakes.
    pub fn switch_mode(&mut self) {
        self.edit(|document| {
            let mode = if document.mode() == Mode::Wire { Mode::Rope } else { Mode::Wire };
            let gone = Key::all().filter(|key| !key.applies_to(mode));
            gone.chain([Key::Solution, Key::Wrap]).for_each(|key| document.remove(key));
            if mode == Mode::Rope {
                document.set(Key::Mode, "rope".into())
            } else {
                document.remove(Key::Mode)
            }
        });
    }

    /// Returns the text that it replaced.
    fn show(&mut self, text: &str) -> Option<String> {
        let Self { document, board, text, puzzle, .. } = Self::new(text).ok()?;
        self.document = document;
        self.board = board;
        self.puzzle = puzzle;
        Some(std::mem::replace(&mut self.text, text))
    }
}
