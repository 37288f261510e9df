//! Stands in for a puzzle of endless mode that is still being made.

use crate::campaign::PuzzleRequest;
use crate::save::Series;
use crate::screens::prelude::*;

pub(in crate::screens) struct Waiting {
    order: PuzzleRequest,
    is_in_vain: bool,
}

impl Waiting {
    pub fn new(order: PuzzleRequest) -> Self {
        Self { order, is_in_vain: false }
    }

    /// Says that no puzzle came, and closes.
    pub fn in_vain(series: Series, app: &mut AppState) -> Self {
        let order = app.next_of(series);
        let number = order.number;
        // Or the series would end here for good.
        app.progress.change(move |progress| progress.pass(series, number));
        app.notify("No puzzle could be made this time.".into());
        Self { is_in_vain: true, ..Self::new(order) }
    }
}

impl Tree for Waiting {
    type Item = ();

    fn view(&self, app: &AppState) -> Node<()> {
        let back = prompt_row(app.viewport, [app.key_button("Back", Command::Back)]);
        column([heading("Making a puzzle…", 22.0).centred(), back]).centred().gap(20.0)
    }
}

impl Screen for Waiting {
    fn name(&self) -> String {
        "Endless".into()
    }

    fn update(&mut self, _: f32, _: bool, app: &mut AppState) -> Transition {
        if self.is_in_vain {
            Transition::BACK
        } else if app.endless.prepare(&self.order, &mut app.jobs) {
            Transition::Swap(Route::Endless(self.order.series))
        } else {
            Transition::Stay
        }
    }
}
