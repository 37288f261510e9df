//! Where a level in play came from, and so what follows a win.

use super::session::score;
use crate::campaign::{LevelId, Track};
use crate::level::{Mode, Puzzle, Theme};
use crate::save::{Finder, Series};
use crate::scene::House;
use crate::screens::prelude::*;
use crate::screens::screen::Banner;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Level(LevelId),
    /// With its number.
    Endless(Series, u32),
    Playtest,
    /// The player's own win, shown again.
    Replay,
    Solution,
}

impl Source {
    pub fn plays_itself(self) -> bool {
        matches!(self, Self::Replay | Self::Solution)
    }

    pub fn keeps_progress(self) -> bool {
        matches!(self, Self::Level(_) | Self::Endless(..))
    }

    /// For the line above the title: a heading, and the level's place under it.
    pub fn caption(self, app: &AppState) -> [Option<String>; 2] {
        let heading = match self {
            Self::Level((chapter, place)) => {
                let chapter =
                    app.library.chapters.get(chapter).filter(|chapter| chapter.levels.len() > 1);
                let place = chapter.and_then(|chapter| {
                    Some(match chapter.levels.get(place)?.track {
                        Track::Main => format!("{} of {}", place + 1, chapter.main_path().count()),
                        Track::Hard => "hard".into(),
                        Track::Extra => "extra".into(),
                    })
                });
                return [chapter.map(|chapter| chapter.heading.title.clone()), place];
            }
            Self::Endless(Series::Daily, _) => "Daily",
            Self::Endless(..) => "Endless",
            Self::Playtest => "Playtest",
            Self::Replay => "Replay",
            Self::Solution => "Solution",
        };
        [Some(heading.into()), None]
    }

    /// The line of story that the first level of a room has.
    pub fn opening(self, app: &AppState) -> Option<&'static str> {
        let Self::Level(id) = self else { return None };
        let room = app.library.room_of(id)?;
        (app.library.in_room(room).next()?.0 == id).then(|| &*House::get().place_of(room).opening)
    }

    /// For a win in `count` moves or ticks.
    pub fn banner(
        self,
        puzzle: &Puzzle,
        count: usize,
        finder: Finder,
        lights_room: bool,
        app: &AppState,
    ) -> Option<Banner> {
        let next = match self {
            Self::Replay | Self::Solution => return None,
            Self::Playtest => Some(LevelChoice::Edit),
            Self::Endless(Series::Daily, _) => None,
            Self::Endless(..) => Some(LevelChoice::Next),
            Self::Level(id) => {
                let has_next = app.library.is_finale(id) || app.journey().after(id).is_some();
                (has_next || lights_room).then_some(LevelChoice::Next)
            }
        };
        let taken = score(puzzle.mode, count)
            + match (puzzle.mode, count) {
                (Mode::Rope, _) => " s",
                (_, 1) => " move",
                _ => " moves",
            };
        let verdict = match puzzle.par() {
            _ if finder == Finder::Solver => format!("{taken}, with help: no star"),
            Some(par) if score(puzzle.mode, count) == score(puzzle.mode, par) => {
                format!("{taken}: right on par")
            }
            Some(par) if count < par => format!("{taken}: under par"),
            Some(par) => format!("{taken}; par is {}", score(puzzle.mode, par)),
            None => taken,
        };
        let heading = if lights_room { "Room lit!" } else { "Solved!" };
        Some(Banner {
            heading,
            verdict,
            has_star: finder == Finder::Player,
            at_par: finder == Finder::Player && puzzle.par().is_some_and(|par| count <= par),
            next,
        })
    }

    /// Leaves this level, won or not, for the next; or to see a room that it has lit come on.
    pub fn move_on(self, lit: Option<Theme>, app: &AppState) -> Transition {
        let next = match self {
            Self::Level(id) if app.library.is_finale(id) => Some(Route::Ending),
            Self::Level(_) if lit.is_some() => return Transition::ToHouse(lit),
            Self::Level(id) => app.journey().after(id).map(Route::Level),
            Self::Endless(series, _) => Some(Route::Endless(series)),
            Self::Playtest | Self::Replay | Self::Solution => None,
        };
        next.map_or(Transition::ToLevels, Transition::Swap)
    }
}
