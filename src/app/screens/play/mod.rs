//! A level being played, in either mode.

mod case;
mod effects;
mod hints;
mod hud;
mod onward;
mod pointer;
mod puppet;
mod record;
mod rope;
mod session;
mod showpiece;
mod wire;

pub(super) use hud::FOOTER;
pub(super) use showpiece::Showpiece;

use super::Editor;
use super::pause::Pause;
use super::prelude::*;
use crate::app::camera::Camera;
use crate::app::library::LevelId;
use crate::app::shared::log;
use crate::app::watch::Watch;
use crate::level::{Mode, Puzzle, PuzzleError};
use crate::save::LevelKey;
use session::Session;

/// Seconds to enjoy a win before the banner.
const CELEBRATION: f32 = 0.7;

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Level(LevelId),
    Endless(u32),
    Playtest,
    /// Playing itself, under this heading.
    Replay(&'static str),
}

pub(in crate::app) struct Play {
    source: Source,
    puzzle: Puzzle,
    session: Box<dyn Session>,
    camera: Camera,
    prompts: Menu<Command>,
    watch: Option<Watch>,
    /// The file's present fault, while the last good board stays in play.
    broken: Option<PuzzleError>,
    /// A replay is standing still.
    paused: bool,
    /// Seconds since the win.
    won_for: Option<f32>,
    /// The attempt's length when last seen, and the seconds since it last changed and first changed.
    seen_moves: usize,
    unsaved_for: Option<(f32, f32)>,
}

impl Play {
    fn new(source: Source, puzzle: &Puzzle, moves: &str) -> Self {
        let session = session::start(puzzle, moves);
        Self {
            source,
            puzzle: puzzle.clone(),
            seen_moves: session.move_count(),
            session,
            camera: Camera::new(),
            prompts: Menu::new(None),
            watch: None,
            broken: None,
            paused: false,
            won_for: None,
            unsaved_for: None,
        }
    }

    pub fn level(id: LevelId, shared: &mut Shared) -> Option<Self> {
        let entry = shared.library.entry(id)?;
        let (puzzle, key) = entry.puzzle.clone().ok()?;
        // A pipe cannot be read twice.
        let watch = entry.path.as_deref().filter(|path| path.is_file()).map(Watch::new);
        let play =
            Self { watch, ..Self::new(Source::Level(id), &puzzle, shared.progress.attempt(&key)) };
        if shared.library.is_campaign() || shared.library.entries().nth(1).is_some() {
            shared.progress.change(move |progress| progress.current = Some(key.clone()));
        }
        Some(play)
    }

    pub fn current(shared: &mut Shared) -> Option<Self> {
        Self::level(shared.library.current(&shared.progress)?, shared)
    }

    pub fn endless(shared: &mut Shared) -> Option<Self> {
        let first = shared.progress.endless.saturating_add(1);
        let (seed, puzzle) = (first..first.saturating_add(3))
            .find_map(|seed| Some((seed, shared.endless.take(seed)?)))?;
        Some(Self::new(
            Source::Endless(seed),
            &puzzle,
            shared.progress.attempt(&LevelKey::of(&puzzle)),
        ))
    }

    pub fn playtest(puzzle: &Puzzle) -> Self {
        Self::new(Source::Playtest, puzzle, "")
    }

    /// The level with its solution played, at its busiest.
    pub fn finished(puzzle: &Puzzle) -> Self {
        Self::new(Source::Playtest, puzzle, puzzle.solution().unwrap_or_default())
    }

    fn replay(&self, heading: &'static str, moves: Option<&str>) -> Go {
        let mut replay = Self::new(Source::Replay(heading), &self.puzzle, "");
        replay.session.perform(moves);
        Go::open(replay)
    }

    fn reload(&mut self, read: Result<Puzzle, PuzzleError>, shared: &mut Shared) {
        let was_broken = std::mem::replace(&mut self.broken, read.clone().err()).is_some();
        shared.redraw = true;
        let puzzle = match read {
            Ok(puzzle) if was_broken || puzzle.to_toml() != self.puzzle.to_toml() => puzzle,
            Ok(_) => return,
            Err(error) => return log(error),
        };
        // The moves may no longer all be allowed; those that are, are made.
        self.session = session::start(&puzzle, &self.session.moves());
        (self.puzzle, self.won_for, shared.reloaded) = (puzzle.clone(), None, true);
        if let Source::Level(id) = self.source
            && let Some(entry) = shared.library.entry_mut(id)
        {
            entry.set(Ok(puzzle));
        }
        log(format_args!("reloaded, and replayed {} moves", self.session.move_count()));
    }

    fn control_replay(&mut self, input: &Input) -> Go {
        if input.is(Command::Back) || input.confirms() && self.session.is_solved() {
            return Go::BACK;
        }
        self.paused ^= input.confirms();
        if let Some(action @ (Action::Left | Action::Right)) = input.action() {
            self.paused = true;
            self.session.nudge(action == Action::Right);
        }
        Go::Stay
    }

