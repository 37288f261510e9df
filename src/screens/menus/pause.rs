//! The menu over a level.

use crate::screens::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Resume,
    Level(LevelChoice),
    Help,
    Settings,
    Home,
    Quit,
}

pub(in crate::screens) struct Pause {
    items: Vec<(Item, &'static str)>,
    panel: Rect,
    menu: Menu<Item>,
}

impl Pause {
    /// `extras` are the choices that only some levels can grant.
    pub fn new(extras: &[LevelChoice], app: &AppState) -> Self {
        let extra =
            |choice, label| extras.contains(&choice).then_some((Item::Level(choice), label));
        let items = [
            Some((Item::Resume, "Resume")),
            extra(LevelChoice::Skip, "Another puzzle")
                .or(Some((Item::Level(LevelChoice::Levels), "Levels"))),
            Some((Item::Level(LevelChoice::Restart), "Restart")),
            extra(LevelChoice::ShowSolution, "Show the solution"),
            extra(LevelChoice::Edit, "Edit"),
            Some((Item::Level(LevelChoice::Share), app.share_label())),
            Some((Item::Help, "Help")),
            Some((Item::Settings, "Settings")),
            app.library.is_campaign().then_some((Item::Home, "Main menu")),
            app.page.is_none().then_some((Item::Quit, "Quit the game")),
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

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        match self
            .menu
            .chosen(input, &mut app.sounds)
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

    fn layout(&mut self, viewport: Viewport, _: &AppState) {
        let (count, columns) = (self.items.len(), viewport.pick(1, 1, 2));
        let height = (THUMB + 7.0) * count.div_ceil(columns) as f32 - 7.0;
        self.panel = viewport.dialog(60.0 + 250.0 * columns as f32, height + 82.0);
        let buttons = self.panel.cut(60.0).1.cut(height).0.narrowed(30.0);
        self.menu.clear();
        self.menu.add_buttons(layout::fill(buttons, count, columns, 7.0), &self.items);
    }

    fn draw(&self, frame: &mut Frame, _: &AppState) {
        let (panel, text) = (self.panel, frame.palette.text);
        frame.dim();
        frame.panel(panel);
        frame.pen().text("Paused", [panel.centre().x, panel.min.y + 32.0], 24.0, text).bold();
        self.menu.draw(frame);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
