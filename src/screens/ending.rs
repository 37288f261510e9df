//! The end of the campaign.

use super::animation::Demo;
use super::prelude::*;
use crate::campaign::Tally;

/// The wire ends up as a heart.
const DEMO: &str = "solution = '4L6U3R3D2R3U3R6D3L'
map = ['-.........-', '...*...*...', '..*..*..*..', '...........',
       '...........', '...........', '-....@X...-', '-----C-----']";

pub(super) struct Ending {
    demo: Demo,
    menu: Menu<()>,
}

impl Ending {
    pub fn new() -> Self {
        Self { demo: Demo::new(DEMO), menu: Menu::new(Some(())) }
    }
}

impl Screen for Ending {
    fn name(&self) -> String {
        "The end of the line".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        if self.menu.chosen(input, &mut shared.sounds).is_some() || input.is(Command::Back) {
            Transition::ToLevels
        } else {
            Transition::Stay
        }
    }

    fn update(&mut self, seconds: f32, _: bool, shared: &mut Shared) -> Transition {
        self.demo.update(seconds, shared);
        Transition::Stay
    }

    fn layout(&mut self, viewport: Viewport, _: &Shared) {
        let button = Rect::around(viewport.footer(104.0).centre(), vec2(200.0, 43.0));
        self.demo.layout(viewport, viewport.between(92.0, 158.0));
        self.menu.clear();
        self.menu.add_buttons([button], &[((), "Levels")]);
    }

    fn draw(&self, ui: &mut Ui, shared: &Shared) {
        let (palette, Vec2 { x: width, y: height }) = (ui.palette, ui.viewport.size);
        self.demo.draw(ui);
        ui.new_layer();
        let Tally { solved, stars, all } = shared.journey().tally();
        let more = match solved < all {
            true => "There are knots to untie, ropes to swing on, and Endless never runs out.",
            false => "Every lamp is lit. Endless never runs out, and the editor is yours.",
        };
        let mut pen = ui.pen();
        pen.text("The end of the line", [width / 2.0, 54.0], 38.0, palette.text).bold();
        let tally =
            format!("{solved} of {all} solved, {stars} with a star. Thank you for playing.");
        pen.text(&tally, [width / 2.0, height - 134.0], 18.0, palette.light);
        pen.text(more, [width / 2.0, height - 104.0], 15.0, palette.muted);
        self.menu.draw(ui);
    }

    fn music(&self, _: &Shared) -> Option<Music> {
        Some(Music::ENDING)
    }

    fn is_lively(&self) -> bool {
        true
    }
}
