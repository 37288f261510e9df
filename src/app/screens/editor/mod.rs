//! The puzzle editor.

mod analysis;
mod canvas;
mod document;
mod draft;
mod fields;
mod file;
mod layout;
mod saving;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use super::Play;
use super::prelude::*;
use crate::app::camera::Camera;
use crate::app::input::Press;
use crate::level::{Key, Mode, PuzzleError, moves};
use analysis::Analysis;
use canvas::{Brush, Canvas};
use draft::Draft;
use fields::{Field, Typing};
use file::File;
use saving::{Question, Then};

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Test,
    Save,
    Undo,
    Redo,
    Tighten,
    Store,
    NextSolution,
    Close,
}

#[derive(Clone, Copy, PartialEq)]
enum Target {
    Tool(Tool),
    Brush(Brush),
    Field(Field),
}

pub(in crate::app) struct Editor {
    file: File,
    draft: Draft,
    canvas: Canvas,
    camera: Camera,
    targets: Menu<Target>,
    /// The field that the keys are on, when they are not on the board.
    field: Option<Field>,
    typing: Option<Typing>,
    analysis: Analysis,
    /// The text that the analysis and the recovery copy were made from.
    settled: Option<String>,
    /// A tool that is waiting for the solver.
    pending: Option<Tool>,
    shown_solution: Option<usize>,
    /// The last playtest that won, while the draft has not changed since.
    played: Option<String>,
    question: Option<Question>,
    recovered: Option<(String, bool)>,
    remark: Option<String>,
}

impl Editor {
    pub fn open(path: &Path, shared: &Shared) -> Result<Self, PuzzleError> {
        let file = File::open(path, &shared.home)?;
        let draft = Draft::new(&file.text).map_err(|error| error.in_file(path))?;
        Ok(Self {
            recovered: file.recovery(),
            file,
            canvas: Canvas::new(&draft),
            draft,
            camera: Camera::new(),
            targets: Menu::new(None),
            field: None,
            typing: None,
            analysis: Analysis::default(),
            settled: None,
            pending: None,
            shown_solution: None,
            played: None,
            question: None,
            remark: None,
        })
    }

    pub fn go_to(path: &Path, shared: &mut Shared) -> Go {
        Self::open(path, shared).map(Go::open).unwrap_or_else(|error| {
            let problem = &error.problems()[0];
            shared.notify(format!(
                "{}, line {}, column {}: {problem}",
                path.display(),
                problem.line(),
                problem.column()
            ));
            Go::Stay
        })
    }

    pub fn unused_path(shared: &Shared) -> PathBuf {
        let mut paths =
            (1..).map(|number| shared.home.puzzles().join(format!("puzzle-{number}.toml")));
        paths.find(|path| !path.exists()).unwrap_or_default()
    }

    pub fn is_playtest_key(press: &Press) -> bool {
        press.code == "F5" || !press.ctrl && press.is_letter('P')
    }

    fn is_dirty(&self) -> bool {
        self.draft.text != self.file.text
    }

    fn use_tool(&mut self, tool: Tool, shared: &mut Shared) -> Go {
        match (tool, &self.draft.puzzle) {
            (Tool::Save, _) => return self.save(Then::Stay, shared),
            (Tool::Close, _) => {
                return if self.is_dirty() {
                    self.ask(Question::Unsaved(Then::Close))
                } else {
                    Go::BACK
                };
            }
            (Tool::Undo, _) => self.draft.undo(),
            (Tool::Redo, _) => self.draft.redo(),
            (_, Err(_)) => shared.sounds.push(Sound::Refuse),
            (Tool::Test, Ok(puzzle)) => {
                let title =
                    if puzzle.title.is_empty() { self.file.name() } else { puzzle.title.clone() };
                return Go::open(Play::playtest(&crate::level::Puzzle { title, ..puzzle.clone() }));
            }
            (Tool::Store, Ok(puzzle)) if puzzle.mode == Mode::Rope => match self.played.clone() {
                Some(moves) => {
                    self.draft.edit(|document| document.set(Key::Solution, moves.into()))
                }
                None => {
                    self.remark =
                        Some("Win a playtest first; that play becomes the solution.".into())
                }
            },
            (_, Ok(puzzle)) if puzzle.mode == Mode::Rope => {
                self.remark = Some("The solver is for wire puzzles.".into())
            }
            _ => self.pending = Some(tool),
        }
        Go::Stay
    }

