//! The levels on offer: the built-in campaign and the author's own, or a folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::chapters::{self, Chapter, Level, Shelf};
use crate::level::PuzzleError;
use crate::level::collection::{CHAPTER_FILE, is_toml, natural_order};
use crate::level::opened::Entry;
use crate::save::{PathKind, Progress, Storage};

static CAMPAIGN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/puzzles");
/// How many unsolved levels of an open chapter can be played.
const OPEN_AT_ONCE: usize = 3;

/// A chapter and a level within it.
pub(crate) type LevelId = (usize, usize);

#[derive(Default)]
pub(crate) struct Library {
    pub chapters: Vec<Chapter>,
    /// The folder or file that was opened, if this is not the campaign.
    root: Option<PathBuf>,
}

impl Library {
    pub fn campaign() -> Self {
        let files = CAMPAIGN.dirs().flat_map(Dir::files).filter(|file| is_toml(file.path()));
        let mut files: Vec<_> = files.collect();
        files.sort_by(|a, b| natural_order(a.path(), b.path()));
        let entries = files
            .iter()
            .map(|file| Entry { path: file.path().into(), bytes: Ok(file.contents().into()) });
        Self {
            chapters: chapters::gather(entries.map(|entry| (entry, None)), Shelf::BuiltIn),
            root: None,
        }
    }

    /// A folder, a zip, a file or a code. Some level of it can be played.
    pub fn open(path: &Path, storage: &dyn Storage) -> Result<Self, PuzzleError> {
        let mut files = storage.puzzle_files(path);
        files.retain(|file| file == path || is_toml(file));
        let mut chapters = chapters::gather(chapters::read(&files, storage), Shelf::Opened);
        chapters.retain(|chapter| !chapter.levels.is_empty());
        let library = Self { chapters, root: Some(path.to_owned()) };
        if library.levels().any(|level| level.puzzle.is_ok()) {
            return Ok(library);
        }
        let error = library.levels().find_map(|level| level.puzzle.clone().err());
        let mend = "name a .toml file, or a folder or zip of them";
        Err(error.unwrap_or(PuzzleError::whole("there is no puzzle here", mend).in_file(path)))
    }

    pub fn is_campaign(&self) -> bool {
        self.chapters.first().is_some_and(Chapter::is_built_in)
    }

    /// Reads afresh all that is not built in: the opened folder, or the player's own shelves.
    pub fn refresh(&mut self, storage: &dyn Storage, progress: &Progress) {
        if let Some(root) = &self.root {
            if storage.kind(root) != PathKind::Stream
                && let Ok(fresh) = Self::open(root, storage)
            {
                *self = fresh;
            }
            return;
        }
        self.chapters.retain(Chapter::is_built_in);
        let [own, received, deleted] =
            [Shelf::Own, Shelf::Received, Shelf::Deleted].map(|shelf| shelf.root(storage));
        let is_shelved =
            |file: &PathBuf| [&own, &received, &deleted].iter().any(|root| file.starts_with(root));
        let elsewhere = progress
            .authored
            .iter()
            .map(|file| storage.real_path(file))
            .filter(|file| !is_shelved(file));
        self.add_shelf(Shelf::Own, elsewhere.collect(), storage);
        self.add_shelf(Shelf::Received, Vec::new(), storage);
        self.add_shelf(Shelf::Deleted, Vec::new(), storage);
        self.chapters.retain(|chapter| !chapter.levels.is_empty());
    }

    /// The files from `elsewhere` join the shelf's loose ones.
    fn add_shelf(&mut self, shelf: Shelf, elsewhere: Vec<PathBuf>, storage: &dyn Storage) {
        let root = shelf.root(storage);
        let gather = |mut files: Vec<PathBuf>| {
            files.retain(|file| storage.kind(file) == PathKind::File);
            files.sort_by(|a, b| natural_order(a, b));
            files.dedup();
            chapters::gather(chapters::read(&files, storage), shelf)
        };
        let mut shelved = gather(storage.puzzle_files(&root));
        chapters::name_collections(&mut shelved, &root);
        let mut loose =
            Chapter { heading: shelf.heading(), levels: Vec::new(), shelf, folder: root.clone() };
        for chapter in
            shelved.extract_if(.., |chapter| chapter.folder == root || shelf == Shelf::Deleted)
        {
            if shelf != Shelf::Deleted && storage.exists(&root.join(CHAPTER_FILE)) {
                loose.heading = chapter.heading;
            }
            loose.levels.extend(chapter.levels);
        }
        loose.levels.extend(gather(elsewhere).into_iter().flat_map(|chapter| chapter.levels));
        self.chapters.push(loose);
        self.chapters.extend(shelved);
    }

