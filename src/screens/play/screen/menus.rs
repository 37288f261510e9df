//! The menus that open over a level, and what each of their choices does.

use super::Play;
use crate::level::Puzzle;
use crate::save::{Finder, Series};
use crate::screens::play::source::Source;
use crate::screens::prelude::*;

impl Play {
    pub(super) fn pause(&mut self, app: &mut AppState) -> Transition {
        self.recorder.save_attempt(&*self.session, app);
        let has_solution = self.has_solver() || self.puzzle.solution.is_some();
        let extras = [
            has_solution.then_some(LevelChoice::ShowSolution),
            self.watch.as_ref().map(|_| LevelChoice::Edit),
            self.source.in_house(app).map(|_| LevelChoice::House),
            (self.source != Source::House).then_some(LevelChoice::Share),
            matches!(self.source, Source::Endless(series, _) if series != Series::Daily)
                .then_some(LevelChoice::Skip),
        ];
        let extras = extras.into_iter().flatten().collect();
        Transition::Open(Route::Pause(Box::new(self.puzzle.clone()), extras))
    }

    pub(super) fn toggle_bookmark(&mut self, app: &mut AppState) {
        // Twins may have swapped since it was set, so it is known by its place.
        let here = Some(self.session.move_count());
        let old = self.recorder.bookmarks(app).find(|moves| self.session.place_of(moves) == here);
        let (is_set, moves) = (old.is_none(), old.cloned().unwrap_or_else(|| self.session.moves()));
        self.recorder.set_bookmark(moves, is_set, app);
        app.sounds.push(Sound::Choose);
        app.announce(if is_set { "Bookmarked." } else { "Bookmark removed." });
    }

    pub(super) fn list_bookmarks(&mut self, app: &AppState) -> Transition {
        self.listed = self.recorder.bookmarks(app).cloned().collect();
        let (puzzle, is_turned) = (Box::new(self.puzzle.clone()), self.session.is_turned());
        Transition::Open(Route::Bookmarks(puzzle, self.listed.clone(), is_turned))
    }

    pub(super) fn carry_out(&mut self, choice: LevelChoice, app: &mut AppState) -> Transition {
        match choice {
            LevelChoice::Next | LevelChoice::Skip => {
                self.recorder.pass(app);
                self.source.move_on(app)
            }
            LevelChoice::Levels => match self.source.in_house(app) {
                Some(id) => Transition::Swap(Route::Levels(Some(id))),
                None if self.source == Source::House => Transition::Open(Route::Levels(None)),
                None => Transition::ToLevels,
            },
            LevelChoice::House => Transition::ToHouse(None),
            LevelChoice::Practice => self.puzzle.practice().map_or(Transition::Stay, |board| {
                let Puzzle { title, theme, .. } = self.puzzle.clone();
                Transition::Open(Route::Practice(Box::new(Puzzle {
                    title,
                    theme,
                    ..board.clone()
                })))
            }),
            LevelChoice::Replay => Transition::Open(Route::Replay(
                Box::new(self.puzzle.clone()),
                Some(self.session.moves()),
            )),
            LevelChoice::GoTo(index) => {
                self.session.go_to(&self.listed[index]);
                self.recorder.save_attempt(&*self.session, app);
                Transition::Stay
            }
            LevelChoice::Unmark(index) => {
                self.recorder.set_bookmark(self.listed.remove(index), false, app);
                if self.listed.is_empty() { Transition::Stay } else { self.list_bookmarks(app) }
            }
            LevelChoice::Hints => self.list_hints(app),
            LevelChoice::NextHint => self.hint(true, app),
            LevelChoice::ShowSolution => self.show_solution(false, app),
            LevelChoice::Share => {
                app.share(&self.puzzle);
                Transition::Stay
            }
            LevelChoice::Edit => match &self.watch {
                Some(watch) => Transition::Open(Route::Editor(Subject::File(watch.file.clone()))),
                None => self.end_playtest(),
            },
            LevelChoice::Restart
                if self.session.is_solved() && self.recorder.finder == Finder::Solver =>
            {
                // With no history to redo, the next win is the player's own.
                self.switch_to(Self::new(self.source, self.puzzle.clone(), ""));
                Transition::Stay
            }
            LevelChoice::Restart => {
                self.session.start_over(&self.camera, app);
                Transition::Stay
            }
            LevelChoice::Undo => {
                self.session.input(&Input::of(Command::Do(Action::Undo)), &self.camera, app);
                Transition::Stay
            }
        }
    }
}