    /// Uses the waiting tool once the solver has its answer, and tells whether it has.
    fn use_solver(&mut self, tool: Tool) -> bool {
        let Analysis { shortest, least, census, .. } = &self.analysis;
        match (tool, shortest, least) {
            (Tool::Tighten, _, None) | (_, None, _) => return false,
            (Tool::Tighten, _, Some(Some(length))) => {
                drop(Field::Key(Key::Length).set(&mut self.draft, &length.to_string()))
            }
            (Tool::Store, Some(Ok(Some(steps))), _) => {
                let moves = moves::format_steps(steps.iter().copied());
                self.draft.edit(|document| document.set(Key::Solution, moves.into()));
            }
            (Tool::NextSolution, Some(Ok(Some(_))), _) if census.is_none() => return false,
            (Tool::NextSolution, ..) if !self.analysis.endings().is_empty() => {
                let next = self.shown_solution.map_or(0, |shown| shown + 1);
                self.shown_solution = (next < self.analysis.endings().len()).then_some(next);
            }
            _ => self.remark = Some("The solver has no solution to work from.".into()),
        }
        true
    }

    /// Keeps the analysis and the recovery copy in step with the draft.
    fn settle(&mut self, shared: &mut Shared) {
        if self.settled.as_ref() == Some(&self.draft.text) {
            return;
        }
        let is_first = self.settled.replace(self.draft.text.clone()).is_none();
        self.analysis = self.draft.puzzle.as_ref().map(Analysis::start).unwrap_or_default();
        (self.shown_solution, self.played, shared.redraw) = (None, None, true);
        self.pending.take_if(|_| self.draft.puzzle.is_err());
        self.canvas.keep_inside(&self.draft);
        if !is_first && let Err(error) = self.file.keep_recovery(&self.draft.text) {
            self.remark =
                Some(format!("No copy can be kept against a crash ({error}), so save often."));
        }
    }

    fn open_field(&mut self, field: Field) {
        if !field.toggle(&mut self.draft) {
            self.typing = Some(Typing::new(field, &self.draft));
        }
    }

    fn finish_typing(&mut self) {
        if let Some(typing) = self.typing.take() {
            self.remark = typing.field.set(&mut self.draft, &typing.text()).err();
        }
    }

    fn press(&mut self, press: &Press, shared: &mut Shared) -> Go {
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

    fn point(&mut self, input: &Input, shared: &mut Shared) -> Go {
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

impl Screen for Editor {
    fn name(&self) -> String {
        format!("{}{} (editor)", self.file.name(), if self.is_dirty() { "*" } else { "" })
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        self.remark.take_if(|_| input.fresh().is_some() || matches!(input, Input::Click(..)));
        let go = match input {
            Input::Press(press) if !self.canvas.is_busy() => self.press(press, shared),
            Input::Press(_) => Go::Stay,
            _ => self.point(input, shared),
        };
        if matches!(go, Go::Stay | Go::Open(_)) && self.recovered.is_none() {
            self.settle(shared);
        }
        go
    }

    fn update(&mut self, seconds: f32, on_top: bool, shared: &mut Shared) -> Go {
        if on_top && self.recovered.is_some() {
            return self.ask(Question::Recover);
        }
        self.settle(shared);
        shared.redraw |=
            self.analysis.poll() | self.camera.update(seconds, shared.settings.reduced_motion);
        if self.pending.is_some_and(|tool| self.use_solver(tool)) {
            (self.pending, shared.redraw) = (None, true);
        }
        Go::Stay
    }

    fn resume(&mut self, reply: Reply, shared: &mut Shared) -> Go {
        if let Reply::Played(moves) = reply {
            self.remark = Some("You won the playtest. K stores a solution.".into());
            self.played = Some(moves);
            return Go::Stay;
        }
        self.answered(reply, shared)
    }

    fn before_quit(&mut self) -> Option<Go> {
        self.finish_typing();
        self.is_dirty().then(|| self.ask(Question::Unsaved(Then::Quit)))
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared) {
        self.targets.clear();
        self.draw_board(ui);
        ui.new_layer();
        self.draw_toolbar(ui);
        self.draw_palette(ui);
        self.draw_fields(ui);
        self.draw_status(ui);
    }
}
