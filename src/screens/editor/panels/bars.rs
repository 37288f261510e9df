//! The strips above and below the board: the file, the tools and the verdict.

use super::drawer::{Places, Tab};
use crate::level::Mode;
use crate::screens::editor::tools::{SolverTool, Tool};
use crate::screens::prelude::*;

pub(crate) const TOP: f32 = 58.0;
pub(crate) const BOTTOM: f32 = 96.0;
const HOW_TO: &str = "Click paints and right-click erases. \
    By keyboard: arrows, Space uses the tool, Tab for the panel.";
const HOW_TO_TOUCH: &str = "Tap or drag to paint. Two fingers zoom and pan.";

fn prompt(tool: &Tool) -> Prompt<Tool> {
    let (key, label) = tool.words();
    // There is no room for so long a key; pointing at the tool names it.
    Prompt::new(if key.contains("Shift") { "" } else { key }, label, Some(*tool))
}

/// The tools that look after the file.
fn filing(app: &AppState) -> Vec<Prompt<Tool>> {
    let download = app.page.is_some().then_some(Tool::Download);
    [Tool::Share, Tool::Save, Tool::SaveAs].iter().chain(&download).map(prompt).collect()
}

fn asks(mode: Mode, has_offers: bool) -> Vec<Prompt<Tool>> {
    let asks: &[_] = match mode {
        Mode::Wire if has_offers => &[SolverTool::Next, SolverTool::Accept],
        Mode::Wire => &[
            SolverTool::Store,
            SolverTool::Tighten,
            SolverTool::Next,
            SolverTool::Keep,
            SolverTool::Harder,
        ],
        Mode::Rope => &[SolverTool::Store],
    };
    let back = has_offers.then(|| Prompt::new("Esc", "Back to the draft", Some(Tool::Close)));
    asks.iter().map(|&ask| prompt(&Tool::Solver(ask))).chain(back).collect()
}

pub(crate) struct Status {
    is_well: bool,
    headline: String,
    pub detail: String,
}

impl Status {
    pub fn good(headline: &str, detail: &str) -> Self {
        Self { is_well: true, headline: headline.into(), detail: detail.into() }
    }

    pub fn bad(headline: &str, detail: &str) -> Self {
        Self { is_well: false, ..Self::good(headline, detail) }
    }
}

pub(crate) struct Bars {
    pub tools: Menu<Tool>,
    /// Where the file's name is written, and the verdict.
    name: Rect,
    status: Rect,
}

impl Bars {
    pub fn new() -> Self {
        Self { tools: Menu::new(None), name: Rect::default(), status: Rect::default() }
    }

    /// Returns the line that a field may borrow.
    pub fn layout(
        &mut self,
        viewport: Viewport,
        mode: Mode,
        has_offers: bool,
        app: &AppState,
    ) -> Rect {
        let mut above = vec![prompt(&Tool::Test)];
        above.extend(filing(app).into_iter().chain([prompt(&Tool::Close)]));
        let left = viewport.size.x - above.iter().map(Prompt::width).sum::<f32>() - 10.0;
        self.name = Rect::new(14.0, 0.0, left - 20.0, TOP);
        self.status = viewport.footer(93.0).cut(54.0).0.narrowed(14.0);
        self.tools.clear();
        self.tools.add_prompts(
            viewport,
            Rect::new(left, 0.0, viewport.size.x - left, TOP + 2.0),
            above,
        );
        self.tools.add_prompts(viewport, viewport.footer(44.0), asks(mode, has_offers));
        self.status.cut(28.0).0
    }

    /// As [`Self::layout`]. The line is at the top, clear of a phone's keyboard.
    pub fn layout_for_thumbs(
        &mut self,
        Places { header, status, drawer, .. }: &Places,
        (tab, is_typing): (Tab, bool),
        (mode, has_offers): (Mode, bool),
        app: &AppState,
    ) -> Rect {
        let corner = Rect { min: header.min.with_x(header.max.x - 222.0), ..*header };
        self.name = Rect { max: header.max.with_x(corner.min.x), ..*header }.narrowed(10.0);
        self.status = status.narrowed(8.0);
        self.tools.clear();
        if !is_typing {
            let above = [Tool::Undo, Tool::Test, Tool::Close].iter().map(prompt).collect();
            self.tools.add_thumbs(above, |count| layout::buttons(corner, count, 80.0));
        }
        let (prompts, columns, rows) = match tab {
            Tab::Tools => (
                [Tool::SelectAll, Tool::Copy, Tool::Cut, Tool::Paste].iter().map(prompt).collect(),
                4,
                1.0,
            ),
            Tab::Solver => (asks(mode, has_offers), 3, 2.0),
            Tab::File => (filing(app), 2, 2.0),
            Tab::Tiles | Tab::Rules => (Vec::new(), 1, 1.0),
        };
        let first = drawer.cut(2.0 - (THUMB + 6.0) * rows).1.cut(THUMB).0;
        let first = layout::split(first, columns, 6.0).next().unwrap_or(first);
        self.tools.add_thumbs(prompts, |_| layout::grid(first, columns, 6.0));
        header.grown(-6.0)
    }

    pub fn draw_file(&self, frame: &mut Frame, name: &str, is_saved: bool) {
        let (palette, Rect { min, .. }) = (frame.palette, self.name);
        let size = frame.viewport.pick(17.0, 14.0, 14.0);
        let name = font::fit(name, size, true, self.name.size().x);
        frame.pen().text(&name, min.with_y(22.0), size, palette.text).bold().left();
        let state = if is_saved { "Saved" } else { "Not saved" };
        frame.pen().text(state, min.with_y(42.0), 12.5, palette.muted).left();
    }

    pub fn draw_status(&self, frame: &mut Frame, status: &Status, with_headline: bool) {
        let (palette, is_narrow) = (frame.palette, frame.viewport.is_for_thumbs());
        let (top, rest) = self.status.cut(if is_narrow { 23.0 } else { 28.0 });
        if with_headline {
            let colour = if status.is_well { palette.good } else { palette.danger };
            let size = (top.size().x / font::width(&status.headline, 1.01, true)).clamp(11.5, 17.0);
            let headline = font::fit(&status.headline, size, true, top.size().x);
            frame.pen().text(&headline, top.centre(), size, colour).bold();
        }
        let how_to = if frame.viewport.is_touched { HOW_TO_TOUCH } else { HOW_TO };
        let detail = if status.detail.is_empty() { how_to } else { &status.detail };
        frame.paragraph(detail, rest, if is_narrow { 12.5 } else { 13.5 }, palette.text);
    }
}
