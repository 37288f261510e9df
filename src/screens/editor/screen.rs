//! The editor's screen: where each key and click goes.

use super::advice::advisor::Advisor;
use super::canvas::board_editor::BoardEditor;
use super::canvas::clipboard;
use super::canvas::guides::Guides;
use super::document::draft::Draft;
use super::document::saving::{Saver, Then};
use super::panels::bars::{BOTTOM, Bars, Status, TOP};
use super::panels::brushes::Brushes;
use super::panels::drawer::{Drawer, Places, Tab};
use super::panels::panel::Panel;
use super::panels::toolbar::Toolbar;
use super::tools::{SolverTool, Tool};
use crate::campaign::Import;
use crate::level::{FileKey, Mode, PuzzleError, code};
use crate::save::Stored;
use crate::scene::{Ambience, Stage};
use crate::screens::host::Request;
use crate::screens::prelude::*;
use crate::screens::screen::Question;
use crate::screens::transfer::send_out;
use crate::solve::fit_to_send;
use crate::ui::{Clipboard, Press, Typed};

const NO_MAP: &str = "The clipboard holds neither rows of glyphs nor a puzzle's code.";

pub(in crate::screens) struct Editor {
    saver: Saver,
    draft: Draft,
    canvas: BoardEditor,
    brushes: Brushes,
    panel: Panel,
    bars: Bars,
    toolbar: Toolbar,
    drawer: Drawer,
    advisor: Advisor,
    guides: Option<Guides>,
    /// The text that the analysis and the recovery copy were made from.
    settled: Option<String>,
    /// The last playtest that won, while the draft has not changed since.
    played: Option<String>,
}

impl Editor {
    pub fn open(subject: Subject, app: &AppState) -> Result<Self, PuzzleError> {
        let (saver, draft) = Saver::open(subject, app)?;
        Ok(Self {
            saver,
            canvas: BoardEditor::new(&draft),
            draft,
            brushes: Brushes::new(),
            panel: Panel::new(),
            bars: Bars::new(),
            toolbar: Toolbar::new(),
            drawer: Drawer::new(),
            advisor: Advisor::new(),
            guides: None,
            settled: None,
            played: None,
        })
    }

    /// Keeps the analysis and the recovery copy in step with the draft.
    fn settle(&mut self, app: &mut AppState) {
        if self.settled.as_ref() == Some(&self.draft.text) {
            return;
        }
        let is_first = self.settled.replace(self.draft.text.clone()).is_none();
        self.advisor.restart(&self.draft, &mut app.jobs);
        self.played = None;
        self.guides = None;
        self.canvas.keep_inside(&self.draft);
        app.redraw = true;
        if !is_first {
            self.saver.keep_copy(&mut self.draft);
        }
    }

    fn tool_of(&self, press: &Press) -> Option<Tool> {
        if press.command == Some(Command::Back) {
            return (!press.repeat && !self.panel.has_keys() && !self.panel.is_typing())
                .then_some(Tool::Close);
        }
        Tool::of(press).filter(|&tool| match tool {
            _ if press.repeat && !tool.repeats() => false,
            Tool::Save | Tool::SaveAs | Tool::Undo | Tool::Redo => true,
            _ if self.panel.is_typing() => false,
            Tool::Solver(SolverTool::Accept) => self.advisor.shows_variation(),
            _ => true,
        })
    }

