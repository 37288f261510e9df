//! Stands in for a puzzle of endless mode that is still being made.

use crate::campaign::PuzzleRequest;
use crate::save::Series;
use crate::screens::prelude::*;

pub(in crate::screens) struct Waiting {
    order: PuzzleRequest,
    is_in_vain: bool,
    prompts: Menu<Command>,
}

impl Waiting {
    pub fn new(order: PuzzleRequest) -> Self {
        Self { order, is_in_vain: false, prompts: Menu::new(None) }
    }

    /// Says that no puzzle came, and closes.
    pub fn in_vain(series: Series, app: &mut AppState) -> Self {
        let order = app.next_of(series);
        let number = order.number;
        // Or the series would end here for good.
        if series != Series::Daily {
            app.progress.change(move |progress| progress.pass(series, number));
        }
        app.notify("No puzzle could be made this time.".into());
        Self { is_in_vain: true, ..Self::new(order) }
    }
}

impl Screen for Waiting {
    fn name(&self) -> String {
        "Endless".into()
    }

    fn layout(&mut self, viewport: Viewport, app: &AppState) {
        let back = Prompt::new(app.key_for(Command::Back), "Back", Some(Command::Back));
        self.prompts.clear();
        self.prompts.add_prompts(viewport, viewport.between(110.0, 0.0), vec![back]);
    }

    fn draw(&self, frame: &mut Frame, _: &AppState) {
        let (centre, colour) = (frame.viewport.centre(), frame.palette.text);
        frame.pen().text("Making a puzzle…", centre, 22.0, colour).bold();
        self.prompts.draw(frame);
    }

    fn input(&mut self, input: &Input, _: &mut AppState) -> Transition {
        let leaves = self.prompts.clicked(input).is_some() || input.is(Command::Back);
        if leaves { Transition::BACK } else { Transition::Stay }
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
