//! The words and keys round the house.

use itertools::Itertools;

use super::{HouseScreen, is_first_in_room};
use crate::campaign::house::{House, Lack, Secret};
use crate::campaign::{LevelId, Track};
use crate::level::{Puzzle, Tile};
use crate::scene::Room;
use crate::screens::levels::tally;
use crate::screens::play::controls::WAYS;
use crate::screens::play::hud::{figure, goals};
use crate::screens::play::session::Readout;
use crate::screens::play::view::Part;
use crate::screens::play::wire::place;
use crate::screens::prelude::*;

/// What a cat wants, and whether the robot has what that takes.
pub(super) fn about_cat(secret: &Secret, house: &Puzzle, app: &AppState) -> String {
    match secret.lack(house) {
        _ if app.journey().has_found(secret) => {
            format!("{}: this cat is awake, and purring.", secret.name)
        }
        Some(Lack::Winch) => format!("{} You have nothing to haul it with yet.", secret.clue),
        Some(Lack::Wire) => format!("{} You need more wire for that.", secret.clue),
        None => secret.clue.clone(),
    }
}

fn about_level(id: LevelId, app: &AppState) -> String {
    let Some(level) = app.library.level(id) else { return String::new() };
    let kind = match level.track {
        Track::Main => "",
        Track::Hard => " (hard, optional)",
        Track::Grounds => " (rope, optional)",
    };
    let state = if app.journey().is_won(level) { ", solved" } else { "" };
    format!("{}{kind}{state}", level.name)
}

impl HouseScreen {
    /// The line under the board: what the robot stands by, or else the room's story.
    pub(super) fn note(&self, app: &AppState) -> String {
        let (house, journey, room) = (House::get(), app.journey(), self.room());
        let can_finish = self.can_finish(app);
        // The last win leaves the robot beside a solved level, with the ending still to be told of.
        let beside = self.level_beside(app).filter(|&id| !(can_finish && journey.has_won(id)));
        if let Some((room, _)) = self.coming_on {
            house.rooms[room].closing.clone()
        } else if let Some(((room, _), _)) =
            self.bound_for.filter(|&(level, _)| is_first_in_room(level, app))
        {
            house.rooms[room].opening.clone()
        } else if let Some(level) = self.bound_for.map(|(level, _)| level).or(beside) {
            about_level(level, app)
        } else if let Some(secret) = self.cat_beside() {
            about_cat(secret, &self.play.puzzle, app)
        } else if journey.tally().solved == 0 {
            let how = if app.viewport.is_touched { "Tap" } else { "Walk up to" };
            format!("{} {how} one of the marked things to play it.", house.rooms[room].opening)
        } else if can_finish {
            "There is wire enough to finish. From the cellar up, light every lamp, put both crates on their pads, and plug in under the clock.".into()
        } else if journey.ending().is_some() && self.play.session.move_count() == 0 {
            let levels = journey.tally().all - journey.tally().solved;
            let cats = house.secrets.len() - journey.secrets_found();
            format!(
                "The clock is going again. Levels still to solve: {levels}. Cats still asleep: {cats}."
            )
        } else if journey.light_in(room) == 1.0 {
            house.rooms[room].closing.clone()
        } else {
            house.rooms[room].opening.clone()
        }
    }

    /// The room in words, and then the board as in any puzzle.
    pub(super) fn describe(&self, app: &AppState) -> Vec<String> {
        let (house, room) = (House::get(), self.room());
        let levels = house.things().filter(|(id, _)| id.0 == room).map(|(id, thing)| {
            let reach = if app.journey().is_open(id) { "" } else { ", out of reach" };
            format!("{}{reach}, at {}.", about_level(id, app), place(thing.cell))
        });
        let cat = house.secret_in(room).map(|secret| {
            format!(
                "A cat is at {}. {}",
                place(secret.cell()),
                about_cat(secret, &self.play.puzzle, app)
            )
        });
        let here =
            format!("{}. Its levels stand like pillars.", Room::of(house.rooms[room].theme).name);
        let board = self.play.session.describe().into_iter().flatten();
        [here].into_iter().chain(levels).chain(cat).chain(board).collect()
    }

