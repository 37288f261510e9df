//! Each tile and what it does, and the controls.

use super::prelude::*;
use crate::grid::Side;
use crate::level::{Colour, Tile};
use crate::scene::draw_tile;

/// Two pictures, each a tile and whether it is on; then a name and a meaning.
type Lesson = ([(Tile, bool); 2], &'static str, &'static str);

const LESSONS: [Lesson; 12] = [
    (
        [(Tile::Charger, false), (Tile::Start, false)],
        "Charger and robot",
        "The wire between them is always pulled taut.",
    ),
    (
        [(Tile::Socket, false), (Tile::Socket, true)],
        "Socket",
        "Finish here. It glows once every lamp is lit and every pad covered.",
    ),
    (
        [(Tile::Wall, false), (Tile::Pillar, false)],
        "Wall and pillar",
        "The wire bends round these, and round all else that stands up.",
    ),
    (
        [(Tile::Lamp, false), (Tile::Lamp, true)],
        "Lamp",
        "Lit only while the wire touches it. A corner is enough.",
    ),
    (
        [(Tile::SpinLamp(Side::Ccw), false), (Tile::SpinLamp(Side::Cw), true)],
        "Spin lamp",
        "The wire must go round it the way its arrow turns.",
    ),
    (
        [(Tile::Numbered(1), true), (Tile::Numbered(2), false)],
        "Numbered lamps",
        "They light in order along the wire. An early touch does no harm.",
    ),
    (
        [(Tile::Floor, false), (Tile::Fuse, false)],
        "Fuse",
        "The wire may not touch it. In rope levels, the robot may not.",
    ),
    (
        [(Tile::Floor, false), (Tile::Water, false)],
        "Water",
        "Stops the robot and crates. The wire passes over.",
    ),
    (
        [(Tile::Switch(Colour::Red), false), (Tile::Switch(Colour::Green), true)],
        "Switch",
        "On while the wire touches it.",
    ),
    (
        [(Tile::Gate(Colour::Red), false), (Tile::Gate(Colour::Green), true)],
        "Gate",
        "Open while a switch with the same sign is on.",
    ),
    (
        [(Tile::Floor, false), (Tile::Crate, false)],
        "Crate",
        "Push it. It drags the wire, but may not trap it.",
    ),
    ([(Tile::Pad, false), (Tile::CrateOnPad, false)], "Pad", "Every pad needs a crate on it."),
];

const RULES: [(&str, &str); 9] = [
    ("Length", "The gauge shows how much wire is out. Walking back reels it in."),
    ("No crossing", "Where a level says so, the robot may not step over its own wire."),
    ("Joined edges", "Walk off one side to come back on the other. The wire follows you round."),
    ("Par", "The fewest moves that win. Match it for a star."),
    ("Hints", "Each press tells a little more, from wherever you stand."),
    ("Mouse", "Click to walk, or drag to lead the robot. Right-click undoes. The wheel zooms."),
    ("Gamepad", "Stick or pad moves, A jumps, X undoes, RB redoes, Y hints, Select restarts."),
    (
        "Rope levels",
        "Run and jump. In the air, hold up to reel in and down to pay out. Hold undo to rewind.",
    ),
    (
        "Laps",
        "Each time round a rope level to the right adds one. Some sockets want a certain lap.",
    ),
];

/// What a tile does, in a sentence or two.
pub(super) fn meaning(tile: Tile) -> &'static str {
    let pictures = |lesson: &&Lesson| lesson.0.iter().any(|(shown, _)| shown.name() == tile.name());
    match tile {
        Tile::Floor => "Open ground.",
        Tile::Void => "A wall that is not drawn, to give the board a shape.",
        _ => LESSONS.iter().find(pictures).map_or("", |lesson| lesson.2),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Item {
    Turn,
    Back,
}

pub(super) struct Help {
    on_rules: bool,
    menu: Menu<Item>,
}

impl Help {
    pub fn new() -> Self {
        Self { on_rules: false, menu: Menu::new(Some(Item::Turn)) }
    }
}

impl Screen for Help {
    fn name(&self) -> String {
        "Help".into()
    }

    fn input(&mut self, input: &Input, shared: &mut Shared) -> Go {
        match self.menu.chosen(input, shared).or(input.is(Command::Back).then_some(Item::Back)) {
            Some(Item::Back) => return Go::BACK,
            Some(Item::Turn) => self.on_rules = !self.on_rules,
            None => {}
        }
        Go::Stay
    }

    fn draw(&mut self, ui: &mut Ui, _: &Shared) {
        let width = (ui.size.x - 2.0 * MARGIN).min(980.0);
        let page = Rect::around(
            ui.size / 2.0 - vec2(0.0, 4.0),
            vec2(width, (ui.size.y - 150.0).min(520.0)),
        );
        ui.heading("Help");
        ui.panel(page);
        if self.on_rules {
            draw_rules(ui, page.grown(-14.0))
        } else {
            draw_tiles(ui, page.grown(-14.0))
        }
        let items = [
            (Item::Turn, if self.on_rules { "Tiles" } else { "Rules and controls" }),
            (Item::Back, "Back"),
        ];
        self.menu.clear();
        self.menu.buttons(
            ui,
            Rect::new(ui.size.x / 2.0 - 206.0, page.max.y + 18.0, 200.0, 41.0),
            vec2(212.0, 0.0),
            &items,
        );
    }
}

fn draw_tiles(ui: &mut Ui, page: Rect) {
    let (palette, cell) = (ui.palette, page.size() / vec2(2.0, 6.0));
    for (index, (pictures, name, meaning)) in LESSONS.into_iter().enumerate() {
        let mut pen = ui.pen();
        let mut pen =
            pen.inner(page.min + cell * vec2((index % 2) as f32, (index / 2) as f32 + 0.5), 1.0);
        for (left, (tile, on)) in
            [4.0, 54.0].into_iter().zip(pictures).filter(|(_, (tile, _))| *tile != Tile::Floor)
        {
            draw_tile(pen.inner(vec2(left, -24.0), 48.0), tile, on, palette);
        }
        pen.text(name, [114.0, -16.0], 15.5, palette.text).bold().left();
        for (row, line) in font::wrap(meaning, 13.0, cell.x - 122.0, 2).iter().enumerate() {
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
