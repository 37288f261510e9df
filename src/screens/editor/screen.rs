//! The editor's screen: where each key and click goes.

use std::path::Path;

use super::analysis::Analysis;
use super::bars::{BOTTOM, Bars, Status, TOP, Tool};
use super::brushes::Brushes;
use super::canvas::Canvas;
use super::draft::Draft;
use super::panel::Panel;
use super::saving::{Saver, Then};
use crate::level::{Key as FileKey, Mode, Puzzle, PuzzleError};
use crate::screens::prelude::*;
use crate::screens::screen::Question;
use crate::ui::{Key, Press};

pub(in crate::screens) struct Editor {
    saver: Saver,
    draft: Draft,
    canvas: Canvas,
    brushes: Brushes,
    panel: Panel,
    bars: Bars,
    analysis: Analysis,
    /// The text that the analysis and the recovery copy were made from.
    settled: Option<String>,
    /// A tool that is waiting for the solver.
    pending: Option<Tool>,
    /// The last playtest that won, while the draft has not changed since.
    played: Option<String>,
}

impl Editor {
    pub fn open(path: &Path, shared: &Shared) -> Result<Self, PuzzleError> {
        let (saver, draft) = Saver::open(path, shared)?;
        Ok(Self {
            saver,
            canvas: Canvas::new(&draft),
            draft,
            brushes: Brushes::new(),
            panel: Panel::new(),
            bars: Bars::new(),
            analysis: Analysis::default(),
            settled: None,
            pending: None,
            played: None,
        })
    }

    /// Keeps the analysis and the recovery copy in step with the draft.
    fn settle(&mut self, shared: &mut Shared) {
        if self.settled.as_ref() == Some(&self.draft.text) {
            return;
        }
        let is_first = self.settled.replace(self.draft.text.clone()).is_none();
        let puzzle = self.draft.puzzle.as_ref();
        self.analysis =
            puzzle.map(|puzzle| Analysis::start(puzzle, &mut shared.jobs)).unwrap_or_default();
        self.played = None;
        self.pending.take_if(|_| puzzle.is_err());
        self.canvas.keep_inside(&self.draft);
        shared.redraw = true;
        if !is_first {
            self.saver.keep_copy(&mut self.draft);
        }
    }

    fn tool_of(&self, press: &Press) -> Option<Tool> {
        let has_nothing_open = !self.panel.has_keys() && self.analysis.shown().is_none();
        match press.key {
            _ if press.ctrl && press.is_letter('z') => {
                Some(if press.shift { Tool::Redo } else { Tool::Undo })
            }
            _ if press.ctrl && press.is_letter('y') => Some(Tool::Redo),
            _ if press.repeat => None,
            _ if press.ctrl => press.is_letter('s').then_some(Tool::Save),
            _ if self.panel.is_typing() => None,
            _ if press.command == Some(Command::Back) => has_nothing_open.then_some(Tool::Close),
            Key::Function(5) => Some(Tool::Test),
            _ => Tool::LETTERS
                .into_iter()
                .find(|entry| press.is_letter(entry.0))
                .map(|entry| entry.1),
        }
    }

    fn use_tool(&mut self, tool: Tool, shared: &mut Shared) -> Transition {
        self.panel.finish_typing(&mut self.draft);
        match (tool, &self.draft.puzzle) {
            (Tool::Save, _) => return self.saver.save(Then::Stay, &mut self.draft, shared),
            (Tool::Close, _) => {
                let question = self.saver.ask_if_unsaved(Then::Close, &self.draft);
                return question
                    .map_or(Transition::BACK, |question| Transition::Open(Route::Ask(question)));
            }
            (Tool::Undo, _) => self.draft.undo(),
            (Tool::Redo, _) => self.draft.redo(),
            (_, Err(_)) => shared.sounds.push(Sound::Refuse),
            (Tool::Test, Ok(puzzle)) => {
                let title = if puzzle.title.is_empty() {
                    self.saver.file.name()
                } else {
                    puzzle.title.clone()
                };
                let puzzle = Box::new(Puzzle { title, ..puzzle.clone() });
                return Transition::Open(Route::Playtest(puzzle, String::new()));
            }
            (Tool::Store, Ok(puzzle)) if puzzle.mode == Mode::Rope => match self.played.clone() {
                Some(moves) => {
                    self.draft.edit(|document| document.set(FileKey::Solution, moves.into()))
                }
                None => {
                    self.draft.remark =
                        Some("Win a playtest first; that play becomes the solution.".into())
                }
            },
            (_, Ok(puzzle)) if puzzle.mode == Mode::Rope => {
                self.draft.remark = Some("The solver is for wire puzzles.".into());
            }
            _ => self.pending = Some(tool),
        }
        Transition::Stay
    }

