//! Drawing the furniture of every screen.

use glam::{Vec2, vec2};

use super::layout::{FOOTER, HEADER, MARGIN, Viewport};
use crate::scene::{Ambience, Palette, Pen, Rect, Rgba, Scene, Stage, View, font};

/// A frame being drawn, in the units of its viewport.
pub(crate) struct Ui {
    pub scene: Scene,
    pub viewport: Viewport,
    pub palette: &'static Palette,
    pub ambience: Ambience,
}

impl Ui {
    pub fn new(viewport: Viewport, palette: &'static Palette, ambience: Ambience) -> Self {
        let scene = Scene::new(viewport.pixels(viewport.bounds()).max, palette.background);
        Self { scene, viewport, palette, ambience }
    }

    pub fn pen(&mut self) -> Pen<'_> {
        Pen::new(self.scene.top(), Vec2::ZERO, self.viewport.unit)
    }

    /// What is drawn next covers all so far, text too.
    pub fn new_layer(&mut self) {
        self.scene.new_layer(self.scene.bounds());
    }

    /// A level in its room, between the header and the footer.
    pub fn stage(&mut self, stage: &Stage<'_>, view: &View) {
        let port = self.viewport.pixels(self.viewport.between(HEADER, FOOTER));
        stage.draw_room(&mut self.scene, port, view, self.palette);
        stage.draw(&mut self.scene, view, self.palette, self.ambience);
    }

    pub fn dim(&mut self) {
        let (all, shade) = (self.viewport.bounds(), self.palette.background.alpha(0.8));
        self.pen().rounded(all, 0.0, shade);
    }

    pub fn panel(&mut self, rect: Rect) {
        let Palette { panel, rim, .. } = *self.palette;
        self.pen().rounded(rect.grown(1.5), 15.0, rim);
        self.pen().rounded(rect, 14.0, panel);
    }

    /// Round one of several things to choose from.
    pub fn toggle_frame(&mut self, rect: Rect, is_chosen: bool, is_hovered: bool) {
        let Palette { wire, raised, panel, .. } = *self.palette;
        if is_chosen || is_hovered {
            self.pen().rounded(rect, 8.0, if is_chosen { wire } else { raised });
            self.pen().rounded(rect.grown(-2.0), 6.0, panel);
        }
    }

    pub fn heading(&mut self, text: &str) {
        let colour = self.palette.text;
        self.pen().text(text, [MARGIN, 38.0], 26.0, colour).bold().left();
    }

    /// Lines of text, centred in `rect`; as many as fit in it.
    pub fn paragraph(&mut self, text: &str, rect: Rect, size: f32, colour: Rgba) {
        let leading = size * 1.38;
        let lines =
            font::wrap(text, size, rect.size().x, (rect.size().y / leading).max(1.0) as usize);
        let first = rect.centre() - vec2(0.0, (lines.len() as f32 - 1.0) * leading / 2.0);
        for (row, line) in lines.iter().enumerate() {
            self.pen().text(line, first + vec2(0.0, row as f32 * leading), size, colour);
        }
    }

    pub fn notice(&mut self, text: &str) {
        self.new_layer();
        let room = (self.viewport.size.x - 120.0).min(760.0);
        let lines = font::wrap(text, 14.5, room, 4).len() as f32;
        let size = vec2(font::width(text, 14.5, false).min(room) + 1.0, lines * 20.5);
        let rect = Rect::around(vec2(self.viewport.size.x / 2.0, 92.0 + size.y / 2.0), size);
        self.panel(rect.grown(13.0));
        self.paragraph(text, rect, 14.5, self.palette.light);
    }
}
