//! Volumes, display and keys.

use crate::save::{Channel, MAX_VOLUME, Settings};
use crate::scene::Pen;
use crate::screens::host::Request;
use crate::screens::prelude::*;
use crate::screens::transfer::export_progress;
use crate::ui::{KeyLayout, Press};

const ROW: f32 = 32.0;
/// The width of one step of the volume.
const BAR: f32 = 17.0;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Volume(Channel),
    FullScreen,
    ReducedMotion,
    HighContrast,
    Key(Action),
    Export,
    Import,
    ResetKeys,
    Back,
}

pub(in crate::screens) struct SettingsScreen {
    /// The options, and then the keys if there is room for them and use.
    panels: Vec<Rect>,
    menu: Menu<Item>,
    /// The action that the next key is for.
    binding: Option<Action>,
    /// The action that the last binding took its key from.
    displaced: Option<Action>,
}

impl SettingsScreen {
    pub fn new() -> Self {
        Self {
            panels: Vec::new(),
            menu: Menu::new(Some(Item::Volume(Channel::Music))),
            binding: None,
            displaced: None,
        }
    }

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
    }

    /// Left and right turn a volume, and a click sets it to the bar under it.
    fn volume_for(&self, input: &Input, channel: Channel, volume: u8) -> Option<u8> {
        let item = Item::Volume(channel);
        let (row, focused) = (self.menu.rect_of(item)?, self.menu.focus == Some(item));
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

    fn draw_row(&self, frame: &mut Frame, rect: Rect, item: Item, app: &AppState) {
        let (palette, settings, mut pen) = (frame.palette, &app.settings, frame.pen());
        let (label, switch) = match item {
            Item::Volume(Channel::Music) => ("Music", None),
            Item::Volume(Channel::Effects) => ("Effects", None),
            Item::FullScreen => ("Full screen", Some(app.full_screen)),
            Item::ReducedMotion => ("Reduced motion", Some(settings.reduced_motion)),
            Item::HighContrast => ("High contrast", Some(settings.high_contrast)),
            Item::Key(action) => (action.name(), None),
            Item::Export | Item::Import | Item::ResetKeys | Item::Back => return,
        };
        if self.menu.focus == Some(item) {
            pen.rounded(rect, 9.0, palette.raised);
            pen.frame(rect, 9.0, 2.0, palette.wire);
        }
        pen.text(label, [rect.min.x + 14.0, rect.centre().y], 16.0, palette.text).left();
        match (item, switch) {
            (_, Some(on)) => draw_switch(&mut pen, rect, on, palette),
            (Item::Key(action), _) => {
                let (keys, colour) = match self.binding == Some(action) {
                    true => ("Press a key, or Esc".to_owned(), palette.wire),
                    false => (app.keys.labels(action, settings).join("  or  "), palette.muted),
                };
                let keys = font::fit(
                    &keys,
                    14.0,
                    true,
                    rect.size().x - font::width(label, 16.0, false) - 38.0,
                );
                pen.text(&keys, [rect.max.x - 14.0, rect.centre().y], 14.0, colour).bold().right();
            }
            (Item::Volume(channel), _) => {
                draw_volume(&mut pen, rect, settings.volume(channel), palette)
            }
            _ => {}
        }
    }
}

fn first_bar(row: Rect) -> f32 {
    row.max.x - 9.0 - BAR * f32::from(MAX_VOLUME)
}

fn draw_volume(pen: &mut Pen<'_>, row: Rect, volume: u8, palette: &Palette) {
    for step in 0..MAX_VOLUME {
        let (left, height) = (first_bar(row) + BAR * f32::from(step), 8.0 + 1.8 * f32::from(step));
        let bar = Rect::new(left, row.centre().y + 12.0 - height, BAR - 5.0, height);
        pen.rounded(bar, 2.0, if step < volume { palette.wire } else { palette.wall });
    }
    if volume == 0 {
        pen.text("Off", [first_bar(row) - 10.0, row.centre().y], 14.0, palette.muted).right();
    }
}

fn draw_switch(pen: &mut Pen<'_>, row: Rect, on: bool, palette: &Palette) {
    let track = Rect::new(row.max.x - 62.0, row.centre().y - 12.0, 48.0, 24.0);
    let (word, fill, knob, shift) = match on {
        true => ("On", palette.good, palette.background, 12.0),
        false => ("Off", palette.housing, palette.muted, -12.0),
    };
    pen.rounded(track, 12.0, fill);
    pen.disc(track.centre() + vec2(shift, 0.0), 9.0, knob);
    pen.text(word, [track.min.x - 10.0, row.centre().y], 14.0, palette.muted).right();
}

