//! A line of text being typed, edited by cosmic-text.

use cosmic_text::{Action, Cursor, Edit, Editor, LayoutRun, Motion, Selection};
use glam::{Vec2, vec2};

use super::{Button, Frame, Input, Key, Press};
use crate::grid::Direction;
use crate::level::printable;
use crate::scene::{Rect, font};

/// The size of the text in units, before the text size setting is applied.
const SIZE: f32 = 16.0;
/// Converts from the units that text is laid out in.
const SCALE: f32 = SIZE / font::EM;
/// Stands for a line break, which a field of one line cannot hold.
const BREAK: &str = "↵";

/// What is asked of the host, which answers with a [`ClipboardResult`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clipboard {
    Copy(String),
    Paste,
}

#[derive(Clone, Debug)]
pub(crate) enum ClipboardResult {
    Copied,
    /// Holds the text that the clipboard refused.
    NotCopied(String),
    /// Empty if the clipboard has no text, or cannot be read.
    Pasted(String),
}

pub(crate) struct TextField {
    original: String,
    editor: Editor<'static>,
    /// Where the text that an input method is working on starts; it runs to the caret.
    composing: Option<Cursor>,
}

impl TextField {
    /// The text is limited, because each key press lays out the whole line again.
    pub const MAX_BYTES: usize = 10_000;

    /// All of `text` is selected, so that typing replaces it. `None` if it is too long.
    pub fn new(text: &str) -> Option<Self> {
        let buffer = (text.len() <= Self::MAX_BYTES)
            .then(|| font::buffer_of(&one_line(text), false, None))?;
        let mut field =
            Self { original: text.into(), editor: Editor::new(buffer), composing: None };
        field.select_all();
        Some(field)
    }

    /// Text that was not changed comes back exactly, whatever it holds that cannot be shown.
    pub fn text(&self) -> String {
        let shown = self.shown();
        if shown == one_line(&self.original) {
            self.original.clone()
        } else {
            shown.replace(BREAK, "\n")
        }
    }

    /// Whether `text` can be typed or pasted without passing the limit.
    fn has_room_for(&self, text: &str) -> bool {
        let selected = self.editor.copy_selection().map_or(0, |text| text.len());
        self.shown().len() - selected + text.len() <= Self::MAX_BYTES
    }

    /// Whether `input` is for editing. The keys that end the editing or save are the screen's, and
    /// so is a paste that is too long, which the screen explains.
    pub(super) fn takes(&self, input: &Input) -> bool {
        match input {
            Input::Press(_) if self.is_composing() => true,
            Input::Press(press) if press.ctrl => {
                !"szy".chars().any(|letter| press.is_letter(letter))
            }
            Input::Press(press) => {
                !matches!(press.key, Key::Enter | Key::Escape | Key::Tab)
                    && (press.key != Key::Other || press.command.is_none())
            }
            Input::Text(pasted) => self.has_room_for(pasted),
            Input::Composing(_) | Input::Retyped(_) => true,
            _ => false,
        }
    }

    fn is_composing(&self) -> bool {
        self.composing.is_some()
    }

    pub fn input(&mut self, input: &Input) -> Option<Clipboard> {
        match input {
            Input::Press(press) if !self.is_composing() => return self.press(press),
            Input::Text(text) => {
                self.drop_composition();
                self.insert(text.trim_end_matches(['\r', '\n']));
            }
            Input::Retyped(text) if text.len() <= Self::MAX_BYTES => {
                self.select_all();
                self.editor.delete_selection();
                self.insert(text);
            }
            Input::Composing(text) => {
                self.drop_composition();
                if !text.is_empty() {
                    self.editor.delete_selection();
                    self.composing = Some(self.editor.cursor());
                    self.insert(text);
                }
            }
            _ => {}
        }
        self.reshape();
        None
    }

    fn press(&mut self, press: &Press) -> Option<Clipboard> {
        let by_word = |word, letter| if press.ctrl { word } else { letter };
        match press.key {
            Key::Arrow(Direction::Left) => {
                self.go(by_word(Motion::LeftWord, Motion::Left), press.shift)
            }
            Key::Arrow(Direction::Right) => {
                self.go(by_word(Motion::RightWord, Motion::Right), press.shift)
            }
            Key::Home => self.go(Motion::BufferStart, press.shift),
            Key::End => self.go(Motion::BufferEnd, press.shift),
            Key::Backspace => self.erase(by_word(Motion::PreviousWord, Motion::Previous)),
            Key::Delete => self.erase(by_word(Motion::NextWord, Motion::Next)),
            _ if !press.ctrl => self.insert(&press.text),
            _ if press.is_letter('a') => self.select_all(),
            _ if press.is_letter('v') => return Some(Clipboard::Paste),
            _ if press.is_letter('c') || press.is_letter('x') => {
                let selected = self.editor.copy_selection().filter(|text| !text.is_empty())?;
                if press.is_letter('x') {
                    self.editor.delete_selection();
                    self.reshape();
                }
                return Some(Clipboard::Copy(selected.replace(BREAK, "\n")));
            }
            _ => {}
        }
        self.reshape();
        None
    }

