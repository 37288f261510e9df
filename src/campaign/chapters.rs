//! Files as chapters of levels: a folder is a chapter, on a disk or in a zip.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::{Path, PathBuf};

use crate::level::collection::{Heading, is_zip_name};
use crate::level::opened::{Entry, Opened};
use crate::level::{Mode, Puzzle, PuzzleError, group_by_folder};
use crate::save::{Finder, LevelKey, PathKind, Progress, Storage};
use crate::save::{Identities, TrackedFile};

/// Where a chapter is from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    /// The campaign: a chapter for each room of the house.
    House,
    /// The built-in levels that are no longer in the house.
    Archive,
    /// What was named on the command line.
    Opened,
    Own,
    /// Pasted, or dropped on the window.
    Received,
    Deleted,
    /// Unsaved work from the editor.
    Drafts,
}

/// A level's part in the campaign. In any other collection, all are on the main path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Track {
    Main,
    /// An optional side door, in a chapter's subfolder `hard`.
    Hard,
    /// An optional rope level.
    Grounds,
}

#[derive(Clone)]
pub(crate) struct Level {
    pub track: Track,
    pub name: String,
    /// The file or zip that holds it.
    pub holder: Option<TrackedFile>,
    pub puzzle: Result<(Puzzle, LevelKey), PuzzleError>,
}

#[derive(Clone)]
pub(crate) struct Chapter {
    pub heading: Heading,
    pub levels: Vec<Level>,
    pub shelf: Shelf,
    /// For a chapter in a zip, this is the zip's path followed by the folder within it.
    pub folder: PathBuf,
}

impl Shelf {
    /// The shelf's folder in the player's data. A shelf that has none gives the player's own.
    pub fn root(self, storage: &dyn Storage) -> PathBuf {
        storage.real_path(&match self {
            Self::Received => storage.home().received(),
            Self::Deleted => storage.home().deleted(),
            Self::Drafts => storage.home().drafts(),
            Self::House | Self::Archive | Self::Opened | Self::Own => storage.home().puzzles(),
        })
    }

    /// Deleted puzzles and drafts are listed, but are no part of any run of levels or any tally.
    pub fn is_played(self) -> bool {
        !matches!(self, Self::Deleted | Self::Drafts)
    }

    /// The heading for the shelf's files that are in no subfolder.
    pub(super) fn heading(self) -> Heading {
        let (title, note) = match self {
            Self::Received => ("Sent to you", "What you have pasted or dropped on the window."),
            Self::Deleted => ("Deleted", "They can be brought back."),
            Self::Drafts => ("Unsaved drafts", "Open one to save or discard it."),
            Self::House | Self::Archive | Self::Opened | Self::Own => {
                ("Your puzzles", "What you have saved from the editor.")
            }
        };
        Heading { title: title.into(), note: note.into() }
    }
}

impl Level {
    fn new(entry: Entry, holder: Option<TrackedFile>) -> Self {
        let stem = stem_of(&entry.path);
        let puzzle = entry.puzzle();
        let name = puzzle.as_ref().map_or(stem, |puzzle| puzzle.title.clone());
        Self { track: Track::Main, name, holder, puzzle: puzzle.map(with_key) }
    }

    /// Its own file, if it has one to edit.
    pub fn file(&self) -> Option<&TrackedFile> {
        self.holder.as_ref().filter(|holder| !is_zip_name(&holder.path))
    }

    pub fn set(&mut self, puzzle: Puzzle) {
        self.name = puzzle.title.clone();
        self.puzzle = Ok(with_key(puzzle));
    }

    pub fn best(&self, progress: &Progress) -> Option<usize> {
        let (puzzle, key) = self.puzzle.as_ref().ok()?;
        progress.best(key, puzzle.mode)
    }

    pub fn key(&self) -> Option<&LevelKey> {
        self.puzzle.as_ref().ok().map(|(_, key)| key)
    }

    /// Whether it has been won without the solver's help.
    pub fn has_star(&self, progress: &Progress) -> bool {
        self.own_best(progress).is_some()
    }

    /// Whether it has been won in par without the solver's help.
    pub fn has_par(&self, progress: &Progress) -> bool {
        let par = self.puzzle.as_ref().ok().and_then(|(puzzle, _)| puzzle.par());
        self.own_best(progress).zip(par).is_some_and(|(best, par)| best <= par)
    }

    fn own_best(&self, progress: &Progress) -> Option<usize> {
        let (puzzle, key) = self.puzzle.as_ref().ok()?;
        progress.best_by(Finder::Player, key, puzzle.mode)
    }

    pub(super) fn is_rope(&self) -> bool {
        self.puzzle.as_ref().is_ok_and(|(puzzle, _)| puzzle.mode == Mode::Rope)
    }
}

impl Chapter {
    pub fn is_built_in(&self) -> bool {
        matches!(self.shelf, Shelf::House | Shelf::Archive)
    }

    pub fn main_path(&self) -> impl Iterator<Item = &Level> {
        self.levels.iter().filter(|level| level.track == Track::Main)
    }
}

fn with_key(puzzle: Puzzle) -> (Puzzle, LevelKey) {
    let key = LevelKey::of(&puzzle);
    (puzzle, key)
}

pub(super) fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// What `files` hold, each with the file that it is from.
pub(super) fn read(files: &[PathBuf], storage: &dyn Storage) -> Vec<(Entry, Option<TrackedFile>)> {
    let identities = Identities::read(storage);
    let entries = |file: &PathBuf| {
        // A code on the command line is in no file.
        let holder = (storage.kind(file) != PathKind::Missing)
            .then(|| identities.track(&storage.real_path(file)));
        let entries = Opened::new(file, storage.read_puzzle(file)).into_entries();
        entries.into_iter().map(move |entry| (entry, holder.clone()))
    };
    files.iter().flat_map(entries).collect()
}

/// Groups `entries`, which are in playing order, into chapters. A folder with no level is kept,
/// since its heading may name a collection.
pub(super) fn gather(
    entries: impl IntoIterator<Item = (Entry, Option<TrackedFile>)>,
    shelf: Shelf,
) -> Vec<Chapter> {
    let read_level = |entry, holder| Ok::<_, Infallible>(Level::new(entry, holder));
    let Ok(folders) = group_by_folder(entries, read_level, |heading, error| {
        heading.note = format!("chapter.toml: {}", error.problems()[0]);
        Ok(())
    });
    folders
        .into_iter()
        .map(|folder| Chapter {
            heading: folder.heading(),
            levels: folder.puzzles,
            shelf,
            folder: folder.path,
        })
        .collect()
}

/// Puts the name of its collection in front of each chapter's title, since many collections share
/// the folder `root`.
pub(super) fn name_collections(chapters: &mut [Chapter], root: &Path) {
    let titles: BTreeMap<_, _> = chapters
        .iter()
        .map(|chapter| (chapter.folder.clone(), chapter.heading.title.clone()))
        .collect();
    for Chapter { heading, folder, .. } in chapters {
        let above: Vec<_> = folder
            .ancestors()
            .skip(1)
            .take_while(|above| *above != root && above.starts_with(root))
            .collect();
        let titled = above.iter().find_map(|above| titles.get(*above).cloned());
        let named = above.last().map(|top| Heading::of_folder(top).title);
        if let Some(collection) = titled.or(named).filter(|name| *name != heading.title) {
            heading.title = format!("{collection}: {}", heading.title);
        }
    }
}
