//! Where a level in play came from, and so what follows a win.

use std::path::PathBuf;

use super::session::score;
use crate::campaign::LevelId;
use crate::level::{Mode, Puzzle};
use crate::screens::prelude::*;
use crate::screens::screen::Banner;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Source {
    Level(LevelId),
    Endless(u32),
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
        matches!(self, Self::Level(_) | Self::Endless(_))
    }

    pub fn path(self, shared: &Shared) -> Option<PathBuf> {
        let Self::Level(id) = self else { return None };
        shared.library.level(id)?.path().cloned()
    }

    /// For the line above the title: a heading, and the level's place under it.
    pub fn caption(self, shared: &Shared) -> [Option<String>; 2] {
        let heading = match self {
            Self::Level((chapter, place)) => {
                let chapter =
                    shared.library.chapters.get(chapter).filter(|chapter| chapter.levels.len() > 1);
                let place =
                    chapter.map(|chapter| format!("{} of {}", place + 1, chapter.levels.len()));
                return [chapter.map(|chapter| chapter.heading.title.clone()), place];
            }
            Self::Endless(_) => "Endless",
            Self::Playtest => "Playtest",
            Self::Replay => "Replay",
            Self::Solution => "Solution",
        };
        [Some(heading.into()), None]
    }

    /// For a win in `count` moves or ticks.
    pub fn banner(self, puzzle: &Puzzle, count: usize, shared: &Shared) -> Option<Banner> {
        let (library, progress) = (&shared.library, &shared.progress);
        let (next, ends_chapter) = match self {
            Self::Replay | Self::Solution => return None,
            Self::Playtest => (Some(LevelChoice::Edit), false),
            Self::Endless(_) => (Some(LevelChoice::Next), false),
            Self::Level(id) => {
                let has_next = library.is_finale(id) || library.after(id, progress).is_some();
                let ends_chapter = library.chapters.get(id.0).is_some_and(|chapter| {
                    let all = chapter.levels.len();
                    chapter.is_built_in() && id.1 + 1 == all && chapter.solved(progress) == all
                });
                (has_next.then_some(LevelChoice::Next), ends_chapter)
            }
        };
        let taken =
            score(puzzle.mode, count) + if puzzle.mode == Mode::Rope { " s" } else { " moves" };
        let verdict = match puzzle.par() {
            Some(par) if count == par => format!("{taken}: right on par"),
            Some(par) if count < par => format!("{taken}: under par"),
            Some(par) => format!("{taken}; par is {}", score(puzzle.mode, par)),
            None => taken,
        };
        let heading = if ends_chapter { "Chapter done!" } else { "Solved!" };
        Some(Banner {
            heading,
            verdict,
            at_par: puzzle.par().is_some_and(|par| count <= par),
            next,
        })
    }

    /// Leaves this level, won or not, for the next.
    pub fn move_on(self, shared: &mut Shared) -> Transition {
        let next = match self {
            Self::Level(id) if shared.library.is_finale(id) => Some(Route::Ending),
            Self::Level(id) => shared.library.after(id, &shared.progress).map(Route::Level),
            Self::Endless(seed) => {
                shared.progress.change(move |progress| progress.pass_endless(seed));
                Some(Route::Endless)
            }
            Self::Playtest | Self::Replay | Self::Solution => None,
        };
        next.map_or(Transition::ToLevels, Transition::Swap)
    }
}
