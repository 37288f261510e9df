//! A wire puzzle in words, for a player who cannot see it. Columns and rows count from 1.

use itertools::Itertools;

use crate::grid::{Cell, Direction, Mover, Side, Step};
use crate::level::Tile;
use crate::rules::{Event, Position};
use crate::scene::font::capitalised;
use crate::screens::play::hud::spare;
use crate::screens::play::turn::way_name;

/// On a larger board, only the cells this near the robot are listed.
const REACH: i32 = 15;
/// Of a longer wire, only this many bends nearest the robot are listed.
const MOST_BENDS: usize = 24;

pub(in crate::screens) fn place(cell: Cell) -> String {
    format!("column {}, row {}", cell.x + 1, cell.y + 1)
}

pub(super) fn robot_name(position: &Position, mover: Mover) -> &'static str {
    match (position.twin(), mover) {
        (None, _) => "robot",
        (Some(_), Mover::Robot) => "square robot",
        (Some(_), Mover::Twin) => "round robot",
    }
}

pub(in crate::screens) fn tile_name(tile: Tile) -> String {
    let name = match tile {
        Tile::SpinLamp(side) => format!("{} lamp", turn_name(side)),
        Tile::Numbered(number) => format!("lamp {number}"),
        Tile::Switch(colour) | Tile::Gate(colour) => format!("{colour:?} {}", tile.name()),
        Tile::Dye(dye) => format!("{dye:?} dye"),
        Tile::ColourLamp(dye) => format!("{dye:?} lamp"),
        _ => tile.name().into(),
    };
    name.to_lowercase()
}

pub(super) fn turn_name(side: Side) -> &'static str {
    if side == Side::Cw { "clockwise" } else { "anticlockwise" }
}

/// What is in a cell now, robots aside.
fn contents(position: &Position, cell: Cell) -> String {
    let (tile, has_crate) = (position.puzzle().board.tile(cell), position.has_crate(cell));
    let state = match tile {
        _ if tile.is_pad() => return if has_crate { "crate on a pad" } else { "pad" }.into(),
        _ if has_crate => return "crate".into(),
        Tile::Start | Tile::Twin | Tile::Crate => return "floor".into(),
        Tile::Void => return "edge".into(),
        Tile::Gate(colour) => ["shut ", "open "][usize::from(position.switch_is_on(colour))],
        Tile::Switch(_) => ["", "touched "][usize::from(position.is_on(cell))],
        _ if tile.is_lamp() => ["dark ", "lit "][usize::from(position.is_on(cell))],
        _ => "",
    };
    format!("{state}{}", tile_name(tile))
}

fn located(position: &Position, cell: Cell) -> String {
    format!("{} at {}", contents(position, cell), place(position.solids().extent().fold(cell)))
}

fn wire_left(position: &Position) -> String {
    let used = position.wire().length();
    let left =
        position.puzzle().length.map(|length| format!("{:.1} of wire left.", spare(length, used)));
    left.unwrap_or_default()
}

/// What the arrow on a crate shows.
fn next_tug(position: &Position) -> Option<String> {
    let tug = position.next_tug()?;
    let at = place(position.solids().extent().fold(tug.pull.cell));
    Some(match (tug.pull.haul().map(|haul| way_name(haul.direction)), tug.refusal) {
        (Some(way), None) => format!("A tug would haul the crate at {at} {way}."),
        (Some(way), Some(_)) => format!("The crate at {at} is pulled {way}, but cannot go."),
        (None, _) => format!("The pull on the crate at {at} is balanced."),
    })
}

/// Where the robot whose turn it is stands.
pub(super) fn robot(position: &Position) -> String {
    let mover = position.active();
    let (name, cell) = (robot_name(position, mover), position.cell_of(mover));
    format!("The {name} is on the {}.", located(position, cell))
}

