//! The random step of the local searches that generate a puzzle and make one harder.

use std::sync::Arc;

use super::rng::Rng;
use crate::grid::{Cell, Direction};
use crate::level::{Puzzle, Tile};

/// Returns a copy in which one or two pieces have each swapped places with a neighbouring or random
/// cell, or `None` if no piece can move. Walls, robots, the charger and `pinned` cells stay.
pub(super) fn shuffled(puzzle: &Puzzle, pinned: &[Cell], rng: &mut Rng) -> Option<Puzzle> {
    let mut puzzle = puzzle.clone();
    let board = Arc::make_mut(&mut puzzle.board);
    let stays = [Tile::Wall, Tile::Void, Tile::Charger, Tile::Start, Tile::Twin];
    let room = board.find(|tile| !stays.contains(&tile)).filter(|cell| !pinned.contains(cell));
    let room: Vec<_> = room.collect();
    for _ in 0..=rng.below(2) {
        let pieces = room.iter().copied().filter(|&cell| board.tile(cell) != Tile::Floor);
        let from = rng.pick(&pieces.collect::<Vec<_>>())?;
        let beside = from.step(rng.pick(&Direction::ALL)?);
        let is_near = rng.below(2) == 0 && room.contains(&beside);
        let to = if is_near { beside } else { rng.pick(&room)? };
        let (moved, displaced) = (board.tile(from), board.tile(to));
        board.set(to, moved);
        board.set(from, displaced);
    }
    Some(puzzle)
}
