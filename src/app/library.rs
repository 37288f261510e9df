//! The levels on offer: the built-in campaign and the author's own, or a folder.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use crate::level::collection::{Heading, is_chapter_file, is_toml, natural_order, toml_files};
use crate::level::{Mode, Puzzle, PuzzleError, read_limited};
use crate::save::{Home, LevelKey, Progress};

static CAMPAIGN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/puzzles");
/// How many unsolved levels of an open chapter can be played.
const OPEN_AT_ONCE: usize = 3;

/// A chapter and a level within it.
pub(super) type LevelId = (usize, usize);

pub(super) struct Entry {
    pub name: String,
    /// `None` for a built-in level.
    pub path: Option<PathBuf>,
    pub puzzle: Result<(Puzzle, LevelKey), PuzzleError>,
}

pub(super) struct Chapter {
    pub heading: Heading,
    pub entries: Vec<Entry>,
    pub built_in: bool,
}

#[derive(Default)]
pub(super) struct Library {
    pub chapters: Vec<Chapter>,
    /// The folder or file that was opened, if this is not the campaign.
    root: Option<PathBuf>,
}

impl Entry {
    fn new(path: &Path, bytes: Result<Vec<u8>, PuzzleError>, built_in: bool) -> Self {
        let stem = || path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let puzzle = bytes.and_then(|bytes| Puzzle::from_file(path, &bytes));
        Self {
            name: puzzle.as_ref().map_or_else(|_| stem(), |puzzle| puzzle.title.clone()),
            path: (!built_in).then(|| path.to_owned()),
            puzzle: puzzle.map(with_key),
        }
    }

    pub fn set(&mut self, puzzle: Result<Puzzle, PuzzleError>) {
        self.puzzle = puzzle.inspect(|puzzle| self.name = puzzle.title.clone()).map(with_key);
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
        self.entries.iter().filter(|entry| entry.best(progress).is_some()).count()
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
    pub fn open(path: &Path) -> Result<Self, PuzzleError> {
        let files = toml_files(path);
        let library =
            Self::of(files.iter().map(|file| (file.as_path(), read_limited(file))), false);
        if library.entries().any(|entry| entry.puzzle.is_ok()) {
            return Ok(Self { root: Some(path.to_owned()), ..library });
        }
        let error = library.entries().find_map(|entry| entry.puzzle.clone().err());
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
                chapters.push(Chapter { heading, entries: Vec::new(), built_in });
            }
            let Some(chapter) = chapters.last_mut() else { continue };
            if !is_chapter_file(path) {
                chapter.entries.push(Entry::new(path, bytes, built_in));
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
        chapters.retain(|chapter| !chapter.entries.is_empty());
        Self { chapters, root: None }
    }

    pub fn is_campaign(&self) -> bool {
        self.chapters.first().is_some_and(|chapter| chapter.built_in)
    }

    /// Reads afresh all that is not built in: the opened folder, or the author's own puzzles.
    pub fn refresh(&mut self, home: &Home, progress: &Progress) {
        if let Some(root) = &self.root {
            // A pipe cannot be read twice.
            if let Some(Ok(fresh)) = (root.is_dir() || root.is_file()).then(|| Self::open(root)) {
                *self = fresh;
            }
            return;
        }
        self.chapters.retain(|chapter| chapter.built_in);
        let files =
            toml_files(&home.puzzles()).into_iter().chain(progress.authored.iter().cloned());
        let files = files.filter_map(|file| file.canonicalize().ok());
        let mut files: Vec<_> =
            files.filter(|file| file.is_file() && !is_chapter_file(file)).collect();
        files.sort_by(|a, b| natural_order(a, b));
        files.dedup();
        let entries: Vec<_> =
            files.iter().map(|file| Entry::new(file, read_limited(file), false)).collect();
        let heading = Heading {
            title: "Your puzzles".into(),
            note: "Everything that you have saved from the editor.".into(),
        };
        self.chapters.extend((!entries.is_empty()).then_some(Chapter {
            heading,
            entries,
            built_in: false,
        }));
    }

    pub fn entry(&self, (chapter, level): LevelId) -> Option<&Entry> {
        self.chapters.get(chapter)?.entries.get(level)
    }

    pub fn entry_mut(&mut self, (chapter, level): LevelId) -> Option<&mut Entry> {
        self.chapters.get_mut(chapter)?.entries.get_mut(level)
    }

    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.chapters.iter().flat_map(|chapter| &chapter.entries)
    }

