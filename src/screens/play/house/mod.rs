//! The house, which is played like any wire puzzle. This adds its levels and its secrets.

mod picture;
mod view;

use std::any::Any;

use super::screen::Play;
use super::source::Source;
use super::wire::WireSession;
use crate::campaign::LevelId;
use crate::campaign::house::{House, Routes, Secret, is_beside, shortened};
use crate::grid::Cell;
use crate::level::{Mode, moves};
use crate::rules::Position;
use crate::save::Finder;
use crate::screens::prelude::*;
use crate::ui::Button;
pub(in crate::screens) use picture::HousePicture;
use picture::dressing;

/// The seconds for which a room that has been lit is shown, which is long enough to read its story.
const COMING_ON: f32 = 3.0;
/// The seconds that the robot stands by a level before it opens. In a new room there is a line of
/// story to read.
const PAUSE_ON_ARRIVAL: f32 = 0.25;
const PAUSE_IN_NEW_ROOM: f32 = 2.0;

pub(in crate::screens) struct HouseScreen {
    play: Play,
    /// The level that the robot is on its way to, and the seconds left before it opens.
    bound_for: Option<(LevelId, f32)>,
    /// The room that has just been lit, and how far its light has faded in, from 0 to 1.
    coming_on: Option<(usize, f32)>,
}

/// Whether `level` is in a room beyond the cellar where nothing has been won yet.
fn is_first_in_room((room, _): LevelId, app: &AppState) -> bool {
    room > 0 && app.journey().light_in(room) == 0.0
}

impl Play {
    pub(super) fn show_as_house(&mut self, app: &AppState) {
        self.camera.stays_close = true;
        self.house_session().dressing = Some(dressing(app.journey()));
    }

    fn house_session(&mut self) -> &mut WireSession {
        (&mut *self.session as &mut dyn Any).downcast_mut().expect("the house is a wire puzzle")
    }
}

impl HouseScreen {
    pub fn new(level: Option<LevelId>, app: &mut AppState) -> Self {
        app.refresh_library();
        let mut house = Self { play: Self::play(app), bound_for: None, coming_on: None };
        // The robot is where the player last was, though Next may have skipped the walk there.
        let is_back = std::mem::take(&mut app.is_back_from_level);
        let last = app.journey().last_played().filter(|&id| is_back && app.library.is_in_house(id));
        if let Some(last) = last {
            house.walk_to(last, false, app);
            if app.journey().light_in(last.0) == 1.0 && level.is_some_and(|next| next.0 != last.0) {
                house.coming_on = Some((last.0, 0.0));
                app.announce(&House::get().rooms[last.0].closing);
            }
        }
        match level {
            Some(level) if house.coming_on.is_some() => {
                house.bound_for = Some((level, PAUSE_ON_ARRIVAL))
            }
            Some(level) => house.set_off(level, app),
            None => {}
        }
        house
    }

    fn play(app: &mut AppState) -> Play {
        let puzzle = app.journey().house();
        let steps = puzzle.read_walk(app.progress.attempt(&House::key())).unwrap_or_default().steps;
        let (count, fewer) = (steps.len(), shortened(&puzzle, steps));
        if fewer.len() < count {
            let moves = moves::format_steps(fewer);
            app.progress.change(move |progress| progress.set_attempt(&House::key(), &moves));
        }
        let mut play = Play::resumed(Source::House, puzzle, app);
        play.show_as_house(app);
        play
    }

    fn session(&mut self) -> &mut WireSession {
        self.play.house_session()
    }

    fn position(&self) -> &Position {
        let session = (&*self.play.session as &dyn Any).downcast_ref::<WireSession>();
        session.expect("the house is a wire puzzle").position()
    }

    /// The room where the robot is drawn. On a long walk, the game is far ahead of the picture.
    fn room(&self) -> usize {
        House::get().room_at(Cell::containing(self.play.session.focus()[0]))
    }

