//! Stands in for a puzzle of endless mode that is still being made.

use crate::campaign::PuzzleRequest;
use crate::save::Series;
use crate::screens::prelude::*;

pub(in crate::screens) struct Waiting {
    request: PuzzleRequest,
    has_failed: bool,
}

impl Waiting {
    pub fn new(request: PuzzleRequest) -> Self {
        Self { request, has_failed: false }
    }

    /// Says that no puzzle came, and closes.
    pub fn failed(series: Series, app: &mut AppState) -> Self {
        let request = app.next_of(series);
        let number = request.number;
        // Skip this number, or the series would fail on it every time.
        app.progress.change(move |progress| progress.pass(series, number));
        app.notify("No puzzle could be made this time.".into());
        Self { has_failed: true, ..Self::new(request) }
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
        if self.has_failed {
            Transition::BACK
        } else if app.endless.prepare(&self.request, &mut app.jobs) {
            Transition::Swap(Route::Endless(self.request.series))
        } else {
            Transition::Stay
        }
    }
}
