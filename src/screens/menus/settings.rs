//! Volumes, display and keys.

use crate::save::{Channel, MAX_VOLUME, TEXT_SIZES};
use crate::screens::host::Request;
use crate::screens::prelude::*;
use crate::screens::transfer::export_progress;
use crate::ui::{KeyLayout, Press};

/// The percent of text size that each step of its slider adds. The first step is the least size.
const TEXT_STEP: u8 = 10;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Item {
    Volume(Channel),
    TextSize,
    FullScreen,
    ReducedMotion,
    HighContrast,
    Key(Action),
    Export,
    Import,
    ResetKeys,
}

#[derive(Default)]
pub(crate) struct SettingsScreen {
    /// The action that the next key is for.
    binding: Option<Action>,
    /// The action that the last binding took its key from.
    displaced: Option<Action>,
}

impl SettingsScreen {
    fn bind(&mut self, action: Action, press: &Press, app: &mut AppState) {
        self.displaced = match press.command {
            // Every menu needs these.
            Some(Command::Back | Command::Confirm) => return,
            Some(Command::Do(loser)) if loser != action => Some(loser),
            _ => None,
        };
        let press = press.clone();
        app.settings.change(move |settings| KeyLayout::bind(&press, action, settings));
        app.held.stop_repeating();
        app.announce(&format!("{}: {}", action.name(), app.key_for(Command::Do(action))));
    }

    fn keys_panel(&self, app: &AppState) -> Node<Item> {
        let advice = match self.displaced {
            Some(loser) => {
                caption(&format!("That key was taken from {}.", loser.name())).ink(Ink::Story)
            }
            None => caption("Choose an action to give it a new key."),
        };
        let rows = Action::all().map(|action| {
            let (keys, ink) = match self.binding == Some(action) {
                true => ("Press a key, or Esc".to_owned(), Ink::Story),
                false => (app.keys.labels(action, &app.settings).join(" or "), Ink::Muted),
            };
            let row = setting(action.name(), [text(&keys, 14.0).bold().ink(ink)]);
            row.control(Role::Button, action.name(), Item::Key(action)).value(&keys)
        });
        panel([column([advice]).padding(12.0, 5.0)]).and(rows)
    }
}

impl Tree for SettingsScreen {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let (settings, has_keys) = (&app.settings, app.device != Device::Touch);
        let volume = |label, channel| {
            slider(label, settings.volume(channel), MAX_VOLUME, Item::Volume(channel))
        };
        let step_of = |percent: u8| (percent - TEXT_SIZES.0) / TEXT_STEP + 1;
        let options = column([
            volume("Music", Channel::Music),
            volume("Effects", Channel::Effects),
            slider(
                "Text size",
                step_of(settings.text_size()),
                step_of(TEXT_SIZES.1),
                Item::TextSize,
            ),
            toggle("Full screen", app.full_screen, Item::FullScreen),
            toggle("Reduced motion", app.reduces_motion(), Item::ReducedMotion),
            toggle("High contrast", settings.high_contrast, Item::HighContrast),
        ]);
        let transfer = [
            small_button("Export progress", Item::Export),
            small_button("Import progress", Item::Import),
        ];
        let reset = has_keys.then(|| small_button("Reset the keys", Item::ResetKeys));
        let options = panel([options.grow(), button_row(transfer)]).and(reset).gap(10.0);
        let width = 340.0 * app.viewport.text_scale;
        let panels = [Some(options), has_keys.then(|| self.keys_panel(app))].into_iter().flatten();
        let panels = row(panels.map(|panel| panel.padding(12.0, 14.0).width(width + 24.0)));
        let body = column([panels.wrapping().centred().gap(20.0)]).centred();
        page(
            app.viewport,
            row([heading("Settings", 26.0)]),
            body,
            vec![app.key_button("Back", Command::Back)],
        )
    }

    /// Each change sets one field, so that it merges with whatever another copy has saved.
    fn choose(&mut self, item: Item, app: &mut AppState) -> Transition {
        let (reduces_motion, high_contrast) = (app.reduces_motion(), app.settings.high_contrast);
        match item {
            Item::Key(action) => {
                self.binding = Some(action);
                app.announce("Press a key, or Escape.");
            }
            Item::FullScreen => app.toggle_full_screen(),
            Item::ReducedMotion => {
                app.settings.change(move |all| all.reduced_motion = Some(!reduces_motion))
            }
            Item::HighContrast => {
                app.settings.change(move |all| all.high_contrast = !high_contrast)
            }
            Item::Export => export_progress(app),
            Item::Import => app.requests.push(Request::ChooseFiles),
            Item::ResetKeys => app.settings.change(|all| all.keys.clear()),
            Item::Volume(_) | Item::TextSize => {}
        }
        Transition::Stay
    }

    fn slide(&mut self, item: Item, value: u32, app: &mut AppState) {
        let value = u8::try_from(value).unwrap_or(u8::MAX);
        if let Item::Volume(channel) = item {
            app.settings.change(move |all| all.set_volume(channel, value));
            // Play a sample of the new effects volume. The music is already playing.
            app.sounds.extend((channel == Channel::Effects).then_some(Sound::Choose));
        } else {
            app.settings.change(move |all| {
                all.text_size = TEXT_SIZES.0 + TEXT_STEP * value.saturating_sub(1)
            });
        }
    }
}

impl Screen for SettingsScreen {
    fn name(&self) -> String {
        "Settings".into()
    }

    fn captures(&self, _: &Input) -> bool {
        self.binding.is_some()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        let ends_binding = input.fresh().is_some() || matches!(input, Input::Click(..));
        match (self.binding.take_if(|_| ends_binding), input.fresh()) {
            (Some(action), Some(press)) if !press.from_pad => self.bind(action, press, app),
            (None, _) if input.is(Command::Back) => return Transition::BACK,
            _ => {}
        }
        Transition::Stay
    }
}
