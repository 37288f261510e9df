//! The banner under a solved level. It leaves the finished wire in view.

use super::marks;
use super::play::FOOTER;
use super::prelude::*;

pub(super) struct Solved {
    heading: &'static str,
    verdict: String,
    at_par: bool,
    items: Vec<(Wish, &'static str)>,
    menu: Menu<Wish>,
    /// In seconds.
    age: f32,
}

impl Solved {
    /// `onward` is the first button, if there is somewhere to go but level select.
    pub fn new(heading: &'static str, verdict: String, at_par: bool, onward: Option<Wish>) -> Self {
        let (watch, again, levels) =
            ((Wish::Replay, "Watch"), (Wish::Restart, "Try again"), (Wish::Levels, "Levels"));
        let items = match onward {
            Some(Wish::Edit) => vec![(Wish::Edit, "Edit"), watch, again],
            Some(wish) => vec![(wish, "Next"), watch, again, levels],
            None => vec![levels, watch, again],
        };
        Self { age: 0.0, heading, verdict, at_par, menu: Menu::new(Some(items[0].0)), items }
    }
}

impl Screen for Solved {
    fn name(&self) -> String {
        "Solved".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        // A player who is still tapping jump has not seen the banner yet.
        if self.age < 1.0 && input.is(Command::Do(Action::Jump)) {
            return Go::Stay;
        }
        let is_playtest = self.items[0].0 == Wish::Edit;
        let shortcut = match input.fresh().and_then(|press| press.command) {
            _ if is_playtest && input.fresh().is_some_and(super::Editor::is_playtest_key) => {
                Some(Wish::Edit)
            }
            Some(Command::Back) if is_playtest => Some(Wish::Edit),
            Some(Command::Do(Action::Undo)) => Some(Wish::Undo),
            Some(Command::Do(Action::Restart)) => Some(Wish::Restart),
            Some(Command::Back) => Some(Wish::Levels),
            _ => None,
        };
        self.menu
            .chosen(input, shared)
            .or(shortcut)
            .map_or(Go::Stay, |wish| Go::Close(Reply::Wish(wish)))
    }

    fn update(&mut self, seconds: f32, _: bool, shared: &mut Shared) -> Go {
        self.age += seconds;
        if std::mem::take(&mut shared.reloaded) { Go::BACK } else { Go::Stay }
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared) {
        let palette = ui.palette;
        let footer = Rect::new(0.0, ui.size.y - FOOTER, ui.size.x, FOOTER);
        let panel = Rect::around(footer.centre() - vec2(0.0, 2.0), vec2(772.0, FOOTER - 20.0));
        ui.pen().rounded(footer, 0.0, palette.background);
        ui.panel(panel);
        let (mut pen, left) = (ui.pen(), vec2(panel.min.x + 42.0, panel.centre().y));
        if self.at_par {
            pen.glow(left, 40.0, palette.wire.alpha(0.5));
            marks::star(&mut pen, left, 25.0, palette.light);
        } else {
            marks::tick(&mut pen, left, 21.0, palette);
        }
        pen.text(self.heading, left + vec2(38.0, -12.0), 24.0, palette.text).bold().left();
        pen.text(&self.verdict, left + vec2(38.0, 16.0), 14.0, palette.muted).left();
        let first =
            vec2(panel.max.x - 8.0 - 116.0 * self.items.len() as f32, panel.centre().y - 22.0);
        self.menu.clear();
        self.menu.buttons(
            ui,
            Rect::new(first.x, first.y, 106.0, 42.0),
            vec2(116.0, 0.0),
            &self.items,
        );
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
