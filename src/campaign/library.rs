//! The levels on offer: the built-in campaign and the author's own, or a folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::level::collection::{Heading, is_chapter_file, is_toml, natural_order};
use crate::level::{Mode, Puzzle, PuzzleError};
use crate::save::{LevelKey, PathKind, Progress, Storage};

static CAMPAIGN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/puzzles");
/// How many unsolved levels of an open chapter can be played.
const OPEN_AT_ONCE: usize = 3;

/// A chapter and a level within it.
pub(crate) type LevelId = (usize, usize);

pub(crate) struct Level {
    pub name: String,
    /// `None` for a built-in level.
    pub path: Option<PathBuf>,
    pub puzzle: Result<(Puzzle, LevelKey), PuzzleError>,
}

pub(crate) struct Chapter {
    pub heading: Heading,
    pub levels: Vec<Level>,
    pub built_in: bool,
}

#[derive(Default)]
pub(crate) struct Library {
    pub chapters: Vec<Chapter>,
    /// The folder or file that was opened, if this is not the campaign.
    root: Option<PathBuf>,
}

impl Level {
    fn new(path: &Path, bytes: Result<Vec<u8>, PuzzleError>, built_in: bool) -> Self {
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let puzzle = bytes.and_then(|bytes| Puzzle::from_file(path, &bytes));
        Self {
            name: puzzle.as_ref().map_or_else(|_| stem(), |puzzle| puzzle.title.clone()),
            path: (!built_in).then(|| path.to_owned()),
            puzzle: puzzle.map(with_key),
        }
    }

    pub fn set(&mut self, puzzle: Puzzle) {
        self.name = puzzle.title.clone();
        self.puzzle = Ok(with_key(puzzle));
    }

    pub fn best(&self, progress: &Progress) -> Option<usize> {
        let (puzzle, key) = self.puzzle.as_ref().ok()?;
        progress.best(key, puzzle.mode)
    }

    pub fn is_at_par(&self, progress: &Progress) -> bool {
        let par = self.puzzle.as_ref().ok().and_then(|(puzzle, _)| puzzle.par());
        self.best(progress).zip(par).is_some_and(|(best, par)| best <= par)
    }

    fn is_rope(&self) -> bool {
        self.puzzle.as_ref().is_ok_and(|(puzzle, _)| puzzle.mode == Mode::Rope)
    }
}

fn with_key(puzzle: Puzzle) -> (Puzzle, LevelKey) {
    let key = LevelKey::of(&puzzle);
    (puzzle, key)
}

impl Chapter {
    pub fn solved(&self, progress: &Progress) -> usize {
        self.levels.iter().filter(|level| level.best(progress).is_some()).count()
    }
}

impl Library {
    pub fn campaign() -> Self {
        let files = CAMPAIGN.dirs().flat_map(Dir::files).filter(|file| is_toml(file.path()));
        let mut files: Vec<_> = files.collect();
        files.sort_by(|a, b| natural_order(a.path(), b.path()));
        Self::of(files.iter().map(|file| (file.path(), Ok(file.contents().to_vec()))), true)
    }

    /// A folder, or one file. Some level of it can be played.
    pub fn open(path: &Path, storage: &dyn Storage) -> Result<Self, PuzzleError> {
        let files = storage.toml_files(path);
        let library =
            Self::of(files.iter().map(|file| (file.as_path(), storage.read_puzzle(file))), false);
        if library.levels().any(|level| level.puzzle.is_ok()) {
            return Ok(Self { root: Some(path.to_owned()), ..library });
        }
        let error = library.levels().find_map(|level| level.puzzle.clone().err());
        Err(error.unwrap_or(
            PuzzleError::whole("there is no puzzle here", "name a .toml file or a folder of them")
                .in_file(path),
        ))
    }