    /// The level that the robot stands by. Between two, it is the one that is not yet solved.
    fn level_beside(&self, app: &AppState) -> Option<LevelId> {
        let beside = House::get()
            .things()
            .filter(|(_, thing)| is_beside(self.position().robot(), thing.cell));
        beside.map(|(id, _)| id).min_by_key(|&id| app.journey().has_won(id))
    }

    fn cat_beside(&self) -> Option<&'static Secret> {
        House::get().secrets.iter().find(|secret| is_beside(self.position().robot(), secret.cell()))
    }

    /// Walks to a level from where the robot is, or else from the charger with the crates put back.
    /// Tells whether the wire reaches it either way.
    fn walk_to(&mut self, level: LevelId, is_shown: bool, app: &mut AppState) -> bool {
        let Some(thing) = House::get().thing(level) else { return false };
        let route = |position: &Position| Routes::from(position).beside(thing.cell);
        let (steps, from_start) = match route(self.position()) {
            Some(steps) => (steps, false),
            None if let Some(steps) = route(&Position::new(&self.play.puzzle)) => (steps, true),
            None => return false,
        };
        self.session().hurry(&steps, from_start, is_shown);
        if from_start {
            app.notify(
                "There was no way from where the wire lay, so the robot reeled home first.".into(),
            );
        }
        true
    }

    /// A level that has been begun opens even if the wire does not reach it.
    fn set_off(&mut self, level: LevelId, app: &mut AppState) {
        if self.walk_to(level, true, app) || app.journey().is_open(level) {
            let is_new = is_first_in_room(level, app);
            self.bound_for =
                Some((level, if is_new { PAUSE_IN_NEW_ROOM } else { PAUSE_ON_ARRIVAL }));
        } else {
            app.sounds.push(Sound::Twang);
            app.notify(
                "The wire does not reach that yet. Each level that you win adds more.".into(),
            );
        }
    }

    fn enter(&mut self, level: LevelId, app: &mut AppState) -> Transition {
        (self.bound_for, self.coming_on) = (None, None);
        self.play.leave(app);
        Transition::Open(Route::Level(level))
    }

    /// Plays the level that the robot is by or is bound for, or else sets off for the next.
    fn confirm(&mut self, app: &mut AppState) -> Transition {
        if let Some((level, _)) = self.bound_for {
            self.walk_to(level, false, app);
            return self.enter(level, app);
        } else if let Some(level) = self.level_beside(app) {
            return self.enter(level, app);
        }
        self.go_to_next(app)
    }

    fn go_to_next(&mut self, app: &mut AppState) -> Transition {
        match app.journey().next_unsolved() {
            Some(level) => self.set_off(level, app),
            None => app.notify("Every level in the house is solved.".into()),
        }
        Transition::Stay
    }

    fn cell_clicked(&self, input: &Input) -> Option<Cell> {
        let Input::Click(Button::Left, at) = input else { return None };
        self.play.camera.locate(*at).map(|(view, pixel)| view.cell_under(pixel))
    }

    fn wake_cat(&mut self, app: &mut AppState) {
        let is_new = |secret: &&Secret| {
            !app.journey().has_found(secret) && secret.is_found_in(self.position())
        };
        let Some(secret) = self.cat_beside().filter(is_new) else { return };
        let (key, moves) = (secret.key(), self.play.session.moves());
        app.progress
            .change(move |progress| progress.add_win(&key, Mode::Wire, &moves, Finder::Player));
        let (found, all) = (app.journey().secrets_found(), House::get().secrets.len());
        app.notify(format!("A secret: {}. That is {found} of {all} cats awake.", secret.name));
        app.sounds.push(Sound::Win);
        self.play.show_as_house(app);
    }

    /// Brings a room's light up, and then sets off for the level that is waiting.
    fn light_room(&mut self, seconds: f32, app: &mut AppState) {
        let Some((room, share)) = self.coming_on.as_mut() else { return };
        // The first update may follow a long sleep.
        *share += seconds.min(0.1) / COMING_ON;
        let (room, share) = (*room, *share);
        let light = if app.reduces_motion() { 1.0 } else { (0.3 + 2.0 * share).min(1.0) };
        self.session().dressing.iter_mut().for_each(|dressing| dressing.rooms[room].1 = light);
        app.redraw = true;
        if share >= 1.0 {
            self.coming_on = None;
            self.bound_for.take().into_iter().for_each(|(level, _)| self.set_off(level, app));
        }
    }
}

