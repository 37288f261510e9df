//! A question that must be answered. It closes with the choice, or with nothing on Esc.

use crate::screens::prelude::*;
use crate::screens::screen::Question;

pub(in crate::screens) struct Ask {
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

    fn layout(&mut self, viewport: Viewport, _: &AppState) {
        let buttons: Vec<_> =
            self.question.choices.iter().map(|&choice| (choice, choice.label())).collect();
        self.panel = viewport.dialog(580.0, viewport.pick(220.0, 280.0, 220.0));
        let row = layout::buttons(self.panel.cut(-92.0).1.narrowed(8.0), buttons.len(), 164.0);
        self.menu.clear();
        self.menu.add_buttons(row, &buttons);
    }

    fn draw(&self, frame: &mut Frame, _: &AppState) {
        let ((top, rest), palette) = (self.panel.cut(62.0), frame.palette);
        frame.dim();
        frame.panel(self.panel);
        let size = frame.viewport.pick(22.0, 20.0, 22.0);
        frame
            .pen()
            .text(self.question.heading, top.centre() + vec2(0.0, 10.0), size, palette.text)
            .bold();
        frame.paragraph(
            &self.question.detail,
            rest.cut(-74.0).0.narrowed(24.0),
            15.0,
            palette.muted,
        );
        self.menu.draw(frame);
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        match self.menu.chosen(input, &mut app.sounds) {
            Some(choice) => Transition::Close(Reply::Answered(choice)),
            None if input.is(Command::Back) => Transition::BACK,
            None => Transition::Stay,
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
