//! The menu over a level.

use super::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    Level(LevelChoice),
    Help,
    Settings,
    Home,
    Quit,
}

pub(super) struct Pause {
    items: Vec<(Item, &'static str)>,
    panel: Rect,
    menu: Menu<Item>,
}

impl Pause {
    /// `extras` are the choices that only some levels can grant.
    pub fn new(extras: &[LevelChoice], has_title_screen: bool) -> Self {
        let extra =
            |choice, label| extras.contains(&choice).then_some((Item::Level(choice), label));
        let items = [
            Some((Item::Resume, "Resume")),
            extra(LevelChoice::Skip, "Another puzzle")
                .or(Some((Item::Level(LevelChoice::Levels), "Levels"))),
            Some((Item::Level(LevelChoice::Restart), "Restart")),
            extra(LevelChoice::ShowSolution, "Show the solution"),
            extra(LevelChoice::Edit, "Edit"),
            Some((Item::Level(LevelChoice::CopyCode), "Copy its code")),
            Some((Item::Help, "Help")),
            Some((Item::Settings, "Settings")),
            has_title_screen.then_some((Item::Home, "Main menu")),
            Some((Item::Quit, "Quit the game")),
        ];
        Self {
            items: items.into_iter().flatten().collect(),
            panel: Rect::default(),
            menu: Menu::new(Some(Item::Resume)),
        }
    }
}

impl Screen for Pause {
    fn name(&self) -> String {
        "Paused".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        match self
            .menu
            .chosen(input, &mut shared.sounds)
            .or(input.is(Command::Back).then_some(Item::Resume))
        {
            Some(Item::Resume) => Transition::BACK,
            Some(Item::Level(choice)) => Transition::Close(Reply::Chose(choice)),
            Some(Item::Help) => Transition::Open(Route::Help),
            Some(Item::Settings) => Transition::Open(Route::Settings),
            Some(Item::Home) => Transition::Home,
            Some(Item::Quit) => Transition::Quit,
            None => Transition::Stay,
        }
    }

    fn layout(&mut self, viewport: Viewport, _: &Shared) {
        self.panel =
            Rect::around(viewport.centre(), vec2(310.0, 90.0 + 49.0 * self.items.len() as f32));
        let first = Rect::new(30.0, 72.0, 250.0, 39.0).moved(self.panel.min);
        self.menu.clear();
        self.menu.add_buttons(layout::column(first, 10.0), &self.items);
    }

    fn draw(&self, ui: &mut Ui, _: &Shared) {
        let (panel, text) = (self.panel, ui.palette.text);
        ui.dim();
        ui.panel(panel);
        ui.pen().text("Paused", [panel.centre().x, panel.min.y + 40.0], 24.0, text).bold();
        self.menu.draw(ui);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
