//! Each tile and what it does, and the controls.

use super::prelude::*;
use crate::grid::Side;
use crate::level::{Colour, Dye, Tile};
use crate::scene::draw_tile;

/// A heading, and one or two tiles with whether each is on. The words are the tile table's.
type Lesson = (&'static str, &'static [(Tile, bool)]);

/// The tiles that are best seen in pairs, in the order that they are met.
const PAIRED: [Lesson; 16] = [
    ("Charger and robot", &[(Tile::Charger, false), (Tile::Start, false)]),
    ("Socket", &[(Tile::Socket, false), (Tile::Socket, true)]),
    ("Wall and pillar", &[(Tile::Wall, false), (Tile::Pillar, false)]),
    ("Lamp", &[(Tile::Lamp, false), (Tile::Lamp, true)]),
    ("Spin lamp", &[(Tile::SpinLamp(Side::Ccw), false), (Tile::SpinLamp(Side::Cw), true)]),
    ("Numbered lamps", &[(Tile::Numbered(1), true), (Tile::Numbered(2), false)]),
    ("Fuse", &[(Tile::Fuse, false)]),
    ("Water", &[(Tile::Water, false)]),
    ("Switch", &[(Tile::Switch(Colour::Red), false), (Tile::Switch(Colour::Green), true)]),
    ("Gate", &[(Tile::Gate(Colour::Red), false), (Tile::Gate(Colour::Green), true)]),
    ("Crate", &[(Tile::Crate, false)]),
    ("Pad", &[(Tile::Pad, false), (Tile::CrateOnPad, false)]),
    ("Dye", &[(Tile::Dye(Dye::Pink), false), (Tile::Dye(Dye::Aqua), false)]),
    ("Colour lamp", &[(Tile::ColourLamp(Dye::Pink), false), (Tile::ColourLamp(Dye::Aqua), true)]),
    ("Double lamp", &[(Tile::DoubleLamp, false), (Tile::DoubleLamp, true)]),
    ("Twins", &[(Tile::Twin, false), (Tile::Start, false)]),
];

/// Those, and then any other kind in the tile table that a player can see.
fn lessons() -> Vec<(String, Vec<(Tile, bool)>)> {
    let mut lessons: Vec<_> =
        PAIRED.iter().map(|(heading, tiles)| (heading.to_string(), tiles.to_vec())).collect();
    for tile in Tile::all().filter(|tile| !matches!(tile, Tile::Floor | Tile::Void)) {
        let mut pictures = lessons.iter().flat_map(|lesson| &lesson.1);
        if !pictures.any(|picture| picture.0.is_same_kind(tile)) {
            lessons.push((font::capitalised(tile.name()), vec![(tile, false)]));
        }
    }
    lessons
}

const LESSONS_A_PAGE: usize = 8;

const RULES: [(&str, &str); 10] = [
    ("Length", "The gauge shows how much wire is out. Walking back reels it in."),
    ("No crossing", "Where a level says so, the robot may not step over its own wire."),
    ("Joined edges", "Walk off one side to come back on the other. The wire follows you round."),
    ("Twins", "Swap with the jump key or a click on the other robot. A swap is not a move."),
    ("Par", "The fewest moves that win. Match it for a star. Stars open the hard levels."),
    ("Hints", "Each press tells a little more. A win that the solver led you to gets no star."),
    ("Mouse", "Click to walk, or drag to lead the robot. Right-click undoes. The wheel zooms."),
    (
        "Gamepad",
        "Stick or pad moves, A jumps or swaps, X undoes, RB redoes, Y hints, Select restarts.",
    ),
    (
        "Rope levels",
        "Run and jump. In the air, hold up to reel in and down to pay out. Hold undo to rewind.",
    ),
    ("Laps", "A rope level loops. Some sockets work only so many laps to the left or the right."),
];

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Turn,
    Back,
}

pub(super) struct Help {
    /// The pages of tiles, and then the rules.
    number: usize,
    page: Rect,
    menu: Menu<Item>,
}

impl Help {
    pub fn new() -> Self {
        Self { number: 0, page: Rect::default(), menu: Menu::new(Some(Item::Turn)) }
    }
}

impl Screen for Help {
    fn name(&self) -> String {
        "Help".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Transition {
        match self
            .menu
            .chosen(input, &mut shared.sounds)
            .or(input.is(Command::Back).then_some(Item::Back))
        {
            Some(Item::Back) => return Transition::BACK,
            Some(Item::Turn) => self.number = (self.number + 1) % (tile_pages() + 1),
            None => {}
        }
        Transition::Stay
    }

    fn layout(&mut self, viewport: Viewport, _: &Shared) {
        let size = (viewport.size - vec2(2.0 * MARGIN, 150.0)).min(vec2(980.0, 520.0));
        self.page = Rect::around(viewport.centre() - vec2(0.0, 4.0), size);
        let turn = match tile_pages() - self.number {
            0 => "Tiles",
            1 => "Rules and controls",
            _ => "More tiles",
        };
        let below = vec2(viewport.centre().x, self.page.max.y + 38.5);
        let row = layout::centred_row(below, vec2(200.0, 41.0), 2, 12.0);
        self.menu.clear();
        self.menu.add_buttons(row, &[(Item::Turn, turn), (Item::Back, "Back")]);
    }

    fn draw(&self, ui: &mut Ui, _: &Shared) {
        ui.heading("Help");
        ui.panel(self.page);
        match lessons().chunks(LESSONS_A_PAGE).nth(self.number) {
            Some(lessons) => draw_tiles(ui, self.page.grown(-14.0), lessons),
            None => draw_rules(ui, self.page.grown(-14.0)),
        }
        self.menu.draw(ui);
    }
}

fn tile_pages() -> usize {
    lessons().len().div_ceil(LESSONS_A_PAGE)
}

fn draw_tiles(ui: &mut Ui, page: Rect, lessons: &[(String, Vec<(Tile, bool)>)]) {
    let (palette, size) = (ui.palette, page.size() / vec2(2.0, LESSONS_A_PAGE as f32 / 2.0));
    let cells = layout::grid(Rect { max: page.min + size, ..page }, 2, 0.0);
    for (cell, (heading, pictures)) in cells.zip(lessons) {
        let mut pen = ui.pen();
        let mut pen = pen.inner(vec2(cell.min.x, cell.centre().y), 1.0);
        for (left, &(tile, on)) in [54.0, 4.0].into_iter().zip(pictures.iter().rev()) {
            draw_tile(pen.inner(vec2(left, -24.0), 48.0), tile, on, palette);
        }
        pen.text(heading, [114.0, -16.0], 15.5, palette.text).bold().left();
        for (row, line) in
            font::wrap(pictures[0].0.meaning(), 13.0, size.x - 122.0, 2).iter().enumerate()
        {
            pen.text(line, [114.0, 3.0 + 17.0 * row as f32], 13.0, palette.muted).left();
        }
    }
}

fn draw_rules(ui: &mut Ui, page: Rect) {
    let (palette, mut pen) = (ui.palette, ui.pen());
    for (row, (name, meaning)) in RULES.into_iter().enumerate() {
        let y = page.min.y + page.size().y * (row as f32 + 0.5) / RULES.len() as f32;
        pen.text(name, [page.min.x + 112.0, y], 15.5, palette.text).bold().right();
        pen.text(meaning, [page.min.x + 130.0, y], 14.0, palette.muted).left();
    }
}
