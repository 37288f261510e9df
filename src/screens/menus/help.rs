//! Pages to read: each tile and what it does with the controls, and a board described in words.

use crate::grid::Side;
use crate::level::{Colour, Dye, Tile};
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

const RULES: [(&str, &str); 13] = [
    ("Length", "The gauge shows how much wire is out. Walking back reels it in."),
    ("No crossing", "Where a level says so, the robot may not step over its own wire."),
    ("Joined edges", "Walk off one side to come back on the other. The wire follows you round."),
    ("Twins", "Swap with the jump key, or by choosing the other robot. A swap is not a move."),
    (
        "Winch",
        "Bend the wire round a crate and tug, or choose the crate. It slides the way that its arrow shows.",
    ),
    ("Par", "The fewest moves that win. Match it for a star. Stars open the hard levels."),
    ("Hints", "Each press tells a little more. A win that the solver led you to gets no star."),
    ("Mouse", "Click to walk, or drag to lead the robot. Right-click undoes. The wheel zooms."),
    ("Touch", "Swipe to step, tap to walk, or drag the robot. Two fingers zoom and look around."),
    (
        "Gamepad",
        "Stick or pad moves, A jumps or swaps, LB tugs, X undoes, RB redoes, Y hints, Select restarts.",
    ),
    (
        "Rope levels",
        "Run and jump. In the air, hold up to reel in and down to pay out. Hold undo to rewind.",
    ),
    ("Laps", "A rope level loops. Some sockets work only so many laps to the left or the right."),
    ("Screen readers", "Each move is read out. B describes the whole board in words."),
];

/// A page whose paragraphs take the focus in turn, so that keys and a pad can scroll it.
fn reading_page(title: &str, body: Node<usize>, app: &AppState) -> Node<usize> {
    let body =
        row([body.padding(8.0, 8.0).on(Surface::Panel).width(980.0 * app.viewport.text_scale)]);
    let back = vec![app.key_button("Back", Command::Back)];
    page(app.viewport, row([heading(title, 26.0)]), column([body.centred()]), back)
}

pub(crate) struct Help;

impl Tree for Help {
    type Item = usize;

    fn view(&self, app: &AppState) -> Node<usize> {
        let tiles =
            lessons().into_iter().map(|(title, tiles)| (title, tiles[0].0.meaning(), tiles));
        let rules = RULES.map(|(title, meaning)| (title.to_owned(), meaning, Vec::new()));
        let entries = tiles.chain(rules).enumerate().map(|(index, (title, meaning, tiles))| {
            let pictures = (!tiles.is_empty()).then(|| {
                row(tiles.into_iter().map(|(tile, is_on)| tile_icon(46.0, tile, is_on)))
                    .centred()
                    .size(92.0, 46.0)
            });
            let words = column([text(&title, 15.5).bold(), caption(meaning)]).grow_from(0.0);
            let entry =
                row(pictures).and([words]).wrapping().aligned().gap(12.0).padding(10.0, 10.0);
            entry.on(Surface::Flat).control(Role::Entry, &format!("{title}. {meaning}"), index)
        });
        let least = (340.0 * app.viewport.text_scale).min(app.viewport.size.x - 80.0);
        reading_page("Help", grid(least, entries), app)
    }
}

impl Screen for Help {
    fn name(&self) -> String {
        "Help".into()
    }
}

pub(crate) struct Description(pub Vec<String>);

impl Tree for Description {
    type Item = usize;

    fn view(&self, app: &AppState) -> Node<usize> {
        let entry = |(index, words): (usize, &String)| {
            let entry = column([text(words, 15.0)]).centred().padding(10.0, 6.0).on(Surface::Flat);
            entry.control(Role::Entry, words, index)
        };
        reading_page("The board", column(self.0.iter().enumerate().map(entry)), app)
    }
}

impl Screen for Description {
    fn name(&self) -> String {
        "The board".into()
    }

    fn input(&mut self, input: &Input, _: &mut AppState) -> Transition {
        let closes = input.is(Command::Back) || input.is(Command::Do(Action::Describe));
        if closes { Transition::BACK } else { Transition::Stay }
    }
}
