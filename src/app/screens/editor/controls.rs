//! Where each key and click goes: to a tool, a field or the board.

use super::fields::{Field, Typing};
use super::{Editor, Target, Tool};
use crate::app::input::Press;
use crate::app::screens::prelude::*;

impl Editor {
    pub fn is_playtest_key(press: &Press) -> bool {
        press.code == "F5" || !press.ctrl && press.is_letter('P')
    }

    fn open_field(&mut self, field: Field) {
        if !field.toggle(&mut self.draft) {
            self.typing = Some(Typing::new(field, &self.draft));
        }
    }

    pub(super) fn finish_typing(&mut self) {
        if let Some(typing) = self.typing.take() {
            self.remark = typing.field.set(&mut self.draft, &typing.text()).err();
        }
    }

    pub(super) fn press(&mut self, press: &Press, shared: &mut Shared) -> Go {
        let is_typing = self.typing.is_some();
        let tool = match press.code.as_str() {
            _ if press.ctrl && press.is_letter('Z') => {
                Some(if press.shift { Tool::Redo } else { Tool::Undo })
            }
            _ if press.ctrl && press.is_letter('Y') => Some(Tool::Redo),
            _ if press.repeat => None,
            _ if press.ctrl => press.is_letter('S').then_some(Tool::Save),
            _ if is_typing => None,
            _ if Self::is_playtest_key(press) => Some(Tool::Test),
            _ if press.command == Some(Command::Back)
                && self.field.is_none()
                && self.shown_solution.is_none() =>
            {
                Some(Tool::Close)
            }
            _ => [('T', Tool::Tighten), ('K', Tool::Store), ('N', Tool::NextSolution)]
                .into_iter()
                .find(|key| press.is_letter(key.0))
                .map(|key| key.1),
        };
        if let Some(tool) = tool {
            self.finish_typing();
            return self.use_tool(tool, shared);
        }
        let fields: Vec<_> = Field::all(self.draft.document.mode()).collect();
        let beside = |field: Field, step: usize| {
            fields[(fields.iter().position(|&other| other == field).unwrap_or(0) + step)
                % fields.len()]
        };
        match (press.code.as_str(), &mut self.typing, self.field) {
            ("Escape", Some(_), _) => self.typing = None,
            ("Enter" | "NumpadEnter" | "Tab", Some(_), _) if !press.repeat => self.finish_typing(),
            (_, Some(typing), _) => typing.press(press),
            ("Escape" | "Tab", _, Some(_)) => self.field = None,
            ("Tab", _, None) => self.field = Some(fields[0]),
            ("ArrowDown", _, Some(field)) => self.field = Some(beside(field, 1)),
            ("ArrowUp", _, Some(field)) => self.field = Some(beside(field, fields.len() - 1)),
            ("Enter" | "NumpadEnter" | "Space", _, Some(field)) if !press.repeat => {
                shared.held.stop_repeating();
                self.open_field(field);
            }
            (_, _, Some(_)) => {}
            ("PageUp", ..) => self.camera.zoom_by(&Input::Wheel(2.0)),
            ("PageDown", ..) => self.camera.zoom_by(&Input::Wheel(-2.0)),
            _ => {
                self.shown_solution = None;
                self.canvas.key(press, &mut self.draft);
            }
        }
        Go::Stay
    }

    pub(super) fn point(&mut self, input: &Input, shared: &mut Shared) -> Go {
        if let Input::Click(..) = input {
            self.finish_typing();
            self.field = None;
        }
        match self.targets.clicked(input).filter(|_| !self.canvas.is_busy()) {
            Some(Target::Tool(tool)) => return self.use_tool(tool, shared),
            Some(Target::Brush(brush)) => self.canvas.brush = brush,
            Some(Target::Field(field)) => self.open_field(field),
            None => {
                self.shown_solution.take_if(|_| matches!(input, Input::Click(..)));
                // Zooming in on the pointer is how the mouse gets round a large board.
                if let Input::Wheel(_) = input {
                    self.canvas.focus = self.canvas.cursor;
                }
                self.camera.zoom_by(input);
                self.canvas.mouse(input, &self.camera, &mut self.draft);
            }
        }
        Go::Stay
    }
}
