//! The ways that the robot can walk by itself: with no push, through no gate, and within its wire.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::is_beside;
use crate::grid::{Cell, Direction, Step};
use crate::level::Tile;
use crate::rules::{Ahead, Laws, Position, ahead};
use crate::wire::Wire;

struct Visit {
    wire: Wire,
    /// The most wire that was out on the way here.
    peak: f64,
    /// The visit before, and the step from there.
    from: Option<(usize, Direction)>,
}

/// A breadth-first search that comes back to a cell only with a shorter wire than before. So the
/// first visit to a cell takes few steps, and the last has unwound all that it can.
pub(crate) struct Routes(Vec<Visit>);

impl From<&Position> for Routes {
    fn from(position: &Position) -> Self {
        let (board, solids) = (&position.puzzle().board, position.solids());
        let (laws, wire) = (Laws::of(position.puzzle()), position.wire().clone());
        let mut shortest = FxHashMap::from_iter([(position.robot(), wire.exact_length())]);
        let mut visits = vec![Visit { peak: wire.length(), wire, from: None }];
        let mut next = 0;
        while let Some(cell) = visits.get(next).map(|visit| visit.wire.end().cell()) {
            for way in Direction::ALL {
                // Stepping onto the socket might end the game, which is for the player to do.
                if ahead(board, solids, cell, way) != Ahead::Open
                    || board.tile(cell.step(way)) == Tile::Socket
                {
                    continue;
                }
                let mut wire = visits[next].wire.clone();
                wire.lead(cell.step(way).centre(), solids, &mut ());
                let length = wire.exact_length();
                if length <= laws.max_length
                    && shortest.get(&cell.step(way)).is_none_or(|&known| length < known)
                {
                    shortest.insert(cell.step(way), length);
                    let peak = visits[next].peak.max(wire.length());
                    visits.push(Visit { wire, peak, from: Some((next, way)) });
                }
            }
            next += 1;
        }
        Self(visits)
    }
}

impl Routes {
    /// The least wire that brings the robot beside `thing`.
    pub fn wire_to(&self, thing: Cell) -> Option<f64> {
        let beside = self.0.iter().filter(|visit| is_beside(visit.wire.end().cell(), thing));
        beside.map(|visit| visit.peak).reduce(f64::min)
    }

    /// Few steps that bring the robot beside `thing`. They unwind the wire only if they must.
    pub fn beside(&self, thing: Cell) -> Option<Vec<Step>> {
        self.first(|wire| is_beside(wire.end().cell(), thing))
    }

    /// Steps that end with just this wire, if the search met it.
    pub fn laying(&self, wanted: &Wire) -> Option<Vec<Step>> {
        self.first(|wire| wire == wanted)
    }

    fn first(&self, is_wanted: impl Fn(&Wire) -> bool) -> Option<Vec<Step>> {
        let last = self.0.iter().find(|visit| is_wanted(&visit.wire))?;
        let back = std::iter::successors(last.from, |&(index, _)| self.0[index].from).collect_vec();
        Some(back.into_iter().rev().map(|(_, way)| way.into()).collect())
    }
}