    /// How many more levels of the chapter before must be solved to open this one: half in all.
    /// Rope levels need no earlier lesson.
    pub fn wins_owed(&self, index: usize, progress: &Progress) -> usize {
        let chapter = &self.chapters[index];
        let before = self.chapters[..index]
            .last()
            .filter(|_| chapter.built_in && !chapter.entries[0].is_rope());
        before
            .map_or(0, |before| (before.entries.len() / 2).saturating_sub(before.solved(progress)))
    }

    pub fn chapter_is_open(&self, index: usize, progress: &Progress) -> bool {
        self.wins_owed(index, progress) == 0
    }

    /// The first of the author's own puzzles.
    pub fn first_authored(&self) -> Option<LevelId> {
        self.chapters.iter().position(|chapter| !chapter.built_in).map(|chapter| (chapter, 0))
    }

    pub fn is_open(&self, (index, level): LevelId, progress: &Progress) -> bool {
        let chapter = &self.chapters[index];
        let unsolved = |entry: &&Entry| entry.best(progress).is_none();
        !chapter.built_in
            || chapter.entries[level].best(progress).is_some()
            || self.chapter_is_open(index, progress)
                && chapter.entries[..level].iter().filter(unsolved).count() < OPEN_AT_ONCE
    }

    /// Each level that can be played, in order.
    fn playable<'a>(
        &'a self,
        progress: &'a Progress,
    ) -> impl Iterator<Item = (LevelId, &'a Entry)> {
        let all = self.chapters.iter().enumerate().flat_map(|(index, chapter)| {
            chapter.entries.iter().enumerate().map(move |(level, entry)| ((index, level), entry))
        });
        all.filter(|&(id, entry)| entry.puzzle.is_ok() && self.is_open(id, progress))
    }

    /// The open level after `id`, unless that would jump over a chapter that is still shut.
    pub fn after(&self, id: LevelId, progress: &Progress) -> Option<LevelId> {
        let next = self.playable(progress).map(|(id, _)| id).find(|&other| other > id)?;
        (id.0 + 1..next.0).all(|between| self.chapter_is_open(between, progress)).then_some(next)
    }

    /// The level last played if there is more to do in it; otherwise the next that is unsolved.
    pub fn current(&self, progress: &Progress) -> Option<LevelId> {
        let key_of = |entry: &'_ Entry| entry.puzzle.as_ref().ok().map(|(_, key)| key.clone());
        let last = self.playable(progress).find(|(_, entry)| key_of(entry) == progress.current);
        let under_way = last.filter(|_| {
            progress.current.as_ref().is_some_and(|key| !progress.attempt(key).is_empty())
        });
        let unsolved =
            || self.playable(progress).filter(|(_, entry)| entry.best(progress).is_none());
        let onward = unsolved().find(|(id, _)| last.is_some_and(|(last, _)| *id >= last));
        under_way
            .or(onward)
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
            .rposition(|chapter| chapter.built_in && !chapter.entries[0].is_rope());
        last.is_some_and(|last| id == (last, self.chapters[last].entries.len() - 1))
    }

    /// How many levels are solved, how many at par, and how many there are.
    pub fn tally(&self, progress: &Progress) -> (usize, usize, usize) {
        let counted = self.chapters.iter().filter(|chapter| chapter.built_in == self.is_campaign());
        counted.flat_map(|chapter| &chapter.entries).fold((0, 0, 0), |(solved, par, all), entry| {
            (
                solved + usize::from(entry.best(progress).is_some()),
                par + usize::from(entry.is_at_par(progress)),
                all + 1,
            )
        })
    }
}
