//! The end of the game: the camera follows the player's own wire from the cellar to the clock, each
//! room comes on as it passes, and then it draws back to show the whole house.

use glam::DVec2;
use itertools::Itertools;

use crate::campaign::Tally;
use crate::campaign::house::House;
use crate::grid::Cell;
use crate::scene::{Border, View};
use crate::screens::play::HousePicture;
use crate::screens::prelude::*;

/// In seconds: the flight along the wire, and then the drawing back.
const FLIGHT: f32 = 14.0;
const DRAWING_BACK: f32 = 3.0;
/// How many cells the view shows across its shorter side during the flight.
const CLOSE_CELLS: f32 = 13.0;

pub(in crate::screens) struct Ending {
    house: HousePicture,
    /// The middle of each room that the wire passes through, in order, with its index.
    stops: Vec<(usize, DVec2)>,
    age: f32,
}

impl Ending {
    pub fn new(app: &AppState) -> Self {
        let mut house =
            HousePicture::after(app.journey().ending().unwrap_or_default(), app.journey());
        // A straight leg may pass through a room with no bend in it.
        let cells = house.game.wire().legs().flat_map(|(_, leg)| {
            let (from, to) = (leg.from.in_cells(), leg.to.in_cells());
            let steps = from.distance(to).ceil();
            (0..steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
        });
        let rooms = cells.map(|at| House::get().room_at(Cell::containing(at)));
        let middle = |room: usize| {
            let [left, top, width, height] = House::get().rooms[room].area.map(f64::from);
            (room, DVec2::new(left + width / 2.0, top + height / 2.0 - 0.5))
        };
        let stops: Vec<_> = [0].into_iter().chain(rooms).unique().map(middle).collect();
        stops.iter().for_each(|&(room, _)| house.dressing.rooms[room].1 = 0.0);
        Self { house, stops, age: 0.0 }
    }

    fn is_over(&self) -> bool {
        self.age >= FLIGHT + DRAWING_BACK
    }

    /// How many stops the flight has passed, with the share of the way to the next.
    fn progress(&self) -> f32 {
        (self.age / FLIGHT).min(1.0) * (self.stops.len() - 1) as f32
    }
}

impl Tree for Ending {
    type Item = ();

    fn view(&self, app: &AppState) -> Node<()> {
        let (journey, is_over) = (app.journey(), self.is_over());
        let story = match is_over {
            false => "One wire, from the cellar to the clock. The current starts to climb.",
            true => "The clock strikes. Down in the lane, someone is coming home.",
        };
        let Tally { solved, stars, all } = journey.tally();
        let (cats, all_cats) = (journey.secrets_found(), House::get().secrets.len());
        let thanks = format!(
            "{solved} of {all} levels solved, {stars} with a star, and {cats} of {all_cats} cats awake. \
             Thank you for playing."
        );
        let footer = column([
            text(story, 19.0).ink(Ink::Story).centred(),
            text(&thanks, 15.0).ink(Ink::Muted).centred().hidden(!is_over),
            command_button(if is_over { "Close" } else { "Skip" }, Command::Confirm),
        ]);
        let title = column([heading("The end", 26.0).hidden(!is_over)])
            .padding(app.viewport.margin(), 18.0);
        let house = space().backdrop(()).and([title.floating()]).at_least(0.0, 100.0);
        column([house, footer.aligned().gap(8.0).padding(12.0, 12.0).on(Surface::Background)])
    }

    fn paint(&self, _: &(), frame: &mut Frame, _: &AppState) {
        let stop = |index: usize| self.stops[index.min(self.stops.len() - 1)].1;
        let (passed, share) = (self.progress() as usize, self.progress().fract());
        let close = stop(passed).lerp(stop(passed + 1), share.into());
        let inside = frame.canvas.grown(-frame.viewport.margin() * frame.viewport.unit);
        let whole = View::fitting(House::get().finished.board.extent, Border::ROOM, inside);
        let back = ((self.age - FLIGHT) / DRAWING_BACK).clamp(0.0, 1.0);
        let back = back * back * (3.0 - 2.0 * back);
        let near = frame.canvas.size().min_element() / CLOSE_CELLS;
        let scale = near.round() * (whole.scale / near.round()).powf(back);
        self.house.draw(close.lerp(whole.centre, back.into()), scale, frame);
    }
}

impl Screen for Ending {
    fn name(&self) -> String {
        "The end of the line".into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        if input.confirms() || input.is(Command::Back) {
            if self.is_over() {
                return Transition::BACK;
            }
            // One press too many after the last move must not skip the ending whole.
            self.age = FLIGHT + DRAWING_BACK;
            app.redraw = true;
        }
        Transition::Stay
    }

    fn update(&mut self, seconds: f32, _: bool, app: &mut AppState) -> Transition {
        app.redraw |= !self.is_over();
        self.age += if app.reduces_motion() { FLIGHT + DRAWING_BACK } else { seconds.min(0.1) };
        let progress = self.progress();
        for (index, &(room, _)) in self.stops.iter().enumerate() {
            let light = &mut self.house.dressing.rooms[room].1;
            let next = (2.0 * (progress - index as f32) + 1.0).clamp(0.0, 1.0);
            app.sounds.extend(
                (*light == 0.0 && next > 0.0 && !app.reduces_motion())
                    .then_some(Sound::Lamp(index)),
            );
            app.redraw |= std::mem::replace(light, next) != next;
        }
        Transition::Stay
    }

    fn music(&self, _: &AppState) -> Option<Music> {
        Some(Music::ENDING)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Mode;
    use crate::save::Finder;
    use crate::screens::tests::Rig;

    #[test]
    fn every_room_indoors_comes_on_in_order_even_if_the_flight_is_skipped() {
        let app = &mut Rig::after_wins(usize::MAX).machine.app;
        let moves = House::get().finished.solution().unwrap();
        app.progress.change(|it| it.add_win(&House::key(), Mode::Wire, moves, Finder::Player));
        let rooms = Ending::new(app).stops.into_iter().map(|(room, _)| room);
        assert_eq!(rooms.collect_vec(), (0..14).collect_vec());

        let mut skipped = Ending::new(app);
        skipped.input(&Input::of(Command::Confirm), app);
        app.redraw = false;
        skipped.update(0.0, true, app);
        assert!(app.redraw && skipped.house.dressing.rooms[..14].iter().all(|room| room.1 == 1.0));
    }
}