    fn use_tool(&mut self, tool: Tool, app: &mut AppState) -> Transition {
        let Self { draft, canvas, .. } = self;
        if !self.panel.finish_typing(draft) && tool != Tool::Close {
            return Transition::Stay;
        }
        if !matches!(tool, Tool::Close | Tool::Transform(_)) {
            canvas.finish(draft);
        }
        match (tool, canvas.selection) {
            (Tool::Save, _) => return self.saver.save(Then::Stay, draft, app),
            (Tool::SaveAs, _) => {
                return Transition::Open(Route::Name(self.saver.ask_for_name(app)));
            }
            (Tool::Download, _) => {
                let bytes = fit_to_send(draft.text.clone().into_bytes());
                send_out(self.saver.file.name().as_ref(), &bytes, app)
            }
            (Tool::Close, _) => return self.close(),
            (Tool::Undo, _) => draft.undo(),
            (Tool::Redo, _) => draft.redo(),
            (Tool::Use(method), _) => canvas.method = method,
            (Tool::Grow(side, by), _) => {
                canvas.selection = None;
                draft.grow(side, by);
            }
            (Tool::Transform(how), _) => {
                if !canvas.reshape(|tiles| clipboard::transform(tiles, how), draft) {
                    draft.transform(how);
                }
            }
            (Tool::SelectAll, _) => canvas.select_all(draft),
            (Tool::Paste, _) => app.requests.push(Request::Clipboard(Clipboard::Paste)),
            (Tool::Copy | Tool::Cut, Some(region)) => {
                let text = clipboard::text_of(&region.copied_from(&draft.board));
                app.requests.push(Request::Clipboard(Clipboard::Copy(text)));
                if tool == Tool::Cut {
                    canvas.erase(draft);
                }
            }
            (Tool::Cut, None) => draft.remark = Some("Select something first.".into()),
            (Tool::Copy | Tool::Share | Tool::Test | Tool::Solver(_), _) => {
                return self.use_puzzle(tool, app);
            }
        }
        Transition::Stay
    }

    /// For the tools that need a draft with no mistake in it.
    fn use_puzzle(&mut self, tool: Tool, app: &mut AppState) -> Transition {
        let Ok(mut puzzle) = self.draft.puzzle.clone() else {
            app.sounds.push(Sound::Refuse);
            return Transition::Stay;
        };
        if puzzle.title.is_empty() {
            puzzle.title =
                self.saver.file.path.file_stem().unwrap_or_default().to_string_lossy().into();
        }
        let mut say = |words: &str| self.draft.remark = Some(words.into());
        match (tool, puzzle.mode, self.played.clone()) {
            (Tool::Test, ..) => {
                return Transition::Open(Route::Playtest(Box::new(puzzle), String::new()));
            }
            (Tool::Solver(ask), Mode::Wire, _) => self.advisor.ask(ask),
            (Tool::Solver(SolverTool::Store), _, Some(moves)) => {
                self.draft.edit(|document| document.set(FileKey::Solution, moves.into()))
            }
            (Tool::Solver(SolverTool::Store), ..) => {
                say("Win a playtest first; that play becomes the solution.")
            }
            (Tool::Solver(_), ..) => say("The solver is for wire puzzles."),
            _ => {
                // A stored solution may be stale, or no longer the shortest.
                if puzzle.solution.is_some()
                    && let Some(shortest) = self.advisor.better_solution()
                {
                    puzzle.solution = Some(shortest);
                }
                app.share(&puzzle)
            }
        }
        Transition::Stay
    }

    fn close(&mut self) -> Transition {
        if self.advisor.dismiss() || self.canvas.cancel(&mut self.draft) {
            return Transition::Stay;
        }
        let question = self.saver.ask_if_unsaved(Then::Close, &self.draft);
        question.map_or(Transition::BACK, |question| Transition::Open(Route::Ask(question)))
    }

    fn paste(&mut self, text: &str) -> Transition {
        if code::is_in(text) {
            return Transition::Receive(Import::Text(text.into()));
        }
        self.advisor.dismiss();
        match clipboard::tiles_in(text) {
            Some(tiles) => {
                self.canvas.paste(tiles, &mut self.draft);
                self.draft.remark = Some("Choose a cell to put it down. Close drops it.".into());
            }
            None => self.draft.remark = Some(NO_MAP.into()),
        }
        Transition::Stay
    }

