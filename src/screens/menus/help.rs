//! Each tile and what it does, and the controls.

use crate::grid::Side;
use crate::level::{Colour, Dye, Tile};
use crate::scene::draw_tile;
use crate::screens::prelude::*;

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

const RULES: [(&str, &str); 11] = [
    ("Length", "The gauge shows how much wire is out. Walking back reels it in."),
    ("No crossing", "Where a level says so, the robot may not step over its own wire."),
    ("Joined edges", "Walk off one side to come back on the other. The wire follows you round."),
    ("Twins", "Swap with the jump key, or by choosing the other robot. A swap is not a move."),
    ("Par", "The fewest moves that win. Match it for a star. Stars open the hard levels."),
    ("Hints", "Each press tells a little more. A win that the solver led you to gets no star."),
    ("Mouse", "Click to walk, or drag to lead the robot. Right-click undoes. The wheel zooms."),
    ("Touch", "Swipe to step, tap to walk, or drag the robot. Two fingers zoom and look around."),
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

pub(in crate::screens) struct Help {
    /// The pages of tiles, and then the rules.
    number: usize,
    page: Rect,
    /// The columns of a page, and how many lessons and how many rules it has.
    room: (usize, usize, usize),
    menu: Menu<Item>,
}

impl Help {
    pub fn new() -> Self {
        Self {
            number: 0,
            page: Rect::default(),
            room: (1, 1, 1),
            menu: Menu::new(Some(Item::Turn)),
        }
    }

    /// Of tiles, and in all.
    fn pages(&self) -> (usize, usize) {
        let tiles = lessons().len().div_ceil(self.room.1);
        (tiles, tiles + RULES.len().div_ceil(self.room.2))
    }
}

impl Screen for Help {
    fn name(&self) -> String {
        "Help".into()
    }

    fn input(&mut self, input: &Input, app: &mut AppState) -> Transition {
        match self
            .menu
            .chosen(input, &mut app.sounds)
            .or(input.is(Command::Back).then_some(Item::Back))
        {
            Some(Item::Back) => return Transition::BACK,
            Some(Item::Turn) => self.number = (self.number + 1) % self.pages().1,
            None => {}
        }
        Transition::Stay
    }

    fn layout(&mut self, viewport: Viewport, _: &AppState) {
        let (top, margin) = (viewport.header().max.y, viewport.margin());
        let area = viewport.between(top, viewport.pick(76.0, 64.0, 58.0)).narrowed(margin);
        self.page = Rect::around(
            area.centre(),
            area.size().min(vec2(980.0, viewport.pick(520.0, 620.0, 520.0))),
        );
        self.room = viewport.pick((2, 8, 12), (1, 6, 6), (2, 6, 6));
        let (tiles, all) = self.pages();
        self.number = self.number.min(all - 1);
        let turn = match self.number + 1 {
            next if next < tiles => "More tiles",
            next if next == tiles => "Rules and controls",
            next if next < all => "More rules",
            _ => "Tiles",
        };
        let below = viewport.between(self.page.max.y, 0.0).cut(viewport.size.y - area.max.y).0;
        self.menu.clear();
        let buttons = [(Item::Turn, turn), (Item::Back, "Back")];
        self.menu.add_buttons(layout::buttons(below, 2, 200.0), &buttons);
    }

    fn draw(&self, frame: &mut Frame, _: &AppState) {
        frame.heading("Help");
        frame.panel(self.page);
        let (columns, lessons_a_page, rules_a_page) = self.room;
        let inner = self.page.grown(-frame.viewport.pick(14.0, 6.0, 6.0));
        let cells = |count| layout::fill(inner, count, columns, 0.0);
        if let Some(lessons) = lessons().chunks(lessons_a_page).nth(self.number) {
            for (cell, (heading, pictures)) in cells(lessons_a_page).zip(lessons) {
                let palette = frame.palette;
                for (left, &(tile, on)) in [54.0, 4.0].into_iter().zip(pictures.iter().rev()) {
                    let corner = vec2(cell.min.x + left, cell.centre().y - 24.0);
                    draw_tile(frame.pen().inner(corner, 48.0), tile, on, palette);
                }
                draw_words(frame, cell, 112.0, heading, pictures[0].0.meaning());
            }
        } else {
            let rules = RULES.into_iter().skip((self.number - self.pages().0) * rules_a_page);
            for (cell, (heading, meaning)) in cells(rules_a_page).zip(rules) {
                draw_words(frame, cell, 12.0, heading, meaning);
            }
        }
        self.menu.draw(frame);
    }
}

fn draw_words(frame: &mut Frame, cell: Rect, indent: f32, heading: &str, meaning: &str) {
    let (room, colour) = (cell.size().x - indent - 6.0, frame.palette.text);
    let lines = font::wrap(meaning, 13.0, room, 3).len().max(2) as f32;
    let top = vec2(cell.min.x + indent, cell.centre().y - 8.5 * lines);
    frame.pen().text(heading, top, 15.5, colour).bold().left();
    frame.lines(meaning, top + vec2(0.0, 19.0), room, 3);
}
