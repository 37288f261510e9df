//! The menu over a level.

use super::help::Help;
use super::prelude::*;
use super::settings::SettingsScreen;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    Wish(Wish),
    Help,
    Settings,
    Home,
    Quit,
}

pub(super) struct Pause {
    items: Vec<(Item, &'static str)>,
    menu: Menu<Item>,
}

impl Pause {
    /// `extras` are the wishes that only some levels can grant.
    pub fn new(extras: &[Wish], has_title_screen: bool) -> Self {
        let extra = |wish, label| extras.contains(&wish).then_some((Item::Wish(wish), label));
        let items = [
            Some((Item::Resume, "Resume")),
            extra(Wish::Skip, "Another puzzle").or(Some((Item::Wish(Wish::Levels), "Levels"))),
            Some((Item::Wish(Wish::Restart), "Restart")),
            extra(Wish::ShowSolution, "Show the solution"),
            extra(Wish::Edit, "Edit"),
            Some((Item::Help, "Help")),
            Some((Item::Settings, "Settings")),
            has_title_screen.then_some((Item::Home, "Main menu")),
            Some((Item::Quit, "Quit the game")),
        ];
        Self { items: items.into_iter().flatten().collect(), menu: Menu::new(Some(Item::Resume)) }
    }
}

impl Screen for Pause {
    fn name(&self) -> String {
        "Paused".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        match self.menu.chosen(input, shared).or(input.is(Command::Back).then_some(Item::Resume)) {
            Some(Item::Resume) => Go::BACK,
            Some(Item::Wish(wish)) => Go::Close(Reply::Wish(wish)),
            Some(Item::Help) => Go::open(Help::new()),
            Some(Item::Settings) => Go::open(SettingsScreen::new()),
            Some(Item::Home) => Go::Home,
            Some(Item::Quit) => Go::Quit,
            None => Go::Stay,
        }
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared) {
        let panel = Rect::around(ui.size / 2.0, vec2(310.0, 96.0 + 52.0 * self.items.len() as f32));
        let text = ui.palette.text;
        ui.dim();
        ui.panel(panel);
        ui.pen().text("Paused", [panel.centre().x, panel.min.y + 40.0], 24.0, text).bold();
        self.menu.clear();
        self.menu.buttons(
            ui,
            Rect::new(30.0, 76.0, 250.0, 41.0).moved(panel.min),
            vec2(0.0, 52.0),
            &self.items,
        );
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