    fn route(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        if self.canvas.is_busy() {
            self.canvas.point(input, &mut self.draft);
            return Transition::Stay;
        }
        let tool = match input {
            Input::Press(press) => self.tool_of(press),
            _ => self.bars.tools.clicked(input),
        };
        if let Some(tool) = tool {
            return self.use_tool(tool, shared);
        }
        let brush = self.brushes.menu.clicked(input);
        if self.panel.input(input, &mut self.draft, shared) {
            return Transition::Stay;
        }
        if let Input::Press(_) | Input::Click(..) = input {
            self.analysis.hide_solution();
        }
        match (input, brush) {
            (_, Some(brush)) => self.canvas.brush = brush,
            (Input::Press(press), _) => self.canvas.key(press, &mut self.draft),
            _ => self.canvas.point(input, &mut self.draft),
        }
        Transition::Stay
    }

    fn status(&self) -> Status {
        let mut status = match &self.draft.puzzle {
            Ok(puzzle) => self.analysis.status(puzzle),
            Err(error) => {
                let first = &error.problems()[0];
                Status::bad(&font::capitalised(&first.cause), &font::capitalised(&first.mend))
            }
        };
        let nearer =
            self.draft.remark.clone().or(self.panel.explanation()).or(self.brushes.explanation());
        status.detail = nearer.unwrap_or(status.detail);
        status
    }
}

impl Screen for Editor {
    fn name(&self) -> String {
        let mark = if self.saver.is_dirty(&self.draft) { "*" } else { "" };
        format!("{}{mark} (editor)", self.saver.file.name())
    }

    fn layout(&mut self, viewport: Viewport, _: &Shared) {
        let (middle, mode) = (viewport.between(TOP, BOTTOM), self.draft.document.mode());
        self.bars.layout(viewport, mode);
        let left = self.brushes.layout(middle, mode);
        let right = self.panel.layout(middle, self.bars.headline, mode);
        let port = Rect { min: vec2(left, middle.min.y), max: vec2(right, middle.max.y) };
        self.canvas.layout(viewport, port, &self.draft);
    }

    fn draw(&self, ui: &mut Ui, _: &Shared) {
        self.canvas.draw(ui, &self.draft, self.analysis.shown(), !self.panel.has_keys());
        ui.new_layer();
        let is_saved = self.saver.file.is_on_disk() && !self.saver.is_dirty(&self.draft);
        self.bars.draw_file(ui, &self.saver.file.name(), is_saved);
        self.bars.draw_status(ui, &self.status(), !self.panel.is_typing());
        self.brushes.draw(ui, self.canvas.brush);
        self.panel.draw(ui, &self.draft);
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        self.draft.remark.take_if(|_| input.fresh().is_some() || matches!(input, Input::Click(..)));
        let transition = self.route(input, shared);
        if matches!(transition, Transition::Stay | Transition::Open(_))
            && !self.saver.has_found_draft()
        {
            self.settle(shared);
        }
        transition
    }

    fn update(&mut self, seconds: f32, on_top: bool, shared: &mut Shared) -> Transition {
        if on_top && self.saver.has_found_draft() {
            return Transition::Open(Route::Ask(self.saver.offer_found_draft()));
        }
        self.settle(shared);
        shared.redraw |= self.analysis.poll();
        shared.redraw |= self.canvas.camera.update(seconds, shared.settings.reduced_motion);
        let is_used = |tool: &mut Tool| self.analysis.try_tool(*tool, &mut self.draft);
        shared.redraw |= self.pending.take_if(is_used).is_some();
        Transition::Stay
    }

    fn resume(&mut self, reply: Reply, shared: &mut Shared) -> Transition {
        match reply {
            Reply::Played(moves) => {
                self.draft.remark = Some("You won the playtest. K stores a solution.".into());
                self.played = Some(moves);
                Transition::Stay
            }
            Reply::Answered(choice) => self.saver.answered(choice, &mut self.draft, shared),
            Reply::Nothing | Reply::Chose(_) => {
                self.saver.answered(Choice::Cancel, &mut self.draft, shared)
            }
        }
    }

    fn before_quit(&mut self) -> Option<Question> {
        self.panel.finish_typing(&mut self.draft);
        self.saver.ask_if_unsaved(Then::Quit, &self.draft)
    }

    fn rescue(&mut self) {
        self.panel.finish_typing(&mut self.draft);
        self.canvas.finish(&mut self.draft);
        if self.saver.is_dirty(&self.draft) {
            self.saver.keep_copy(&mut self.draft);
        }
    }

    fn caret(&self) -> Option<Rect> {
        self.panel.caret()
    }
}
