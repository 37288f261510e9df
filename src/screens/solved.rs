//! The banner under a solved level. It leaves the finished wire in view.

use super::prelude::*;
use super::screen::Banner;
use crate::ui::icons;

pub(super) struct Solved {
    banner: Banner,
    items: Vec<(LevelChoice, &'static str)>,
    panel: Rect,
    menu: Menu<LevelChoice>,
    /// Seconds since it opened, or since jump was last pressed.
    quiet_for: f32,
}

impl Solved {
    pub fn new(banner: Banner) -> Self {
        let watch = (LevelChoice::Replay, "Watch");
        let again = (LevelChoice::Restart, "Try again");
        let levels = (LevelChoice::Levels, "Levels");
        let items = match banner.next {
            Some(LevelChoice::Edit) => vec![(LevelChoice::Edit, "Edit"), watch, again],
            Some(next) => vec![(next, "Next"), watch, again, levels],
            None => vec![levels, watch, again],
        };
        Self {
            banner,
            menu: Menu::new(Some(items[0].0)),
            items,
            panel: Rect::default(),
            quiet_for: 0.0,
        }
    }
}

impl Screen for Solved {
    fn name(&self) -> String {
        "Solved".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        // A player who is still tapping jump has not seen the banner yet.
        if self.quiet_for < 1.0 && input.is(Command::Do(Action::Jump)) {
            self.quiet_for = 0.0;
            return Transition::Stay;
        }
        let is_playtest = self.banner.next == Some(LevelChoice::Edit);
        let shortcut = match input.fresh().and_then(|press| press.command) {
            _ if is_playtest && input.toggles_playtest() => Some(LevelChoice::Edit),
            Some(Command::Back) if is_playtest => Some(LevelChoice::Edit),
            Some(Command::Do(Action::Undo)) => Some(LevelChoice::Undo),
            Some(Command::Do(Action::Restart)) => Some(LevelChoice::Restart),
            Some(Command::Back) => Some(LevelChoice::Levels),
            _ => None,
        };
        self.menu
            .chosen(input, &mut shared.sounds)
            .or(shortcut)
            .map_or(Transition::Stay, |choice| Transition::Close(Reply::Chose(choice)))
    }

    fn update(&mut self, seconds: f32, _: bool, shared: &mut Shared) -> Transition {
        self.quiet_for += seconds;
        if std::mem::take(&mut shared.reloaded) { Transition::BACK } else { Transition::Stay }
    }

    fn layout(&mut self, viewport: Viewport, _: &Shared) {
        let centre = viewport.footer(FOOTER).centre() - vec2(0.0, 2.0);
        self.panel = Rect::around(centre, vec2(772.0, FOOTER - 20.0));
        let left = self.panel.max.x - 8.0 - 116.0 * self.items.len() as f32;
        self.menu.clear();
        self.menu.add_buttons(
            layout::row(Rect::new(left, centre.y - 22.0, 106.0, 42.0), 10.0),
            &self.items,
        );
    }

    fn draw(&self, ui: &mut Ui, _: &Shared) {
        let (palette, panel, footer) = (ui.palette, self.panel, ui.viewport.footer(FOOTER));
        ui.pen().rounded(footer, 0.0, palette.background);
        ui.panel(panel);
        let (mut pen, left) = (ui.pen(), vec2(panel.min.x + 42.0, panel.centre().y));
        if self.banner.at_par {
            pen.glow(left, 40.0, palette.wire.alpha(0.5));
            icons::star(&mut pen, left, 25.0, palette.light);
        } else {
            icons::tick(&mut pen, left, 21.0, palette);
        }
        pen.text(self.banner.heading, left + vec2(38.0, -12.0), 24.0, palette.text).bold().left();
        pen.text(&self.banner.verdict, left + vec2(38.0, 16.0), 14.0, palette.muted).left();
        self.menu.draw(ui);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
