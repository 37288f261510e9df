//! Proves from the map alone that a socket, lamp or pad is out of reach with any length of wire.
//!
//! It flood fills the cells that the robot and the wire could reach, ignoring crates and opening
//! every gate whose switch might be touched.

use std::fmt;

use itertools::Itertools;

use crate::grid::{Cell, Direction, Point};
use crate::level::{Colour, Puzzle, Tile};
use crate::rules::Switches;
use crate::solve::bounds::distances::Distances;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OutOfReach {
    Socket,
    Lamp(Cell),
    Pad(Cell),
}

impl fmt::Display for OutOfReach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Socket => {
                f.write_str("a robot has no socket that it can reach; open a way to the socket")
            }
            Self::Lamp(Cell { x, y }) => {
                write!(f, "no wire to a socket can light the lamp at ({x}, {y}); move it")
            }
            Self::Pad(Cell { x, y }) => {
                write!(f, "no crate can be moved onto the pad at ({x}, {y}); move it or a crate")
            }
        }
    }
}

/// `None` proves nothing: most puzzles that cannot be won fail for a deeper reason.
pub(crate) fn out_of_reach(puzzle: &Puzzle) -> Option<OutOfReach> {
    let board = &puzzle.board;
    let mut reach = Reachable::new(puzzle, Switches::default());
    // Each gate that can be opened may lead to another switch.
    while let more = reach.switches()
        && more != reach.open
    {
        reach = Reachable::new(puzzle, more);
    }
    let sockets = board.find(|tile| tile == Tile::Socket).filter(|&cell| reach.robot.reaches(cell));
    if sockets.count() <= usize::from(puzzle.twin().is_some()) {
        return Some(OutOfReach::Socket);
    }
    let dark = board.find(Tile::is_lamp).find(|&lamp| !reach.may_touch(lamp));
    dark.map(OutOfReach::Lamp).or_else(|| {
        let mut pads = board.find(|tile| tile == Tile::Pad).peekable();
        pads.peek()?;
        let pushes = Distances::pushes_from_start(puzzle);
        // A winch can haul a crate to a pad that the robot never comes to.
        let is_near = |pad| if puzzle.winch { &reach.wire } else { &reach.robot }.reaches(pad);
        pads.find(|&pad| !pushes.reaches(pad) || !is_near(pad)).map(OutOfReach::Pad)
    })
}

/// Where the robot and its wire could get to, if no crate were in the way.
struct Reachable<'a> {
    puzzle: &'a Puzzle,
    open: Switches,
    robot: Distances,
    wire: Distances,
}

impl<'a> Reachable<'a> {
    fn new(puzzle: &'a Puzzle, open: Switches) -> Self {
        let (board, extent) = (&puzzle.board, puzzle.board.extent);
        let robot = Distances::spread(extent, [puzzle.start], |cell, way| {
            let tile = board.tile(cell.step(way));
            if let Tile::Gate(colour) = tile { open.open(colour) } else { !tile.stops_robot() }
        });
        // The wire can pass over water and gates, but stays within the bounding box of the robot's
        // cells, unless a hauled crate drags it out.
        let span = |along: fn(Cell) -> i32| {
            let walked = extent.cells().filter(|&cell| robot.reaches(cell));
            let (low, high) = walked.map(along).minmax().into_option().unwrap_or_default();
            low..=high
        };
        let (columns, rows) = (span(|cell| cell.x), span(|cell| cell.y));
        let wire = Distances::spread(extent, [puzzle.start], |cell, way| {
            let next = extent.fold(cell.step(way));
            let is_inside = rows.contains(&next.y) && (extent.wrap || columns.contains(&next.x));
            (is_inside || puzzle.winch) && !board.tile(next).is_fixed_solid()
        });
        Self { puzzle, open, robot, wire }
    }

    fn switches(&self) -> Switches {
        let may_be_on = |&colour: &Colour| {
            let mut switches = self.puzzle.board.find(|tile| tile == Tile::Switch(colour));
            switches.any(|switch| self.may_touch(switch))
        };
        Colour::ALL.into_iter().filter(may_be_on).fold(self.open, Switches::with)
    }

    fn may_touch(&self, solid: Cell) -> bool {
        solid.corners().into_iter().any(|corner| {
            let cells = corner.cells_around();
            let has_fuse = cells.iter().any(|&cell| self.puzzle.board.tile(cell) == Tile::Fuse);
            let is_near = cells.iter().any(|&cell| self.wire.reaches(cell));
            is_near && !has_fuse && self.can_hold_wire(corner)
        })
    }

    /// A taut wire can touch `corner` only if it is an outward corner, or lies on a straight wall
    /// between two points that can hold it.
    fn can_hold_wire(&self, corner: Point) -> bool {
        let along = |way: Direction| self.wall_end_holds_wire(corner, way);
        match self.solids_round(corner) {
            [true, true, false, false] | [false, false, true, true] => {
                along(Direction::Left) && along(Direction::Right)
            }
            [true, false, true, false] | [false, true, false, true] => {
                along(Direction::Up) && along(Direction::Down)
            }
            solids => is_outward(solids),
        }
    }

    /// Whether the straight wall from `corner` leads to an outward corner or to the charger.
    fn wall_end_holds_wire(&self, mut corner: Point, way: Direction) -> bool {
        let (wall, extent) = (self.solids_round(corner), self.puzzle.board.extent);
        for _ in 0..extent.width.max(extent.height) {
            corner = corner.cell().step(way).corner();
            let is_charger = |cell: &Cell| self.puzzle.board.tile(*cell) == Tile::Charger;
            if corner.cells_around().iter().any(is_charger) {
                return true;
            }
            if self.solids_round(corner) != wall {
                return is_outward(self.solids_round(corner));
            }
        }
        false
    }

    fn solids_round(&self, corner: Point) -> [bool; 4] {
        corner.cells_around().map(|cell| self.puzzle.board.tile(cell).is_fixed_solid())
    }
}

fn is_outward(solids: [bool; 4]) -> bool {
    solids.iter().filter(|&&solid| solid).count() == 1
}
