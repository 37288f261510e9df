//! The library as one player finds it: what is open, and what comes next.

use super::chapters::{Chapter, Level, Track};
use super::library::{LevelId, Library};
use crate::level::Theme;
use crate::save::Progress;

/// How many unsolved levels of a chapter's main path can be played.
const OPEN_AT_ONCE: usize = 3;
/// In a chapter that is all hard levels, the stars of the whole campaign open them.
const STARS_FOR_THE_FIRST: usize = 30;
const STARS_FOR_EACH_MORE: usize = 3;
/// Format 1 opened a chapter after this many wins in the one before, and lacked these chapters.
const FORMAT_1_WINS: usize = 3;
const NOT_IN_FORMAT_1: [&str; 4] = ["10-dyes", "11-double-lamps", "12-twins", "14-knots"];

/// What keeps a level shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LevelLock {
    /// So many more wins in the chapter before.
    Chapter(usize),
    EarlierLevels,
    /// So many more in its own chapter.
    StarsHere(usize),
    StarsAnywhere(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub solved: usize,
    pub stars: usize,
    pub all: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Journey<'a> {
    pub library: &'a Library,
    pub progress: &'a Progress,
}

impl<'a> Journey<'a> {
    /// How many more wins in the chapter before would open this one: half its main path in all.
    /// Rope levels need no earlier lesson.
    pub fn wins_owed(self, index: usize) -> usize {
        let (chapter, before) = (&self.library.chapters[index], &self.library.chapters[..index]);
        if !chapter.is_built_in() || chapter.levels[0].is_rope() {
            return 0;
        }
        let owed = |before: Option<&Chapter>, wins: fn(&Chapter) -> usize| {
            before.map_or(0, |before| wins(before).saturating_sub(before.solved(self.progress)))
        };
        let is_old =
            |chapter: &&Chapter| !NOT_IN_FORMAT_1.iter().any(|name| chapter.folder.ends_with(name));
        let was_open = self.progress.from_format_1
            && is_old(&chapter)
            && owed(before.iter().rfind(is_old), |_| FORMAT_1_WINS) == 0;
        if was_open {
            0
        } else {
            owed(before.last(), |before| before.main_path().count().div_ceil(2))
        }
    }

    pub fn lock(self, (index, place): LevelId) -> Option<LevelLock> {
        let chapter = &self.library.chapters[index];
        let level = &chapter.levels[place];
        if !chapter.is_built_in() || self.is_won(level) {
            return None;
        }
        let short_of = |wanted: usize, had: usize| wanted.checked_sub(had).filter(|&owed| owed > 0);
        let earlier = chapter.levels[..place].iter().filter(|other| other.track == level.track);
        match (self.wins_owed(index), level.track) {
            (owed @ 1.., _) => Some(LevelLock::Chapter(owed)),
            (_, Track::Extra) => None,
            // The main paths are in another order now, and no level that was open may be shut.
            (_, Track::Main) if self.progress.from_format_1 => None,
            (_, Track::Main) => {
                let unsolved = earlier.filter(|level| !self.is_won(level)).count();
                (unsolved >= OPEN_AT_ONCE).then_some(LevelLock::EarlierLevels)
            }
            (_, Track::Hard) if chapter.main_path().next().is_none() => {
                let wanted = STARS_FOR_THE_FIRST + STARS_FOR_EACH_MORE * earlier.count();
                short_of(wanted, self.tally().stars).map(LevelLock::StarsAnywhere)
            }
            (_, Track::Hard) => short_of(
                earlier.count() + chapter.main_path().count() / 2,
                self.tally_of(&chapter.levels).stars,
            )
            .map(LevelLock::StarsHere),
        }
    }

    /// The open level after `id` on the same track. Only the main path leads on to other chapters,
    /// and never over one that is still shut.
    pub fn after(self, id: LevelId) -> Option<LevelId> {
        let track = self.library.level(id)?.track;
        let (next, _) =
            self.playable().find(|(other, level)| *other > id && level.track == track)?;
        let is_clear = (id.0 + 1..next.0).all(|between| self.wins_owed(between) == 0);
        (next.0 == id.0 || track == Track::Main && is_clear).then_some(next)
    }

    /// The level last played if there is more to do in it; otherwise the next that is unsolved, on
    /// the main path while that lasts.
    pub fn current(self) -> Option<LevelId> {
        let current = self.progress.current.as_ref();
        let last = self.playable().find(|(_, level)| level.key() == current).map(|(id, _)| id);
        let under_way =
            last.filter(|_| current.is_some_and(|key| !self.progress.attempt(key).is_empty()));
        let unsolved = self.playable().filter(|(_, level)| !self.is_won(level));
        let best =
            unsolved.min_by_key(|&(id, level)| (level.track != Track::Main, Some(id) < last, id));
        under_way.or(best.map(|(id, _)| id)).or(last).or(self.playable().next().map(|(id, _)| id))
    }

    /// Of the campaign, or of the collection that was opened.
    pub fn tally(self) -> Tally {
        let is_counted = |chapter: &&Chapter| chapter.is_built_in() == self.library.is_campaign();
        self.tally_of(
            self.library.chapters.iter().filter(is_counted).flat_map(|chapter| &chapter.levels),
        )
    }

    pub fn tally_of(self, levels: impl IntoIterator<Item = &'a Level>) -> Tally {
        levels.into_iter().fold(Tally::default(), |tally, level| Tally {
            solved: tally.solved + usize::from(self.is_won(level)),
            stars: tally.stars + usize::from(level.has_star(self.progress)),
            all: tally.all + 1,
        })
    }

    /// Of the levels that light a room: its main path, or all of a room that has none.
    pub fn lamps_of(self, room: Theme) -> Tally {
        let levels = || self.library.in_room(room).map(|(_, level)| level);
        let track = levels().next().map(|first| first.track);
        self.tally_of(levels().filter(|level| Some(level.track) == track))
    }

    pub fn is_lit(self, room: Theme) -> bool {
        let Tally { solved, all, .. } = self.lamps_of(room);
        solved == all
    }

    /// What keeps a room shut, if none of its levels is open.
    pub fn lock_on(self, room: Theme) -> Option<LevelLock> {
        let locks: Option<Vec<_>> =
            self.library.in_room(room).map(|(id, _)| self.lock(id)).collect();
        locks?.first().copied()
    }

    /// Each level that can be played, in order.
    pub fn playable(self) -> impl Iterator<Item = (LevelId, &'a Level)> {
        self.library.with_ids().filter(move |&(id, level)| {
            let is_kept = self.library.chapters[id.0].shelf.is_played();
            is_kept && level.puzzle.is_ok() && self.lock(id).is_none()
        })
    }

    pub fn is_won(self, level: &Level) -> bool {
        level.best(self.progress).is_some()
    }
}
