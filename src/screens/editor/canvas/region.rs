//! The sets of cells that the drawing tools work on.

use crate::grid::{Cell, Direction, Extent};
use crate::level::Board;
use crate::scene::Rect;

/// A rectangle of cells, with both corners in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub min: Cell,
    max: Cell,
}

impl Region {
    pub fn between(a: Cell, b: Cell) -> Self {
        Self {
            min: Cell::new(a.x.min(b.x), a.y.min(b.y)),
            max: Cell::new(a.x.max(b.x), a.y.max(b.y)),
        }
    }

    pub fn of(min: Cell, extent: Extent) -> Self {
        Self { min, max: min.shifted(extent.width - 1, extent.height - 1) }
    }

    pub fn extent(self) -> Extent {
        let Self { min, max } = self;
        Extent { width: max.x - min.x + 1, height: max.y - min.y + 1, wrap: false }
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.nearest(cell) == cell
    }

    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(self.min.x, self.max.x), cell.y.clamp(self.min.y, self.max.y))
    }

    pub fn fits(self, extent: Extent) -> bool {
        extent.index(self.min).and(extent.index(self.max)).is_some()
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.extent().cells().map(move |cell| cell.shifted(self.min.x, self.min.y))
    }

    pub fn rim(self) -> impl Iterator<Item = Cell> {
        let Self { min, max } = self;
        self.cells()
            .filter(move |at| [min.x, max.x].contains(&at.x) || [min.y, max.y].contains(&at.y))
    }

    pub fn copied_from(self, board: &Board) -> Board {
        Board::from_fn(self.extent(), |cell| board.tile(cell.shifted(self.min.x, self.min.y)))
    }

    /// In cells.
    pub fn rect(self) -> Rect {
        let Extent { width, height, .. } = self.extent();
        Rect::new(self.min.x as f32, self.min.y as f32, width as f32, height as f32)
    }
}

/// The cells on a straight line, including both ends.
pub(crate) fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let (a, b) = (from.centre().in_cells(), to.centre().in_cells());
    let steps = (b - a).abs().max_element() as i32;
    let points = (0..=steps).map(move |step| a.lerp(b, f64::from(step) / f64::from(steps.max(1))));
    points.map(|at| Cell::new(at.x as i32, at.y as i32))
}

/// The connected cells that have the same tile as `from`, found by a flood fill.
pub(crate) fn patch(board: &Board, from: Cell) -> Vec<Cell> {
    let (mut cells, mut open) = (Vec::new(), vec![from]);
    let mut seen = vec![false; board.extent.area()];
    while let Some(cell) = open.pop() {
        if let Some(index) = board.extent.index(cell)
            && !std::mem::replace(&mut seen[index], true)
            && board.tile(cell) == board.tile(from)
        {
            cells.push(cell);
            open.extend(Direction::ALL.map(|way| cell.step(way)));
        }
    }
    cells
}
