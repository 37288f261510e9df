//! Text, shaped and wrapped by cosmic-text: Inter, with the system's fonts behind it for scripts
//! that it lacks.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use cosmic_text::fontdb::{Database, Source};
use cosmic_text::skrifa::instance::Size;
use cosmic_text::skrifa::outline::{DrawSettings, OutlinePen};
use cosmic_text::skrifa::{FontRef, MetadataProvider};
use cosmic_text::{Attrs, Buffer, Family, FontSystem, LayoutGlyph, Metrics, Shaping, Weight};
use glam::{Affine2, Vec2, vec2};
use kurbo::{Affine, BezPath, Point};
use rustc_hash::FxHashMap;

use crate::level::printable;
use crate::scene::{Align, Brush, Label, Path, Rect, Shape};

pub(crate) const LICENCE: &str = include_str!("../../../assets/LICENSE-Inter.txt");
/// Text is laid out once at this size, and scaled.
pub(crate) const EM: f32 = 1024.0;
/// More than fits on any screen.
const MAX_CHARS: usize = 600;
const MAX_CACHED: usize = 2048;
const HALF_CAP_HEIGHT: f32 = 0.364;

/// The text, whether it is bold, and the width that it is wrapped to.
type LayoutKey = (String, bool, Option<u32>);

struct Line {
    glyphs: Vec<LayoutGlyph>,
    width: f32,
    outline: OnceCell<Arc<Path>>,
}

thread_local! {
    static FONTS: RefCell<FontSystem> = RefCell::new(inter_alone());
    static LAID_OUT: RefCell<FxHashMap<LayoutKey, Rc<[Line]>>> = RefCell::default();
}

fn inter_alone() -> FontSystem {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(damascene_fonts_inter::INTER_VARIABLE)));
    FontSystem::new_with_locale_and_db("en".into(), fonts)
}

/// Calls `work` with fonts that cover `text`. The system's fonts are slow to list, so they are
/// loaded only once Inter lacks a character.
pub(crate) fn with_fonts<T>(text: &str, work: impl FnOnce(&mut FontSystem) -> T) -> T {
    let inter = FontRef::new(damascene_fonts_inter::INTER_VARIABLE).expect("a font").charmap();
    FONTS.with_borrow_mut(|fonts| {
        if fonts.db().len() == 1 && text.chars().any(|c| inter.map(c).is_none()) {
            fonts.db_mut().load_system_fonts();
        }
        work(fonts)
    })
}

pub(crate) fn weight(bold: bool) -> u16 {
    if bold { 680 } else { 430 }
}

/// `text` must be [`printable`], and so one paragraph.
pub(crate) fn buffer_of(text: &str, bold: bool, room: Option<f32>) -> Buffer {
    let weight = Weight(weight(bold));
    let style = Attrs::new().family(Family::Name("Inter Variable")).weight(weight);
    let mut buffer = Buffer::new_empty(Metrics::new(EM, EM));
    buffer.set_size(room, None);
    buffer.set_text(text, &style, Shaping::Advanced, Some(cosmic_text::Align::Left));
    with_fonts(text, |fonts| buffer.shape_until_scroll(fonts, false));
    buffer
}

fn lay_out(text: &str, bold: bool, room: Option<u32>) -> Rc<[Line]> {
    let afresh = |(text, ..): &LayoutKey| {
        let buffer = buffer_of(text, bold, room.map(|room| room as f32));
        buffer
            .layout_runs()
            .map(|run| Line {
                glyphs: run.glyphs.into(),
                width: run.line_w,
                outline: OnceCell::new(),
            })
            .collect()
    };
    LAID_OUT.with_borrow_mut(|cache| {
        if cache.len() > MAX_CACHED {
            cache.clear();
        }
        cache.entry((drawable_part(text), bold, room)).or_insert_with_key(afresh).clone()
    })
}

pub(crate) fn drawable_part(text: &str) -> String {
    printable(text.char_indices().nth(MAX_CHARS).map_or(text, |(cut, _)| &text[..cut]))
}

pub(crate) fn width(text: &str, size: f32, bold: bool) -> f32 {
    lay_out(text, bold, None).first().map_or(0.0, |line| line.width) / EM * size
}

/// `text`, cut short with an ellipsis if it is wider than `room`.
pub(crate) fn fit(text: &str, size: f32, bold: bool, room: f32) -> String {
    let text = &drawable_part(text);
    if width(text, size, bold) <= room {
        return text.to_owned();
    }
    let cut = |at: usize| format!("{}…", text[..at].trim_end());
    let ends: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    let fitting = ends.partition_point(|&at| width(&cut(at), size, bold) <= room);
    cut(ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0))
}

