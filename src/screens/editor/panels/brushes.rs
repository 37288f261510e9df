//! The palette of tiles to paint with, which follows the tile table.

use crate::level::{Mode, Tile};
use crate::screens::editor::tools::Item;
use crate::screens::play::tile_name;
use crate::screens::prelude::*;

/// One numbered lamp stands for them all: it paints the lowest number that is missing.
pub(crate) fn all(mode: Mode) -> impl Iterator<Item = Tile> {
    Tile::all().filter(move |tile| tile.exists_in(mode) && !matches!(tile, Tile::Numbered(2..)))
}

pub(crate) fn palette(mode: Mode, chosen: Tile, app: &AppState) -> Node<Item> {
    let swatch = |tile: Tile| {
        let name = if let Tile::Numbered(_) = tile {
            "Numbered lamp".into()
        } else {
            font::capitalised(&tile_name(tile))
        };
        let hint = match tile {
            _ if app.device != Device::Keys => format!("{name}. {}", tile.meaning()),
            Tile::Numbered(_) => format!("{name}: each click paints the next number. Keys: 1 to 9"),
            _ => format!("{name}, key {}. {}", tile.glyph(), tile.meaning()),
        };
        let face = row([tile_icon(32.0, tile, false)])
            .centred()
            .aligned()
            .padding(3.0, 3.0)
            .on(Surface::Flat);
        face.control(Role::Choice(tile == chosen), &name, Item::Brush(tile)).hint(&hint)
    };
    grid(if app.viewport.is_touched { 44.0 } else { 38.0 }, all(mode).map(swatch))
}
