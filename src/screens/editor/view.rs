//! How the editor is put together: everything at once where there is room, and otherwise a drawer.

use super::advice::status::Status;
use super::canvas::guides::Guides;
use super::panels::brushes::palette;
use super::panels::rules::rules_panel;
use super::panels::toolbar::{named, resize_buttons, toolbar, with_handles};
use super::screen::Editor;
use super::tools::{Item, SolverTool, Tab, Tool};
use crate::level::{FileKey, Mode};
use crate::save::Stored;
use crate::scene::{Ambience, Stage};
use crate::screens::prelude::*;

/// The least window that shows every control at once, in units, at the usual text size.
const ROOM_FOR_ALL: Vec2 = vec2(800.0, 560.0);

impl Editor {
    /// The file's name with `tools`, or else the field that is being typed in. That goes at the
    /// top because a phone's keyboard covers the bottom.
    fn header(&self, tools: Vec<Tool>, app: &AppState) -> Node<Item> {
        let header = if let Some((typed_in, text)) = &self.typing {
            let line = field(&font::capitalised(typed_in.name()), text, Item::Typing(*typed_in));
            let buttons = row([
                app.key_button("OK", Command::Confirm),
                app.key_button("Cancel", Command::Back),
            ]);
            row([line.grow(), buttons.gap(6.0)])
        } else {
            let is_saved = self.saver.file.stored == Some(Stored::Lasting)
                && !self.saver.is_dirty(&self.draft);
            let name = heading(&self.saver.file.name(), 15.5).most_lines(1);
            let file = column([name, caption(if is_saved { "Saved" } else { "Not saved" })])
                .grow_from(0.0);
            row([file, row(tools.into_iter().map(|tool| named(tool, app))).gap(4.0)])
        };
        header.wrapping().aligned().gap(6.0).padding(10.0, 6.0).at_least(0.0, 56.0)
    }

    /// It keeps its height whatever it says, so that the board does not jump under the brush.
    fn status_line(&self, app: &AppState) -> Node<Item> {
        let Status { is_good, headline, detail } = self.status();
        let how_to = match app.device {
            Device::Keys => {
                "Click paints and right-click erases. By keyboard: arrows, Space uses the tool, Tab for the controls."
            }
            Device::Pad => {
                "A uses the tool, and X undoes. Press the left stick in for the controls."
            }
            Device::Touch => "Tap or drag to paint. Two fingers zoom and pan.",
        };
        let guides = self.guides.as_ref().and_then(Guides::explanation).unwrap_or_default();
        let typing = self.typing.as_ref().map_or("", |(field, _)| field.meaning());
        let notice = app.notice.as_ref().map_or("", |notice| &notice.words);
        let usual = format!("{detail} {guides}");
        let details = [
            self.draft.remark.as_deref().unwrap_or_default(),
            typing,
            notice,
            &self.pointed,
            usual.trim(),
            how_to,
        ];
        let detail = details.into_iter().find(|words| !words.is_empty()).unwrap_or_default();
        let size = if app.viewport.margin() < 20.0 { 13.5 } else { 17.0 };
        let headline = text(&headline, size)
            .bold()
            .ink(if is_good { Ink::Good } else { Ink::Danger })
            .centred();
        let lines = [
            headline,
            text(detail, 13.0).ink(if detail == notice { Ink::Story } else { Ink::Text }).centred(),
        ];
        let height = 60.0 * app.viewport.text_scale;
        column(lines)
            .centred()
            .padding(10.0, 0.0)
            .scrolling()
            .at_least(0.0, height)
            .at_most_high(height)
    }

    fn solver_tools(&self, app: &AppState) -> Vec<Node<Item>> {
        use SolverTool::{Accept, Harder, Keep, Next, Store, Tighten};
        let has_suggestions = self.advisor.has_suggestions();
        let tools: &[_] = match self.draft.document.mode() {
            Mode::Wire if has_suggestions => &[Next, Accept],
            Mode::Wire => &[Store, Tighten, Next, Keep, Harder],
            Mode::Rope => &[Store],
        };
        let back = key_face(app.viewport, &app.key_for(Command::Back), "Back to the draft");
        let back = has_suggestions
            .then(|| back.control(Role::Button, "Back to the draft", Item::BackToDraft));
        let dodge = self.advisor.dodge().filter(|_| !has_suggestions).map(|_| Tool::WatchDodge);
        let tools = dodge.into_iter().chain(tools.iter().map(|&tool| Tool::Solver(tool)));
        tools.map(|tool| named(tool, app)).chain(back).collect()
    }

    fn drawer(
        &self,
        file_tools: Vec<Tool>,
        gallery: Option<Node<Item>>,
        app: &AppState,
    ) -> Node<Item> {
        let buttons = |buttons: Vec<_>| row(buttons).wrapping().centred().gap(6.0);
        let tools = |tools: &[Tool]| tools.iter().map(|&tool| named(tool, app)).collect::<Vec<_>>();
        let contents = match self.tab {
            Tab::Tiles => palette(self.draft.document.mode(), self.canvas.brush, app),
            Tab::Tools => column([
                toolbar(self.canvas.method, false, app),
                buttons(tools(&[Tool::SelectAll, Tool::Copy, Tool::Cut, Tool::Paste])),
                buttons(resize_buttons(app).collect()),
            ]),
            Tab::Rules => rules_panel(&self.draft, self.typing.as_ref(), app),
            Tab::Solver => column([buttons(self.solver_tools(app))]).and(gallery),
            Tab::File => buttons(tools(&file_tools)),
        };
        let tabs = [Tab::Tiles, Tab::Tools, Tab::Rules, Tab::Solver, Tab::File].map(|tab| {
            let name = format!("{tab:?}");
            let face = small_button(&name, Item::Tab(tab)).control(
                Role::Choice(tab == self.tab),
                &name,
                Item::Tab(tab),
            );
            face.grow().wants_focus(tab == self.tab)
        });
        let contents = column([
            contents.when(self.tab != Tab::Tiles && self.tab != Tab::Rules, |it| it.gap(8.0))
        ]);
        let contents = contents.padding(6.0, 6.0).grow_from(0.0).at_least(0.0, 100.0).scrolling();
        column([contents, row(tabs).wrapping().gap(4.0).padding(6.0, 6.0)])
    }

