//! A wire's *shadow* is the same wire pulled taut on the board with its crates removed.
//!
//! A crate moves the wire's bends, but cannot change how the wire winds round the fixed solids. So
//! the shadow changes with each step just as a wire on a board without crates does. The steps
//! needed to turn it into the shadow of a win are therefore a lower bound, whatever is pushed or
//! hauled.

use std::sync::Arc;

use crate::grid::{Point, Segment};
use crate::level::{Board, Puzzle, Tile};
use crate::solve::state::layouts::FIRST_LAYOUT;
use crate::solve::state::space::{Space, State};
use crate::wire::{Bend, BendStack, cells_along, follow};

/// The state space of shadows. It has only walls and floor, so it allows every move of the real
/// puzzle.
pub(crate) fn shadow_space(puzzle: &Puzzle) -> Space {
    let plain =
        |cell| if puzzle.board.tile(cell).is_fixed_solid() { Tile::Wall } else { Tile::Floor };
    let board = Arc::new(Board::from_fn(puzzle.board.extent, plain));
    Space::new(&Puzzle { board, length: None, crossing: true, ..puzzle.clone() })
}

pub(crate) fn shadow_of(space: &mut Space, state: State, shadows: &mut Space) -> State {
    let wire = space.wire(state);
    let solids = shadows.cache.layouts.solids(FIRST_LAYOUT);
    let walk = cells_along(wire.legs().map(|(_, leg)| leg), solids);
    space.cache.work += 10 * walk.len() as u64;
    let mut shadow = BendList { start: wire.outlet(), bends: Vec::new() };
    follow(&mut shadow, solids, Segment::new(wire.outlet(), wire.end()), &walk, 1);
    shadows.intern(FIRST_LAYOUT, wire.outlet(), shadow.bends, wire.end())
}

struct BendList {
    start: Point,
    bends: Vec<Bend>,
}

impl BendStack for BendList {
    fn pivot(&self) -> Point {
        self.bends.last().map_or(self.start, |bend| bend.at)
    }

    fn top(&self) -> Option<(Point, Bend)> {
        let (&top, rest) = self.bends.split_last()?;
        Some((rest.last().map_or(self.start, |bend| bend.at), top))
    }

    fn push(&mut self, bend: Bend) {
        self.bends.push(bend);
    }

    fn pop(&mut self) {
        self.bends.pop();
    }
}
