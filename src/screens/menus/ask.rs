//! A question that must be answered. It closes with the choice, or with nothing on Esc.

use crate::screens::prelude::*;
use crate::screens::screen::Question;

pub(crate) struct Ask(pub Question);

impl Tree for Ask {
    type Item = Choice;

    fn view(&self, app: &AppState) -> Node<Choice> {
        let Question { heading, detail, choices } = &self.0;
        let buttons = button_row(choices.iter().map(|&choice| button(choice.label(), choice)));
        dialog(
            app.viewport,
            heading,
            540.0,
            [text(detail, 15.0).ink(Ink::Muted).centred(), buttons],
        )
    }

    fn choose(&mut self, choice: Choice, _: &mut AppState) -> Transition {
        Transition::Close(Reply::Answered(choice))
    }
}

impl Screen for Ask {
    fn name(&self) -> String {
        self.0.heading.into()
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
