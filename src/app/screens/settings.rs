//! Volume, display and keys.

use super::prelude::*;
use crate::app::input::{Press, direction_of, key_label};
use crate::save::{MAX_VOLUME, Settings};

const ROW: f32 = 32.0;
/// The width of one step of the volume.
const BAR: f32 = 17.0;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Volume,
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
    /// The action that the last binding took its key from.
    displaced: Option<Action>,
}

impl SettingsScreen {
    pub fn new() -> Self {
        Self { menu: Menu::new(Some(Item::Volume)), binding: None, displaced: None }
    }

    fn draw_options(&mut self, ui: &mut Ui, column: Rect, settings: &Settings) {
        let (palette, row) = (ui.palette, |index: f32| {
            Rect::new(0.0, 54.0 * index, column.size().x, 44.0).moved(column.min)
        });
        self.row(ui, row(0.0), Item::Volume, "Volume");
        for step in 0..MAX_VOLUME {
            let (height, lit) = (8.0 + 1.8 * f32::from(step), step < settings.volume);
            let left = first_bar(row(0.0)) + BAR * f32::from(step);
            let bar = Rect::new(left, row(0.0).centre().y + 12.0 - height, BAR - 5.0, height);
            ui.pen().rounded(bar, 2.0, if lit { palette.wire } else { palette.wall });
        }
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
            pen.rounded(track, 12.0, if on { palette.good } else { palette.housing });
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
        let (heading, colour) = match self.displaced {
            Some(loser) => {
                (format!("That key was taken from {}; see its row", loser.name()), ui.palette.light)
            }
            None => ("Choose an action to give it a new key".to_owned(), ui.palette.muted),
        };
        ui.pen().text(&heading, column.min + vec2(14.0, 10.0), 13.0, colour).left();
        for (index, action) in (1..).zip(Action::all()) {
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

    /// Left and right turn the volume, and a click sets it to the bar under it.
    fn volume_for(&self, input: &Input, volume: u8) -> Option<u8> {
        let (row, focused) =
            (self.menu.rect_of(Item::Volume)?, self.menu.focus == Some(Item::Volume));
        let wanted = match (input, input.action()) {
            (Input::Click(Button::Left, at), _) if row.contains(*at) => {
                ((at.x - first_bar(row)) / BAR).ceil() as u8
            }
            (_, Some(Action::Left)) if focused => volume.saturating_sub(1),
            (_, Some(Action::Right)) if focused => volume + 1,
            _ => return None,
        };
        Some(wanted.min(MAX_VOLUME))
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

fn first_bar(row: Rect) -> f32 {
    row.max.x - 9.0 - BAR * f32::from(MAX_VOLUME)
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
                self.displaced = shared.settings.action_of(&key).filter(|&loser| loser != action);
                shared.settings.change(move |settings| settings.bind(action, &key));
                shared.held.stop_repeating();
            }
            self.binding.take_if(|_| input.fresh().is_some() || matches!(input, Input::Click(..)));
            return Go::Stay;
        }
        if let Some(volume) = self.volume_for(input, shared.settings.volume.min(MAX_VOLUME)) {
            shared.settings.change(move |settings| settings.volume = volume);
            shared.sounds.push(Sound::Choose);
            return Go::Stay;
        }
        // Each edit sets one field, so that it merges with whatever else is on disk.
        let Settings { full_screen, reduced_motion, high_contrast, .. } = *shared.settings;
        match self.menu.chosen(input, shared).or(input.is(Command::Back).then_some(Item::Back)) {
            Some(Item::Back) => return Go::BACK,
            Some(Item::Key(action)) => self.binding = Some(action),
            Some(Item::FullScreen) => {
                shared.settings.change(move |all| all.full_screen = !full_screen)
            }
            Some(Item::ReducedMotion) => {
                shared.settings.change(move |all| all.reduced_motion = !reduced_motion)
            }
            Some(Item::HighContrast) => {
                shared.settings.change(move |all| all.high_contrast = !high_contrast)
            }
            Some(Item::ResetKeys) => shared.settings.change(|all| all.keys.clear()),
            Some(Item::Volume) | None => {}
        }
        Go::Stay
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared) {
        let page = Rect::around(ui.size / 2.0 + vec2(0.0, 22.0), vec2(748.0, 14.0 * ROW + 36.0));
        let columns =
            [0.0, 384.0].map(|left| Rect::new(left, 0.0, 364.0, page.size().y).moved(page.min));
        ui.heading("Settings");
        columns.into_iter().for_each(|column| ui.panel(column));
        self.menu.clear();
        self.draw_options(ui, columns[0].grown(-18.0), &shared.settings);
        self.draw_keys(ui, columns[1].grown(-18.0), &shared.settings);
    }
}