    fn shown(&self) -> String {
        self.editor.with_buffer(|buffer| buffer.lines[0].text().to_owned())
    }

    fn reshape(&mut self) {
        font::with_fonts(&self.shown(), |fonts| self.editor.shape_as_needed(fonts, false));
    }

    fn select_all(&mut self) {
        self.editor.set_selection(Selection::Normal(Cursor::new(0, 0)));
        self.editor.set_cursor(Cursor::new(0, self.shown().len()));
    }

    fn selection(&self) -> Option<(Cursor, Cursor)> {
        self.editor.selection_bounds().filter(|(from, to)| from.index != to.index)
    }

    fn insert(&mut self, text: &str) {
        if !text.is_empty() && self.has_room_for(text) {
            self.editor.insert_string(&one_line(text), None);
        }
    }

    fn drop_composition(&mut self) {
        if let Some(start) = self.composing.take() {
            self.editor.delete_range(start, self.editor.cursor());
            self.editor.set_cursor(start);
        }
    }

    /// Starts a selection at the caret if there is none, or ends it.
    fn set_selecting(&mut self, selecting: bool) {
        match (selecting, self.editor.selection()) {
            (true, Selection::None) => {
                self.editor.set_selection(Selection::Normal(self.editor.cursor()))
            }
            (true, _) => {}
            (false, _) => self.editor.set_selection(Selection::None),
        }
    }

    fn go(&mut self, motion: Motion, selecting: bool) {
        let selection = self.selection().filter(|_| !selecting);
        self.set_selecting(selecting);
        match (motion, selection) {
            (Motion::Left, Some((end, _))) | (Motion::Right, Some((_, end))) => {
                self.editor.set_cursor(end)
            }
            _ => font::with_fonts("", |fonts| self.editor.action(fonts, Action::Motion(motion))),
        }
    }

    /// Deletes the selection, or else what `motion` passes over. A motion takes a letter together
    /// with its accents, which the editor's own Backspace does not.
    fn erase(&mut self, motion: Motion) {
        if self.selection().is_none() {
            self.go(motion, true);
        }
        self.editor.delete_selection();
    }

    fn place_caret(&mut self, x: f32, selecting: bool) {
        let hit = self.editor.with_buffer(|buffer| buffer.hit(x / SCALE, font::EM / 2.0));
        if let Some(cursor) = hit.filter(|_| !self.is_composing()) {
            self.set_selecting(selecting);
            self.editor.set_cursor(cursor);
        }
    }

    fn with_line<T: Default>(&self, look: impl FnOnce(LayoutRun<'_>) -> T) -> T {
        self.editor.with_buffer(|buffer| buffer.layout_runs().next().map(look).unwrap_or_default())
    }

    fn caret_x(&self) -> f32 {
        self.with_line(|line| line.cursor_position(&self.editor.cursor())).unwrap_or(0.0) * SCALE
    }

    /// The left and right of each stretch between two places; mixed scripts can have several.
    fn spans(&self, range: Option<(Cursor, Cursor)>) -> Vec<(f32, f32)> {
        let Some((from, to)) = range else { return Vec::new() };
        let scaled = |(left, width): (f32, f32)| (left * SCALE, (left + width) * SCALE);
        self.with_line(|line| line.highlight(from, to).map(scaled).collect())
    }

    /// The text that lies wholly between `left` and `right`, and where it starts.
    fn part_between(&self, left: f32, right: f32) -> Option<(String, f32)> {
        self.with_line(|line| {
            let glyphs = line.glyphs.iter();
            let within = glyphs
                .filter(|glyph| glyph.x * SCALE >= left && (glyph.x + glyph.w) * SCALE <= right);
            let bounds = within.map(|glyph| (glyph.start, glyph.end, glyph.x));
            let (start, end, x) =
                bounds.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1), a.2.min(b.2)))?;
            Some((line.text[start..end].to_owned(), x * SCALE))
        })
    }
}

fn one_line(text: &str) -> String {
    printable(&text.replace("\r\n", BREAK).replace('\n', BREAK))
}

/// What a host needs to know of a field that is open.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Typed {
    pub text: String,
    pub line: Rect,
    pub caret: Rect,
}

/// A place where a field is shown, scrolled so that the caret is in view.
#[derive(Default)]
pub(super) struct TextBox {
    /// In units of the text's own size, which are `scale` of the viewport's.
    rect: Rect,
    scale: f32,
    scroll: f32,
    dragging: bool,
}

impl TextBox {
    pub fn layout(&mut self, rect: Rect, scale: f32, field: &TextField) {
        (self.rect, self.scale) = (Rect { min: rect.min / scale, max: rect.max / scale }, scale);
        let (caret, room) = (field.caret_x(), self.rect.size().x - 12.0);
        let width = field.with_line(|line| line.line_w) * SCALE;
        self.scroll = self.scroll.min(caret - 12.0).min(width - room).max(caret - room).max(0.0);
    }