    fn paint_board(&self, frame: &mut Frame) {
        let (Some(view), palette) = (self.canvas.camera.view(), frame.palette) else { return };
        let (board, document) = (&self.draft.board, &self.draft.document);
        let stage = self.draft.puzzle.as_ref().ok().and_then(|puzzle| self.advisor.stage(puzzle));
        let stage = stage.unwrap_or_else(|| {
            Stage::of_board(board, document.mode(), document.theme())
                .with_winch(document.is(FileKey::Winch, "true"))
        });
        stage.draw(&mut frame.scene, &view, palette, Ambience::default());
        let edge = Rect::new(0.0, 0.0, board.extent.width as f32, board.extent.height as f32);
        let mut pen = view.pen(frame.scene.new_layer(view.port), glam::DVec2::ZERO);
        pen.frame(edge, 0.0, 0.02, palette.muted.alpha(0.4));
        self.advisor.draw_marks(frame, &view, &self.canvas);
        self.guides.iter().for_each(|guides| guides.draw(frame, &view));
        if !self.advisor.shows_variation() {
            self.canvas.draw_cursor(frame, &view);
        }
    }
}

impl Tree for Editor {
    type Item = Item;

    fn view(&self, app: &AppState) -> Node<Item> {
        let (viewport, mode) = (app.viewport, self.draft.document.mode());
        let board = space()
            .control(Role::Board, "Board", Item::Board)
            .canvas(Item::Board)
            .at_least(120.0, 100.0);
        let gallery = (mode == Mode::Wire).then(|| self.advisor.gallery(app));
        let file_tools = [Tool::Share, Tool::Save, Tool::SaveAs].into_iter();
        let file_tools = file_tools.chain(app.page.is_some().then_some(Tool::Download));
        if viewport.is_touched || viewport.size.cmplt(ROOM_FOR_ALL * viewport.text_scale).any() {
            let header = self.header(vec![Tool::Undo, Tool::Test, Tool::Close], app);
            let main = column([header, board, self.status_line(app)]).grow_from(0.0);
            let drawer = self.drawer(file_tools.collect(), gallery, app);
            let drawer = match viewport.is_tall() {
                true => drawer.at_least(0.0, (0.36 * viewport.size.y).min(300.0)),
                false => drawer.width(340.0).rigid(),
            };
            return lengthwise(viewport, [main, drawer]);
        }
        let header = self
            .header([Tool::Test].into_iter().chain(file_tools).chain([Tool::Close]).collect(), app);
        let brushes =
            column([palette(mode, self.canvas.brush, app)]).width(120.0).rigid().scrolling();
        let middle =
            column([toolbar(self.canvas.method, true, app), with_handles(board, app)]).and(gallery);
        let rules = rules_panel(&self.draft, self.typing.as_ref(), app)
            .padding(7.0, 7.0)
            .on(Surface::Panel);
        let rules = column([rules])
            .padding(2.0, 2.0)
            .width((0.26 * viewport.size.x).min(300.0))
            .rigid()
            .scrolling();
        let body = row([brushes, middle.gap(2.0).grow_from(0.0).at_least(300.0, 0.0), rules])
            .gap(6.0)
            .padding(10.0, 0.0);
        let body = body.grow_from(0.0).at_least(0.0, 300.0);
        column([
            header,
            body,
            self.status_line(app),
            prompt_row(viewport, self.solver_tools(app)).padding(8.0, 4.0),
        ])
    }

    fn choose(&mut self, item: Item, app: &mut AppState) -> Transition {
        self.edit(app, |editor, app| editor.use_item(item, app))
    }

    fn point(&mut self, _: Option<&Item>, hint: &str) {
        self.pointed = hint.into();
    }

    fn typed(&mut self, text: String) {
        self.typing.iter_mut().for_each(|(_, typed)| typed.clone_from(&text));
    }

    fn place_board(&mut self, port: Rect, app: &AppState) {
        self.canvas.layout(app.viewport, port, &self.draft);
        let cursor = self.canvas.cursor;
        let rope = self.draft.puzzle.as_ref().ok().filter(|puzzle| puzzle.mode == Mode::Rope);
        let fresh = self.guides.take().filter(|guides| guides.cell == cursor);
        self.guides = fresh.or_else(|| Some(Guides::from(cursor, rope?)));
    }

    fn paint(&self, item: &Item, frame: &mut Frame, _: &AppState) {
        match (item, &self.draft.puzzle) {
            (&Item::Thumbnail(index), Ok(puzzle)) => self.advisor.paint_card(index, puzzle, frame),
            (Item::Board, _) => self.paint_board(frame),
            _ => {}
        }
    }
}
