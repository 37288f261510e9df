//! Where a level in play came from, and so what follows a win.

use super::session::score;
use crate::campaign::house::{House, HouseRoom};
use crate::campaign::{LevelId, Track};
use crate::level::{Mode, Puzzle};
use crate::save::{Finder, LevelKey, Series};
use crate::scene::Room;
use crate::screens::prelude::*;
use crate::screens::screen::Banner;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Level(LevelId),
    /// A generated puzzle's series and number.
    Endless(Series, u32),
    House,
    Playtest,
    /// The small board that a level offers as a hint.
    Practice,
    /// The player's own win, shown again.
    Replay,
    Solution,
}

impl Source {
    pub fn plays_itself(self) -> bool {
        matches!(self, Self::Replay | Self::Solution)
    }

    /// Where progress keeps the attempt. The house's rules change with each win, so it has a name.
    pub fn key(self, puzzle: &Puzzle) -> LevelKey {
        if self == Self::House { House::key() } else { LevelKey::of(puzzle) }
    }

    pub fn keeps_progress(self) -> bool {
        matches!(self, Self::Level(_) | Self::Endless(..) | Self::House)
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
                        Track::Grounds => format!("{} of {}", place + 1, chapter.levels.len()),
                        Track::Hard => "hard".into(),
                    })
                });
                return [chapter.map(|chapter| chapter.heading.title.clone()), place];
            }
            Self::Endless(Series::Daily, _) => "Daily",
            Self::Endless(..) => "Endless",
            Self::House => "The house",
            Self::Playtest => "Playtest",
            Self::Practice => "Practice",
            Self::Replay => "Replay",
            Self::Solution => "Solution",
        };
        [Some(heading.into()), None]
    }

    /// The level, if it is one of the house's.
    pub fn in_house(self, app: &AppState) -> Option<LevelId> {
        let Self::Level(id) = self else { return None };
        app.library.is_in_house(id).then_some(id)
    }

    /// For a win in `count` moves or ticks, which has added `wire_gained` to the house.
    pub fn banner(
        self,
        puzzle: &Puzzle,
        count: usize,
        finder: Finder,
        wire_gained: f64,
        app: &AppState,
    ) -> Option<Banner> {
        let next = match self {
            Self::Replay | Self::Solution | Self::House => return None,
            Self::Playtest => Some(LevelChoice::Edit),
            Self::Endless(Series::Daily, _) => None,
            Self::Endless(..) | Self::Practice => Some(LevelChoice::Next),
            Self::Level(id) => {
                let has_next = app.library.is_in_house(id) || app.journey().after(id).is_some();
                has_next.then_some(LevelChoice::Next)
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
        let verdict = match wire_gained {
            0.0 => verdict,
            gain => format!("{verdict}. {}", what_wire_brings(gain, app)),
        };
        let heading =
            if wire_gained > 0.0 && self.has_lit_room(app) { "Room lit!" } else { "Solved!" };
        Some(Banner {
            heading,
            verdict,
            has_star: finder == Finder::Player,
            at_par: finder == Finder::Player && puzzle.par().is_some_and(|par| count <= par),
            next,
            away: self.in_house(app).map_or(LevelChoice::Levels, |_| LevelChoice::House),
        })
    }

    fn has_lit_room(self, app: &AppState) -> bool {
        let is_own =
            |&id: &LevelId| app.library.level(id).is_some_and(|it| it.track != Track::Hard);
        self.in_house(app)
            .filter(is_own)
            .is_some_and(|(room, _)| app.journey().light_in(room) == 1.0)
    }

    /// Leaves this level, won or not, for the next. The way to another room is through the house.
    pub fn move_on(self, app: &AppState) -> Transition {
        match self {
            Self::Level(id) => match app.journey().after(id) {
                next if app.library.is_in_house(id) && next.is_none_or(|next| next.0 != id.0) => {
                    Transition::ToHouse(next)
                }
                next => {
                    next.map_or(Transition::ToLevels, |next| Transition::Swap(Route::Level(next)))
                }
            },
            Self::Endless(series, _) => Transition::Swap(Route::Endless(series)),
            Self::Practice => Transition::BACK,
            Self::House | Self::Playtest | Self::Replay | Self::Solution => Transition::ToLevels,
        }
    }
}

/// What the house's latest `gain` of wire has brought within reach.
fn what_wire_brings(gain: f64, app: &AppState) -> String {
    let (house, wire) = (House::get(), app.journey().wire());
    let is_new = |needed: f64| wire - gain < needed && needed <= wire;
    let is_new_room = |room: &&HouseRoom| {
        room.things.iter().map(|thing| thing.reach).reduce(f64::min).is_some_and(is_new)
    };
    let levels = house.things().filter(|(_, thing)| is_new(thing.reach)).count();
    match (house.rooms.iter().find(is_new_room), levels) {
        _ if house.finished.length.is_some_and(is_new) => {
            "There is now wire enough to thread the whole house".into()
        }
        (Some(room), _) => {
            format!("The house's wire now reaches the {}", Room::of(room.theme).name.to_lowercase())
        }
        (None, 0) => "The house's wire grows".into(),
        (None, 1) => "The house's wire reaches one more level".into(),
        (None, _) => format!("The house's wire reaches {levels} more levels"),
    }
}
