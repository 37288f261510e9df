//! The library as one player finds it: how much wire the house has, what is open, and what is next.

use super::chapters::{Level, Shelf, Track};
use super::house::{House, Secret};
use super::library::{LevelId, Library};
use crate::level::{Mode, Puzzle};
use crate::save::Progress;

/// The most light that a room has before the last of its own levels is won.
const ALMOST_LIT: f32 = 0.4;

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
    fn house_levels(self) -> impl Iterator<Item = &'a Level> {
        let rooms = self.library.chapters.iter().filter(|chapter| chapter.shelf == Shelf::House);
        rooms.flat_map(|chapter| &chapter.levels)
    }

    /// The length of the house's wire.
    pub fn wire(self) -> f64 {
        House::get().length_after(self.house_levels().filter(|level| self.is_won(level)).count())
    }

    /// The house as a puzzle, with the wire and the winch that the player's wins have earned.
    pub fn house(self) -> Puzzle {
        let has_winch = |level: &Level| level.puzzle.as_ref().is_ok_and(|(puzzle, _)| puzzle.winch);
        let winch = self.house_levels().any(|level| has_winch(level) && self.is_won(level));
        House::get().puzzle(self.wire(), winch)
    }

    /// Whether a level can be played: it is not in the house, or is in reach, or has been begun.
    pub fn is_open(self, id: LevelId) -> bool {
        self.is_open_with(id, self.wire())
    }

    fn is_open_with(self, id: LevelId, wire: f64) -> bool {
        let is_begun = |level: &Level| {
            self.is_won(level)
                || level.key().is_some_and(|key| !self.progress.attempt(key).is_empty())
        };
        !self.library.is_in_house(id)
            || House::get().thing(id).is_some_and(|thing| thing.reach <= wire)
            || self.library.level(id).is_some_and(is_begun)
    }

    /// Each level that can be played, in order.
    pub fn playable(self) -> impl Iterator<Item = (LevelId, &'a Level)> {
        let wire = if self.library.is_campaign() { self.wire() } else { 0.0 };
        self.library.with_ids().filter(move |&(id, level)| {
            let is_kept = self.library.chapters[id.0].shelf.is_played();
            is_kept && level.puzzle.is_ok() && self.is_open_with(id, wire)
        })
    }

    /// The unsolved level to play after `id`, from the same shelf. In the house that is on the main
    /// path, or in the grounds after a rope level. Earlier ones come round again after the last.
    pub fn after(self, id: LevelId) -> Option<LevelId> {
        let shelf = self.library.chapters.get(id.0)?.shelf;
        let track = self.library.level(id)?.track;
        let may_follow = |&(other, level): &(LevelId, &Level)| {
            let is_on_track =
                level.track == Track::Main || level.track == track && track == Track::Grounds;
            other != id
                && self.library.chapters[other.0].shelf == shelf
                && is_on_track
                && !self.is_won(level)
        };
        let unsolved = self.playable().filter(may_follow);
        unsolved
            .min_by_key(|&(other, level)| (level.track != track, other < id, other))
            .map(|(id, _)| id)
    }

    pub fn last_played(self) -> Option<LevelId> {
        let current = self.progress.current.as_ref()?;
        self.playable().find(|(_, level)| level.key() == Some(current)).map(|(id, _)| id)
    }

    /// The level that was last played, if it was left unfinished.
    pub fn under_way(self) -> Option<LevelId> {
        let current = self.progress.current.as_ref();
        self.last_played()
            .filter(|_| current.is_some_and(|key| !self.progress.attempt(key).is_empty()))
    }

    /// The level that was last played, if it is under way or has never been won.
    pub fn left_unsolved(self) -> Option<LevelId> {
        self.under_way().or(self.last_played().filter(|&id| !self.has_won(id)))
    }

    /// The next unsolved level of the house or of the opened collection: on the main path while that
    /// lasts, and from where the player has got to.
    pub fn next_unsolved(self) -> Option<LevelId> {
        let last = self.last_played().filter(|&id| self.is_counted(id));
        let unsolved =
            self.playable().filter(|&(id, level)| self.is_counted(id) && !self.is_won(level));
        unsolved.min_by_key(|&(id, level)| (level.track, Some(id) < last, id)).map(|(id, _)| id)
    }

    /// The level to put the player on.
    pub fn current(self) -> Option<LevelId> {
        let first = || self.playable().next().map(|(id, _)| id);
        self.under_way().or(self.next_unsolved()).or(self.last_played()).or_else(first)
    }

    /// Whether a level counts in the tally: it is in the house, or in an opened collection.
    fn is_counted(self, id: LevelId) -> bool {
        self.library.is_in_house(id) == self.library.is_campaign()
    }

    pub fn tally(self) -> Tally {
        self.tally_of(self.library.with_ids().filter(|&(id, _)| self.is_counted(id)).map(|it| it.1))
    }

    pub fn tally_of(self, levels: impl IntoIterator<Item = &'a Level>) -> Tally {
        levels.into_iter().fold(Tally::default(), |tally, level| Tally {
            solved: tally.solved + usize::from(self.is_won(level)),
            stars: tally.stars + usize::from(level.has_star(self.progress)),
            all: tally.all + 1,
        })
    }

    /// How bright a room of the house is, from 0 to 1. Its hard levels make no difference.
    pub fn light_in(self, room: usize) -> f32 {
        let chapter = self.library.chapters.get(room).filter(|it| it.shelf == Shelf::House);
        let levels = chapter.into_iter().flat_map(|chapter| &chapter.levels);
        let Tally { solved, all, .. } =
            self.tally_of(levels.filter(|level| level.track != Track::Hard));
        if solved == all { 1.0 } else { ALMOST_LIT * solved as f32 / all as f32 }
    }

    pub fn is_won(self, level: &Level) -> bool {
        level.best(self.progress).is_some()
    }

    pub fn has_won(self, id: LevelId) -> bool {
        self.library.level(id).is_some_and(|level| self.is_won(level))
    }

    pub fn has_found(self, secret: &Secret) -> bool {
        self.progress.best(&secret.key(), Mode::Wire).is_some()
    }

    pub fn secrets_found(self) -> usize {
        House::get().secrets.iter().filter(|secret| self.has_found(secret)).count()
    }

    /// The moves by which the player threaded the whole house, if they have.
    pub fn ending(self) -> Option<&'a str> {
        self.progress.winning_moves(&House::key())
    }
}
