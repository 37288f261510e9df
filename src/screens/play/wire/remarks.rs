//! What a wire puzzle says under the board when a move or a plan has not worked.

use crate::grid::{Cell, Step, StepKind};
use crate::level::Tile;
use crate::rules::{Blame, Position, Refusal};
use crate::ui::Ink;

pub(super) fn refusal(
    position: &Position,
    step: Step,
    reason: Refusal,
    blame: Blame,
) -> &'static str {
    let is_tug = step.kind == StepKind::Tug;
    match (reason, blame) {
        (Refusal::Slack, _) => "There is nothing to haul. The wire must bend round a crate.",
        (Refusal::Balanced, _) => "The wire pulls the crate equally two ways, so it does not move.",
        (Refusal::Blocked, _) if is_tug => "A crate can be hauled only onto bare floor or a pad.",
        (Refusal::Pinch, _) if is_tug => "That tug would trap the wire against something solid.",
        (Refusal::Crossing, _) if is_tug => "That tug would pull the wire over the robot.",
        (Refusal::Blocked, Blame::Cell(cell)) => obstacle(position, cell),
        (Refusal::Blocked | Refusal::Solved, _) => "The way is blocked.",
        (Refusal::Gate, _) => {
            "The gate is shut. The wire must be touching a switch with the same sign."
        }
        (Refusal::Pinch, _) => "That push would trap the wire against something solid.",
        (Refusal::Crossing, _) => "The robot may not step over its wire here.",
        (Refusal::Length, _) => "The wire is not long enough.",
        (Refusal::Fuse, _) => "The wire would touch a fuse.",
        (Refusal::Limit, _) => "That is as far as any wire can go.",
    }
}

fn obstacle(position: &Position, cell: Cell) -> &'static str {
    let board = &position.puzzle().board;
    if robots(position).any(|robot| board.extent.fold(robot) == board.extent.fold(cell)) {
        "The other robot is in the way."
    } else if position.has_crate(cell) {
        "A crate can be pushed only onto bare floor or a pad."
    } else if board.tile(cell) == Tile::Water {
        "The robot cannot swim."
    } else {
        "The way is blocked."
    }
}

fn robots(position: &Position) -> impl Iterator<Item = Cell> {
    [position.robot()].into_iter().chain(position.twin())
}

/// Why a lamp is still dark, or a socket does nothing. In the house, where the wire passes many
/// lamps on its way to a level, it speaks only of one that the robot is near.
pub(super) fn standing(position: &Position, is_house: bool) -> Option<(String, Ink)> {
    let is_docked = |cell| position.puzzle().board.tile(cell) == Tile::Socket;
    let (lit, lamps) = position.lamp_tally();
    let (line, ink) = if position.is_solved() {
        return None;
    } else if robots(position).all(is_docked) {
        let owed = match lit < lamps {
            true => "The socket works only while every lamp is lit.",
            false => "The socket works only while every pad has a crate.",
        };
        // A socket is often just where the winning tug is made, which is no mistake.
        let can_tug = position.next_tug().is_some_and(|tug| tug.refusal.is_none());
        let ink = if can_tug { Ink::Text } else { Ink::Danger };
        (dark_lamp(position, f64::MAX).unwrap_or(owed.into()), ink)
    } else if position.is_ready() && is_docked(position.cell_of(position.active())) {
        ("The other robot needs a socket too.".into(), Ink::Text)
    } else {
        (dark_lamp(position, if is_house { 2.5 } else { f64::MAX })?, Ink::Text)
    };
    Some((line, ink))
}

/// Why a lamp that the wire has lately bent on, `within` so many cells of the robot, is still dark.
fn dark_lamp(position: &Position, within: f64) -> Option<String> {
    let robot = position.robot().centre().in_cells();
    let is_near = |cell: Cell| cell.centre().in_cells().distance(robot) <= within;
    let bends = position.wire().bends().rev().take(64);
    let holders = bends.filter_map(|bend| position.solids().holder(bend.at));
    holders.filter(|&cell| !position.is_on(cell) && is_near(cell)).find_map(|cell| {
        let tile = position.puzzle().board.tile(cell);
        if let Tile::SpinLamp(_) = tile {
            Some("A lamp is still dark because the wire goes round it against its arrow.".into())
        } else if let Tile::Numbered(number) = tile {
            Some(format!(
                "Lamp {number} will light when the wire touches it after the lower numbers."
            ))
        } else {
            matches!(tile, Tile::ColourLamp(_))
                .then(|| "A lamp is still dark because the wire there is not of its colour.".into())
        }
    })
}
