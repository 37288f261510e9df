//! Which cells are solid, and the outward corners that a wire can bend on.

use super::{Cell, Extent, Point, RowBits};

#[derive(Clone, Debug)]
pub(crate) struct Solids {
    extent: Extent,
    cells: Vec<bool>,
    /// Corners where exactly one of four cells is solid. No other corner can hold a taut wire,
    /// which is why it never slips between solids that touch diagonally.
    outward: RowBits,
    /// The same corners, split by whether their solid is above or below them.
    above: RowBits,
    below: RowBits,
}

impl Solids {
    pub fn from_fn(extent: Extent, is_solid: impl FnMut(Cell) -> bool) -> Self {
        let rows = RowBits::new(extent);
        let mut solids = Self {
            extent,
            cells: extent.cells().map(is_solid).collect(),
            outward: rows.clone(),
            above: rows.clone(),
            below: rows,
        };
        // The bottom and right borders have solid outside them, so they hold no outward corner.
        for cell in extent.cells() {
            solids.index_corner(cell.corner());
        }
        solids
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// Everything outside the board is solid.
    pub fn contains(&self, cell: Cell) -> bool {
        self.extent.index(cell).is_none_or(|index| self.cells[index])
    }

    pub fn row_is_open(&self, y: i32) -> bool {
        !self.extent.row(y).any(|cell| self.contains(cell))
    }

    pub fn set(&mut self, cell: Cell, solid: bool) {
        let Some(index) = self.extent.index(cell) else { return };
        self.cells[index] = solid;
        for corner in cell.corners() {
            self.index_corner(corner);
        }
    }

    /// The solid that makes `corner` an outward corner, if it is one.
    pub fn holder(&self, corner: Point) -> Option<Cell> {
        let mut solid = corner.cells_around().into_iter().filter(|&cell| self.contains(cell));
        solid.next().filter(|_| solid.next().is_none())
    }

    pub fn outward_corners(&self) -> &RowBits {
        &self.outward
    }

    pub fn corners_with_solid_below(&self, below: bool) -> &RowBits {
        if below { &self.below } else { &self.above }
    }

    fn index_corner(&mut self, corner: Point) {
        let below = self.holder(corner).map(|cell| cell.centre().y > corner.y);
        self.outward.set(corner, below.is_some());
        self.above.set(corner, below == Some(false));
        self.below.set(corner, below == Some(true));
    }
}
