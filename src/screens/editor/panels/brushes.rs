//! The palette of tiles to paint with, which follows the tile table.

use crate::level::{Mode, Tile};
use crate::scene::draw_tile;
use crate::screens::prelude::*;

const SWATCH: f32 = 39.0;
const COLUMNS: usize = 3;

/// One numbered lamp stands for them all: it paints the lowest number that is missing.
pub(crate) fn all(mode: Mode) -> impl Iterator<Item = Tile> {
    Tile::all().filter(move |tile| tile.exists_in(mode) && !matches!(tile, Tile::Numbered(2..)))
}

pub(crate) struct Brushes {
    pub menu: Menu<Tile>,
}

impl Brushes {
    pub fn new() -> Self {
        Self { menu: Menu::new(None) }
    }

    /// Takes the left of `area`, and returns where it ends.
    pub fn layout(&mut self, area: Rect, mode: Mode) -> f32 {
        let rows = all(Mode::Wire).count().div_ceil(COLUMNS);
        let first = Rect::new(10.0, area.min.y, SWATCH, (area.size().y / rows as f32).min(SWATCH));
        self.menu.clear();
        self.menu.add(layout::grid(first, COLUMNS, 0.0), all(mode));
        first.min.x + SWATCH * COLUMNS as f32 + 6.0
    }

    pub fn layout_for_thumbs(&mut self, drawer: Option<Rect>, mode: Mode) {
        self.menu.clear();
        if let Some(drawer) = drawer {
            let (count, columns) = (all(Mode::Wire).count(), (drawer.size().x / 43.0) as usize);
            let height = 54.0 * count.div_ceil(columns) as f32;
            let area = drawer.cut(-height.min(drawer.size().y)).1;
            self.menu.add(layout::fill(area, count, columns, 0.0), all(mode));
        }
    }

    pub fn draw(&self, frame: &mut Frame, chosen: Tile) {
        for (rect, tile) in self.menu.targets() {
            frame.toggle_frame(rect, tile == chosen, self.menu.focus == Some(tile));
            let (palette, side) = (frame.palette, rect.size().min_element() - 7.0);
            draw_tile(frame.pen().inner(rect.centre() - side / 2.0, side), tile, false, palette);
        }
    }

    /// What the brush under the pointer is for.
    pub fn explanation(&self, device: Device) -> Option<String> {
        Some(match self.menu.focus? {
            tile if device == Device::Touch => {
                format!("{}. {}", font::capitalised(tile.name()), tile.meaning())
            }
            Tile::Numbered(_) => {
                "Numbered lamp: each click paints the next number. Keys: 1 to 9".into()
            }
            tile => {
                let name = font::capitalised(tile.name());
                format!("{name}, key {}. {}", tile.glyph(), tile.meaning())
            }
        })
    }
}