    fn of<'a>(
        files: impl Iterator<Item = (&'a Path, Result<Vec<u8>, PuzzleError>)>,
        built_in: bool,
    ) -> Self {
        let (mut chapters, mut folder) = (Vec::<Chapter>::new(), None);
        for (path, bytes) in files {
            if folder.replace(path.parent()) != Some(path.parent()) {
                let name = path.parent().and_then(Path::file_name).unwrap_or_default();
                let heading =
                    Heading { title: name.to_string_lossy().into_owned(), note: String::new() };
                chapters.push(Chapter { heading, levels: Vec::new(), built_in });
            }
            let Some(chapter) = chapters.last_mut() else { continue };
            if !is_chapter_file(path) {
                chapter.levels.push(Level::new(path, bytes, built_in));
                continue;
            }
            match bytes.and_then(|bytes| Heading::from_file(path, &bytes)) {
                Ok(heading) if heading.title.is_empty() => chapter.heading.note = heading.note,
                Ok(heading) => chapter.heading = heading,
                Err(error) => {
                    chapter.heading.note = format!("chapter.toml: {}", error.problems()[0])
                }
            }
        }
        chapters.retain(|chapter| !chapter.levels.is_empty());
        Self { chapters, root: None }
    }

    pub fn is_campaign(&self) -> bool {
        self.chapters.first().is_some_and(|chapter| chapter.built_in)
    }

    /// Reads afresh all that is not built in: the opened folder, or the author's own puzzles.
    pub fn refresh(&mut self, storage: &dyn Storage, progress: &Progress) {
        if let Some(root) = &self.root {
            if storage.kind(root) != PathKind::Stream
                && let Ok(fresh) = Self::open(root, storage)
            {
                *self = fresh;
            }
            return;
        }
        self.chapters.retain(|chapter| chapter.built_in);
        let files = storage
            .toml_files(&storage.home().puzzles())
            .into_iter()
            .chain(progress.authored.iter().cloned());
        let files = files.map(|file| storage.real_path(&file));
        let mut files: Vec<_> = files
            .filter(|file| storage.kind(file) == PathKind::File && !is_chapter_file(file))
            .collect();
        files.sort_by(|a, b| natural_order(a, b));
        files.dedup();
        let levels: Vec<_> =
            files.iter().map(|file| Level::new(file, storage.read_puzzle(file), false)).collect();
        let heading = Heading {
            title: "Your puzzles".into(),
            note: "Everything that you have saved from the editor.".into(),
        };
        self.chapters.extend((!levels.is_empty()).then_some(Chapter {
            heading,
            levels,
            built_in: false,
        }));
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
            .filter(|_| chapter.built_in && !chapter.levels[0].is_rope());
        before.map_or(0, |before| (before.levels.len() / 2).saturating_sub(before.solved(progress)))
    }

    pub fn chapter_is_open(&self, index: usize, progress: &Progress) -> bool {
        self.wins_owed(index, progress) == 0
    }

    /// The first of the author's own puzzles.
    pub fn first_authored(&self) -> Option<LevelId> {
        self.chapters.iter().position(|chapter| !chapter.built_in).map(|chapter| (chapter, 0))
    }

    pub fn is_open(&self, (index, place): LevelId, progress: &Progress) -> bool {
        let chapter = &self.chapters[index];
        let unsolved = |level: &&Level| level.best(progress).is_none();
        !chapter.built_in
            || chapter.levels[place].best(progress).is_some()
            || self.chapter_is_open(index, progress)
                && chapter.levels[..place].iter().filter(unsolved).count() < OPEN_AT_ONCE
    }

    /// Each level that can be played, in order.
    fn playable<'a>(
        &'a self,
        progress: &'a Progress,
    ) -> impl Iterator<Item = (LevelId, &'a Level)> {
        let all = self.chapters.iter().enumerate().flat_map(|(index, chapter)| {
            chapter.levels.iter().enumerate().map(move |(place, level)| ((index, place), level))
        });
        all.filter(|&(id, level)| level.puzzle.is_ok() && self.is_open(id, progress))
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
            .rposition(|chapter| chapter.built_in && !chapter.levels[0].is_rope());
        last.is_some_and(|last| id == (last, self.chapters[last].levels.len() - 1))
    }

    /// How many levels are solved, how many at par, and how many there are.
    pub fn tally(&self, progress: &Progress) -> (usize, usize, usize) {
        let counted = self.chapters.iter().filter(|chapter| chapter.built_in == self.is_campaign());
        counted.flat_map(|chapter| &chapter.levels).fold((0, 0, 0), |(solved, par, all), level| {
            (
                solved + usize::from(level.best(progress).is_some()),
                par + usize::from(level.is_at_par(progress)),
                all + 1,
            )
        })
    }
}
