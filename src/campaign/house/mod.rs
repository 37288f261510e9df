//! The house: one large wire puzzle, read from `assets/house.toml`, in which each level is a thing
//! that stands in a room. Wins add wire, and reach is the only lock.

mod routes;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use itertools::Itertools;
use serde::Deserialize;

use super::library::LevelId;
use crate::grid::{Cell, Direction, Step};
use crate::level::{Mode, Puzzle, Theme, quoted};
use crate::rules::{Game, Position};
use crate::save::LevelKey;
use crate::solve::search::least_wire::length_used;
pub(crate) use routes::Routes;

/// The wire always reaches this many more levels of the main path than the player has wins.
const LEVELS_AHEAD: usize = 3;
/// The least wire that a win adds.
const LEAST_GAIN: f64 = 1.0;
/// A longer walk is replaced by a short one to the same place, if there is one.
const LONG_WALK: usize = 1500;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct HouseFile {
    map: String,
    length: f64,
    hints: Vec<String>,
    solution: String,
    rooms: Vec<HouseRoom>,
    secrets: Vec<Secret>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HouseRoom {
    pub theme: Theme,
    pub area: [i32; 4],
    /// The lines of story for a room that is still dark, and for one that is lit.
    pub opening: String,
    pub closing: String,
    /// In the order of the chapter's levels.
    #[serde(skip)]
    pub things: Vec<Thing>,
}

/// Where a level stands, and the least wire that brings the robot beside it.
#[derive(Clone, Copy)]
pub(crate) struct Thing {
    pub cell: Cell,
    pub reach: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Secret {
    pub room: Theme,
    pub name: String,
    pub clue: String,
    on: Vec<[i32; 2]>,
    pub solution: String,
    /// Its cat, with the wire that the solution takes.
    #[serde(skip)]
    pub cat: Option<Thing>,
}

pub(crate) struct House {
    /// With the winch, and with wire enough for the ending.
    pub finished: Puzzle,
    pub rooms: Vec<HouseRoom>,
    pub secrets: Vec<Secret>,
    /// The wire for each number of wins, up to the number of levels on the main path.
    lengths: Vec<f64>,
    /// The room of each cell, in reading order. Drawing asks for it thousands of times a frame.
    nearest_rooms: Vec<usize>,
}

static HOUSE: LazyLock<House> = LazyLock::new(|| {
    House::new(
        toml::from_str(include_str!("../../../assets/house.toml")).expect("the house is TOML"),
    )
});

impl HouseRoom {
    /// The steps from `cell` to the room, which is 0 inside it.
    fn distance_to(&self, cell: Cell) -> i32 {
        let [left, top, width, height] = self.area;
        (cell.x - cell.x.clamp(left, left + width - 1)).abs()
            + (cell.y - cell.y.clamp(top, top + height - 1)).abs()
    }
}

impl Secret {
    pub fn key(&self) -> LevelKey {
        LevelKey::named(&format!("secret-{}", self.room.name()))
    }

    pub fn cell(&self) -> Cell {
        self.cat.expect("each secret has a cat").cell
    }

    pub fn is_found_in(&self, position: &Position) -> bool {
        let is_on = |&[x, y]: &[i32; 2]| {
            position.is_on(Cell::new(x, y)) || position.has_crate(Cell::new(x, y))
        };
        is_beside(position.robot(), self.cell()) && self.on.iter().all(is_on)
    }

    /// What the robot still needs for this secret, given the wire and winch that `house` has.
    pub fn lack(&self, house: &Puzzle) -> Option<Lack> {
        match self.cat.zip(house.length) {
            _ if self.solution.contains('T') && !house.winch => Some(Lack::Winch),
            Some((cat, length)) if length < cat.reach => Some(Lack::Wire),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lack {
    Wire,
    Winch,
}

impl House {
    pub fn get() -> &'static Self {
        &HOUSE
    }

    /// The key under which progress keeps the robot's walk through the house, and the ending.
    pub fn key() -> LevelKey {
        LevelKey::named("house")
    }

    fn new(file: HouseFile) -> Self {
        let HouseFile { map, length, hints, solution, mut rooms, mut secrets } = file;
        let (solution, plain) = (quoted(&solution), map.replace(['m', 'h', 's'], "O"));
        let text =
            format!("winch = true\nlength = {length}\nsolution = {solution}\nmap = '''{plain}'''");
        let puzzle = text.parse().expect("the house is a puzzle");
        let finished = Puzzle { title: "The house".into(), hints, ..puzzle };
        let routes = Routes::from(&Position::new(&finished));
        let glyphs =
            finished.board.extent.cells().zip(map.lines().flat_map(str::chars)).collect_vec();
        let cells_of = |room: &HouseRoom, wanted: char| {
            glyphs
                .iter()
                .filter(|&&(cell, glyph)| glyph == wanted && room.distance_to(cell) == 0)
                .map(|it| it.0)
                .collect_vec()
        };
        let mut main_path = Vec::new();
        for room in &mut rooms {
            for glyph in ['m', 'h'] {
                let thing = |cell| Thing {
                    cell,
                    reach: routes.wire_to(cell).expect("each level can be reached"),
                };
                let things = cells_of(room, glyph).into_iter().map(thing);
                let things = things.sorted_by(|a, b| a.reach.total_cmp(&b.reach)).collect_vec();
                if glyph == 'm' && room.theme != Theme::usual(Mode::Rope) {
                    main_path.extend(things.iter().map(|thing| thing.reach));
                }
                room.things.extend(things);
            }
            for secret in secrets.iter_mut().filter(|secret| secret.room == room.theme) {
                let steps = finished.read_walk(&secret.solution).expect("a move string").steps;
                secret.cat = Some(Thing {
                    cell: cells_of(room, 's')[0],
                    reach: length_used(&finished, &steps),
                });
            }
        }
        let nearest = |cell| rooms.iter().map(|room| room.distance_to(cell)).position_min();
        let nearest_rooms = finished.board.extent.cells().flat_map(nearest).collect();
        Self { finished, rooms, secrets, lengths: lengths(&main_path, length), nearest_rooms }
    }

    /// The wire that so many wins have earned.
    pub fn length_after(&self, wins: usize) -> f64 {
        let listed = wins.min(self.lengths.len() - 1);
        self.lengths[listed] + LEAST_GAIN * (wins - listed) as f64
    }

    /// The house as a puzzle. It has a solution only once that can be played.
    pub fn puzzle(&self, length: f64, winch: bool) -> Puzzle {
        let can_finish = winch && Some(length) >= self.finished.length;
        let solution = self.finished.solution.clone().filter(|_| can_finish);
        Puzzle { length: Some(length), winch, solution, ..self.finished.clone() }
    }

    pub fn thing(&self, (room, place): LevelId) -> Option<Thing> {
        self.rooms.get(room)?.things.get(place).copied()
    }

    pub fn things(&self) -> impl Iterator<Item = (LevelId, Thing)> {
        self.rooms.iter().enumerate().flat_map(|(index, room)| {
            room.things.iter().enumerate().map(move |(place, &thing)| ((index, place), thing))
        })
    }

    /// The index of the room that `cell` is in, or that its wall or doorway is nearest to.
    pub fn room_at(&self, cell: Cell) -> usize {
        let extent = self.finished.board.extent;
        let (x, y) = (cell.x.clamp(0, extent.width - 1), cell.y.clamp(0, extent.height - 1));
        extent.index(Cell::new(x, y)).map_or(0, |index| self.nearest_rooms[index])
    }

    pub fn secret_in(&self, room: usize) -> Option<&Secret> {
        self.secrets.iter().find(|secret| secret.room == self.rooms[room].theme)
    }
}

pub(crate) fn is_beside(robot: Cell, thing: Cell) -> bool {
    Direction::ALL.into_iter().any(|way| robot.step(way) == thing)
}

/// The length of the wire after each number of wins. The extra wire that the ending needs is shared
/// among the last few wins.
fn lengths(main_path: &[f64], ending: f64) -> Vec<f64> {
    let last = main_path[main_path.len() - 1];
    let towards_ending =
        (1..=LEVELS_AHEAD).map(|win| last + (ending - last) * win as f64 / LEVELS_AHEAD as f64);
    let needed = main_path[LEVELS_AHEAD - 1..].iter().copied().chain(towards_ending);
    let grow = |length: &mut f64, needed: f64| {
        *length = (*length + LEAST_GAIN).max((2.0 * needed).ceil() / 2.0);
        Some(*length)
    };
    needed.scan(0.0, grow).collect()
}

/// `steps`, or if they are very many, fewer that leave the house just as they do. The robot walks
/// for the whole game, so its moves would otherwise grow without end.
pub(crate) fn shortened(house: &Puzzle, steps: Vec<Step>) -> Vec<Step> {
    if steps.len() < LONG_WALK {
        return steps;
    }

    // Up to the last move of a crate, the way matters. After it, only the wire's shape does.
    let (mut replay, mut settled) = (Game::start(house), 0);
    for (index, &step) in steps.iter().enumerate() {
        if replay.position().crate_move(step).is_some() {
            settled = index + 1;
        }
        let _ = replay.step_with(step, drop);
    }
    let kept = Game::after(house, steps[..settled].iter().copied());
    match Routes::from(kept.position()).laying(replay.wire()) {
        Some(rest) => steps[..settled].iter().copied().chain(rest).collect(),
        None => steps,
    }
}