    fn route(&mut self, input: &Input, app: &mut AppState) -> Transition {
        self.drawer.input(input);
        let tool = match input {
            Input::Grab(at) if self.canvas.cell_at(*at).is_some() => {
                return self.route(&Input::Click(Button::Left, *at), app);
            }
            Input::Press(press) => self.tool_of(press),
            Input::Text(text) if !self.panel.is_typing() => return self.paste(text),
            _ => self.bars.tools.clicked(input).or(self.toolbar.menu.clicked(input)),
        };
        if let Some(tool) = tool {
            return self.use_tool(tool, app);
        }
        let Self { draft, canvas, .. } = self;
        if canvas.is_busy() {
            canvas.input(input, draft);
        } else if let Some(brush) = self.brushes.menu.clicked(input) {
            self.panel.input(input, draft, app);
            canvas.take_brush(brush);
        } else if !self.panel.input(input, draft, app) && !self.advisor.input(input, canvas, draft)
        {
            canvas.input(input, draft);
        }
        Transition::Stay
    }

    /// This and the next return what is left for the board.
    fn place_all(&mut self, viewport: Viewport, mode: Mode, app: &AppState) -> Rect {
        let middle = viewport.between(TOP, BOTTOM);
        let line = self.bars.layout(viewport, mode, self.advisor.has_offers(), app);
        let (left, right) =
            (self.brushes.layout(middle, mode), self.panel.layout(middle, line, mode));
        let mut area = Rect { min: middle.min.with_x(left), max: middle.max.with_x(right) };
        if mode == Mode::Wire {
            area.max.y = self.advisor.layout(area);
        }
        self.toolbar.layout(area)
    }

    fn place_for_thumbs(&mut self, places: &Places, mode: Mode, app: &AppState) -> Rect {
        let (open, is_typing) = (self.drawer.tab, self.panel.is_typing());
        let drawer = |tab| (tab == open).then_some(places.drawer);
        let solver = (mode, self.advisor.has_offers());
        let line = self.bars.layout_for_thumbs(places, (open, is_typing), solver, app);
        self.brushes.layout_for_thumbs(drawer(Tab::Tiles), mode);
        self.panel.layout_for_thumbs(drawer(Tab::Rules), line, mode);
        self.advisor.hide();
        if let Some(drawer) = drawer(Tab::Solver) {
            self.advisor.layout(drawer.cut(-2.0 * THUMB - 12.0).0);
        }
        self.toolbar.layout_for_thumbs(drawer(Tab::Tools), places.board)
    }

    fn draw_board(&self, frame: &mut Frame) {
        let (Some(view), palette) = (self.canvas.camera.view(), frame.palette) else { return };
        let (board, puzzle) = (&self.draft.board, self.draft.puzzle.as_ref().ok());
        let stage = puzzle.and_then(|puzzle| self.advisor.stage(puzzle));
        let document = &self.draft.document;
        let stage =
            stage.unwrap_or_else(|| Stage::of_board(board, document.mode(), document.theme()));
        stage.draw(&mut frame.scene, &view, palette, Ambience::default());
        let edge = Rect::new(0.0, 0.0, board.extent.width as f32, board.extent.height as f32);
        let mut pen = view.pen(frame.scene.new_layer(view.port), glam::DVec2::ZERO);
        pen.frame(edge, 0.0, 0.02, palette.muted.alpha(0.4));
        self.advisor.draw_marks(frame, &view, &self.canvas);
        self.guides.iter().for_each(|guides| guides.draw(frame, &view));
        if !self.panel.has_keys() && !self.advisor.shows_variation() {
            self.canvas.draw_cursor(frame, &view);
        }
    }

    fn status(&self, device: Device) -> Status {
        let mut status = match &self.draft.puzzle {
            Ok(puzzle) => self.advisor.status(puzzle),
            Err(error) => {
                let first = &error.problems()[0];
                Status::bad(&font::capitalised(&first.cause), &font::capitalised(&first.help))
            }
        };
        let pointed =
            self.bars.tools.focus.filter(|tool| matches!(tool, Tool::SaveAs | Tool::Download));
        let tool = self.toolbar.menu.focus.or(pointed).map(Tool::words).map(|(key, name)| {
            if device == Device::Touch { name.into() } else { format!("{name}. Key: {key}") }
        });
        let explanation = tool.or(self.panel.explanation()).or(self.brushes.explanation(device));
        let guides = self.guides.as_ref().and_then(Guides::explanation);
        let usual = guides.map(|guides| format!("{} {guides}", status.detail).trim().to_owned());
        status.detail =
            self.draft.remark.clone().or(explanation).or(usual).unwrap_or(status.detail);
        status
    }
}