    /// The levels that are in the file or folder `path`.
    pub fn held_in(&self, path: &Path) -> Vec<LevelId> {
        let is_in =
            |level: &Level| level.holder.as_ref().is_some_and(|holder| holder.starts_with(path));
        self.with_ids().filter(|(_, level)| is_in(level)).map(|(id, _)| id).collect()
    }

    fn with_ids(&self) -> impl Iterator<Item = (LevelId, &Level)> {
        self.chapters.iter().enumerate().flat_map(|(index, chapter)| {
            chapter.levels.iter().enumerate().map(move |(place, level)| ((index, place), level))
        })
    }

    pub fn level(&self, (chapter, place): LevelId) -> Option<&Level> {
        self.chapters.get(chapter)?.levels.get(place)
    }

    pub fn level_mut(&mut self, (chapter, place): LevelId) -> Option<&mut Level> {
        self.chapters.get_mut(chapter)?.levels.get_mut(place)
    }

    pub fn levels(&self) -> impl Iterator<Item = &Level> {
        self.chapters.iter().flat_map(|chapter| &chapter.levels)
    }

    /// How many more levels of the chapter before must be solved to open this one: half in all.
    /// Rope levels need no earlier lesson.
    pub fn wins_owed(&self, index: usize, progress: &Progress) -> usize {
        let chapter = &self.chapters[index];
        let before = self.chapters[..index]
            .last()
            .filter(|_| chapter.is_built_in() && !chapter.levels[0].is_rope());
        before.map_or(0, |before| (before.levels.len() / 2).saturating_sub(before.solved(progress)))
    }

    pub fn chapter_is_open(&self, index: usize, progress: &Progress) -> bool {
        self.wins_owed(index, progress) == 0
    }

    /// The first level that is not built in.
    pub fn first_authored(&self) -> Option<LevelId> {
        self.chapters.iter().position(|chapter| !chapter.is_built_in()).map(|chapter| (chapter, 0))
    }

    pub fn is_open(&self, (index, place): LevelId, progress: &Progress) -> bool {
        let chapter = &self.chapters[index];
        let unsolved = |level: &&Level| level.best(progress).is_none();
        !chapter.is_built_in()
            || chapter.levels[place].best(progress).is_some()
            || self.chapter_is_open(index, progress)
                && chapter.levels[..place].iter().filter(unsolved).count() < OPEN_AT_ONCE
    }

    /// Each level that can be played, in order.
    fn playable<'a>(
        &'a self,
        progress: &'a Progress,
    ) -> impl Iterator<Item = (LevelId, &'a Level)> {
        self.with_ids().filter(|&(id, level)| {
            let is_kept = self.chapters[id.0].shelf != Shelf::Deleted;
            is_kept && level.puzzle.is_ok() && self.is_open(id, progress)
        })
    }

    /// The open level after `id`, unless that would jump over a chapter that is still shut.
    pub fn after(&self, id: LevelId, progress: &Progress) -> Option<LevelId> {
        let next = self.playable(progress).map(|(id, _)| id).find(|&other| other > id)?;
        (id.0 + 1..next.0).all(|between| self.chapter_is_open(between, progress)).then_some(next)
    }

    /// The level last played if there is more to do in it; otherwise the next that is unsolved.
    pub fn current(&self, progress: &Progress) -> Option<LevelId> {
        let key_of = |level: &'_ Level| level.puzzle.as_ref().ok().map(|(_, key)| key.clone());
        let last = self.playable(progress).find(|(_, level)| key_of(level) == progress.current);
        let under_way = last.filter(|_| {
            progress.current.as_ref().is_some_and(|key| !progress.attempt(key).is_empty())
        });
        let unsolved =
            || self.playable(progress).filter(|(_, level)| level.best(progress).is_none());
        let later = unsolved().find(|(id, _)| last.is_some_and(|(last, _)| *id >= last));
        under_way
            .or(later)
            .or(unsolved().next())
            .or(last)
            .or(self.playable(progress).next())
            .map(|(id, _)| id)
    }

    /// The campaign's last wire puzzle, which the ending follows.
    pub fn is_finale(&self, id: LevelId) -> bool {
        let last = self
            .chapters
            .iter()
            .rposition(|chapter| chapter.is_built_in() && !chapter.levels[0].is_rope());
        last.is_some_and(|last| id == (last, self.chapters[last].levels.len() - 1))
    }

    /// How many levels are solved, how many at par, and how many there are.
    pub fn tally(&self, progress: &Progress) -> (usize, usize, usize) {
        let counted =
            self.chapters.iter().filter(|chapter| chapter.is_built_in() == self.is_campaign());
        counted.flat_map(|chapter| &chapter.levels).fold((0, 0, 0), |(solved, par, all), level| {
            (
                solved + usize::from(level.best(progress).is_some()),
                par + usize::from(level.is_at_par(progress)),
                all + 1,
            )
        })
    }
}
