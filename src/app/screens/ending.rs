//! The end of the campaign.

use super::play::Showpiece;
use super::prelude::*;

/// The wire ends up as a heart.
const SHOWPIECE: &str = "solution = '4L6U3R3D2R3U3R6D3L'
map = ['-.........-', '...*...*...', '..*..*..*..', '...........',
       '...........', '...........', '-....@X...-', '-----C-----']";

pub(super) struct Ending {
    showpiece: Showpiece,
    menu: Menu<()>,
}

impl Ending {
    pub fn new() -> Self {
        Self { showpiece: Showpiece::new(SHOWPIECE), menu: Menu::new(Some(())) }
    }
}

impl Screen for Ending {
    fn name(&self) -> String {
        "The end of the line".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        if self.menu.chosen(input, shared).is_some() || input.is(Command::Back) {
            Go::Levels
        } else {
            Go::Stay
        }
    }

    fn update(&mut self, seconds: f32, _: bool, shared: &mut Shared) -> Go {
        self.showpiece.update(seconds, shared);
        Go::Stay
    }

    fn draw(&mut self, ui: &mut Ui, shared: &Shared) {
        let (palette, Vec2 { x: width, y: height }) = (ui.palette, ui.size);
        self.showpiece.draw(ui, Rect::new(0.0, 92.0, width, height - 250.0));
        ui.new_layer();
        let (solved, at_par, all) = shared.library.tally(&shared.progress);
        let more = match solved < all {
            true => "There are lamps still dark, ropes to swing on, and Endless never runs out.",
            false => "Every lamp is lit. Endless never runs out, and the editor is yours.",
        };
        let mut pen = ui.pen();
        pen.text("The end of the line", [width / 2.0, 54.0], 38.0, palette.text).bold();
        let tally = format!("{solved} of {all} solved, {at_par} at par. Thank you for playing.");
        pen.text(&tally, [width / 2.0, height - 134.0], 18.0, palette.light);
        pen.text(more, [width / 2.0, height - 104.0], 15.0, palette.muted);
        self.menu.clear();
        self.menu.button(
            ui,
            Rect::around(vec2(width / 2.0, height - 52.0), vec2(200.0, 43.0)),
            (),
            "Levels",
        );
    }

    fn is_lively(&self) -> bool {
        true
    }
}
