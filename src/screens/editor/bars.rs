//! The strips above and below the board: the file, the tools and the verdict.

use crate::level::Mode;
use crate::screens::prelude::*;

pub(super) const TOP: f32 = 58.0;
pub(super) const BOTTOM: f32 = 96.0;
const HOW_TO: &str = "Click paints and right-click erases. \
    By keyboard: arrows, Space paints, M moves a tile, Tab for the panel.";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tool {
    Test,
    Save,
    Undo,
    Redo,
    Tighten,
    Store,
    NextSolution,
    Close,
}

impl Tool {
    pub const LETTERS: [(char, Self); 4] =
        [('p', Self::Test), ('t', Self::Tighten), ('k', Self::Store), ('n', Self::NextSolution)];

    fn prompt(self) -> Prompt<Self> {
        let (key, label) = match self {
            Self::Test => ("P", "Playtest"),
            Self::Save => ("Ctrl+S", "Save"),
            Self::Undo => ("Ctrl+Z", "Undo"),
            Self::Redo => ("Ctrl+Y", "Redo"),
            Self::Tighten => ("T", "Tightest length"),
            Self::Store => ("K", "Store the solution"),
            Self::NextSolution => ("N", "See each solution"),
            Self::Close => ("Esc", "Close"),
        };
        Prompt::new(key, label, Some(self))
    }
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

    pub fn layout(&mut self, viewport: Viewport, mode: Mode) {
        let above = [Tool::Test, Tool::Undo, Tool::Redo, Tool::Save, Tool::Close];
        let below: &[_] = match mode {
            Mode::Wire => &[Tool::Store, Tool::Tighten, Tool::NextSolution],
            Mode::Rope => &[Tool::Store],
        };
        self.headline = Rect::new(14.0, viewport.size.y - 93.0, viewport.size.x - 28.0, 28.0);
        self.tools.clear();
        self.tools.add_prompts(vec2(viewport.size.x - 280.0, 30.0), above.map(Tool::prompt).into());
        self.tools.add_prompts(
            viewport.footer(44.0).centre(),
            below.iter().map(|tool| tool.prompt()).collect(),
        );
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