    /// What there is to do besides levels: the next dark lamp on the way to the ending, or else
    /// this room's cat. A player who has yet to win a level is told of neither.
    fn errand(&self, app: &AppState) -> Option<Node<Part>> {
        let (house, journey, position) = (House::get(), app.journey(), self.position());
        if self.can_finish(app) {
            let dark = house.finished.board.find(Tile::is_lamp).filter(|&at| !position.is_on(at));
            let room = &house.rooms[dark.map(|lamp| house.room_at(lamp)).min()?];
            let words = format!("First dark lamp: {}", Room::of(room.theme).name);
            return Some(tag(&words, Some(Ink::Hint)));
        }
        let secret = house.secret_in(self.room()).filter(|_| journey.tally().solved > 0)?;
        Some(match secret.lack(&self.play.puzzle) {
            _ if journey.has_found(secret) => tag("Its cat is awake", Some(Ink::Good)),
            Some(Lack::Winch) => tag("Its cat needs a new tool", Some(Ink::Muted)),
            Some(Lack::Wire) => tag("Its cat needs more wire", Some(Ink::Muted)),
            None => tag("You can wake its cat", Some(Ink::Hint)),
        })
    }

    fn can_finish(&self, app: &AppState) -> bool {
        self.play.puzzle.solution.is_some() && app.journey().ending().is_none()
    }

    fn header(&self, app: &AppState) -> Node<Part> {
        let (house, journey, puzzle) = (House::get(), app.journey(), &self.play.puzzle);
        let name = heading(&Room::of(house.rooms[self.room()].theme).name, 22.0);
        let title = column([
            row([name]).and(self.errand(app)).wrapping().aligned().gap(6.0),
            tally(journey.tally()),
        ]);
        // The lamps and pads take the cats' place on the way to the ending. A phone has no room
        // for both.
        let is_threading = self.can_finish(app) || self.play.session.is_solved();
        let readout = match self.play.session.readout(app) {
            readout if is_threading => readout,
            readout => Readout { lamps: (0, 0), pads: (0, 0), ..readout },
        };
        let cats = format!("{}/{}", journey.secrets_found(), house.secrets.len());
        let goals = goals(puzzle, &readout, self.play.session.is_solved(), app)
            .and((!is_threading).then(|| figure("Cats", &cats, false, None, app)));
        let parts = [title.centred().gap(2.0).grow_from(100.0), goals.wrapping().gap(14.0)];
        let header = if app.viewport.is_tall() {
            column(parts.map(Node::rigid)).gap(4.0)
        } else {
            row(parts).gap(18.0)
        };
        header.padding(app.viewport.margin(), 0.45 * app.viewport.margin())
    }

    fn keys(&self, app: &AppState) -> Vec<Node<Part>> {
        let act = |label, action| Some(app.key_button(label, Command::Do(action)));
        let ways = WAYS.iter().map(|&action| app.key_for(Command::Do(action))).join(" ");
        let is_by_level = self.bound_for.is_some() || self.level_beside(app).is_some();
        let has_pad = app.device == Device::Pad;
        let keys = [
            (app.device == Device::Keys).then(|| prompt(&ways, "Move")),
            // A gamepad has one button for both, and its button for More is the one that undoes.
            act("Next level", Action::Jump).filter(|_| !(is_by_level && has_pad)),
            if has_pad {
                act("Levels", Action::Redo)
            } else {
                Some(app.key_button("Levels", Command::More))
            },
            act("Tug", Action::Tug).filter(|_| self.play.puzzle.winch),
            act("Undo", Action::Undo),
            act("Reel home", Action::Restart),
            act("Hint", Action::Hint).filter(|_| self.play.puzzle.solution.is_some()),
            Some(app.key_button("Menu", Command::Back)),
            // It comes and goes, so it is last, where it cannot push other buttons under a thumb.
            is_by_level.then(|| app.key_button("Play", Command::Confirm)),
        ];
        keys.into_iter().flatten().collect()
    }
}

impl Tree for HouseScreen {
    type Item = Part;

    fn view(&self, app: &AppState) -> Node<Part> {
        self.play.arrange(self.header(app), self.note(app), self.keys(app), app)
    }

    fn choose(&mut self, part: Part, app: &mut AppState) -> Transition {
        self.play.choose(part, app)
    }

    fn slide(&mut self, part: Part, value: u32, app: &mut AppState) {
        self.play.slide(part, value, app);
    }

    fn place_board(&mut self, port: Rect, app: &AppState) {
        self.play.place_board(port, app);
    }

    fn paint(&self, part: &Part, frame: &mut Frame, app: &AppState) {
        self.play.paint(part, frame, app);
    }
}