/// What a move has done. `position` is the one after it.
pub(super) fn after_move(step: Step, events: &[Event], position: &Position) -> String {
    let corners =
        |count: usize| if count == 1 { "a corner".into() } else { format!("{count} corners") };
    let sentences = events.iter().filter_map(|event| {
        Some(match *event {
            Event::Moved(cell) => {
                format!("{} to {}.", way_name(step.direction()?), located(position, cell))
            }
            Event::Pushed(cell) => format!("{}.", located(position, cell)),
            Event::Hauled(cell) => format!("tugged. {}.", capitalised(&located(position, cell))),
            Event::Released(count) => format!("the wire slips off {}.", corners(count)),
            Event::Caught(count) => format!("the wire catches {}.", corners(count)),
            Event::TurnedOn(cell) | Event::TurnedOff(cell) => {
                format!("now a {}.", located(position, cell))
            }
            Event::Won => return None,
        })
    });
    sentences
        .chain(next_tug(position))
        .chain([wire_left(position)])
        .map(|it| capitalised(&it))
        .join(" ")
        .trim()
        .into()
}

/// The robot and what is next to it, the wire, and then the board a row at a time.
pub(super) fn board(position: &Position) -> Vec<String> {
    let (puzzle, extent) = (position.puzzle(), position.solids().extent());
    let here = position.cell_of(position.active());
    let occupant = |cell: Cell| {
        let movers = [Mover::Robot].into_iter().chain(position.twin().map(|_| Mover::Twin));
        let mover =
            movers.into_iter().find(|&it| extent.fold(position.cell_of(it)) == extent.fold(cell));
        let robot = mover.map(|it| format!("{} on ", robot_name(position, it)));
        robot.unwrap_or_default() + &contents(position, cell)
    };
    let beside = Direction::ALL
        .map(|way| format!("{}: {}.", capitalised(way_name(way)), occupant(here.step(way))));
    let ((lit, lamps), pads) = (position.lamp_tally(), position.bare_pads());
    let facts = [
        Some(format!("The board has {} columns and {} rows.", extent.width, extent.height)),
        extent.wrap.then(|| "Its left and right edges are joined.".into()),
        (!puzzle.crossing).then(|| "The robot may not step over its wire.".into()),
        puzzle.winch.then(|| "The robot has a winch.".into()),
        next_tug(position),
        (lamps > 0).then(|| format!("Lamps lit: {lit} of {lamps}.")),
        (pads > 0).then(|| format!("Pads without a crate: {pads}.")),
    ];
    let bends = position.wire().bends().rev().take(MOST_BENDS).collect_vec().into_iter().rev();
    let bends = bends.filter_map(|bend| {
        let holder = position.solids().holder(bend.at)?;
        let offset = bend.at.in_cells() - holder.centre().in_cells();
        let [down, across] = [
            ["top", "bottom"][usize::from(offset.y > 0.0)],
            ["left", "right"][usize::from(offset.x > 0.0)],
        ];
        Some(format!(
            "The wire goes {} round the {down} {across} corner of the {}.",
            turn_name(bend.side),
            located(position, holder)
        ))
    });
    let (count, middle) = (position.wire().bend_count(), extent.fold(here));
    let wire = format!(
        "The wire is {:.1} long. Bends: {count}. {}",
        position.wire().length(),
        wire_left(position)
    );
    let near = |at: i32, size: i32| {
        (at - REACH).min(size - 2 * REACH).max(0)..(at + REACH).max(2 * REACH).min(size)
    };
    let rows = near(middle.y, extent.height).map(|y| {
        let columns = near(middle.x, extent.width);
        let runs = columns.clone().map(|x| occupant(Cell::new(x, y))).dedup_with_count();
        let mut runs =
            runs.map(|(count, what)| if count == 1 { what } else { format!("{count} {what}") });
        format!("Row {}, from column {}: {}.", y + 1, columns.start + 1, runs.join(", "))
    });
    let summary = [
        format!("{} {}", robot(position), beside.join(" ")),
        facts.into_iter().flatten().join(" "),
        wire.trim().into(),
    ];
    summary.into_iter().chain(bends).chain(rows).collect()
}
