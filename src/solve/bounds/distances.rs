//! Breadth-first distances over the board, for a robot with no wire or for a single crate.

use std::collections::VecDeque;

use itertools::Itertools;

use crate::grid::{Cell, Direction, Extent, Point};
use crate::level::{Board, Puzzle, Tile};
use crate::rules::is_clear_of_fixed_solids;

/// The distance of an unreachable cell. It is small enough that sums of a few do not overflow.
pub(crate) const NEVER: i32 = i32::MAX / 4;

/// For each cell, the number of steps to the nearest source cell.
pub(crate) struct Distances {
    extent: Extent,
    steps: Vec<i32>,
}

impl Distances {
    pub fn spread(
        extent: Extent,
        sources: impl IntoIterator<Item = Cell>,
        may_step: impl Fn(Cell, Direction) -> bool,
    ) -> Self {
        let mut steps = vec![NEVER; extent.area()];
        let mut queue = VecDeque::new();
        for index in sources.into_iter().filter_map(|cell| extent.index(cell)) {
            steps[index] = 0;
            queue.push_back(index);
        }
        while let Some(index) = queue.pop_front() {
            let cell = extent.cell_at(index);
            for way in Direction::ALL {
                let next = extent.index(cell.step(way)).filter(|&next| steps[next] == NEVER);
                if let Some(next) = next.filter(|_| may_step(cell, way)) {
                    steps[next] = steps[index] + 1;
                    queue.push_back(next);
                }
            }
        }
        Self { extent, steps }
    }

    /// The robot's steps to a socket, supposing that every gate is open and no crate is in the way.
    pub fn to_socket(board: &Board) -> Self {
        Self::walks_to(board, board.find(|tile| tile == Tile::Socket))
    }

    /// Likewise, the robot's steps to the nearest of `goals`.
    pub fn walks_to(board: &Board, goals: impl IntoIterator<Item = Cell>) -> Self {
        Self::spread(board.extent, goals, |cell, way| !board.tile(cell.step(way)).stops_robot())
    }

    /// The fewest pushes or tugs that bring a crate from each cell to one of `pads`.
    pub fn pushes_to(puzzle: &Puzzle, pads: impl IntoIterator<Item = Cell>) -> Self {
        Self::spread(puzzle.board.extent, pads, |cell, way| {
            may_move_crate(puzzle, cell.step(way), way.opposite())
        })
    }

    /// The pushes or tugs that bring any of the puzzle's crates to each cell.
    pub fn pushes_from_start(puzzle: &Puzzle) -> Self {
        let crates = puzzle.board.find(Tile::starts_with_crate);
        Self::spread(puzzle.board.extent, crates, |cell, way| may_move_crate(puzzle, cell, way))
    }

    #[inline]
    pub fn at(&self, cell: Cell) -> i32 {
        self.extent.index(cell).map_or(NEVER, |index| self.steps[index])
    }

    pub fn reaches(&self, cell: Cell) -> bool {
        self.at(cell) < NEVER
    }
}

fn may_move_crate(puzzle: &Puzzle, from: Cell, way: Direction) -> bool {
    let board = &puzzle.board;
    let may_push = !board.tile(from.step(way.opposite())).stops_robot();
    board.tile(from).takes_crate()
        && board.tile(from.step(way)).takes_crate()
        && (may_push || may_haul(puzzle, from, way))
}

/// Whether a wire could pull a crate on `from` in direction `way`. Bends on the crate's front
/// corners alone pull it backwards or sideways, so one of its rear corners must be able to hold a
/// bend. A tug can therefore take a crate away from water, but not away from a wall.
pub(crate) fn may_haul(puzzle: &Puzzle, from: Cell, way: Direction) -> bool {
    let front = from.step(way).corners();
    let mut rear = from.corners().into_iter().filter(|corner| !front.contains(corner));
    puzzle.winch && rear.any(|corner| is_clear_of_fixed_solids(&puzzle.board, corner))
}

/// Every way that the crates could lie in a win: one on each pad, and the spare ones anywhere that
/// a crate can be moved to.
pub(crate) fn winning_layouts(puzzle: &Puzzle) -> impl Iterator<Item = Vec<Cell>> + use<> {
    let board = &puzzle.board;
    let pads: Vec<_> = board.find(Tile::is_pad).collect();
    let spare = board.find(Tile::starts_with_crate).count().saturating_sub(pads.len());
    let pushes = Distances::pushes_from_start(puzzle);
    let cells = board.find(|tile| !tile.is_pad()).filter(|&cell| pushes.reaches(cell));
    let cells = cells.collect_vec();
    cells.into_iter().combinations(spare).map(move |spare| [&pads[..], &spare].concat())
}

/// The fewest pushes that bring a different crate to each of `pads` pads, or [`NEVER`]. `table` has
/// a row for each crate, with its pushes to each pad. The time doubles with each pad.
pub(crate) fn cheapest_matching(table: impl IntoIterator<Item = Vec<i32>>, pads: usize) -> i32 {
    // For each set of pads, the fewest pushes that cover it with the crates so far.
    let mut least = vec![NEVER; 1 << pads];
    least[0] = 0;
    for pushes in table {
        for set in (1..least.len()).rev() {
            for pad in (0..pads).filter(|pad| set >> pad & 1 == 1) {
                least[set] = least[set].min(least[set & !(1 << pad)] + pushes[pad]);
            }
        }
    }
    least[least.len() - 1]
}

/// The Manhattan length of `heading`, in half cells.
pub(crate) fn stride(heading: Point) -> i32 {
    heading.x.abs() + heading.y.abs()
}

/// The offset from `from` to the nearest copy of `to`. On a wrapping board the sign of x is lost.
pub(crate) fn gap(extent: Extent, from: Point, to: Point) -> Point {
    let gap = to - from;
    if !extent.wrap {
        return gap;
    }
    let lap = 2 * extent.width;
    let x = gap.x.rem_euclid(lap);
    Point::new(x.min(lap - x), gap.y)
}

/// The Manhattan distance between two cells, ignoring obstacles.
pub(crate) fn steps_apart(extent: Extent, from: Cell, to: Cell) -> i32 {
    stride(gap(extent, from.centre(), to.centre())) / 2
}
