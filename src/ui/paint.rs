//! Painting a tree that has been laid out.

use glam::{Vec2, vec2};

use super::focus::lineage;
use super::layout::LEADING;
use super::node::{Painted, Text};
use super::{Frame, Ink, Presenter, Role, Surface, Widget};
use crate::scene::{Palette, Rect, Rgba};

impl Ink {
    fn colour(self, palette: &Palette) -> Rgba {
        match self {
            Self::Text => palette.text,
            Self::Muted => palette.muted,
            Self::Story => palette.light,
            Self::Good => palette.good,
            Self::Danger => palette.danger.mix(palette.text, 0.25),
            Self::Hint => palette.eyes,
        }
    }
}

/// How a control stands out from the rest.
#[derive(Clone, Copy, Default)]
struct Highlight {
    /// It is the focus of a menu, or the chosen one of several.
    is_lit: bool,
    /// It is the focus beside a board, where being lit means being chosen.
    is_ringed: bool,
    is_hovered: bool,
}

impl Presenter {
    /// `paint_canvas` is called with the index of each widget that the screen paints itself.
    pub fn paint(&self, frame: &mut Frame, paint_canvas: &dyn Fn(usize, &mut Frame)) {
        let (focus, hover, has_board) =
            (self.focused(), self.hovered(), self.find(Role::Board).is_some());
        let highlight = |index: usize| Highlight {
            is_lit: Some(index) == focus && !has_board
                || self.widgets[index].role == Role::Choice(true),
            is_ringed: Some(index) == focus && has_board,
            is_hovered: Some(index) == hover && !frame.viewport.is_touched,
        };
        let highlights: Vec<_> = self.indices().map(highlight).collect();
        let shown = self.widgets.iter().enumerate().filter(|(_, widget)| !widget.is_hidden);
        for (index, widget) in
            shown.clone().filter(|(_, widget)| widget.painted == Painted::Backdrop)
        {
            frame.canvas = frame.viewport.pixels(widget.rect);
            paint_canvas(index, frame);
        }
        // A layer's text covers all of its shapes, so a panel or a canvas starts a new one.
        let mut layer_clip = None;
        for (index, widget) in shown.filter(|(_, it)| it.rect.grown(4.0).within(it.clip).is_some())
        {
            let clip = frame.viewport.pixels(widget.clip);
            if layer_clip.replace(clip) != Some(clip) || widget.surface == Surface::Panel {
                frame.scene.new_layer(clip);
            }
            paint_surface(frame, widget, highlights[index]);
            if widget.painted == Painted::Canvas {
                let first = frame.scene.layers.len();
                frame.canvas = frame.viewport.pixels(widget.rect);
                frame.scene.new_layer(clip);
                paint_canvas(index, frame);
                for (own, _) in &mut frame.scene.layers[first..] {
                    *own = own.within(clip).unwrap_or_default();
                }
                layer_clip = None;
            }
            let palette = frame.palette;
            widget.drawing.iter().for_each(|draw| draw(&mut frame.pen(), widget.rect, palette));
            if let Some(text) = &widget.text {
                let is_on_lit_button = lineage(&self.widgets, index).any(|above| {
                    self.widgets[above].surface == Surface::Button && highlights[above].is_lit
                });
                let colour =
                    if is_on_lit_button { palette.background } else { text.ink.colour(palette) };
                paint_text(frame, text, widget.rect, colour);
            }
            if let (Role::Field, Some((_, field, text_box))) = (widget.role, &self.field) {
                frame.pen().rounded(widget.rect, 8.0, palette.raised);
                text_box.draw(frame, field);
            }
        }
        frame.new_layer();
        self.widgets.iter().filter(|it| it.scrolls()).for_each(|list| self.paint_bar(frame, list));
        frame.scene.layers.retain(|(clip, _)| clip.size().min_element() > 0.0);
    }

    fn paint_bar(&self, frame: &mut Frame, list: &Widget) {
        let Some(scroll) = self.scrolls.get(&list.id) else { return };
        let (size, colour) = (list.rect.size(), frame.palette.pillar);
        let share = size / (size + scroll.range);
        let (start, length) = (list.rect.min + scroll.shown * share, size * share);
        let bars = [
            Rect::new(start.x, list.rect.max.y - 5.0, length.x, 4.0),
            Rect::new(list.rect.max.x - 6.0, start.y, 4.0, length.y),
        ];
        for (bar, range) in bars.into_iter().zip(scroll.range.to_array()) {
            if let Some(bar) = bar.within(list.clip).filter(|_| range > 0.0) {
                frame.pen().rounded(bar, 2.0, colour);
            }
        }
    }
}

fn paint_surface(frame: &mut Frame, widget: &Widget, highlight: Highlight) {
    let (palette, rect, mut pen) = (frame.palette, widget.rect, frame.pen());
    let Highlight { is_lit, is_ringed, is_hovered } = highlight;
    match widget.surface {
        Surface::None if is_lit => pen.frame(rect.grown(1.0), 5.0, 3.5, palette.text),
        Surface::None => return,
        Surface::Background => pen.rounded(rect, 0.0, palette.background),
        Surface::Dim => pen.rounded(rect, 0.0, palette.background.alpha(0.8)),
        Surface::Panel => {
            pen.rounded(rect.grown(1.5), 15.0, palette.rim);
            pen.rounded(rect, 14.0, palette.panel);
        }
        Surface::Button => {
            let face = if is_lit { palette.wire } else { palette.raised };
            let face = if is_hovered && !is_lit { face.mix(palette.text, 0.12) } else { face };
            pen.rounded(rect.moved(vec2(0.0, 3.0)), 10.0, palette.side(face));
            pen.rounded(rect, 10.0, face);
        }
        Surface::Flat | Surface::Card => {
            if is_lit || is_hovered || widget.surface == Surface::Card {
                pen.rounded(
                    rect,
                    9.0,
                    if is_lit || is_hovered { palette.raised } else { palette.panel },
                );
            }
            if is_lit {
                pen.frame(rect.grown(-1.0), 9.0, 2.2, palette.wire);
            }
        }
        Surface::Tag(None) => pen.rounded(rect, 9.0, palette.background.alpha(0.88)),
        Surface::Tag(Some(ink)) => {
            pen.rounded(rect, 6.0, ink.colour(palette).mix(palette.background, 0.74))
        }
    }
    if is_ringed {
        pen.frame(rect.grown(-1.0), 9.0, 2.2, palette.text);
    }
}

fn paint_text(frame: &mut Frame, text: &Text, rect: Rect, colour: Rgba) {
    let (scale, mut pen) = (frame.viewport.text_scale, frame.pen());
    let (lines, size) = (text.lines(scale, rect.size().x), text.size * scale);
    let x = if text.is_centred { rect.centre().x } else { rect.min.x };
    let first = vec2(x, rect.centre().y - (lines.len() as f32 - 1.0) * size * LEADING / 2.0);
    for (row, line) in lines.iter().enumerate() {
        let label = pen.text(line, first + Vec2::Y * row as f32 * size * LEADING, size, colour);
        label.bold = text.is_bold;
        if !text.is_centred {
            label.left();
        }
    }
}
