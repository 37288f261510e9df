//! The size of a board, and how unwrapped positions fold back onto it.

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Extent {
    pub width: i32,
    pub height: i32,
    /// The left and right edges are joined.
    pub wrap: bool,
}

impl Extent {
    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The copy of `cell` on lap 0.
    pub fn fold(self, cell: Cell) -> Cell {
        if self.wrap && !(0..self.width).contains(&cell.x) {
            Cell::new(cell.x.rem_euclid(self.width), cell.y)
        } else {
            cell
        }
    }

    /// The place of `cell` in reading order, or `None` outside the board.
    pub fn index(self, cell: Cell) -> Option<usize> {
        let Cell { x, y } = self.fold(cell);
        ((0..self.width).contains(&x) && (0..self.height).contains(&y))
            .then(|| (y * self.width + x) as usize)
    }

    pub fn cell_at(self, index: usize) -> Cell {
        Cell::new(index as i32 % self.width, index as i32 / self.width)
    }

    /// Every cell of lap 0, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).flat_map(move |y| self.row(y))
    }

    pub fn row(self, y: i32) -> impl Iterator<Item = Cell> {
        (0..self.width).map(move |x| Cell::new(x, y))
    }
}
