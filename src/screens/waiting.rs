//! Stands in for a puzzle of endless mode that is still being made.

use super::prelude::*;
use crate::campaign::Order;
use crate::save::Series;

pub(super) struct Waiting {
    order: Order,
    is_in_vain: bool,
    prompts: Menu<Command>,
}

impl Waiting {
    pub fn new(order: Order) -> Self {
        Self { order, is_in_vain: false, prompts: Menu::new(None) }
    }

    /// Says that no puzzle came, and closes.
    pub fn in_vain(series: Series, shared: &mut Shared) -> Self {
        let order = shared.next_of(series);
        let number = order.number;
        // Or the series would end here for good.
        if series != Series::Daily {
            shared.progress.change(move |progress| progress.pass(series, number));
        }
        shared.notify("No puzzle could be made this time.".into());
        Self { is_in_vain: true, ..Self::new(order) }
    }
}

impl Screen for Waiting {
    fn name(&self) -> String {
        "Endless".into()
    }

    fn layout(&mut self, viewport: Viewport, shared: &Shared) {
        let back = Prompt::new(shared.key_for(Command::Back), "Back", Some(Command::Back));
        self.prompts.clear();
        self.prompts.add_prompts(viewport, viewport.between(110.0, 0.0), vec![back]);
    }

    fn draw(&self, ui: &mut Ui, _: &Shared) {
        let (centre, colour) = (ui.viewport.centre(), ui.palette.text);
        ui.pen().text("Making a puzzle…", centre, 22.0, colour).bold();
        self.prompts.draw(ui);
    }

    fn input(&mut self, input: &Input, _: &mut Shared) -> Transition {
        let leaves = self.prompts.clicked(input).is_some() || input.is(Command::Back);
        if leaves { Transition::BACK } else { Transition::Stay }
    }

    fn update(&mut self, _: f32, _: bool, shared: &mut Shared) -> Transition {
        if self.is_in_vain {
            Transition::BACK
        } else if shared.endless.prepare(&self.order, &mut shared.jobs) {
            Transition::Swap(Route::Endless(self.order.series))
        } else {
            Transition::Stay
        }
    }
}
