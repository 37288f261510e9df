//! The palette of tiles to paint with, which follows the tile table.

use crate::level::{Mode, Tile};
use crate::scene::{Pen, draw_tile};
use crate::screens::prelude::*;

const SWATCH: f32 = 41.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    /// `Numbered` paints the lowest number that is missing.
    Paint(Tile),
    Move,
}

impl Brush {
    pub fn all(mode: Mode) -> impl Iterator<Item = Self> {
        let tiles = Tile::all()
            .filter(move |tile| tile.exists_in(mode) && !matches!(tile, Tile::Numbered(2..)));
        tiles.map(Self::Paint).chain([Self::Move])
    }

    /// The one that paints `tile`.
    pub fn of(tile: Tile) -> Self {
        Self::Paint(if let Tile::Numbered(_) = tile { Tile::Numbered(1) } else { tile })
    }
}

pub(super) struct Brushes {
    pub menu: Menu<Brush>,
}

impl Brushes {
    pub fn new() -> Self {
        Self { menu: Menu::new(None) }
    }

    /// Takes the left of `area`, and returns where it ends.
    pub fn layout(&mut self, area: Rect, mode: Mode) -> f32 {
        let rows = Brush::all(Mode::Wire).count().div_ceil(2);
        let first = Rect::new(12.0, area.min.y, SWATCH, (area.size().y / rows as f32).min(SWATCH));
        self.menu.clear();
        self.menu.add(layout::grid(first, 2, 0.0), Brush::all(mode));
        first.max.x + SWATCH + 8.0
    }

    pub fn draw(&self, ui: &mut Ui, chosen: Brush) {
        let (palette, mut pen) = (ui.palette, ui.pen());
        for (rect, brush) in self.menu.targets() {
            if brush == chosen || self.menu.focus == Some(brush) {
                pen.rounded(rect, 8.0, if brush == chosen { palette.wire } else { palette.raised });
                pen.rounded(rect.grown(-2.0), 6.0, palette.panel);
            }
            let side = rect.size().y - 7.0;
            let pen = pen.inner(rect.centre() - side / 2.0, side);
            match brush {
                Brush::Paint(tile) => draw_tile(pen, tile, false, palette),
                Brush::Move => draw_move_sign(pen, palette),
            }
        }
    }

    /// What the brush under the pointer is for.
    pub fn explanation(&self) -> Option<String> {
        Some(match self.menu.focus? {
            Brush::Move => "Move: drag a tile to another cell. Key: M".into(),
            Brush::Paint(Tile::Numbered(_)) => {
                "Numbered lamp: each click paints the next number. Keys: 1 to 9".into()
            }
            Brush::Paint(tile) => format!(
                "{}, key {}. {}",
                font::capitalised(tile.name()),
                tile.glyph(),
                tile.meaning()
            ),
        })
    }
}

fn draw_move_sign(mut pen: Pen<'_>, palette: &Palette) {
    for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        pen.line([Vec2::splat(0.5), 0.5 + way * 0.25], 0.07, palette.text);
        pen.arrowhead(0.5 + way * 0.44, way * 0.2, palette.text);
    }
}
