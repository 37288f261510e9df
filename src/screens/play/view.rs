//! How the play screen is put together.

use super::controls::{play_keys, replay_keys, thumb_pad, unseen_keys};
use super::hud::{header, mistakes};
use super::screen::{CELEBRATION, Play};
use crate::level::Mode;
use crate::screens::prelude::*;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Room,
    Board,
}

impl Play {
    /// The line under the board. It has room for most messages, so that the board keeps still.
    fn message(&self, app: &AppState) -> Node<Part> {
        let viewport = app.viewport;
        let has_ended = self.source.plays_itself() && self.session.is_solved();
        let ended = has_ended.then(|| ("That is the whole of it.".to_owned(), Ink::Hint));
        let said = ended.or(self.session.readout(app).message);
        let said = said.or(app.notice.is_none().then(|| (self.puzzle.note.clone(), Ink::Text)));
        let size = if viewport.margin() < 20.0 { 14.5 } else { 16.5 };
        let lines = column(said.map(|(words, ink)| text(&words, size).ink(ink).centred()))
            .and(app.notice_text());
        let height = if viewport.is_tall() { 80.0 } else { 3.0 * size * viewport.text_scale };
        let message = column([lines]).centred().padding(viewport.margin(), 0.0).scrolling();
        message.at_least(0.0, height).at_most_high(height.max(0.22 * viewport.size.y))
    }
}

impl Tree for Play {
    type Item = Part;

    fn view(&self, app: &AppState) -> Node<Part> {
        let (viewport, puzzle, is_replay) =
            (app.viewport, &self.puzzle, self.source.plays_itself());
        // The banner has its own buttons, and takes the place of these.
        let has_banner = !is_replay && self.won_for.is_some_and(|age| age >= CELEBRATION);
        let keys = match is_replay {
            true => replay_keys(self.session.is_solved(), self.paused, app),
            false => play_keys(puzzle, self.source, app),
        };
        let story =
            self.source.opening(app).filter(|_| self.session.move_count() == 0).map(|story| {
                row([text(story, 14.5).ink(Ink::Story).centred()])
                    .padding(12.0, 3.0)
                    .on(Surface::Tag(None))
            });
        let over =
            column(self.broken.as_ref().map(mistakes).or(story)).aligned().padding(12.0, 8.0);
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
        let (header, message) = (
            header(puzzle, self.source, &*self.session, app),
            self.message(app).hidden(has_banner),
        );
        let in_a_row = |keys| prompt_row(viewport, keys).hidden(has_banner);
        match (has_pad, viewport.is_short()) {
            // The buttons go at the top, well away from thumbs that are busy with the stick.
            (true, _) if viewport.is_tall() => {
                column([header, in_a_row(keys), room, message, pad(140.0)])
            }
            (true, _) => {
                let controls = column([in_a_row(keys), space(), pad(150.0)]).floating();
                column([header, room.and([controls]).at_least(0.0, 230.0), message])
            }
            (false, true) if viewport.is_touched => {
                let keys = grid(76.0 * viewport.text_scale, keys)
                    .gap(8.0)
                    .width(160.0 * viewport.text_scale + 16.0);
                let side = column([keys.padding(4.0, 4.0)]).centred().hidden(has_banner);
                column([header, room.and([side]), message])
            }
            (false, _) => column([header, room, message, in_a_row(keys)]),
        }
    }

    fn place_board(&mut self, port: Rect, app: &AppState) {
        let (extent, is_side_on) = (self.puzzle.board.extent, self.puzzle.mode == Mode::Rope);
        let view =
            self.camera.layout(app.viewport, port, extent, &self.session.focus(), is_side_on);
        self.session.layout(&view);
    }

    fn paint(&self, _: &Part, frame: &mut Frame, app: &AppState) {
        let Some(view) = self.camera.view() else { return };
        let speed = if app.reduces_motion() { f32::INFINITY } else { 1.0 / CELEBRATION };
        let flood = self.won_for.filter(|&age| age > 0.0).map_or(0.0, |age| (age * speed).min(1.0));
        self.session.draw(frame, &view, flood * (2.0 - flood), app);
    }
}
