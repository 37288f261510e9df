//! The list of a level's bookmarks, each with a picture of its position.

use std::cmp::Reverse;

use itertools::Itertools;

use crate::grid::Cell;
use crate::level::{Mode, Puzzle};
use crate::scene::View;
use crate::screens::play::session::{Session, score};
use crate::screens::play::start::start_session;
use crate::screens::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Go(usize),
    Picture(usize),
    Remove(usize),
}

pub(in crate::screens) struct Bookmarks {
    mode: Mode,
    /// The position at each bookmark.
    marks: Vec<Box<dyn Session>>,
}

impl Bookmarks {
    pub fn new(puzzle: &Puzzle, marks: Vec<String>, is_turned: bool) -> Self {
        let open = |moves: String| {
            let mut session = start_session(puzzle, &moves);
            session.set_turned(is_turned);
            session
        };
        Self { mode: puzzle.mode, marks: marks.into_iter().map(open).collect() }
    }
}

impl Tree for Bookmarks {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let marks = self.marks.iter().enumerate();
        let furthest_first = marks.sorted_by_key(|(_, session)| Reverse(session.move_count()));
        let cards = furthest_first.map(|(index, session)| {
            let count = score(self.mode, session.move_count());
            let name = match self.mode {
                Mode::Wire => format!("Move {count}"),
                Mode::Rope => format!("{count} s"),
            };
            let picture = row([]).at_least(0.0, 170.0).canvas(Item::Picture(index));
            // Two bookmarks may have as many moves, so a screen reader is told more.
            let place = session.describe().and_then(|words| words.into_iter().next());
            let card = column([picture, text(&name, 15.0).bold().centred()]).gap(6.0);
            let card = card.padding(7.0, 7.0).on(Surface::Card);
            let card = card.control(Role::Button, &name, Item::Go(index));
            let remove = small_button("Remove", Item::Remove(index)).value(&name);
            column([card.hint(&place.unwrap_or_default()), remove]).gap(6.0)
        });
        let least = if app.viewport.is_tall() { 140.0 } else { 250.0 };
        let body = match self.marks.is_empty() {
            true => text("Bookmark a position, and you can come back to it from here.", 16.0),
            false => grid(least, cards).gap(12.0),
        };
        let back = vec![app.key_button("Back", Command::Back)];
        page(app.viewport, row([heading("Bookmarks", 26.0)]), column([body]), back)
    }

    fn choose(&mut self, item: Item, _: &mut AppState) -> Transition {
        Transition::Close(Reply::Chose(match item {
            Item::Go(index) | Item::Picture(index) => LevelChoice::GoTo(index),
            Item::Remove(index) => LevelChoice::Unmark(index),
        }))
    }

    fn paint(&self, item: &Item, frame: &mut Frame, app: &AppState) {
        let &Item::Picture(index) = item else { return };
        let (session, port, unit) = (&self.marks[index], frame.canvas, frame.viewport.unit);
        let robot = session.focus()[0];
        let view = match self.mode {
            Mode::Wire => {
                View::thumbnail(session.extent(), Cell::containing(robot), port, 30.0 * unit)
            }
            Mode::Rope => View { port, centre: robot, scale: (14.0 * unit).round() },
        };
        let first = frame.scene.layers.len();
        session.draw(frame, &view, 0.0, app);
        // A room's glow would otherwise fill the window.
        for (clip, _) in &mut frame.scene.layers[first..] {
            *clip = clip.within(port).unwrap_or_default();
        }
    }
}

impl Screen for Bookmarks {
    fn name(&self) -> String {
        "Bookmarks".into()
    }
}