impl Screen for Editor {
    fn name(&self) -> String {
        let mark = if self.saver.is_dirty(&self.draft) { "*" } else { "" };
        format!("{}{mark} (editor)", self.saver.file.name())
    }

    fn layout(&mut self, viewport: Viewport, app: &AppState) {
        let mode = self.draft.document.mode();
        let port = match self.drawer.layout(viewport) {
            Some(places) => self.place_for_thumbs(&places, mode, app),
            None => self.place_all(viewport, mode, app),
        };
        self.canvas.layout(viewport, port, &self.draft);
        let cursor = self.canvas.cursor;
        let rope = self.draft.puzzle.as_ref().ok().filter(|_| mode == Mode::Rope);
        let fresh = self.guides.take().filter(|guides| guides.cell == cursor);
        self.guides = fresh.or_else(|| Some(Guides::from(cursor, rope?)));
    }

    fn draw(&self, frame: &mut Frame, app: &AppState) {
        self.draw_board(frame);
        frame.new_layer();
        let wire = self.draft.puzzle.as_ref().ok().filter(|puzzle| puzzle.mode == Mode::Wire);
        if let Some(puzzle) = wire.filter(|_| self.drawer.shows(Tab::Solver)) {
            self.advisor.draw_gallery(frame, puzzle);
        }
        self.toolbar.draw(frame, self.canvas.method);
        let is_saved =
            self.saver.file.stored == Some(Stored::Lasting) && !self.saver.is_dirty(&self.draft);
        self.bars.draw_file(frame, &self.saver.file.name(), is_saved);
        self.bars.draw_status(frame, &self.status(app.device), !self.panel.is_typing());
        self.bars.tools.draw(frame);
        self.drawer.draw(frame);
        self.brushes.draw(frame, self.canvas.brush);
        frame.new_layer();
        self.panel.draw(frame, &self.draft);
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        self.draft.remark.take_if(|_| input.fresh().is_some() || matches!(input, Input::Click(..)));
        let transition = self.route(input, app);
        if matches!(transition, Transition::Stay | Transition::Open(_))
            && !self.saver.has_found_draft()
        {
            self.settle(app);
        }
        transition
    }

    fn update(&mut self, seconds: f32, on_top: bool, app: &mut AppState) -> Transition {
        if on_top && self.saver.has_found_draft() {
            return Transition::Open(Route::Ask(self.saver.offer_found_draft()));
        }
        self.settle(app);
        app.redraw |= self.canvas.camera.update(seconds, app.settings.reduced_motion);
        self.advisor.update(seconds, &mut self.draft, app);
        self.settle(app);
        Transition::Stay
    }

    fn resume(&mut self, reply: Reply, app: &mut AppState) -> Transition {
        match reply {
            Reply::Played(moves) => {
                self.draft.remark =
                    Some("You won the playtest. Store the solution to keep it.".into());
                self.played = Some(moves);
                Transition::Stay
            }
            Reply::Answered(choice) => self.saver.answered(choice, &mut self.draft, app),
            Reply::Named(name) => self.saver.save_as(&name, &mut self.draft, app),
            Reply::Nothing | Reply::Chose(_) | Reply::Shelved(_) => {
                self.saver.answered(Choice::Cancel, &mut self.draft, app)
            }
        }
    }

    fn before_quit(&mut self) -> Option<Question> {
        self.panel.finish_typing(&mut self.draft);
        self.canvas.finish(&mut self.draft);
        self.saver.ask_if_unsaved(Then::Quit, &self.draft)
    }

    fn rescue(&mut self) {
        self.panel.finish_typing(&mut self.draft);
        self.canvas.finish(&mut self.draft);
        if self.saver.is_dirty(&self.draft) {
            self.saver.keep_copy(&mut self.draft);
        }
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn typed(&self) -> Option<Typed> {
        self.panel.typed()
    }
}
