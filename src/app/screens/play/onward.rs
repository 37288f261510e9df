//! What follows a win: its banner, and the next level.

use super::{Play, Source, hud};
use crate::app::screens::ending::Ending;
use crate::app::screens::prelude::*;
use crate::app::screens::solved::Solved;
use crate::level::Mode;

impl Play {
    pub(super) fn after_win(&self, shared: &mut Shared) -> Go {
        let (library, progress) = (&shared.library, &shared.progress);
        let (onward, ends_chapter) = match self.source {
            Source::Replay(_) => return Go::Stay,
            Source::Playtest => (Some(Wish::Edit), false),
            Source::Endless(_) => (Some(Wish::Next), false),
            Source::Level(id) => {
                let has_next = library.is_finale(id) || library.after(id, progress).is_some();
                let chapter = library
                    .chapters
                    .get(id.0)
                    .filter(|chapter| chapter.built_in && id.1 + 1 == chapter.entries.len());
                (
                    has_next.then_some(Wish::Next),
                    chapter
                        .is_some_and(|chapter| chapter.solved(progress) == chapter.entries.len()),
                )
            }
        };
        shared.reloaded = false;
        let (count, par) = (self.session.move_count(), self.puzzle.par());
        let unit = if self.puzzle.mode == Mode::Rope { " s" } else { " moves" };
        let taken = hud::score(self.puzzle.mode, count) + unit;
        let verdict = match par {
            Some(par) if count == par => format!("{taken}: right on par"),
            Some(par) if count < par => format!("{taken}: under par"),
            Some(par) => format!("{taken}; par is {}", hud::score(self.puzzle.mode, par)),
            None => taken,
        };
        let heading = if ends_chapter { "Chapter done!" } else { "Solved!" };
        Go::open(Solved::new(heading, verdict, par.is_some_and(|par| count <= par), onward))
    }

    pub(super) fn next(&self, shared: &mut Shared) -> Go {
        let next = match self.source {
            Source::Level(id) if shared.library.is_finale(id) => return Go::swap(Ending::new()),
            Source::Level(id) => {
                shared.library.after(id, &shared.progress).and_then(|id| Self::level(id, shared))
            }
            _ => Self::endless(shared),
        };
        next.map_or(Go::Levels, Go::swap)
    }
}
