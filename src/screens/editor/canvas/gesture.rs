//! A drawing tool in use. It shows on the draft's board at once, and is one step of undo at its end.

use super::region::{Region, line, patch};
use crate::grid::{Cell, Extent};
use crate::level::{Board, Tile};

/// How the brush is put on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Draw,
    Line,
    Rectangle,
    Outline,
    Fill,
    Select,
    Move,
}

enum Kind {
    /// Freehand painting, with the last cell painted unless the pointer has left the board since.
    Stroke(Tile, Option<Cell>),
    Shape(Method, Tile, Cell),
    Select(Cell),
    /// Tiles that are being moved or pasted, and which of their cells is under the cursor.
    Carry(Board, Cell),
}

pub(crate) struct Gesture {
    kind: Kind,
    /// The board without what is still being placed.
    under: Board,
}

impl Gesture {
    pub fn paint(method: Method, brush: Tile, at: Cell, board: &Board) -> Self {
        let tile = numbered_next(board, at, brush);
        let kind = match method {
            Method::Draw | Method::Select | Method::Move => Kind::Stroke(tile, None),
            shape => Kind::Shape(shape, tile, at),
        };
        Self { kind, under: board.clone() }
    }

    /// Paints `tile` as it is, whatever its number.
    pub fn put(tile: Tile, board: &Board) -> Self {
        Self { kind: Kind::Stroke(tile, None), under: board.clone() }
    }

    pub fn select(from: Cell, board: &Board) -> Self {
        Self { kind: Kind::Select(from), under: board.clone() }
    }

    pub fn lift(region: Region, by: Cell, board: &Board) -> Self {
        let mut under = board.clone();
        region.cells().for_each(|cell| under.set(cell, Tile::Floor));
        let held = by.shifted(-region.min.x, -region.min.y);
        Self { kind: Kind::Carry(region.copied_from(board), held), under }
    }

    pub fn paste(tiles: Board, board: &Board) -> Self {
        Self { kind: Kind::Carry(tiles, Cell::new(0, 0)), under: board.clone() }
    }

    pub fn carried(&mut self) -> Option<&mut Board> {
        if let Kind::Carry(tiles, _) = &mut self.kind { Some(tiles) } else { None }
    }

    /// Notes that the pointer has left the board, so that a stroke does not join up with where it
    /// comes back. Tells whether this gesture is a stroke.
    pub fn leave(&mut self) -> bool {
        let Kind::Stroke(_, last) = &mut self.kind else { return false };
        *last = None;
        true
    }

    /// Draws as far as `to` on `board`, and returns what is then selected.
    pub fn reach(&mut self, to: Cell, board: &mut Board) -> Option<Region> {
        match &mut self.kind {
            Kind::Stroke(tile, last) => {
                // A fast pointer skips cells, so a line is painted from the last one.
                paint(board, line(last.replace(to).unwrap_or(to), to), *tile);
                None
            }
            Kind::Shape(method, tile, from) => {
                board.clone_from(&self.under);
                match method {
                    Method::Rectangle => paint(board, Region::between(*from, to).cells(), *tile),
                    Method::Outline => paint(board, Region::between(*from, to).rim(), *tile),
                    Method::Fill => paint(board, patch(&self.under, to).into_iter().rev(), *tile),
                    _ => paint(board, line(*from, to), *tile),
                }
                None
            }
            Kind::Select(from) => Some(Region::between(*from, to)),
            Kind::Carry(tiles, held) => {
                Some(stamp(tiles, to.shifted(-held.x, -held.y), &self.under, board))
            }
        }
    }
}

/// Nothing is lost over an edge: the tiles stop at it, and the board grows if it is too small.
fn stamp(tiles: &Board, corner: Cell, under: &Board, board: &mut Board) -> Region {
    let width = under.extent.width.max(tiles.extent.width);
    let height = under.extent.height.max(tiles.extent.height);
    *board = reframed(under, Cell::new(0, 0), Extent { width, height, wrap: false });
    let last_corner = Cell::new(width - tiles.extent.width, height - tiles.extent.height);
    let region =
        Region::of(Region::between(Cell::new(0, 0), last_corner).nearest(corner), tiles.extent);
    for (from, to) in tiles.extent.cells().zip(region.cells()) {
        paint(board, [to], tiles.tile(from));
    }
    region
}

/// The part of `board` that starts at `corner`, with floor where it has none.
pub(crate) fn reframed(board: &Board, corner: Cell, extent: Extent) -> Board {
    Board::from_fn(extent, |cell| {
        let cell = cell.shifted(corner.x, corner.y);
        board.extent.index(cell).map_or(Tile::Floor, |_| board.tile(cell))
    })
}

fn numbered_next(board: &Board, cell: Cell, tile: Tile) -> Tile {
    let is_free = |number: &Tile| board.find(|tile| tile == *number).all(|at| at == cell);
    if let Tile::Numbered(_) = tile {
        (1..=9).map(Tile::Numbered).find(is_free).unwrap_or(Tile::Numbered(9))
    } else {
        tile
    }
}

/// Paints `cells`. A tile that a level has only one of is moved to the last of them instead.
fn paint(board: &mut Board, cells: impl IntoIterator<Item = Cell>, tile: Tile) {
    let is_source = |tile| matches!(tile, Tile::Charger | Tile::Twin);
    if !is_source(tile) && !matches!(tile, Tile::Start | Tile::Numbered(_)) {
        return cells.into_iter().for_each(|cell| board.set(cell, tile));
    }
    let rivals = board.find(|other| other == tile || is_source(other) && is_source(tile));
    rivals.collect::<Vec<_>>().into_iter().for_each(|cell| board.set(cell, Tile::Floor));
    cells.into_iter().last().into_iter().for_each(|cell| board.set(cell, tile));
}
