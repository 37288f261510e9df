//! The play screen: it joins a session to its camera, its display and the player's progress.

mod help;
mod menus;

use super::hints::HintBook;
use super::keeping::{Recorder, Watch, snapshot_test};
use super::session::Session;
use super::source::Source;
use super::start::start_session;
use super::turn::is_better_turned;
use crate::campaign::LevelId;
use crate::campaign::house::House;
use crate::level::{Puzzle, PuzzleError, Theme};
use crate::save::{Finder, Generated, LevelKey, PathKind};
use crate::scene::Room;
use crate::screens::prelude::*;

use crate::ui::Camera;

/// Seconds for a win to flood the room with light. The banner waits for it.
pub(super) const CELEBRATION: f32 = 0.7;

pub(in crate::screens) struct Play {
    pub(super) source: Source,
    pub(super) puzzle: Puzzle,
    pub(super) session: Box<dyn Session>,
    pub(super) camera: Camera,
    /// The message that a screen reader was last given.
    announced: Option<String>,
    pub(super) recorder: Recorder,
    hints: HintBook,
    /// The bookmarks as they were last listed. Another copy of the game may have changed them since.
    listed: Vec<String>,
    watch: Option<Watch>,
    /// The file's present fault, while the last good board stays in play.
    pub(super) broken: Option<PuzzleError>,
    /// A replay is standing still.
    pub(super) paused: bool,
    /// Seconds since the win.
    pub(super) won_for: Option<f32>,
    /// The wire that the win has added to the house.
    wire_gained: f64,
}

impl Play {
    pub fn level(id: LevelId, app: &mut AppState) -> Result<Self, PuzzleError> {
        let gone = || PuzzleError::whole("that level is gone", "choose another");
        let level = app.library.level(id).ok_or_else(gone)?;
        let (puzzle, key) = level.puzzle.clone()?;
        let file =
            level.file().cloned().filter(|file| app.storage.kind(&file.path) != PathKind::Stream);
        let play = Self::resumed(Source::Level(id), puzzle, app);
        app.is_back_from_level = app.library.is_in_house(id);
        if app.library.is_campaign() || app.library.levels().nth(1).is_some() {
            app.progress.change(move |progress| progress.current = Some(key.clone()));
        }
        Ok(Self { watch: file.map(Watch::new), ..play })
    }

    pub fn generated(generated: Generated, app: &mut AppState) -> Result<Self, PuzzleError> {
        let rooms: Vec<_> = Theme::all().filter(|&room| !Room::of(room).is_outdoors()).collect();
        let theme = rooms[generated.number as usize % rooms.len()];
        let puzzle = Puzzle { theme, ..generated.text.parse()? };
        let (key, source) =
            (LevelKey::of(&puzzle), Source::Endless(generated.series, generated.number));
        let mut play = Self::resumed(source, puzzle, app);
        play.recorder.generated = Some(generated.clone());
        app.progress.change(move |progress| progress.begin(&key, &generated));
        Ok(play)
    }

    pub(super) fn resumed(source: Source, puzzle: Puzzle, app: &AppState) -> Self {
        let key = source.key(&puzzle);
        let mut play = Self::new(source, puzzle, app.progress.attempt(&key));
        play.recorder.finder = app.progress.finder(&key);
        play.hints.seen = app.progress.hints_seen(&key);
        play
    }

    pub fn playtest(puzzle: Puzzle, moves: &str) -> Self {
        Self::new(Source::Playtest, puzzle, moves)
    }

    pub fn practice(puzzle: Puzzle) -> Self {
        Self::new(Source::Practice, puzzle, "")
    }

    /// Plays `moves` by itself, or else a solution.
    pub fn replay(puzzle: Puzzle, moves: Option<&str>, app: &mut AppState) -> Self {
        let source = if moves.is_some() { Source::Replay } else { Source::Solution };
        let mut play = Self::new(source, puzzle, "");
        play.session.perform(moves.or(play.puzzle.solution()), app);
        if app.library.is_campaign() && play.puzzle.board == House::get().finished.board {
            play.show_as_house(app);
        }
        play
    }

