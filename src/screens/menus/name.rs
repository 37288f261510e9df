//! Asks for a line of text. It closes with the text, or with nothing on Esc.

use crate::screens::prelude::*;
use crate::screens::screen::Naming;

pub(crate) struct Name(pub Naming);

impl Tree for Name {
    type Item = ();

    fn view(&self, app: &AppState) -> Node<()> {
        let Naming { heading, detail, text } = &self.0;
        let buttons =
            [command_button("OK", Command::Confirm), command_button("Cancel", Command::Back)];
        let body = [caption(detail).centred(), field(heading, text, ()), button_row(buttons)];
        dialog(app.viewport, heading, 540.0, body)
    }

    fn typed(&mut self, text: String) {
        self.0.text = text;
    }
}

impl Screen for Name {
    fn name(&self) -> String {
        self.0.heading.into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        match self.0.text.trim() {
            _ if input.is(Command::Back) => return Transition::BACK,
            "" if input.confirms() => app.sounds.push(Sound::Refuse),
            text if input.confirms() => return Transition::Close(Reply::Named(text.into())),
            _ => {}
        }
        Transition::Stay
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
