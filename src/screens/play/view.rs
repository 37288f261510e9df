//! How the play screen is put together.

use super::controls::{play_keys, replay_keys, thumb_pad, unseen_keys};
use super::hud::{header, mistakes};
use super::screen::{CELEBRATION, Play};
use super::source::Source;
use super::timeline::{bookmark_buttons, slider, stride};
use super::turn::with_reminder;
use crate::level::Mode;
use crate::scene::{Brush, Pen, View};
use crate::screens::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Room,
    Board,
    Timeline,
    Bookmark,
    Bookmarks,
}

impl Play {
    /// The level's note. The first level also tells a player who has no keys how to move.
    fn note(&self, app: &AppState) -> String {
        let note = with_reminder(&self.puzzle.note, self.session.is_turned());
        let is_first = self.source == Source::Level((0, 0)) && self.puzzle.mode == Mode::Wire;
        let how = "Swipe to step, or tap a square to walk there.";
        if is_first && app.viewport.is_touched {
            format!("{note} {how}").trim().into()
        } else {
            note
        }
    }

    fn timeline(&self, app: &AppState) -> Node<Part> {
        let (session, is_replay) = (&*self.session, self.source.plays_itself());
        let marks = self.recorder.bookmarks(app).filter_map(|moves| session.place_of(moves));
        let marks: Vec<_> = marks.collect();
        let items = [Part::Bookmark, Part::Bookmarks];
        let buttons = bookmark_buttons(marks.contains(&session.move_count()), items, app);
        let parts = row(buttons.into_iter().filter(|_| !is_replay));
        parts.and([slider(session, self.puzzle.mode, marks, Part::Timeline, app)]).aligned()
    }

    /// The line under the board. It has room for most messages, so that the board keeps still.
    fn message(&self, note: String, is_cramped: bool, app: &AppState) -> Node<Part> {
        let viewport = app.viewport;
        let has_ended = self.source.plays_itself() && self.session.is_solved();
        let ended = has_ended.then(|| ("That is the whole of it.".to_owned(), Ink::Hint));
        let said = ended.or(self.remark(app));
        let said = said.or(app.notice.is_none().then_some((note, Ink::Text)));
        let size = if viewport.margin() < 20.0 { 14.5 } else { 16.5 };
        let lines = column(said.map(|(words, ink)| text(&words, size).ink(ink).centred()))
            .and(app.notice_text());
        let height =
            if viewport.is_tall() && !is_cramped { 80.0 } else { 3.0 * size * viewport.text_scale };
        let message = column([lines]).centred().padding(viewport.margin(), 0.0).scrolling();
        message.at_least(0.0, height).at_most_high(height.max(0.22 * viewport.size.y))
    }

    /// Puts the board between `header` and `keys`. `note` is what to say when nothing else is said.
    pub(super) fn arrange(
        &self,
        header: Node<Part>,
        note: String,
        keys: Vec<Node<Part>>,
        app: &AppState,
    ) -> Node<Part> {
        let (viewport, puzzle, is_replay) =
            (app.viewport, &self.puzzle, self.source.plays_itself());
        // The banner has its own buttons, and takes the place of these.
        let has_banner = !is_replay && self.won_for.is_some_and(|age| age >= CELEBRATION);
        let over = column(self.broken.as_ref().map(mistakes)).aligned().padding(12.0, 8.0);
        let hint = format!(
            "{} {} describes the board.",
            puzzle.note,
            app.key_for(Command::Do(Action::Describe))
        );
        let board = space()
            .control(Role::Board, "Board", Part::Board)
            .hint(hint.trim())
            .at_least(120.0, 120.0);
        let unseen =
            unseen_keys().filter(|_| puzzle.mode == Mode::Wire && !is_replay && !has_banner);
        let room = row([board, over.floating()]).and(unseen).grow_from(0.0).backdrop(Part::Room);

        let has_pad = puzzle.mode == Mode::Rope && viewport.is_touched && !is_replay;
        let pad = |side| thumb_pad(side, app).hidden(has_banner);
        let is_cramped = has_pad && viewport.size.y < 600.0;
        let (timeline, message) = (self.timeline(app), self.message(note, is_cramped, app));
        // Where height is scarce, the timeline shares a line with the message.
        let under = match viewport.is_short() {
            // Until the ending is in reach, there is nothing in the house to scrub through.
            _ if self.source == Source::House && puzzle.solution.is_none() => message,
            true => row([timeline.width(0.34 * viewport.size.x).rigid(), message.grow_from(0.0)]),
            false => column([row([timeline.width(760.0)]).centred().padding(8.0, 0.0), message]),
        };
        let under = under.hidden(has_banner);
        let in_a_row = |keys| prompt_row(viewport, keys).hidden(has_banner);
        match (has_pad, viewport.is_short()) {
            // The buttons go at the top, well away from thumbs that are busy with the stick.
            (true, _) if viewport.is_tall() => {
                let side = if is_cramped { 116.0 } else { 140.0 };
                column([header, in_a_row(keys), room, under, pad(side)])
            }
            (true, _) => {
                let controls = column([in_a_row(keys), space(), pad(150.0)]).floating();
                column([header, room.and([controls]).at_least(0.0, 230.0), under])
            }
            (false, true) if viewport.is_touched => {
                let keys = grid(76.0 * viewport.text_scale, keys)
                    .gap(8.0)
                    .width(160.0 * viewport.text_scale + 16.0);
                let side = column([keys.padding(4.0, 4.0)]).centred().hidden(has_banner);
                column([header, room.and([side]), under])
            }
            (false, _) => column([header, room, under, in_a_row(keys)]),
        }
    }
}