    fn new(source: Source, puzzle: Puzzle, moves: &str) -> Self {
        let (session, camera) = (start_session(&puzzle, moves), Camera::new());
        Self {
            recorder: Recorder::new(source, &puzzle, moves, &*session),
            source,
            puzzle,
            session,
            camera,
            announced: None,
            hints: HintBook::default(),
            listed: Vec::new(),
            watch: None,
            broken: None,
            paused: false,
            won_for: None,
            wire_gained: 0.0,
        }
    }

    /// Goes on with the session of `fresh`, which is of the same level.
    fn switch_to(&mut self, fresh: Self) {
        let generated = self.recorder.generated.take();
        (self.session, self.won_for) = (fresh.session, None);
        self.recorder = fresh.recorder;
        self.recorder.generated = generated;
    }

    fn reload(&mut self, read: Result<Puzzle, PuzzleError>, app: &mut AppState) {
        let was_broken = std::mem::replace(&mut self.broken, read.clone().err()).is_some();
        app.redraw = true;
        let puzzle = match read {
            Ok(puzzle) if was_broken || puzzle.to_toml() != self.puzzle.to_toml() => puzzle,
            Ok(_) => return,
            Err(error) => return app.log(error),
        };
        // The moves may no longer all be allowed; those that are, are made.
        self.session = start_session(&puzzle, &self.session.moves());
        self.recorder.follow(&puzzle, app);
        self.won_for = None;
        if let Source::Level(id) = self.source
            && let Some(level) = app.library.level_mut(id)
        {
            level.set(puzzle.clone());
        }
        self.puzzle = puzzle;
        app.reloaded = true;
        app.log(format!("reloaded, and replayed {} moves", self.session.move_count()));
    }

    /// A playtest is never turned, so that it looks as it does in the editor.
    pub(super) fn turn_to_fit(&mut self, app: &AppState) {
        let turns = is_better_turned(self.puzzle.board.extent, app.viewport)
            && self.source != Source::Playtest
            && !self.camera.stays_close;
        if turns != self.session.is_turned() {
            self.session.set_turned(turns);
            self.camera = Camera::new();
        }
    }

    /// What there is to say under the board, besides the level's note.
    pub(super) fn remark(&self, app: &AppState) -> Option<(String, Ink)> {
        let readout = self.session.readout(app);
        let hint = || Some((self.hints.line(&self.puzzle, &*self.session, app)?, Ink::Hint));
        readout.message.or_else(hint).or(readout.standing)
    }

    /// Keeps and announces whatever has come of the last input, or of time passing.
    pub(super) fn take_stock(&mut self, app: &mut AppState) {
        self.note_win(app);
        self.announce_message(app);
    }

    /// A win counts at once, though the picture is still catching up.
    fn note_win(&mut self, app: &mut AppState) {
        if self.hints.note(&*self.session) && self.recorder.finder == Finder::Player {
            self.recorder.note_help(app);
        }
        if !self.session.is_solved() {
            self.won_for = None;
        } else if self.won_for.is_none() {
            self.won_for = Some(0.0);
            let wire =
                |app: &AppState| self.source.in_house(app).map_or(0.0, |_| app.journey().wire());
            let before = wire(app);
            self.recorder.save_win(&self.puzzle, &*self.session, app);
            self.wire_gained = wire(app) - before;
        }
    }

    fn announce_message(&mut self, app: &mut AppState) {
        let message = self.remark(app).map(|(words, _)| words);
        if message != self.announced {
            app.announce(message.as_deref().unwrap_or_default());
            self.announced = message;
        }
    }

    fn show_banner(&self, app: &mut AppState) -> Transition {
        app.reloaded = false;
        if self.source == Source::House {
            return Transition::Open(Route::Ending);
        }
        let banner = self.source.banner(
            &self.puzzle,
            self.session.move_count(),
            self.recorder.finder,
            self.wire_gained,
            app,
        );
        banner.map_or(Transition::Stay, |banner| Transition::Open(Route::Solved(banner)))
    }

