//! A question that must be answered. It closes with the choice, or with nothing on Esc.

use super::prelude::*;
use super::screen::Question;

pub(super) struct Ask {
    question: Question,
    panel: Rect,
    menu: Menu<Choice>,
}

impl Ask {
    pub fn new(question: Question) -> Self {
        Self {
            menu: Menu::new(question.choices.first().copied()),
            question,
            panel: Rect::default(),
        }
    }
}

impl Screen for Ask {
    fn name(&self) -> String {
        self.question.heading.into()
    }

    fn layout(&mut self, viewport: Viewport, _: &Shared) {
        let buttons: Vec<_> =
            self.question.choices.iter().map(|&choice| (choice, choice.label())).collect();
        let row = layout::centred_row(
            viewport.centre() + vec2(0.0, 62.0),
            vec2(164.0, 42.0),
            buttons.len(),
            12.0,
        );
        self.panel = Rect::around(viewport.centre(), vec2(580.0, 220.0));
        self.menu.clear();
        self.menu.add_buttons(row, &buttons);
    }

    fn draw(&self, ui: &mut Ui, _: &Shared) {
        let (centre, Palette { text, muted, .. }) = (self.panel.centre(), ui.palette);
        ui.dim();
        ui.panel(self.panel);
        ui.pen().text(self.question.heading, centre - vec2(0.0, 68.0), 22.0, *text).bold();
        let detail = Rect::around(centre - vec2(0.0, 14.0), vec2(520.0, 66.0));
        ui.paragraph(&self.question.detail, detail, 15.0, *muted);
        self.menu.draw(ui);
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        match self.menu.chosen(input, &mut shared.sounds) {
            Some(choice) => Transition::Close(Reply::Answered(choice)),
            None if input.is(Command::Back) => Transition::BACK,
            None => Transition::Stay,
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
