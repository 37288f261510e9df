//! The strip of small boards under the large one.

use crate::grid::Extent;
use crate::scene::{Ambience, Stage, View};
use crate::screens::prelude::*;

const HEIGHT: f32 = 92.0;
const NARROWEST: f32 = 104.0;
const GAP: f32 = 8.0;

pub(crate) struct Gallery {
    /// The one that is on the large board.
    pub shown: Option<usize>,
    pub cards: Menu<usize>,
    rect: Rect,
}

impl Gallery {
    pub fn new() -> Self {
        Self { shown: None, cards: Menu::new(None), rect: Rect::default() }
    }

    /// After the last comes the draft again.
    pub fn show_next(&mut self, count: usize) {
        self.shown = Some(self.shown.map_or(0, |shown| shown + 1)).filter(|&next| next < count);
    }

    /// Takes the bottom of `area`, even while empty, so that the board does not jump under the
    /// brush. Returns where it starts.
    pub fn layout(&mut self, area: Rect, count: usize) -> f32 {
        self.rect =
            Rect { min: vec2(area.min.x, area.max.y - HEIGHT), max: area.max - vec2(0.0, 4.0) };
        let room = ((self.rect.size().x / (NARROWEST + GAP)) as usize).max(1);
        // The one after the shown one stays in view, so that clicks can get to them all.
        let first = self.shown.map_or(0, |shown| (shown + 2).min(count).saturating_sub(room));
        self.cards.clear();
        self.cards.add(layout::split(self.rect, room, GAP), first..count);
        self.rect.min.y
    }

    pub fn hide(&mut self) {
        self.cards.clear();
    }

    pub fn draw<'a>(
        &self,
        frame: &mut Frame,
        extent: Extent,
        card: impl Fn(usize) -> (Stage<'a>, String),
    ) {
        let palette = frame.palette;
        for (rect, index) in self.cards.targets() {
            let (stage, caption) = card(index);
            frame.pen().rounded(rect, 8.0, palette.panel);
            frame.toggle_frame(rect, self.shown == Some(index), self.cards.focus == Some(index));
            let caption = font::fit(&caption, 12.0, false, rect.size().x - 8.0);
            frame.pen().text(&caption, [rect.centre().x, rect.max.y - 11.0], 12.0, palette.text);
            let picture = Rect { max: rect.max - vec2(0.0, 16.0), ..rect }.grown(-4.0);
            let view = View::fitting(extent, frame.viewport.pixels(picture));
            // Smaller than this, a board is noise and costs a frame.
            if view.scale >= 2.0 {
                stage.draw(&mut frame.scene, &view, palette, Ambience::default());
                frame.new_layer();
            }
        }
        if self.cards.targets().next().is_none() {
            frame.pen().frame(self.rect, 8.0, 1.5, palette.panel);
            frame.paragraph(
                "What the solver finds appears here.",
                self.rect,
                13.0,
                palette.muted.alpha(0.6),
            );
        }
    }
}
