//! Drawing the furniture of every screen.

use glam::{Vec2, vec2};

use super::Viewport;
use crate::scene::{Ambience, Palette, Pen, Rect, Rgba, Scene, Stage, View, font};

/// A frame being drawn, in the units of its viewport.
pub(crate) struct Frame {
    pub scene: Scene,
    pub viewport: Viewport,
    pub palette: &'static Palette,
    pub ambience: Ambience,
}

impl Frame {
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
        let port = self.viewport.pixels(self.viewport.stage());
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
        let (viewport, colour) = (self.viewport, self.palette.text);
        let at = [viewport.margin(), viewport.header().centre().y + 1.0];
        self.pen().text(text, at, viewport.pick(26.0, 22.0, 22.0), colour).bold().left();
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

    /// Up to `most` lines, from the left of `top` down.
    pub fn lines(&mut self, text: &str, top: Vec2, room: f32, most: usize) {
        let colour = self.palette.muted;
        for (row, line) in font::wrap(text, 13.0, room, most).iter().enumerate() {
            self.pen().text(line, top + vec2(0.0, 17.0 * row as f32), 13.0, colour).left();
        }
    }

    pub fn notice(&mut self, text: &str) {
        self.new_layer();
        let room = (self.viewport.size.x - 52.0).min(760.0);
        let lines = font::wrap(text, 14.5, room, 6).len() as f32;
        let size = vec2(font::width(text, 14.5, false).min(room) + 1.0, lines * 20.5);
        let top = self.viewport.stage().min.y + 18.0;
        let rect = Rect::around(vec2(self.viewport.size.x / 2.0, top + size.y / 2.0), size);
        self.panel(rect.grown(13.0));
        self.paragraph(text, rect, 14.5, self.palette.light);
    }
}
