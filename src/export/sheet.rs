//! A contact sheet: every puzzle of a collection as it starts, chapter by chapter.

use glam::{Vec2, vec2};

use crate::level::{Mode, Puzzle};
use crate::scene::{Ambience, Palette, Pen, Rect, Scene, Stage, View, font};

/// This and the other sizes are in pixels.
const MARGIN: f32 = 24.0;
const GAP: f32 = 16.0;
const TITLE: f32 = 64.0;
const HEADING: f32 = 44.0;
const CAPTION: f32 = 52.0;
/// The preferred width of a card. Cards are resized to fill the row.
const CARD_WIDTH: f32 = 288.0;

pub(crate) struct SheetCard {
    pub file_name: String,
    /// `None` if the file has a mistake.
    pub puzzle: Option<Puzzle>,
}

pub(crate) struct Section {
    pub title: String,
    pub cards: Vec<SheetCard>,
}

pub(crate) struct Sheet<'a> {
    title: &'a str,
    sections: &'a [Section],
    width: f32,
    columns: usize,
    card: Vec2,
}

impl<'a> Sheet<'a> {
    /// `width` is in pixels.
    pub fn new(title: &'a str, sections: &'a [Section], width: Option<u32>) -> Self {
        let usual = usual_columns(sections) as f32 * (CARD_WIDTH + GAP);
        let room = width.map_or(usual, |width| width as f32 - 2.0 * MARGIN + GAP);
        let columns = (room / (CARD_WIDTH + GAP)).round().max(1.0);
        let card_width = (room / columns - GAP).floor();
        let card = vec2(card_width, (card_width * 0.72).round() + CAPTION);
        Self { title, sections, width: room + 2.0 * MARGIN - GAP, columns: columns as usize, card }
    }

    /// The sheet's size in pixels.
    pub fn size(&self) -> Vec2 {
        let sections: f32 = self.sections.iter().map(|section| self.height_of(section)).sum();
        vec2(self.width, TITLE + sections + MARGIN - GAP)
    }

    pub fn scene(&self) -> Scene {
        let palette = Palette::get(false);
        let mut scene = Scene::new(self.size(), palette.background);
        self.write(&mut scene, self.title, TITLE * 0.58, 26.0);
        let mut top = TITLE;
        for section in self.sections {
            let heading = self.heading_of(section);
            if heading > 0.0 {
                self.write(&mut scene, &section.title, top + heading * 0.5, 18.0);
            }
            for (index, card) in section.cards.iter().enumerate() {
                let place = vec2((index % self.columns) as f32, (index / self.columns) as f32);
                let min = vec2(MARGIN, top + heading) + place * (self.card + GAP);
                card.draw(&mut scene, Rect { min, max: min + self.card }, palette);
            }
            top += self.height_of(section);
        }
        scene
    }

    fn heading_of(&self, section: &Section) -> f32 {
        if section.title == self.title { 0.0 } else { HEADING }
    }

    fn height_of(&self, section: &Section) -> f32 {
        let rows = section.cards.len().div_ceil(self.columns);
        self.heading_of(section) + rows as f32 * (self.card.y + GAP)
    }

    fn write(&self, scene: &mut Scene, text: &str, y: f32, size: f32) {
        let text = font::fit(text, size, true, self.width - 2.0 * MARGIN);
        let mut pen = Pen::new(scene.new_layer(scene.bounds()), Vec2::ZERO, 1.0);
        pen.text(&text, [MARGIN, y], size, Palette::get(false).text).bold().left();
    }
}

/// Chooses from 4 to 7 columns, whichever leaves the fewest gaps, or fewer if no chapter would fill
/// a row.
fn usual_columns(sections: &[Section]) -> usize {
    let counts = || sections.iter().map(|section| section.cards.len());
    let places = |&columns: &usize| counts().map(|n| n.next_multiple_of(columns)).sum::<usize>();
    let best = (4..=7).rev().min_by_key(places).expect("there is a choice");
    best.min(counts().max().unwrap_or(0).max(2))
}

impl SheetCard {
    fn draw(&self, scene: &mut Scene, rect: Rect, palette: &Palette) {
        let picture = Rect { max: rect.max - vec2(0.0, CAPTION - 6.0), ..rect }.grown(-6.0);
        let mut pen = Pen::new(scene.new_layer(scene.bounds()), Vec2::ZERO, 1.0);
        pen.rounded(rect, 10.0, palette.panel);
        pen.rounded(picture, 0.0, palette.background);
        let (left, right, bottom) = (rect.min.x + 12.0, rect.max.x - 12.0, rect.max.y);
        let title = self.puzzle.as_ref().map_or(&self.file_name, |puzzle| &puzzle.title);
        let title = font::fit(title, 15.0, true, right - left);
        pen.text(&title, [left, bottom - 35.0], 15.0, palette.text).bold().left();
        let Some(puzzle) = &self.puzzle else {
            pen.text("This file has a mistake", picture.centre(), 13.0, palette.muted);
            return;
        };
        let par = match (puzzle.mode, puzzle.par()) {
            (Mode::Wire, Some(par)) => format!("par {par}"),
            (Mode::Wire, None) => String::new(),
            (Mode::Rope, _) => "rope".to_owned(),
        };
        let room = right - left - font::width(&par, 12.0, false) - 10.0;
        let file_name = font::fit(&self.file_name, 12.0, false, room);
        pen.text(&file_name, [left, bottom - 16.0], 12.0, palette.muted).left();
        pen.text(&par, [right, bottom - 16.0], 12.0, palette.muted).right();
        let view = View::thumbnail(puzzle.board.extent, puzzle.start, picture, 36.0);
        Stage::of_start(puzzle).draw(scene, &view, palette, Ambience::default());
    }
}