    /// A click places the caret and a drag selects. Tells whether `input` was one of those.
    pub fn point(&mut self, input: &Input, field: &mut TextField) -> bool {
        let (at, selecting) = match input {
            Input::Click(Button::Left, at) if self.rect.contains(*at / self.scale) => (at, false),
            Input::Point(at) if self.dragging => (at, true),
            _ => {
                self.dragging = false;
                return false;
            }
        };
        self.dragging = true;
        field.place_caret(at.x / self.scale - self.origin().x, selecting);
        true
    }

    pub fn typed(&self, field: &TextField) -> Typed {
        let [line, caret] = [self.rect, self.caret(field)]
            .map(|rect| Rect { min: rect.min * self.scale, max: rect.max * self.scale });
        Typed { text: field.shown(), line, caret }
    }

    fn caret(&self, field: &TextField) -> Rect {
        Rect::new(field.caret_x(), -10.0, 1.6, 20.0).moved(self.origin())
    }

    pub fn draw(&self, frame: &mut Frame, field: &TextField) {
        let (palette, origin, mut pen) = (frame.palette, self.origin(), frame.pen());
        let mut pen = pen.inner(Vec2::ZERO, self.scale);
        let (first, last) = (self.scroll, self.scroll + self.rect.size().x);
        let band = |(left, right): (f32, f32), top| {
            Rect { min: vec2(left.max(first), top), max: vec2(right.min(last), 10.0) }.moved(origin)
        };
        for span in field.spans(field.selection()) {
            pen.rounded(band(span, -10.0), 3.0, palette.water);
        }
        for span in field.spans(field.composing.map(|start| (start, field.editor.cursor()))) {
            pen.rounded(band(span, 8.5), 0.0, palette.text);
        }
        if let Some((text, left)) = field.part_between(first - 0.5, last) {
            pen.text(&text, origin + vec2(left, 0.0), SIZE, palette.text).left();
        }
        pen.rounded(self.caret(field), 0.0, palette.wire);
    }

    /// Where the text starts, which may be out of view.
    fn origin(&self) -> Vec2 {
        vec2(self.rect.min.x - self.scroll, self.rect.centre().y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn press(field: &mut TextField, name: &str, ctrl: bool, shift: bool) -> Option<Clipboard> {
        field.input(&Input::Press(Press { key: Key::named(name), ctrl, shift, ..Press::default() }))
    }

    #[test]
    fn backspace_takes_a_whole_letter_and_with_ctrl_a_word() {
        let mut field = TextField::new("two words cafe\u{301}👍🏽").unwrap();
        press(&mut field, "End", false, false);
        press(&mut field, "Backspace", false, false);
        press(&mut field, "Backspace", false, false);
        assert_eq!(field.text(), "two words caf");
        press(&mut field, "Backspace", true, false);
        assert_eq!(field.text(), "two words ");
    }

    #[test]
    fn an_input_method_rewrites_its_text_until_it_settles() {
        let mut field = TextField::new("old").unwrap();
        for text in ["d", "でんせん", "電線", ""] {
            field.input(&Input::Composing(text.into()));
            assert_eq!(field.text(), text);
        }
        field.input(&Input::Text("電線".into()));
        assert_eq!((field.text().as_str(), field.is_composing()), ("電線", false));
    }

    #[test]
    fn a_selection_is_cut_and_pasted_with_its_line_breaks() {
        let mut field = TextField::new("one\ntwo").unwrap();
        press(&mut field, "ArrowRight", false, false);
        (0..4).for_each(|_| drop(press(&mut field, "ArrowLeft", false, true)));
        assert_eq!(press(&mut field, "x", true, false), Some(Clipboard::Copy("\ntwo".into())));
        assert_eq!(press(&mut field, "v", true, false), Some(Clipboard::Paste));
        field.input(&Input::Text("\r\nthree\r\n".into()));
        assert_eq!(field.text(), "one\nthree");
    }

    #[test]
    fn random_editing_of_mixed_scripts_keeps_the_caret_in_view() {
        let keys = ["ArrowLeft", "ArrowRight", "Home", "End", "Backspace", "Delete", "a", "x"];
        let texts = ["word ", "שלום ", "電", "e\u{301}", "\u{301}", "\n\u{1b}", "", "👍🏽"];
        let mut rng = fastrand::Rng::with_seed(1);
        let (mut field, mut shown) = (TextField::new("").unwrap(), TextBox::default());
        let rect = Rect::new(10.0, 0.0, 80.0, 20.0);
        for _ in 0..1500 {
            let (text, at) = (*rng.choice(&texts).unwrap(), vec2(rng.f32() * 100.0, 9.0));
            match rng.u8(..8) {
                0..3 => drop(field.input(&Input::Text(text.into()))),
                3 => drop(field.input(&Input::Composing(text.into()))),
                4 => drop(shown.point(&Input::Click(Button::Left, at), &mut field)),
                5 => drop(shown.point(&Input::Point(at), &mut field)),
                _ => drop(press(&mut field, rng.choice(&keys).unwrap(), rng.bool(), rng.bool())),
            }
            shown.layout(rect, 1.0, &field);
            assert!(rect.grown(1.0).contains(shown.caret(&field).centre()), "{:?}", field.text());
        }
    }
}
