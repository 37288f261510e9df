//! The editor's screen: where each key and click goes.

use super::advice::advisor::Advisor;
use super::advice::status::Status;
use super::canvas::board_editor::BoardEditor;
use super::canvas::clipboard;
use super::canvas::guides::Guides;
use super::document::draft::Draft;
use super::document::fields::Field;
use super::document::saving::{Saver, Then};
use super::tools::{Item, SolverTool, Tab, Tool};
use crate::campaign::Import;
use crate::level::{FileKey, Mode, PuzzleError, code};
use crate::screens::host::Request;
use crate::screens::play::{place, tile_name};
use crate::screens::prelude::*;
use crate::screens::screen::Question;
use crate::screens::transfer::download_puzzle;
use crate::ui::{Clipboard, Key, Press, TextField};

const TOO_LONG: &str = "A field holds up to 10,000 bytes. Edit a longer one in the file itself.";
const NO_MAP: &str = "The clipboard holds neither rows of glyphs nor a puzzle's code.";

pub(in crate::screens) struct Editor {
    pub(super) saver: Saver,
    pub(super) draft: Draft,
    pub(super) canvas: BoardEditor,
    pub(super) advisor: Advisor,
    pub(super) guides: Option<Guides>,
    pub(super) tab: Tab,
    /// The field that is being typed in, and its text so far.
    pub(super) typing: Option<(Field, String)>,
    /// What the control under the pointer or the focus is for.
    pub(super) pointed: String,
    /// The verdict that a screen reader was last given.
    announced: String,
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
            tab: Tab::Tiles,
            typing: None,
            pointed: String::new(),
            announced: String::new(),
            advisor: Advisor::default(),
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

    /// Does something that the author has asked for, and then all that follows from it.
    pub(super) fn edit(
        &mut self,
        app: &mut AppState,
        act: impl FnOnce(&mut Self, &mut AppState) -> Transition,
    ) -> Transition {
        let remark = self.draft.remark.clone();
        let transition = act(self, app);
        if self.draft.remark != remark {
            app.announce(self.draft.remark.as_deref().unwrap_or_default());
        }
        if matches!(transition, Transition::Stay | Transition::Open(_))
            && !self.saver.has_found_draft()
        {
            self.settle(app);
        }
        transition
    }

    /// Tells whether what was typed could be used. If not, the draft's remark says why.
    fn finish_typing(&mut self) -> bool {
        let Some((field, text)) = self.typing.take() else { return true };
        self.draft.remark = field.set(&mut self.draft, &text).err();
        self.draft.remark.is_none()
    }

    pub(super) fn use_item(&mut self, item: Item, app: &mut AppState) -> Transition {
        self.draft.remark = None;
        if !self.finish_typing() {
            return Transition::Stay;
        }
        match item {
            Item::Tool(tool) => return self.use_tool(tool, app),
            Item::Brush(tile) => self.canvas.take_brush(tile),
            Item::Field(field) => {
                self.canvas.finish(&mut self.draft);
                let text = field.value(&self.draft).unwrap_or_default();
                if text.len() > TextField::MAX_BYTES {
                    self.draft.remark = Some(TOO_LONG.into());
                } else if !field.toggle(&mut self.draft) {
                    self.typing = Some((field, text));
                    app.held.stop_repeating();
                }
            }
            Item::Card(index) => self.advisor.show(index),
            Item::BackToDraft => drop(self.advisor.dismiss()),
            Item::Tab(tab) => self.tab = tab,
            Item::Board | Item::Typing(_) | Item::Thumbnail(_) => {}
        }
        Transition::Stay
    }

    fn tool_of(&self, press: &Press) -> Option<Tool> {
        let tool = match press.command {
            Some(Command::Back) => Some(Tool::Close),
            Some(Command::Do(Action::Undo)) if press.from_pad => Some(Tool::Undo),
            Some(Command::Do(Action::Redo)) if press.from_pad => Some(Tool::Redo),
            _ => Tool::of(press),
        };
        let is_in_use = |&tool: &Tool| {
            tool != Tool::Solver(SolverTool::Accept) || self.advisor.shows_variation()
        };
        tool.filter(|tool| !press.repeat || tool.repeats()).filter(is_in_use)
    }

