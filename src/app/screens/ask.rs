//! A question that must be answered.

use super::prelude::*;

pub(super) struct Ask {
    question: String,
    detail: String,
    answers: &'static [&'static str],
    menu: Menu<usize>,
}

impl Ask {
    /// It closes with the number of the answer, or with nothing on Esc. The first has the focus, so
    /// it should be the one that loses nothing.
    pub fn new(question: &str, detail: &str, answers: &'static [&'static str]) -> Self {
        Self { question: question.into(), detail: detail.into(), answers, menu: Menu::new(Some(0)) }
    }
}

impl Screen for Ask {
    fn name(&self) -> String {
        self.question.clone()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        match self.menu.chosen(input, shared) {
            Some(answer) => Go::Close(Reply::Choice(answer)),
            None if input.is(Command::Back) => Go::BACK,
            None => Go::Stay,
        }
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared) {
        let (centre, Palette { text, muted, .. }) = (ui.size / 2.0, ui.palette);
        ui.dim();
        ui.panel(Rect::around(centre, vec2(580.0, 220.0)));
        ui.pen().text(&self.question, centre - vec2(0.0, 68.0), 22.0, *text).bold();
        ui.paragraph(
            &self.detail,
            Rect::around(centre - vec2(0.0, 14.0), vec2(520.0, 66.0)),
            15.0,
            *muted,
        );
        let first = centre + vec2(-88.0 * (self.answers.len() - 1) as f32, 62.0);
        let answers: Vec<_> = self.answers.iter().copied().enumerate().collect();
        self.menu.clear();
        self.menu.buttons(ui, Rect::around(first, vec2(164.0, 42.0)), vec2(176.0, 0.0), &answers);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
