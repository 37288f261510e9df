//! Pages to read: the tiles and rules that the player has met, and a board described in words.

use crate::grid::Side;
use crate::level::{Colour, Dye, Mode, Puzzle, Tile};
use crate::screens::prelude::*;

/// A heading, and one or two tiles with whether each is on. The text is the first tile's meaning.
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

/// The lessons in `PAIRED`, and then one for each other kind of tile that a player can see.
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

/// A heading, its words, and whether a puzzle uses it.
type Rule = (&'static str, &'static str, fn(&Puzzle) -> bool);

const RULES: [Rule; 7] = [
    ("Length", "The gauge shows how much wire is left. Walking back reels it in.", |it| {
        it.length.is_some()
    }),
    (
        "No stepping over",
        "Where a level says so, the robot may not step over its own wire.",
        |it| !it.crossing,
    ),
    (
        "Joined edges",
        "Walk off one side to come back on the other. The wire follows you round.",
        Puzzle::wraps,
    ),
    ("Swap", "Press Swap, or choose the other robot, to steer it. A swap is not a move.", |it| {
        it.twin().is_some()
    }),
    (
        "Winch",
        "Bend the wire round a crate and tug, or choose the crate. It slides the way that its arrow shows.",
        Puzzle::has_winch,
    ),
    (
        "Rope levels",
        "Run and jump. In the air, hold up to reel in and down to pay out. Hold undo to rewind.",
        |it| it.mode == Mode::Rope,
    ),
    (
        "Laps",
        "A rope level loops. Some sockets work only so many laps to the left or the right.",
        |it| it.laps.is_some(),
    ),
];

/// These hold for every level.
const BASICS: [(&str, &str); 7] = [
    (
        "Star and par",
        "Win without the solver's help for a star. Par, the fewest moves that win, is a further mark.",
    ),
    ("Hints", "The author's come first, and are free. The solver's cost the star, and ask first."),
    (
        "Timeline",
        "Drag it to go back and forth through your moves. Bookmark a position to come back to it.",
    ),
    ("Mouse", "Click to walk, or drag to lead the robot. Right-click undoes. The wheel zooms."),
    ("Touch", "Swipe to step, tap to walk, or drag the robot. Two fingers zoom and look around."),
    (
        "Gamepad",
        "Stick or pad moves, X undoes, RB redoes, Y hints, Select restarts. Press the stick for the timeline.",
    ),
    ("Screen readers", "Each move is read out. B describes the whole board in words."),
];

/// A page whose paragraphs take the focus in turn, so that keys and a pad can scroll it.
fn reading_page(title: &str, body: Node<usize>, app: &AppState) -> Node<usize> {
    let body =
        row([body.padding(8.0, 8.0).on(Surface::Panel).width(980.0 * app.viewport.text_scale)]);
    let back = vec![app.key_button("Back", Command::Back)];
    page(app.viewport, row([heading(title, 26.0)]), column([body.centred()]), back)
}

/// The item of the button that shows the rest. Each entry's item is its place in the whole list.
const SHOW_ALL: usize = usize::MAX;

struct Topic {
    title: String,
    meaning: &'static str,
    tiles: Vec<(Tile, bool)>,
    is_shown: bool,
}

pub(crate) struct Help(Vec<Topic>);

impl Help {
    /// It shows what is in `playing`, and in each level that has been won, begun or last opened.
    pub fn new(playing: Option<&Puzzle>, app: &AppState) -> Self {
        let (progress, levels) = (&app.progress, app.library.levels());
        let levels = levels.filter_map(|level| level.puzzle.as_ref().ok());
        let met = levels.filter(|(_, key)| {
            progress.winning_moves(key).is_some()
                || !progress.attempt(key).is_empty()
                || progress.current.as_ref() == Some(key)
        });
        let met: Vec<_> = met.map(|(puzzle, _)| puzzle).chain(playing).collect();
        let is_met = |tile: Tile| {
            let has_it = |it: &&Puzzle| it.board.find(|it| it.is_same_kind(tile)).next().is_some();
            tile != Tile::Start && met.iter().any(has_it)
        };
        let tiles = lessons().into_iter().map(|(title, tiles)| Topic {
            title,
            meaning: tiles[0].0.meaning(),
            is_shown: matches!(tiles[0].0, Tile::Charger | Tile::Socket | Tile::Wall)
                || tiles.iter().any(|picture| is_met(picture.0)),
            tiles,
        });
        let rules = RULES
            .map(|(title, meaning, uses)| (title, meaning, met.iter().any(|puzzle| uses(puzzle))));
        let rules = rules.into_iter().chain(BASICS.map(|(title, meaning)| (title, meaning, true)));
        let rules = rules.map(|(title, meaning, is_shown)| Topic {
            title: title.into(),
            meaning,
            tiles: Vec::new(),
            is_shown,
        });
        Self(tiles.chain(rules).collect())
    }
}

impl Tree for Help {
    type Item = usize;

    fn view(&self, app: &AppState) -> Node<usize> {
        let shown = self.0.iter().enumerate().filter(|(_, topic)| topic.is_shown);
        let entries = shown.map(|(index, Topic { title, meaning, tiles, .. })| {
            let pictures = (!tiles.is_empty()).then(|| {
                row(tiles.iter().map(|&(tile, is_on)| tile_icon(46.0, tile, is_on)))
                    .centred()
                    .size(92.0, 46.0)
            });
            let words = column([text(title, 15.5).bold(), caption(meaning)]).grow_from(0.0);
            let entry =
                row(pictures).and([words]).wrapping().aligned().gap(12.0).padding(10.0, 10.0);
            entry.on(Surface::Flat).control(Role::Entry, &format!("{title}. {meaning}"), index)
        });
        let least = (340.0 * app.viewport.text_scale).min(app.viewport.size.x - 80.0);
        let rest = self.0.iter().any(|topic| !topic.is_shown).then(|| {
            row([small_button("Show what I have not met", SHOW_ALL)]).centred().padding(4.0, 8.0)
        });
        reading_page("Help", column([grid(least, entries)]).and(rest), app)
    }

    fn choose(&mut self, _: usize, _: &mut AppState) -> Transition {
        self.0.iter_mut().for_each(|topic| topic.is_shown = true);
        Transition::Stay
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