impl Screen for HouseScreen {
    fn name(&self) -> String {
        "The house".into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        let clicked = self.cell_clicked(input);
        let level = House::get().things().find(|(_, thing)| Some(thing.cell) == clicked);
        let cat = House::get().secrets.iter().find(|secret| Some(secret.cell()) == clicked);
        let on_pad =
            |action| input.fresh().is_some_and(|it| it.from_pad) && input.is(Command::Do(action));
        let asks_for_list = input.fresh().is_some_and(|it| !it.from_pad && it.means(Command::More));
        if self.play.session.is_solved() {
            return self.play.input(input, app);
        } else if input.is(Command::Confirm) || on_pad(Action::Jump) {
            return self.confirm(app);
        } else if asks_for_list || input.is(Command::More) || on_pad(Action::Redo) {
            self.play.leave(app);
            return Transition::Open(Route::Levels(self.level_beside(app)));
        } else if input.is(Command::Do(Action::Jump)) {
            return self.go_to_next(app);
        } else if input.is(Command::Do(Action::Describe)) {
            return Transition::Open(Route::Description(self.describe(app)));
        } else if let Some((level, _)) = level {
            self.set_off(level, app);
            return Transition::Stay;
        } else if let Some(secret) = cat {
            app.notify(view::about_cat(secret, &self.play.puzzle, app));
            return Transition::Stay;
        }
        if input.fresh().is_some() || clicked.is_some() {
            self.bound_for = None;
        }
        let (before, room) = (self.note(app), House::get().room_at(self.position().robot()));
        let transition = self.play.input(input, app);
        if House::get().room_at(self.position().robot()) != room {
            self.play.put_hint_away();
        }
        let note = self.note(app);
        if note != before {
            app.notice = None;
            app.announce(&note);
        }
        self.wake_cat(app);
        transition
    }

    fn update(&mut self, seconds: f32, on_top: bool, app: &mut AppState) -> Transition {
        // Another window, or an import, may have won more wire.
        if self.play.puzzle.length != Some(app.journey().wire()) {
            self.play.leave(app);
            self.play = Self::play(app);
        }
        let transition = self.play.update(seconds, on_top, app);
        if self.session().dressing.is_none() {
            self.play.show_as_house(app);
        }
        self.light_room(seconds, app);
        let has_arrived = on_top && self.coming_on.is_none() && self.play.session.has_caught_up();
        let Some((level, wait)) = self.bound_for.as_mut().filter(|_| has_arrived) else {
            return transition;
        };
        *wait -= seconds;
        app.redraw = true;
        match *level {
            level if *wait <= 0.0 => self.enter(level, app),
            _ => transition,
        }
    }

    fn resume(&mut self, reply: Reply, app: &mut AppState) -> Transition {
        match reply {
            // The ending is over, or a level or the list has closed.
            Reply::Nothing if self.play.session.is_solved() || app.is_back_from_level => {
                *self = Self::new(None, app);
                Transition::Stay
            }
            reply => self.play.resume(reply, app),
        }
    }

    fn leave(&mut self, app: &mut AppState) {
        self.play.leave(app);
    }

    fn music(&self, app: &AppState) -> Option<Music> {
        let room = self.room();
        Some(Music {
            piece: House::get().rooms[room].theme.name(),
            light: app.journey().light_in(room),
        })
    }

    fn shows_notices(&self) -> bool {
        true
    }

    fn is_lively(&self) -> bool {
        true
    }
}