impl Tree for Play {
    type Item = Part;

    fn view(&self, app: &AppState) -> Node<Part> {
        let keys = match self.source.plays_itself() {
            true => replay_keys(self.session.is_solved(), self.paused, app),
            false => play_keys(&self.puzzle, self.source, app),
        };
        self.arrange(
            header(&self.puzzle, self.source, &*self.session, app),
            self.note(app),
            keys,
            app,
        )
    }

    fn choose(&mut self, part: Part, app: &mut AppState) -> Transition {
        let action = if let Part::Bookmark = part { Action::Bookmark } else { Action::Bookmarks };
        self.input(&Input::of(Command::Do(action)), app)
    }

    fn slide(&mut self, _: Part, value: u32, app: &mut AppState) {
        self.paused = self.source.plays_itself();
        self.session.seek(value as usize * stride(self.puzzle.mode));
        self.take_stock(app);
    }

    fn place_board(&mut self, port: Rect, app: &AppState) {
        self.turn_to_fit(app);
        let (extent, is_side_on) = (self.session.extent(), self.puzzle.mode == Mode::Rope);
        let view =
            self.camera.layout(app.viewport, port, extent, &self.session.focus(), is_side_on);
        self.session.layout(&view);
    }

    fn paint(&self, _: &Part, frame: &mut Frame, app: &AppState) {
        let Some(view) = self.camera.view() else { return };
        let is_upright = self.puzzle.mode == Mode::Rope && app.viewport.is_tall();
        let foot = Rect { min: vec2(0.0, view.port.max.y), ..frame.scene.bounds() };
        let view = if is_upright { reaching_down(view, foot.max.y) } else { view };
        let speed = if app.reduces_motion() { f32::INFINITY } else { 1.0 / CELEBRATION };
        let flood = self.won_for.filter(|&age| age > 0.0).map_or(0.0, |age| (age * speed).min(1.0));
        self.session.draw(frame, &view, flood * (2.0 - flood), app);
        if is_upright {
            // The ground darkens with depth, so that the words on it can be read.
            let depth = foot.min.y + 60.0 * frame.viewport.unit;
            let shades = [0.0, 0.62].map(|alpha| frame.palette.background.alpha(alpha));
            let brush = Brush::Linear([foot.min, foot.min.with_y(depth)], shades);
            Pen::new(frame.scene.new_layer(foot), Vec2::ZERO, 1.0).cover(foot, brush);
        }
    }
}

/// The same picture, carried on down to `bottom`, so that the ground does not end in mid-air.
fn reaching_down(view: View, bottom: f32) -> View {
    let port = Rect { max: view.port.max.with_y(bottom.max(view.port.max.y)), ..view.port };
    let shift = (port.centre() - view.port.centre()) / view.scale;
    View { port, centre: view.centre + shift.as_dvec2(), ..view }
}
