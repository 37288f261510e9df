//! Reads a whole collection into memory, grouped into chapters.

use std::path::{Path, PathBuf};

use super::collection::Heading;
use super::folders::group_by_folder;
use super::input::PathContents;
use super::opened::Entry;
use crate::level::{Puzzle, PuzzleError};

/// The puzzles of a folder or a zip, in playing order. It is never empty.
///
/// ```
/// let campaign = tautline::Collection::load("puzzles")?;
/// let (path, first) = campaign.puzzles().next().unwrap();
/// assert!(path.ends_with("01-cellar/01-plug-in.toml"));
/// assert_eq!(first.title(), "Plug in");
/// # Ok::<(), tautline::PuzzleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Collection {
    chapters: Vec<Chapter>,
}

/// One folder of a [`Collection`], without its subfolders.
#[derive(Clone, Debug)]
pub struct Chapter {
    heading: Heading,
    puzzles: Vec<(PathBuf, Puzzle)>,
}

impl Collection {
    /// Reads what `tautline check` would: a folder and its subfolders, a zip, codes, or one puzzle.
    ///
    /// # Errors
    /// When there is no puzzle there, or for the first file that cannot be read or has mistakes.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, PuzzleError> {
        let entries = PathContents::open(path.as_ref(), drop).entries().map(|entry| (entry, ()));
        let read_puzzle = |entry: Entry, ()| Ok((entry.path.clone(), entry.puzzle()?));
        let chapters: Vec<_> = group_by_folder(entries, read_puzzle, |_, error| Err(error))?
            .into_iter()
            .map(|folder| Chapter { heading: folder.heading(), puzzles: folder.puzzles })
            .collect();
        if chapters.iter().all(|chapter| chapter.puzzles.is_empty()) {
            let error = PuzzleError::whole("there is no puzzle here", "name a folder of puzzles");
            return Err(error.in_file(path.as_ref()));
        }
        Ok(Self { chapters })
    }

    /// Every puzzle with its path. A path inside a zip starts with the zip's path, as in
    /// `pack.zip/a.toml`.
    pub fn puzzles(&self) -> impl Iterator<Item = (&Path, &Puzzle)> {
        self.chapters.iter().flat_map(Chapter::puzzles)
    }

    /// Each folder that has a puzzle or a `chapter.toml`.
    pub fn chapters(&self) -> &[Chapter] {
        &self.chapters
    }
}

impl Chapter {
    /// The title in its `chapter.toml`; without one, the folder's name.
    pub fn title(&self) -> &str {
        &self.heading.title
    }

    /// The note in its `chapter.toml`; empty if there is none.
    pub fn note(&self) -> &str {
        &self.heading.note
    }

    /// The chapter's puzzles with their paths, not counting those of subfolders.
    pub fn puzzles(&self) -> impl ExactSizeIterator<Item = (&Path, &Puzzle)> {
        self.puzzles.iter().map(|(path, puzzle)| (path.as_path(), puzzle))
    }
}