    fn control_replay(&mut self, input: &Input) -> Transition {
        if input.is(Command::Back) || input.confirms() && self.session.is_solved() {
            return Transition::BACK;
        }
        self.paused ^= input.confirms();
        if let Some(action @ (Action::Left | Action::Right)) = input.action() {
            self.paused = true;
            self.session.nudge(action == Action::Right);
        }
        Transition::Stay
    }

    fn end_playtest(&self) -> Transition {
        let moves = self.session.is_solved().then(|| self.session.moves());
        Transition::Close(moves.map_or(Reply::Nothing, Reply::Played))
    }
}

impl Screen for Play {
    fn name(&self) -> String {
        let suffix = match self.source {
            Source::Playtest => " (playtest)",
            Source::Replay | Source::Solution => " (replay)",
            Source::Practice => " (practice)",
            Source::Level(_) | Source::Endless(..) | Source::House => "",
        };
        format!("{}{suffix}", self.puzzle.title)
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        let mut transition = Transition::Stay;
        self.camera.zoom_by(input);
        if self.source.plays_itself() {
            return self.control_replay(input);
        } else if self.session.is_solved() && input.is(Command::Confirm) {
            return self.show_banner(app);
        } else if self.source == Source::Playtest
            && (input.is(Command::Back) || input.toggles_playtest())
        {
            return self.end_playtest();
        } else if input.is(Command::Back) {
            return if self.source == Source::Practice {
                Transition::BACK
            } else {
                self.pause(app)
            };
        } else if input.is(Command::Do(Action::Describe))
            && let Some(words) = self.session.describe()
        {
            return Transition::Open(Route::Description(words));
        } else if input.is(Command::Do(Action::Bookmarks)) {
            return self.list_bookmarks(app);
        } else if input.is(Command::Do(Action::Bookmark)) && !self.session.is_solved() {
            self.toggle_bookmark(app);
        } else if input.is(Command::Do(Action::Hint)) && !self.session.is_solved() {
            transition = self.hint(false, app);
        } else if input.copies_code() {
            app.share(&self.puzzle);
        } else if input.is(Command::Do(Action::SaveTest)) {
            snapshot_test::save(&self.puzzle, &self.session.moves(), app);
        } else {
            self.session.input(input, &self.camera, app);
        }
        self.take_stock(app);
        transition
    }

    fn update(&mut self, seconds: f32, on_top: bool, app: &mut AppState) -> Transition {
        if let Some(read) =
            self.watch.as_mut().and_then(|watch| watch.changed(seconds, &*app.storage))
        {
            self.reload(read, app);
        }
        if self.won_for.is_none() && self.recorder.is_behind(&*self.session, app) {
            self.switch_to(Self::resumed(self.source, self.puzzle.clone(), app));
            app.redraw = true;
        }
        self.turn_to_fit(app);
        self.session.update(seconds, on_top && !self.paused, app);
        app.redraw |= self.camera.update(seconds, app.reduces_motion());
        self.take_stock(app);
        self.recorder.update(seconds, &*self.session, app);
        let Some(won_for) = self.won_for.as_mut().filter(|_| self.session.has_caught_up()) else {
            return Transition::Stay;
        };
        app.redraw |= *won_for < CELEBRATION;
        *won_for += seconds;
        if on_top && *won_for > CELEBRATION { self.show_banner(app) } else { Transition::Stay }
    }

    fn resume(&mut self, reply: Reply, app: &mut AppState) -> Transition {
        // The list may have been read again while the editor was open.
        if let Some(id) = self.watch.as_ref().and_then(|watch| app.library.find(&watch.file)) {
            self.source = Source::Level(id);
        }
        match reply {
            Reply::Chose(choice) => self.carry_out(choice, app),
            Reply::Answered(Choice::ShowSolution) => self.show_solution(true, app),
            _ => Transition::Stay,
        }
    }

    fn leave(&mut self, app: &mut AppState) {
        self.recorder.save_attempt(&*self.session, app);
    }

    fn music(&self, app: &AppState) -> Option<Music> {
        let light =
            if self.session.is_solved() { 1.0 } else { self.session.readout(app).share_done() };
        Some(Music { piece: self.puzzle.theme.name(), light })
    }

    fn shows_notices(&self) -> bool {
        true
    }

    fn is_lively(&self) -> bool {
        true
    }
}
