//! The play screen: it joins a session to its camera, its display and the player's progress.

use super::hints::HintBook;
use super::keeping::{Recorder, Watch, snapshot_test};
use super::session::{Counsel, Depth, Session};
use super::source::Source;
use super::start::start_session;
use super::turn::is_better_turned;
use crate::campaign::LevelId;
use crate::campaign::house::House;
use crate::level::{Mode, Puzzle, PuzzleError, Theme};
use crate::save::{Finder, Generated, LevelKey, PathKind, Series};
use crate::scene::Room;
use crate::screens::prelude::*;
use crate::screens::screen::Question;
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

    /// Gives the next hint. One that has a price is given only if the player `has_agreed` to it.
    fn hint(&mut self, has_agreed: bool, app: &mut AppState) -> Transition {
        let counsel = self.session.counsel();
        let is_free = self.recorder.price_of_help(&self.puzzle, app).is_none();
        app.sounds.push(Sound::Choose);
        if self.hints.offer_practice(&self.puzzle) {
            return self.list_hints(app);
        } else if let (Some(Counsel::Lost { undo, .. }), false) = (&counsel, has_agreed) {
            (0..*undo).for_each(|_| self.session.nudge(false));
        } else if self.hints.read_next(&self.puzzle) {
            self.recorder.keep_hints(self.hints.seen, app);
            if self.has_solver() {
                self.session.consult(Depth::Check, app);
            }
        } else if self.has_solver() && (has_agreed || is_free || counsel.is_none()) {
            self.hints.shows_author = false;
            self.session
                .consult(if has_agreed || is_free { Depth::Lead } else { Depth::Check }, app);
        } else {
            return self.list_hints(app);
        }
        Transition::Stay
    }

    /// The house is too large to search.
    fn has_solver(&self) -> bool {
        self.puzzle.mode == Mode::Wire && self.source != Source::House
    }

    fn list_hints(&self, app: &AppState) -> Transition {
        let price = self.recorder.price_of_help(&self.puzzle, app);
        Transition::Open(Route::Hints(self.hints.list(
            &self.puzzle,
            self.session.is_turned(),
            self.has_solver(),
            price,
        )))
    }

    fn show_solution(&mut self, has_agreed: bool, app: &mut AppState) -> Transition {
        // Nobody is given a rope level's timing by seeing it.
        if self.has_solver() {
            if let Some(price) =
                self.recorder.price_of_help(&self.puzzle, app).filter(|_| !has_agreed)
            {
                return Transition::Open(Route::Ask(Question {
                    heading: "Show the solution?",
                    detail: price.into(),
                    choices: &[Choice::Cancel, Choice::ShowSolution],
                }));
            }
            self.recorder.note_help(app);
        }
        Transition::Open(Route::Replay(Box::new(self.puzzle.clone()), None))
    }

    fn toggle_bookmark(&mut self, app: &mut AppState) {
        // Twins may have swapped since it was set, so it is known by its place.
        let here = Some(self.session.move_count());
        let old = self.recorder.bookmarks(app).find(|moves| self.session.place_of(moves) == here);
        let (is_set, moves) = (old.is_none(), old.cloned().unwrap_or_else(|| self.session.moves()));
        self.recorder.set_bookmark(moves, is_set, app);
        app.sounds.push(Sound::Choose);
        app.announce(if is_set { "Bookmarked." } else { "Bookmark removed." });
    }

    fn list_bookmarks(&mut self, app: &AppState) -> Transition {
        self.listed = self.recorder.bookmarks(app).cloned().collect();
        let (puzzle, is_turned) = (Box::new(self.puzzle.clone()), self.session.is_turned());
        Transition::Open(Route::Bookmarks(puzzle, self.listed.clone(), is_turned))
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

    fn pause(&mut self, app: &mut AppState) -> Transition {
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

    fn act(&mut self, action: Action, app: &mut AppState) -> Transition {
        self.session.input(&Input::of(Command::Do(action)), &self.camera, app);
        Transition::Stay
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
        let choice = match reply {
            Reply::Chose(choice) => choice,
            Reply::Answered(Choice::ShowSolution) => return self.show_solution(true, app),
            _ => return Transition::Stay,
        };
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
            LevelChoice::Undo => self.act(Action::Undo, app),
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
