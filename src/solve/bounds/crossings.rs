//! A lower bound on the moves that lay a winning wire when both its ends move.
//!
//! Cut the grid lines into *fences* at every corner that touches a solid. A taut wire crosses each
//! fence that lies between its ends, and a move of either twin adds or removes one crossing.
//!
//! ```text
//!      :   |   |   :        Each line beside the pillar is two fences, one above it and
//!    & : . |   | . : @      one below, so a wire that passes over the pillar has other
//!      :   #####   :        crossings than one that passes under it.
//!      :   |   |   :
//! ```
//!
//! So a wire needs at least as many moves as there are crossings by which it differs from the nearest
//! winning wire. Crossings are kept as a bit set, with a bit for each fence and direction. Two
//! crossings that share a bit only weaken the bound.

use itertools::Itertools;

use super::distances::NEVER;
use crate::grid::{Cell, Direction, Point, Segment, Solids};
use crate::solve::budget::vec_bytes;
use crate::solve::state::layouts::FIRST_LAYOUT;
use crate::solve::state::space::{Space, State};
use crate::wire::cells_along;

type Crossings = [u64; 4];

/// It holds only on a board without crates.
pub(crate) struct CrossingBound {
    /// For each cell, the numbers of the fences on its right and below it.
    fences: Vec<[u32; 2]>,
    /// The crossings of each fixed leg and each last leg, indexed by leg and by spot.
    of_legs: Vec<Option<Crossings>>,
    of_spots: Vec<Option<Crossings>>,
    wins: Vec<Crossings>,
}

impl CrossingBound {
    /// `wins` must hold every state that wins.
    pub fn new(space: &mut Space, wins: &[State]) -> Self {
        let fences = number_fences(space.cache.layouts.solids(FIRST_LAYOUT));
        space.cache.work += 4 * fences.len() as u64;
        let mut bound =
            Self { fences, of_legs: Vec::new(), of_spots: Vec::new(), wins: Vec::new() };
        bound.wins = wins.iter().map(|&win| bound.crossings(space, win)).sorted().dedup().collect();
        bound
    }

    pub fn bytes(&self) -> usize {
        vec_bytes(&self.fences)
            + vec_bytes(&self.of_legs)
            + vec_bytes(&self.of_spots)
            + vec_bytes(&self.wins)
    }

    /// Returns the bound, which is [`NEVER`] if no wire wins.
    pub fn moves_left(&mut self, space: &mut Space, state: State) -> i32 {
        let now = self.crossings(space, state);
        space.cache.work += self.wins.len() as u64 / 2;
        let difference =
            |win: &Crossings| (0..4).map(|i| (win[i] ^ now[i]).count_ones()).sum::<u32>();
        self.wins.iter().map(difference).min().map_or(NEVER, |moves| moves as i32)
    }

    fn crossings(&mut self, space: &mut Space, state: State) -> Crossings {
        let (cache, mut work) = (&mut space.cache, 0);
        let last_leg = cache.last_leg(state.spot);
        let solids = cache.layouts.solids(FIRST_LAYOUT);
        self.of_legs.resize(cache.legs.len(), None);
        self.of_spots.resize(cache.spots.len(), None);
        let mut of_leg = |known: &mut Option<Crossings>, leg| {
            work += if known.is_some() { 1 } else { 30 };
            *known.get_or_insert_with(|| crossings_of(leg, &self.fences, solids))
        };
        let mut all = of_leg(&mut self.of_spots[state.spot as usize], last_leg);
        for leg in space.tree.chain(state.node).map(|node| node.leg as usize) {
            let more = of_leg(&mut self.of_legs[leg], cache.legs[leg].segment);
            all = std::array::from_fn(|i| all[i] | more[i]);
        }
        space.cache.work += work;
        all
    }
}

fn number_fences(solids: &Solids) -> Vec<[u32; 2]> {
    let extent = solids.extent();
    let mut fences = vec![[0; 2]; extent.area()];
    let mut count = 0;
    // A fence may run on past the edge of a wrapping board, so each row is walked twice.
    for cell in (0..extent.height).flat_map(|y| extent.row(y).chain(extent.row(y))) {
        let Some(index) = extent.index(cell).filter(|_| !solids.contains(cell)) else { continue };
        let ways = [(Direction::Right, Direction::Up), (Direction::Down, Direction::Left)];
        for (axis, (across, back)) in ways.into_iter().enumerate() {
            let is_open =
                |cell: Cell| !solids.contains(cell) && !solids.contains(cell.step(across));
            let before = extent.index(cell.step(back)).filter(|_| is_open(cell.step(back)));
            match before.map_or(0, |before| fences[before][axis]) {
                _ if !is_open(cell) => {}
                0 if fences[index][axis] == 0 => {
                    count += 1;
                    fences[index][axis] = count;
                }
                0 => {}
                fence => fences[index][axis] = fence,
            }
        }
    }
    fences
}

fn crossings_of(leg: Segment, fences: &[[u32; 2]], solids: &Solids) -> Crossings {
    let mut crossings = Crossings::default();
    for (from, to) in walk_beside(leg, solids).into_iter().tuple_windows() {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let is_forward = dx + dy > 0;
        // A longer stride skips laps that repeat the one before.
        if dx.abs() + dy.abs() == 1
            && let Some(index) = solids.extent().index(if is_forward { from } else { to })
        {
            let bit = 2 * fences[index][usize::from(dx == 0)] as usize + usize::from(is_forward);
            crossings[bit / 64 % 4] |= 1 << (bit % 64);
        }
    }
    crossings
}

/// A walk along `leg` that crosses no fence twice. At a bend it is in the cell diagonally opposite the
/// solid, which every shortest walk round that corner passes.
fn walk_beside(leg: Segment, solids: &Solids) -> Vec<Cell> {
    let mirrored = |cell: Cell, about: Point| (about + (about - cell.centre())).cell();
    let beside = |point: Point| match point.is_corner().then(|| solids.holder(point)).flatten() {
        Some(holder) => mirrored(holder, point),
        None => point.cell(),
    };
    let (mut walk, end) = (vec![beside(leg.from)], beside(leg.to));
    let Point { x: dx, y: dy } = leg.heading();
    if dx != 0 && dy != 0 {
        walk.extend(cells_along([leg].into_iter(), solids));
    } else {
        // Along a grid line, keep to one side of it until a solid is in the way.
        let mut cell = walk[0];
        while (end.x - cell.x) * dx.signum() + (end.y - cell.y) * dy.signum() > 0 {
            let ahead = cell.shifted(dx.signum(), dy.signum());
            let centre = cell.centre();
            let on_line = if dy == 0 {
                Point::new(centre.x, leg.from.y)
            } else {
                Point::new(leg.from.x, centre.y)
            };
            cell = if solids.contains(ahead) { mirrored(cell, on_line) } else { ahead };
            walk.push(cell);
        }
    }
    walk.push(end);
    walk
}
