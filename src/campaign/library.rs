//! The levels on offer: the built-in campaign and the author's own, or a folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, File, include_dir};

use super::chapters::{self, Chapter, Level, Shelf, Track};
use crate::level::PuzzleError;
use crate::level::collection::{CHAPTER_FILE, is_toml, natural_order};
use crate::level::opened::Entry;
use crate::save::{PathKind, Progress, Storage, TrackedFile};

static CAMPAIGN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/puzzles");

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
        let folders = CAMPAIGN.dirs().flat_map(|chapter| chapter.dirs().chain([chapter]));
        let mut files: Vec<_> =
            folders.flat_map(Dir::files).filter(|file| is_toml(file.path())).collect();
        files.sort_by(|a, b| natural_order(a.path(), b.path()));
        let entry =
            |file: &File<'_>| Entry { path: file.path().into(), bytes: Ok(file.contents().into()) };
        let mut chapters = Vec::<Chapter>::new();
        for mut folder in
            chapters::gather(files.into_iter().map(|file| (entry(file), None)), Shelf::House)
        {
            match chapters.last_mut() {
                _ if folder.levels.is_empty() => {}
                _ if folder.folder.starts_with("archive") => {
                    chapters.push(Chapter { shelf: Shelf::Archive, ..folder })
                }
                Some(chapter) if folder.folder.ends_with("hard") => chapter.levels.extend(
                    folder.levels.into_iter().map(|level| Level { track: Track::Hard, ..level }),
                ),
                _ => {
                    let ropes = folder.levels.iter_mut().filter(|level| level.is_rope());
                    ropes.for_each(|level| level.track = Track::Grounds);
                    chapters.push(folder);
                }
            }
        }
        Self { chapters, root: None }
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
        let help = "name a .toml file, or a folder or zip of them";
        Err(error.unwrap_or(PuzzleError::whole("there is no puzzle here", help).in_file(path)))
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
        let roots = [Shelf::Own, Shelf::Received, Shelf::Deleted].map(|shelf| shelf.root(storage));
        let is_shelved = |file: &PathBuf| roots.iter().any(|root| file.starts_with(root));
        let elsewhere = progress
            .authored
            .iter()
            .map(|file| storage.real_path(file))
            .filter(|file| !is_shelved(file));
        self.add_shelf(Shelf::Drafts, Vec::new(), storage);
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
        let is_in = |level: &Level| {
            level.holder.as_ref().is_some_and(|holder| holder.path.starts_with(path))
        };
        self.with_ids().filter(|(_, level)| is_in(level)).map(|(id, _)| id).collect()
    }

    /// The first level that is in `file`, wherever that was when the list was read.
    pub fn find(&self, file: &TrackedFile) -> Option<LevelId> {
        let is_in = |level: &Level| level.holder.as_ref().is_some_and(|held| held.id == file.id);
        self.with_ids().find(|(_, level)| is_in(level)).map(|(id, _)| id)
    }

    pub fn is_in_house(&self, (chapter, _): LevelId) -> bool {
        self.chapters.get(chapter).is_some_and(|chapter| chapter.shelf == Shelf::House)
    }

    pub fn with_ids(&self) -> impl Iterator<Item = (LevelId, &Level)> {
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

    /// The first level that is not built in.
    pub fn first_authored(&self) -> Option<LevelId> {
        self.chapters.iter().position(|chapter| !chapter.is_built_in()).map(|chapter| (chapter, 0))
    }
}