impl Screen for SettingsScreen {
    fn name(&self) -> String {
        "Settings".into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        if let Some(action) = self.binding {
            if let Some(press) = input.fresh().filter(|press| !press.from_pad) {
                self.bind(action, press, app);
            }
            self.binding.take_if(|_| input.fresh().is_some() || matches!(input, Input::Click(..)));
            return Transition::Stay;
        }
        for channel in [Channel::Music, Channel::Effects] {
            if let Some(volume) = self.volume_for(input, channel, app.settings.volume(channel)) {
                app.settings.change(move |settings| settings.set_volume(channel, volume));
                // The music is its own sample.
                app.sounds.extend((channel == Channel::Effects).then_some(Sound::Choose));
                return Transition::Stay;
            }
        }
        // Each edit sets one field, so that it merges with whatever else is on disk.
        let Settings { reduced_motion, high_contrast, .. } = *app.settings;
        match self
            .menu
            .chosen(input, &mut app.sounds)
            .or(input.is(Command::Back).then_some(Item::Back))
        {
            Some(Item::Back) => return Transition::BACK,
            Some(Item::Key(action)) => self.binding = Some(action),
            Some(Item::FullScreen) => app.toggle_full_screen(),
            Some(Item::ReducedMotion) => {
                app.settings.change(move |all| all.reduced_motion = !reduced_motion)
            }
            Some(Item::HighContrast) => {
                app.settings.change(move |all| all.high_contrast = !high_contrast)
            }
            Some(Item::Export) => export_progress(app),
            Some(Item::Import) => app.requests.push(Request::ChooseFiles),
            Some(Item::ResetKeys) => app.settings.change(|all| all.keys.clear()),
            Some(Item::Volume(_)) | None => {}
        }
        Transition::Stay
    }

    fn layout(&mut self, viewport: Viewport, _: &AppState) {
        let has_keys = !viewport.is_for_thumbs();
        let size = match viewport.form {
            Form::Sideways => vec2(660.0, 270.0),
            _ if has_keys => vec2(748.0, ROW * (Action::all().count() + 1) as f32 + 36.0),
            _ => vec2(420.0, 420.0),
        };
        let page = viewport.dialog(size.x, size.y).moved(vec2(0.0, 22.0));
        self.panels = layout::split(page, 1 + usize::from(has_keys), 20.0).collect();
        let inner = self.panels[0].grown(-viewport.pick(18.0, 12.0, 12.0));
        let options = [
            Item::Volume(Channel::Music),
            Item::Volume(Channel::Effects),
            Item::FullScreen,
            Item::ReducedMotion,
            Item::HighContrast,
        ];
        let mut buttons: Vec<&[_]> = vec![
            &[(Item::Export, "Export progress"), (Item::Import, "Import progress")],
            &[(Item::ResetKeys, "Reset the keys")],
            &[(Item::Back, "Back")],
        ];
        buttons.retain(|row| has_keys || row[0].0 != Item::ResetKeys);
        let (above, mut below) = inner.cut(10.0 - (THUMB + 10.0) * buttons.len() as f32);
        let mut above = above.cut(260.0).0;
        if viewport.form == Form::Sideways {
            above = Rect { max: inner.max.with_x(inner.centre().x), ..inner };
            below.min.x = above.max.x + 20.0;
        }
        self.menu.clear();
        self.menu.add(layout::fill(above, options.len(), 1, 6.0), options);
        for (row, items) in layout::fill(below, buttons.len(), 1, 10.0).zip(buttons) {
            self.menu.add_buttons(layout::split(row, items.len(), 10.0), items);
        }
        if let Some(keys) = self.panels.get(1) {
            let first = keys.grown(-18.0).cut(ROW).1.cut(ROW).0;
            self.menu.add(layout::column(first, 0.0), Action::all().map(Item::Key));
        }
    }

    fn draw(&self, frame: &mut Frame, app: &AppState) {
        frame.heading("Settings");
        self.panels.iter().for_each(|&panel| frame.panel(panel));
        let (advice, colour) = match self.displaced {
            Some(loser) => (
                format!("That key was taken from {}; see its row", loser.name()),
                frame.palette.light,
            ),
            None => ("Choose an action to give it a new key".to_owned(), frame.palette.muted),
        };
        if let Some(keys) = self.panels.get(1) {
            frame.pen().text(&advice, keys.min + vec2(32.0, 28.0), 13.0, colour).left();
        }
        self.menu.targets().for_each(|(rect, item)| self.draw_row(frame, rect, item, app));
        self.menu.draw(frame);
    }
}
