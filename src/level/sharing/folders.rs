//! Groups a collection's files by folder. Each folder is a chapter, on a disk or in a zip.

use std::path::PathBuf;

use super::collection::{Heading, is_chapter_file};
use super::opened::Entry;
use crate::level::PuzzleError;

/// One folder's own files, without those of its subfolders.
pub(crate) struct Folder<T> {
    pub path: PathBuf,
    /// What its `chapter.toml` says. Both texts are empty if it has none.
    pub written: Heading,
    pub puzzles: Vec<T>,
}

impl<T> Folder<T> {
    /// The written heading, with the folder's name in place of a missing title.
    pub fn heading(&self) -> Heading {
        let mut heading = self.written.clone();
        if heading.title.is_empty() {
            heading.title = Heading::of_folder(&self.path).title;
        }
        heading
    }
}

/// Groups `entries`, which must be in playing order. Each comes with any data of the caller's own.
///
/// `read_puzzle` converts each puzzle file, and `on_bad_heading` handles each `chapter.toml` that
/// cannot be read. An error from either stops the grouping, and later entries are not read.
pub(crate) fn group_by_folder<Data, T, E>(
    entries: impl IntoIterator<Item = (Entry, Data)>,
    mut read_puzzle: impl FnMut(Entry, Data) -> Result<T, E>,
    mut on_bad_heading: impl FnMut(&mut Heading, PuzzleError) -> Result<(), E>,
) -> Result<Vec<Folder<T>>, E> {
    let mut folders = Vec::<Folder<T>>::new();
    for (entry, data) in entries {
        let path = entry.path.parent().unwrap_or(&entry.path);
        let Folder { written, puzzles, .. } = match folders.last_mut() {
            Some(folder) if folder.path == path => folder,
            _ => folders.push_mut(Folder {
                path: path.into(),
                written: Heading::default(),
                puzzles: Vec::new(),
            }),
        };
        if !is_chapter_file(&entry.path) {
            puzzles.push(read_puzzle(entry, data)?);
        } else if let Err(error) = entry.bytes.and_then(|bytes| written.read(&entry.path, &bytes)) {
            on_bad_heading(written, error)?;
        }
    }
    Ok(folders)
}