    fn end_playtest(&self) -> Go {
        Go::Close(if self.session.is_solved() {
            Reply::Played(self.session.moves())
        } else {
            Reply::Nothing
        })
    }

    fn pause(&mut self, shared: &mut Shared) -> Go {
        self.save_attempt(shared);
        let extras = [
            (self.puzzle.mode == Mode::Wire || self.puzzle.solution.is_some())
                .then_some(Wish::ShowSolution),
            self.path(shared).map(|_| Wish::Edit),
            matches!(self.source, Source::Endless(_)).then_some(Wish::Skip),
        ];
        Go::open(Pause::new(
            &extras.into_iter().flatten().collect::<Vec<_>>(),
            shared.library.is_campaign(),
        ))
    }

    fn path(&self, shared: &Shared) -> Option<std::path::PathBuf> {
        let Source::Level(id) = self.source else { return None };
        shared.library.entry(id)?.path.clone()
    }
}

impl Screen for Play {
    fn name(&self) -> String {
        let suffix = match self.source {
            Source::Playtest => " (playtest)",
            Source::Replay(_) => " (replay)",
            _ => "",
        };
        format!("{}{suffix}", self.puzzle.title)
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        let clicked = self.prompts.clicked(input).map(Input::of);
        let input = clicked.as_ref().unwrap_or(input);
        self.camera.zoom_by(input);
        let leaves_test = input.fresh().is_some_and(Editor::is_playtest_key);
        match self.source {
            Source::Replay(_) => return self.control_replay(input),
            _ if self.session.is_solved() && input.is(Command::Confirm) => {
                return self.after_win(shared);
            }
            Source::Playtest if input.is(Command::Back) || leaves_test => {
                return self.end_playtest();
            }
            _ if input.is(Command::Back) => return self.pause(shared),
            _ if input.is(Command::Do(Action::SaveTest)) => {
                case::save(&self.puzzle, &self.session.moves(), shared)
            }
            _ => self.session.input(input, &self.camera, shared),
        }
        self.note_progress(shared);
        Go::Stay
    }

    fn update(&mut self, seconds: f32, on_top: bool, shared: &mut Shared) -> Go {
        if let Some(read) = self.watch.as_mut().and_then(|watch| watch.changed(seconds)) {
            self.reload(read, shared);
        }
        self.session.update(seconds, on_top && !self.paused, shared);
        shared.redraw |= self.camera.update(seconds, shared.settings.reduced_motion);
        self.note_progress(shared);
        self.save_when_due(seconds, shared);
        let Some(won_for) = self.won_for.as_mut().filter(|_| self.session.has_caught_up()) else {
            return Go::Stay;
        };
        *won_for += seconds;
        if on_top && *won_for > CELEBRATION { self.after_win(shared) } else { Go::Stay }
    }

    fn resume(&mut self, reply: Reply, shared: &mut Shared) -> Go {
        match reply {
            Reply::Wish(Wish::Next) => return self.next(shared),
            Reply::Wish(Wish::Skip) => {
                if let Source::Endless(seed) = self.source {
                    shared
                        .progress
                        .change(move |progress| progress.endless = progress.endless.max(seed));
                }
                return self.next(shared);
            }
            Reply::Wish(Wish::Edit) if self.source == Source::Playtest => {
                return self.end_playtest();
            }
            Reply::Wish(Wish::Levels) => return Go::Levels,
            Reply::Wish(Wish::Replay) => return self.replay("Replay", Some(&self.session.moves())),
            Reply::Wish(Wish::ShowSolution) => {
                return self.replay("Solution", self.puzzle.solution());
            }
            Reply::Wish(Wish::Edit) => {
                return self.path(shared).map_or(Go::Stay, |path| Editor::go_to(&path, shared));
            }
            Reply::Wish(Wish::Restart) => {
                self.session.input(&Input::of(Command::Do(Action::Restart)), &self.camera, shared)
            }
            Reply::Wish(Wish::Undo) => {
                self.session.input(&Input::of(Command::Do(Action::Undo)), &self.camera, shared)
            }
            _ => {}
        }
        Go::Stay
    }

    fn leave(&mut self, shared: &mut Shared) {
        self.save_attempt(shared);
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared) {
        let port =
            ui.pixels(Rect::new(0.0, hud::HEADER, ui.size.x, ui.size.y - hud::HEADER - FOOTER));
        let (extent, side_on) = (self.puzzle.board.extent, self.puzzle.mode == Mode::Rope);
        let view = self.camera.view(extent, port, ui.unit, self.session.focus(), side_on);
        self.session.draw(ui, &view, shared);
        self.draw_hud(ui, shared);
    }

    fn is_lively(&self) -> bool {
        true
    }
}
