//! The furniture of every screen, in units that grow with the window.

use glam::{Vec2, vec2};

use crate::scene::{Ambience, Palette, Pen, Rect, Rgba, Scene, font};

/// Every screen fits in this many units.
pub(super) const SMALLEST: Vec2 = vec2(800.0, 600.0);
/// A window larger than this scales up rather than spreads out.
const ROOMY: Vec2 = vec2(1180.0, 680.0);
pub(super) const MARGIN: f32 = 26.0;

/// Pixels to a unit.
pub(super) fn unit_for(size: Vec2, dpi_scale: f32) -> f32 {
    (size / SMALLEST).min_element().min(dpi_scale).max((size / ROOMY).min_element())
}

pub(super) struct Ui {
    pub scene: Scene,
    pub size: Vec2,
    pub unit: f32,
    pub palette: &'static Palette,
    pub ambience: Ambience,
}

impl Ui {
    pub fn new(pixels: Vec2, unit: f32, palette: &'static Palette, ambience: Ambience) -> Self {
        Self {
            scene: Scene::new(pixels, palette.background),
            size: pixels / unit,
            unit,
            palette,
            ambience,
        }
    }

    pub fn pen(&mut self) -> Pen<'_> {
        Pen::new(self.scene.top(), Vec2::ZERO, self.unit)
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: Vec2::ZERO, max: self.size }
    }

    pub fn pixels(&self, rect: Rect) -> Rect {
        Rect { min: (rect.min * self.unit).round(), max: (rect.max * self.unit).round() }
    }

    /// What is drawn next covers all so far, text too.
    pub fn new_layer(&mut self) {
        self.scene.new_layer(self.scene.bounds());
    }

    pub fn dim(&mut self) {
        let (all, shade) = (self.bounds(), self.palette.background.alpha(0.8));
        self.pen().rounded(all, 0.0, shade);
    }

    pub fn panel(&mut self, rect: Rect) {
        let Palette { panel, rim, .. } = *self.palette;
        self.pen().rounded(rect.grown(1.5), 15.0, rim);
        self.pen().rounded(rect, 14.0, panel);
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

    pub fn button(&mut self, rect: Rect, label: &str, focused: bool) {
        let Palette { wire, raised, background, text, .. } = *self.palette;
        let (face, ink, side) = if focused {
            (wire, background, self.palette.side(wire))
        } else {
            (raised, text, self.palette.side(raised))
        };
        let size = (rect.size().y * 0.42).min(17.0);
        let mut pen = self.pen();
        pen.rounded(rect.moved(vec2(0.0, 3.0)), 10.0, side);
        pen.rounded(rect, 10.0, face);
        pen.text(&font::fit(label, size, true, rect.size().x - 12.0), rect.centre(), size, ink)
            .bold();
    }

    /// A key and what it does, filling a `rect` as wide as [`prompt_width`] says.
    pub fn prompt(&mut self, rect: Rect, key: &str, label: &str, hovered: bool) {
        let Palette { raised, text, muted, wire, panel, .. } = *self.palette;
        let (mut pen, middle) = (self.pen(), rect.centre().y);
        if hovered {
            pen.rounded(rect, 8.0, panel);
        }
        let cap = Rect::new(rect.min.x + 6.0, middle - 11.0, cap_width(key), 22.0);
        if !key.is_empty() {
            pen.rounded(cap, 5.0, raised);
            pen.text(key, cap.centre(), 12.0, text).bold();
        }
        pen.text(label, [cap.max.x + 6.0, middle], 13.5, if hovered { wire } else { muted }).left();
    }

    pub fn notice(&mut self, text: &str) {
        self.new_layer();
        let room = (self.size.x - 120.0).min(760.0);
        let lines = font::wrap(text, 14.5, room, 4).len() as f32;
        let size = vec2(font::width(text, 14.5, false).min(room) + 1.0, lines * 20.5);
        let rect = Rect::around(vec2(self.size.x / 2.0, 92.0 + size.y / 2.0), size);
        self.panel(rect.grown(13.0));
        self.paragraph(text, rect, 14.5, self.palette.light);
    }
}

fn cap_width(key: &str) -> f32 {
    if key.is_empty() { 0.0 } else { (font::width(key, 12.0, true) + 12.0).max(22.0) }
}

pub(super) fn prompt_width(key: &str, label: &str) -> f32 {
    cap_width(key) + font::width(label, 13.5, false) + 20.0
}
