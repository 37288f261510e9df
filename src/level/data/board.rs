//! A rectangle of tiles. It need not be a valid level: the editor draws drafts with it.

use crate::grid::{Cell, Direction, Extent, Point, Solids};
use crate::level::Tile;

/// What the wire starts from. Its cell is adjacent to the robot's start, so it is not on lap 0 if
/// the two meet across a wrapping board's joined edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WireSource {
    Charger(Cell),
    Twin(Cell),
}

impl WireSource {
    pub fn is_twin(self) -> bool {
        matches!(self, Self::Twin(_))
    }

    /// The wire's first point.
    pub fn outlet(self, start: Cell) -> Point {
        match self {
            Self::Charger(cell) => start.edge_with(cell),
            Self::Twin(cell) => cell.centre(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub extent: Extent,
    tiles: Vec<Tile>,
}

impl Board {
    pub fn from_fn(extent: Extent, tile: impl FnMut(Cell) -> Tile) -> Self {
        Self { extent, tiles: extent.cells().map(tile).collect() }
    }

    /// The tile at `cell`. Cells outside the board are void.
    #[inline]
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

    pub fn first(&self, wanted: Tile) -> Option<Cell> {
        self.find(|tile| tile == wanted).next()
    }

    pub fn has_dyes(&self) -> bool {
        self.tiles.iter().any(|tile| matches!(tile, Tile::Dye(_)))
    }

    pub fn source_beside(&self, start: Cell) -> Option<WireSource> {
        let beside = |tile| {
            let mut neighbours = Direction::ALL.into_iter().map(|direction| start.step(direction));
            neighbours.find(|&cell| self.tile(cell) == tile)
        };
        beside(Tile::Charger).map(WireSource::Charger).or(beside(Tile::Twin).map(WireSource::Twin))
    }

    /// The solids at the start of play, crates included.
    pub fn solids(&self) -> Solids {
        Solids::from_fn(self.extent, |cell| self.tile(cell).is_solid())
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        let rows = self.tiles.chunks(self.extent.width as usize);
        rows.map(|row| row.iter().map(|tile| tile.glyph()).collect())
    }
}