/// `text` with a capital first letter and without backticks, as a sentence for the screen.
pub(crate) fn capitalised(text: &str) -> String {
    let first = text.chars().take(1).flat_map(char::to_uppercase);
    first.chain(text.chars().skip(1)).filter(|&c| c != '`').collect()
}

/// Breaks `text` into at most `most` lines that fit in `room`.
pub(crate) fn wrap(text: &str, size: f32, bold: bool, room: f32, most: usize) -> Vec<String> {
    let text = drawable_part(text.trim());
    let lines = lay_out(&text, bold, Some((room / size * EM) as u32));
    let starts = lines.iter().filter_map(|line| line.glyphs.iter().map(|glyph| glyph.start).min());
    let starts: Vec<_> = starts.take(most).chain([text.len()]).collect();
    starts.array_windows().map(|&[from, to]| fit(text[from..to].trim(), size, bold, room)).collect()
}

/// The outline of a line of text at the size [`EM`], from the start of its baseline, with y down.
fn outline(line: &Line) -> Arc<Path> {
    let mut curves = BezPath::new();
    for glyph in &line.glyphs {
        let mut tracer = Tracer(BezPath::new());
        let trace = |data: &[u8], index| {
            let font = FontRef::from_index(data, index).ok()?;
            let location = font.axes().location([("wght", f32::from(glyph.font_weight.0))]);
            let settings = DrawSettings::unhinted(Size::new(EM), &location);
            font.outline_glyphs().get(glyph.glyph_id.into())?.draw(settings, &mut tracer).ok()
        };
        FONTS.with_borrow(|fonts| fonts.db().with_face_data(glyph.font_id, trace));
        let origin = (glyph.x + glyph.x_offset * EM, glyph.y - glyph.y_offset * EM);
        let place = Affine::FLIP_Y.then_translate(Point::from(origin).to_vec2());
        curves.extend(place * tracer.0);
    }
    Path::new(curves)
}

struct Tracer(BezPath);

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to((x1, y1), (x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.curve_to((x1, y1), (x2, y2), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}

impl Label {
    /// Its letters as a filled path, for a painter that cannot set text.
    pub fn shape(&self) -> Option<Shape> {
        let lines = lay_out(&self.text, self.bold, None);
        let line = lines.first()?;
        let scale = Vec2::splat(self.size / EM);
        Some(Shape {
            path: line.outline.get_or_init(|| outline(line)).clone(),
            place: Affine2::from_scale_angle_translation(scale, 0.0, self.pen_start()),
            stroke: None,
            brush: Brush::Solid(self.colour),
            is_light: false,
        })
    }

    pub fn baseline(&self) -> f32 {
        self.at.y + self.size * HALF_CAP_HEIGHT
    }

    /// It paints no pixel outside this, accents and overhangs included.
    pub fn bounds(&self) -> Rect {
        let (start, width) = (self.pen_start(), width(&self.text, self.size, self.bold));
        Rect::new(start.x, start.y - self.size, width, self.size).grown(0.5 * self.size + 2.0)
    }

    /// Where its baseline starts, on a whole pixel.
    pub fn pen_start(&self) -> Vec2 {
        let share = match self.align {
            Align::Left => 0.0,
            Align::Centre => 0.5,
            Align::Right => 1.0,
        };
        vec2(self.at.x - share * width(&self.text, self.size, self.bold), self.baseline()).round()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_word_until_the_lines_run_out() {
        let text = "The wire must go round it the way its arrow turns.";
        let room = width("The wire must go round", 13.0, false) + 1.0;
        assert_eq!(
            wrap(text, 13.0, false, room, 9),
            ["The wire must go round", "it the way its arrow", "turns."]
        );
        assert_eq!(
            wrap(text, 13.0, false, room, 2),
            ["The wire must go round", "it the way its arrow tu…"]
        );
        assert!(wrap("", 13.0, false, room, 2).is_empty());
    }

    #[test]
    fn any_text_can_be_laid_out_in_any_room() {
        let pieces =
            ["a", " ", "שלום", "電線", "e\u{301}", "\n", "\u{1c}", "\u{2029}", "مرحبا", "1", "👍🏽"];
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..300 {
            let text: String =
                (0..rng.usize(..12)).map(|_| *rng.choice(&pieces).unwrap()).collect();
            assert!(wrap(&text, 14.0, false, rng.f32() * 90.0 - 10.0, 3).len() <= 3);
        }
    }
}
