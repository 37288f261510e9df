//! Volume, display and keys.

use super::prelude::*;
use crate::app::input::{Press, direction_of, key_label};
use crate::save::{MAX_VOLUME, Settings};

const ROW: f32 = 33.0;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Quieter,
    Louder,
    FullScreen,
    ReducedMotion,
    HighContrast,
    Key(Action),
    ResetKeys,
    Back,
}

pub(super) struct SettingsScreen {
    menu: Menu<Item>,
    /// The action that the next key is for.
    binding: Option<Action>,
}

impl SettingsScreen {
    pub fn new() -> Self {
        Self { menu: Menu::new(Some(Item::Louder)), binding: None }
    }

    fn draw_options(&mut self, ui: &mut Ui, column: Rect, settings: &Settings) {
        let (palette, row) = (ui.palette, |index: f32| {
            Rect::new(0.0, 54.0 * index, column.size().x, 44.0).moved(column.min)
        });
        let middle = row(0.0).centre().y;
        ui.pen().text("Volume", [column.min.x + 14.0, middle], 16.0, palette.text).left();
        for step in 0..MAX_VOLUME {
            let (height, lit) = (8.0 + 1.8 * f32::from(step), step < settings.volume);
            let bar = Rect::new(
                column.max.x - 176.0 + 12.5 * f32::from(step),
                middle + 12.0 - height,
                8.0,
                height,
            );
            ui.pen().rounded(bar, 2.0, if lit { palette.wire } else { palette.raised });
        }
        let steps = [(Item::Quieter, "−"), (Item::Louder, "+")];
        self.menu.buttons(
            ui,
            Rect::new(column.max.x - 228.0, middle - 19.0, 40.0, 36.0),
            vec2(184.0, 0.0),
            &steps,
        );
        let switches = [
            (Item::FullScreen, "Full screen", settings.full_screen),
            (Item::ReducedMotion, "Reduced motion", settings.reduced_motion),
            (Item::HighContrast, "High contrast", settings.high_contrast),
        ];
        for (index, (item, label, on)) in (1..).zip(switches) {
            let rect = row(index as f32);
            self.row(ui, rect, item, label);
            let track = Rect::new(rect.max.x - 62.0, rect.centre().y - 12.0, 48.0, 24.0);
            let mut pen = ui.pen();
            pen.rounded(track, 12.0, if on { palette.good } else { palette.rim });
            pen.disc(
                track.centre() + vec2(if on { 12.0 } else { -12.0 }, 0.0),
                9.0,
                if on { palette.background } else { palette.muted },
            );
            pen.text(
                if on { "On" } else { "Off" },
                [track.min.x - 10.0, rect.centre().y],
                14.0,
                palette.muted,
            )
            .right();
        }
        self.menu.button(ui, row(4.4), Item::ResetKeys, "Reset the keys");
        self.menu.button(ui, row(5.4), Item::Back, "Back");
    }

    fn draw_keys(&mut self, ui: &mut Ui, column: Rect, settings: &Settings) {
        for (index, action) in Action::all().enumerate() {
            let rect = Rect::new(0.0, ROW * index as f32, column.size().x, ROW).moved(column.min);
            self.row(ui, rect, Item::Key(action), action.name());
            let (keys, colour) = match self.binding == Some(action) {
                true => ("Press a key, or Esc".to_owned(), ui.palette.wire),
                false => (
                    settings
                        .keys_of(action)
                        .into_iter()
                        .map(key_label)
                        .collect::<Vec<_>>()
                        .join("  or  "),
                    ui.palette.muted,
                ),
            };
            let keys = font::fit(&keys, 14.0, true, rect.size().x - 140.0);
            ui.pen().text(&keys, [rect.max.x - 14.0, rect.centre().y], 14.0, colour).bold().right();
        }
    }

    fn row(&mut self, ui: &mut Ui, rect: Rect, item: Item, label: &str) {
        let (palette, mut pen) = (ui.palette, ui.pen());
        if self.menu.add(rect, item) {
            pen.rounded(rect, 9.0, palette.raised);
            pen.frame(rect, 9.0, 2.0, palette.wire);
        }
        pen.text(label, [rect.min.x + 14.0, rect.centre().y], 16.0, palette.text).left();
    }
}

/// The keys that every menu needs cannot be bound.
fn bindable(press: &Press, action: Action) -> Option<String> {
    let letter = press.letter_code().filter(|_| direction_of(action).is_none());
    let reserved =
        press.from_pad || matches!(press.command, Some(Command::Back | Command::Confirm));
    (!reserved).then(|| letter.unwrap_or(press.code.clone()))
}

impl Screen for SettingsScreen {
    fn name(&self) -> String {
        "Settings".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        if let Some(action) = self.binding {
            if let Some(key) = input.fresh().and_then(|press| bindable(press, action)) {
                shared.settings.change(move |settings| settings.bind(action, &key));
                shared.held.stop_repeating();
            }
            self.binding.take_if(|_| input.fresh().is_some() || matches!(input, Input::Click(..)));
            return Go::Stay;
        }
        let mut new = Settings::clone(&shared.settings);
        match self.menu.chosen(input, shared).or(input.is(Command::Back).then_some(Item::Back)) {
            Some(Item::Back) => return Go::BACK,
            Some(Item::Key(action)) => self.binding = Some(action),
            Some(Item::Quieter) => new.volume = new.volume.min(MAX_VOLUME).saturating_sub(1),
            Some(Item::Louder) => new.volume = new.volume.min(MAX_VOLUME - 1) + 1,
            Some(Item::FullScreen) => new.full_screen ^= true,
            Some(Item::ReducedMotion) => new.reduced_motion ^= true,
            Some(Item::HighContrast) => new.high_contrast ^= true,
            Some(Item::ResetKeys) => new.keys.clear(),
            None => {}
        }
        if new != *shared.settings {
            shared.settings.change(move |settings| *settings = new.clone());
        }
        Go::Stay
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared) {
        let page = Rect::around(ui.size / 2.0 + vec2(0.0, 22.0), vec2(748.0, 13.0 * ROW + 36.0));
        let columns =
            [0.0, 384.0].map(|left| Rect::new(left, 0.0, 364.0, page.size().y).moved(page.min));
        ui.heading("Settings");
        columns.into_iter().for_each(|column| ui.panel(column));
        self.menu.clear();
        self.draw_options(ui, columns[0].grown(-18.0), &shared.settings);
        self.draw_keys(ui, columns[1].grown(-18.0), &shared.settings);
    }
}
