//! The typeface: Inter, with the system's fonts behind it for scripts that it lacks.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;

use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::{GlyphId, Tag};
use rustybuzz::{Direction, Face, UnicodeBuffer};

use super::{Align, Label};

/// More than fits on any screen.
const MAX_CHARS: usize = 600;
const HALF_CAP_HEIGHT: f32 = 0.364;

type Font = &'static Face<'static>;

static INTER: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [430.0, 680.0].map(|weight| {
        let mut face = Face::from_slice(damascene_fonts_inter::INTER_VARIABLE, 0).expect("a font");
        face.set_variation(Tag::from_bytes(b"wght"), weight);
        face
    })
});

static SYSTEM: LazyLock<fontdb::Database> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_system_fonts();
    fonts
});

thread_local! {
    static SHAPED: RefCell<FxHashMap<(String, bool), Rc<Shaped>>> = RefCell::default();
    static FALLBACKS: RefCell<FxHashMap<char, Option<Font>>> = RefCell::default();
}

pub(crate) struct Glyph {
    pub font: Font,
    pub id: GlyphId,
    /// In ems, from the start of the baseline.
    pub offset: Vec2,
}

#[derive(Default)]
pub(crate) struct Shaped {
    pub glyphs: Vec<Glyph>,
    /// In ems.
    pub width: f32,
}

pub(super) fn drawable_part(text: &str) -> &str {
    text.char_indices().nth(MAX_CHARS).map_or(text, |(cut, _)| &text[..cut])
}

pub(crate) fn shape(text: &str, bold: bool) -> Rc<Shaped> {
    SHAPED.with_borrow_mut(|cache| {
        if cache.len() > 4096 {
            cache.clear();
        }
        let entry = cache.entry((drawable_part(text).to_owned(), bold));
        entry.or_insert_with_key(|(text, bold)| Rc::new(shape_afresh(text, *bold))).clone()
    })
}

pub(crate) fn width(text: &str, size: f32, bold: bool) -> f32 {
    shape(text, bold).width * size
}

/// `text`, cut short with an ellipsis if it is wider than `room`.
pub(crate) fn fit(text: &str, size: f32, bold: bool, room: f32) -> String {
    let text = drawable_part(text);
    if width(text, size, bold) <= room {
        return text.to_owned();
    }
    let cut = |at: usize| format!("{}…", text[..at].trim_end());
    let ends: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    let fitting = ends.partition_point(|&at| width(&cut(at), size, bold) <= room);
    cut(ends.get(fitting.saturating_sub(1)).copied().unwrap_or(0))
}

/// Breaks `text` into at most `most` lines that fit in `room`.
pub(crate) fn wrap(text: &str, size: f32, room: f32, most: usize) -> Vec<String> {
    let (mut rest, mut lines) = (drawable_part(text).trim(), Vec::new());
    while lines.len() + 1 < most && width(rest, size, false) > room {
        // Scripts without spaces may break between any two characters.
        let breaks = rest.char_indices().filter(|&(at, c)| at > 0 && (c == ' ' || c > '\u{2e7f}'));
        let fitting = breaks.take_while(|&(at, _)| width(&rest[..at], size, false) <= room);
        let Some((at, _)) = fitting.last() else { break };
        lines.push(rest[..at].to_owned());
        rest = rest[at..].trim_start();
    }
    lines.extend((!rest.is_empty()).then(|| fit(rest, size, false, room)));
    lines
}

impl Label {
    pub fn baseline(&self) -> f32 {
        self.at.y + self.size * HALF_CAP_HEIGHT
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

fn shape_afresh(text: &str, bold: bool) -> Shaped {
    let (bidi, mut shaped) = (unicode_bidi::ParagraphBidiInfo::new(text, None), Shaped::default());
    let (levels, stretches) =
        if text.is_empty() { Default::default() } else { bidi.visual_runs(0..text.len()) };
    for stretch in stretches {
        let (is_rtl, mut runs) =
            (levels[stretch.start].is_rtl(), runs_by_font(&text[stretch], bold));
        if is_rtl {
            runs.reverse();
        }
        for (font, run) in runs {
            let mut buffer = UnicodeBuffer::new();
            buffer.push_str(&run);
            buffer.set_direction(if is_rtl {
                Direction::RightToLeft
            } else {
                Direction::LeftToRight
            });
            let (glyphs, em) = (rustybuzz::shape(font, &[], buffer), font.units_per_em() as f32);
            for (info, place) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()) {
                let offset =
                    vec2(shaped.width + place.x_offset as f32 / em, -place.y_offset as f32 / em);
                shaped.glyphs.push(Glyph { font, id: GlyphId(info.glyph_id as u16), offset });
                shaped.width += place.x_advance as f32 / em;
            }
        }
    }
    shaped
}

fn runs_by_font(text: &str, bold: bool) -> Vec<(Font, String)> {
    let (inter, mut runs): (Font, Vec<(Font, String)>) = (&INTER[usize::from(bold)], Vec::new());
    for c in text.chars() {
        let has_it = inter.glyph_index(c).is_some() || c.is_control();
        let font = if has_it { inter } else { fallback(c).unwrap_or(inter) };
        match runs.last_mut() {
            Some((last, run)) if std::ptr::eq(*last, font) => run.push(c),
            _ => runs.push((font, c.into())),
        }
    }
    runs
}

fn fallback(c: char) -> Option<Font> {
    FALLBACKS.with_borrow_mut(|known| {
        if let Some(&font) = known.get(&c) {
            return font;
        }
        let loaded = known.values().flatten().copied().find(|font| font.glyph_index(c).is_some());
        *known.entry(c).or_insert(loaded.or_else(|| load_font_with(c)))
    })
}

/// The font is kept for the life of the program; each is loaded once.
fn load_font_with(c: char) -> Option<Font> {
    let mut faces: Vec<_> = SYSTEM.faces().collect();
    faces.sort_by_key(|face| (face.style != fontdb::Style::Normal, face.weight.0.abs_diff(400)));
    faces.into_iter().find_map(|face| {
        SYSTEM.with_face_data(face.id, |data, index| {
            let parsed = rustybuzz::ttf_parser::Face::parse(data, index).ok()?;
            parsed.glyph_bounding_box(parsed.glyph_index(c)?)?;
            Some(&*Box::leak(Box::new(Face::from_slice(data.to_vec().leak(), index)?)))
        })?
    })
}
