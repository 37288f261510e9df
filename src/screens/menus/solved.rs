//! The banner under a solved level. It leaves the finished wire in view.

use crate::screens::prelude::*;
use crate::screens::screen::Banner;
use crate::ui::icons;

pub(in crate::screens) struct Solved {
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
        let share = (LevelChoice::Share, "Share");
        let items = match banner.next {
            Some(LevelChoice::Edit) => vec![(LevelChoice::Edit, "Edit"), watch, again, share],
            Some(next) => vec![(next, "Next"), watch, again, share, levels],
            None => vec![levels, watch, again, share],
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

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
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
            .chosen(input, &mut app.sounds)
            .or(shortcut)
            .map_or(Transition::Stay, |choice| Transition::Close(Reply::Chose(choice)))
    }

    fn update(&mut self, seconds: f32, _: bool, app: &mut AppState) -> Transition {
        self.quiet_for += seconds;
        if std::mem::take(&mut app.reloaded) { Transition::BACK } else { Transition::Stay }
    }

    fn layout(&mut self, viewport: Viewport, _: &AppState) {
        let (height, lift) = viewport.pick((80.0, 12.0), (182.0, 10.0), (62.0, 4.0));
        let bottom = viewport.size.y - lift;
        let panel = viewport.dialog(772.0, height);
        self.panel = panel.moved(vec2(0.0, bottom - panel.max.y));
        self.menu.clear();
        if viewport.form == Form::Upright {
            let (first, rest) = self.panel.cut(72.0).1.cut(52.0);
            self.menu.add_buttons(layout::buttons(first, 1, 600.0), &self.items[..1]);
            self.menu
                .add_buttons(layout::buttons(rest, self.items.len() - 1, 600.0), &self.items[1..]);
        } else {
            let left = self.panel.min.x + viewport.pick(278.0, 0.0, 262.0);
            let strip =
                Rect { min: self.panel.min.with_x(left), max: self.panel.max - vec2(4.0, 3.0) };
            self.menu.add_buttons(layout::buttons(strip, self.items.len(), 120.0), &self.items);
        }
    }

    fn draw(&self, frame: &mut Frame, _: &AppState) {
        let (palette, panel) = (frame.palette, self.panel);
        let footer = frame.viewport.between(frame.viewport.stage().max.y, 0.0);
        frame.pen().rounded(footer, 0.0, palette.background);
        frame.panel(panel);
        let left =
            panel.min + frame.viewport.pick(vec2(42.0, 40.0), vec2(42.0, 38.0), vec2(34.0, 31.0));
        let mut pen = frame.pen();
        if self.banner.at_par {
            pen.glow(left, 40.0, palette.wire.alpha(0.5));
            icons::star(&mut pen, left, 25.0, palette.light);
        } else {
            icons::tick(&mut pen, left, 21.0, palette);
        }
        pen.text(self.banner.heading, left + vec2(38.0, -12.0), 24.0, palette.text).bold().left();
        pen.text(&self.banner.verdict, left + vec2(38.0, 16.0), 14.0, palette.muted).left();
        self.menu.draw(frame);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
