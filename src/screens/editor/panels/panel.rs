//! The panel of fields, and typing in them.

use crate::grid::Direction;
use crate::level::{FileKey, Mode};
use crate::screens::editor::document::draft::Draft;
use crate::screens::editor::document::fields::Field;
use crate::screens::host::Request;
use crate::screens::prelude::*;
use crate::ui::{Key, Press, TextBox, TextField, Typed};

const ROW: f32 = 29.5;
const TOO_LONG: &str = "A field holds up to 10,000 bytes. Edit a longer one in the file itself.";

struct Typing {
    field: Field,
    text: TextField,
    /// In its row, and on a line of its own, since a note or a hint is far longer than a row.
    boxes: [TextBox; 2],
}

pub(crate) struct Panel {
    rect: Rect,
    wide_line: Rect,
    rows: Menu<Field>,
    /// The field that the keys are on, when they are not on the board.
    focus: Option<Field>,
    typing: Option<Typing>,
}

impl Panel {
    pub fn new() -> Self {
        let (rect, wide_line) = Default::default();
        Self { rect, wide_line, rows: Menu::new(None), focus: None, typing: None }
    }

    pub fn has_keys(&self) -> bool {
        self.focus.is_some()
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn typed(&self) -> Option<Typed> {
        self.typing.as_ref().map(|typing| typing.boxes[1].typed(&typing.text))
    }

    /// Tells whether `input` was the panel's.
    pub fn input(&mut self, input: &Input, draft: &mut Draft, app: &mut AppState) -> bool {
        if self.type_in(input, draft, app) {
            return true;
        }
        if let Input::Press(press) = input {
            return self.press(press, draft, app);
        }
        if let Input::Click(..) = input {
            self.finish_typing(draft);
            self.focus = None;
        }
        self.rows.clicked(input).map(|field| self.open(field, draft)).is_some()
    }

    /// Tells whether what was typed could be used. If not, the draft's remark says why.
    pub fn finish_typing(&mut self, draft: &mut Draft) -> bool {
        let Some(Typing { field, text, .. }) = self.typing.take() else { return true };
        draft.remark = field.set(draft, &text.text()).err();
        draft.remark.is_none()
    }

    fn type_in(&mut self, input: &Input, draft: &mut Draft, app: &mut AppState) -> bool {
        let Some(Typing { text, boxes, .. }) = &mut self.typing else { return false };
        match (input, input.fresh().filter(|_| !text.is_composing()).map(|press| press.key)) {
            (_, Some(Key::Escape)) => self.typing = None,
            (_, Some(Key::Enter | Key::Tab)) => drop(self.finish_typing(draft)),
            (Input::Text(pasted), _) if !text.has_room_for(pasted) => {
                draft.remark = Some(TOO_LONG.into())
            }
            (Input::Press(_) | Input::Text(_) | Input::Composing(_) | Input::Retyped(_), _) => {
                app.requests.extend(text.input(input).map(Request::Clipboard));
            }
            _ => return boxes.iter_mut().any(|shown| shown.point(input, text)),
        }
        true
    }

    fn press(&mut self, press: &Press, draft: &mut Draft, app: &mut AppState) -> bool {
        let fields: Vec<_> = Field::all(draft.document.mode()).collect();
        let beside = |field: Field, step: usize| {
            let index = fields.iter().position(|&other| other == field).unwrap_or(0);
            Some(fields[(index + step) % fields.len()])
        };
        match (press.key, self.focus) {
            (Key::Tab, None) => self.focus = Some(fields[0]),
            (_, None) => return false,
            (Key::Escape | Key::Tab, _) => self.focus = None,
            (Key::Arrow(Direction::Down), Some(field)) => self.focus = beside(field, 1),
            (Key::Arrow(Direction::Up), Some(field)) => {
                self.focus = beside(field, fields.len() - 1)
            }
            (Key::Enter | Key::Space, Some(field)) if !press.repeat => {
                app.held.stop_repeating();
                self.open(field, draft);
            }
            _ => {}
        }
        true
    }

    fn open(&mut self, field: Field, draft: &mut Draft) {
        if !field.toggle(draft) {
            let text = TextField::new(&field.value(draft).unwrap_or_default());
            draft.remark = text.is_none().then(|| TOO_LONG.into());
            self.typing = text.map(|text| Typing { field, text, boxes: Default::default() });
        }
    }

    /// Takes the right of `area`, and returns where it starts. Typing borrows `wide_line`.
    pub fn layout(&mut self, area: Rect, wide_line: Rect, mode: Mode) -> f32 {
        let (width, height) =
            ((area.size().x * 0.26).min(300.0), 14.0 + ROW * Field::all(mode).count() as f32);
        self.rect = Rect::new(area.max.x - width - 12.0, area.min.y + 2.0, width, height);
        self.rows.clear();
        self.rows.add(layout::column(self.rect.grown(-7.0).cut(ROW).0, 0.0), Field::all(mode));
        self.place_typing(wide_line);
        self.rect.min.x - 8.0
    }

    pub fn layout_for_thumbs(&mut self, drawer: Option<Rect>, wide_line: Rect, mode: Mode) {
        self.rows.clear();
        if let Some(drawer) = drawer {
            self.rect = drawer;
            let count = Field::all(mode).count();
            self.rows.add(layout::fill(drawer, count, 2, 0.0), Field::all(mode));
        }
        self.place_typing(wide_line);
    }

    fn place_typing(&mut self, wide_line: Rect) {
        self.wide_line = wide_line;
        if let Some(Typing { field, text, boxes }) = &mut self.typing {
            let line = wide_line.narrowed(12.0);
            boxes[0].layout(self.rows.rect_of(*field).map_or(line, value_part), text);
            boxes[1].layout(line, text);
        }
    }

    pub fn draw(&self, frame: &mut Frame, draft: &Draft) {
        let (palette, typed_in) = (frame.palette, self.typing.as_ref().map(|typing| typing.field));
        if self.rows.targets().next().is_some() {
            frame.panel(self.rect);
        }
        let mut pen = frame.pen();
        for (rect, field) in self.rows.targets() {
            if [typed_in, self.focus].contains(&Some(field)) {
                pen.frame(rect, 8.0, 2.0, palette.wire);
            } else if self.rows.focus == Some(field) {
                pen.rounded(rect, 8.0, palette.raised);
            }
            let (middle, place) = (rect.centre().y, value_part(rect));
            pen.text(
                &font::capitalised(field.name()),
                [rect.min.x + 8.0, middle],
                13.0,
                palette.muted,
            )
            .left();
            let (value, default) = (field.value(draft), field.default(draft.document.mode()));
            let (text, colour) = match value.as_deref() {
                _ if typed_in == Some(field) => continue,
                value if matches!(field, Field::Key(FileKey::Crossing | FileKey::Wrap)) => {
                    let on = value.unwrap_or(default).eq_ignore_ascii_case("true");
                    (if on { "On" } else { "Off" }, palette.text)
                }
                Some(value) => (value, palette.text),
                None => (default, palette.muted.alpha(0.65)),
            };
            pen.text(
                &font::fit(text, 14.0, false, place.size().x),
                [place.min.x, middle],
                14.0,
                colour,
            )
            .left();
        }
        if let Some(typing) = &self.typing {
            pen.rounded(self.wide_line, 8.0, palette.raised);
            typing.boxes.iter().for_each(|shown| shown.draw(frame, &typing.text));
        }
    }

    /// What the field under the keys or the pointer is for.
    pub fn explanation(&self) -> Option<String> {
        let field =
            self.typing.as_ref().map(|typing| typing.field).or(self.focus).or(self.rows.focus)?;
        let is_switch =
            matches!(field, Field::Key(FileKey::Mode | FileKey::Crossing | FileKey::Wrap));
        Some(format!("{}{}", field.meaning(), if is_switch { " Choose it to switch." } else { "" }))
    }
}

fn value_part(row: Rect) -> Rect {
    Rect { min: row.min + vec2(72.0, 0.0), max: row.max - vec2(8.0, 0.0) }
}