    fn use_tool(&mut self, tool: Tool, app: &mut AppState) -> Transition {
        let Self { draft, canvas, .. } = self;
        if !matches!(tool, Tool::Close | Tool::Transform(_)) {
            canvas.finish(draft);
        }
        match (tool, canvas.selection) {
            (Tool::Save, _) => return self.saver.save(Then::Stay, draft, app),
            (Tool::SaveAs, _) => {
                return Transition::Open(Route::Name(self.saver.ask_for_name(app)));
            }
            (Tool::Download, _) => {
                download_puzzle(&self.title(), self.draft.text.clone().into(), app)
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
            (Tool::Copy | Tool::Share | Tool::Test | Tool::WatchDodge | Tool::Solver(_), _) => {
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
        puzzle.title = self.title();
        let mut say = |words: &str| self.draft.remark = Some(words.into());
        match (tool, puzzle.mode, self.played.clone()) {
            (Tool::Test, ..) => {
                return Transition::Open(Route::Playtest(Box::new(puzzle), String::new()));
            }
            (Tool::WatchDodge, ..) => match self.advisor.dodge() {
                Some(moves) => {
                    return Transition::Open(Route::Replay(Box::new(puzzle), Some(moves)));
                }
                None => say("No win is known that avoids an idea in Needs."),
            },
            (Tool::Solver(ask), Mode::Wire, _) => self.advisor.ask(ask),
            (Tool::Solver(SolverTool::Store), _, Some(moves)) => {
                self.draft.edit(|document| document.set(FileKey::Solution, moves.into()))
            }
            (Tool::Solver(SolverTool::Store), ..) => self.advisor.ask(SolverTool::Store),
            (Tool::Solver(_), ..) => say("That tool is for wire puzzles."),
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

    /// The draft's title, or else its file's name.
    fn title(&self) -> String {
        let stem = self.saver.file.path.file_stem().unwrap_or_default().to_string_lossy();
        self.draft
            .document
            .plain(FileKey::Title)
            .filter(|title| !title.is_empty())
            .unwrap_or(stem.into())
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

    /// Input that the open field has not taken. A click on the board only closes the field.
    fn input_while_typing(&mut self, input: &Input, app: &mut AppState) -> Transition {
        match input {
            _ if input.is(Command::Back) => self.typing = None,
            Input::Text(_) => self.draft.remark = Some(TOO_LONG.into()),
            Input::Press(press)
                if press.ctrl
                    && let Some(tool) = self.tool_of(press) =>
            {
                return self.use_item(Item::Tool(tool), app);
            }
            Input::Press(press) if press.repeat || press.menu_direction().is_some() => {}
            Input::Press(_) | Input::Click(..) | Input::Grab(_) => drop(self.finish_typing()),
            _ => {}
        }
        Transition::Stay
    }

    fn route(&mut self, input: &Input, app: &mut AppState) -> Transition {
        self.draft.remark.take_if(|_| input.fresh().is_some() || matches!(input, Input::Click(..)));
        match input {
            _ if self.typing.is_some() => return self.input_while_typing(input, app),
            Input::Grab(at) if self.canvas.cell_at(*at).is_some() => {
                return self.route(&Input::Click(Button::Left, *at), app);
            }
            Input::Press(press) if let Some(tool) = self.tool_of(press) => {
                return self.use_tool(tool, app);
            }
            // The board takes only keys, so a gamepad's buttons are translated to them.
            Input::Press(press) if press.from_pad => {
                let key = press
                    .menu_direction()
                    .map(Key::Arrow)
                    .or(input.confirms().then_some(Key::Space));
                let press = Press {
                    key: key.unwrap_or_default(),
                    repeat: press.repeat,
                    ..Press::default()
                };
                return self.route(&Input::Press(press), app);
            }
            Input::Text(text) => return self.paste(text),
            _ => {}
        }
        let Self { draft, canvas, .. } = self;
        if canvas.is_busy() || !self.advisor.input(input, canvas, draft) {
            canvas.input(input, draft);
        }
        if let Input::Press(_) = input {
            let name = font::capitalised(&tile_name(draft.board.tile(canvas.cursor)));
            app.announce(&format!("{name} at {}.", place(canvas.cursor)));
        }
        Transition::Stay
    }

    pub(super) fn status(&self) -> Status {
        match &self.draft.puzzle {
            Ok(puzzle) => self.advisor.status(puzzle),
            Err(error) => {
                let first = &error.problems()[0];
                Status::bad(&font::capitalised(&first.cause), &font::capitalised(&first.help))
            }
        }
    }
}

impl Screen for Editor {
    fn name(&self) -> String {
        let mark = if self.saver.is_dirty(&self.draft) { "*" } else { "" };
        format!("{}{mark} (editor)", self.saver.file.name())
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        self.edit(app, |editor, app| editor.route(input, app))
    }

    /// A stroke that is under way goes on over any control that it crosses.
    fn captures(&self, input: &Input) -> bool {
        self.canvas.is_busy() && matches!(input, Input::Point(_) | Input::Drag { .. })
    }

    fn update(&mut self, seconds: f32, on_top: bool, app: &mut AppState) -> Transition {
        if on_top && self.saver.has_found_draft() {
            return Transition::Open(Route::Ask(self.saver.offer_found_draft()));
        }
        self.settle(app);
        app.redraw |= self.canvas.camera.update(seconds, app.reduces_motion());
        let headline = self.status().headline;
        if !headline.ends_with('…') && headline != self.announced {
            app.announce(&headline);
            self.announced = headline;
        }
        self.edit(app, |editor, app| {
            editor.advisor.update(seconds, &mut editor.draft, app);
            Transition::Stay
        })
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
        self.finish_typing();
        self.canvas.finish(&mut self.draft);
        self.saver.ask_if_unsaved(Then::Quit, &self.draft)
    }

    fn rescue(&mut self) {
        // The page may only be hidden, while the author copies something to paste into the field.
        let typing = self.typing.clone();
        self.finish_typing();
        self.typing = typing;
        self.canvas.finish(&mut self.draft);
        if self.saver.is_dirty(&self.draft) {
            self.saver.keep_copy(&mut self.draft);
        }
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn shows_notices(&self) -> bool {
        true
    }
}
