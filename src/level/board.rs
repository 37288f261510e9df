//! A rectangle of tiles. It need not be a valid level: the editor draws drafts with it.

use super::Tile;
use crate::grid::{Cell, Extent, Solids};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub extent: Extent,
    tiles: Vec<Tile>,
}

impl Board {
    pub fn from_fn(extent: Extent, tile: impl FnMut(Cell) -> Tile) -> Self {
        Self { extent, tiles: extent.cells().map(tile).collect() }
    }

    /// Outside the board is void.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.extent.index(cell).map_or(Tile::Void, |index| self.tiles[index])
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) {
        if let Some(index) = self.extent.index(cell) {
            self.tiles[index] = tile;
        }
    }

    /// The cells whose tile passes `test`, in reading order.
    pub fn find(&self, test: impl Fn(Tile) -> bool) -> impl Iterator<Item = Cell> {
        let tiles = self.tiles.iter().enumerate();
        tiles.filter(move |(_, tile)| test(**tile)).map(|(index, _)| self.extent.cell_at(index))
    }

    /// The solids at the start of play, crates included.
    pub fn solids(&self) -> Solids {
        Solids::from_fn(self.extent, |cell| {
            let tile = self.tile(cell);
            tile.is_fixed_solid() || tile.starts_with_crate()
        })
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        let rows = self.tiles.chunks(self.extent.width as usize);
        rows.map(|row| row.iter().map(|tile| tile.glyph()).collect())
    }
}
