//! The strips above and below the board: the file, the tools and the verdict.

use super::tools::{Ask, Tool};
use crate::level::Mode;
use crate::screens::prelude::*;

pub(super) const TOP: f32 = 58.0;
pub(super) const BOTTOM: f32 = 96.0;
const HOW_TO: &str = "Click paints and right-click erases. \
    By keyboard: arrows, Space uses the tool, Tab for the panel.";

fn prompt(tool: &Tool) -> Prompt<Tool> {
    let (key, label) = tool.words();
    // There is no room for so long a key; pointing at the tool names it.
    Prompt::new(if *tool == Tool::SaveAs { "" } else { key }, label, Some(*tool))
}

pub(super) struct Status {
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

pub(super) struct Bars {
    pub tools: Menu<Tool>,
    /// Where the verdict is written.
    pub headline: Rect,
}

impl Bars {
    pub fn new() -> Self {
        Self { tools: Menu::new(None), headline: Rect::default() }
    }

    pub fn layout(&mut self, viewport: Viewport, mode: Mode, has_offers: bool) {
        let above = [Tool::Test, Tool::Share, Tool::Save, Tool::SaveAs, Tool::Close];
        let asks: &[_] = match mode {
            Mode::Wire if has_offers => &[Ask::Next, Ask::Accept],
            Mode::Wire => &[Ask::Store, Ask::Tighten, Ask::Next, Ask::Keep, Ask::Harder],
            Mode::Rope => &[Ask::Store],
        };
        let mut below: Vec<_> = asks.iter().map(|&ask| prompt(&Tool::Ask(ask))).collect();
        below
            .extend(has_offers.then(|| Prompt::new("Esc", "Back to the draft", Some(Tool::Close))));
        self.headline = Rect::new(14.0, viewport.size.y - 93.0, viewport.size.x - 28.0, 28.0);
        self.tools.clear();
        self.tools
            .add_prompts(vec2(viewport.size.x - 280.0, 30.0), above.iter().map(prompt).collect());
        self.tools.add_prompts(viewport.footer(44.0).centre(), below);
    }

    pub fn draw_file(&self, ui: &mut Ui, name: &str, is_saved: bool) {
        let (palette, name) = (ui.palette, font::fit(name, 17.0, true, ui.viewport.size.x - 580.0));
        ui.pen().text(&name, [14.0, 22.0], 17.0, palette.text).bold().left();
        ui.pen()
            .text(if is_saved { "Saved" } else { "Not saved" }, [14.0, 43.0], 12.5, palette.muted)
            .left();
        self.tools.draw(ui);
    }

    pub fn draw_status(&self, ui: &mut Ui, status: &Status, with_headline: bool) {
        let (palette, centre, room) = (ui.palette, self.headline.centre(), self.headline.size().x);
        if with_headline {
            let colour = if status.is_well { palette.good } else { palette.danger };
            ui.pen()
                .text(&font::fit(&status.headline, 17.0, true, room), centre, 17.0, colour)
                .bold();
        }
        let detail = if status.detail.is_empty() { HOW_TO } else { &status.detail };
        ui.pen().text(
            &font::fit(detail, 13.5, false, room),
            centre + vec2(0.0, 25.0),
            13.5,
            palette.text,
        );
    }
}
