//! The document with its undo history, and what the reader makes of it.

use std::collections::VecDeque;

use crate::grid::{Cell, Direction, Extent};
use crate::level::transform::{Transform, transformed};
use crate::level::{Board, Document, FileKey, MAX_SIDE, Mode, PHYSICS, Puzzle, PuzzleError};
use crate::scene::font::capitalised;
use crate::screens::editor::canvas::gesture::reframed;

/// Past this much history, the oldest steps are forgotten.
const HISTORY_BYTES: usize = 256 << 20;

pub(crate) struct Draft {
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
    /// Fails with the reader's error if the editor cannot show `text` without losing some of it.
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
        self.reframe(Cell::new(0, 0), width, height);
    }

    /// Moves one side of the map out by so many cells.
    pub fn grow(&mut self, side: Direction, by: i32) {
        let (Extent { width, height, .. }, (x, y)) = (self.board.extent, side.offset());
        let corner = Cell::new(x.min(0) * by, y.min(0) * by);
        self.reframe(corner, width + x.abs() * by, height + y.abs() * by);
    }

    /// Takes the map, length and solution of another version, as one step of history.
    pub fn adopt(&mut self, other: &Puzzle) {
        let old_length = self.puzzle.as_ref().ok().and_then(|puzzle| puzzle.length);
        self.board = reframed(&other.board, Cell::new(0, 0), self.board.extent);
        self.edit(|document| {
            if let Some(length) = other.length.filter(|_| other.length != old_length) {
                document.set(FileKey::Length, length.into());
            }
            if let Some(solution) = other.solution() {
                document.set(FileKey::Solution, solution.into());
            }
        });
    }

    pub fn transform(&mut self, how: Transform) {
        match transformed(&self.text, how) {
            Ok(text) if text == self.text => {}
            Ok(text) => self.replace(&text),
            Err(error) => self.remark = Some(capitalised(&error.problems()[0].to_string()) + "."),
        }
    }

    fn reframe(&mut self, corner: Cell, width: i32, height: i32) {
        if [width, height].iter().all(|side| (1..=MAX_SIDE as i32).contains(side)) {
            self.board = reframed(&self.board, corner, Extent { width, height, wrap: false });
            self.edit(|_| {});
        }
    }

    /// The other mode's keys and solution go, as they would be mistakes.
    pub fn switch_mode(&mut self) {
        if self.document.get(FileKey::Solution).is_some() {
            self.remark = Some(
                "The stored solution was for the other mode, so it is gone. Undo brings it back."
                    .into(),
            );
        }
        self.edit(|document| {
            let mode = if document.mode() == Mode::Wire { Mode::Rope } else { Mode::Wire };
            let gone = FileKey::all().filter(|key| !key.applies_to(mode));
            gone.chain([FileKey::Solution, FileKey::Wrap]).for_each(|key| document.remove(key));
            if mode == Mode::Rope {
                document.set(FileKey::Mode, "rope".into());
                document.set(FileKey::Physics, i64::from(PHYSICS).into());
            } else {
                document.remove(FileKey::Mode)
            }
        });
    }

    /// Makes `text` the draft without touching the history, and returns the text that it replaced.
    fn show(&mut self, text: &str) -> Option<String> {
        let Self { document, board, text, puzzle, .. } = Self::new(text).ok()?;
        self.document = document;
        self.board = board;
        self.puzzle = puzzle;
        Some(std::mem::replace(&mut self.text, text))
    }
}
