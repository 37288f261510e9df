//! The puzzle editor.

mod analysis;
mod array;
mod canvas;
mod controls;
mod document;
mod draft;
mod fields;
mod file;
mod layout;
mod saving;
#[cfg(test)]
mod tests;
mod tools;

use std::path::{Path, PathBuf};

use super::prelude::*;
use crate::app::camera::Camera;
use crate::level::PuzzleError;
use analysis::Analysis;
use canvas::{Brush, Canvas};
use draft::Draft;
use fields::{Field, Typing};
use file::File;
use saving::{Question, Then};
use tools::Tool;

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

    fn is_dirty(&self) -> bool {
        self.draft.text != self.file.text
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
