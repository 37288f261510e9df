//! Asks for a line of text. It closes with the text, or with nothing on Esc.

use crate::screens::host::Request;
use crate::screens::prelude::*;
use crate::screens::screen::Naming;
use crate::ui::{Key, TextBox, TextField, Typed};

pub(in crate::screens) struct Name {
    naming: Naming,
    field: TextField,
    text_box: TextBox,
    panel: Rect,
    menu: Menu<Command>,
}

impl Name {
    pub fn new(naming: Naming) -> Self {
        let field =
            TextField::new(&naming.text).or(TextField::new("")).expect("an empty text fits");
        let (text_box, panel) = Default::default();
        Self { naming, field, text_box, panel, menu: Menu::new(None) }
    }

    fn well(&self) -> Rect {
        Rect::around(self.panel.centre() + vec2(0.0, 18.0), vec2(self.panel.size().x - 40.0, THUMB))
    }
}

impl Screen for Name {
    fn name(&self) -> String {
        self.naming.heading.into()
    }

    fn layout(&mut self, viewport: Viewport, _: &AppState) {
        self.panel = viewport.dialog(580.0, 250.0);
        let well = self.well();
        self.text_box
            .layout(Rect::around(well.centre(), well.size() - vec2(24.0, 0.0)), &self.field);
        let row = layout::buttons(self.panel.cut(-86.0).1.narrowed(12.0), 2, 164.0);
        self.menu.clear();
        self.menu.add_buttons(row, &[(Command::Confirm, "OK"), (Command::Back, "Cancel")]);
        self.menu.focus.get_or_insert(Command::Confirm);
    }

    fn draw(&self, frame: &mut Frame, _: &AppState) {
        let (centre, palette) = (self.panel.centre(), frame.palette);
        frame.dim();
        frame.panel(self.panel);
        frame.pen().text(self.naming.heading, centre - vec2(0.0, 86.0), 22.0, palette.text).bold();
        let detail = Rect::around(centre - vec2(0.0, 36.0), vec2(self.well().size().x, 60.0));
        frame.paragraph(&self.naming.detail, detail, 14.0, palette.muted);
        frame.pen().rounded(self.well(), 8.0, palette.raised);
        self.text_box.draw(frame, &self.field);
        self.menu.draw(frame);
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        let press = input.fresh().filter(|_| !self.field.is_composing());
        let pressed = press.and_then(|press| match press.key {
            _ if press.from_pad && input.confirms() => Some(Command::Confirm),
            Key::Enter | Key::Escape | Key::Other => press.command,
            _ => None,
        });
        let text = self.field.text().trim().to_owned();
        match self.menu.clicked(input).or(pressed) {
            Some(Command::Back) => return Transition::BACK,
            Some(Command::Confirm) if text.is_empty() => app.sounds.push(Sound::Refuse),
            Some(Command::Confirm) => return Transition::Close(Reply::Named(text)),
            _ if self.text_box.point(input, &mut self.field) => {}
            _ => app.requests.extend(self.field.input(input).map(Request::Clipboard)),
        }
        Transition::Stay
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn typed(&self) -> Option<Typed> {
        Some(self.text_box.typed(&self.field))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
